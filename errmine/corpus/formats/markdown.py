"""Markdown: CommonMark with GitHub's and pandoc's usual additions. pulldown-cmark says where each piece stands."""

import logging
import re
from array import array
from collections.abc import Iterator
from itertools import accumulate, takewhile
from typing import Any, NamedTuple

import pyromark

from errmine.corpus.formats.elements import Elements
from errmine.corpus.formats.html import check_closed, read_elements
from errmine.corpus.formats.source import Source
from errmine.corpus.formats.spans import Spans, looks_like_prose
from errmine.records import Document

log = logging.getLogger("errmine")

_EXTENSIONS = (
    pyromark.Options.ENABLE_DEFINITION_LIST
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_OLD_FOOTNOTES  # in which a mark is a mark even without its note
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_TASKLISTS
)
_HTML_TAGS = {
    "Paragraph": "p",
    "BlockQuote": "blockquote",
    "List": "ul",
    "Heading": "h1",
    "Item": "li",
    "FootnoteDefinition": "li",
    "DefinitionListTitle": "dt",
    "DefinitionListDefinition": "dd",
    "TableCell": "td",
    "Strikethrough": "del",
    "Image": "del",  # its description is not shown
}
# The parser's own front matter may stand anywhere, and would swallow a passage between two rules.
_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)\s*?\n(?=\s*(?:#|[\w\"'-]+\s*[:=]|\[)).*?\n(?:\1|\.\.\.)[ \t\r]*$", re.S | re.M
)
_LONE_RETURN = re.compile(r"\r(?!\n)")
_ADDITIONS = re.compile(
    r"""
    (?P<name>
        (?<![\w\]])@\w[\w:-]*\w                                    # a citation in its sentence
        | \{\{[^{}\n]*\}\} | \[\[[^\[\]\n]*\]\]                    # a template's variable, a wiki link
    )
    | \[[^\[\]@]{0,40}@[^\[\]]*\] | \^[\w,]{1,9}\^                 # a citation in brackets, raised text
    | \{%[^{}\n]*%\} | \{(?:[.\#]|\w+=)[^{}\n]*\} | :{3,}[ \w.-]*  # a template's tag, attributes, a division
    """,
    re.VERBOSE,
)
_WORDS_BETWEEN_PRICES = re.compile(r"\$\d[^\\_^={}]*?\s[A-Za-z]{3,}\s+[A-Za-z]{2,}[^\\_^={}]*")


class _Event(NamedTuple):
    kind: str
    content: Any
    start: int
    end: int


def read(source: Source) -> Iterator[Document]:
    text = source.text()
    spans = Spans(text)
    elements = Elements(spans)
    parsable = _LONE_RETURN.sub("\n", text).replace("\xa0", " ")  # of the same length, so offsets hold
    front_matter = _FRONT_MATTER.match(parsable)
    events = _events(parsable, front_matter.end() if front_matter else 0)
    for event in events:
        tag, details = _unpacked(event.content) if event.kind == "Start" else ("", {})
        if tag in ("CodeBlock", "HtmlBlock"):
            _read_block(elements, event, inside=_until_end(events))
        elif tag == "Link" and details["link_type"] in ("Autolink", "Email"):
            elements.name(event.start, event.end)
            _until_end(events)
        else:
            _read_event(elements, event)
    if text.strip() and not spans.has_prose:
        log.warning("%s: has no prose, only markup, pictures or code", source.name)
    yield Document(source.name, text, markup=spans.markup())


def _events(text: str, start: int) -> Iterator[_Event]:
    """Parse the text from `start`. Offsets count characters, and adjacent pieces of text come as one."""
    body = text[start:]
    offsets = range(start, len(text) + 1) if body.isascii() else _offsets_by_byte(body, start)
    pending: _Event | None = None
    for parsed, place in pyromark.events_with_range(body, options=_EXTENSIONS):
        event = _Event(*_unpacked(parsed), offsets[place["start"]], offsets[place["end"]])
        if pending and event.kind == "Text" and event.start == pending.end:
            pending = pending._replace(end=event.end)
            continue
        if pending:
            yield pending
        pending = event if event.kind == "Text" else None
        if not pending:
            yield event


def _offsets_by_byte(body: str, start: int) -> "array[int]":
    """For each byte of the text in UTF-8, the offset of the character that starts there or next."""
    starts_a_character = (byte & 0xC0 != 0x80 for byte in body.encode())
    return array("L", accumulate(starts_a_character, initial=start))


def _unpacked(variant: Any) -> tuple[str, Any]:
    """pyromark gives each of its variants as a bare name, or as a dictionary with that name as its one key."""
    return (variant, None) if isinstance(variant, str) else next(iter(variant.items()))


def _until_end(events: Iterator[_Event]) -> list[_Event]:
    return list(takewhile(lambda event: event.kind != "End", events))


def _read_block(elements: Elements, block: _Event, inside: list[_Event]) -> None:
    elements.spans.end_block()
    if block.content == "HtmlBlock":
        stopped_at = read_elements(elements, block.start, block.end)
        if block.end == len(elements.spans.text):  # which is where an unclosed comment's block ends
            check_closed(elements.spans.text, stopped_at)
    elif block.content["CodeBlock"] == "Indented" and looks_like_prose(elements.spans.text[block.start : block.end]):
        for line in inside:
            elements.text(line.start, line.end)
    elements.spans.end_block()


def _read_event(elements: Elements, event: _Event) -> None:
    kind, content, start, end = event
    if kind in ("Start", "End"):
        tag = _HTML_TAGS.get(_unpacked(content)[0])
        if tag and kind == "Start":
            elements.start(tag, start, start)
        elif tag:
            elements.end(tag, end)
    elif kind == "Text" or (kind == "InlineMath" and _WORDS_BETWEEN_PRICES.fullmatch(elements.spans.text, start, end)):
        _read_text(elements, start, end)
    elif kind in ("Code", "InlineMath", "DisplayMath"):
        elements.name(start, end)
    elif kind == "InlineHtml":
        read_elements(elements, start, end)
    elif kind == "SoftBreak":
        elements.spans.space(start, end)
    elif kind == "HardBreak":
        elements.spans.end_line(start, end)


def _read_text(elements: Elements, start: int, end: int) -> None:
    for addition in _ADDITIONS.finditer(elements.spans.text, start, end):
        elements.text(start, addition.start())
        if addition["name"]:
            elements.name(*addition.span())
        start = addition.end()
    elements.text(start, end)
