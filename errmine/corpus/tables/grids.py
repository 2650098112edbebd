"""Rows of cells -> named rows. Finds the header beneath any title."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from errmine import columns, dates, labels
from errmine.corpus.tables import headers
from errmine.corpus.tables.headers import Cells, NoSuchColumnError, Wanted
from errmine.records import Failure

log = logging.getLogger("errmine")
TITLE_ROWS = 20  # the header is sought in this many rows
SAMPLE_ROWS = 50  # and this many show what a column holds
_MAX_NAME_CHARACTERS = 200
_ESCAPED_RETURN = "_x000D_"  # Excel's, which some programs leave in the cells that they copy


class Row(NamedTuple):
    table: str  # the file, and the sheet where it has several
    line: int
    cells: dict[str, Any]  # by column
    header: tuple[str, ...] = ()  # the columns' names as the file has them

    @property
    def place(self) -> str:
        return f"{self.table}:{self.line}"


class Line(NamedTuple):
    """A row before its columns are named, or why it could not be split."""

    number: int
    cells: Cells
    fault: str | None = None


def is_filled(cells: Cells) -> bool:
    return any(cell is not None and str(cell).strip() for cell in cells)


def header_texts(cells: Cells) -> list[str]:
    return [" ".join(labels.cell_text(cell).split()) for cell in cells]


def find_header(rows: Sequence[Cells], wanted: Wanted) -> int | None:
    """The index of the header among a table's first filled rows.

    A title may name the needed column too, so the row that names most columns wins.
    """
    scores = dict[int, tuple[int, ...]]()
    for index, cells in enumerate(rows[:TITLE_ROWS]):
        texts = header_texts(cells)
        has_prose = any(map(headers.is_prose, texts))
        if has_prose and scores and _width(cells) >= max(_width(rows[found]) for found in scores) > 1:
            break  # the rows of data have begun
        claims = {i: claim for i, text in enumerate(texts) if (claim := _claim(text, wanted)) is not None}
        if not claims:
            continue
        position = min(claims, key=claims.__getitem__)
        if claims[position] == headers.CHOSEN or _heads_a_column(rows, index, position, claims[position]):
            meanings = {columns.resolve(text) for text in texts if _is_known(text)}
            known_columns, distinct_cells = len(meanings | {wanted.needed}), len(set(texts) - {""})
            has_plain_name = columns.tidy(texts[position]) == wanted.needed
            scores[index] = (known_columns, distinct_cells, -claims[position], has_plain_name)
    return max(scores, key=scores.__getitem__, default=None)


def rows_under(table: str, header: Cells, lines: Iterable[Line], wanted: Wanted) -> Iterator[Row | Failure]:
    """Name the cells of the lines that follow a header."""
    texts, remaining = header_texts(header), iter(lines)
    first = list(islice(remaining, SAMPLE_ROWS))
    sample = [line.cells for line in first if not line.fault and line.cells != header]
    positions = headers.column_positions(table, texts, sample, wanted)
    if wanted.needed not in positions:
        raise NoSuchColumnError(wanted, texts, sample)
    rows = _named(table, header, positions, chain(first, remaining))
    yield from _with_standard_dates(list(rows)) if "date" in positions else rows


def no_header(rows: Sequence[Cells], wanted: Wanted) -> NoSuchColumnError:
    """The error for rows without a header that has the needed column. It lists the likeliest header."""
    widths = [_width(cells) for cells in rows[:TITLE_ROWS]]
    if not widths:
        return NoSuchColumnError(wanted, [], [])
    index = widths.index(max(widths))
    return NoSuchColumnError(wanted, header_texts(rows[index]), rows[index + 1 :])


def _with_standard_dates(rows: list[Row | Failure]) -> list[Row | Failure]:
    """Write the `date` column as year-month-day. One 13/02/2024 in it shows how to read 01/02/2024."""
    dated = [row for row in rows if isinstance(row, Row)]
    texts = [dates.from_serial(labels.cell_text(row.cells["date"])) for row in dated]
    order = dates.order_of(texts)
    for row, text in zip(dated, texts, strict=True):
        row.cells["date"] = dates.standard(text, order)
    if unclear := next((row for row in dated if dates.is_ambiguous(row.cells["date"])), None):
        log.warning("%s: %s", unclear.place, dates.why_ambiguous(unclear.cells["date"]))
    return rows


def _named(table: str, header: Cells, positions: dict[str, int], lines: Iterable[Line]) -> Iterator[Row | Failure]:
    own_names = tuple(map(columns.tidy, header_texts(header)))
    for number, cells, fault in lines:
        if is_filled(cells[len(header) :]):
            fault = "has more cells than the header: is a separator in the text unquoted?"
        if fault:
            yield Failure(f"{table}:{number}", fault)
        elif cells != header:  # not the header again, as in sheets that were pasted together
            plain = [cell.replace(_ESCAPED_RETURN, "\r") if isinstance(cell, str) else cell for cell in cells]
            named = {name: plain[i] if i < len(plain) else None for name, i in positions.items()}
            yield Row(table, number, named, own_names)


def _heads_a_column(rows: Sequence[Cells], index: int, position: int, claim: int) -> bool:
    """Whether a cell that names the needed column heads it, and is no title, value or entry in a codebook."""
    row, later = rows[index], rows[index + 1 :]
    below = headers.values(later, position)
    has_prose_below = any(map(headers.is_prose, below))
    if claim == headers.HINTED:
        return has_prose_below and _width(row) >= _width(later[0])
    if has_prose_below:
        return True
    texts = header_texts(row)
    rows_above = [cells for cells in rows[:index] if _width(cells) >= max(_width(row), 2)]
    if rows_above and (any(map(headers.is_prose, texts)) or texts[position] in below[:1]):
        return False  # a value, such as `essay` in a column of genres
    if any(map(_is_known, below[:1])):
        return False  # a codebook lists the columns' names downwards
    is_under_a_name = any(map(_is_known, headers.values(rows_above[-1:], position)))
    return not is_under_a_name or sum(map(_is_known, texts)) > 1


def _claim(text: str, wanted: Wanted) -> int | None:
    is_chosen = wanted.choice(wanted.needed)
    return wanted.claim(text, wanted.needed) if text and (is_chosen or len(text) <= _MAX_NAME_CHARACTERS) else None


def _is_known(text: str) -> bool:
    return len(text) <= _MAX_NAME_CHARACTERS and bool(columns.known_name(text))


def _width(cells: Cells) -> int:
    return sum(is_filled([cell]) for cell in cells)
