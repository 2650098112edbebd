"""JSON Lines, JSON arrays, and records that are in memory already."""

import gzip
import io
import json
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, islice
from typing import IO, Any, cast

from errmine import columns
from errmine.corpus import limits
from errmine.corpus.errors import UnreadableError
from errmine.corpus.files import File
from errmine.corpus.tables import grids, headers
from errmine.corpus.tables.grids import Row
from errmine.corpus.tables.headers import NoSuchColumnError, Wanted
from errmine.records import Failure

Record = Mapping[Any, Any] | UnreadableError
_MAX_LAYOUTS = 1000  # sets of keys whose columns are remembered


def from_file(file: File, wanted: Wanted, encoding: str | None) -> Iterator[Row | Failure]:
    with file.open() as stream:
        unpacked = gzip.open(stream) if file.suffix == ".gz" else stream  # noqa: SIM115
        yield from from_stream(file.name, cast(IO[bytes], unpacked), wanted, encoding)


def from_stream(table: str, stream: IO[bytes], wanted: Wanted, encoding: str | None) -> Iterator[Row | Failure]:
    """Read JSON Lines a line at a time, so that a corpus may be of any size."""
    buffered = cast(io.BufferedReader, stream)
    lines = io.TextIOWrapper(buffered, encoding or json.detect_encoding(buffered.peek(4)[:4]), "surrogateescape")
    yield from from_records(table, _line_records(lines), wanted)


def from_text(table: str, text: str, wanted: Wanted) -> Iterator[Row | Failure]:
    """Read a .json file: an array of records, one record, or JSON Lines under that name."""
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise UnreadableError(f"is not JSON, at line {error.lineno}: {error.msg}") from error
        records = list(_line_records(io.StringIO(text, newline=None)))
    else:
        records = list(enumerate(map(_as_record, content if isinstance(content, list) else [content]), 1))
    sample = [record for _, record in records[: grids.SAMPLE_ROWS] if isinstance(record, Mapping)]
    if all(wanted.claim(key, wanted.needed) is None for record in sample for key in record):
        first = sample[0] if sample else {}
        raise NoSuchColumnError(wanted, list(first), [list(first.values())])
    yield from from_records(table, records, wanted)


def from_records(table: str, records: Iterable[tuple[int, Record]], wanted: Wanted) -> Iterator[Row | Failure]:
    """Name the fields of numbered records, as a header's are."""
    remaining = iter(records)
    first = list(islice(remaining, grids.SAMPLE_ROWS))
    sample = [record for _, record in first if isinstance(record, Mapping)]
    layouts = dict[tuple[Any, ...], tuple[dict[str, int], tuple[str, ...]]]()
    for number, record in chain(first, remaining):
        if isinstance(record, UnreadableError):
            yield Failure(f"{table}:{number}", str(record))
            continue
        keys = tuple(record)
        if keys not in layouts:
            if len(layouts) >= _MAX_LAYOUTS:
                layouts.clear()
            alike = [list(other.values()) for other in (record, *sample) if tuple(other) == keys]
            texts = grids.header_texts(keys)
            layouts[keys] = headers.column_positions(table, texts, alike, wanted), tuple(map(columns.tidy, texts))
        (positions, header), cells = layouts[keys], list(record.values())
        if wanted.needed in positions:
            yield Row(table, number, {name: cells[position] for name, position in positions.items()}, header)
        else:
            error = NoSuchColumnError(wanted, grids.header_texts(keys), [cells])
            yield Failure(f"{table}:{number}", str(error))


def numbered(records: Any) -> Iterator[tuple[Any, Record]]:
    """Number dicts from 0, or a pandas DataFrame's rows by its index. An index with a name is a column too."""
    if not hasattr(records, "itertuples"):
        yield from enumerate(map(_as_record, records))
        return
    named = [name for name in records.index.names if name is not None and name not in records.columns]
    frame = records.reset_index(named) if named else records
    if repeated := list(frame.columns[frame.columns.duplicated()]):
        raise UnreadableError(f"has two `{repeated[0]}` columns: rename one")
    rows = (map(_plain, row) for row in frame.itertuples(index=False, name=None))
    yield from zip(records.index, (dict(zip(frame.columns, row, strict=True)) for row in rows), strict=True)


def _plain(cell: Any) -> Any:
    """A frame that was read from Parquet holds its lists as arrays."""
    return cell.tolist() if getattr(cell, "ndim", 0) else cell


def _line_records(lines: IO[str]) -> Iterator[tuple[int, Record]]:
    read_line = partial(lines.readline, limits.ROW_BYTES + 1)
    for number, line in enumerate(iter(read_line, ""), 1):
        try:
            limits.check_size(len(line.rstrip("\n")), limits.ROW_BYTES, "characters on a line")
        except UnreadableError as error:
            yield number, error
            while line and not line.endswith("\n"):
                line = lines.readline(limits.MEGABYTE)
        else:
            if line.strip():
                yield number, _parsed(line)


def _parsed(line: str) -> Record:
    try:
        return _as_record(json.loads(line.removeprefix("\ufeff").encode()))
    except UnicodeError:
        return UnreadableError("is not UTF-8: give --encoding")
    except (ValueError, RecursionError) as error:
        return UnreadableError(f"is not one JSON object on one line: {getattr(error, 'msg', 'it is too large')}")


def _as_record(content: object) -> Record:
    return content if isinstance(content, Mapping) else UnreadableError("is not a record of named fields")
