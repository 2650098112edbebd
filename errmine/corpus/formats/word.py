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
_PARAGRAPH_PROPERTIES, _RUN_PROPERTIES = qn("w:pPr"), qn("w:rPr")
_PARAGRAPH_MARK_PROPERTIES = f"{_PARAGRAPH_PROPERTIES}/{_RUN_PROPERTIES}/*"


class Origin(NamedTuple):
    """Where a piece of text came from. For a note or a text box, that is the place in the body that refers to it."""

    element: Element
    is_aside: bool


class _Context(NamedTuple):
    """What an element inherits from those around it."""

    flow: Flow
    role: Role = "prose"
    in_cell_or_note: bool = False
    anchor: Element | None = None  # what refers to the note or the text box that the element is in
    inserted_by: str | None = None
    deleted_by: str | None = None

    def anchor_or(self, element: Element) -> Element:
        """The element in the body that stands for this one: itself, unless it is in a note or a text box."""
        return element if self.anchor is None else self.anchor


@dataclass
class _Field:
    """A field that has begun and not ended. It has an instruction and then a result, and may span paragraphs."""

    outer_role: Role | None  # that the fields around it give; it wins over the field's own
    role: Role | None = "generated"  # until the result begins, since an instruction is not shown
    instruction: str = ""


def read(source: Source) -> Iterator[Document]:
    """Yield the text that is extracted from the file."""
    yield read_revised(source, partial(extract_word, open_word(source.data)))


def extract_word(word_file: WordFile, revisions: Revisions) -> Extract:
    """Extract a file's text. Each of its pieces has an `Origin`."""
    walker, body = _Walker(word_file, revisions), Flow()
    walker.read_children(word_file.element.body, _Context(body))
    return Extract(body, walker.notes)


class _Walker:
    """Walks the XML of a document, and writes its text to flows."""

    def __init__(self, word_file: WordFile, revisions: Revisions) -> None:
        self.notes = Flow()
        self._revisions, self._styles = revisions, Styles(word_file)
        self._unread_notes = dict(_notes(word_file))
        self._fields: list[_Field] = []

    def read_children(self, parent: Element, context: _Context) -> None:
        for element in parent.iterchildren("{*}*"):
            name = local_name(element)
            if name not in _PASSED_OVER:
                self._read(name, element, context)

    def _read(self, name: str, element: Element, context: _Context) -> None:
        match name:
            case "p":
                self._paragraph(element, context)
            case "r":
                self._run(element, context)
            case "t" | "delText":
                self._write(element.text or "", element, context)
            case _ if name in _CHARACTERS:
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
                in_box = context._replace(flow=context.flow.aside(), role="prose", anchor=context.anchor_or(element))
                self.read_children(element, in_box)
            case "footnoteReference" | "endnoteReference":
                self._note(element, context)
            case "altChunk":
                raise UnreadableError("holds a document in another format: open it in Word and save it again")
            case _:
                self.read_children(element, context)

    def _paragraph(self, paragraph: Element, context: _Context) -> None:
        self.read_children(paragraph, context)
        paragraph_mark = _revised(context, *paragraph.iterfind(_PARAGRAPH_MARK_PROPERTIES))
        if not self._revisions.shows(paragraph_mark.inserted_by, paragraph_mark.deleted_by):
            return  # without its mark, a paragraph runs on into the next
        properties = paragraph.find(_PARAGRAPH_PROPERTIES)
        is_item = self._styles.find(properties, "w:numPr") is not None
        default: Role = "heading" if is_item or context.in_cell_or_note else "prose"
        context.flow.end_paragraph(self._styles.role(properties) or default)

    def _run(self, run: Element, context: _Context) -> None:
        properties = run.find(_RUN_PROPERTIES)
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
            self._fields.append(_Field(outer_role=self._role_from_fields()))
        elif not self._fields:
            return
        elif step == "separate":
            self._fields[-1].role = role_of_field(self._fields[-1].instruction)
        elif step == "end":
            self._fields.pop()
        else:
            self._fields[-1].instruction += element.text or ""

    def _role_from_fields(self) -> Role | None:
        if not self._fields:
            return None
        return self._fields[-1].outer_role or self._fields[-1].role

    def _note(self, reference: Element, context: _Context) -> None:
        kind = local_name(reference).removesuffix("Reference")
        note = self._unread_notes.pop((kind, reference.get(qn("w:id"))), None)
        if note is not None:
            anchor = context.anchor_or(reference)
            in_note = context._replace(flow=self.notes, role="prose", in_cell_or_note=True, anchor=anchor)
            self.read_children(note, in_note)

    def _write(self, text: str, element: Element, context: _Context) -> None:
        if context.role == "generated":
            return
        role = self._role_from_fields() or context.role
        if role != "generated" and self._revisions.shows(context.inserted_by, context.deleted_by, len(text)):
            origin = Origin(context.anchor_or(element), is_aside=context.anchor is not None)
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
