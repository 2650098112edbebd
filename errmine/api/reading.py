"""Read documents, and tables of languages, from files."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from errmine.languages import Languages, bundled_languages
from errmine.records import Document, Failure

Source = str | os.PathLike[str]


def read(
    *paths: Source, metadata: Source | None = None, encoding: str | None = None, languages: Languages | None = None
) -> Iterator[Document | Failure]:
    """The documents in files and folders, with a Failure in place of any that can't be read."""
    from errmine.corpus.reader import Reader

    reader = Reader(None if metadata is None else Path(metadata), encoding, languages or bundled_languages())
    return reader.read(os.fspath(path) for path in paths)


def read_languages(table: Source) -> Languages:
    """The bundled language table, extended by a sheet with the columns `name`, `family` and `codes`."""
    from errmine.corpus.metadata import sheet_rows
    from errmine.corpus.rows import cell

    rows = ({column: cell(value) for column, value in row.items()} for row in sheet_rows(Path(table), "name"))
    return bundled_languages().extended(row for row in rows if row.get("name"))


def from_records(records: Iterable[Mapping[str, Any]] | Any) -> Iterator[Document | Failure]:
    """The documents in a pandas DataFrame or in dicts, whose columns are read as a file's are."""
    from errmine.corpus import rows, tables
    from errmine.labels import Normalizer

    normalize = Normalizer()
    dicts = records.to_dict("records") if hasattr(records, "to_dict") else records
    named = (dict(zip(tables.column_names(row), row.values(), strict=True)) for row in dicts)
    for item in rows.documents("row", enumerate(named)):
        yield normalize(item) if isinstance(item, Document) else item
