"""The record of which documents of each corpus are used, and in what order.

ids/NAME.txt holds a checksum of the documents, the prefix that their ids share, and then the ids without that prefix.
`dev-0..753` stands for the 754 ids from `dev-0` to `dev-753`.
"""

import hashlib
import json
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from recipes.corpora import Row

IDS_FOLDER = Path(__file__).parent / "ids"
_LINE_WIDTH = 120
_RANGE = re.compile(r"(.*-)0\.\.(\d+)")
_UNUSED_FIELDS = ("level",)  # no recipe reads it, and FCE's version 1.1 corrected some


class Selection(NamedTuple):
    """The ids of a corpus's documents in order, and a checksum of their rows."""

    ids: list[str]
    checksum: str

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Selection":
        """The selection that holds just these rows."""
        used = [{field: value for field, value in row.items() if field not in _UNUSED_FIELDS} for row in rows]
        checksum = hashlib.sha256(json.dumps(used, sort_keys=True).encode()).hexdigest()
        return cls(list(dict.fromkeys(map(_id_of, rows))), checksum)

    @classmethod
    def load(cls, name: str) -> "Selection":
        """Read the record of a corpus."""
        checksum_line, prefix_line, *lines = (IDS_FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
        prefix = prefix_line.removeprefix("prefix:").strip()
        items = " ".join(lines).split()
        ids = [prefix + ending for item in items for ending in _expanded(item)]
        return cls(ids, checksum_line.removeprefix("sha256:").strip())

    def save(self, name: str) -> None:
        """Replace the record of a corpus."""
        corpus = name.partition("-")[0]
        prefix = f"{corpus}-" if all(full_id.startswith(f"{corpus}-") for full_id in self.ids) else ""
        items = _with_ranges([full_id.removeprefix(prefix) for full_id in self.ids])
        lines = textwrap.wrap(" ".join(items), _LINE_WIDTH, break_on_hyphens=False, break_long_words=False)
        header = [f"sha256: {self.checksum}", f"prefix: {prefix}".strip()]
        (IDS_FOLDER / f"{name}.txt").write_text("\n".join([*header, *lines, ""]), encoding="utf-8")

    def choose_from(self, rows: Iterable[Row]) -> list[Row]:
        """The rows that are in the selection, in its order. A document that was found twice is taken once."""
        rows_of = defaultdict[str, list[Row]](list)
        for row in rows:
            if "id" not in row or row["id"] not in rows_of:
                rows_of[_id_of(row)].append(row)
        return [row for wanted in self.ids for row in rows_of[wanted]]

    def missing_from(self, rows: Iterable[Row]) -> list[str]:
        """The ids that none of the rows has."""
        found = set(map(_id_of, rows))
        return [wanted for wanted in self.ids if wanted not in found]


def _id_of(row: Row) -> str:
    """TOEFL-Spell's rows are single words without ids. They are chosen by their essay, which is their `author`."""
    return str(row.get("id", row["author"]))


def _expanded(item: str) -> list[str]:
    """The ids that one item of a record stands for: itself, or a stem followed by each number from 0 to the last."""
    numbered = _RANGE.fullmatch(item)
    if not numbered:
        return [item]
    stem, last = numbered.groups()
    return [f"{stem}{number}" for number in range(int(last) + 1)]


def _with_ranges(ids: Sequence[str]) -> list[str]:
    """Shorten each run of ids that counts up from 0."""
    items: list[str] = []
    stem, last = None, 0
    for name in ids:
        if stem and name == f"{stem}{last + 1}":
            last += 1
            items[-1] = f"{stem}0..{last}"
        else:
            stem, last = name.removesuffix("0") if name.endswith("-0") else None, 0
            items.append(name)
    return items
