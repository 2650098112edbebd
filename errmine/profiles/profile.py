"""A corpus's profile: each group's rates, and its contrasts with a comparison group."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from errmine import labels
from errmine.languages import Languages
from errmine.profiles.design import Design
from errmine.profiles.groups import Grouping, cell_of, grouping
from errmine.profiles.precision import ALL_ERRORS, Precision, precisions
from errmine.profiles.rows import Group, Row, RowMaker
from errmine.profiles.statistics import Vector, q_values
from errmine.profiles.strata import strata
from errmine.profiles.tally import Entry, Occurrence, Samples, Tally, tally
from errmine.profiles.types import Type
from errmine.profiles.writers import Compared, Writers
from errmine.records import Analysis, Document, ErrmineError, Failure
from errmine.review.verdicts import Review

log = logging.getLogger("errmine")


class Example(NamedTuple):
    """`start` and `end` index the sentence."""

    id: str
    sentence: str
    start: int
    end: int


@dataclass
class Profile:
    design: Design
    groups: list[Group]
    rows: list[Row]
    compared_with: dict[str, str]  # "rest" or a group's name, for each group that was compared
    strata: list[str]  # what groups were compared within; empty without `control`
    precision: list[Precision]  # empty without a review
    tally: Tally
    grouping: Grouping
    writers: Writers

    @property
    def failures(self) -> list[Failure]:
        """The documents that could not be read."""
        return self.tally.failures

    def examples(self, row: Row) -> list[Example]:
        """A sample of a row's occurrences, spread over the group's writers."""
        return [
            Example(self.tally.entries[document].id, sentence, start - offset, end - offset)
            for document, sentence, offset, start, end, _ in self.occurrences(row)
        ]

    def occurrences(self, row: Row) -> list[Occurrence]:
        """The same sample, with the findings and the offsets in their documents."""
        sample = self._samples[row.group].get(row.type)
        return sample.items() if sample else []

    def commonest(self, group: str) -> list[Row]:
        """The group's error codes, most frequent first."""
        rows = [row for row in self.rows_by_group[group] if row.level == "code" and row.type.is_error and row.count]
        return sorted(rows, key=lambda row: -row.count)

    def distinctive(self, group: str) -> list[Row]:
        """The errors that the group makes more than its comparison, at every level, surest first."""
        return [row for row in self._error_contrasts(group) if (row.log_ratio or 0) > 0]

    def strongest(self, group: str) -> list[Row]:
        """The errors that the group makes more or less, surest first. Of rows that share findings, only the surest."""
        chosen, covered = [], set[Type]()
        for row in self._error_contrasts(group):
            if row.type not in covered:
                chosen.append(row)
                covered.update(*self._overlaps[row.type])
        return chosen

    def between(self, group: str, other: str) -> tuple[Vector, Vector] | None:
        """One group against another: the log ratio and q of each of the tally's types. None with no shared stratum."""
        compared = self.writers.compare(group, [other])
        return compared and (compared.log_ratio, q_values(compared.p, self.writers.levels))

    @cached_property
    def rows_by_group(self) -> dict[str, list[Row]]:
        found: dict[str, list[Row]] = {group.name: [] for group in self.groups}
        for row in self.rows:
            found[row.group].append(row)
        return found

    def _error_contrasts(self, group: str) -> list[Row]:
        rows = [row for row in self.rows_by_group[group] if row.is_contrast and row.type.is_error]
        return sorted(rows, key=lambda row: (row.p, -row.count))

    @cached_property
    def _overlaps(self) -> dict[Type, list[tuple[Type, ...]]]:
        found = defaultdict(list)
        for types in self.tally.overlaps:
            for kind in types:
                found[kind].append(types)
        return found

    @cached_property
    def _samples(self) -> dict[str, Samples]:
        by_group = defaultdict[str, Samples](Samples)
        for cell, samples in self.tally.samples.items():
            merged = by_group[self.grouping.names[cell]]
            for kind, sample in samples.items():
                merged[kind].absorb(sample)
        return by_group


def build(
    results: Iterable[Analysis | Failure], design: Design, languages: Languages, review: Review, with_examples: bool
) -> Profile:
    def controls_of(document: Document) -> tuple[str, ...]:
        return tuple(labels.value(document, column, languages) for column in design.control_columns)

    cell = partial(cell_of, design=design, languages=languages)
    counted = tally(review.apply(results), cell, controls_of, with_examples)
    if not counted.entries:
        raise ErrmineError("there are no documents to profile")
    precision = precisions(review.judged)
    _add_dismissed_codes(counted, precision)

    grouped = grouping({entry.cell for entry in counted.entries}, design, languages)
    stratified = strata(design.control_columns, [entry.controls for entry in counted.entries])
    names = [grouped.names[entry.cell] for entry in counted.entries]
    writers = Writers(counted, names, stratified.of_documents, design.per)
    groups = list(_groups(counted.entries, grouped))
    compared = _compare_groups(writers, grouped, design)
    against = {name: grouped.comparisons[name].name for name in compared}

    uncompared = Compared(*np.full((len(Compared._fields), len(counted.types)), np.nan))
    contrasts = [compared.get(group.name, uncompared) for group in groups]
    q = q_values(np.array([contrast.p for contrast in contrasts]), writers.levels)
    maker = RowMaker(counted.types, design.per, {judged.code: judged for judged in precision})
    rows: list[Row] = []
    for group, contrast, group_q in zip(groups, contrasts, q, strict=True):
        rows += maker.rows(group, writers.totals(group.name), contrast, group_q, against.get(group.name))
    return Profile(design, groups, rows, against, stratified.names, precision, counted, grouped, writers)


def _add_dismissed_codes(counted: Tally, precision: list[Precision]) -> None:
    """A code whose every finding was dismissed still gets its rows, to show its precision."""
    reviewed = [Type("code", judged.code) for judged in precision if judged.code != ALL_ERRORS]
    if absent := [kind for kind in reviewed if kind not in counted.types]:
        counted.types += absent
        counted.counts = sparse.hstack([counted.counts, sparse.csr_array((len(counted.entries), len(absent)))], "csr")


def _groups(entries: list[Entry], grouped: Grouping) -> Iterator[Group]:
    members = defaultdict[str, list[Entry]](list)
    for entry in entries:
        members[grouped.names[entry.cell]].append(entry)
    for name, family in grouped.families.items():
        own = members[name]
        writers = {entry.writer for entry in own}
        words, errors = sum(entry.words for entry in own), sum(entry.errors for entry in own)
        yield Group(name, family, len(own), len(writers), words, errors)


def _compare_groups(writers: Writers, grouped: Grouping, design: Design) -> dict[str, Compared]:
    results = {name: writers.compare(name, others) for name, (_, others) in sorted(grouped.comparisons.items())}
    alone = [name for name, result in results.items() if result is None]
    if alone and design.control_columns:
        controls = "` and `".join(design.control_columns)
        log.warning("these groups share no `%s` with their comparison: %s", controls, labels.short_list(alone))
    return {name: result for name, result in results.items() if result}
