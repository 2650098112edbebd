"""A document's labels: their values, their normal form, and errors for those that no document has."""

import datetime
import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from errmine import columns, dates
from errmine.languages import Languages, bundled_languages
from errmine.records import Analysis, Document, ErrmineError, Failure

Item = TypeVar("Item")
_MISSING = re.compile(r"[-–—?.]*|#?n[/.]a\.?|<na>|nan|na|nat|null|#(value!|ref!|name\?)", re.IGNORECASE)
_MISSING_NAMES = {"none", "unknown", "missing", "not known", "not given", "not specified", "unspecified"}
_GIVEN_NAMES = {"Na", "Nan", "Nat"}
_MAX_CATEGORIES = 200  # a column with more values holds free text or codes, whose letter case may matter
_MAX_HELD_CHARACTERS = 50_000_000
_CHARACTERS_OF_LABELS = 1000  # roughly the room that a document takes beside its text
_MAX_LISTED = 30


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


def some(names: Iterable[str], limit: int = 10) -> str:
    """A list short enough for a message."""
    listed = list(names)
    shown = ", ".join(listed[:limit])
    return f"{shown} and {len(listed) - limit} more" if len(listed) > limit else shown


def expecting(
    items: Iterable[Item], wanted: Mapping[str, Sequence[str]], languages: Languages | None = None
) -> Iterator[Item]:
    """Passes items on, and raises an error if a wanted column, or a value wanted in it, occurs in no document.

    Items wait until all that is wanted has been seen, so that the error comes before any work or output.
    Only in a corpus too large to hold does it come at the end.
    """
    census, remaining = _Census(wanted, languages or bundled_languages()), iter(items)
    held, characters = list[Item](), 0
    for item in () if census.is_complete else remaining:
        held.append(item)
        document = item.document if isinstance(item, Analysis) else item
        if isinstance(document, Document):
            census.add(document)
            characters += len(document.text) + _CHARACTERS_OF_LABELS
        if characters > _MAX_HELD_CHARACTERS:
            yield from held
            held.clear()
        if census.is_complete:
            break
    try:
        census.report()
    except ErrmineError as error:
        if unread := [item for item in held if isinstance(item, Failure)]:  # one of them may hold what is wanted
            raise ErrmineError(f"{error}. Unread: {len(unread)}; {unread[0].id} {unread[0].error}") from error
        raise
    yield from held
    held.clear()
    yield from remaining


class _Census:
    """The columns and values seen so far, and those still awaited."""

    def __init__(self, wanted: Mapping[str, Sequence[str]], languages: Languages) -> None:
        self._languages = languages
        self._awaited = {column: list(values) for column, values in wanted.items()}
        self._columns = dict[str, None]()
        self._values = defaultdict[str, set[str]](set)

    @property
    def is_complete(self) -> bool:
        return not self._awaited

    def add(self, document: Document) -> None:
        own = {"id": document.id, "l1": document.l1, "family": document.l1, "author": document.author}
        self._columns.update((name, None) for name, label in (own | dict(document.metadata)).items() if label)
        for column, awaited in list(self._awaited.items()):
            label = value(document, column, self._languages)
            if not label or label in self._values[column]:
                continue
            self._values[column].add(label)
            awaited[:] = [wanted for wanted in awaited if not is_match(wanted, label, column, self._languages)]
            if not awaited:
                del self._awaited[column]

    def report(self) -> None:
        """Raise for the first column or value that is still awaited."""
        if self.is_complete or not self._columns:  # if nothing was read, the failures say why
            return
        column, awaited = next(iter(self._awaited.items()))
        if present := sorted(self._values[column]):
            listed = some((f'"{label}"' if "," in label else label for label in present), _MAX_LISTED)
            raise ErrmineError(f"no document has {awaited[0]!r} as its `{column}`: the values are {listed}")
        close = difflib.get_close_matches(columns.tidy(column), self._columns, 1)
        hint = f" (did you mean `{close[0]}`?)" if close else ""
        listed = some(self._columns, _MAX_LISTED)
        raise ErrmineError(f"no document has a value for `{column}`{hint}: the columns are {listed}")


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
