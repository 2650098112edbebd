"""Rich Text Format, read with striprtf's tables of control words.

striprtf's own `rtf_to_text` joins deleted and inserted words, shows hidden text and link targets, and drops text boxes.
"""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from striprtf.striprtf import charset_map, destinations, specialchars

from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.paragraphs import FORMULA, Extract, Flow, Role, role_of_field, role_of_style
from errmine.corpus.formats.revisions import Revisions, read_revised
from errmine.corpus.formats.rtf_tokens import tokens
from errmine.corpus.formats.source import Source
from errmine.records import Document

_PARAGRAPH_ENDS = frozenset({"par", "cell", "nestcell", "sect", "\n", "\r"})
_TABLES = frozenset({"stylesheet", "revtbl", "fldinst", "fonttbl"})  # not shown, but they say how to read the rest
_HIDDEN_GROUPS = (destinations | {"listtext"}) - _TABLES
_ITEM_PROPERTIES = ("intbl", "ls", "outlinelevel")  # of a paragraph in a table, a list or the outline
_MAX_OPEN_GROUPS = 1000
_INSTRUCTION_CHARACTERS = 100  # a field's first words say what it is


@dataclass
class _Group:
    """The state within a pair of braces."""

    flow: Flow | None  # None where text is not shown
    table: str | None = None  # the one of _TABLES that the group is in
    encoding: str | None = None  # of the font
    fallback_bytes: int = 1  # how many follow each \u, as a stand-in for older readers
    field_role: Role | None = None
    in_note: bool = False
    # Character and paragraph properties that are set, with their numbers.
    character: dict[str, int] = field(default_factory=dict)
    paragraph: dict[str, int] = field(default_factory=dict)


def read(source: Source) -> Iterator[Document]:
    """Yield the text that is extracted from the file."""
    yield read_revised(source, partial(_extract, source.data))


def _extract(data: bytes, revisions: Revisions) -> Extract:
    interpreter = _Interpreter(revisions)
    for token in tokens(data):
        if token.kind == "control":
            interpreter.read_control(token.word, token.number)
        elif token.kind == "text":
            interpreter.read_text(token.text)
        elif token.kind == "open":
            interpreter.open_group()
        else:
            interpreter.close_group()
            if interpreter.is_finished:
                return Extract(interpreter.body, interpreter.notes)
    raise UnreadableError("is cut short: its last brace is missing")


class _Interpreter:
    """Follows the tokens of a file, and writes its text to flows."""

    def __init__(self, revisions: Revisions) -> None:
        self.body, self.notes = Flow(), Flow()
        self._revisions = revisions
        self._groups = [_Group(self.body)]
        self._encoding = "cp1252"
        self._font = 0
        self._font_encodings: dict[int, str] = {}
        self._style_roles: dict[int, Role | None] = {}
        self._revisers: list[str] = []
        self._instruction = ""  # of the current field
        self._bytes_to_skip = 0
        self._high_surrogate = ""

    @property
    def is_finished(self) -> bool:
        """Whether the file's outermost group has been closed."""
        return len(self._groups) == 1

    def open_group(self) -> None:
        if len(self._groups) > _MAX_OPEN_GROUPS:
            raise UnreadableError("has too many braces that are never closed")
        outer = self._groups[-1]
        self._groups.append(replace(outer, character=dict(outer.character), paragraph=dict(outer.paragraph)))
        self._bytes_to_skip = 0

    def close_group(self) -> None:
        closed = self._groups.pop()
        outer = self._groups[-1]
        self._bytes_to_skip = 0
        if closed.in_note and not outer.in_note:
            self.notes.end_paragraph("heading")

    def read_control(self, word: str, number: int) -> None:
        group = self._groups[-1]
        match word:
            case "footnote" if not group.table:
                group.flow = self.notes
                group.in_note = True
                group.character = {}
            case "shptxt":  # a text box
                group.flow = self._nearest_flow().aside()
            case "mmath" | "object":
                self._write(FORMULA, "name", self._groups[-2])
                group.flow = None
            case "field":
                self._instruction = ""
            case "fldrslt":
                group.field_role = group.field_role or role_of_field(self._instruction)
            case _ if word in _TABLES:
                group.flow, group.table = None, word
            case _ if word == "*" or word in _HIDDEN_GROUPS:
                group.flow = None
            case _ if word in _PARAGRAPH_ENDS:
                self._end_paragraph(group)
            case "u":
                self._read_unicode(chr(number % 0x10000))  # the number is a signed 16-bit one
                self._bytes_to_skip = group.fallback_bytes
            case "page" | "row":
                self._write("\n")
            case _ if word in specialchars:
                self._write(specialchars[word])
            case _:
                self._set_property(group, word, number)

    def read_text(self, raw: bytes) -> None:
        group = self._groups[-1]
        if group.flow is None and group.table is None:
            return
        text = raw[self._bytes_to_skip :].decode(group.encoding or self._encoding, "replace")
        self._bytes_to_skip = max(self._bytes_to_skip - len(raw), 0)
        if group.table == "fldinst":
            self._instruction = (self._instruction + text).lstrip()[:_INSTRUCTION_CHARACTERS]
        elif group.table == "revtbl":
            self._revisers += [name.strip() for name in text.split(";")[:-1]]
        elif group.table == "stylesheet" and text.endswith(";"):
            style = group.character.get("cs", group.paragraph.get("s", 0))
            name = " ".join(text.removesuffix(";").split())
            self._style_roles[style] = role_of_style(name)
        else:
            self._write(text)

    def _set_property(self, group: _Group, word: str, number: int) -> None:
        match word:
            case "ansicpg":
                self._encoding = _codec(f"cp{number}") or self._encoding
            case "mac":
                self._encoding = "mac_roman"
            case "f":
                self._font = number
                group.encoding = self._font_encodings.get(number)
            case "fcharset" if number and (codec := _codec(charset_map.get(number, ""))):
                self._font_encodings[self._font] = codec
            case "uc":
                group.fallback_bytes = max(number, 0)
            case "plain":
                group.character = {}
            case "pard":
                group.paragraph = {}
            case "nosupersub" | "sub":
                group.character.pop("super", None)
            case "v" | "super" | "deleted" | "revised" | "revauth" | "revauthdel" | "cs":
                group.character[word] = number
            case "s" | "intbl" | "ls" | "outlinelevel":
                group.paragraph[word] = number

    def _read_unicode(self, character: str) -> None:
        """RTF spells a character beyond the first 65,536 as two halves."""
        if "\ud800" <= character < "\udc00":
            self._high_surrogate = character
            return
        halves = self._high_surrogate + character
        self._high_surrogate = ""
        self._write(halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))

    def _nearest_flow(self) -> Flow:
        return next(group.flow for group in reversed(self._groups) if group.flow is not None)

    def _end_paragraph(self, group: _Group) -> None:
        if group.flow is not None and self._shows(group):
            is_item = group.in_note or any(name in group.paragraph for name in _ITEM_PROPERTIES)
            default: Role = "heading" if is_item else "prose"
            group.flow.end_paragraph(self._style_roles.get(group.paragraph.get("s", 0)) or default)

    def _write(self, text: str, role: Role | None = None, group: _Group | None = None) -> None:
        group = group or self._groups[-1]
        is_hidden = group.character.get("v")
        if group.flow is not None and not is_hidden and self._shows(group, len(text)):
            group.flow.write(text, role or self._role_of_text(group))

    def _role_of_text(self, group: _Group) -> Role:
        if group.field_role:
            return group.field_role
        if group.character.get("super"):
            return "raised"
        is_code = self._style_roles.get(group.character.get("cs", 0)) == "code"
        return "code" if is_code else "prose"

    def _shows(self, group: _Group, characters: int = 0) -> bool:
        properties = group.character
        inserter = self._reviser(properties.get("revauth", 0)) if properties.get("revised") else None
        deleter = self._reviser(properties.get("revauthdel", 0)) if properties.get("deleted") else None
        return self._revisions.shows(inserter, deleter, characters)

    def _reviser(self, index: int) -> str:
        return self._revisers[index] if 0 <= index < len(self._revisers) else ""


def _codec(name: str) -> str | None:
    try:
        return codecs.lookup(name).name
    except LookupError:
        return None
