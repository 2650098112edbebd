"""Decide which of HTML's elements hold prose. The Markdown reader uses the same rules."""

import re
from collections import Counter
from collections.abc import Mapping
from html import unescape
from typing import NamedTuple

from errmine.corpus.formats.spans import Spans, is_note_mark, looks_like_prose

# What these hold is prose, but need not be a sentence.
_HEADINGS = frozenset("caption dd dt figcaption h1 h2 h3 h4 h5 h6 legend li summary td th".split())
_BLOCKS = _HEADINGS | frozenset(
    """
    address article aside blockquote body center details div dl fieldset figure footer form header hr main nav ol p
    pre section table tr ul
    """.split()
)
_NAMES = frozenset("code kbd math samp tt var".split())
_HIDDEN = frozenset("button del iframe nav noscript rp rt script select style svg template title xml".split())
_WITHOUT_END_TAG = frozenset("area base br col embed hr img input link meta source track wbr".split())
_OPTIONAL_END_TAG = frozenset("dd dt li p rp rt td th tr".split())
_NAME_CLASSES = frozenset({"citation", "equation_image", "katex", "math", "MathJax", "texrender"})
_HIDDEN_CLASSES = frozenset({"csl-bib-body", "footnote-back", "footnote-ref", "sdfootnoteanc", "sdfootnotesym"})
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-list\s*:\s*ignore", re.IGNORECASE)
# The formulas are MathJax's: \(x\), \[x\] and $$x$$.
_ENTITY_OR_FORMULA = re.compile(
    r"(?P<entity>&#?\w{1,32};?)|\\\(.{1,500}?\\\)|\\\[.{1,500}?\\\]|\$\$.{1,500}?\$\$", re.DOTALL
)


class _OpenElement(NamedTuple):
    """An element that has not ended, with what it inherits from those around it."""

    tag: str
    start: int = 0
    is_name: bool = False
    hidden: bool = False
    heading: bool = False
    raised: bool = False
    preformatted: bool = False


class Elements:
    """Follows the start and the end of each element, and hands the prose between them to `spans`."""

    def __init__(self, spans: Spans) -> None:
        self.spans = spans
        self._stack = [_OpenElement("")]
        self._open_tags = Counter[str]()

    def start(self, tag: str, start: int, end: int, attributes: Mapping[str, str | None] | None = None) -> None:
        """Open an element, whose start tag lies between these offsets."""
        if tag in _OPTIONAL_END_TAG and self._stack[-1].tag == tag:
            self.end(tag, start)
        outer = self._stack[-1]
        if tag in _BLOCKS and not outer.hidden:
            self.spans.end_block()
        if tag == "br" and not outer.hidden:
            self.spans.end_line(start, end)
        self._stack.append(_opened(outer, tag, start, attributes or {}))
        self._open_tags[tag] += 1
        if tag in _WITHOUT_END_TAG:
            self.end(tag, end)

    def end(self, tag: str, end: int) -> None:
        """End the innermost element with this tag, and any that were left open inside it."""
        while self._open_tags[tag]:
            closed = self._stack.pop()
            self._open_tags[closed.tag] -= 1
            if closed.is_name:
                self.name(closed.start, end)
            if closed.tag in _BLOCKS and not self._stack[-1].hidden:
                self.spans.end_block()
            if closed.tag == tag:
                return

    def name(self, start: int, end: int) -> None:
        """Add code or a formula, unless it is hidden or preformatted."""
        within = self._stack[-1]
        if not (within.hidden or within.preformatted):
            self.spans.name(start, end, within.heading)

    def text(self, start: int, end: int) -> None:
        """Add the text between two tags, with its entities and any formulas that are written for MathJax."""
        within, text = self._stack[-1], self.spans.text
        if within.hidden or (within.raised and is_note_mark(text[start:end])):
            return
        if within.preformatted and not looks_like_prose(_without_entities(text[start:end])):
            return
        for special in _ENTITY_OR_FORMULA.finditer(text, start, end):
            meaning = unescape(special[0])
            if special["entity"] and meaning == special[0]:
                continue  # a plain ampersand, as in R&D
            self.spans.prose(start, special.start(), within.heading)
            if special["entity"]:
                self.spans.characters(*special.span(), meaning, within.heading)
            else:
                self.name(*special.span())
            start = special.end()
        self.spans.prose(start, end, within.heading)


def _without_entities(html: str) -> str:
    return _ENTITY_OR_FORMULA.sub(lambda special: unescape(special[0]), html)


def _opened(outer: _OpenElement, tag: str, start: int, attributes: Mapping[str, str | None]) -> _OpenElement:
    classes = set((attributes.get("class") or "").split())
    is_styled_hidden = "hidden" in attributes or _HIDDEN_STYLE.search(attributes.get("style") or "") is not None
    hidden = outer.hidden or tag in _HIDDEN or is_styled_hidden or bool(classes & _HIDDEN_CLASSES)
    is_name = not hidden and (tag in _NAMES or bool(classes & _NAME_CLASSES))
    return _OpenElement(
        tag,
        start,
        is_name,
        hidden=hidden or is_name,  # a name is added whole when it ends
        heading=outer.heading or tag in _HEADINGS,
        raised=outer.raised or tag == "sup",
        preformatted=outer.preformatted or tag == "pre",
    )
