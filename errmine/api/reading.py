"""Read documents, and tables of languages, from files."""

import os
from collections.abc import Iterator
from pathlib import Path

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
