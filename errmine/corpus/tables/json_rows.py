"""Tables in JSON: an object on each line, or an array of objects. Each object's keys are its header."""

import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import IO, Any, NamedTuple, cast

from errmine import columns
from errmine.corpus import limits
from errmine.corpus.decoding import BYTE_ORDER_MARK, parse_json
from errmine.corpus.errors import UnreadableError
from errmine.corpus.files import File
from errmine.corpus.tables import grids, headers
from errmine.corpus.tables.grids import Row
from errmine.corpus.tables.headers import NoSuchColumnError, WantedColumns
from errmine.records import Failure

Record = Mapping[Any, Any] | UnreadableError  # an object, or why a line is not one

_ARRAY_OF_OBJECTS = re.compile(rb"(\xef\xbb\xbf)?\s*\[\s*\{")
_OPENING_BYTES = 64
_MAX_REMEMBERED_HEADERS = 1000


class _Header(NamedTuple):
    """What the keys of a record mean."""

    keys: dict[str, Any]  # by column
    own_names: tuple[str, ...]


def read(file: File, wanted: WantedColumns, encoding: str | None) -> Iterator[Row | Failure]:
    """The rows of a JSON file. JSON Lines is read a line at a time, so that a corpus may be of any size."""
    if file.suffix == ".json" or _ARRAY_OF_OBJECTS.match(file.first_bytes(_OPENING_BYTES)):
        yield from _from_text(file.name, file.text(encoding), wanted)
        return
    with file.open() as stream:
        yield from from_stream(file.name, _unpacked(stream) if file.suffix == ".gz" else stream, wanted, encoding)


def from_stream(table: str, stream: IO[bytes], wanted: WantedColumns, encoding: str | None) -> Iterator[Row | Failure]:
    """The rows in a buffered stream of JSON Lines. `table` names it in ids and messages."""
    buffered = cast(io.BufferedReader, stream)
    encoding = encoding or json.detect_encoding(buffered.peek(4)[:4])
    lines = io.TextIOWrapper(buffered, encoding, errors="surrogateescape")  # so a bad byte costs only its line
    yield from from_records(table, _line_records(lines), wanted)


def from_records(table: str, records: Iterable[tuple[int, Record]], wanted: WantedColumns) -> Iterator[Row | Failure]:
    """A row for each numbered record, with its keys turned into columns as a table's header would be."""
    remaining = iter(records)
    first = list(islice(remaining, grids.SAMPLE_ROWS))
    sample = _objects_among(first)
    known_headers: dict[tuple[Any, ...], _Header] = {}
    for number, record in chain(first, remaining):
        if isinstance(record, UnreadableError):
            yield Failure(f"{table}:{number}", str(record))
            continue
        keys = tuple(record)
        header = known_headers.get(keys)
        if header is None:
            if len(known_headers) >= _MAX_REMEMBERED_HEADERS:
                known_headers.clear()
            header = known_headers[keys] = _header_of(table, record, sample, wanted)
        if wanted.needed in header.keys:
            cells = {column: record[key] for column, key in header.keys.items()}
            yield Row(table, number, cells, header.own_names)
        else:
            yield Failure(f"{table}:{number}", str(_no_such_column(record, wanted)))


def as_record(content: object) -> Record:
    """The content if it has named fields, and otherwise the error that says so."""
    return content if isinstance(content, (dict, Mapping)) else UnreadableError("is not a record of named fields")


def _unpacked(stream: IO[bytes]) -> IO[bytes]:
    import gzip

    return cast(IO[bytes], gzip.GzipFile(fileobj=stream))


def _from_text(table: str, text: str, wanted: WantedColumns) -> Iterator[Row | Failure]:
    records = _text_records(text)
    sample = _objects_among(records[: grids.SAMPLE_ROWS])
    has_needed_column = any(wanted.claim(key, wanted.needed) is not None for record in sample for key in record)
    if not has_needed_column:  # the file holds something else, so one message serves for all its records
        raise _no_such_column(sample[0] if sample else {}, wanted)
    return from_records(table, records, wanted)


def _text_records(text: str) -> list[tuple[int, Record]]:
    """The records in a .json file, which may hold an array of them, only one, or JSON Lines."""
    try:
        content = parse_json(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise UnreadableError(f"is not JSON, at line {error.lineno}: {error.msg}") from error
        return list(_line_records(io.StringIO(text, newline=None)))
    except ValueError as error:
        raise UnreadableError("has a number with too many digits") from error
    elements = content if isinstance(content, list) else [content]
    return list(enumerate(map(as_record, elements), 1))


def _line_records(lines: IO[str]) -> Iterator[tuple[int, Record]]:
    """The record on each line that is not blank, with the line's number."""
    limit = limits.JSON_LINE_CHARACTERS
    for number, line in enumerate(iter(lambda: lines.readline(limit + 1), ""), 1):
        if len(line) > limit and not line.endswith("\n"):
            yield number, limits.over_limit(limit, "characters on a line")
            while line and not line.endswith("\n"):
                line = lines.readline(limits.MILLION)
        elif not line.isspace():
            yield number, _line_record(line)


def _line_record(line: str) -> Record:
    try:
        if not line.isascii():
            line.encode()  # fails on the stand-in for a byte that could not be decoded
        return as_record(parse_json(line.removeprefix(BYTE_ORDER_MARK)))
    except UnicodeError:
        return UnreadableError("is not UTF-8: give --encoding")
    except (ValueError, RecursionError) as error:
        return UnreadableError(f"is not one JSON object on one line: {getattr(error, 'msg', 'it is too large')}")


def _objects_among(records: Iterable[tuple[int, Record]]) -> list[Mapping[Any, Any]]:
    return [record for _, record in records if not isinstance(record, UnreadableError)]


def _header_of(
    table: str, record: Mapping[Any, Any], sample: list[Mapping[Any, Any]], wanted: WantedColumns
) -> _Header:
    keys = tuple(record)
    names = grids.header_texts(keys)
    rows_with_these_keys = [list(other.values()) for other in (record, *sample) if tuple(other) == keys]
    positions = headers.column_positions(table, names, rows_with_these_keys, wanted)
    keys_by_column = {column: keys[position] for column, position in positions.items()}
    return _Header(keys_by_column, tuple(map(columns.tidy, names)))


def _no_such_column(record: Mapping[Any, Any], wanted: WantedColumns) -> NoSuchColumnError:
    return NoSuchColumnError(wanted, grids.header_texts(list(record)), [list(record.values())])
