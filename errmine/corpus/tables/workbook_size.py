"""How much memory a workbook will take, found before it is loaded.

calamine holds each sheet as one rectangle, with a copy of the text in every cell. A small file can ask for gigabytes,
by one stray cell in a far corner or by repeating a row, and running out of memory there would end the process.
"""

import io
import re
import zipfile
from xml.parsers import expat

from errmine.corpus import limits
from errmine.corpus.errors import UnreadableError

MAX_CELLS = 10 * limits.MEGABYTE
_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>/]*>\s*<(?!/)""")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[ />]")
_SHARED_TEXT_USE = re.compile(rb"""\bt=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,9})""")


def check(data: bytes) -> None:
    """Raise UnreadableError if a workbook is too large to load. An old .xls can't be."""
    if not data.startswith(b"PK"):
        return
    limits.check_archive(io.BytesIO(data))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        is_open_document = "content.xml" in archive.namelist()
        cells, characters = _OpenDocument(archive).size() if is_open_document else _excel_size(archive)
    if cells > MAX_CELLS:
        raise UnreadableError(
            f"is over the limit of {MAX_CELLS // limits.MEGABYTE} million cells, up to each sheet's last filled row "
            "and column: delete stray cells far from the table, or save it as .csv"
        )
    limits.check_size(characters, limits.FILE_BYTES, "characters")


def _excel_size(archive: zipfile.ZipFile) -> tuple[int, int]:
    parts = [name for name in archive.namelist() if name.lower().endswith(".xml")]
    shared = b"".join(archive.read(name) for name in parts if "sharedstrings" in name.lower())
    lengths = dict(enumerate(map(len, _SHARED_TEXT.split(shared)[1:])))
    cells = characters = 0
    for content in (archive.read(name) for name in parts if "sheet" in name.lower()):
        letters, height = {b""}, 0
        for address in _FILLED_CELL.finditer(content):
            letters.add(address[1])
            height = max(height, int(address[2]))
        cells += height * max(map(_column_number, letters))
        characters += sum(lengths.get(int(use[1]), 0) for use in _SHARED_TEXT_USE.finditer(content))
    return cells, characters


def _column_number(letters: bytes) -> int:
    """1 for A, 27 for AA."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


class _OpenDocument:
    """Counts an .ods file's cells and characters, with its repeated rows, cells and spaces written out."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._cells = self._characters = 0
        self._row = self._column = 0  # the last ones so far, counted from 1
        self._height = self._width = 0  # of the sheet's filled part
        self._row_copies = self._copies = 1

    def size(self) -> tuple[int, int]:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = lambda text: self._add(len(text))
        with self._archive.open("content.xml") as content:
            parser.ParseFile(content)
        self._end_sheet()
        return self._cells, self._characters

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._end_sheet()
        elif tag == "table:table-row":
            self._row_copies = abs(int(attributes.get("table:number-rows-repeated", 1)))
            self._row, self._column = self._row + self._row_copies, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            columns = abs(int(attributes.get("table:number-columns-repeated", 1)))
            self._column += columns
            self._copies = columns * self._row_copies
            if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                self._height, self._width = self._row, max(self._width, self._column)
                self._add(len(attributes.get("office:string-value", "")))
        elif tag == "text:s":
            self._add(abs(int(attributes.get("text:c", 1))))

    def _add(self, characters: int) -> None:
        self._characters += characters * self._copies

    def _end_sheet(self) -> None:
        self._cells += self._height * self._width
        self._row = self._height = self._width = 0
