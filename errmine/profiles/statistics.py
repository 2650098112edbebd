"""Rates, intervals and false discovery rates, with the writer as the unit.

`counts` has a row for each writer and a column for each type. `exposure` is what a writer's counts are relative to:
their words, or their errors.
"""

import operator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

Vector = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
_TAIL = 0.025  # on each side of a 95% interval


@dataclass(frozen=True)
class Rate:
    """How often a set of writers has each type."""

    count: Vector
    exposure: float
    variance: Vector  # of `value`
    writers: int

    @property
    def value(self) -> Vector:
        return self.count / self.exposure

    def interval(self) -> tuple[Vector, Vector]:
        """A 95% Poisson interval, widened by as much as writers differ more than chance would have them."""
        poisson_variance = self.count.clip(min=1) / self.exposure**2
        dispersion = np.where(self.count > 0, self.variance / poisson_variance, 1)
        independent_events = self.count / dispersion
        fewest = np.where(self.count > 0, special.gammaincinv(independent_events.clip(min=1e-9), _TAIL), 0)
        most = special.gammaincinv(independent_events + 1, 1 - _TAIL)
        rate_of_one_event = dispersion / self.exposure
        return fewest * rate_of_one_event, most * rate_of_one_event

    def of_types(self, chosen: Indices) -> "Rate":
        return Rate(self.count[chosen], self.exposure, self.variance[chosen], self.writers)


class Sums(NamedTuple):
    """The sums over writers that a rate and its variance are made of."""

    counts: Vector
    squared_counts: Vector
    counts_times_exposure: Vector
    exposure: float
    squared_exposure: float
    writers: int

    @classmethod
    def of(cls, counts: sparse.csr_array, exposure: Vector) -> "Sums":
        return cls(
            counts=counts.sum(axis=0),
            squared_counts=counts.power(2).sum(axis=0),
            counts_times_exposure=exposure @ counts,
            exposure=float(exposure.sum()),
            squared_exposure=float(exposure @ exposure),
            writers=len(exposure),
        )

    def without(self, part: "Sums") -> "Sums":
        """The sums over the other writers, which saves reading the whole corpus again for each group."""
        return Sums._make(map(operator.sub, self, part))

    def rate(self) -> Rate:
        """The pooled rate with its cluster-robust variance, which is never less than a Poisson count's."""
        exposure = max(self.exposure, 1)
        value = self.counts / exposure
        # The sum of (count - value * exposure)², multiplied out so that the counts can stay sparse.
        residuals = self.squared_counts - 2 * value * self.counts_times_exposure + value**2 * self.squared_exposure
        variance = np.maximum(residuals * bessel_correction(self.writers), self.counts)
        return Rate(self.counts, exposure, variance / exposure**2, self.writers)


def bessel_correction(writers: int) -> float:
    return writers / max(writers - 1, 1)


def summing(targets: Indices, weights: Vector | None = None, size: int | None = None) -> sparse.csr_array:
    """A matrix that adds rows up: in `summing(targets) @ rows`, row i is added to row `targets[i]`."""
    sources = np.arange(len(targets))
    shape = (targets.max(initial=-1) + 1 if size is None else size, len(targets))
    return sparse.csr_array((np.ones(len(targets)) if weights is None else weights, (targets, sources)), shape)


def log_ratio(group: Rate, other: Rate) -> Vector:
    """To base 2. Half an occurrence, shared by size, keeps it finite without ever turning its sign."""
    prior = 0.5 / np.sqrt(group.exposure * other.exposure)
    ratio: Vector = np.log2((group.value + prior) / (other.value + prior))
    return ratio


def welch_tail(group: Rate, other: Rate) -> Vector:
    """The one-sided p of Welch's test, with the degrees of freedom of the smaller side."""
    standard_error = np.sqrt(group.variance + other.variance + 1e-300)
    distance = np.abs(group.value - other.value) / standard_error
    degrees_of_freedom = max(min(group.writers, other.writers) - 1, 1)
    return np.asarray(special.stdtr(degrees_of_freedom, -distance))


def q_values(p: Vector, levels: Indices | int = 0) -> Vector:
    """Benjamini and Hochberg's false discovery rate, over every p that is not NaN.

    Tests are weighted to give each level an equal share, so thousands of word pairs do not drown a few dozen codes.
    """
    tested = ~np.isnan(p)
    level_of_test = np.broadcast_to(levels, p.shape)[tested]
    tests_in_level = np.bincount(level_of_test)
    weighted = p[tested] * tests_in_level[level_of_test] * np.count_nonzero(tests_in_level)
    order = weighted.argsort()
    by_rank = weighted[order] / np.arange(1, len(order) + 1)
    weighted[order] = np.minimum.accumulate(by_rank[::-1])[::-1]  # no q is above that of a larger p
    q = np.full(p.shape, np.nan)
    q[tested] = weighted.clip(p[tested], 1)
    return q


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """A 95% interval for a proportion that holds up in small samples, and near 0 and 1."""
    z = float(special.ndtri(1 - _TAIL))
    centre = (successes + z**2 / 2) / (trials + z**2)
    half_width = z * (successes * (trials - successes) / trials + z**2 / 4) ** 0.5 / (trials + z**2)
    low = centre - half_width if successes else 0.0
    high = centre + half_width if successes < trials else 1.0
    return low, high
