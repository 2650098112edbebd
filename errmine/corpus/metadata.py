"""A sheet of labels, matched to documents by path, file name or id."""

import logging
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import BadZipFile

from errmine.corpus.limits import UnreadableError
from errmine.corpus.rows import cell, labelled
from errmine.corpus.tables import Row, read_rows
from errmine.records import Document, ErrmineError

log = logging.getLogger("errmine")


def some(names: Iterable[str]) -> str:
    """A list short enough for a message."""
    listed = list(names)
    return ", ".join(listed[:10]) + f" and {len(listed) - 10} more" * (len(listed) > 10)


def sheet_rows(path: Path, needed: str) -> Iterator[Row]:
    """The rows of a table that the whole run depends on, so that any fault in it stops the run."""
    try:
        for line, row in read_rows(path, needed):
            if isinstance(row, UnreadableError):
                raise UnreadableError(f"line {line} {row}")
            yield row
    except UnreadableError as error:
        raise ErrmineError(f"{path}: {error}") from error
    except (OSError, ValueError, KeyError, BadZipFile) as error:
        raise ErrmineError(f"{path}: can't be read: {getattr(error, 'strerror', error)}") from error


class Metadata:
    def __init__(self, name: str, rows: Iterable[Row]) -> None:
        self._name, self._rows = name, dict[str, Row]()
        self._matched, self._unlisted = defaultdict[str, list[str]](list), list[str]()
        listed = Counter[str]()
        for row in rows:
            key = _comparable(cell(row.get("id")))
            listed[key] += 1
            if key and _labels(self._rows.setdefault(key, row)) != _labels(row):
                raise ErrmineError(f"{name}: {cell(row['id'])} has two rows that disagree")
        if unnamed := listed.pop("", 0):
            log.warning("%s: rows that name no file: %d", name, unnamed)
        if repeated := [key for key, count in listed.items() if count > 1]:
            log.warning("%s: repeated rows for %s", name, some(repeated))

    def label(self, document: Document) -> Document:
        """The longest tail of the path that the sheet has, with or without its extension."""
        parts = _comparable(document.id).split("/")
        tails = ("/".join(parts[first:]) for first in range(len(parts)))
        key = next((k for tail in tails for k in (tail, tail.rpartition(".")[0]) if k in self._rows), None)
        if key is None:
            self._unlisted.append(document.id)
            return document
        self._matched[key].append(document.id)
        if len(set(self._matched[key])) > 1:
            raise ErrmineError(f"{self._name}: the row for {key} fits both {' and '.join(self._matched[key][-2:])}")
        return labelled(document, self._rows[key])

    def report(self) -> None:
        if self._unlisted:
            log.warning("%s: no row for %s", self._name, some(self._unlisted))
        if unused := [cell(row["id"]) for key, row in self._rows.items() if key not in self._matched]:
            log.warning("%s: no readable file for %s", self._name, some(unused))


def _comparable(name: str) -> str:
    name = re.sub(r"^(\d+)\.0$", r"\1", name)  # 7 after a trip through a data frame
    return unicodedata.normalize("NFC", name).casefold().replace("\\", "/").removeprefix("./")


def _labels(row: Row) -> dict[str, str]:
    return {name: cell(value).casefold() for name, value in row.items() if name != "id"}
