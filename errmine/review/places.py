"""Find the place in a text that a sheet's row is about.

A spreadsheet trims spaces, reformats numbers, turns "true" into TRUE and, in an old encoding, loses accents. It leaves
the letters a to z alone, so only those are compared.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from errmine.records import Analysis, Finding
from errmine.review.sheet import Verdict

_LETTER = re.compile("[A-Za-z]")
_SHOWN_CONTROL_CHARACTER = re.compile(r"\\x[0-9a-f]{2}|\\u[0-9a-f]{4}")


class Place(NamedTuple):
    findings: list[Finding]  # those that lie exactly here; there may be none
    has_moved: bool


class Places:
    """An analysed text, ready for rows to be looked up in it."""

    def __init__(self, analysis: Analysis, skip_markup: bool) -> None:
        """With `skip_markup`, a row's sentence is taken to be quoted without the text's tags and link targets."""
        text = analysis.document.text
        letters = {letter.start(): letter[0] for letter in _LETTER.finditer(text)}
        for span in analysis.document.markup if skip_markup else ():
            if span.kind in ("skip", "break"):
                letters |= dict.fromkeys(range(span.start, span.end), "")
                letters[span.start] = _letters(span.reads_as)
        in_order = sorted(letters.items())
        self._length = len(text)
        self._letters = "".join(run for _, run in in_order).lower()
        self._offsets = [offset for offset, run in in_order for _ in run]
        self._findings = defaultdict[tuple[int, int], list[Finding]](list)
        for finding in analysis.findings:
            self._findings[self._in_letters(finding.start, finding.end)].append(finding)

    def find(self, verdict: Verdict) -> Place | None:
        """Where the row says, if its sentence is still there. Otherwise its new place, if it has only one."""
        left, right = _letters(verdict.left), _letters(verdict.right)
        first, stop = self._in_letters(verdict.start, verdict.end)
        match = self._letters[first:stop] if verdict.match is None else _letters(verdict.match)
        sentence = left + match + right

        fits_in_text = verdict.end <= self._length and first >= len(left)
        if fits_in_text and stop - first == len(match) and self._letters.startswith(sentence, first - len(left)):
            nearby = self._findings[first, stop]
            exact = [finding for finding in nearby if (finding.start, finding.end) == (verdict.start, verdict.end)]
            if exact or not nearby:
                return Place(exact, has_moved=False)
        if not (left or right) or self._letters.count(sentence) != 1:
            return None
        first = self._letters.index(sentence) + len(left)
        length = verdict.end - verdict.start
        nearby = self._findings[first, first + len(match)]
        return Place([finding for finding in nearby if match or len(finding.original) == length], has_moved=True)

    def _in_letters(self, start: int, end: int) -> tuple[int, int]:
        return bisect_left(self._offsets, start), bisect_left(self._offsets, end)


def _letters(cell: str) -> str:
    return "".join(_LETTER.findall(_SHOWN_CONTROL_CHARACTER.sub("", cell))).lower()
