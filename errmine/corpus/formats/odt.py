"""OpenDocument text, as LibreOffice saves it: the body with its tables and frames, and then the notes."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from lxml import etree

from errmine.corpus.archives import open_package
from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.paragraphs import (
    FORMULA,
    MAX_STYLE_DEPTH,
    Element,
    Extract,
    Flow,
    Role,
    local_name,
    role_of_style,
)
from errmine.corpus.formats.revisions import Revisions, read_revised
from errmine.corpus.formats.source import Source
from errmine.records import Document

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_CHANGE_ID = f"{_TEXT}change-id"
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_PASSED_OVER = frozenset(
    """
    alphabetical-index annotation bibliography binary-data desc forms hidden-text illustration-index note-citation
    note-ref number placeholder ruby-text table-index table-of-content title tracked-changes
    """.split()
)
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_RAISED = re.compile(r"super|[1-9]")  # a text position: the keyword, or a percentage above the baseline
_MAX_SPACES = 100  # an element may ask for any number


class _Context(NamedTuple):
    """What an element inherits from those around it."""

    flow: Flow
    role: Role = "prose"
    in_paragraph: bool = False
    in_item: bool = False  # of a list, or a cell or a note


def read(source: Source) -> Iterator[Document]:
    """Yield the text that is extracted from the file."""
    with open_package(source.data) as package:
        names = package.namelist()
        if "META-INF/manifest.xml" in names and b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise UnreadableError("is locked with a password")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        content = etree.fromstring(package.read("content.xml"), parser)
        shared_styles = [etree.fromstring(package.read("styles.xml"), parser)] if "styles.xml" in names else []
    if content.find("{*}body") is None:
        raise UnreadableError("is damaged: it has no body")
    style_roles = _style_roles([*shared_styles, content])
    yield read_revised(source, partial(_extract, content, style_roles))


def _extract(content: Element, style_roles: dict[str, Role], revisions: Revisions) -> Extract:
    walker, body = _Walker(content, style_roles, revisions), Flow()
    walker.read_children(content.find("{*}body"), _Context(body))
    return Extract(body, walker.notes)


def _style_roles(parts: list[Element]) -> dict[str, Role]:
    """The role of each style that has one, of its own or from the styles that it is based on."""
    styles = {style.get(f"{_STYLE}name"): style for part in parts for style in part.iter(f"{_STYLE}style")}
    roles = {}
    for name, style in styles.items():
        for _ in range(MAX_STYLE_DEPTH):
            if role := _own_role(style):
                roles[name] = role
                break
            style = styles.get(style.get(f"{_STYLE}parent-style-name"))
            if style is None:
                break
    return roles


def _own_role(style: Element) -> Role | None:
    for properties in style.iterchildren(f"{_STYLE}text-properties"):
        if properties.get(f"{_TEXT}display") == "none":
            return "generated"
        if _RAISED.match(properties.get(f"{_STYLE}text-position", "")):
            return "raised"
    return _role_of_name(style.get(f"{_STYLE}name", ""))


def _role_of_name(name: str) -> Role | None:
    return role_of_style(name.replace("_20_", " ").replace("_", " "))  # Heading_20_1 is `Heading 1`


def _repeats(element: Element) -> int:
    """How many spaces a text:s element stands for."""
    count = element.get(f"{_TEXT}c", "")
    return min(int(count), _MAX_SPACES) if re.fullmatch(r"\d{1,9}", count) else 1


def _holds_paragraphs(element: Element) -> bool:
    return next(element.iterchildren("{*}p", "{*}h", "{*}list", "{*}table"), None) is not None


class _Walker:
    """Walks the XML of a document, and writes its text to flows."""

    def __init__(self, content: Element, style_roles: dict[str, Role], revisions: Revisions) -> None:
        self.notes = Flow()
        self._style_roles, self._revisions = style_roles, revisions
        regions = content.iter(f"{_TEXT}changed-region")
        self._changes = {region.get(f"{_TEXT}id") or region.get(_XML_ID): region for region in regions}
        # Who made each change that is in force, by its id. One lasts from a start mark to an end mark, across elements.
        self._inserters: dict[str, str] = {}
        self._deleters: dict[str, str] = {}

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
                if role and role != "heading":  # only a whole paragraph can be a heading
                    context = context._replace(role=role)
                self.read_children(element, context)
            case "s" | "tab" | "line-break":
                self._write(_CHARACTERS[name] * _repeats(element), context)
            case "list-item" | "table-cell":
                self.read_children(element, context._replace(in_item=True))
            case "note-body":
                self.read_children(element, _Context(self.notes, in_item=True))
            case "object" | "object-ole":
                self._write(FORMULA, context._replace(role="name"))
            case "bibliography-mark":
                self.read_children(element, context._replace(role="name"))
            case "change-start":
                self._start_change(element.get(_CHANGE_ID))
            case "change-end":
                self._end_change(element.get(_CHANGE_ID))
            case "change":
                self._read_deletion(element.get(_CHANGE_ID), context)
            case _ if context.in_paragraph and _holds_paragraphs(element):  # a text box or a shape
                self.read_children(element, _Context(context.flow.aside()))
            case _:
                self.read_children(element, context)

    def _paragraph(self, paragraph: Element, context: _Context) -> None:
        role: Role = "generated" if self._role(paragraph) == "generated" else "prose"
        self.read_children(paragraph, context._replace(role=role, in_paragraph=True))

    def _end_paragraph(self, paragraph: Element, context: _Context, is_heading: bool) -> None:
        if self._shows():
            default: Role = "heading" if is_heading or context.in_item else "prose"
            context.flow.end_paragraph(self._role(paragraph) or default)

    def _start_change(self, change_id: str) -> Element | None:
        """Put a tracked change in force, and return the region that describes it. None if the id is unknown or used."""
        region = self._changes.pop(change_id, None)
        if region is None:
            return None
        for kind, revisers in (("insertion", self._inserters), ("deletion", self._deleters)):
            change = region.find(f"{_TEXT}{kind}")
            if change is not None:
                revisers[change_id] = change.findtext(".//{*}creator", "")
        return region

    def _end_change(self, change_id: str) -> None:
        self._inserters.pop(change_id, None)
        self._deleters.pop(change_id, None)

    def _read_deletion(self, change_id: str, context: _Context) -> None:
        """Deleted text is kept in its region, as paragraphs. The last of them runs on into what follows."""
        region = self._start_change(change_id)
        if region is None:
            return
        blocks = [block for block in region.iterfind(f"{_TEXT}deletion/*") if local_name(block) != "change-info"]
        for block in blocks:
            name = local_name(block)
            if block is blocks[-1] and name in ("p", "h"):
                self._paragraph(block, context)
            else:
                self._read(name, block, context._replace(in_paragraph=False))
        self._end_change(change_id)

    def _role(self, element: Element) -> Role | None:
        name = element.get(f"{_TEXT}style-name", "")
        return self._style_roles.get(name) or _role_of_name(name)

    def _shows(self, characters: int = 0) -> bool:
        inserter = next(iter(self._inserters.values()), None)
        deleter = next(iter(self._deleters.values()), None)
        return self._revisions.shows(inserter, deleter, characters)

    def _write_text(self, text: str | None, context: _Context) -> None:
        """White space between elements counts only within a paragraph, and then as one space."""
        if text and context.in_paragraph:
            self._write(_WHITE_SPACE.sub(" ", text), context)

    def _write(self, text: str, context: _Context) -> None:
        if context.role != "generated" and self._shows(len(text)):
            context.flow.write(text, context.role)
