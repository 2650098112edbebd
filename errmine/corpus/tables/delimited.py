"""CSV and TSV. A row with a stray quote costs only itself."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from errmine import columns
from errmine.corpus import limits
from errmine.corpus.errors import UnreadableError
from errmine.corpus.tables import grids
from errmine.corpus.tables.grids import Line, Row
from errmine.corpus.tables.headers import Wanted
from errmine.records import Failure

_DELIMITERS = ",;\t|"
_ONE_COLUMN = "\x1f"  # the delimiter of a table with one column, whose commas need no quotes: it is in no text
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_MAX_LABEL_WORDS = 4
_MAX_REREADINGS = 20  # of a file, in looking for the ends of its quotes


class _Opening(NamedTuple):
    """A table's first rows, as one delimiter splits them."""

    delimiter: str
    lines: list[Line]
    header: int | None  # an index into `lines`

    @property
    def merit(self) -> tuple[bool, int, int]:
        if self.header is None:
            return False, 0, max((len(line.cells) for line in self.lines[:3]), default=0)
        cells = grids.header_texts(self.lines[self.header].cells)
        return True, sum(bool(columns.known_name(cell)) for cell in cells), len(cells)


def rows(table: str, text: str, wanted: Wanted) -> Iterator[Row | Failure]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    lines = _LINE.findall(text)
    openings = (_opening(lines, delimiter, wanted) for delimiter in _DELIMITERS)
    best = max(openings, key=lambda opening: opening.merit)
    if best.header is None:
        raise grids.no_header([line.cells for line in best.lines], wanted)
    header = best.lines[best.header]
    delimiter = best.delimiter if len(header.cells) > 1 else _ONE_COLUMN
    body = _Splitter(lines, delimiter, len(header.cells)).split(header.number - 1)
    yield from grids.rows_under(table, header.cells, islice(body, 1, None), wanted)


def _opening(lines: Sequence[str], delimiter: str, wanted: Wanted) -> _Opening:
    first = list(islice(_Splitter(lines, delimiter).split(), grids.TITLE_ROWS + 5))
    return _Opening(delimiter, first, grids.find_header([line.cells for line in first], wanted))


class _Splitter:
    """Splits lines into rows, and finds the next row after one whose quotes are wrong."""

    def __init__(self, lines: Sequence[str], delimiter: str, width: int | None = None) -> None:
        """Without the header's `width`, a line with wrong quotes is split as if it had none."""
        self._lines, self._delimiter, self._width = lines, delimiter, width
        self._allowance = _MAX_REREADINGS * len(lines) + 10_000
        # The csv module refuses a space after a closing quote, which people type.
        mark = re.escape(delimiter)
        cell = rf'(?: *+"(?:[^"]++|"")*+" *+|[^"{mark}\r\n]*+)'
        self._padded_row = re.compile(rf"{cell}(?:{mark}{cell})*+[\r\n]*")
        # Tab-separated files are often written without quoting, so there a quote may be just a character.
        self._may_be_unquoted = delimiter in ("\t", _ONE_COLUMN)

    def split(self, start: int = 0) -> Iterator[Line]:
        padding = f" \r\n{self._delimiter}"
        while start < len(self._lines):
            if not self._lines[start].strip(padding):  # a spreadsheet may save a million empty rows
                start += 1
                continue
            line, start = self._row(start)
            if line.fault or grids.is_filled(line.cells):
                yield line

    def _row(self, start: int) -> tuple[Line, int]:
        """The row that begins at a line, and the index of the line after it."""
        quoted = self._quoted(start)
        if quoted and not self._swallows_rows(start, quoted[1]):
            return Line(start + 1, quoted[0]), quoted[1]
        if self._padded_row.fullmatch(self._lines[start]):
            cells = next(csv.reader([self._lines[start]], delimiter=self._delimiter, skipinitialspace=True))
            return Line(start + 1, cells), start + 1
        cells = self._unquoted(start)
        if self._width is None:
            return Line(start + 1, cells), start + 1
        later = range(start + 1, len(self._lines))
        stop = next((index for index in later if self._begins_a_row(index, cells)), len(self._lines))
        last = max(index for index in range(start, stop) if self._lines[index].strip())
        if self._may_be_unquoted and last == start:
            return Line(start + 1, cells), stop
        extent = f" (lines {start + 1} to {last + 1})" if last > start else ""
        return Line(start + 1, [], f"has an unmatched quote{extent}: write a quote inside a quoted cell twice"), stop

    def _quoted(self, start: int) -> tuple[list[str], int] | None:
        """A row's cells and its end, if its quotes are right. R writes a quote in a cell after a backslash."""
        for escape in (None, "\\"):
            following = (self._lines[index] for index in range(start, len(self._lines)))
            reader = csv.reader(
                following,
                delimiter=self._delimiter,
                skipinitialspace=not self._may_be_unquoted,
                escapechar=escape,
                strict=True,
            )
            with suppress(csv.Error):
                cells = next(reader)
                self._spend(reader.line_num)
                return cells, start + reader.line_num
            self._spend(reader.line_num)
            if '\\"' not in self._lines[start + reader.line_num - 1]:
                break
        return None

    def _spend(self, lines: int) -> None:
        self._allowance -= lines
        if self._allowance < 0:
            raise UnreadableError("has too many unmatched quotes to tell its rows apart, and was read no further")

    def _unquoted(self, index: int) -> list[str]:
        return self._lines[index].rstrip("\r\n").split(self._delimiter)

    def _swallows_rows(self, start: int, stop: int) -> bool:
        """Whether a cell of several lines is really several rows, between two stray quotes that happen to pair."""
        if stop - start == 1 or (self._width or 1) == 1:
            return False
        split = [self._unquoted(index) for index in range(start, stop) if self._lines[index].strip()]
        if any(len(cells) != self._width for cells in split):
            return False
        opened = next((i for i, cell in enumerate(split[0]) if cell.lstrip().startswith('"')), 0)
        others = [cells[:opened] + cells[opened + 1 :] for cells in split]
        shapes = {_shape(cells[0]) for cells in others}
        if self._may_be_unquoted:
            return len(shapes) == 1 or shapes == {"code", "name"}
        # Prose has commas too, so here it takes more: ids, and either labels or a third row.
        return shapes == {"code"} and (len(split) > 2 or len(split[0]) > 2)

    def _begins_a_row(self, index: int, bad_row: Sequence[str]) -> bool:
        """Whether a line looks like the start of a row, rather than more of the text of a bad one."""
        line = self._lines[index]
        if not line.strip():
            return False
        cells = next(csv.reader([line], delimiter=self._delimiter))
        is_open = cells[-1].endswith(("\r", "\n"))
        if self._may_be_unquoted and (self._width == 1 or self._delimiter in line):
            return True
        if bad_row[0].count('"') % 2:  # the text is the first column, so a row has no id to know it by
            return is_open or (len(cells) == self._width and not cells[-1].startswith(" "))
        if len(cells) == 1 or _shape(cells[0]) != _shape(bad_row[0]):
            return False
        is_table_spaced = any(cell.startswith(" ") for cell in bad_row[1:2])
        return is_table_spaced or not cells[1].startswith(" ")  # in prose, a space follows a comma


def _shape(cell: str) -> str:
    """A rough class of cell, to compare a line with a row."""
    text = cell.strip('" ')
    if len(text.split(maxsplit=_MAX_LABEL_WORDS)) > _MAX_LABEL_WORDS:
        return "prose"
    if not text or text.endswith((".", ")", ":")):
        return "other"  # an indent, or a list's number
    return "code" if any(map(str.isdigit, text)) else "name"
