"""A document's labels: their values, their normal form, and errors for those that no document has."""

import datetime
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from errmine import columns, dates
from errmine.languages import Languages, bundled_languages
from errmine.records import Document

_MISSING = re.compile(r"[-–—?.]*|#?n[/.]a\.?|<na>|nan|na|nat|null|#(value!|ref!|name\?)", re.IGNORECASE)
_MISSING_NAMES = {"none", "unknown", "missing", "not known", "not given", "not specified", "unspecified"}
_GIVEN_NAMES = {"Na", "Nan", "Nat"}
_MAX_CATEGORIES = 200  # a column with more values holds free text or codes, whose letter case may matter


def value(document: Document, column: str, languages: Languages | None = None) -> str:
    """A document's value in a column, under any of the column's names, or its `family`. Empty if it has none."""
    if columns.tidy(column) == "family" and document.l1:
        return (languages or bundled_languages()).family(document.l1)
    return document.label(column) or ""


def outer_folder(document: Document) -> str:
    """The outermost subfolder that a document was found in. Empty if there was none."""
    return document.metadata.get("folder", "").partition("/")[0]


def date(document: Document) -> datetime.date | None:
    """The day in a document's `date` column, if it has one that can be read in only one way."""
    return dates.parse(value(document, "date"))


def comparable(label: str) -> str:
    """The form in which two spellings of one label are equal."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


def short_list(names: Iterable[str], limit: int = 10) -> str:
    """A list short enough for a message."""
    listed = list(names)
    shown = ", ".join(listed[:limit])
    return f"{shown} and {len(listed) - limit} more" if len(listed) > limit else shown


class Normalizer:
    """Gives the labels of a run's documents one form: use one Normalizer for all of them.

    Languages get their names, and `N/A` and its like are dropped. Labels that differ only in letter case or spacing
    take the first spelling. The names of metadata columns are tidied.
    """

    def __init__(self, languages: Languages | None = None) -> None:
        self._languages = languages or bundled_languages()
        self._spellings = defaultdict[str, dict[str, str]](dict)

    def __call__(self, document: Document) -> Document:
        metadata = {}
        for name, cell in document.metadata.items():
            column, label = columns.tidy(str(name)), cell_text(cell)
            if column == "date":
                label = dates.standard(label)
            if not is_missing(label):
                metadata[column] = self._first_spelling(column, label)
            elif columns.resolve(column) != column:
                metadata[column] = ""  # or this name would stand for the column that it is an alias of
        l1, author = name_in(document.l1), name_in(document.author)
        return replace(
            document,
            id=document.id if isinstance(document.id, str) else cell_text(document.id),
            l1=l1 and self._first_spelling("l1", self._languages.name(l1)),
            author=author and self._first_spelling("author", author),
            metadata=metadata,
        )

    def _first_spelling(self, column: str, label: str) -> str:
        spellings = self._spellings[column]
        if column != "author" and len(spellings) >= _MAX_CATEGORIES:
            return label
        return spellings.setdefault(comparable(label), label)


def cell_text(cell: object) -> str:
    """A cell as text. A spreadsheet holds the id 7 as 7.0, and a day as its midnight."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    text = "" if cell is None else str(cell).replace("\0", "").strip()
    return text.removesuffix(" 00:00:00") if isinstance(cell, datetime.datetime) else text


def is_missing(label: str) -> bool:
    """Whether a cell says that there is no value, as `N/A`, `-` and `nan` do."""
    return bool(_MISSING.fullmatch(label)) and label not in _GIVEN_NAMES


def is_match(wanted: str, label: str, column: str, languages: Languages) -> bool:
    """Whether a value that the user typed means this label. A language may be typed as its code."""
    if comparable(wanted) == comparable(label) or label == f"{wanted}.0":  # 4 after a trip through a data frame
        return True
    return columns.resolve(column) == "l1" and languages.name(wanted) == languages.name(label)


def name_in(cell: object) -> str | None:
    """A language's or a writer's name. Here `none` is a missing value, which in other columns it may not be."""
    name = " ".join(cell_text(cell).split())
    return None if is_missing(name) or name.casefold() in _MISSING_NAMES else name
