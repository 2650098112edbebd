"""A corpus's profile: each group's rates, its contrasts with a comparison group, and examples of each."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from errmine.profiles.design import Design
from errmine.profiles.examples import Occurrence, Samples
from errmine.profiles.groups import Grouping
from errmine.profiles.precision import Precision
from errmine.profiles.rows import Group, Row
from errmine.profiles.statistics import Vector, q_values
from errmine.profiles.tally import Tally
from errmine.profiles.types import Type
from errmine.profiles.writers import WriterCounts
from errmine.records import Failure


class Example(NamedTuple):
    """A sentence from the document `id`. `start` and `end` are offsets in the sentence."""

    id: str
    sentence: str
    start: int
    end: int


@dataclass
class Profile:
    """What `errmine.profile` returns. `rows` has the figures: one row for each type in each group."""

    design: Design
    groups: list[Group]
    rows: list[Row]
    compared_with: dict[str, str]  # "rest" or a group's name, for each group that was compared
    strata: list[str]  # the values of `control` that groups were compared within; empty without it
    precision: list[Precision]  # empty without a review
    tally: Tally
    grouping: Grouping
    writer_counts: WriterCounts

    @property
    def failures(self) -> list[Failure]:
        """The documents that could not be read."""
        return self.tally.failures

    @cached_property
    def rows_by_group(self) -> dict[str, list[Row]]:
        """The rows of each group, by the group's name."""
        rows_of: dict[str, list[Row]] = {group.name: [] for group in self.groups}
        for row in self.rows:
            rows_of[row.group].append(row)
        return rows_of

    def commonest(self, group: str) -> list[Row]:
        """The error codes that the group has, most frequent first."""
        rows = [row for row in self.rows_by_group[group] if row.is_error_code and row.count]
        return sorted(rows, key=lambda row: -row.count)

    def distinctive(self, group: str) -> list[Row]:
        """The errors that the group makes significantly more than its comparison, at every level, lowest p first."""
        return [row for row in self._error_contrasts(group) if row.is_more]

    def strongest(self, group: str) -> list[Row]:
        """The errors that the group makes significantly more or less, lowest p first.

        One error counts in several rows, such as its code's and its word pair's. Only the first of those is returned.
        """
        chosen = []
        covered = set[Type]()
        for row in self._error_contrasts(group):
            if row.type not in covered:
                chosen.append(row)
                covered |= self._types_sharing_a_finding[row.type]
        return chosen

    def between(self, group: str, other: str) -> tuple[Vector, Vector] | None:
        """Compare two groups: the log ratio and the q of each of `tally.types`. None if they share no stratum."""
        compared = self.writer_counts.compare(group, [other])
        if compared is None:
            return None
        return compared.log_ratio, q_values(compared.p, self.writer_counts.levels)

    def examples(self, row: Row) -> list[Example]:
        """A random sample of a row's occurrences, spread over the group's writers."""
        return [
            Example(self.tally.entries[found.document].id, found.sentence, *found.span_in_sentence)
            for found in self.occurrences(row)
        ]

    def occurrences(self, row: Row) -> list[Occurrence]:
        """The same sample as `examples`, with the findings and their offsets in the documents."""
        sample = self._samples_by_group[row.group].get(row.type)
        return sample.items() if sample else []

    def _error_contrasts(self, group: str) -> list[Row]:
        rows = [row for row in self.rows_by_group[group] if row.is_contrast and row.type.is_error]
        return sorted(rows, key=lambda row: (row.p, -row.count))

    @cached_property
    def _types_sharing_a_finding(self) -> dict[Type, set[Type]]:
        sharing = defaultdict[Type, set[Type]](set)
        for types in self.tally.overlaps:
            for kind in types:
                sharing[kind].update(types)
        return sharing

    @cached_property
    def _samples_by_group(self) -> dict[str, Samples]:
        """Examples were sampled by cell, before the groups were known. Here each group's cells are merged."""
        by_group = defaultdict[str, Samples](Samples)
        for cell, samples in self.tally.samples.items():
            merged = by_group[self.grouping.names[cell]]
            for kind, sample in samples.items():
                merged[kind].absorb(sample)
        return by_group
