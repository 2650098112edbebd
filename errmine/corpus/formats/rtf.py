"""Rich Text Format, on striprtf's tables of control words.

Its own `rtf_to_text` joins deleted and inserted words, shows hidden text and link targets, and drops text boxes.
"""

import codecs
import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from striprtf.striprtf import charset_map, destinations, specialchars

from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.paragraphs import FORMULA, Extract, Flow, Role, role_of_field, role_of_style
from errmine.corpus.formats.revisions import Revisions, read_revised
from errmine.corpus.formats.source import Source
from errmine.records import Document

_TOKEN = re.compile(
    rb"""
    \\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})?[ ]?
    | (?P<text>(?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}])++)
    | \\(?P<symbol>.) | (?P<brace>[{}])
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n\0]")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?=\{\\rtf)")
_PARAGRAPH_ENDS = frozenset({"par", "cell", "nestcell", "sect", "\n", "\r"})
_TABLES = frozenset({"stylesheet", "revtbl", "fldinst", "fonttbl"})  # not shown, but they say how to read the rest
_UNSEEN = (destinations | {"listtext"}) - _TABLES
_MOST_OPEN_GROUPS = 1000


@dataclass
class _Group:
    """The state within a pair of braces."""

    flow: Flow | None  # None where text is not shown
    table: str | None = None
    encoding: str | None = None  # of the font
    fallback_bytes: int = 1  # that follow each \u for older readers
    field_role: Role | None = None
    in_note: bool = False
    # Character and paragraph properties that are set, with their numbers.
    character: dict[str, int] = field(default_factory=dict)
    paragraph: dict[str, int] = field(default_factory=dict)


def read(source: Source) -> Iterator[Document]:
    opening = _OPENING.match(source.data)
    if not opening:
        raise UnreadableError("is not RTF: give it the extension of its own format")
    yield read_revised(source, partial(_extract, _with_utf8_escaped(source.data[opening.end() :])))


def _with_utf8_escaped(data: bytes) -> bytes:
    """RTF spells out what is not ASCII, but scripts that fill in a template often leave it in UTF-8."""

    def escaped(found: re.Match[str]) -> str:
        units = array("H", found[0].encode("utf-16"))[1:]  # less the byte-order mark
        return "{\\uc0" + "".join(f"\\u{unit}" for unit in units) + "}"

    try:
        return data if data.isascii() or b"\\bin" in data else _BEYOND_ASCII.sub(escaped, data.decode()).encode()
    except UnicodeDecodeError:
        return data


def _extract(data: bytes, revisions: Revisions) -> Extract:
    reader, position = _Reader(revisions), 0
    while token := _TOKEN.match(data, position):
        position = token.end()
        if token["text"]:
            reader.read_text(token["text"])
        elif token["brace"] == b"{":
            reader.open_group()
        elif token["brace"]:
            if reader.close_group() == 0:
                return Extract(reader.body, reader.notes)
        elif token["word"] == b"bin":
            position += max(int(token["number"] or 0), 0)
        else:
            word = (token["word"] or token["symbol"]).decode("latin-1")
            reader.read_control(word, int(token["number"] or 1))
    raise UnreadableError("is cut short: its last brace is missing")


class _Reader:
    def __init__(self, revisions: Revisions) -> None:
        self.body, self.notes = Flow(), Flow()
        self._revisions = revisions
        self._groups = [_Group(self.body)]
        self._encoding = "cp1252"
        self._font, self._font_encodings = 0, dict[int, str]()
        self._style_roles: dict[int, Role | None] = {}
        self._revisers: list[str] = []
        self._instruction = ""
        self._bytes_to_skip = 0
        self._high_surrogate = ""

    def open_group(self) -> None:
        if len(self._groups) > _MOST_OPEN_GROUPS:
            raise UnreadableError("has too many braces that are never closed")
        outer = self._groups[-1]
        self._groups.append(replace(outer, character=dict(outer.character), paragraph=dict(outer.paragraph)))
        self._bytes_to_skip = 0

    def close_group(self) -> int:
        """Return the number of groups that are still open."""
        closed, outer = self._groups.pop(), self._groups[-1]
        self._bytes_to_skip = 0
        if closed.in_note and not outer.in_note:
            self.notes.end_paragraph("heading")
        return len(self._groups) - 1

    def read_control(self, word: str, number: int) -> None:
        group = self._groups[-1]
        match word:
            case "footnote" if not group.table:
                group.flow, group.in_note, group.character = self.notes, True, {}
            case "shptxt":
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
            case _ if word == "*" or word in _UNSEEN:
                group.flow = None
            case _ if word in _PARAGRAPH_ENDS:
                self._end_paragraph(group)
            case "u":
                self._read_unicode(chr(number % 0x10000))
                self._bytes_to_skip = group.fallback_bytes
            case "page" | "row":
                self._write("\n")
            case _ if word in specialchars:
                self._write(specialchars[word])
            case _:
                self._set_property(group, word, number)

    def read_text(self, escaped: bytes) -> None:
        group = self._groups[-1]
        if group.flow is None and group.table is None:
            return
        raw = _ESCAPE.sub(lambda escape: bytes.fromhex(escape[1].decode()) if escape[1] else escape[2] or b"", escaped)
        text = raw[self._bytes_to_skip :].decode(group.encoding or self._encoding, "replace")
        self._bytes_to_skip = max(self._bytes_to_skip - len(raw), 0)
        if group.table == "fldinst":
            self._instruction += text
        elif group.table == "revtbl":
            self._revisers += [name.strip() for name in text.split(";")[:-1]]
        elif group.table == "stylesheet" and text.endswith(";"):
            style = group.character.get("cs", group.paragraph.get("s", 0))
            self._style_roles[style] = role_of_style(text.removesuffix(";").strip())
        else:
            self._write(text)

    def _set_property(self, group: _Group, word: str, number: int) -> None:
        match word:
            case "ansicpg":
                self._encoding = _codec(f"cp{number}") or self._encoding
            case "mac":
                self._encoding = "mac_roman"
            case "f":
                self._font, group.encoding = number, self._font_encodings.get(number)
            case "fcharset" if number and (codec := _codec(charset_map.get(number, ""))):
                self._font_encodings[self._font] = codec
            case "uc":
                group.fallback_bytes = number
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
        halves, self._high_surrogate = self._high_surrogate + character, ""
        self._write(halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))

    def _nearest_flow(self) -> Flow:
        return next(group.flow for group in reversed(self._groups) if group.flow is not None)

    def _end_paragraph(self, group: _Group) -> None:
        if group.flow is not None and self._shows(group):
            is_item = group.in_note or not group.paragraph.keys().isdisjoint({"intbl", "ls", "outlinelevel"})
            usual: Role = "heading" if is_item else "prose"
            group.flow.end_paragraph(self._style_roles.get(group.paragraph.get("s", 0)) or usual)

    def _write(self, text: str, role: Role | None = None, group: _Group | None = None) -> None:
        group = group or self._groups[-1]
        if group.flow is None or group.character.get("v") or not self._shows(group, len(text)):
            return
        is_code = self._style_roles.get(group.character.get("cs", 0)) == "code"
        own_role: Role = "raised" if group.character.get("super") else "code" if is_code else "prose"
        group.flow.write(text, role or group.field_role or own_role)

    def _shows(self, group: _Group, characters: int = 0) -> bool:
        def reviser(change: str, number: str) -> str | None:
            index = group.character.get(number, 0)
            name = self._revisers[index] if 0 <= index < len(self._revisers) else ""
            return name if group.character.get(change) else None

        return self._revisions.shows(reviser("revised", "revauth"), reviser("deleted", "revauthdel"), characters)


def _codec(name: str) -> str | None:
    try:
        return codecs.lookup(name).name
    except LookupError:
        return None
