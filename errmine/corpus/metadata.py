"""A sheet of labels, matched to documents by path, file name or id, or else by student."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from errmine import columns, labels
from errmine.corpus import tables
from errmine.corpus.errors import UnreadableError, explaining_errors
from errmine.corpus.files import File
from errmine.corpus.rows import labelled
from errmine.corpus.tables import NoSuchColumnError, Wanted
from errmine.labels import cell_text, short_list
from errmine.records import Document, ErrmineError, Failure

log = logging.getLogger("errmine")
Cells = Mapping[str, Any]


def sheet_rows(sheet: Path | File, needed: str, l1: str | None = None, author: str | None = None) -> Iterator[Cells]:
    """The rows of a table that the whole run depends on, so that any fault in it stops the run.

    The header is the row that has the `needed` column. `l1` and `author` name those columns, if the user chose them.
    """
    file = sheet if isinstance(sheet, File) else File.named(sheet)
    try:
        with explaining_errors():
            for row in tables.read_rows(file, Wanted(needed, l1=l1, author=author)):
                if isinstance(row, Failure):
                    raise ErrmineError(f"{row.id}: {row.error}")
                yield row.cells
    except UnreadableError as error:
        raise ErrmineError(f"{file.name}: {error}") from error


def read_metadata(sheet: Path | File, l1: str | None = None, author: str | None = None) -> "Metadata":
    """Read a sheet with a row for each document or, if it has no column of files, for each student."""
    name = sheet.name if isinstance(sheet, File) else str(sheet)
    try:
        return Metadata(name, sheet_rows(sheet, "id", l1, author))
    except ErrmineError as error:
        if not isinstance(error.__cause__, NoSuchColumnError):
            raise
        lacks_files = error
    try:
        return Metadata(name, sheet_rows(sheet, "author", l1, author), key="author")
    except ErrmineError as error:
        raise lacks_files if isinstance(error.__cause__, NoSuchColumnError) else error from None


class Metadata:
    """Labels documents from rows, and keeps track of the rows and documents that found no match."""

    def __init__(self, name: str, rows: Iterable[Cells], key: str = "id") -> None:
        self._name, self._key = name, key
        self._rows = dict[str, Cells]()
        self._matched = defaultdict[str, list[str]](list)
        self._unlisted = list[str]()
        every_row = list(rows)
        if key == "id":
            self._key = _column_of_files(every_row)
        listed = Counter[str]()
        for row in every_row:
            found = self._comparable(cell_text(row.get(self._key)))
            listed[found] += 1
            if found and self._labels(self._rows.setdefault(found, row)) != self._labels(row):
                raise ErrmineError(f"{name}: {cell_text(row[self._key])} has two rows that disagree")
        if unnamed := listed.pop("", 0):
            log.warning("%s: rows that name no %s: %d", name, "student" if key == "author" else "file", unnamed)
        if repeated := [found for found, count in listed.items() if count > 1]:
            log.warning("%s: repeated rows for %s", name, short_list(repeated))

    def label(self, document: Document) -> Document:
        found = next((name for name in self._names_of(document) if name in self._rows), None)
        if found is None:
            self._unlisted.append(document.id)
            return document
        matched = self._matched[found]
        if self._key != "author" and matched and matched[0] != document.id:
            raise ErrmineError(f"{self._name}: the row for {found} fits both {matched[0]} and {document.id}")
        matched.append(document.id)
        return labelled(document, self._rows[found])

    def report(self) -> None:
        if self._unlisted:
            log.warning("%s: no row for %s", self._name, short_list(self._unlisted))
        if unused := [cell_text(row[self._key]) for name, row in self._rows.items() if name not in self._matched]:
            log.warning("%s: no readable file for %s", self._name, short_list(unused))

    def _names_of(self, document: Document) -> Iterator[str]:
        """What a row may call a document, best first: each tail of its path, with and without the extension."""
        if self._key == "author":
            own_name = Path(document.source).stem if document.source else ""
            names = (document.author or "", *reversed(document.metadata.get("folder", "").split("/")), own_name)
            yield from map(self._comparable, names)
            return
        parts = self._comparable(document.id).split("/")
        for first in range(len(parts)):
            tail = "/".join(parts[first:])
            yield tail
            yield tail.rpartition(".")[0]

    def _comparable(self, name: str) -> str:
        if self._key == "author":
            surname, _, given_name = name.partition(",")
            return "".join(re.findall(r"[^\W_]+", labels.comparable(f"{given_name} {surname}")))
        name = re.sub(r"^(\d+)\.0$", r"\1", name)  # 7 after a trip through a data frame
        return labels.comparable(name).replace("\\", "/").removeprefix("./")

    def _labels(self, row: Cells) -> dict[str, str]:
        return {name: labels.comparable(cell_text(cell)) for name, cell in row.items() if name != self._key}


def _column_of_files(rows: list[Cells]) -> str:
    """`file` beside `id` names the documents if its values have extensions, and `id` is then something else."""
    first = rows[0] if rows else {}
    names = (name for name in first if columns.resolve(name) == "id")
    return next((name for name in names if re.search(r"\.[A-Za-z]{2,8}$", cell_text(first[name]))), "id")
