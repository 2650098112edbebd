"""Markup for the text formats, whose offsets index the file. A reader says what is prose, and the rest is markup."""

import re

from errmine.records import Markup

_NOTE_MARK = re.compile(r"[\W\d]+|\W*(?:[a-z]|[ivx]+)\W*")
_SIGNS_OF_CODE = re.compile(r"[{}=<>_\\|$#`]|\w\(|\s--?\w|^\s*\w+: \S+$", re.MULTILINE)
_SENTENCE = re.compile(r"\w\s+\w+,?\s+\w+[.!?](?!\w)")
_BLANK_LINE = re.compile(r"\n\s*\n")
_CLOSING_MARKS = tuple(".,;:!?)")


def is_note_mark(raised: str) -> bool:
    """Whether raised text is a footnote's mark or an exponent, and not a word or the ending of `1st`."""
    return not raised.isspace() and _NOTE_MARK.fullmatch(raised) is not None


def looks_like_prose(block: str) -> bool:
    """Whether a preformatted block holds sentences. Writers indent paragraphs without meaning them as code."""
    return _SENTENCE.search(block) is not None and _SIGNS_OF_CODE.search(block) is None


class Spans:
    """Takes a file's prose piece by piece, in order, and marks what lies between the pieces."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.has_prose = False
        self._markup: list[Markup] = []
        self._end = 0  # of the last piece
        self._space: Markup | None = None  # after the last piece; kept only if the same block goes on
        self._block_ended = True
        self._line_ended = False
        self._heading_start: int | None = None

    def prose(self, start: int, end: int, heading: bool = False) -> None:
        written = self.text[start:end]
        words = written.strip()
        first = end - len(written.lstrip())
        if first > start:
            self.space(start, first)
        if not words:
            return
        last = first + len(words)
        self._add(first, last, words, heading)
        for blank in _BLANK_LINE.finditer(self.text, first, last):
            self._markup.append(Markup(*blank.span(), "skip", "\n"))
        if last < end:
            self.space(last, end)

    def characters(self, start: int, end: int, meaning: str, heading: bool = False) -> None:
        """Add an entity or a command that stands for the characters in `meaning`."""
        if meaning.isspace():
            self.space(start, end)
        elif meaning:
            self._add(start, end, meaning, heading)
            self._markup.append(Markup(start, end, "skip", meaning))

    def name(self, start: int, end: int, heading: bool = False) -> None:
        self._add(start, end, "", heading)
        self._markup.append(Markup(start, end, "name"))

    def space(self, start: int, end: int) -> None:
        """Add white space, or markup that stands for it. Several in a row count as one."""
        if self._space is None and start < end:
            is_line_end = "\n" in self.text[start:end]
            self._space = Markup(start, end, "skip", "\n" if is_line_end else " ")

    def end_line(self, start: int, end: int) -> None:
        """Add a forced line break, which ends the block unless the next word is in lower case."""
        self.space(start, end)
        self._line_ended = True

    def end_block(self) -> None:
        self._block_ended = True

    def markup(self) -> tuple[Markup, ...]:
        self._break_until(len(self.text))
        return tuple(sorted(self._markup, key=lambda span: (span.start, span.kind != "heading", span.end)))

    def _add(self, start: int, end: int, reading: str, heading: bool) -> None:
        """Mark the gap before a piece, and move on to the piece's end."""
        if self._block_ended or (self._line_ended and not reading[:1].islower()):
            self._break_until(start)
        else:
            self._skip_until(start, closes=reading.startswith(_CLOSING_MARKS))
        if heading and self._heading_start is None:
            self._heading_start = start
        self._end, self._space = end, None
        self._block_ended = self._line_ended = False
        self.has_prose = True

    def _break_until(self, start: int) -> None:
        if self._heading_start is not None:
            self._markup.append(Markup(self._heading_start, self._end, "heading"))
            self._heading_start = None
        self._markup.append(Markup(self._end, start, "break"))

    def _skip_until(self, start: int, closes: bool) -> None:
        space = self._space
        # In `known \citep{a}.` the space goes with what is skipped, or it would stand before the stop.
        if space is None or (closes and space.end < start):
            self._skip(self._end, start)
            return
        self._skip(self._end, space.start)
        if self.text[space.start : space.end] not in (" ", "\n", "\r\n"):
            self._markup.append(space)
        self._skip(space.end, start)

    def _skip(self, start: int, end: int) -> None:
        if start < end:
            self._markup.append(Markup(start, end, "skip"))
