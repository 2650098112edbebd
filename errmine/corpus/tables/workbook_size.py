"""Refuse a workbook that would take too much memory, before it is loaded.

calamine holds each sheet as one rectangle, with a copy of the text in every cell. A small file can ask for gigabytes,
by one stray cell in a far corner or by repeating a row, and running out of memory there would end the process.
"""

import re
import zipfile
from typing import NamedTuple
from xml.parsers import expat

from errmine.corpus import limits
from errmine.corpus.archives import open_package
from errmine.corpus.errors import UnreadableError

# An .xlsx sheet's cell that has content, with the letters and the number of its address.
_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>/]*>\s*<(?!/)""")
# Excel stores each text once, and a cell refers to it by its number.
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[ />]")
_SHARED_TEXT_USE = re.compile(rb"""\bt=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,9})""")


class _Size(NamedTuple):
    cells: int
    characters: int


def check(data: bytes) -> None:
    """Raise UnreadableError if a workbook is too large to load. An old .xls file, which is no zip, never is."""
    if not data.startswith(b"PK"):
        return
    with open_package(data) as archive:
        is_open_document = "content.xml" in archive.namelist()
        size = _OpenDocumentCounter().measure(archive) if is_open_document else _excel_size(archive)
    if size.cells > limits.WORKBOOK_CELLS:
        raise UnreadableError(
            f"is over the limit of {limits.WORKBOOK_CELLS // limits.MILLION} million cells, up to each sheet's last "
            "filled row and column: delete stray cells far from the table, or save it as .csv"
        )
    limits.check_size(size.characters, limits.FILE_BYTES, "characters")


def _excel_size(archive: zipfile.ZipFile) -> _Size:
    parts = [name for name in archive.namelist() if name.lower().endswith(".xml")]
    shared_xml = b"".join(archive.read(name) for name in parts if "sharedstrings" in name.lower())
    shared_lengths = [len(text) for text in _SHARED_TEXT.split(shared_xml)[1:]]
    cells = characters = 0
    for name in parts:
        if "sheet" in name.lower():
            sheet_xml = archive.read(name)
            cells += _cells_in_rectangle(sheet_xml)
            numbers = (int(use[1]) for use in _SHARED_TEXT_USE.finditer(sheet_xml))
            characters += sum(shared_lengths[number] for number in numbers if number < len(shared_lengths))
    return _Size(cells, characters)


def _cells_in_rectangle(sheet_xml: bytes) -> int:
    """How many cells lie between A1 and an .xlsx sheet's last filled row and column."""
    column_letters, height = set(), 0
    for address in _FILLED_CELL.finditer(sheet_xml):
        column_letters.add(address[1])
        height = max(height, int(address[2]))
    return height * max(map(_column_number, column_letters), default=0)


def _column_number(letters: bytes) -> int:
    """1 for A, 27 for AA."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


class _OpenDocumentCounter:
    """Counts an .ods file's cells and characters, with its repeated rows, cells and spaces written out."""

    def __init__(self) -> None:
        self._cells = self._characters = 0
        self._row = self._column = 0  # the last ones so far, counted from 1
        self._height = self._width = 0  # of the sheet's filled part
        self._row_copies = self._cell_copies = 1

    def measure(self, archive: zipfile.ZipFile) -> _Size:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start_element
        parser.CharacterDataHandler = lambda text: self._add_characters(len(text))
        with archive.open("content.xml") as content:
            parser.ParseFile(content)
        self._end_sheet()
        return _Size(self._cells, self._characters)

    def _start_element(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._end_sheet()
        elif tag == "table:table-row":
            self._row_copies = _repeats(attributes, "table:number-rows-repeated")
            self._row, self._column = self._row + self._row_copies, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            columns = _repeats(attributes, "table:number-columns-repeated")
            self._column += columns
            self._cell_copies = columns * self._row_copies
            has_value = any(name.startswith("office:") or name == "table:formula" for name in attributes)
            if has_value:
                self._height, self._width = self._row, max(self._width, self._column)
                self._add_characters(len(attributes.get("office:string-value", "")))
        elif tag == "text:s":
            self._add_characters(_repeats(attributes, "text:c"))

    def _add_characters(self, count: int) -> None:
        self._characters += count * self._cell_copies

    def _end_sheet(self) -> None:
        self._cells += self._height * self._width
        self._row = self._height = self._width = 0


def _repeats(attributes: dict[str, str], name: str) -> int:
    return abs(int(attributes.get(name, 1)))
