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
_TINY_VARIANCE = 1e-300  # for a type that neither side has, in place of a division by zero


@dataclass(frozen=True)
class Rate:
    """How often a set of writers has each type."""

    count: Vector
    exposure: float
    variance: Vector  # of `value`
    writers: int

    @property
    def value(self) -> Vector:
        """The count per unit of exposure."""
        return self.count / self.exposure

    def interval(self) -> tuple[Vector, Vector]:
        """A 95% Poisson interval, widened where writers differ more than a Poisson count would.

        With a variance `dispersion` times Poisson's, the count is treated as that many times fewer independent events.
        """
        has_any = self.count > 0
        poisson_variance = self.count.clip(min=1) / self.exposure**2
        dispersion = np.where(has_any, self.variance / poisson_variance, 1)
        # The gamma function's inverse is slow, and many types have the same number of events.
        events, place_of_type = np.unique(self.count / dispersion, return_inverse=True)
        fewest_events = np.where(events > 0, special.gammaincinv(events, _TAIL), 0)
        most_events = special.gammaincinv(events + 1, 1 - _TAIL)
        rate_of_one_event = dispersion / self.exposure
        return fewest_events[place_of_type] * rate_of_one_event, most_events[place_of_type] * rate_of_one_event

    def of_types(self, chosen: Indices) -> "Rate":
        """The rate of only these types."""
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
        """The sums over the rows of `counts`."""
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
    """n / (n - 1), which makes a variance estimated from a sample unbiased."""
    return writers / max(writers - 1, 1)


def row_adder(targets: Indices, weights: Vector | None = None, size: int | None = None) -> sparse.csr_array:
    """A matrix that adds rows up. In `row_adder(targets, weights) @ rows`, row i is added to row `targets[i]`.

    Each row is first multiplied by its weight. The result has `size` rows, or by default as many as it needs.
    """
    sources = np.arange(len(targets))
    values = np.ones(len(targets)) if weights is None else weights
    height = targets.max(initial=-1) + 1 if size is None else size
    return sparse.csr_array((values, (targets, sources)), shape=(height, len(sources)))


def log_ratio(group: Rate, other: Rate) -> Vector:
    """The base 2 log of the ratio of two rates.

    The same small rate is added to both: half an occurrence, in the geometric mean of their exposures. That keeps the
    ratio finite, and never changes which side is higher.
    """
    smoothing = 0.5 / np.sqrt(group.exposure * other.exposure)
    ratio: Vector = np.log2((group.value + smoothing) / (other.value + smoothing))
    return ratio


def welch_tail(group: Rate, other: Rate) -> Vector:
    """The one-sided p of Welch's test, with the degrees of freedom of the smaller side."""
    standard_error = np.sqrt(group.variance + other.variance + _TINY_VARIANCE)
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
    level_count = np.count_nonzero(tests_in_level)
    scaled_p = p[tested] * tests_in_level[level_of_test] * level_count  # with one level, p times the number of tests

    order = scaled_p.argsort()
    ranks = np.arange(1, len(order) + 1)
    from_largest_p = (scaled_p[order] / ranks)[::-1]
    q_of_tested = np.empty_like(scaled_p)
    q_of_tested[order] = np.minimum.accumulate(from_largest_p)[::-1]  # no q is above that of a larger p

    q = np.full(p.shape, np.nan)
    q[tested] = q_of_tested.clip(p[tested], 1)
    return q


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a proportion. It stays accurate in small samples, and near 0 and 1."""
    z = float(special.ndtri(1 - _TAIL))
    centre = (successes + z**2 / 2) / (trials + z**2)
    half_width = z * (successes * (trials - successes) / trials + z**2 / 4) ** 0.5 / (trials + z**2)
    low = centre - half_width if successes else 0.0
    high = centre + half_width if successes < trials else 1.0
    return low, high
