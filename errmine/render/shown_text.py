"""A document's text as a reader should see it: without markup, in paragraphs, and cut where its marks lie."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from errmine.excerpts import Excerpt, sentence_span
from errmine.records import Analysis
from errmine.render.marks import Mark
from errmine.render.plain import visible
from errmine.render.without_markup import WithoutMarkup

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r[^\S\r]*\r|[\f\u2029]")
_LINE_BREAK = re.compile(r"[\r\n\v\x85\u2028]")
_SPACE = re.compile(r"\s+")
# A mark's label is its number and correction, shown above it. A browser can't wrap the words under a label, so more
# characters than this would not fit a phone.
_LONGEST_LABELLED = 24


class Piece(NamedTuple):
    """A stretch of text with one mark, or none. Where marks overlap, the longer one comes in several pieces."""

    text: str
    mark: int | None = None  # an index into the marks
    has_label: bool = False  # true of exactly one piece of each mark, its last
    is_whole: bool = False  # the piece is all of its mark


class Paragraph(NamedTuple):
    """The pieces of one paragraph, in order."""

    pieces: list[Piece]

    @property
    def marks(self) -> list[int]:
        """The indices of the marks whose labels are in this paragraph."""
        return sorted(piece.mark for piece in self.pieces if piece.has_label and piece.mark is not None)


class ShownText:
    """One analysed document, to be quoted or laid out for a page."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._text = WithoutMarkup(analysis.document)

    def sentence(self, mark: Mark) -> Excerpt:
        """A mark in its sentence."""
        first, stop = sentence_span(self._analysis, mark.start, mark.end)
        return Excerpt(self._line(first, mark.start), self._line(mark.start, mark.end), self._line(mark.end, stop))

    def paragraphs(self, marks: Sequence[Mark]) -> list[Paragraph]:
        """The whole text, cut wherever a mark, a label, a line or a paragraph starts or ends."""
        length = len(self._analysis.document.text)
        paragraph_starts, line_starts = self._breaks()
        cuts = {0, length, *paragraph_starts, *line_starts}
        for mark in marks:
            cuts |= {mark.start, mark.end, self._label_start(mark)}

        mark_at = _mark_shown_at(marks)
        last_end_of = {number: offset + 1 for offset, number in sorted(mark_at.items())}
        # A mark with no character of its own is a gap, or is wholly covered by others. It gets an empty piece.
        empty_marks_at = defaultdict[int, list[int]](list)
        for number, mark in enumerate(marks):
            if number not in last_end_of:
                empty_marks_at[mark.end].append(number)

        paragraphs = [Paragraph([])]
        for start, end in pairwise([*sorted(cuts), length]):  # the last stretch is empty, for a gap at the very end
            if start in paragraph_starts and start < end:
                paragraphs.append(Paragraph([]))
            pieces = paragraphs[-1].pieces
            if start in line_starts:
                pieces.append(Piece("\n"))
            for number in empty_marks_at.pop(start, ()):
                pieces.append(Piece("", number, has_label=True, is_whole=not marks[number].original))
            if start in mark_at:
                number = mark_at[start]
                is_whole = (start, end) == (marks[number].start, marks[number].end)
                pieces.append(Piece(self._line(start, end), number, end == last_end_of[number], is_whole))
            elif start < end:
                pieces.append(Piece(self._line(start, end)))
        return paragraphs

    def _line(self, start: int, end: int) -> str:
        return visible(_SPACE.sub(" ", self._text[start:end]))

    def _breaks(self) -> tuple[set[int], set[int]]:
        """The offsets at which paragraphs start, and those at which other lines do.

        A line break within a sentence is only wrapping. In a text without blank lines, each line is a paragraph.
        """
        tokens = self._analysis.tokens
        space_before = {
            tokens.starts[at]: self._text[tokens.ends[at - 1] : tokens.starts[at]]
            for at in tokens.sentence_starts
            if at
        }
        after_blank_line = {start for start, space in space_before.items() if _BLANK_LINE.search(space)}
        after_line_break = {start for start, space in space_before.items() if _LINE_BREAK.search(space)}
        if after_blank_line:
            return after_blank_line, after_line_break - after_blank_line
        return after_line_break, set()

    def _label_start(self, mark: Mark) -> int:
        """Where the words under a mark's label begin. A long mark has its label over its last word."""
        if mark.end - mark.start <= _LONGEST_LABELLED:
            return mark.start
        earliest = mark.end - _LONGEST_LABELLED
        last_space = self._analysis.document.text.rfind(" ", earliest, mark.end - 1)
        return max(earliest, last_space + 1)


def _mark_shown_at(marks: Sequence[Mark]) -> dict[int, int]:
    """The index of the mark that each marked character shows. An error wins over a note, and short over long."""

    def strength(number: int) -> tuple[bool, int]:
        mark = marks[number]
        return mark.is_error, -(mark.end - mark.start)

    weakest_first = sorted(range(len(marks)), key=strength)
    return {offset: number for number in weakest_first for offset in range(marks[number].start, marks[number].end)}
