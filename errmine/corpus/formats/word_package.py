"""Open a .docx file, and look up its styles."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import cache

import docx
from docx.document import Document as WordFile
from docx.oxml.ns import qn

from errmine.corpus.archives import open_package
from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.paragraphs import MAX_STYLE_DEPTH, Element, Role, role_of_style

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # the first bytes of a .doc file, and of an encrypted .docx
_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/(\w+)")
_RENAMED_IN_STRICT = {b"extendedProperties": b"extended-properties", b"customProperties": b"custom-properties"}
_STYLE_TAGS = (qn("w:pStyle"), qn("w:rStyle"))
VALUE = qn("w:val")


def open_word(data: bytes) -> WordFile:
    """Open a Word file with python-docx. Raises UnreadableError if it is locked, too large or has no body."""
    if data.startswith(_COMPOUND_FILE):
        raise UnreadableError("is locked with a password, or is an old .doc file: save it again as a plain .docx")
    with open_package(data) as package:
        is_strict = _STRICT_NAMESPACE.search(package.read("_rels/.rels")) is not None
        word_file = docx.Document(_transitional(package) if is_strict else io.BytesIO(data))
    if word_file.element.body is None:
        raise UnreadableError("is damaged: it has no body")
    return word_file


def _transitional(strict: zipfile.ZipFile) -> io.BytesIO:
    """Convert Strict Open XML to the usual form. Only its namespaces differ, and python-docx does not know them."""
    converted = io.BytesIO()
    with zipfile.ZipFile(converted, "w") as package:
        for name in strict.namelist():
            content = strict.read(name)
            if name.endswith((".xml", ".rels")):
                content = _STRICT_NAMESPACE.sub(rb"http://schemas.openxmlformats.org/\1/2006/\2", content)
                content = content.replace(b' w:conformance="strict"', b"")
                for strict_name, usual_name in _RENAMED_IN_STRICT.items():
                    content = content.replace(b"/" + strict_name + b'"', b"/" + usual_name + b'"')
            package.writestr(name, content)
    return converted


def is_on(switch: Element | None) -> bool:
    """Whether an on-or-off property, such as w:vanish, is present and not switched off."""
    return switch is not None and switch.get(VALUE) not in ("0", "false", "off")


class Styles:
    """Finds a run's or a paragraph's properties, whether they are set on it or come from its style."""

    def __init__(self, word_file: WordFile) -> None:
        styles = word_file.styles.element.iter(qn("w:style"))
        self._by_id = {style.get(qn("w:styleId")): style for style in styles}
        self._inherited = cache(self._find_in_style)
        self._role = cache(self._role_of_style)

    def find(self, properties: Element | None, tag: str) -> Element | None:
        """Look for a property in a w:rPr or w:pPr, and then in its style and the styles that it is based on."""
        if properties is None:
            return None
        own = properties.find(qn(tag))
        return self._inherited(_style_id(properties), properties.tag, tag) if own is None else own

    def role(self, properties: Element | None) -> Role | None:
        """The role that the style named in a w:rPr or w:pPr gives its text, if any."""
        return None if properties is None else self._role(_style_id(properties))

    def _find_in_style(self, style_id: str | None, properties_tag: str, tag: str) -> Element | None:
        for style in self._with_ancestors(style_id):
            found = style.find(f"{properties_tag}/{qn(tag)}")
            if found is not None:
                return found
        return None

    def _role_of_style(self, style_id: str | None) -> Role | None:
        for style in self._with_ancestors(style_id):
            name = style.find(qn("w:name"))
            if name is not None and (role := role_of_style(name.get(VALUE, ""))):
                return role
        return None

    def _with_ancestors(self, style_id: str | None) -> Iterator[Element]:
        """A style, then the one that it is based on, and so on."""
        for _ in range(MAX_STYLE_DEPTH):
            if style_id is None or style_id not in self._by_id:
                return
            yield self._by_id[style_id]
            parent = self._by_id[style_id].find(qn("w:basedOn"))
            style_id = None if parent is None else parent.get(VALUE)


def _style_id(properties: Element) -> str | None:
    named = next(properties.iterchildren(*_STYLE_TAGS), None)
    return None if named is None else str(named.get(VALUE))
