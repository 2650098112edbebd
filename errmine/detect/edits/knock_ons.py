"""Widen an edit to what it changes beside it: the capital that opens a sentence, and `a` or `an` before a new word."""

from dataclasses import replace

from errmine.detect.casing import capitalized, cased_like, has_inner_capital
from errmine.detect.names import is_placeholder, may_be_name
from errmine.detect.rules.sounds import indefinite_article
from errmine.detect.sentences import SENTENCE_ENDS
from errmine.detect.tokens import tokenize, touched
from errmine.records import Analysis, Finding
from errmine.taxonomy import family

_OPENING_MARKS = frozenset("\"'([")
_MOST_SLIPS = 3  # a misspelt word has a finding for each of its slips, and at most this many


class KnockOns:
    """Completes the edits of one text."""

    def __init__(self, analysis: Analysis) -> None:
        self._text, self._tokens, self._reading = analysis.document.text, analysis.tokens, analysis.reading
        self._openings = set(self._tokens.sentence_starts)

    def completed(self, findings: list[Finding]) -> list[Finding]:
        """The findings with their edits widened. They must be in text order without overlaps, and they stay so."""
        done: list[Finding] = []
        later = findings[::-1]  # the nearest is last
        while later:
            finding = later.pop()
            if finding.suggestion is not None and family(finding.code) == "grammar":
                span = touched(self._tokens, finding.start, finding.end)
                finding = self._with_capital(finding, span, later)
                finding = self._with_article(finding, span.start - 1, free_from=done[-1].end if done else 0)
            done.append(finding)
        return done

    def _with_capital(self, finding: Finding, span: range, later: list[Finding]) -> Finding:
        """Give the word after an edit the case that it now needs. This may change or remove the `later` findings."""
        next_word = span.stop if finding.original else span.start
        if next_word >= len(self._tokens.forms) or finding.end > self._tokens.starts[next_word]:
            return finding
        opens_sentence = self._will_open_sentence(finding, span, next_word)
        if opens_sentence is None:
            return finding

        def is_next_word_flagged() -> bool:
            return bool(later) and later[-1].start <= self._tokens.starts[next_word]

        # A finding on that word is dropped, unless it offers another word. That word then takes the case.
        recased = self._cased(self._tokens.forms[next_word], next_word, opens_sentence)
        while is_next_word_flagged() and later[-1].suggestion in (None, "", recased):
            later.pop()
        if not is_next_word_flagged():
            return self._with_next_word(finding, next_word, recased)
        self._recase_suggestions(later, next_word, opens_sentence)
        return finding

    def _will_open_sentence(self, finding: Finding, span: range, next_word: int) -> bool | None:
        """Whether the word after an edit will open a sentence. None if the edit has no bearing on that."""
        last_character = (finding.suggestion or "").strip()[-1:]
        ends_with_stop = last_character in SENTENCE_ENDS
        if not finding.original:
            if next_word in self._openings:
                return False if last_character.isalnum() else None
            return True if ends_with_stop else None

        ended_with_stop = self._tokens.forms[span[-1]] in SENTENCE_ENDS
        if ends_with_stop and not ended_with_stop:
            return True
        if ended_with_stop and not ends_with_stop:
            return None if self._opens_paragraph(next_word) else False
        is_deletion = not last_character
        return True if is_deletion and self._is_first_word(span.start) else None

    def _is_first_word(self, at: int) -> bool:
        follows_opening_mark = self._tokens.forms[at - 1] in _OPENING_MARKS and at - 1 in self._openings
        return at in self._openings or follows_opening_mark

    def _opens_paragraph(self, at: int) -> bool:
        return self._text.count("\n", self._tokens.ends[at - 1], self._tokens.starts[at]) > 1

    def _with_next_word(self, finding: Finding, at: int, recased: str) -> Finding:
        """The finding, widened to write the token `at` as `recased`."""
        if recased == self._tokens.forms[at]:
            return finding
        deletes_stop = not finding.suggestion and self._tokens.forms[at - 1] in SENTENCE_ENDS
        suggestion = f"{finding.suggestion} {recased}" if finding.suggestion or deletes_stop else recased
        return self._widened(finding, finding.start, self._tokens.ends[at], suggestion)

    def _recase_suggestions(self, later: list[Finding], at: int, opens_sentence: bool) -> None:
        """Change the case of what the nearest findings suggest for the token `at`."""
        word_end = later[-1].end
        for index in range(max(len(later) - _MOST_SLIPS, 0), len(later)):
            other = later[index]
            if other.end == word_end and other.suggestion:
                later[index] = replace(other, suggestion=self._cased(other.suggestion, at, opens_sentence))

    def _cased(self, words: str, at: int, opens_sentence: bool) -> str:
        """`words`, which stand for the token `at`, with or without an opening capital."""
        if opens_sentence:
            return capitalized(words)
        first = words.split()[0]
        is_proper = is_placeholder(self._reading[at]) or not may_be_name(first.lower())  # a name, a title or a day
        keeps_capital = is_proper or first.partition("'")[0] == "I" or has_inner_capital(first)
        return words if keeps_capital else words[0].lower() + words[1:]

    def _with_article(self, finding: Finding, before: int, free_from: int) -> Finding:
        """Take in the token `before` the edit, if it is an `a` or `an` that will no longer fit.

        Text before the offset `free_from` belongs to an earlier finding, and is left alone.
        """
        if before < 0 or not finding.original or self._tokens.starts[before] < free_from:
            return finding
        article = self._tokens.forms[before]
        if article.lower() not in ("a", "an"):
            return finding
        following = self._first_word_after_edit(finding)
        fitting = indefinite_article(following)
        if not following[:1].isalnum() or fitting == article.lower():
            return finding
        suggestion = f"{cased_like(article, fitting)} {finding.suggestion}".strip()
        return self._widened(finding, self._tokens.starts[before], finding.end, suggestion)

    def _first_word_after_edit(self, finding: Finding) -> str:
        """The token that will stand where the finding starts. Empty if the text will end there."""
        stop = touched(self._tokens, finding.start, finding.end).stop
        words = tokenize(finding.suggestion or "").forms or self._tokens.forms[stop : stop + 1]
        return words[0] if words else ""

    def _widened(self, finding: Finding, start: int, end: int, suggestion: str) -> Finding:
        return replace(finding, start=start, end=end, original=self._text[start:end], suggestion=suggestion)
