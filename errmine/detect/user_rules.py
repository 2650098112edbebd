"""Find the errors that the user's own rules describe."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from errmine.detect.allowed import allowed_tokens
from errmine.detect.casing import capitalized, has_inner_capital, is_pronoun_i, shouted
from errmine.detect.edits.knock_ons import KnockOns
from errmine.detect.inflections import FORM_OF_TAG, inflect, lemma
from errmine.detect.names import is_placeholder
from errmine.detect.rules.references import reference_entries
from errmine.detect.rules.sounds import indefinite_article
from errmine.patterns.matching import PatternMatch, Patterns
from errmine.records import Analysis, Finding
from errmine.settings import Settings
from errmine.spacy_tokens import matchable_words
from errmine.taxonomy import change_detail, family
from errmine.user_rules.rule import UserRule
from errmine.user_rules.suggestions import Slot, parse


def findings(analysis: Analysis, settings: Settings) -> Iterator[Finding]:
    """A finding for each match. They may overlap each other and errmine's own, until Settings.select settles that."""
    if not settings.rules:
        return
    patterns, rule_of_pattern = _compiled(settings.rules)
    matches = patterns.matches(analysis)
    if not matches:
        return
    text, allowed = _Text(analysis), allowed_tokens(analysis.tokens, settings)
    marked_up_to: dict[UserRule, int] = {}
    for match in matches:
        rule = rule_of_pattern[match.pattern]
        span = _marked_tokens(rule, match)
        is_new = span and span.start >= marked_up_to.get(rule, 0)
        if not (is_new and text.is_prose(span) and allowed.isdisjoint(span)):
            continue
        if finding := text.finding(rule, match, span):
            marked_up_to[rule] = span.stop
            yield finding


@lru_cache(4)
def _compiled(rules: tuple[UserRule, ...]) -> tuple[Patterns, list[UserRule]]:
    """All the rules' patterns, and the rule that each belongs to."""
    pairs = [(pattern, rule) for rule in rules for pattern in rule.patterns]
    return Patterns([pattern for pattern, _ in pairs]), [rule for _, rule in pairs]


def _marked_tokens(rule: UserRule, match: PatternMatch) -> range:
    """The part of a match that the rule marks. Empty if the marked entries were optional, and matched nothing."""
    if rule.mark is None:
        return match.tokens
    first, last = rule.mark
    marked = [at for entry in range(first - 1, last) for at in match.tokens_of(entry)]
    return range(marked[0], marked[-1] + 1) if marked else range(0)


class _Text:
    """Makes findings from the matches in one text."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._tokens = analysis, analysis.tokens
        self._written = matchable_words(analysis.document.text, analysis.tokens)
        self._openings, self._stand_ins = set(self._tokens.sentence_starts), set(self._tokens.stand_ins)
        self._in_capitals = shouted(self._tokens)
        self._in_references = {at for entry in reference_entries(analysis.document.prose, self._tokens) for at in entry}
        self._knock_ons = KnockOns(analysis)

    def is_prose(self, span: range) -> bool:
        """False within a reference list, and for tokens that are all code or addresses."""
        return self._in_references.isdisjoint(span) and not self._stand_ins.issuperset(span)

    def finding(self, rule: UserRule, match: PatternMatch, span: range) -> Finding | None:
        """The finding for a match. None if the suggestion is what the writer wrote."""
        written = self._joined(list(span), self._written)
        suggestion = None if rule.suggestion is None else self._suggestion(rule.suggestion, match, span)
        if suggestion == written:
            return None
        start, end = self._tokens.starts[span[0]], self._tokens.ends[span[-1]]
        original = self._analysis.document.text[start:end]
        detail = _detail(rule.code, written, suggestion)
        finding = Finding(start, end, original, suggestion, rule.code, detail, message=rule.message)
        return self._knock_ons.completed([finding])[0]

    def _suggestion(self, template: str, match: PatternMatch, span: range) -> str | None:
        """The template filled in and given the text's letter case. None if a word lacks the form that it asks for."""
        suggestion = ""
        for part in parse(template):
            piece = self._filled(part, match) if isinstance(part, Slot) else part
            if piece is None:
                return None
            if piece and isinstance(part, Slot):
                suggestion = _with_fitting_article(suggestion, piece)
            suggestion += piece
        suggestion = _tidily_spaced(suggestion)
        if span[0] in self._in_capitals:
            return suggestion.upper()
        return capitalized(suggestion) if self._has_opening_capital(span[0]) else suggestion

    def _filled(self, slot: Slot, match: PatternMatch) -> str | None:
        """The words for one pair of braces, in the form that it asks for."""
        if isinstance(slot.word, str):
            words = base = slot.word
        else:
            tokens = match.tokens_of(slot.word - 1)
            words = self._joined(tokens, self._reusable)
            base = lemma(words.lower(), self._analysis.tags[tokens[0]]) if tokens else ""
        if slot.form is None or not words:
            return words
        form = slot.form if isinstance(slot.form, str) else self._form_of(match.tokens_of(slot.form - 1))
        return inflect(base, form) if form else None

    def _form_of(self, tokens: list[int]) -> str | None:
        return FORM_OF_TAG.get(self._analysis.tags[tokens[-1]]) if tokens else None

    @cached_property
    def _reusable(self) -> list[str]:
        """Each token as a suggestion reuses it: spelt right, and without a capital that only opens its sentence."""
        words = []
        for at, (written, read) in enumerate(zip(self._written, self._analysis.reading, strict=True)):
            word = written if is_placeholder(read) else read
            is_ordinary = not (has_inner_capital(word) or is_pronoun_i(word))
            is_name = is_placeholder(read) or self._analysis.tags[at].startswith("NNP")
            words.append(word.lower() if self._has_opening_capital(at) and is_ordinary and not is_name else word)
        return words

    def _has_opening_capital(self, at: int) -> bool:
        follows_opening_quote = at > 0 and self._written[at - 1] in "\"'(" and self._tokens.touches_previous(at)
        return self._written[at][0].isupper() and (at in self._openings or follows_opening_quote)

    def _joined(self, tokens: list[int], words: list[str]) -> str:
        """Neighbouring tokens as text, with a space wherever the writer left a gap."""
        return "".join(words[at] if self._tokens.touches_previous(at) else f" {words[at]}" for at in tokens).lstrip()


def _with_fitting_article(before: str, following: str) -> str:
    """If `before` ends in `a` or `an`, make that fit the words that follow."""
    if not following[0].isalnum():
        return before
    return re.sub(r"(?<!\S)an?(?= +$)", indefinite_article(following), before)


def _tidily_spaced(suggestion: str) -> str:
    """Close the gaps that are left by an optional entry that matched nothing, or by a reused mark."""
    return re.sub(r" (?=[,.;:!?)](?!\w))", "", " ".join(suggestion.split()))


def _detail(code: str, written: str, suggestion: str | None) -> str | None:
    """What profiles count below the code. The details of spelling codes name letters, so those get none."""
    match family(code):
        case "grammar" if suggestion is not None:
            return change_detail(written, suggestion)
        case "style":
            return written.lower()
    return None
