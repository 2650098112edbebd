"""Read the rows of tables, with their columns under errmine's names. A format's module loads on first use."""

from collections.abc import Iterator
from importlib import import_module

from errmine.corpus.files import File
from errmine.corpus.tables.grids import Row
from errmine.corpus.tables.headers import NoSuchColumnError, WantedColumns
from errmine.records import Failure

__all__ = ["TABLE_FORMATS", "NoSuchColumnError", "Row", "WantedColumns", "is_json_lines", "is_table", "read_rows"]

# The module in this package for each ending of a file's name.
# It has `read(file: File, wanted: WantedColumns, encoding: str | None) -> Iterator[Row | Failure]`.
TABLE_FORMATS = {
    ".csv": "delimited",
    ".tsv": "delimited",
    ".xlsx": "workbooks",
    ".xlsm": "workbooks",
    ".xls": "workbooks",
    ".ods": "workbooks",
    ".jsonl": "json_rows",
    ".jsonl.gz": "json_rows",
    ".ndjson": "json_rows",
    ".ndjson.gz": "json_rows",
    ".json": "json_rows",
}


def is_table(file: File) -> bool:
    """Whether a file's name says that it is a table."""
    return _module_of(file) is not None


def is_json_lines(file: File) -> bool:
    """Whether a file's name says that it has a JSON object on each line."""
    return _module_of(file) == "json_rows" and file.suffix != ".json"


def read_rows(file: File, wanted: WantedColumns, encoding: str | None = None) -> Iterator[Row | Failure]:
    """Each row that is not blank, with a Failure in place of a damaged one.

    A file of an unknown extension is read as delimited text. Raises UnreadableError if the whole file is at fault.
    """
    reader = import_module(f"{__name__}.{_module_of(file) or 'delimited'}")
    yield from reader.read(file, wanted, encoding)


def _module_of(file: File) -> str | None:
    extension = file.suffix
    if extension == ".gz":
        extension = "".join(file.base.suffixes[-2:]).lower()
    return TABLE_FORMATS.get(extension)
