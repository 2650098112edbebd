"""A Tally -> each group's rates and its contrasts with a comparison group."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from errmine.languages import Languages
from errmine.profiles import statistics
from errmine.profiles.design import Design
from errmine.profiles.tally import Example, Tally, tally
from errmine.profiles.types import LEVELS, Type
from errmine.records import Analysis, Document, ErrmineError

log = logging.getLogger("errmine")
SMALL_GROUP = 10  # writers
SIGNIFICANT = 0.05
EVERYONE, UNLABELLED = "all", "unlabelled"


class Row(NamedTuple):
    level: str
    group: str
    code: str
    detail: str
    count: int  # type: ignore[assignment]
    documents: int
    writers: int
    per_1000_words: float
    low: float
    high: float
    share_of_errors: float | None
    comparison_per_1000_words: float | None
    log_ratio: float | None
    p: float | None
    q: float | None
    small_group: bool

    @property
    def type(self) -> Type:
        return Type(self.level, self.code, self.detail)

    @property
    def is_contrast(self) -> bool:
        return self.q is not None and self.q < SIGNIFICANT


class Group(NamedTuple):
    name: str
    family: str
    documents: int
    writers: int
    words: int
    errors: int

    @property
    def is_small(self) -> bool:
        return self.writers < SMALL_GROUP


@dataclass
class Profile:
    design: Design
    groups: list[Group]
    rows: list[Row]
    tally: Tally

    def examples(self, row: Row) -> list[Example]:
        return self.tally.examples.get((row.group, row.type), [])

    @cached_property
    def rows_by_group(self) -> dict[str, list[Row]]:
        found: dict[str, list[Row]] = {group.name: [] for group in self.groups}
        for row in self.rows:
            found[row.group].append(row)
        return found

    def distinctive(self, group: str) -> list[Row]:
        """The errors that the group makes more than its comparison, surest first."""
        rows = [row for row in self.rows_by_group[group] if row.is_contrast and (row.log_ratio or 0) > 0]
        return sorted((row for row in rows if row.type.is_error), key=lambda row: (row.p, -row.count))

    def commonest(self, group: str) -> list[Row]:
        rows = [row for row in self.rows_by_group[group] if row.level == "code" and row.type.is_error and row.count]
        return sorted(rows, key=lambda row: -row.count)


def build(analyses: Iterable[Analysis], design: Design, languages: Languages, with_examples: bool) -> Profile:
    def group_of(document: Document) -> str:
        if design.against == "native" and document.l1 == "English":
            return "English"
        return languages.label(document, design.by) or UNLABELLED

    counted = tally(analyses, group_of, with_examples)
    names = {entry.group for entry in counted.entries}
    if not names:
        raise ErrmineError("there are no documents to profile")
    if names == {UNLABELLED}:
        if design.by != "l1":
            raise ErrmineError(f"no document has a value for `{design.by}`")
        counted.entries = [entry._replace(group=EVERYONE) for entry in counted.entries]
        counted.examples = {(EVERYONE, kind): lines for (_, kind), lines in counted.examples.items()}
        names = {EVERYONE}
    elif UNLABELLED in names:
        log.warning(
            "some documents have no `%s`: they are shown as %s, and compared with no group", design.by, UNLABELLED
        )
    ordered = sorted(names, key=lambda name: (name == UNLABELLED, languages.family(name), name))
    writers = _Writers(counted, design.per)
    groups = [writers.group(name, languages.family(name)) for name in ordered]
    return Profile(design, groups, list(_rows(writers, groups, _comparison(design, names, languages))), counted)


def _comparison(design: Design, names: set[str], languages: Languages) -> set[str]:
    if design.against == "rest":
        return names - {UNLABELLED}
    wanted = (design.against.casefold(), languages.name(design.against).casefold())
    if not (found := {name for name in names if name.casefold() in wanted}):
        if design.against == "native":
            raise ErrmineError("there are no native writers to compare with: no document's `l1` is English")
        raise ErrmineError(f"there is no {design.against!r} group to compare with, only {', '.join(sorted(names))}")
    return found


class _Writers:
    """The tally with each writer's documents summed."""

    def __init__(self, counted: Tally, per: str) -> None:
        self.tally, units = counted, dict[tuple[str, str], int]()
        unit_of = [units.setdefault((entry.group, entry.writer), len(units)) for entry in counted.entries]
        summing = sparse.csr_array((np.ones(len(unit_of)), (unit_of, range(len(unit_of)))))
        self.groups = np.array([group for group, _ in units])
        self.counts, self.documents = summing @ counted.counts, summing @ (counted.counts > 0)
        self.counts.sort_indices()  # or SciPy would, in every slice
        self.sizes, self.words, self.errors = (summing @ np.array([(1, e.words, e.errors) for e in counted.entries])).T
        self.exposure = self.words if per == "words" else self.errors

    def group(self, name: str, family: str) -> Group:
        ours = self.groups == name
        return Group(name, family, *(int(column[ours].sum()) for column in (self.sizes, ours, self.words, self.errors)))

    def pool(self, chosen: NDArray[np.bool_]) -> statistics.Pool:
        return statistics.Pool(self.counts[chosen], self.exposure[chosen])


def _rows(writers: _Writers, groups: list[Group], comparison: set[str]) -> Iterator[Row]:
    types = writers.tally.types
    baseline, ratio, p = np.full((3, len(groups), len(types)), np.nan)
    in_comparison = np.isin(writers.groups, sorted(comparison))
    shared = writers.pool(in_comparison)
    for index, group in enumerate(groups):
        ours = writers.groups == group.name
        theirs = in_comparison & ~ours
        if theirs.any() and group.name != UNLABELLED:
            both = ours | theirs
            own, other, p[index] = (shared if group.name in comparison else writers.pool(both)).contrast(ours[both])
            baseline[index] = 1000 * other.count / max(writers.words[theirs].sum(), 1)
            ratio[index] = statistics.log_ratio(own, other)
    q = statistics.q_values(p, np.array([LEVELS.index(kind.level) for kind in types], np.intp))
    order = np.array(sorted(range(len(types)), key=lambda at: (LEVELS.index(types[at].level), types[at])), int)
    is_error, is_code = (
        np.array(flags, bool) for flags in ([t.is_error for t in types], [t.level == "code" for t in types])
    )
    for index, group in enumerate(groups):
        ours = writers.groups == group.name
        counts = writers.counts[ours]
        rate = statistics.rate(counts, writers.words[ours])
        shown = order[((rate.count > 0) | is_code | (q[index] < SIGNIFICANT))[order]]
        rate = replace(rate, count=rate.count[shown], variance=rate.variance[shown])
        tallies = [rate.count, writers.documents[ours].sum(axis=0)[shown], (counts > 0).sum(axis=0)[shown]]
        share = np.where(is_error[shown], rate.count / max(group.errors, 1), np.nan)
        figures = [1000 * rate.value, *(1000 * bound for bound in rate.interval()), share]
        figures += [column[index, shown] for column in (baseline, ratio, p, q)]
        columns = [column.astype(int).tolist() for column in tallies]
        columns += [np.where(np.isnan(column), np.array(None), column).tolist() for column in figures]
        levels, codes, details = zip(*map(types.__getitem__, shown.tolist()), strict=True) if len(shown) else [()] * 3
        yield from map(Row, levels, repeat(group.name), codes, details, *columns, repeat(group.is_small))
