"""The text as its reader sees it, with markup taken out, and the way back to offsets in the text as it came."""

from bisect import bisect_right
from collections.abc import Sequence

from errmine.records import Markup

NAME_MARK = "\ufffc"  # Unicode's object replacement character
_SHOWN_AS = {"name": NAME_MARK, "break": "\n\n"}


class VisibleText:
    """`text` has NAME_MARK for each `name` span, and a blank line for each `break`."""

    def __init__(self, source: str, markup: Sequence[Markup]) -> None:
        self._offsets: list[int] = []  # where each piece starts in `text`
        self._sources: list[tuple[int, int, bool]] = []  # its span in the source, and whether it is a copy of that
        self._pieces: list[str] = []
        self._length = position = 0
        for span in markup:
            if span.kind == "heading" or span.end < position or (span.start < position == span.end):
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
            self._sources.append((start, end, is_copy))
            self._pieces.append(piece)
            self._length += len(piece)
