"""Tables of any format -> rows, with their columns named by errmine's rules."""

import re
from collections.abc import Iterator

from errmine.corpus import limits
from errmine.corpus.decoding import decode
from errmine.corpus.errors import UnreadableError
from errmine.corpus.files import File
from errmine.corpus.tables import delimited, json_rows
from errmine.corpus.tables.grids import Row
from errmine.corpus.tables.headers import NoSuchColumnError, Wanted
from errmine.records import Failure

__all__ = ["NoSuchColumnError", "Row", "Wanted", "is_json_lines", "is_table", "read_rows"]

_DELIMITED = (".csv", ".tsv")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_JSON_LINES = (".jsonl", ".jsonl.gz", ".ndjson", ".ndjson.gz")
_JSON_ARRAY = re.compile(rb"(\xef\xbb\xbf)?\s*\[\s*\{")


def is_table(file: File) -> bool:
    return file.suffix in (*_DELIMITED, *_WORKBOOKS, ".json") or is_json_lines(file)


def is_json_lines(file: File) -> bool:
    return file.base.name.lower().endswith(_JSON_LINES)


def read_rows(file: File, wanted: Wanted, encoding: str | None = None) -> Iterator[Row | Failure]:
    """Each row that is not blank, with a Failure in place of a damaged one.

    A file of any other extension is read as delimited text. Raises UnreadableError where the whole file is at fault.
    """
    if is_json_lines(file) and not _JSON_ARRAY.match(file.opening(64)):
        yield from json_rows.from_file(file, wanted, encoding)
    elif file.suffix in _WORKBOOKS:
        from errmine.corpus.tables import workbooks

        yield from workbooks.rows(file, wanted)
    else:
        text = decode(file.read(limits.FILE_BYTES), encoding)
        if not text.strip():
            raise UnreadableError("is empty")
        read = json_rows.from_text if file.suffix == ".json" or is_json_lines(file) else delimited.rows
        yield from read(file.name, text, wanted)
