"""Excel and OpenDocument workbooks. Each sheet is a table of its own."""

import io
import logging
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import python_calamine as calamine

from errmine.corpus import limits
from errmine.corpus.errors import UnreadableError
from errmine.corpus.files import File
from errmine.corpus.tables import grids, headers, workbook_size
from errmine.corpus.tables.grids import Line, Row
from errmine.corpus.tables.headers import Wanted
from errmine.records import Failure

log = logging.getLogger("errmine")
_CODEBOOK = re.compile(r"code ?book|legend|key|read ?me|instructions|(data )?dictionary|variables|about", re.IGNORECASE)


def rows(file: File, wanted: Wanted) -> Iterator[Row | Failure]:
    sheets = _sheets(file)
    if not sheets:
        raise UnreadableError("is empty")
    openings = {name: [line.cells for line in lines[: grids.SAMPLE_ROWS]] for name, lines in sheets.items()}
    candidates = [name for name in sheets if not _CODEBOOK.fullmatch(name.strip())] or list(sheets)
    found = {name: index for name in candidates if (index := grids.find_header(openings[name], wanted)) is not None}
    errors = {name: grids.no_header(openings[name], wanted) for name in sheets if name not in found}
    if not found:
        raise max((errors[name] for name in candidates), key=lambda error: error.holds_prose)
    for name, lines in sheets.items():
        if name in found:
            yield from _sheet_rows(file, name if len(found) > 1 else None, lines[found[name] :], wanted)
        elif wanted.needed == "text" and name in candidates and errors[name].holds_prose:
            yield Failure(f"{file.name}:{name}", str(errors[name]))
        elif name in candidates:
            log.warning("%s: skipped the sheet %s, as it %s", file.name, name, errors[name])


def _sheet_rows(file: File, sheet: str | None, lines: list[Line], wanted: Wanted) -> Iterator[Row | Failure]:
    """The rows under a header, which is the first line. `sheet` is None if no other sheet is read."""
    table = f"{file.name}:{sheet}" if sheet else file.name
    try:
        for row in grids.rows_under(table, lines[0].cells, islice(lines, 1, None), wanted):
            if sheet and isinstance(row, Row):
                row.cells.setdefault("sheet", sheet)
            yield row
    except UnreadableError as error:
        if not sheet:
            raise
        yield Failure(table, str(error))


def _sheets(file: File) -> dict[str, list[Line]]:
    """The filled rows of each sheet that has any."""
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
    lines = {top: Line(top + 1, cells) for top, cells in enumerate(grid) if grids.is_filled(cells)}
    # A student's name that is merged down the rows of their essays labels each of them.
    for (top, left), (bottom, _) in merged:
        label = grid[top][left] if top in lines and left < len(grid[top]) else ""
        if label and not headers.is_prose(str(label)):
            for row in grid[top + 1 : bottom + 1]:
                row[left] = label
    return list(lines.values())
