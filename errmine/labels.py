"""Look up a document's labels, compare them, and put them in one standard form."""

import datetime
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from errmine import columns, dates
from errmine.languages import Languages, bundled_languages
from errmine.records import Document

_MISSING = re.compile(r"[-–—?.]*|#?n[/.]a\.?|<na>|nan|na|nat|null|#(value!|ref!|name\?)", re.IGNORECASE)
_GIVEN_NAMES = {"Na", "Nan", "Nat"}  # these only look like missing values
_MISSING_NAMES = {"none", "unknown", "missing", "not known", "not given", "not specified", "unspecified"}
_MAX_CATEGORIES = 200  # a column with more values holds free text or codes, whose letter case may matter
_REMEMBERED_LABELS = 4096


def value(document: Document, column: str, languages: Languages | None = None) -> str:
    """A document's value in a column, under any of the column's names, or its `family`. Empty if it has none."""
    if columns.tidy(column) == "family" and document.l1:
        return (languages or bundled_languages()).family(document.l1)
    return document.label(column) or ""


def outer_folder(document: Document) -> str:
    """The outermost subfolder that a document was found in. Empty if there was none."""
    return document.metadata.get("folder", "").partition("/")[0]


def date(document: Document) -> datetime.date | None:
    """The day in a document's `date` column. None if it has none, or if the date is ambiguous."""
    return dates.parse(value(document, "date"))


def comparable(label: str) -> str:
    """A label without its differences of letter case, spacing and Unicode form, for comparing it with another."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


def is_match(wanted: str, label: str, column: str, languages: Languages) -> bool:
    """Whether a value that the user typed means this label. A language may be typed as its code."""
    if comparable(wanted) == comparable(label) or label == f"{wanted}.0":  # pandas may save 4 as 4.0
        return True
    return columns.resolve(column) == "l1" and languages.name(wanted) == languages.name(label)


def short_list(names: Iterable[str], limit: int = 10) -> str:
    """Join names with commas for a message. Those past the limit are only counted."""
    listed = list(names)
    shown = ", ".join(listed[:limit])
    return f"{shown} and {len(listed) - limit} more" if len(listed) > limit else shown


def cell_text(cell: object) -> str:
    """A table's cell as text. A spreadsheet's 7.0 becomes `7`, and a date loses its time if that is midnight."""
    if cell is None:
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    text = str(cell).replace("\0", "").strip()
    return text.removesuffix(" 00:00:00") if isinstance(cell, datetime.datetime) else text


def is_missing(label: str) -> bool:
    """Whether a cell says that there is no value, as `N/A`, `-` and `nan` do."""
    return _MISSING.fullmatch(label) is not None and label not in _GIVEN_NAMES


def name_in(cell: object) -> str | None:
    """The language's or writer's name in a cell. None if it is missing: here `none` and `unknown` count as missing."""
    return None if cell is None else _name_in_text(cell_text(cell))


@lru_cache(_REMEMBERED_LABELS)
def _name_in_text(text: str) -> str | None:
    name = " ".join(text.split())
    return None if is_missing(name) or name.casefold() in _MISSING_NAMES else name


class Normalizer:
    """Puts documents' labels in a standard form. Use one Normalizer for all the documents of a run.

    Language codes become names, and missing values such as `N/A` are dropped. Labels that differ only in letter case
    or spacing take the first spelling that was seen. The names of metadata columns are tidied.
    """

    def __init__(self, languages: Languages | None = None) -> None:
        self._languages = languages
        self._spellings: defaultdict[str, dict[str, str]] = defaultdict(dict)  # by column, then by comparable form
        self._remembered: dict[tuple[str, str], str | None] = {}  # standard forms, by column and label

    def __call__(self, document: Document) -> Document:
        has_labels = document.l1 is not None or document.author is not None or document.metadata
        if isinstance(document.id, str) and not has_labels:
            return document
        return replace(
            document,
            id=document.id if isinstance(document.id, str) else cell_text(document.id),
            l1=self._standard("l1", document.l1),
            author=self._standard("author", document.author),
            metadata=self._metadata(document.metadata),
        )

    def _metadata(self, cells: Mapping[str, object]) -> dict[str, str]:
        metadata = {}
        for name, cell in cells.items():
            column = columns.tidy(str(name))
            if label := self._standard(column, cell):
                metadata[column] = label
            elif columns.resolve(column) != column:
                metadata[column] = ""  # if `topic` were dropped, looking it up would find `prompt` instead
        return metadata

    def _standard(self, column: str, cell: object) -> str | None:
        """A label's standard form, or None if it is missing. Most labels recur, so the answers are remembered."""
        key = (column, cell if isinstance(cell, str) else cell_text(cell))
        if key not in self._remembered:
            if len(self._remembered) >= _REMEMBERED_LABELS:
                self._remembered.clear()
            label = self._cleaned(column, cell_text(cell))
            self._remembered[key] = label and self._first_spelling(column, label)
        return self._remembered[key]

    def _cleaned(self, column: str, label: str) -> str | None:
        if column == "author":
            return name_in(label)
        if column == "l1":
            name = name_in(label)
            return name and (self._languages or bundled_languages()).name(name)
        if is_missing(label):
            return None
        return dates.standard(label) if column == "date" else label

    def _first_spelling(self, column: str, label: str) -> str:
        spellings = self._spellings[column]
        if column != "author" and len(spellings) >= _MAX_CATEGORIES:
            return label
        return spellings.setdefault(comparable(label), label)
