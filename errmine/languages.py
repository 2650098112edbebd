"""Languages by name or code, and their families."""

import csv
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache

from errmine import lexicons


class Languages:
    """A table of languages, built from rows with `name`, `family` and, optionally, space-separated `codes`.

    Where two rows give the same name or code, the later one wins.
    """

    def __init__(self, rows: Iterable[Mapping[str, str]]) -> None:
        self._rows = list(rows)
        self._families: dict[str, str] = {}
        self._names: dict[str, str] = {}  # by code or name, in lower case
        for row in self._rows:
            name = row["name"]
            self._families[name] = row.get("family") or name
            for alias in (*row.get("codes", "").split(), name):
                self._names[alias.casefold()] = name

    def extended(self, rows: Iterable[Mapping[str, str]]) -> "Languages":
        """A new table with these rows added. A row may name a known language by its code."""
        added = [{**row, "name": self.name(row["name"])} for row in rows]
        return Languages([*self._rows, *added])

    def find(self, label: str) -> str | None:
        """Spanish for `Spanish`, ` spanish `, `es`, `SPA` or `es-MX`; None for a label that is not in the table."""
        words = unicodedata.normalize("NFKC", label).casefold().split()
        alias = " ".join(words).rstrip(".")
        if name := self._names.get(alias):
            return name
        code, _, region = alias.replace("_", "-").partition("-")
        return self._names.get(code) if len(code) == len(region) == 2 else None

    def name(self, label: str) -> str:
        """The language's name in the table. Any other label is kept, in title case if it was all in one case."""
        label = " ".join(label.split())
        is_in_one_case = label.islower() or label.isupper()
        return self.find(label) or (label.title() if is_in_one_case else label)

    def family(self, name: str) -> str:
        """A language's family. A language that is not in the table is a family of its own."""
        return self._families.get(name, name)


@cache
def bundled_languages() -> Languages:
    """The table in lexicons/languages.csv."""
    return Languages(csv.DictReader(lexicons.lines("languages.csv")))
