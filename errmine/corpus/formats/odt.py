"""OpenDocument text, as LibreOffice saves it: the body with its tables and frames, and then the notes."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from lxml import etree

from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.paragraphs import FORMULA, Element, Extract, Flow, Role, local_name, role_of_style
from errmine.corpus.formats.revisions import Revisions, read_revised
from errmine.corpus.formats.source import Source
from errmine.corpus.limits import check_archive
from errmine.records import Document

_TEXT, _STYLE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("text", "style"))
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_PASSED_OVER = frozenset(
    """
    alphabetical-index annotation bibliography binary-data desc forms hidden-text illustration-index note-citation
    note-ref number placeholder ruby-text table-index table-of-content title tracked-changes
    """.split()
)
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_RAISED = re.compile(r"super|[1-9]")
_MOST_SPACES = 100  # an element may ask for any number


class _Context(NamedTuple):
    """What an element inherits from those around it."""

    flow: Flow
    role: Role = "prose"
    in_paragraph: bool = False
    in_item: bool = False  # of a list, or a cell or a note


def read(source: Source) -> Iterator[Document]:
    check_archive(io.BytesIO(source.data))
    with zipfile.ZipFile(io.BytesIO(source.data)) as package:
        names = package.namelist()
        if "META-INF/manifest.xml" in names and b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise UnreadableError("is locked with a password")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        content = etree.fromstring(package.read("content.xml"), parser)
        shared = [etree.fromstring(package.read("styles.xml"), parser)] if "styles.xml" in names else []
    yield read_revised(source, partial(_extract, content, _style_roles([*shared, content])))


def _extract(content: Element, style_roles: dict[str, Role], revisions: Revisions) -> Extract:
    reader, body = _Reader(content, style_roles, revisions), Flow()
    reader.read_children(content.find("{*}body"), _Context(body))
    return Extract(body, reader.notes)


def _style_roles(parts: list[Element]) -> dict[str, Role]:
    """The role of each style that has one, of its own or from the styles that it is based on."""
    styles = {style.get(f"{_STYLE}name"): style for part in parts for style in part.iter(f"{_STYLE}style")}
    roles = {}
    for name, style in styles.items():
        seen = set()
        while style is not None and style not in seen and name not in roles:
            seen.add(style)
            if role := _own_role(style):
                roles[name] = role
            style = styles.get(style.get(f"{_STYLE}parent-style-name"))
    return roles


def _own_role(style: Element) -> Role | None:
    for properties in style.iterchildren(f"{_STYLE}text-properties"):
        if properties.get(f"{_TEXT}display") == "none":
            return "generated"
        if _RAISED.match(properties.get(f"{_STYLE}text-position", "")):
            return "raised"
    return _role_of_name(style.get(f"{_STYLE}name", ""))


def _role_of_name(name: str) -> Role | None:
    return role_of_style(name.replace("_20_", " ").replace("_", " "))


def _holds_paragraphs(element: Element) -> bool:
    return next(element.iterchildren("{*}p", "{*}h", "{*}list", "{*}table"), None) is not None


class _Reader:
    def __init__(self, content: Element, style_roles: dict[str, Role], revisions: Revisions) -> None:
        self.notes = Flow()
        self._style_roles, self._revisions = style_roles, revisions
        regions = content.iter(f"{_TEXT}changed-region")
        self._changes = {region.get(f"{_TEXT}id") or region.get(_XML_ID): region for region in regions}
        self._open_changes: dict[str, Element] = {}  # each lasts from a start mark to an end mark, across elements

    def read_children(self, parent: Element, context: _Context) -> None:
        self._write_text(parent.text, context)
        for element in parent:
            name = local_name(element)
            if name not in _PASSED_OVER and element.get(f"{_TEXT}display") != "none":
                self._read(name, element, context)
            self._write_text(element.tail, context)

    def _read(self, name: str, element: Element, context: _Context) -> None:
        match name:
            case "p" | "h":
                self._paragraph(element, context)
                self._end_paragraph(element, context, is_heading=name == "h")
            case "span":
                role = self._role(element)
                self.read_children(element, context._replace(role=role) if role and role != "heading" else context)
            case "s" | "tab" | "line-break":
                count = min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES)
                self._write(_CHARACTERS[name] * count, context)
            case "list-item" | "table-cell":
                self.read_children(element, context._replace(in_item=True))
            case "note-body":
                self.read_children(element, _Context(self.notes, in_item=True))
            case "object" | "object-ole":
                self._write(FORMULA, context._replace(role="name"))
            case "bibliography-mark":
                self.read_children(element, context._replace(role="name"))
            case "change" | "change-start" | "change-end":
                self._follow_change(name, element.get(f"{_TEXT}change-id"), context)
            case _ if context.in_paragraph and _holds_paragraphs(element):  # a text box or a shape
                self.read_children(element, _Context(context.flow.aside()))
            case _:
                self.read_children(element, context)

    def _paragraph(self, paragraph: Element, context: _Context) -> None:
        role: Role = "generated" if self._role(paragraph) == "generated" else "prose"
        self.read_children(paragraph, context._replace(role=role, in_paragraph=True))

    def _end_paragraph(self, paragraph: Element, context: _Context, is_heading: bool) -> None:
        if self._shows():
            usual: Role = "heading" if is_heading or context.in_item else "prose"
            context.flow.end_paragraph(self._role(paragraph) or usual)

    def _follow_change(self, mark: str, change_id: str, context: _Context) -> None:
        if mark == "change-end":
            self._open_changes.pop(change_id, None)
            return
        region = self._changes.pop(change_id, None)
        if region is None:
            return
        self._open_changes[change_id] = region
        if mark == "change":
            self._read_deletion(region, context)
            del self._open_changes[change_id]

    def _read_deletion(self, region: Element, context: _Context) -> None:
        """Deleted text is kept apart, as paragraphs. The last of them runs on into what follows the deletion."""
        blocks = [block for block in region.iterfind(f"{_TEXT}deletion/*") if local_name(block) != "change-info"]
        for block in blocks:
            name = local_name(block)
            if block is blocks[-1] and name in ("p", "h"):
                self._paragraph(block, context)
            else:
                self._read(name, block, context._replace(in_paragraph=False))

    def _role(self, element: Element) -> Role | None:
        name = element.get(f"{_TEXT}style-name", "")
        return self._style_roles.get(name) or _role_of_name(name)

    def _shows(self, characters: int = 0) -> bool:
        return self._revisions.shows(self._reviser("insertion"), self._reviser("deletion"), characters)

    def _reviser(self, kind: str) -> str | None:
        changes = (change for region in self._open_changes.values() for change in region.iterfind(f"{_TEXT}{kind}"))
        return next((change.findtext(".//{*}creator", "") for change in changes), None)

    def _write_text(self, text: str | None, context: _Context) -> None:
        """White space between elements counts only within a paragraph, and then as one space."""
        if text and context.in_paragraph:
            self._write(_WHITE_SPACE.sub(" ", text), context)

    def _write(self, text: str, context: _Context) -> None:
        if context.role != "generated" and self._shows(len(text)):
            context.flow.write(text, context.role)
