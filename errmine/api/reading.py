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
    from errmine.corpus.tables import Wanted
    from errmine.filters import filtered, parse_filter

    filters = [parse_filter(text) for text in ([where] if isinstance(where, str) else where)]
    reader = Loader(
        None if metadata is None else Path(metadata),
        Options(encoding, tracked_changes),
        Wanted(text=text_column, l1=l1_column, author=author_column),
        languages or bundled_languages(),
    )
    return filtered(reader.read(os.fspath(path) for path in paths), filters, reader.languages)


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
    from errmine.corpus.tables import Wanted, json_rows

    columns = Wanted(text=text_column, l1=l1_column, author=author_column)
    reader = Loader(columns=columns, languages=languages or bundled_languages())
    return reader.read_records(json_rows.numbered(records))


def read_languages(table: FilePath) -> Languages:
    """The bundled language table, extended by a sheet with the columns `name`, `family` and `codes`."""
    from errmine.corpus.metadata import sheet_rows
    from errmine.labels import cell_text

    rows = ({column: cell_text(cell) for column, cell in row.items()} for row in sheet_rows(Path(table), "name"))
    return bundled_languages().extended(row for row in rows if row.get("name"))
