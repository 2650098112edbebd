"""A document's text as a reader should see it: without markup, in paragraphs, and cut where its marks lie."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from errmine.excerpts import sentence_span
from errmine.records import Analysis
from errmine.render.marks import Mark
from errmine.render.plain import visible
from errmine.render.without_markup import WithoutMarkup

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r[^\S\r]*\r|[\f\u2029]")
_LINE_BREAK = re.compile(r"[\r\n\v\x85\u2028]")
_SPACE = re.compile(r"\s+")
# A browser can't wrap the words under a label, so more than this would not fit a phone.
_LONGEST_LABELLED = 24


class Piece(NamedTuple):
    """A stretch of text with one mark, or none. Where marks overlap, the longer one comes in several pieces."""

    text: str
    mark: int | None = None  # an index into the marks
    has_label: bool = False  # true of exactly one piece of each mark
    is_whole: bool = False


class Paragraph(NamedTuple):
    pieces: list[Piece]

    @property
    def marks(self) -> list[int]:
        return sorted(piece.mark for piece in self.pieces if piece.has_label and piece.mark is not None)


class ShownText:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._text = WithoutMarkup(analysis.document)
        tokens = analysis.tokens
        self._sentence_gaps = [(tokens.ends[at - 1], tokens.starts[at]) for at in tokens.sentence_starts if at]

    def sentence(self, mark: Mark) -> tuple[str, str, str]:
        """A mark's sentence: what comes before it, the marked words, and what comes after."""
        first, stop = sentence_span(self._analysis, mark.start, mark.end)
        return self._line(first, mark.start), self._line(mark.start, mark.end), self._line(mark.end, stop)

    def paragraphs(self, marks: Sequence[Mark]) -> list[Paragraph]:
        """The whole text, cut wherever a mark, a line or a paragraph starts or ends."""
        length = len(self._analysis.document.text)
        paragraph_starts, line_starts = self._breaks()
        owners = self._owners(marks)
        cuts = {0, length, *paragraph_starts, *line_starts}
        gaps = defaultdict[int, list[int]](list)  # marks with no character of their own, by their place
        labelled_ends = {owner: offset + 1 for offset, owner in sorted(owners.items())}
        for number, mark in enumerate(marks):
            cuts |= {mark.start, mark.end, self._label_start(mark)}
            if number not in labelled_ends:
                gaps[mark.end].append(number)

        paragraphs = [Paragraph([])]
        for start, end in pairwise([*sorted(cuts), length]):
            if start in paragraph_starts and start < end:
                paragraphs.append(Paragraph([]))
            pieces = paragraphs[-1].pieces
            if start in line_starts:
                pieces.append(Piece("\n"))
            pieces += [Piece("", number, True, not marks[number].original) for number in gaps.pop(start, ())]
            if (owner := owners.get(start)) is not None:
                is_whole = (start, end) == (marks[owner].start, marks[owner].end)
                pieces.append(Piece(self._line(start, end), owner, end == labelled_ends[owner], is_whole))
            elif start < end:
                pieces.append(Piece(self._line(start, end)))
        return paragraphs

    def _line(self, start: int, end: int) -> str:
        return visible(_SPACE.sub(" ", self._text[start:end]))

    def _breaks(self) -> tuple[set[int], set[int]]:
        """Where paragraphs start, and other lines that the writer meant. A break within a sentence is only wrapping."""
        gaps = {end: self._text[start:end] for start, end in self._sentence_gaps}
        after_blank_line = {end for end, gap in gaps.items() if _BLANK_LINE.search(gap)}
        after_line_break = {end for end, gap in gaps.items() if _LINE_BREAK.search(gap)} - after_blank_line
        return (after_blank_line, after_line_break) if after_blank_line else (after_line_break, set())

    def _label_start(self, mark: Mark) -> int:
        """Where the words that carry a mark's label begin: a long mark has it over its last word."""
        if mark.end - mark.start <= _LONGEST_LABELLED:
            return mark.start
        earliest = mark.end - _LONGEST_LABELLED
        last_space = self._analysis.document.text.rfind(" ", earliest, mark.end - 1)
        return max(earliest, last_space + 1)

    @staticmethod
    def _owners(marks: Sequence[Mark]) -> dict[int, int]:
        """The mark that each marked character shows. An error wins over a note, and a short mark over a long one."""
        weakest_first = sorted(enumerate(marks), key=lambda entry: (entry[1].is_error, entry[1].start - entry[1].end))
        return {offset: number for number, mark in weakest_first for offset in range(mark.start, mark.end)}
