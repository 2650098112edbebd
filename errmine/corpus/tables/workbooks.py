"""Excel and OpenDocument workbooks. Each sheet is a table of its own."""

import io
import logging
import re
from collections.abc import Iterator
from typing import Any

import python_calamine as calamine

from errmine.corpus import limits
from errmine.corpus.errors import IS_EMPTY, UnreadableError
from errmine.corpus.files import File
from errmine.corpus.tables import grids, headers, workbook_size
from errmine.corpus.tables.grids import Line, Row
from errmine.corpus.tables.headers import NoSuchColumnError, WantedColumns
from errmine.records import Failure

log = logging.getLogger("errmine")
_CODEBOOK = re.compile(r"code ?book|legend|key|read ?me|instructions|(data )?dictionary|variables|about", re.IGNORECASE)


def read(file: File, wanted: WantedColumns, encoding: str | None) -> Iterator[Row | Failure]:
    """The rows of every sheet that has the needed column. A workbook states its own encoding."""
    sheets = _without_codebooks(_filled_sheets(file))
    if not sheets:
        raise UnreadableError(IS_EMPTY)
    header_indexes: dict[str, int] = {}
    errors: dict[str, NoSuchColumnError] = {}
    for name, lines in sheets.items():
        opening = [line.cells for line in lines[: grids.SAMPLE_ROWS]]
        index = grids.find_header(opening, wanted)
        if index is None:
            errors[name] = grids.no_header_error(opening, wanted)
        else:
            header_indexes[name] = index
    if not header_indexes:
        raise max(errors.values(), key=lambda error: error.holds_prose)
    has_several_tables = len(header_indexes) > 1
    for name, lines in sheets.items():
        if name in header_indexes:
            header, *body = lines[header_indexes[name] :]
            if has_several_tables:
                yield from _rows_of_one_sheet(file, name, header, body, wanted)
            else:
                yield from grids.rows_under(file.name, header.cells, body, wanted)
        elif wanted.needed == "text" and errors[name].holds_prose:
            yield Failure(f"{file.name}:{name}", str(errors[name]))
        else:
            log.warning("%s: skipped the sheet %s, as it %s", file.name, name, errors[name])


def _rows_of_one_sheet(
    file: File, sheet: str, header: Line, body: list[Line], wanted: WantedColumns
) -> Iterator[Row | Failure]:
    """The rows of one of several sheets, labelled with its name. A fault in it does not stop the others."""
    table = f"{file.name}:{sheet}"
    try:
        for row in grids.rows_under(table, header.cells, body, wanted):
            if isinstance(row, Row):
                row.cells.setdefault("sheet", sheet)
            yield row
    except UnreadableError as error:
        yield Failure(table, str(error))


def _without_codebooks(sheets: dict[str, list[Line]]) -> dict[str, list[Line]]:
    """Leave out the sheets that are named as explanations of the data, unless there are no others."""
    return {name: lines for name, lines in sheets.items() if not _CODEBOOK.fullmatch(name.strip())} or sheets


def _filled_sheets(file: File) -> dict[str, list[Line]]:
    """The filled rows of each sheet that has any, by the sheet's name."""
    data = file.read(limits.FILE_BYTES)
    if not data:
        return {}
    workbook_size.check(data)
    try:
        with calamine.load_workbook(io.BytesIO(data)) as workbook:
            names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
            sheets = {name: _lines(workbook, name) for name in names}
    except calamine.PasswordError as error:
        raise UnreadableError("is locked with a password: save a copy without one") from error
    return {name: lines for name, lines in sheets.items() if lines}


def _lines(workbook: calamine.CalamineWorkbook, name: str) -> list[Line]:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except calamine.MergedCellsNotSupported:
        sheet, merged = workbook.get_sheet_by_name(name, load_merged_cells=False), []
    grid: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    lines = grids.filled_lines(grid)  # they share their cells with the grid
    for (top, left), (bottom, _) in merged:
        _copy_label_down(grid[top : bottom + 1], left)
    return lines


def _copy_label_down(rows: list[list[Any]], position: int) -> None:
    """Give each row of a merged cell its label, such as a student's name beside all their essays."""
    label = rows[0][position] if rows and position < len(rows[0]) else ""
    if label and not headers.is_prose(str(label)):
        for row in rows[1:]:
            row[position] = label
