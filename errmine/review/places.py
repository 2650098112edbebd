"""Find the place in a text that a sheet's row is about.

A spreadsheet trims spaces, reformats numbers, turns "true" into TRUE and, in an old encoding, loses accents. It leaves
the letters a to z alone, so only those are compared.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from errmine.excerpts import Excerpt
from errmine.records import Analysis, Document, Finding, Markup
from errmine.review.sheet import Verdict

_LETTERS = re.compile("[A-Za-z]+")
_SPELT_OUT_CONTROL = re.compile(r"\\x[0-9a-f]{2}|\\u[0-9a-f]{4}")


class Place(NamedTuple):
    """Where a row's words are now."""

    findings: list[Finding]  # those that lie exactly there; there may be none
    has_moved: bool


class Places:
    """An analysed text, reduced to its letters, in which rows can be looked up."""

    def __init__(self, analysis: Analysis, skip_markup: bool) -> None:
        """With `skip_markup`, a row's sentence is taken to be quoted without the text's tags and link targets."""
        self._text_length = len(analysis.document.text)
        self._letters, self._offsets = _letters_with_offsets(analysis.document, skip_markup)
        self._findings = defaultdict[tuple[int, int], list[Finding]](list)  # by their span in the letters
        for finding in analysis.findings:
            self._findings[self._in_letters(finding.start, finding.end)].append(finding)

    def find(self, verdict: Verdict) -> Place | None:
        """Where the row says, if its sentence is still there. Otherwise its new place, if it has only one."""
        first, stop = self._in_letters(verdict.start, verdict.end)
        match = self._letters[first:stop] if verdict.match is None else _letters(verdict.match)
        sentence = Excerpt(_letters(verdict.left), match, _letters(verdict.right))
        return self._at_stated_place(verdict, sentence) or self._at_new_place(verdict, sentence)

    def _at_stated_place(self, verdict: Verdict, sentence: Excerpt) -> Place | None:
        first, stop = self._in_letters(verdict.start, verdict.end)
        sentence_start = first - len(sentence.left)
        is_within_text = verdict.end <= self._text_length and sentence_start >= 0
        has_same_length = stop - first == len(sentence.match)
        if not (is_within_text and has_same_length and self._letters.startswith("".join(sentence), sentence_start)):
            return None
        on_same_letters = self._findings[first, stop]
        exact = [found for found in on_same_letters if (found.start, found.end) == (verdict.start, verdict.end)]
        if on_same_letters and not exact:
            return None  # a change of spaces or marks has shifted the finding
        return Place(exact, has_moved=False)

    def _at_new_place(self, verdict: Verdict, sentence: Excerpt) -> Place | None:
        letters = "".join(sentence)
        has_context = sentence.left or sentence.right
        if not has_context or self._letters.count(letters) != 1:
            return None
        first = self._letters.index(letters) + len(sentence.left)
        findings = self._findings[first, first + len(sentence.match)]
        if not sentence.match:  # between two letters, only their lengths tell a gap from a wrong comma
            findings = [finding for finding in findings if len(finding.original) == verdict.end - verdict.start]
        return Place(findings, has_moved=True)

    def _in_letters(self, start: int, end: int) -> tuple[int, int]:
        """A span of the text, as a span of its letters."""
        return bisect_left(self._offsets, start), bisect_left(self._offsets, end)


def _letters_with_offsets(document: Document, skip_markup: bool) -> tuple[str, list[int]]:
    """The text's letters in lower case, and the offset of each in the text."""
    letters, offsets = [], list[int]()
    position = 0
    hidden = [span for span in document.markup if skip_markup and span.is_hidden]
    end_of_text = Markup(len(document.text), len(document.text), "skip")
    for span in [*hidden, end_of_text]:
        for word in _LETTERS.finditer(document.text, position, span.start):
            letters.append(word[0])
            offsets += range(*word.span())
        stands_for = _letters(span.reads_as)
        letters.append(stands_for)
        offsets += [span.start] * len(stands_for)
        position = span.end
    return "".join(letters).lower(), offsets


def _letters(cell: str) -> str:
    """A cell's letters in lower case, without those of control characters that were spelt out for the sheet."""
    return "".join(_LETTERS.findall(_SPELT_OUT_CONTROL.sub("", cell))).lower()
