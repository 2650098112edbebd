"""A corpus's counts summed by writer, and the comparisons between sets of groups that follow from them."""

from collections.abc import Collection, Hashable, Iterable
from typing import NamedTuple

import numpy as np

from errmine.profiles.contrasts import Contrast, Pool
from errmine.profiles.design import Unit
from errmine.profiles.statistics import Indices, Mask, Rate, Sums, Vector, log_ratio, summing
from errmine.profiles.strata import NO_STRATUM
from errmine.profiles.tally import Tally
from errmine.profiles.types import LEVELS


class Compared(NamedTuple):
    """A group against its comparison, on every type. NaN where a figure does not apply."""

    rate: Vector  # the comparison's, per word
    share: Vector  # the comparison's, of its errors
    log_ratio: Vector
    p: Vector


class Totals(NamedTuple):
    """One group's own figures."""

    documents: Vector  # that have each type
    writers: Vector  # who have each type
    per_word: Rate
    per_error: Rate


class Writers:
    """A writer with documents in two groups is a writer of each."""

    def __init__(self, tally: Tally, groups: list[str], strata: Indices, per: Unit) -> None:
        """`groups` and `strata` are those of the tally's entries."""
        self.is_error = np.array([kind.is_error for kind in tally.types], bool)
        self.levels = np.array([LEVELS.index(kind.level) for kind in tally.types], np.intp)
        self._per = per
        self._group_numbers = {name: number for number, name in enumerate(dict.fromkeys(groups))}
        writers = _numbered(zip(groups, (entry.writer for entry in tally.entries), strict=True))
        rows = _numbered(zip(writers.tolist(), strata.tolist(), strict=True))
        _, first_entries = np.unique(rows, return_index=True)
        self._groups = _numbered(groups)[first_entries]
        self._writers, self._strata = writers[first_entries], strata[first_entries]

        by_row = summing(rows)
        self._counts = by_row @ tally.counts
        self._counts.sort_indices()  # or SciPy would, in every slice
        self._documents = by_row @ (tally.counts > 0)
        self._exposure = {
            "words": by_row @ np.array([entry.words for entry in tally.entries]),
            "errors": by_row @ np.array([entry.errors for entry in tally.entries]),
        }
        self._last_pools: dict[Unit, tuple[Mask, Pool]] = {}

    def totals(self, group: str) -> Totals:
        rows = self._rows_of([group])
        by_writer = summing(_numbered(self._writers[rows].tolist()))
        counts = by_writer @ self._counts[rows]
        per_word, per_error = (Sums.of(counts, by_writer @ sizes[rows]).rate() for sizes in self._exposure.values())
        return Totals(self._documents[rows].sum(axis=0), (counts > 0).sum(axis=0), per_word, per_error)

    def compare(self, group: str, others: Collection[str]) -> Compared | None:
        """None if the two have no stratum in common. Usage and notes are compared per word, whatever `per` is."""
        ours, theirs = self._rows_of([group]), self._rows_of(others)
        by_word = self._contrast(ours, theirs, "words")
        if by_word is None:
            return None
        rate, ratio, p = self._baseline(ours, by_word, "words"), log_ratio(by_word.group, by_word.other), by_word.p
        share = np.full(len(p), np.nan)
        if self._per == "errors":
            ratio[self.is_error] = p[self.is_error] = np.nan
            if by_error := self._contrast(ours, theirs, "errors"):
                share = np.where(self.is_error, self._baseline(ours, by_error, "errors"), share)
                ratio = np.where(self.is_error, log_ratio(by_error.group, by_error.other), ratio)
                p = np.where(self.is_error, by_error.p, p)
        return Compared(rate, share, ratio, p)

    def _rows_of(self, groups: Collection[str]) -> Mask:
        return np.isin(self._groups, [self._group_numbers[name] for name in groups])

    def _contrast(self, ours: Mask, theirs: Mask, unit: Unit) -> Contrast | None:
        exposure = self._exposure[unit]
        rows = (ours | theirs) & (self._strata != NO_STRATUM) & (exposure > 0)  # with no errors, a writer has no share
        if not rows.any():
            return None
        if unit not in self._last_pools or not np.array_equal(rows, self._last_pools[unit][0]):
            pool = Pool(self._counts[rows], exposure[rows], self._strata[rows], self._writers[rows])
            self._last_pools[unit] = rows, pool
        return self._last_pools[unit][1].contrast(ours[rows])

    def _baseline(self, ours: Mask, contrast: Contrast, unit: Unit) -> Vector:
        """The comparison's rate. Within strata it is rescaled, to stand to the group's own rate as it does in them."""
        if not self._strata.any():
            return contrast.other.value
        own = self._counts[ours].sum(axis=0) / max(self._exposure[unit][ours].sum(), 1)
        within, other = contrast.group.value, contrast.other.value
        return np.asarray(np.where(within > 0, own * other / within.clip(min=1e-300), own + other))


def _numbered(keys: Iterable[Hashable]) -> Indices:
    """A number for each key, in the order in which they first occur."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)
