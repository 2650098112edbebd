"""Opening a .docx file, and looking up its styles."""

import io
import re
import zipfile
from collections.abc import Iterator

import docx
from docx.document import Document as WordFile
from docx.oxml.ns import qn

from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.paragraphs import Element, Role, role_of_style
from errmine.corpus.limits import check_archive

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/(\w+)")
_RENAMED_IN_STRICT = {b"extendedProperties": b"extended-properties", b"customProperties": b"custom-properties"}
VALUE = qn("w:val")


def open_word(data: bytes) -> WordFile:
    if data.startswith(_COMPOUND_FILE):
        raise UnreadableError("is locked with a password, or is an old .doc file: save it again as a plain .docx")
    check_archive(io.BytesIO(data))
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        is_strict = _STRICT_NAMESPACE.search(package.read("_rels/.rels")) is not None
        return docx.Document(_transitional(package) if is_strict else io.BytesIO(data))


def _transitional(strict: zipfile.ZipFile) -> io.BytesIO:
    """Strict Open XML has the same elements in other namespaces, which python-docx does not know."""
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
    return switch is not None and switch.get(VALUE) not in ("0", "false", "off")


class Styles:
    """Finds a run's or a paragraph's properties, whether they are set on it or come from its style."""

    def __init__(self, word_file: WordFile) -> None:
        self._by_id = {style.get(qn("w:styleId")): style for style in word_file.styles.element.iter(qn("w:style"))}
        self._roles: dict[str | None, Role | None] = {}

    def find(self, properties: Element | None, tag: str) -> Element | None:
        """Look for a property in a w:rPr or w:pPr, and then in its style and the styles that it is based on."""
        if properties is None:
            return None
        inherited = (style.find(properties.tag) for style in self._lineage(_style_id(properties)))
        found = (each.find(qn(tag)) for each in (properties, *inherited) if each is not None)
        return next((element for element in found if element is not None), None)

    def role(self, properties: Element | None) -> Role | None:
        style_id = None if properties is None else _style_id(properties)
        if style_id not in self._roles:
            names = (name.get(VALUE, "") for style in self._lineage(style_id) for name in style.findall(qn("w:name")))
            self._roles[style_id] = next(filter(None, map(role_of_style, names)), None)
        return self._roles[style_id]

    def _lineage(self, style_id: str | None) -> Iterator[Element]:
        seen = set()
        while style_id in self._by_id and style_id not in seen:
            seen.add(style_id)
            yield self._by_id[style_id]
            parent = self._by_id[style_id].find(qn("w:basedOn"))
            style_id = None if parent is None else parent.get(VALUE)


def _style_id(properties: Element) -> str | None:
    named = next(properties.iterchildren(qn("w:pStyle"), qn("w:rStyle")), None)
    return None if named is None else str(named.get(VALUE))
