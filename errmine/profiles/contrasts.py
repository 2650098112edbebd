"""Compare two sets of writers on every type at once, within strata if there are several."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from errmine.profiles.statistics import Indices, Mask, Rate, Sums, Vector, bessel_correction, summing, welch_tail
from errmine.profiles.votes import Votes


class Contrast(NamedTuple):
    group: Rate
    other: Rate
    p: Vector  # NaN where too few writers have the type


class Pool:
    """Both sides of a contrast. Each row is what one writer wrote in one stratum.

    Against the rest, every group is cut from the same pool, which is then ranked and summed only once.
    """

    def __init__(
        self, counts: sparse.csr_array, exposure: Vector, strata: Indices | None = None, writers: Indices | None = None
    ) -> None:
        self._counts, self._exposure = counts, exposure
        self._strata = np.zeros(len(exposure), np.intp) if strata is None else _renumbered(strata)
        self._writers = np.arange(len(exposure)) if writers is None else writers
        self._sums = Sums.of(counts, exposure)
        self._voters = voters = _largest_row_of_each(self._writers, exposure)
        self._votes = Votes(counts[voters], exposure[voters], self._strata[voters])

    def contrast(self, in_group: Mask) -> Contrast | None:
        """A contrast must pass two tests, so its p is the larger of theirs. None if no stratum has both sides.

        The writers' votes can't be swayed by one prolific writer, but would favour a group that writes more.
        Welch's test on the pooled rates has the opposite strength and weakness.
        """
        if not np.intersect1d(self._strata[in_group], self._strata[~in_group]).size:
            return None
        if self._strata.any():
            group, other = self._adjusted_rate(in_group), self._adjusted_rate(~in_group)
        else:
            sums = Sums.of(self._counts[in_group], self._exposure[in_group])
            group, other = sums.rate(), self._sums.without(sums).rate()
        tail = self._votes.tail(in_group[self._voters], upper=group.value > other.value)
        tested = np.flatnonzero(~np.isnan(tail))
        tail[tested] = np.maximum(tail[tested], welch_tail(group.of_types(tested), other.of_types(tested)))
        return Contrast(group, other, np.minimum(2 * tail, 1))

    def _adjusted_rate(self, side: Mask) -> Rate:
        """One side's rate, with its strata weighted so that both sides have the same mix, as Mantel and Haenszel do."""
        stratum_exposure = np.bincount(self._strata, self._exposure).clip(min=1)
        opposite_share = np.bincount(self._strata, self._exposure * ~side) / stratum_exposure
        rows = np.flatnonzero(side & (opposite_share[self._strata] > 0))
        counts, exposure, strata = self._counts[rows], self._exposure[rows], self._strata[rows]
        weights = opposite_share[strata]
        total = max(exposure.sum(), 1)
        weights *= total / (weights @ exposure or 1)  # the side keeps its true size

        by_writer = summing(_renumbered(self._writers[rows]), weights)
        observed = by_writer @ counts  # writers by types
        written = by_writer @ summing(strata, exposure, len(stratum_exposure)).T  # writers by strata
        pooled_rates = summing(self._strata, 1 / stratum_exposure[self._strata]) @ self._counts  # strata by types
        residuals = _squared_residuals(observed, written, pooled_rates)
        writers = observed.shape[0]
        poisson_variance = weights**2 @ counts
        variance = np.maximum(residuals * bessel_correction(writers), poisson_variance)
        return Rate(observed.sum(axis=0), total, variance / total**2, writers)


def _squared_residuals(observed: sparse.csr_array, written: sparse.csr_array, rates: sparse.csr_array) -> Vector:
    """How far writers stray from their strata's rates, once those are scaled to give the observed total."""
    expected_total = written.sum(axis=0) @ rates
    scale = observed.sum(axis=0) / expected_total.clip(min=1e-12)
    # The sum of (observed - scale * written @ rates)², multiplied out so that everything stays sparse.
    products = ((written.T @ observed) * rates).sum(axis=0)
    squared_expected = ((written.T @ written @ rates) * rates).sum(axis=0)
    return np.asarray(observed.power(2).sum(axis=0) - 2 * scale * products + scale**2 * squared_expected)


def _largest_row_of_each(writers: Indices, exposure: Vector) -> Indices:
    """A writer who is in several strata votes in the one where they wrote most."""
    largest_first = np.argsort(-exposure, kind="stable")
    _, first_of_each = np.unique(writers[largest_first], return_index=True)
    return np.sort(largest_first[first_of_each])


def _renumbered(numbers: Indices) -> Indices:
    """From 0, without gaps."""
    return np.unique(numbers, return_inverse=True)[1]
