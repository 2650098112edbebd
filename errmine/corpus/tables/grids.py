"""Turn a grid of cells into rows with named columns. The header may have title rows above it."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from errmine import columns, dates, labels
from errmine.corpus.tables import headers
from errmine.corpus.tables.headers import Cells, Claim, NoSuchColumnError, WantedColumns
from errmine.records import Failure

log = logging.getLogger("errmine")

TITLE_ROWS = 20  # the header is sought in this many rows
SAMPLE_ROWS = 50  # and this many show what a column holds
_MAX_NAME_CHARACTERS = 200
_ESCAPED_RETURN = "_x000D_"  # Excel's, which some programs leave in the cells that they copy


class Row(NamedTuple):
    """A row of a table, with its cells under the names of their columns."""

    table: str  # the file, and the sheet where it has several
    line: int
    cells: dict[str, Any]
    header: tuple[str, ...] = ()  # the columns' names as the file has them, tidied

    @property
    def place(self) -> str:
        """Where the row is, as `FILE:LINE`."""
        return f"{self.table}:{self.line}"


class Line(NamedTuple):
    """A row before its columns are named."""

    number: int
    cells: Cells
    fault: str | None = None  # why it could not be split into cells


class _HeaderScore(NamedTuple):
    """How much a row looks like a header. Scores are compared field by field, and higher is better."""

    known_columns: int
    distinct_cells: int
    sureness: int  # of its claim to the needed column
    has_exact_name: bool  # for the needed column


def rows(table: str, grid: Iterable[Cells], wanted: WantedColumns) -> Iterator[Row | Failure]:
    """Find the header in a grid, and yield the rows under it. Raises NoSuchColumnError if there is no header."""
    lines = filled_lines(grid)
    opening = [line.cells for line in lines[:SAMPLE_ROWS]]
    index = find_header(opening, wanted)
    if index is None:
        raise no_header_error(opening, wanted)
    return rows_under(table, lines[index].cells, lines[index + 1 :], wanted)


def filled_lines(grid: Iterable[Cells]) -> list[Line]:
    """The rows of a grid that are not blank, numbered from 1."""
    return [Line(number, cells) for number, cells in enumerate(grid, 1) if is_filled(cells)]


def is_filled(cells: Cells) -> bool:
    """Whether any cell holds more than white space."""
    return any(map(_is_filled_cell, cells))


def header_texts(cells: Cells) -> list[str]:
    """A row's cells as names, each on one line."""
    return [" ".join(labels.cell_text(cell).split()) for cell in cells]


def find_header(opening: Sequence[Cells], wanted: WantedColumns) -> int | None:
    """The index of the header among a table's first filled rows, or None.

    A title may name the needed column too, so the row that names most columns wins.
    """
    scores: dict[int, _HeaderScore] = {}
    for index, cells in enumerate(opening[:TITLE_ROWS]):
        widest_header = max((_width(opening[found]) for found in scores), default=0)
        if 1 < widest_header <= _width(cells) and _has_prose(cells):
            break  # the rows of data have begun
        if score := _header_score(opening, index, wanted):
            scores[index] = score
    return max(scores, key=lambda index: scores[index], default=None)


def rows_under(table: str, header: Cells, lines: Iterable[Line], wanted: WantedColumns) -> Iterator[Row | Failure]:
    """Name the cells of the lines that follow a header."""
    names, remaining = header_texts(header), iter(lines)
    first = list(islice(remaining, SAMPLE_ROWS))
    sample = [line.cells for line in first if not line.fault and line.cells != header]
    positions = headers.column_positions(table, names, sample, wanted)
    if wanted.needed not in positions:
        raise NoSuchColumnError(wanted, names, sample)
    named_rows = _named_rows(table, header, positions, chain(first, remaining))
    yield from _with_standard_dates(list(named_rows)) if "date" in positions else named_rows


def no_header_error(opening: Sequence[Cells], wanted: WantedColumns) -> NoSuchColumnError:
    """The error for a table in which no row names the needed column. It lists the widest row as the header."""
    widths = [_width(cells) for cells in opening[:TITLE_ROWS]]
    if not widths:
        return NoSuchColumnError(wanted, [], [])
    widest = widths.index(max(widths))
    return NoSuchColumnError(wanted, header_texts(opening[widest]), opening[widest + 1 :])


def _named_rows(table: str, header: Cells, positions: dict[str, int], lines: Iterable[Line]) -> Iterator[Row | Failure]:
    own_names = tuple(map(columns.tidy, header_texts(header)))
    width = len(header)
    for number, cells, fault in lines:
        if len(cells) > width and is_filled(cells[width:]):
            fault = "has more cells than the header: is a separator in the text unquoted?"
        if fault:
            yield Failure(f"{table}:{number}", fault)
        elif cells != header:  # sheets that were pasted together repeat their header
            values = [cell.replace(_ESCAPED_RETURN, "\r") if isinstance(cell, str) else cell for cell in cells]
            values += [None] * (width - len(values))
            by_column = {column: values[position] for column, position in positions.items()}
            yield Row(table, number, by_column, own_names)


def _with_standard_dates(items: list[Row | Failure]) -> list[Row | Failure]:
    """Write the `date` column as year-month-day. One 13/02/2024 in it shows how to read 01/02/2024."""
    dated = [item for item in items if isinstance(item, Row)]
    texts = [dates.from_day_count(labels.cell_text(row.cells["date"])) for row in dated]
    order = dates.order_of(texts)
    for row, text in zip(dated, texts, strict=True):
        row.cells["date"] = dates.standard(text, order)
    if unclear := next((row for row in dated if dates.is_ambiguous(row.cells["date"])), None):
        log.warning("%s: %s", unclear.place, dates.why_ambiguous(unclear.cells["date"]))
    return items


def _header_score(opening: Sequence[Cells], index: int, wanted: WantedColumns) -> _HeaderScore | None:
    """Score a row as the header. None if it does not head the needed column."""
    names = header_texts(opening[index])
    is_chosen = wanted.choice(wanted.needed)  # a chosen header may be a whole question from a form
    usable = {at: name for at, name in enumerate(names) if name and (is_chosen or len(name) <= _MAX_NAME_CHARACTERS)}
    claims = headers.claims_to(wanted.needed, usable, wanted)
    if not claims:
        return None
    position = min(claims, key=lambda position: claims[position])
    if not _heads_a_column(opening, index, position, claims[position]):
        return None
    known_columns = {columns.resolve(name) for name in names if _is_known_name(name)} | {wanted.needed}
    return _HeaderScore(
        known_columns=len(known_columns),
        distinct_cells=len(set(names) - {""}),
        sureness=-claims[position],
        has_exact_name=columns.tidy(names[position]) == wanted.needed,
    )


def _heads_a_column(opening: Sequence[Cells], index: int, position: int, claim: Claim) -> bool:
    """Whether a cell that names the needed column is its header, and not a title, a value or a codebook's entry."""
    if claim == Claim.CHOSEN:
        return True
    row, rows_below = opening[index], opening[index + 1 :]
    values_below = headers.column_values(rows_below, position)
    has_prose_below = any(map(headers.is_prose, values_below))
    if claim == Claim.HINTED:
        return has_prose_below and _width(row) >= _width(rows_below[0])
    if has_prose_below:
        return True
    names = header_texts(row)
    next_value = values_below[0] if values_below else ""
    full_rows_above = [cells for cells in opening[:index] if _width(cells) >= max(_width(row), 2)]
    if full_rows_above and (_has_prose(row) or names[position] == next_value):
        return False  # a value, such as `essay` in a column of genres
    if _is_known_name(next_value):
        return False  # a codebook lists the columns' names downwards
    is_under_a_name = any(map(_is_known_name, headers.column_values(full_rows_above[-1:], position)))
    return not is_under_a_name or sum(map(_is_known_name, names)) > 1


def _has_prose(cells: Cells) -> bool:
    return any(map(headers.is_prose, header_texts(cells)))


def _is_known_name(text: str) -> bool:
    return len(text) <= _MAX_NAME_CHARACTERS and columns.known_name(text) is not None


def _is_filled_cell(cell: object) -> bool:
    return cell is not None and bool(str(cell).strip())


def _width(cells: Cells) -> int:
    """How many cells of a row are filled."""
    return sum(map(_is_filled_cell, cells))
