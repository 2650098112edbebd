"""Word documents: the body with its tables and text boxes, and then the notes.

python-docx opens the file. Its own view of the text leaves out insertions, text boxes and equations, so the XML is
walked here.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from docx.document import Document as WordFile
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.paragraphs import FORMULA, Element, Extract, Flow, Role, local_name, role_of_field
from errmine.corpus.formats.revisions import Revisions, read_revised
from errmine.corpus.formats.source import Source
from errmine.corpus.formats.word_package import VALUE, Styles, is_on, open_word
from errmine.records import Document

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Properties, the reading aid above a ruby's base, and the older of the two copies that Word keeps of a text box.
_PASSED_OVER = frozenset({"pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr", "sectPr", "rt", "Fallback"})
_INSERTIONS, _DELETIONS = ("ins", "moveTo"), ("del", "moveFrom")


class Origin(NamedTuple):
    """Where a piece of text came from. For a note or a text box, that is the place in the body that refers to it."""

    element: Element
    is_aside: bool


class _Context(NamedTuple):
    """What an element inherits from those around it."""

    flow: Flow
    role: Role = "prose"
    in_cell_or_note: bool = False
    anchor: Element | None = None  # of a note or a text box
    inserted_by: str | None = None
    deleted_by: str | None = None


@dataclass
class _Field:
    """A field is an instruction and then its result. Both are runs, which may spread over paragraphs."""

    instruction: str = ""
    has_result: bool = False


def read(source: Source) -> Iterator[Document]:
    yield read_revised(source, partial(extract_word, open_word(source.data)))


def extract_word(word_file: WordFile, revisions: Revisions) -> Extract:
    """Take the text out. Each of its pieces has an `Origin`."""
    reader, body = _Reader(word_file, revisions), Flow()
    reader.read_children(word_file.element.body, _Context(body))
    return Extract(body, reader.notes)


class _Reader:
    def __init__(self, word_file: WordFile, revisions: Revisions) -> None:
        self.notes = Flow()
        self._revisions, self._styles = revisions, Styles(word_file)
        self._unread_notes = dict(_notes(word_file))
        self._fields: list[_Field] = []

    def read_children(self, parent: Element, context: _Context) -> None:
        for element in parent.iterchildren("{*}*"):
            if local_name(element) not in _PASSED_OVER:
                self._read(element, context)

    def _read(self, element: Element, context: _Context) -> None:
        match local_name(element):
            case "p":
                self._paragraph(element, context)
            case "r":
                self._run(element, context)
            case "t" | "delText":
                self._write(element.text or "", element, context)
            case name if name in _CHARACTERS:
                self._write(_CHARACTERS[name], element, context)
            case "ins" | "moveTo" | "del" | "moveFrom":
                self.read_children(element, _revised(context, element))
            case "tr":
                marks = element.iterfind(f"{qn('w:trPr')}/*")
                self.read_children(element, _revised(context, *marks)._replace(in_cell_or_note=True))
            case "sdt":
                self._content_control(element, context)
            case "fldChar" | "instrText" | "delInstrText":
                self._follow_field(element)
            case "fldSimple":
                role = role_of_field(element.get(qn("w:instr"), ""))
                self.read_children(element, context._replace(role=role or context.role))
            case "oMath" | "object":
                letters = "".join(text.text or "" for text in element.iter(qn("m:t")))
                self._write(letters or FORMULA, element, context._replace(role="name"))
            case "sym" if element.get(qn("w:font")) == "Symbol":
                self._write(FORMULA, element, context._replace(role="name"))
            case "txbxContent":
                anchor = element if context.anchor is None else context.anchor
                self.read_children(element, context._replace(flow=context.flow.aside(), role="prose", anchor=anchor))
            case "footnoteReference" | "endnoteReference":
                self._note(element, context)
            case "altChunk":
                raise UnreadableError("holds a document in another format: open it in Word and save it again")
            case _:
                self.read_children(element, context)

    def _paragraph(self, paragraph: Element, context: _Context) -> None:
        self.read_children(paragraph, context)
        ending = _revised(context, *paragraph.iterfind(f"{qn('w:pPr')}/{qn('w:rPr')}/*"))
        if not self._revisions.shows(ending.inserted_by, ending.deleted_by):
            return  # it runs on into the next
        properties = paragraph.find(qn("w:pPr"))
        is_item = self._styles.find(properties, "w:numPr") is not None
        usual: Role = "heading" if is_item or context.in_cell_or_note else "prose"
        context.flow.end_paragraph(self._styles.role(properties) or usual)

    def _run(self, run: Element, context: _Context) -> None:
        properties = run.find(qn("w:rPr"))
        if is_on(self._styles.find(properties, "w:vanish")):
            context = context._replace(role="generated")  # still read, as it may open or close a field
        elif context.role == "prose":
            alignment = self._styles.find(properties, "w:vertAlign")
            if alignment is not None and alignment.get(VALUE) == "superscript":
                context = context._replace(role="raised")
            elif self._styles.role(properties) == "code":
                context = context._replace(role="code")
        self.read_children(run, context)

    def _content_control(self, control: Element, context: _Context) -> None:
        properties = {local_name(each): each for each in control.iterfind(f"{qn('w:sdtPr')}/*")}
        if is_on(properties.get("showingPlcHdr")) or "bibliography" in properties:
            context = context._replace(role="generated")
        elif "citation" in properties:
            context = context._replace(role="name")
        self.read_children(control, context)

    def _follow_field(self, element: Element) -> None:
        step = element.get(qn("w:fldCharType"))
        if step == "begin":
            self._fields.append(_Field())
        elif not self._fields:
            return
        elif step == "separate":
            self._fields[-1].has_result = True
        elif step == "end":
            self._fields.pop()
        else:
            self._fields[-1].instruction += element.text or ""

    def _note(self, reference: Element, context: _Context) -> None:
        kind = local_name(reference).removesuffix("Reference")
        note = self._unread_notes.pop((kind, reference.get(qn("w:id"))), None)
        if note is not None:
            anchor = reference if context.anchor is None else context.anchor
            self.read_children(
                note, context._replace(flow=self.notes, role="prose", in_cell_or_note=True, anchor=anchor)
            )

    def _write(self, text: str, element: Element, context: _Context) -> None:
        role = context.role
        if role != "generated":
            roles = (role_of_field(each.instruction) if each.has_result else "generated" for each in self._fields)
            role = next(filter(None, roles), role)
        if role != "generated" and self._revisions.shows(context.inserted_by, context.deleted_by, len(text)):
            origin = Origin(element, False) if context.anchor is None else Origin(context.anchor, True)
            context.flow.write(text, role, origin)


def _revised(context: _Context, *marks: Element) -> _Context:
    """Add to a context whichever of these elements mark an insertion or a deletion."""
    for mark in marks:
        reviser = mark.get(qn("w:author"), "")
        if local_name(mark) in _INSERTIONS:
            context = context._replace(inserted_by=reviser)
        elif local_name(mark) in _DELETIONS:
            context = context._replace(deleted_by=reviser)
    return context


def _notes(word_file: WordFile) -> Iterator[tuple[tuple[str, str], Element]]:
    """Each footnote and endnote, under its kind and its id."""
    for relationship in word_file.part.rels.values():
        if relationship.reltype.endswith(("/footnotes", "/endnotes")):
            for note in parse_xml(relationship.target_part.blob).iterchildren("{*}*"):
                yield (local_name(note), note.get(qn("w:id"), "")), note
