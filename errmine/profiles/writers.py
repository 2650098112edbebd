"""A corpus's counts summed by writer, from which each group's totals and comparisons are worked out."""

from collections.abc import Collection, Hashable, Iterable
from typing import NamedTuple

import numpy as np

from errmine.profiles.contrasts import Contrast, Pool
from errmine.profiles.design import Unit
from errmine.profiles.statistics import Indices, Mask, Rate, Sums, Vector, log_ratio, row_adder
from errmine.profiles.strata import NO_STRATUM
from errmine.profiles.tally import Tally
from errmine.profiles.types import LEVELS


class Compared(NamedTuple):
    """A group against its comparison, on every type. NaN where a figure does not apply."""

    rate: Vector  # the comparison's count per word
    share: Vector  # the comparison's count as a share of its errors
    log_ratio: Vector
    p: Vector

    @classmethod
    def nothing(cls, type_count: int) -> "Compared":
        """The figures of a group that was not compared."""
        unknown = np.full(type_count, np.nan)
        return cls(unknown, unknown, unknown, unknown)


class Totals(NamedTuple):
    """One group's own figures, for every type."""

    documents: Vector  # how many have the type
    writers: Vector
    per_word: Rate
    per_error: Rate


class WriterCounts:
    """The counts, with a row for each writer in each stratum. A writer with documents in two groups is in both."""

    def __init__(self, tally: Tally, groups: list[str], strata: Indices, per: Unit) -> None:
        """`groups` and `strata` have a value for each of the tally's entries."""
        self.levels = np.array([LEVELS.index(kind.level) for kind in tally.types], np.intp)
        self._is_error = np.array([kind.is_error for kind in tally.types], bool)
        self._per = per
        self._group_numbers = {name: number for number, name in enumerate(dict.fromkeys(groups))}

        writer_of_entry = _numbered(zip(groups, (entry.writer for entry in tally.entries), strict=True))
        row_of_entry = _numbered(zip(writer_of_entry.tolist(), strata.tolist(), strict=True))
        _, first_entry_of_row = np.unique(row_of_entry, return_index=True)
        self._groups = _numbered(groups)[first_entry_of_row]
        self._writers = writer_of_entry[first_entry_of_row]
        self._strata = strata[first_entry_of_row]

        by_row = row_adder(row_of_entry)
        self._counts = by_row @ tally.counts
        self._counts.sort_indices()  # once here, or SciPy would sort every slice
        self._documents = by_row @ (tally.counts > 0)
        self._exposure: dict[Unit, Vector] = {
            "words": by_row @ np.array([entry.words for entry in tally.entries]),
            "errors": by_row @ np.array([entry.errors for entry in tally.entries]),
        }
        self._last_pools: dict[Unit, tuple[Mask, Pool]] = {}

    def totals(self, group: str) -> Totals:
        """The group's own figures, with each writer's strata added together."""
        rows = self._rows_of([group])
        by_writer = row_adder(_numbered(self._writers[rows].tolist()))
        counts = by_writer @ self._counts[rows]
        return Totals(
            documents=self._documents[rows].sum(axis=0),
            writers=(counts > 0).sum(axis=0),
            per_word=Sums.of(counts, by_writer @ self._exposure["words"][rows]).rate(),
            per_error=Sums.of(counts, by_writer @ self._exposure["errors"][rows]).rate(),
        )

    def compare(self, group: str, others: Collection[str]) -> Compared | None:
        """Compare a group with the others taken together. None if the two sides have no stratum in common."""
        ours, theirs = self._rows_of([group]), self._rows_of(others)
        by_word = self._contrast(ours, theirs, "words")
        if by_word is None:
            return None
        per_word = Compared.nothing(len(self.levels))._replace(
            rate=self._comparison_rate(ours, by_word, "words"),
            log_ratio=log_ratio(by_word.group, by_word.other),
            p=by_word.p,
        )
        return per_word if self._per == "words" else self._with_errors_as_shares(per_word, ours, theirs)

    def _with_errors_as_shares(self, per_word: Compared, ours: Mask, theirs: Mask) -> Compared:
        """Compare the error types on their share of all errors. Usage and notes are still compared per word."""
        per_error = Compared.nothing(len(self.levels))
        if by_error := self._contrast(ours, theirs, "errors"):
            per_error = per_error._replace(
                share=self._comparison_rate(ours, by_error, "errors"),
                log_ratio=log_ratio(by_error.group, by_error.other),
                p=by_error.p,
            )
        return Compared(
            rate=per_word.rate,
            share=np.where(self._is_error, per_error.share, np.nan),
            log_ratio=np.where(self._is_error, per_error.log_ratio, per_word.log_ratio),
            p=np.where(self._is_error, per_error.p, per_word.p),
        )

    def _rows_of(self, groups: Collection[str]) -> Mask:
        return np.isin(self._groups, [self._group_numbers[name] for name in groups])

    def _contrast(self, ours: Mask, theirs: Mask, unit: Unit) -> Contrast | None:
        has_exposure = self._exposure[unit] > 0  # a writer without errors has no shares of them
        rows = (ours | theirs) & (self._strata != NO_STRATUM) & has_exposure
        return self._pool(rows, unit).contrast(ours[rows]) if rows.any() else None

    def _pool(self, rows: Mask, unit: Unit) -> Pool:
        """The pool of these rows. The last one is kept, since every comparison with the rest uses the same rows."""
        if unit in self._last_pools:
            last_rows, last_pool = self._last_pools[unit]
            if np.array_equal(rows, last_rows):
                return last_pool
        pool = Pool(self._counts[rows], self._exposure[unit][rows], self._strata[rows], self._writers[rows])
        self._last_pools[unit] = rows, pool
        return pool

    def _comparison_rate(self, ours: Mask, contrast: Contrast, unit: Unit) -> Vector:
        """The comparison's rate, to show beside the group's own.

        With strata, the contrast's two rates are adjusted, but the group's is shown unadjusted. The comparison's is
        then rescaled, so that the two rates shown have the ratio that was found within the strata.
        """
        if not self._strata.any():
            return contrast.other.value
        own_rate = self._counts[ours].sum(axis=0) / max(self._exposure[unit][ours].sum(), 1)
        own_adjusted, other_adjusted = contrast.group.value, contrast.other.value
        # Where the group has nothing in the shared strata there is no ratio, so the difference is kept instead.
        rate = own_rate + other_adjusted
        np.divide(own_rate * other_adjusted, own_adjusted, out=rate, where=own_adjusted > 0)
        return np.asarray(rate)


def _numbered(keys: Iterable[Hashable]) -> Indices:
    """A number for each key. Equal keys get the same one, and numbers rise in the order of first occurrence."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)
