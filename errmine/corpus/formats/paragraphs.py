"""Build the text and markup of a Word, ODT, RTF or PDF file, whose offsets index the extracted text."""

import re
from functools import lru_cache
from itertools import groupby
from typing import Any, Literal, NamedTuple

from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.spans import is_note_mark, looks_like_prose
from errmine.corpus.limits import check_characters
from errmine.records import Document, Markup

Element = Any  # of XML; lxml has no types
# What a piece of text is. `raised` is superscript. `generated` is hidden, or written by the program, as a table of
# contents is. `wrap` is a line end that the program chose.
Role = Literal["prose", "heading", "code", "raised", "name", "generated", "wrap"]

_STYLE_ROLES: dict[Role, re.Pattern[str]] = {
    "heading": re.compile(
        r"(heading|list bullet|list number) ?\d*|(sub)?title|(image|table|figure)? ?caption|author|date"
    ),
    "code": re.compile(r"source (code|text)|verbatim char|preformatted text|html (code|preformatted)|teletype|code"),
    "generated": re.compile(r"(toc|contents|bibliography) ?\d*"),
}
_CITATION_FIELD = re.compile(r"\s*(CITATION|REF|ADDIN\s+(ZOTERO_ITEM|EN\.CITE|CSL_CITATION))\b")
_GENERATED_FIELD = re.compile(r"\s*(TOC|INDEX|BIBLIOGRAPHY|NOTEREF|ADDIN\s+(ZOTERO_BIBL|EN\.REFLIST|Mendeley Bib))")
FORMULA = "[formula]"  # shown where the file has no plain characters for one
MAX_STYLE_DEPTH = 20  # styles are based on a few others at most, and a damaged file may have a cycle
_MAX_ASIDE_DEPTH = 20
_PARAGRAPH_END = "\n\n"


def local_name(element: Element) -> str:
    """An XML element's tag, without its namespace."""
    return str(element.tag).rpartition("}")[2]


@lru_cache(1000)
def role_of_style(name: str) -> Role | None:
    """The role of text in a built-in style. Files name these styles in English whatever the program's language."""
    for role, pattern in _STYLE_ROLES.items():
        if pattern.fullmatch(name.lower()):
            return role
    return None


def role_of_field(instruction: str) -> Role | None:
    """The role of the text that a Word field produced, in .docx or RTF, from the field's instruction."""
    if _CITATION_FIELD.match(instruction):
        return "name"
    return "generated" if _GENERATED_FIELD.match(instruction) else None


class Piece(NamedTuple):
    """A run of text in one role."""

    text: str
    role: Role
    origin: Any = None  # where in the file it is, in the reader's own terms


class Flow:
    """A sequence of paragraphs. Notes and text boxes have their own, so that they interrupt no sentence of the body."""

    def __init__(self, length: int = 0, depth: int = 0) -> None:
        self.paragraphs: list[tuple[Role, list[Piece]]] = []
        self._pieces: list[Piece] = []  # of the current paragraph
        self._asides: list[Flow] = []  # of the current paragraph
        self._length = length  # of the text so far, to refuse one that is too long early
        self._depth = depth

    def write(self, text: str, role: Role = "prose", origin: Any = None) -> None:
        """Add text to the current paragraph. Generated text is dropped."""
        if text and role != "generated":
            self._length += len(text)
            check_characters(self._length)
            self._pieces.append(Piece(text, role, origin))

    def aside(self) -> "Flow":
        """Start a flow for a text box. Its paragraphs will follow the current one."""
        if self._depth >= _MAX_ASIDE_DEPTH:
            raise UnreadableError("has too many text boxes inside one another")
        self._asides.append(Flow(self._length, self._depth + 1))
        return self._asides[-1]

    def end_paragraph(self, role: Role = "prose") -> None:
        """Finish the current paragraph, and add its text boxes after it. A blank or generated paragraph is dropped."""
        if role != "generated" and any(not piece.text.isspace() for piece in self._pieces):
            self.paragraphs.append((role, self._pieces))
        for aside in self._asides:
            aside.end_paragraph()
            self.paragraphs += aside.paragraphs
            self._length = max(self._length, aside._length)
        self._pieces, self._asides = [], []


class Extract:
    """The text of some flows, with a blank line between paragraphs, and its markup."""

    def __init__(self, *flows: Flow) -> None:
        self.pieces: list[tuple[int, Piece]] = []  # each with its offset
        self._markup: list[Markup] = []
        self._texts: list[str] = []
        self._length = 0
        for flow in flows:
            flow.end_paragraph()
            for role, pieces in flow.paragraphs:
                self._add_paragraph(role, pieces)
        self.text = "".join(self._texts).rstrip()

    def document(self, name: str) -> Document:
        """A Document with this text and markup. Raises UnreadableError if there is no text."""
        if not self.text:
            raise UnreadableError("has no text: if it holds a picture of the essay, run that through OCR first")
        markup = (span._replace(end=min(span.end, len(self.text))) for span in self._markup)
        return Document(name, self.text, markup=tuple(markup))

    def _add_paragraph(self, role: Role, pieces: list[Piece]) -> None:
        start = self._length
        text = "".join(piece.text for piece in pieces)
        is_code = role == "code" or all(piece.role == "code" for piece in pieces)
        if role == "heading":
            self._markup.append(Markup(start, start + len(text), "heading"))
        if not is_code:
            self._mark_pieces(start, pieces)
        elif not looks_like_prose(text):
            self._markup.append(Markup(start, start + len(text), "skip"))
        for piece in pieces:
            self.pieces.append((self._length, piece))
            self._length += len(piece.text)
        self._texts += [text, _PARAGRAPH_END]
        self._length += len(_PARAGRAPH_END)

    def _mark_pieces(self, start: int, pieces: list[Piece]) -> None:
        # A program splits text wherever it likes, so neighbours in one role are judged together.
        for role, neighbours in groupby(pieces, key=lambda piece: piece.role):
            text = "".join(piece.text for piece in neighbours)
            words_start = start + len(text) - len(text.lstrip())
            words_end = start + len(text.rstrip())
            if role in ("name", "code") and words_start < words_end:
                self._markup.append(Markup(words_start, words_end, "name"))
            elif role == "raised" and is_note_mark(text):
                self._markup.append(Markup(words_start, words_end, "skip"))
            elif role == "wrap":
                self._markup.append(Markup(start, start + len(text), "skip", " "))
            start += len(text)
