"""Widen an edit to what it changes beside it: the capital that opens a sentence, and `a` or `an` before a new word."""

from dataclasses import replace

from errmine.detect.casing import capitalized, cased_like
from errmine.detect.names import is_placeholder, may_be_name
from errmine.detect.rules import indefinite_article
from errmine.detect.tokens import SENTENCE_ENDS, tokenize, touched
from errmine.records import Analysis, Finding

_OPENING_MARKS = frozenset("\"'([")


class KnockOns:
    """Completes the edits of one text."""

    def __init__(self, analysis: Analysis) -> None:
        self._text, self._tokens, self._reading = analysis.document.text, analysis.tokens, analysis.reading
        self._openings = set(self._tokens.sentence_starts)

    def completed(self, findings: list[Finding]) -> list[Finding]:
        """The findings, given in text order and without overlaps, and returned so."""
        done, waiting = list[Finding](), findings[::-1]
        while waiting:
            finding = waiting.pop()
            if finding.suggestion is not None and finding.code.startswith("grammar."):
                finding = self._with_capital(finding, waiting)
                finding = self._with_article(finding, free_from=done[-1].end if done else 0)
            done.append(finding)
        return done

    def _with_capital(self, finding: Finding, waiting: list[Finding]) -> Finding:
        """Give the next word the case that the edit calls for. `waiting` has the later findings, the nearest last."""
        span = touched(self._tokens, finding.start, finding.end)
        at = span.stop if finding.original else span.start
        if at >= len(self._tokens) or finding.end > self._tokens.starts[at]:
            return finding
        opens_sentence = self._will_open_sentence(finding, span, at)
        if opens_sentence is None:
            return finding
        # A finding on that word goes, unless it offers another word, which then takes the case.
        redundant = (None, "", self._cased(self._tokens.forms[at], at, opens_sentence))
        while waiting and waiting[-1].start <= self._tokens.starts[at] and waiting[-1].suggestion in redundant:
            waiting.pop()
        if not waiting or waiting[-1].start > self._tokens.starts[at]:
            return self._with_next_word(finding, at, opens_sentence)
        next_end = waiting[-1].end
        for index in range(max(len(waiting) - 3, 0), len(waiting)):  # a misspelling has a finding for each slip
            if (other := waiting[index]).end == next_end and other.suggestion:
                waiting[index] = replace(other, suggestion=self._cased(other.suggestion, at, opens_sentence))
        return finding

    def _will_open_sentence(self, finding: Finding, span: range, at: int) -> bool | None:
        """Whether the word after an edit will open a sentence. None if the edit has no bearing on that."""
        last = (finding.suggestion or "").strip()[-1:]
        adds_stop = last in SENTENCE_ENDS
        if not finding.original:
            if at in self._openings:
                return False if last.isalnum() else None
            return True if adds_stop else None
        if adds_stop != (self._tokens.forms[span[-1]] in SENTENCE_ENDS):
            return adds_stop if adds_stop or not self._opens_paragraph(at) else None
        is_quoted = self._tokens.forms[span.start - 1] in _OPENING_MARKS and span.start - 1 in self._openings
        deletes_first_word = not last and (span.start in self._openings or is_quoted)
        return True if deletes_first_word else None

    def _opens_paragraph(self, at: int) -> bool:
        return self._text.count("\n", self._tokens.ends[at - 1], self._tokens.starts[at]) > 1

    def _with_next_word(self, finding: Finding, at: int, opens_sentence: bool) -> Finding:
        word = self._cased(self._tokens.forms[at], at, opens_sentence)
        if word == self._tokens.forms[at]:
            return finding
        loses_stop = not finding.suggestion and self._tokens.forms[at - 1] in SENTENCE_ENDS
        suggestion = f"{finding.suggestion} {word}" if finding.suggestion or loses_stop else word
        return self._widened(finding, finding.start, self._tokens.ends[at], suggestion)

    def _cased(self, words: str, at: int, opens_sentence: bool) -> str:
        if opens_sentence:
            return capitalized(words)
        first = words.split()[0]
        is_name = is_placeholder(self._reading[at]) or not may_be_name(first.lower())
        keeps_capital = is_name or first.partition("'")[0] == "I" or first[1:] != first[1:].lower()
        return words if keeps_capital else words[0].lower() + words[1:]

    def _with_article(self, finding: Finding, free_from: int) -> Finding:
        """Take in an `a` or `an` that no longer fits the word after it, unless an earlier finding has it."""
        span = touched(self._tokens, finding.start, finding.end)
        before = span.start - 1
        if before < 0 or not finding.original or self._tokens.starts[before] < free_from:
            return finding
        article = self._tokens.forms[before]
        if article.lower() not in ("a", "an"):
            return finding
        words_after = [*tokenize(finding.suggestion or "").forms, *self._tokens.forms[span.stop : span.stop + 1], "."]
        fitting = indefinite_article(words_after[0])
        if not words_after[0][0].isalnum() or fitting == article.lower():
            return finding
        suggestion = f"{cased_like(article, fitting)} {finding.suggestion}".strip()
        return self._widened(finding, self._tokens.starts[before], finding.end, suggestion)

    def _widened(self, finding: Finding, start: int, end: int, suggestion: str) -> Finding:
        return replace(finding, start=start, end=end, original=self._text[start:end], suggestion=suggestion)
