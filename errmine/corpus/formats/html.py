"""HTML, read with the standard library's parser, which reports where in the file each tag stands."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import Literal, NamedTuple

from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.elements import Elements
from errmine.corpus.formats.source import Source
from errmine.corpus.formats.spans import Spans
from errmine.records import Document

_Kind = Literal["start", "end", "empty", "text", "other"]  # <b>, </b>, <b/>, text, or a comment


def read(source: Source) -> Iterator[Document]:
    """Yield the file's whole text, with all but its prose marked."""
    text = source.text()
    spans = Spans(text)
    stopped_at = read_elements(Elements(spans), 0, len(text))
    check_closed(text, stopped_at)
    if not spans.has_prose:
        raise UnreadableError("has no prose, only markup, pictures or code")
    yield Document(source.name, text, markup=spans.markup())


def read_elements(elements: Elements, start: int, end: int) -> int:
    """Read a stretch of HTML. Return its end, or the start of an unclosed construct that hides the rest of it."""
    parser = _Parser(elements, start, end)
    # Both replacements keep the length, so offsets hold.
    html = elements.spans.text[start:end].replace("<![", "<! ")  # a comment to browsers, but an error to this parser
    html = html.replace("&#", "&_")  # Elements decodes entities itself, and the parser fails on a huge number
    # An empty comment makes the parser report the last text. `close` would too, but in quadratic time on unclosed tags.
    parser.feed(html + "<!>")
    return parser.stopped_at()


def check_closed(text: str, stopped_at: int) -> None:
    """Raise UnreadableError if `read_elements` stopped before the end of the text."""
    if stopped_at < len(text):
        line = text.count("\n", 0, stopped_at) + 1
        raise UnreadableError(f"has a tag, comment or script at line {line} that is never closed")


class _Event(NamedTuple):
    kind: _Kind
    start: int
    tag: str = ""
    attributes: dict[str, str | None] | None = None


class _Parser(HTMLParser):
    """Reports tags and text to Elements. HTMLParser gives only their starts, so each waits until the next begins."""

    def __init__(self, elements: Elements, start: int, end: int) -> None:
        super().__init__()
        self._elements, self._end = elements, end
        line_ends = re.compile("\n").finditer(elements.spans.text, start, end)
        self._line_starts = [start, *(line_end.end() for line_end in line_ends)]
        self._last = _Event("other", start)

    def stopped_at(self) -> int:
        """The offset up to which everything has been reported."""
        position = self._position()
        return self._last.start if position == self._end else position

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._begin("start", tag, dict(attrs))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._begin("empty", tag, dict(attrs))

    def handle_endtag(self, tag: str) -> None:
        self._begin("end", tag)

    def handle_data(self, data: str) -> None:
        self._begin("text")

    def handle_comment(self, data: str) -> None:
        self._begin("other")

    def handle_decl(self, decl: str) -> None:
        self._begin("other")

    def handle_pi(self, data: str) -> None:
        self._begin("other")

    def _position(self) -> int:
        line, column = self.getpos()
        return min(self._line_starts[line - 1] + column, self._end)

    def _begin(self, kind: _Kind, tag: str = "", attributes: dict[str, str | None] | None = None) -> None:
        last, end = self._last, self._position()
        self._last = _Event(kind, end, tag, attributes)
        if last.kind == "text":
            self._elements.text(last.start, end)
        if last.kind in ("start", "empty"):
            self._elements.start(last.tag, last.start, end, last.attributes)
        if last.kind in ("end", "empty"):
            self._elements.end(last.tag, end)
