"""Text and markup for the word processors' formats, whose offsets index the text that is taken out of the file."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import Any, Literal, NamedTuple

from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.spans import is_note_mark, looks_like_prose
from errmine.corpus.limits import check_characters
from errmine.records import Document, Markup

Element = Any  # of XML; lxml has no types
# `generated` is what the program wrote, such as a table of contents. `wrap` is a line end that it chose.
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


def local_name(element: Element) -> str:
    """An XML element's tag, without its namespace."""
    return str(element.tag).rpartition("}")[2]


@lru_cache(1000)
def role_of_style(name: str) -> Role | None:
    """What a built-in style says of its text. Files name these styles in English whatever the program's language."""
    return next((role for role, pattern in _STYLE_ROLES.items() if pattern.fullmatch(name.lower())), None)


def role_of_field(instruction: str) -> Role | None:
    """What a Word field, in .docx or RTF, says of the text that it produced."""
    if _CITATION_FIELD.match(instruction):
        return "name"
    return "generated" if _GENERATED_FIELD.match(instruction) else None


class Piece(NamedTuple):
    text: str
    role: Role
    origin: Any = None  # where the reader found it


@dataclass
class Flow:
    """A sequence of paragraphs: the body, or a note or a text box, which must not interrupt a sentence of the body."""

    paragraphs: list[tuple[Role, list[Piece]]] = field(default_factory=list)
    _pieces: list[Piece] = field(default_factory=list)
    _asides: list["Flow"] = field(default_factory=list)
    _length: int = 0

    def write(self, text: str, role: Role = "prose", origin: Any = None) -> None:
        if text and role != "generated":
            self._length += len(text)
            check_characters(self._length)
            self._pieces.append(Piece(text, role, origin))

    def aside(self) -> "Flow":
        """Start a flow whose paragraphs will follow the current one."""
        self._asides.append(Flow(_length=self._length))
        return self._asides[-1]

    def end_paragraph(self, role: Role = "prose") -> None:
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
        if not self.text:
            raise UnreadableError("has no text: if it holds a picture of the essay, run that through OCR first")
        markup = (span._replace(end=min(span.end, len(self.text))) for span in self._markup)
        return Document(name, self.text, markup=tuple(markup))

    def _add_paragraph(self, role: Role, pieces: list[Piece]) -> None:
        start, text = self._length, "".join(piece.text for piece in pieces)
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
        self._texts += [text, "\n\n"]
        self._length += 2

    def _mark_pieces(self, start: int, pieces: list[Piece]) -> None:
        # A program splits text wherever it likes, so neighbours in one role are judged together.
        for role, neighbours in groupby(pieces, key=lambda piece: piece.role):
            text = "".join(piece.text for piece in neighbours)
            first = start + len(text) - len(text.lstrip())
            last = start + len(text.rstrip())
            if role in ("name", "code") and first < last:
                self._markup.append(Markup(first, last, "name"))
            elif role == "raised" and is_note_mark(text):
                self._markup.append(Markup(first, last, "skip"))
            elif role == "wrap":
                self._markup.append(Markup(start, start + len(text), "skip", " "))
            start += len(text)
