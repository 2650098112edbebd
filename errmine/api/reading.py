"""Read documents, and tables of languages, from files and from records."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from errmine.languages import Languages, bundled_languages
from errmine.records import Document, Failure

if TYPE_CHECKING:
    from errmine.corpus.formats import TrackedChanges

FilePath = str | os.PathLike[str]


def read(
    *paths: FilePath,
    metadata: FilePath | None = None,
    encoding: str | None = None,
    languages: Languages | None = None,
    where: str | Iterable[str] = (),
    text_column: str | None = None,
    l1_column: str | None = None,
    author_column: str | None = None,
    tracked_changes: TrackedChanges = "original",
) -> Iterator[Document | Failure]:
    """The documents in files, folders and zips, with a Failure in place of any that can't be read.

    The keywords are the command line's input options. `where` is one filter or several, such as `level>=B2`.
    """
    from errmine.corpus.formats import Options
    from errmine.corpus.loader import Loader
    from errmine.corpus.tables import WantedColumns
    from errmine.filters import filtered, parse_filter

    conditions = [where] if isinstance(where, str) else where
    filters = [parse_filter(condition) for condition in conditions]
    loader = Loader(
        metadata=None if metadata is None else Path(metadata),
        options=Options(encoding, tracked_changes),
        columns=WantedColumns(text=text_column, l1=l1_column, author=author_column),
        languages=languages or bundled_languages(),
    )
    items = loader.read(os.fspath(path) for path in paths)
    return filtered(items, filters, loader.languages)


def from_records(
    records: Iterable[Mapping[str, Any]] | Any,
    *,
    text_column: str | None = None,
    l1_column: str | None = None,
    author_column: str | None = None,
    languages: Languages | None = None,
) -> Iterator[Document | Failure]:
    """The documents in a pandas DataFrame, or in dicts, whose columns are read as a file's are.

    Without an `id` column, a document's id is its label in the frame's index, or its dict's number from 0.
    """
    from errmine.corpus.loader import Loader
    from errmine.corpus.tables import WantedColumns, in_memory

    columns = WantedColumns(text=text_column, l1=l1_column, author=author_column)
    loader = Loader(columns=columns, languages=languages or bundled_languages())
    return loader.read_records(in_memory.numbered(records))


def read_languages(table: FilePath) -> Languages:
    """The bundled language table, extended by a sheet with the columns `name`, `family` and `codes`."""
    from errmine.corpus.metadata import sheet_rows
    from errmine.labels import cell_text

    rows = []
    for cells in sheet_rows(Path(table), "name"):
        row = {column: cell_text(cell) for column, cell in cells.items()}
        if row.get("name"):
            rows.append(row)
    return bundled_languages().extended(rows)
