"""Rates and tests with the writer as the unit. `counts` is writers by types; `exposure` is each writer's words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

Vector = NDArray[np.float64]
MIN_WRITERS_TO_TEST = 5


@dataclass(frozen=True)
class Rate:
    count: Vector
    exposure: float
    variance: Vector
    writers: int

    @property
    def value(self) -> Vector:
        return self.count / self.exposure

    def interval(self) -> tuple[Vector, Vector]:
        """A 95% Poisson interval, widened by as much as writers differ more than chance would have them."""
        clumping = np.where(self.count > 0, self.variance * self.exposure**2 / self.count.clip(min=1), 1)
        events, unit = self.count / clumping, clumping / self.exposure
        low = np.where(events > 0, special.gammaincinv(events.clip(min=1e-9), 0.025), 0)
        return low * unit, special.gammaincinv(events + 1, 0.975) * unit


def rate(counts: sparse.csr_array, exposure: Vector) -> Rate:
    """The pooled rate with its cluster-robust variance, never less than a Poisson count's."""
    count, total, writers = counts.sum(axis=0), max(exposure.sum(), 1), len(exposure)
    value = count / total
    residuals = counts.power(2).sum(axis=0) - 2 * value * (exposure @ counts) + value**2 * (exposure @ exposure)
    return Rate(count, total, np.maximum(residuals * writers / max(writers - 1, 1), count) / total**2, writers)


def log_ratio(group: Rate, other: Rate) -> Vector:
    """Base 2. Half an occurrence, shared by size, keeps it finite without ever turning its sign."""
    prior = 0.5 / np.sqrt(group.exposure * other.exposure)
    ratio: Vector = np.log2((group.value + prior) / (other.value + prior))
    return ratio


def p_values(counts: sparse.csr_array, exposure: Vector, in_group: NDArray[np.bool_]) -> Vector:
    """A contrast must pass two tests, so its p is the larger of theirs; NaN where too few writers have the type.

    Mood's median test is exact however rare the type, and gives each writer one vote. It would favour a group that
    writes more, which Welch's test on the pooled rates does not.
    """
    group, other = rate(counts[in_group], exposure[in_group]), rate(counts[~in_group], exposure[~in_group])
    difference = group.value - other.value
    freedom = max(min(group.writers, other.writers) - 1, 1)
    welch = 2 * special.stdtr(freedom, -np.abs(difference) / np.sqrt(group.variance + other.variance + 1e-300))
    testable = np.flatnonzero((counts > 0).sum(axis=0) >= MIN_WRITERS_TO_TEST)
    above = _above_median(counts[:, testable], exposure)
    median = _hypergeometric_tail(above[in_group].sum(axis=0), above.sum(axis=0), in_group, difference[testable] > 0)
    p = np.full(counts.shape[1], np.nan)
    p[testable] = np.maximum(welch[testable], np.minimum(2 * median, 1))
    return p


def q_values(p: Vector) -> Vector:
    """Benjamini and Hochberg's false discovery rate, over every test in the report."""
    tested = np.flatnonzero(~np.isnan(p))
    order = tested[np.argsort(p.flat[tested])]
    q = np.full(p.shape, np.nan)
    scaled = p.flat[order] * len(order) / np.arange(1, len(order) + 1)
    q.flat[order] = np.minimum.accumulate(scaled[::-1])[::-1].clip(max=1)
    return q


def _above_median(counts: sparse.csr_array, exposure: Vector) -> sparse.csr_array:
    rates = sparse.csc_array(counts.multiply(1 / exposure.clip(min=1)[:, None]))
    users = np.diff(rates.indptr)
    medians = np.zeros(len(users))
    common = np.flatnonzero(2 * users >= len(exposure))  # any other type's median is nothing
    medians[common] = np.median(rates[:, common].toarray(), axis=0)
    rates.data = rates.data > np.repeat(medians, users)
    return sparse.csr_array(rates, dtype=int)


def _hypergeometric_tail(ours: Vector, marked: Vector, in_group: NDArray[np.bool_], upper: NDArray[np.bool_]) -> Vector:
    """The chance that a random group of this size would have as many of the marked writers, or as few."""
    everyone, size = len(in_group), int(in_group.sum())
    log_factorial = special.gammaln(np.arange(everyone + 1) + 1)
    tail = np.ones(len(ours))
    for total in np.unique(marked).astype(int):
        least, rows = max(0, size + total - everyone), marked == total
        k = np.arange(least, min(size, total) + 1)
        logs = -(
            log_factorial[k]
            + log_factorial[total - k]
            + log_factorial[size - k]
            + log_factorial[everyone - total - size + k]
        )
        chances, at = special.softmax(logs), ours[rows].astype(int) - least
        tail[rows] = np.where(upper[rows], chances[::-1].cumsum()[::-1][at], chances.cumsum()[at])
    return tail
