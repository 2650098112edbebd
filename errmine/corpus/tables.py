"""CSV, TSV, Excel and JSON Lines -> rows with tidy column names."""

import csv
import gzip
import io
import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

from errmine.corpus import limits
from errmine.corpus.limits import UnreadableError
from errmine.corpus.text import decode

Row = dict[str, Any]
Numbered = Iterator[tuple[int, Row | UnreadableError]]
SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl", ".jsonl.gz", ".ndjson")
_TITLE_ROWS = 20
_ALIASES = {
    "id": "answer_id|file|file_name|filename|document|doc_id|essay_id|path",
    "text": "essay|content",
    "l1": "native_language|language|mother_tongue|first_language|lang",
    "author": "writer|author_id|writer_id|student|student_id",
    "prompt": "question_id|title|topic",
    "level": "level_id|score_level",
}


class NoSuchColumnError(UnreadableError):
    pass


def read_rows(path: Path, needed: str, encoding: str | None = None) -> Numbered:
    """Each row that is not blank, with its line number. The header is the first row with the `needed` column."""
    name = path.name.lower()
    if name.endswith((".jsonl", ".jsonl.gz", ".ndjson")):
        with gzip.open(path) if name.endswith(".gz") else path.open("rb") as stream:
            yield from json_rows(stream, needed, encoding)  # type: ignore[arg-type]
        return
    limits.check_size(path.stat().st_size, limits.FILE_BYTES)
    yield from (
        _sheet_rows(path, needed) if name.endswith(".xlsx") else _csv_rows(decode(path.read_bytes(), encoding), needed)
    )


def json_rows(stream: io.BufferedReader, needed: str, encoding: str | None) -> Numbered:
    lines = io.TextIOWrapper(stream, encoding or json.detect_encoding(stream.peek(4)[:4]), "surrogateescape")
    for number, line in enumerate(iter(partial(lines.readline, limits.ROW_BYTES + 1), ""), 1):
        limits.check_size(len(line), limits.ROW_BYTES, f"characters on line {number}")
        if line.strip():
            yield number, _json_row(line, needed)


def _json_row(line: str, needed: str) -> Row | UnreadableError:
    try:
        fields = json.loads(line.removeprefix("\ufeff").encode())
    except UnicodeError:
        return UnreadableError("is not UTF-8: give --encoding")
    except (ValueError, RecursionError) as error:
        return UnreadableError(f"is not one JSON object on one line: {getattr(error, 'msg', 'nested too deeply')}")
    row = dict(zip(column_names(fields), fields.values(), strict=True)) if isinstance(fields, dict) else {}
    return row if needed in row else UnreadableError(f"has no `{needed}` field")


def column_names(header: Collection[object]) -> list[str]:
    """`Native language` becomes `l1`, unless another column has a better claim to that name."""
    names = ["_".join(str(cell or "").replace("-", " ").casefold().split()) for cell in header]
    for field, aliases in _ALIASES.items():
        if field not in names and (alias := next((a for a in aliases.split("|") if a in names), None)):
            names[names.index(alias)] = field
    return names


def _csv_rows(text: str, needed: str) -> Numbered:
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_BYTES))
    if not text.strip():
        raise UnreadableError("is empty")
    head = text[:100_000]
    readings = {mark: list(islice(_cells(head, mark, strict=False), _TITLE_ROWS)) for mark in ",;\t|"}
    widths = {
        mark: max((len(cells) for _, cells in rows if needed in column_names(cells)), default=0)
        for mark, rows in readings.items()
    }
    yield from _under_header(_cells(text, max(widths, key=widths.__getitem__), strict=True), needed)


def _cells(text: str, delimiter: str, strict: bool) -> Iterator[tuple[int, Sequence[object]]]:
    stream: IO[str] = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
    # Tab-separated files are often written without quoting, so a stray quote there is no fault.
    reader = csv.reader(
        stream, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=strict and delimiter != "\t"
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(f"has an unmatched quote in the row at line {line}, and was read no further") from error


def _sheet_rows(path: Path, needed: str) -> Numbered:
    import openpyxl

    limits.check_archive(path)
    with path.open("rb") as file:
        sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs record them wrongly
        usable = [s for s in sheets if any(needed in column_names(r) for r in islice(s.values, _TITLE_ROWS))]
        for sheet in usable or sheets[:1]:
            yield from _under_header(enumerate(sheet.values, 1), needed)


def _under_header(rows: Iterable[tuple[int, Sequence[object]]], needed: str) -> Numbered:
    filled = ((number, cells) for number, cells in rows if any(str(cell or "").strip() for cell in cells))
    header = next((cells for _, cells in islice(filled, _TITLE_ROWS) if needed in column_names(cells)), ())
    if not (names := column_names(header)):
        raise NoSuchColumnError(f"has no `{needed}` column" + " (or `file`)" * (needed == "id"))
    if repeated := [name for name in _ALIASES if names.count(name) > 1]:
        raise UnreadableError(f"has two `{repeated[0]}` columns")
    for number, cells in filled:
        if any(str(cell or "").strip() for cell in cells[len(names) :]):
            yield number, UnreadableError("has more cells than the header: is a separator in the text unquoted?")
        elif cells != header:  # not the header again, as in sheets that were pasted together
            yield number, {name: cell for name, cell in zip(names, cells, strict=False) if name}
