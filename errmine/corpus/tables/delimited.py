"""CSV and TSV. A row with a stray quote is reported, and the rows after it are still read."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal, NamedTuple

from errmine import columns
from errmine.corpus import limits
from errmine.corpus.errors import UnreadableError
from errmine.corpus.files import File
from errmine.corpus.tables import grids
from errmine.corpus.tables.grids import Line, Row
from errmine.corpus.tables.headers import WantedColumns
from errmine.records import Failure

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"  # for a table of one column, whose commas need no quotes; no text holds this character
_OPENING_ROWS = grids.TITLE_ROWS + 5  # enough to see some rows under the last possible header
_ROWS_FOR_WIDTH = 3
_MAX_LABEL_WORDS = 4
# Each unclosed quote sends the parser to the end of the file. It may read this many lines in all.
_MAX_READINGS_OF_A_LINE, _SPARE_LINES = 20, 10_000


class _Trial(NamedTuple):
    """A table's first rows, as one delimiter splits them."""

    delimiter: str
    lines: list[Line]
    header: Line | None

    def score(self) -> tuple[bool, int, int]:
        """Higher for the right delimiter: it gives a header, then more known columns, then more cells."""
        if self.header is None:
            return False, 0, max((len(line.cells) for line in self.lines[:_ROWS_FOR_WIDTH]), default=0)
        names = grids.header_texts(self.header.cells)
        known_names = [name for name in names if columns.known_name(name)]
        return True, len(known_names), len(names)


def read(file: File, wanted: WantedColumns, encoding: str | None) -> Iterator[Row | Failure]:
    """The rows of a file of delimited text."""
    return rows(file.name, file.text(encoding), wanted)


def rows(table: str, text: str, wanted: WantedColumns) -> Iterator[Row | Failure]:
    """Find the delimiter and the header of a table, and yield the rows under it."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    lines = io.StringIO(text, newline="").readlines()  # str.splitlines would also split at a form feed
    best = max((_try(delimiter, lines, wanted) for delimiter in _DELIMITERS), key=_Trial.score)
    if best.header is None:
        raise grids.no_header_error([line.cells for line in best.lines], wanted)
    width = len(best.header.cells)
    splitter = _Splitter(lines, best.delimiter if width > 1 else _NO_DELIMITER, width)
    from_header_on = splitter.split(best.header.number - 1)
    yield from grids.rows_under(table, best.header.cells, islice(from_header_on, 1, None), wanted)


def _try(delimiter: str, lines: Sequence[str], wanted: WantedColumns) -> _Trial:
    opening = list(islice(_Splitter(lines, delimiter).split(), _OPENING_ROWS))
    index = grids.find_header([line.cells for line in opening], wanted)
    return _Trial(delimiter, opening, None if index is None else opening[index])


class _Splitter:
    """Splits lines into rows. After a row whose quotes are wrong, it looks for the line where the next row starts."""

    def __init__(self, lines: Sequence[str], delimiter: str, width: int | None = None) -> None:
        """`width` is the header's number of cells. Without it, a line with wrong quotes is split as if it had none."""
        self._lines, self._delimiter, self._width = lines, delimiter, width
        self._lines_allowed = _MAX_READINGS_OF_A_LINE * len(lines) + _SPARE_LINES
        # Tab-separated files are often written without quoting, so there a quote may be just a character.
        self._may_be_unquoted = delimiter in ("\t", _NO_DELIMITER)

    def split(self, start: int = 0) -> Iterator[Line]:
        """The rows that are not blank, from the line at this index on."""
        padding = f" \r\n{self._delimiter}"
        while start < len(self._lines):
            if not self._lines[start].strip(padding):  # a spreadsheet may save a million empty rows
                start += 1
                continue
            row, start = self._row(start)
            if row.fault or grids.is_filled(row.cells):
                yield row

    def _row(self, start: int) -> tuple[Line, int]:
        """The row that begins at a line, and the index of the line after it."""
        if parsed := self._parse_strictly(start):
            cells, stop = parsed
            if not self._joins_several_rows(start, stop):
                return Line(start + 1, cells), stop
        line = self._lines[start]
        if self._has_only_spaces_round_quotes(line):
            cells = next(csv.reader([line], delimiter=self._delimiter, skipinitialspace=True))
            return Line(start + 1, cells), start + 1
        if self._width is None:
            return Line(start + 1, self._split_ignoring_quotes(start)), start + 1
        return self._row_with_stray_quote(start)

    def _row_with_stray_quote(self, start: int) -> tuple[Line, int]:
        cells = self._split_ignoring_quotes(start)
        stop = start + 1
        while stop < len(self._lines) and not self._starts_a_row(self._lines[stop], cells):
            stop += 1
        last_filled = max((index for index in range(start, stop) if self._lines[index].strip()), default=start)
        if self._may_be_unquoted and last_filled == start:
            return Line(start + 1, cells), stop
        extent = f" (lines {start + 1} to {last_filled + 1})" if last_filled > start else ""
        return Line(start + 1, [], f"has an unmatched quote{extent}: write a quote inside a quoted cell twice"), stop

    def _parse_strictly(self, start: int) -> tuple[list[str], int] | None:
        """A row's cells and the index of the line after it. None if its quotes are wrong."""
        for escape in (None, "\\"):  # R writes a quote inside a cell as \"
            following = (self._lines[index] for index in range(start, len(self._lines)))
            reader = csv.reader(
                following,
                delimiter=self._delimiter,
                skipinitialspace=not self._may_be_unquoted,
                escapechar=escape,
                strict=True,
            )
            cells = None
            with suppress(csv.Error):
                cells = next(reader)
            self._count_lines_read(reader.line_num)
            stop = start + reader.line_num
            if cells is not None:
                return cells, stop
            if '\\"' not in self._lines[stop - 1]:
                break
        return None

    def _count_lines_read(self, count: int) -> None:
        self._lines_allowed -= count
        if self._lines_allowed < 0:
            raise UnreadableError("has too many unmatched quotes to tell its rows apart, and was read no further")

    def _has_only_spaces_round_quotes(self, line: str) -> bool:
        """Whether a line is a right row but for spaces after closing quotes, which people type and csv refuses."""
        delimiter = re.escape(self._delimiter)
        cell = rf'(?: *+"(?:[^"]++|"")*+" *+|[^"{delimiter}\r\n]*+)'
        return re.fullmatch(rf"{cell}(?:{delimiter}{cell})*+[\r\n]*", line) is not None

    def _split_ignoring_quotes(self, index: int) -> list[str]:
        return self._lines[index].rstrip("\r\n").split(self._delimiter)

    def _joins_several_rows(self, start: int, stop: int) -> bool:
        """Whether a cell of several lines is really several rows, between two stray quotes that happen to pair."""
        if stop - start == 1 or self._width in (None, 1):
            return False
        possible_rows = []
        for index in range(start, stop):
            if self._lines[index].strip():
                possible_rows.append(self._split_ignoring_quotes(index))
                if len(possible_rows[-1]) != self._width:
                    return False
        # Real rows have cells of one shape in the first column that is not the quoted one.
        is_first_quoted = _first_quoted_cell(possible_rows[0]) == 0
        shapes = {_shape(cells[1 if is_first_quoted else 0]) for cells in possible_rows}
        if self._may_be_unquoted:
            return len(shapes) == 1 or shapes == {"code", "name"}
        # Prose has commas too, so here it takes more: ids, and either a third column or a third row.
        return shapes == {"code"} and (len(possible_rows) > 2 or len(possible_rows[0]) > 2)

    def _starts_a_row(self, line: str, bad_row: Sequence[str]) -> bool:
        """Whether a line looks like the start of a row, rather than more of the text of the bad row above it."""
        if not line.strip():
            return False
        if self._may_be_unquoted and (self._width == 1 or self._delimiter in line):
            return True
        cells = next(csv.reader([line], delimiter=self._delimiter))
        if bad_row[0].count('"') % 2:  # the text is the first column, so a row has no id to know it by
            opens_a_quote = cells[-1].endswith(("\r", "\n"))
            return opens_a_quote or (len(cells) == self._width and not cells[-1].startswith(" "))
        if len(cells) == 1 or _shape(cells[0]) != _shape(bad_row[0]):
            return False
        has_spaces_after_delimiters = len(bad_row) > 1 and bad_row[1].startswith(" ")
        return has_spaces_after_delimiters or not cells[1].startswith(" ")  # in prose, a space follows a comma


def _first_quoted_cell(cells: Sequence[str]) -> int:
    return next((index for index, cell in enumerate(cells) if cell.lstrip().startswith('"')), 0)


def _shape(cell: str) -> Literal["prose", "code", "name", "other"]:
    """A rough class of a cell, for comparing a line with a row. A `code` has a digit, and a `name` has none."""
    text = cell.strip('" ')
    if len(text.split(maxsplit=_MAX_LABEL_WORDS)) > _MAX_LABEL_WORDS:
        return "prose"
    if not text or text.endswith((".", ")", ":")):
        return "other"  # an indent, or a list's number
    return "code" if any(map(str.isdigit, text)) else "name"
