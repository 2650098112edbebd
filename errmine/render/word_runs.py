"""A Word file for an essay, with its text cut into runs so that a comment can start and end at given offsets."""

import io
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple, get_args

import docx
from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement

from errmine.corpus.formats import TrackedChanges
from errmine.corpus.formats.paragraphs import Element, local_name
from errmine.corpus.formats.revisions import extract
from errmine.corpus.formats.word import extract_word
from errmine.corpus.formats.word_package import open_word
from errmine.records import Document
from errmine.render.plain import visible

# A line end, and then one or more blank lines
_PARAGRAPH_END = re.compile(r"((?:\r\n|\r(?!\n)|\n)(?:[ \t]*+(?:\r\n|\r(?!\n)|\n))+)")
_LINE_END = re.compile(r"\r\n?|\n")
_TEXT_TAGS = (qn("w:t"), qn("w:delText"))
_NEEDED_PARTS = (
    RELATIONSHIP_TYPE.OFFICE_DOCUMENT,
    RELATIONSHIP_TYPE.CORE_PROPERTIES,
    RELATIONSHIP_TYPE.STYLES,
    RELATIONSHIP_TYPE.SETTINGS,
    RELATIONSHIP_TYPE.THEME,
    RELATIONSHIP_TYPE.FONT_TABLE,
)


class Run(NamedTuple):
    """The element that shows a span of the essay's text."""

    start: int
    end: int
    element: Element
    is_aside: bool = False  # the text is in a note or a text box, and the element is what refers to it


def own_file(document: Document, data: bytes, cuts: Sequence[int]) -> tuple[WordFile, list[Run]] | None:
    """The essay's own Word file, cut at these sorted offsets. None if the file no longer holds the text."""
    word_file = open_word(data)
    for tracked_changes in get_args(TrackedChanges):  # find the way in which the text was read
        extracted, _ = extract(partial(extract_word, word_file), tracked_changes)
        if extracted.text == document.text:
            break
    else:
        return None
    runs: list[Run] = []
    for start, piece in extracted.pieces:
        end = start + len(piece.text)
        element, is_aside = piece.origin
        touches_a_cut = bisect_left(cuts, start) < bisect_right(cuts, end)
        if is_aside or element.tag not in _TEXT_TAGS or not touches_a_cut:
            runs.append(Run(start, end, _outermost(element), is_aside))
        else:
            runs += _cut_run(element, _edges(start, end, cuts))
    return word_file, runs


def plain_file(document: Document, cuts: Sequence[int]) -> tuple[WordFile, list[Run]]:
    """A new Word file with the text as a reader would see it, cut at these sorted offsets."""
    word_file = docx.Document(io.BytesIO(_blank_file()))
    page_setup = word_file.element.body[-1]  # paragraphs go before it
    # Where markup says where paragraphs end, as in HTML, a line end is only a space.
    line_end = " " if any(span.kind == "break" for span in document.markup) else "\n"
    runs, paragraph = [], None
    for start, end, shown in _shown_pieces(document, cuts):
        if shown is None:
            paragraph = None
            continue
        if paragraph is None:
            paragraph = OxmlElement("w:p")
            page_setup.addprevious(paragraph)
        run = new_run(_LINE_END.sub(line_end, shown))
        paragraph.append(run)
        runs.append(Run(start, end, run))
    return word_file, runs


def new_run(text: str) -> Element:
    """A run of plain text."""
    run: Element = OxmlElement("w:r")
    run.text = visible(text, keep_lines=True)  # python-docx turns tabs and line ends into elements
    return run


@cache
def _blank_file() -> bytes:
    """An empty Word file: python-docx's, less the unused styles and parts that take most of the time to copy."""
    word_file = docx.Document()
    word_file.core_properties.author = word_file.core_properties.comments = ""
    styles = word_file.styles.element
    for style in styles.xpath("w:latentStyles | w:style[not(@w:default)]"):
        styles.remove(style)
    for relationships in (word_file.part.rels, word_file.part.package.rels):
        for name, relationship in list(relationships.items()):
            if relationship.reltype not in _NEEDED_PARTS:
                del relationships[name]
    saved = io.BytesIO()
    word_file.save(saved)
    return saved.getvalue()


def _shown_pieces(document: Document, cuts: Sequence[int]) -> Iterator[tuple[int, int, str | None]]:
    """Each span of the text with what it shows, or with None where a paragraph ends."""
    position = 0
    for span in document.markup:
        if span.is_hidden and span.start >= position:
            yield from _copied_pieces(document.text, position, span.start, cuts)
            if span.kind == "break" or span.reads_as:
                yield span.start, span.end, span.reads_as or None
            position = span.end
    yield from _copied_pieces(document.text, position, len(document.text), cuts)


def _copied_pieces(text: str, start: int, end: int, cuts: Sequence[int]) -> Iterator[tuple[int, int, str | None]]:
    """Like `_shown_pieces`, for a span without markup."""
    for index, part in enumerate(_PARAGRAPH_END.split(text[start:end])):
        is_paragraph_end = index % 2 == 1  # `split` puts the separators between the parts
        if is_paragraph_end:
            yield start, start + len(part), None
        elif part:
            for first, last in pairwise(_edges(start, start + len(part), cuts)):
                yield first, last, text[first:last]
        start += len(part)


def _edges(start: int, end: int, cuts: Sequence[int]) -> list[int]:
    """A span's start, the cuts that fall inside it, and its end."""
    return [start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end]


def _cut_run(text_element: Element, edges: list[int]) -> Iterator[Run]:
    """Give each stretch of a w:t a run of its own, with the formatting of the run that it was in."""
    run, text = text_element.getparent(), text_element.text
    following = list(text_element.itersiblings())
    properties = run.find(qn("w:rPr"))

    def run_after(previous: Element, content: list[Element]) -> Element:
        added = OxmlElement("w:r")
        added.extend(content if properties is None else [deepcopy(properties), *content])
        previous.addnext(added)
        return added

    opens_its_run = text_element.getprevious() is properties
    for start, end in pairwise(edges):
        is_first_stretch = start == edges[0]
        stretch = text_element if is_first_stretch else OxmlElement(f"w:{local_name(text_element)}")
        stretch.text = text[start - edges[0] : end - edges[0]]
        stretch.set(qn("xml:space"), "preserve")
        if not (is_first_stretch and opens_its_run):
            run = run_after(run, [stretch])
        yield Run(start, end, _outermost(stretch))
    if following:
        run_after(run, following)


def _outermost(element: Element) -> Element:
    """The run or the equation in a paragraph of the body that holds this element. Comments can't go deeper."""
    return [element, *element.iterancestors(qn("w:r"), qn("m:oMathPara"))][-1]
