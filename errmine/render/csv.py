"""Tidy CSV in which no cell can run as a formula."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from errmine.records import Analysis, Failure, Prediction
from errmine.render.plain import Positions, visible

if TYPE_CHECKING:
    from errmine.profiles.profile import Profile

_FORMULA_OPENERS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
MATRIX_MIN_DOCUMENTS = 3


class _Echo:
    def write(self, line: str) -> str:
        return line


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    writer = csv.writer(_Echo())
    yield writer.writerow(map(_cell, header))
    for row in rows:
        yield writer.writerow(map(_cell, row))


def _cell(value: object) -> object:
    if isinstance(value, str):
        value = visible(value)
        return f"'{value}" if value.lstrip().startswith(_FORMULA_OPENERS) else value
    return f"{value:.6g}" if isinstance(value, float) else value


def findings(items: Iterable[Analysis | Failure]) -> Iterator[str]:
    fields = ("start", "end", "original", "suggestion", "code", "detail", "severity", "confidence", "rule")

    def rows() -> Iterator[Sequence[object]]:
        for item in items:
            if isinstance(item, Analysis):
                positions = Positions(item.document.text)
                for f in item.findings:
                    yield item.document.id, *positions(f.start), *(getattr(f, n) for n in fields), " ".join(f.transfer)

    return table(("id", "line", "column", *fields, "transfer"), rows())


def predictions(items: Iterable[Prediction | Failure], languages: Sequence[str]) -> Iterator[str]:
    def row(item: Prediction | Failure) -> Sequence[object]:
        if isinstance(item, Failure):
            return item.id, None, None, None, item.error, *[None] * len(languages)
        return item.id, item.language, item.family, item.reason, None, *map(item.probabilities.get, languages)

    return table(("id", "language", "family", "reason", "error", *languages), map(row, items))


def profile_rows(profile: "Profile") -> Iterator[str]:
    from errmine.profiles.profile import Row

    return table(Row._fields, profile.rows)


def matrix(profile: "Profile") -> Iterator[str]:
    """A row for each document; a column for each code, and for each finer type that is in a few documents."""
    tally = profile.tally
    spread = (tally.counts > 0).sum(axis=0)
    kept = sorted(
        (t.code, t.detail, at) for at, t in enumerate(tally.types) if spread[at] >= MATRIX_MIN_DOCUMENTS or not t.detail
    )
    counts = tally.counts[:, [at for *_, at in kept]].astype(int)
    header = ["id", "group", "writer", "words", "errors", *(f"{code}:{detail}".rstrip(":") for code, detail, _ in kept)]
    return table(header, ([*entry, *counts[[row]].toarray()[0].tolist()] for row, entry in enumerate(tally.entries)))
