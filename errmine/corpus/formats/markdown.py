"""Markdown: CommonMark with GitHub's and pandoc's usual additions. Each element is read as its HTML would be."""

import logging
import re
from collections.abc import Iterator
from itertools import takewhile

from errmine.corpus.formats.elements import Elements
from errmine.corpus.formats.html import check_closed, read_elements
from errmine.corpus.formats.markdown_events import Event, events
from errmine.corpus.formats.source import Source
from errmine.corpus.formats.spans import Spans, looks_like_prose
from errmine.records import Document

log = logging.getLogger("errmine")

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
# What pandoc and site generators add to Markdown, and the parser takes for text.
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
_PRICE_WITHOUT_TEX = re.compile(r"\$\d[^\\_^={}]*")
_TWO_WORDS = re.compile(r"\s[A-Za-z]{3,}+\s++[A-Za-z]{2}")


def read(source: Source) -> Iterator[Document]:
    """Yield the file's whole text, with all but its prose marked."""
    text = source.text()
    spans = Spans(text)
    elements = Elements(spans)
    remaining = events(text)
    for event in remaining:
        if event.kind == "Start" and event.tag in ("CodeBlock", "HtmlBlock"):
            _read_block(elements, event, inside=_take_until_end(remaining))
        elif event.kind == "Start" and event.tag == "Link" and event.details["link_type"] in ("Autolink", "Email"):
            elements.name(event.start, event.end)
            _take_until_end(remaining)
        else:
            _read_event(elements, event)
    if text.strip() and not spans.has_prose:
        log.warning("%s: has no prose, only markup, pictures or code", source.name)
    yield Document(source.name, text, markup=spans.markup())


def _take_until_end(remaining: Iterator[Event]) -> list[Event]:
    return list(takewhile(lambda event: event.kind != "End", remaining))


def _read_block(elements: Elements, block: Event, inside: list[Event]) -> None:
    """Read a block of HTML, or an indented block that holds sentences. Other code is left as markup."""
    text = elements.spans.text
    elements.spans.end_block()
    if block.tag == "HtmlBlock":
        stopped_at = read_elements(elements, block.start, block.end)
        if block.end == len(text):  # which is where an unclosed comment's block ends
            check_closed(text, stopped_at)
    elif block.details == "Indented" and looks_like_prose(text[block.start : block.end]):
        for line in inside:
            elements.text(line.start, line.end)
    elements.spans.end_block()


def _read_event(elements: Elements, event: Event) -> None:
    start, end = event.start, event.end
    match event.kind:
        case "Start" if event.tag in _HTML_TAGS:
            elements.start(_HTML_TAGS[event.tag], start, start)
        case "End" if event.tag in _HTML_TAGS:
            elements.end(_HTML_TAGS[event.tag], end)
        case "Text":
            _read_text(elements, start, end)
        case "InlineMath" if _is_prose_between_prices(elements.spans.text[start:end]):
            _read_text(elements, start, end)
        case "Code" | "InlineMath" | "DisplayMath":
            elements.name(start, end)
        case "InlineHtml":
            read_elements(elements, start, end)
        case "SoftBreak":
            elements.spans.space(start, end)
        case "HardBreak":
            elements.spans.end_line(start, end)


def _is_prose_between_prices(formula: str) -> bool:
    """True of `$5 and my friend paid 6$`, which the parser takes for mathematics."""
    return bool(_PRICE_WITHOUT_TEX.fullmatch(formula) and _TWO_WORDS.search(formula))


def _read_text(elements: Elements, start: int, end: int) -> None:
    for addition in _ADDITIONS.finditer(elements.spans.text, start, end):
        elements.text(start, addition.start())
        if addition["name"]:
            elements.name(*addition.span())
        start = addition.end()
    elements.text(start, end)
