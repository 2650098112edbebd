"""Of several findings on one error, keep one.

Detectors work independently, and the network judges each token alone. So `for go` may be corrected both to `to go` and
to `for going`. Either repair is right alone, and together they are wrong.
"""

from collections.abc import Sequence
from typing import NamedTuple

from errmine.detect.tokens import touched
from errmine.records import Finding, Tokens

_REACH = 4  # in tokens: the furthest apart that two repairs of one error are taken to be
_SHORTEST_CLAUSE = 3  # in tokens
_VERB_PHRASE_CODES = {"grammar.agreement", "grammar.preposition", "grammar.tense", "grammar.verb-form"}
_SINGULAR_DETERMINERS = {"a", "an", "another", "each", "every", "much", "that", "this"}
_PLURAL_DETERMINERS = {"all", "many", "other", "these", "those"}
_ENDS_NOUN_PHRASE = {",", ".", "and", "at", "for", "from", "in", "of", "on", "or", "to", "with"}


class _Placed(NamedTuple):
    """A finding, and the tokens that it touches."""

    finding: Finding
    span: range

    @property
    def is_gap(self) -> bool:
        return not self.finding.original

    @property
    def is_spelling(self) -> bool:
        return self.finding.code.startswith("spelling.")

    @property
    def meant(self) -> str | None:
        """The suggestion, in lower case."""
        return self.finding.suggestion and self.finding.suggestion.strip().lower()

    def written(self, tokens: Tokens) -> str:
        """The words that the finding replaces, in lower case."""
        return "" if self.is_gap else " ".join(tokens.forms[self.span.start : self.span.stop]).lower()


def without_rivals(tokens: Tokens, findings: Sequence[Finding]) -> list[Finding]:
    """Drop each finding that mends the same error as an earlier one. Pass the most trusted findings first."""
    if len(findings) < 2:
        return list(findings)
    kept: list[Finding] = []
    kept_on_token: dict[int, list[_Placed]] = {}
    for finding in findings:
        new = _Placed(finding, touched(tokens, finding.start, finding.end))
        nearby_tokens = kept_on_token.keys() & range(new.span.start - _REACH, new.span.stop + _REACH)
        if nearby_tokens and any(_are_rivals(tokens, old, new) for at in nearby_tokens for old in kept_on_token[at]):
            continue
        kept.append(finding)
        for at in new.span:
            kept_on_token.setdefault(at, []).append(new)
    return kept


def _are_rivals(tokens: Tokens, kept: _Placed, new: _Placed) -> bool:
    shares_a_token = max(kept.span.start, new.span.start) < min(kept.span.stop, new.span.stop)
    return (shares_a_token and _clash(kept, new)) or _are_alternatives(tokens, kept, new)


def _clash(kept: _Placed, new: _Placed) -> bool:
    """Whether two findings that touch the same token can't both stand."""
    if kept.is_spelling and new.is_spelling:  # a word may have two slips, and a compound two misspelt parts
        share_letters = kept.finding.start < new.finding.end and new.finding.start < kept.finding.end
        return share_letters and (kept.meant != new.meant or kept.span != new.span)
    if kept.is_gap == new.is_gap:
        return True
    # A word may be misspelt and also lack its article, so a gap clashes only if it lies inside the other's words.
    gap, words = (kept, new) if kept.is_gap else (new, kept)
    is_inside = gap.finding.start > words.finding.start or gap.span.start > words.span.start
    # LanguageTool marks some gaps on the word beside them, so its finding clashes with a gap and with a word alike.
    is_languagetools = bool(new.finding.rule)
    return is_inside or is_languagetools


def _are_alternatives(tokens: Tokens, kept: _Placed, new: _Placed) -> bool:
    """Whether two repairs near each other are two ways to mend one error."""
    if kept.finding.suggestion is None or new.finding.suggestion is None or kept.is_spelling or new.is_spelling:
        return False
    first, second = sorted([kept, new], key=lambda placed: (placed.finding.start, placed.finding.end))
    after_first = first.span.start if first.is_gap else first.span.stop
    between = tokens.forms[after_first : second.span.start]
    codes = {first.finding.code, second.finding.code}

    if codes == {"grammar.run-on"}:
        return len(between) < _SHORTEST_CLAUSE
    if first.meant == second.meant and first.written(tokens) == second.written(tokens):
        adds_or_deletes = first.is_gap or not first.meant
        return adds_or_deletes and len(between) < 2 and first.meant != ","  # commas do come in pairs
    if not between and (codes <= _VERB_PHRASE_CODES or _both_add_one_word(first, second)):
        return True
    return _ENDS_NOUN_PHRASE.isdisjoint(between) and _both_mend_number(tokens, first, second, len(between))


def _both_add_one_word(first: _Placed, second: _Placed) -> bool:
    """Whether one repair inserts a word that its neighbour also puts there: `to`, and `see` into `to see`."""
    last_of_first, first_of_second = (first.meant or "").split()[-1:], (second.meant or "").split()[:1]
    return first.is_gap != second.is_gap and last_of_first == first_of_second


def _both_mend_number(tokens: Tokens, first: _Placed, second: _Placed, distance: int) -> bool:
    """Whether one repair changes a noun's number, and the other makes its determiner or verb fit the old number."""
    if second.finding.code == "grammar.number":  # an action films; these book
        becomes_plural = len(second.meant or "") > len(second.written(tokens))
        if becomes_plural:
            return first.meant in _SINGULAR_DETERMINERS
        deletes_article = first.written(tokens) in ("a", "an") and not first.meant
        return first.meant in _PLURAL_DETERMINERS or deletes_article
    is_noun_then_verb = (first.finding.code, second.finding.code) == ("grammar.number", "grammar.agreement")
    return is_noun_then_verb and distance < _SHORTEST_CLAUSE  # the dog bark
