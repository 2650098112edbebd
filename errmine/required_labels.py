"""Stop a run early when it asks for a column, or a value in one, that no document has."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from errmine import columns, labels
from errmine.languages import Languages, bundled_languages
from errmine.records import Analysis, Document, ErrmineError, Failure

Item = TypeVar("Item")
_MAX_HELD_CHARACTERS = 50_000_000
_CHARACTERS_OF_LABELS = 1000  # roughly the memory that a document takes apart from its text
_MAX_LISTED = 30


def require_labels(
    items: Iterable[Item], required: Mapping[str, Sequence[str]], languages: Languages | None = None
) -> Iterator[Item]:
    """Yield the items unchanged, but raise an ErrmineError if a required column or value occurs in no document.

    `required` maps each column to the values that it must hold. An empty list accepts any value.

    Items are held back until everything required has been seen, so that the error comes before any work or output.
    It comes at the end only if the corpus is too large to hold.
    """
    if not required:
        return iter(items)
    return _checked(iter(items), _Checklist(required, languages or bundled_languages()))


def _checked(items: Iterator[Item], checklist: "_Checklist") -> Iterator[Item]:
    held: list[Item] = []
    characters = 0
    for item in items:
        held.append(item)
        document = item.document if isinstance(item, Analysis) else item
        if isinstance(document, Document):
            checklist.add(document)
            characters += len(document.text) + _CHARACTERS_OF_LABELS
        if characters > _MAX_HELD_CHARACTERS:
            yield from held
            held.clear()
        if checklist.is_complete:
            break
    if complaint := checklist.complaint():
        # An unread file may hold what is required.
        if unread := [item for item in held if isinstance(item, Failure)]:
            complaint += f". Unread: {len(unread)}; {unread[0].id} {unread[0].error}"
        raise ErrmineError(complaint)
    yield from held
    held.clear()
    yield from items


class _Checklist:
    """The columns and values that have been seen so far, and those that are still missing."""

    def __init__(self, required: Mapping[str, Sequence[str]], languages: Languages) -> None:
        self._languages = languages
        self._missing = {column: list(values) for column, values in required.items()}
        self._seen_columns: dict[str, None] = {}  # in order of appearance
        self._seen_values: defaultdict[str, set[str]] = defaultdict(set)

    @property
    def is_complete(self) -> bool:
        return not self._missing

    def add(self, document: Document) -> None:
        """Tick off the columns and values that a document has."""
        own = {"id": document.id, "l1": document.l1, "family": document.l1, "author": document.author}
        every_label = {**own, **document.metadata}
        self._seen_columns.update((name, None) for name, label in every_label.items() if label)
        for column in list(self._missing):
            label = labels.value(document, column, self._languages)
            if label and label not in self._seen_values[column]:
                self._tick_off(column, label)

    def complaint(self) -> str | None:
        """A message about the first column or value that is missing, if there is one."""
        if self.is_complete or not self._seen_columns:  # if nothing was read, the failures say why
            return None
        column, missing_values = next(iter(self._missing.items()))
        if seen := sorted(self._seen_values[column]):
            quoted = (f'"{label}"' if "," in label else label for label in seen)
            listed = labels.short_list(quoted, _MAX_LISTED)
            return f"no document has {missing_values[0]!r} as its `{column}`: the values are {listed}"
        similar = difflib.get_close_matches(columns.tidy(column), self._seen_columns, 1)
        hint = f" (did you mean `{similar[0]}`?)" if similar else ""
        listed = labels.short_list(self._seen_columns, _MAX_LISTED)
        return f"no document has a value for `{column}`{hint}: the columns are {listed}"

    def _tick_off(self, column: str, label: str) -> None:
        self._seen_values[column].add(label)
        self._missing[column] = [
            value for value in self._missing[column] if not labels.is_match(value, label, column, self._languages)
        ]
        if not self._missing[column]:
            del self._missing[column]
