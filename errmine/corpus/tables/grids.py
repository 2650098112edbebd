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
    scores = dict[int, tuple[int, int, int]]()
    for index, cells in enumerate(rows[:TITLE_ROWS]):
        texts = header_texts(cells)
        has_prose = any(map(headers.is_prose, texts))
        if has_prose and scores and _width(cells) >= max(_width(rows[found]) for found in scores) > 1:
            break  # the rows of data have begun
        claims = {i: claim for i, text in enumerate(texts) if (claim := _claim(text, wanted)) is not None}
        if not claims:
            continue
        position = min(claims, key=claims.__getitem__)
        if claims[position] == headers.CHOSEN or _heads_a_column(rows, index, position, claims[position], has_prose):
            meanings = {columns.resolve(text) for text in texts if _is_known(text)}
            scores[index] = (len(meanings | {wanted.needed}), len(set(texts) - {""}), -claims[position])
    return max(scores, key=scores.__getitem__, default=None)


def rows_under(table: str, header: Cells, lines: Iterable[Line], wanted: Wanted) -> Iterator[Row | Failure]:
    """Name the cells of the lines that follow a header."""
    texts, remaining = header_texts(header), iter(lines)
    first = list(islice(remaining, SAMPLE_ROWS))
    sample = [line.cells for line in first if not line.fault and line.cells != header]
    names = headers.column_names(table, texts, sample, wanted)
    if wanted.needed not in names:
        raise NoSuchColumnError(wanted, texts, sample)
    rows = _named(table, header, names, chain(first, remaining))
    yield from _with_standard_dates(list(rows)) if "date" in names else rows


def no_header(rows: Sequence[Cells], wanted: Wanted) -> NoSuchColumnError:
    """The error for rows without a header that has the needed column. It lists the likeliest header."""
    widths = [_width(cells) for cells in rows[:TITLE_ROWS]]
    if not widths:
        return NoSuchColumnError(wanted, [], [])
    index = widths.index(max(widths))
    return NoSuchColumnError(wanted, header_texts(rows[index]), rows[index + 1 :])


def named_cells(names: Sequence[str], cells: Iterable[Any]) -> dict[str, Any]:
    """A column named `l1=spoken_at_home` is known by both names."""
    named = {}
    for name, cell in zip(names, cells, strict=False):
        column, _, own_name = name.partition("=")
        if own_name and column in columns.ALIASES:
            named[column] = named[own_name] = cell
        elif name:
            named[name] = cell
    return named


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


def _named(table: str, header: Cells, names: Sequence[str], lines: Iterable[Line]) -> Iterator[Row | Failure]:
    own_names = tuple(map(columns.tidy, header_texts(header)))
    for number, cells, fault in lines:
        if is_filled(cells[len(names) :]):
            fault = "has more cells than the header: is a separator in the text unquoted?"
        if fault:
            yield Failure(f"{table}:{number}", fault)
        elif cells != header:  # not the header again, as in sheets that were pasted together
            plain = (cell.replace(_ESCAPED_RETURN, "\r") if isinstance(cell, str) else cell for cell in cells)
            yield Row(table, number, named_cells(names, chain(plain, [None] * len(names))), own_names)


def _heads_a_column(rows: Sequence[Cells], index: int, position: int, claim: int, has_prose: bool) -> bool:
    """Whether a cell that names the needed column heads it, and is no title, value or entry in a codebook."""
    below = headers.values(rows[index + 1 :], position)
    above = [cells for cells in rows[:index] if _width(cells) >= max(_width(rows[index]), 2)]
    if claim == headers.HINTED and any(_width(cells) > _width(rows[index]) for cells in rows[index + 1 : index + 2]):
        return False
    if any(map(headers.is_prose, below)):
        return True
    is_value = above and (has_prose or labels.cell_text(rows[index][position]) in below[:1])
    neighbours = [*below[:1], *headers.values(above[-1:], position)]
    names_others = sum(map(_is_known, header_texts(rows[index]))) > 1 and not any(map(_is_known, below[:1]))
    is_entry = any(map(_is_known, neighbours)) and not names_others
    return not (is_value or is_entry or claim == headers.HINTED)


def _claim(text: str, wanted: Wanted) -> int | None:
    is_chosen = wanted.choice(wanted.needed)
    return wanted.claim(text, wanted.needed) if text and (is_chosen or len(text) <= 200) else None


def _is_known(text: str) -> bool:
    return len(text) <= 200 and bool(columns.known_name(text))


def _width(cells: Cells) -> int:
    return sum(is_filled([cell]) for cell in cells)
