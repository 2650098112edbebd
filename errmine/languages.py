"""Languages by name or code, and their families."""

import csv
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache

from errmine import lexicons


class Languages:
    """Built from rows with `name`, `family` and, optionally, space-separated `codes`. A later row wins."""

    def __init__(self, rows: Iterable[Mapping[str, str]]) -> None:
        self._rows = list(rows)
        self._families = {row["name"]: row.get("family") or row["name"] for row in self._rows}
        self._names = {
            alias.casefold(): row["name"]
            for row in self._rows
            for alias in (*row.get("codes", "").split(), row["name"])
        }

    def extended(self, rows: Iterable[Mapping[str, str]]) -> "Languages":
        return Languages([*self._rows, *({**row, "name": self.name(row["name"])} for row in rows)])

    def find(self, label: str) -> str | None:
        """Spanish for `Spanish`, ` spanish `, `es`, `SPA` or `es-MX`; None for a label that is not in the table."""
        label = " ".join(unicodedata.normalize("NFKC", label).split()).casefold().rstrip(".")
        code, _, region = label.replace("_", "-").partition("-")
        return self._names.get(label) or (self._names.get(code) if len(code) == len(region) == 2 else None)

    def name(self, label: str) -> str:
        label = " ".join(label.split())
        return self.find(label) or (label.title() if label.islower() or label.isupper() else label)

    def family(self, name: str) -> str:
        """A language that is not in the table is a family of its own."""
        return self._families.get(name, name)


@cache
def bundled_languages() -> Languages:
    return Languages(csv.DictReader(lexicons.lines("languages.csv")))
