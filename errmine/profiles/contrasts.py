"""Compare two sets of writers on every type at once, within strata if there are several."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from errmine.profiles.statistics import Indices, Mask, Rate, Sums, Vector, bessel_correction, row_adder, welch_tail
from errmine.profiles.votes import Votes

_TINY = 1e-12  # in place of a divisor of zero


class Contrast(NamedTuple):
    """The rates of a group and of the other side, and the two-sided p of their difference, for each type."""

    group: Rate
    other: Rate
    p: Vector  # NaN where too few writers have the type


class Pool:
    """The writers on both sides of a contrast. Each row of `counts` is what one writer wrote in one stratum.

    When each group is compared with the rest, all contrasts divide the same pool, so it is ranked and summed once.
    """

    def __init__(
        self, counts: sparse.csr_array, exposure: Vector, strata: Indices | None = None, writers: Indices | None = None
    ) -> None:
        self._counts, self._exposure = counts, exposure
        self._strata = np.zeros(len(exposure), np.intp) if strata is None else _renumbered(strata)
        self._writers = np.arange(len(exposure)) if writers is None else writers
        self._sums = Sums.of(counts, exposure)
        self._voting_rows = rows = _largest_row_of_each(self._writers, exposure)
        self._votes = Votes(counts[rows], exposure[rows], self._strata[rows])

    def contrast(self, in_group: Mask) -> Contrast | None:
        """Compare the rows `in_group` with the others. None if no stratum has both sides.

        p is the larger of two tests' values. One prolific writer can't sway the writers' votes, but those would
        favour a group that writes more. Welch's test on the pooled rates has the opposite strength and weakness.
        """
        shared_strata = np.intersect1d(self._strata[in_group], self._strata[~in_group])
        if not shared_strata.size:
            return None
        group, other = self._rates(in_group)
        tail = self._votes.tail(in_group[self._voting_rows], upper=group.value > other.value)
        tested = np.flatnonzero(~np.isnan(tail))
        tail[tested] = np.maximum(tail[tested], welch_tail(group.of_types(tested), other.of_types(tested)))
        return Contrast(group, other, p=np.minimum(2 * tail, 1))

    def _rates(self, in_group: Mask) -> tuple[Rate, Rate]:
        has_several_strata = self._strata.any()
        if has_several_strata:
            return self._adjusted_rate(in_group), self._adjusted_rate(~in_group)
        group_sums = Sums.of(self._counts[in_group], self._exposure[in_group])
        return group_sums.rate(), self._sums.without(group_sums).rate()

    def _adjusted_rate(self, side: Mask) -> Rate:
        """One side's rate, with its strata weighted so that both sides have the same mix, as Mantel and Haenszel do."""
        # A row's weight is the other side's share of its stratum, scaled so that this side keeps its true size.
        stratum_exposure = np.bincount(self._strata, self._exposure).clip(min=1)
        other_sides_share = np.bincount(self._strata, self._exposure * ~side) / stratum_exposure
        rows = np.flatnonzero(side & (other_sides_share[self._strata] > 0))
        counts, exposure, strata = self._counts[rows], self._exposure[rows], self._strata[rows]
        total_exposure = max(exposure.sum(), 1)
        weights = other_sides_share[strata]
        weights *= total_exposure / (weights @ exposure or 1)

        by_writer = row_adder(_renumbered(self._writers[rows]), weights)
        exposure_by_stratum = row_adder(strata, exposure, len(stratum_exposure)).T
        writer_counts = by_writer @ counts
        writer_exposure = by_writer @ exposure_by_stratum
        stratum_rates = row_adder(self._strata, 1 / stratum_exposure[self._strata]) @ self._counts

        writers = writer_counts.shape[0]
        residuals = _squared_residuals(writer_counts, writer_exposure, stratum_rates)
        poisson_variance = weights**2 @ counts
        variance = np.maximum(residuals * bessel_correction(writers), poisson_variance)
        return Rate(writer_counts.sum(axis=0), total_exposure, variance / total_exposure**2, writers)


def _squared_residuals(counts: sparse.csr_array, exposure: sparse.csr_array, rates: sparse.csr_array) -> Vector:
    """For each type, the sum over writers of (count - expected count)².

    `counts` is writers by types, `exposure` writers by strata, and `rates` strata by types. The expected counts are
    `exposure @ rates`, scaled to add up to the observed total. The square is multiplied out so that all stays sparse.
    """
    expected_total = exposure.sum(axis=0) @ rates
    scale = counts.sum(axis=0) / expected_total.clip(min=_TINY)
    counts_squared = counts.power(2).sum(axis=0)
    counts_times_expected = ((exposure.T @ counts) * rates).sum(axis=0)
    expected_squared = ((exposure.T @ exposure @ rates) * rates).sum(axis=0)
    return np.asarray(counts_squared - 2 * scale * counts_times_expected + scale**2 * expected_squared)


def _largest_row_of_each(writers: Indices, exposure: Vector) -> Indices:
    """Each writer's row with the most exposure. A writer who is in several strata votes only there."""
    largest_first = np.argsort(-exposure, kind="stable")
    _, first_of_each = np.unique(writers[largest_first], return_index=True)
    return np.sort(largest_first[first_of_each])


def _renumbered(numbers: Indices) -> Indices:
    """The numbers replaced by 0, 1, 2... in the same order, without gaps."""
    return np.unique(numbers, return_inverse=True)[1]
