"""Build the markup of a text format, whose offsets index the file. A reader reports the prose; the rest is markup.

For a format whose text must first be extracted, such as Word's, use `Flow` in paragraphs.py.
"""

import re

from errmine.records import Markup

_NOTE_MARK = re.compile(r"[\W\d]+|\W*(?:[a-z]|[ivx]+)\W*")
_SIGNS_OF_CODE = re.compile(r"[{}=<>_\\|$#`]|\w\(|\s--?\w|^[^\S\n]*+\w++: \S+$", re.MULTILINE)
_END_OF_SENTENCE = re.compile(r"\w\s++\w++,?\s++\w++[.!?](?!\w)")  # at least three words, then a stop
_BLANK_LINE = re.compile(r"\n\s*\n")
_CLOSING_MARKS = tuple(".,;:!?)")
_PLAIN_SPACES = (" ", "\n", "\r\n")


def is_note_mark(raised: str) -> bool:
    """Whether raised text is a footnote's mark or an exponent, and not a word or the ending of `1st`."""
    return not raised.isspace() and _NOTE_MARK.fullmatch(raised) is not None


def looks_like_prose(block: str) -> bool:
    """Whether a preformatted block holds sentences. Writers indent paragraphs without meaning them as code."""
    return _END_OF_SENTENCE.search(block) is not None and _SIGNS_OF_CODE.search(block) is None


class Spans:
    """Collects a file's pieces of prose, in order, and marks whatever lies between them.

    The gap between two pieces becomes a `break` if a block ended in it. Otherwise it is skipped, apart from one space.
    Pieces that are given with `heading` are in a heading, a cell or an item, and need not form a sentence.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.has_prose = False
        self._markup: list[Markup] = []
        self._last_end = 0  # of the last piece
        self._space: Markup | None = None  # the first white space since the last piece
        self._block_ended = True
        self._line_ended = False
        self._heading_start: int | None = None

    def prose(self, start: int, end: int, heading: bool = False) -> None:
        """Add text that is read as it is written. A blank line inside it does not end the block."""
        written = self.text[start:end]
        words = written.strip()
        words_start = end - len(written.lstrip())
        words_end = words_start + len(words)
        self.space(start, words_start)
        if not words:
            return
        self._add_piece(words_start, words_end, words, heading)
        for blank in _BLANK_LINE.finditer(self.text, words_start, words_end):
            self._markup.append(Markup(*blank.span(), "skip", "\n"))
        self.space(words_end, end)

    def characters(self, start: int, end: int, meaning: str, heading: bool = False) -> None:
        """Add an entity or a command that stands for the characters in `meaning`."""
        if meaning.isspace():
            self.space(start, end)
        elif meaning:
            self._add_piece(start, end, meaning, heading)
            self._markup.append(Markup(start, end, "skip", meaning))

    def name(self, start: int, end: int, heading: bool = False) -> None:
        """Add code, a formula or a citation, which is read as one name in its sentence."""
        self._add_piece(start, end, "", heading)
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
        """End the current paragraph, heading, cell or item."""
        self._block_ended = True

    def markup(self) -> tuple[Markup, ...]:
        """Finish, and return all the spans in text order. A heading comes before the spans inside it."""
        self._break_until(len(self.text))
        return tuple(sorted(self._markup, key=lambda span: (span.start, span.kind != "heading", span.end)))

    def _add_piece(self, start: int, end: int, reads_as: str, heading: bool) -> None:
        """Mark the gap before a piece, and move on to the piece's end."""
        if self._block_ended or (self._line_ended and not reads_as[:1].islower()):
            self._break_until(start)
        else:
            self._skip_until(start, before_closing_mark=reads_as.startswith(_CLOSING_MARKS))
        if heading and self._heading_start is None:
            self._heading_start = start
        self._last_end, self._space = end, None
        self._block_ended = self._line_ended = False
        self.has_prose = True

    def _break_until(self, start: int) -> None:
        if self._heading_start is not None:
            self._markup.append(Markup(self._heading_start, self._last_end, "heading"))
            self._heading_start = None
        self._markup.append(Markup(self._last_end, start, "break"))

    def _skip_until(self, start: int, before_closing_mark: bool) -> None:
        space = self._space
        is_in_the_gap = space is not None and space.end <= start  # and not inside the name that starts here
        # In `known \citep{a}.` the space is skipped with the citation, or it would stand before the stop.
        if space is None or not is_in_the_gap or (before_closing_mark and space.end < start):
            self._skip(self._last_end, start)
            return
        self._skip(self._last_end, space.start)
        if self.text[space.start : space.end] not in _PLAIN_SPACES:
            self._markup.append(space)
        self._skip(space.end, start)

    def _skip(self, start: int, end: int) -> None:
        if start < end:
            self._markup.append(Markup(start, end, "skip"))
