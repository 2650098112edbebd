"""Take the markup out of a text, and map offsets in the result back to the source."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from errmine.records import Markup

NAME_MARK = "\ufffc"  # Unicode's object replacement character
_SHOWN_AS = {"name": NAME_MARK, "break": "\n\n"}


class _Source(NamedTuple):
    """Where a piece of the visible text came from."""

    start: int
    end: int
    is_copy: bool  # otherwise the piece only stands for that span


class VisibleText:
    """A text as a person would see it. `text` has NAME_MARK for each `name` span, and a blank line for each `break`."""

    def __init__(self, source: str, markup: Sequence[Markup]) -> None:
        self._offsets: list[int] = []  # where each piece starts in `text`
        self._sources: list[_Source] = []
        self._pieces: list[str] = []
        self._length = position = 0
        for span in markup:
            is_passed = span.end < position or span.start < position == span.end  # it lay within an earlier span
            if span.kind == "heading" or is_passed:
                continue
            self._add(source[position : span.start], position, span.start, is_copy=True)
            shown = _SHOWN_AS.get(span.kind, span.reads_as)
            self._add(shown, max(span.start, position), span.end, is_copy=False)
            position = span.end
        self._add(source[position:], position, len(source), is_copy=True)
        self.text = "".join(self._pieces)

    def source_start(self, start: int) -> int:
        """Where the character at `start` begins in the source."""
        piece = bisect_right(self._offsets, start) - 1
        first, _, is_copy = self._sources[piece]
        return first + start - self._offsets[piece] if is_copy else first

    def source_end(self, end: int) -> int:
        """Where the character before `end` ends in the source."""
        piece = bisect_right(self._offsets, end - 1) - 1
        first, last, is_copy = self._sources[piece]
        return first + end - self._offsets[piece] if is_copy else last

    def _add(self, piece: str, start: int, end: int, is_copy: bool) -> None:
        if piece:
            self._offsets.append(self._length)
            self._sources.append(_Source(start, end, is_copy))
            self._pieces.append(piece)
            self._length += len(piece)
