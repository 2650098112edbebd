"""A sheet of labels, whose rows are matched to documents by path, file name or id, or else by student."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from errmine import columns, labels
from errmine.corpus import tables
from errmine.corpus.errors import UnreadableError, explaining_errors
from errmine.corpus.files import File
from errmine.corpus.row_documents import metadata_in
from errmine.corpus.tables import NoSuchColumnError, WantedColumns
from errmine.labels import cell_text, short_list
from errmine.records import Document, ErrmineError, Failure

log = logging.getLogger("errmine")
Cells = Mapping[str, Any]  # a row, by column


def sheet_rows(sheet: Path | File, needed: str, l1: str | None = None, author: str | None = None) -> Iterator[Cells]:
    """The rows of a table that the whole run depends on. Any fault in it raises an ErrmineError.

    The header is the row that has the `needed` column. `l1` and `author` name those columns, if the user chose them.
    """
    file = sheet if isinstance(sheet, File) else File.named(sheet)
    try:
        with explaining_errors():
            for row in tables.read_rows(file, WantedColumns(needed, l1=l1, author=author)):
                if isinstance(row, Failure):
                    raise ErrmineError(f"{row.id}: {row.error}")
                yield row.cells
    except UnreadableError as error:
        raise ErrmineError(f"{file.name}: {error}") from error


def read_metadata(sheet: Path | File, l1: str | None = None, author: str | None = None) -> "Metadata":
    """Read a sheet with a row for each document or, if it has no column of files, for each student."""
    name = sheet.name if isinstance(sheet, File) else str(sheet)
    missing_columns = []
    for key in ("id", "author"):
        try:
            return Metadata(name, sheet_rows(sheet, key, l1, author), by_student=key == "author")
        except ErrmineError as error:
            if not isinstance(error.__cause__, NoSuchColumnError):
                raise
            missing_columns.append(error)
    raise missing_columns[0]  # its message names both columns


class Metadata:
    """Gives documents the labels in their rows, and reports the rows and documents that found no match."""

    def __init__(self, name: str, rows: Iterable[Cells], by_student: bool = False) -> None:
        """Each row names a document in its `id` column or, with `by_student`, a writer in its `author` column."""
        all_rows = list(rows)
        self._name = name
        self._by_student = by_student
        self._key_column = "author" if by_student else _column_of_files(all_rows)
        self._rows = self._rows_by_key(all_rows)
        self._first_matches: dict[str, str] = {}  # for each key that was used, the id of its first document
        self._without_a_row: list[str] = []

    def label_all(self, items: Iterable[Document | Failure]) -> Iterator[Document | Failure]:
        """Yield the items with their rows' labels added. After the last, warn of whatever found no match."""
        for item in items:
            yield self._label(item) if isinstance(item, Document) else item
        if self._without_a_row:
            log.warning("%s: no row for %s", self._name, short_list(self._without_a_row))
        unused = [row for key, row in self._rows.items() if key not in self._first_matches]
        if unused:
            log.warning("%s: no readable file for %s", self._name, short_list(map(self._subject, unused)))

    def _rows_by_key(self, rows: list[Cells]) -> dict[str, Cells]:
        by_key: dict[str, Cells] = {}
        counts: Counter[str] = Counter()
        for row in rows:
            key = self._key(self._subject(row))
            counts[key] += 1
            if key in by_key and self._labels(by_key[key]) != self._labels(row):
                raise ErrmineError(f"{self._name}: {self._subject(row)} has two rows that disagree")
            if key:
                by_key.setdefault(key, row)
        if unnamed := counts.pop("", 0):
            log.warning("%s: rows that name no %s: %d", self._name, "student" if self._by_student else "file", unnamed)
        if repeated := [key for key, count in counts.items() if count > 1]:
            log.warning("%s: repeated rows for %s", self._name, short_list(repeated))
        return by_key

    def _label(self, document: Document) -> Document:
        keys = _student_keys(document) if self._by_student else _file_keys(document)
        key = next((key for key in keys if key in self._rows), None)
        if key is None:
            self._without_a_row.append(document.id)
            return document
        first_match = self._first_matches.setdefault(key, document.id)
        if first_match != document.id and not self._by_student:
            raise ErrmineError(f"{self._name}: the row for {key} fits both {first_match} and {document.id}")
        return _with_labels(document, self._rows[key])

    def _subject(self, row: Cells) -> str:
        """The file or the student that a row is about, as the sheet spells it."""
        return cell_text(row.get(self._key_column))

    def _key(self, name: str) -> str:
        return _student_key(name) if self._by_student else _file_key(name)

    def _labels(self, row: Cells) -> dict[str, str]:
        others = (column for column in row if column != self._key_column)
        return {column: labels.comparable(cell_text(row[column])) for column in others}


def _with_labels(document: Document, row: Cells) -> Document:
    """Give a document the labels in a row. Where the row has no value, the document keeps its own."""
    metadata = dict(document.metadata)
    for column, label in metadata_in(row).items():
        if column not in metadata or not labels.is_missing(label):
            metadata[column] = label
    l1, author = labels.name_in(row.get("l1")), labels.name_in(row.get("author"))
    return replace(document, l1=l1 or document.l1, author=author or document.author, metadata=metadata)


def _file_key(name: str) -> str:
    """The form in which a sheet's file name is compared with a document's."""
    name = re.sub(r"^(\d+)\.0$", r"\1", name)  # pandas may save the id 7 as 7.0
    return labels.comparable(name).replace("\\", "/").removeprefix("./")


def _student_key(name: str) -> str:
    """The form in which students' names are compared. `Ruiz, Ana` and `Ana Ruiz` both give `anaruiz`."""
    surname, _, given_name = name.partition(",")
    return "".join(columns.words(f"{given_name} {surname}"))


def _file_keys(document: Document) -> Iterator[str]:
    """What a row may call a document, best first: each tail of its path, with and without the extension."""
    parts = _file_key(document.id).split("/")
    for first in range(len(parts)):
        tail = "/".join(parts[first:])
        yield tail
        yield tail.rpartition(".")[0]


def _student_keys(document: Document) -> Iterator[str]:
    """Who may have written a document, best first: its author, its folders from the innermost, and its file's name."""
    folders = document.metadata.get("folder", "").split("/")
    file_stem = Path(document.source).stem if document.source else ""
    return map(_student_key, (document.author or "", *reversed(folders), file_stem))


def _column_of_files(rows: list[Cells]) -> str:
    """The column that names the documents. If a sheet has both `id` and `file`, it is the one with extensions."""
    first_row = rows[0] if rows else {}
    for column, cell in first_row.items():
        if columns.resolve(column) == "id" and re.search(r"\.[A-Za-z]{2,8}$", cell_text(cell)):
            return column
    return "id"
