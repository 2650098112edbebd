"""Rates and tests with the writer as the unit. `counts` is writers by types; `exposure` is each writer's words."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

Vector = NDArray[np.float64]
MIN_WRITERS_TO_TEST = 5
_USERS_FOR_RANKS = 20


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
    squares = np.bincount(counts.indices, counts.data**2, len(count))
    value = count / total
    residuals = squares - 2 * value * (exposure @ counts) + value**2 * (exposure @ exposure)
    return Rate(count, total, np.maximum(residuals * writers / max(writers - 1, 1), count) / total**2, writers)


def log_ratio(group: Rate, other: Rate) -> Vector:
    """Base 2. Half an occurrence, shared by size, keeps it finite without ever turning its sign."""
    prior = 0.5 / np.sqrt(group.exposure * other.exposure)
    ratio: Vector = np.log2((group.value + prior) / (other.value + prior))
    return ratio


class Contrast(NamedTuple):
    group: Rate
    other: Rate
    p: Vector


class Pool:
    """The writers of both sides of a contrast. Against the rest, every group shares one pool, and so its ranks."""

    def __init__(self, counts: sparse.csr_array, exposure: Vector) -> None:
        self._counts, self._exposure, self._users = counts, exposure, (counts > 0).sum(axis=0)
        self._ranked = self._is_common(smaller_share=0.5)
        rates = counts[:, self._ranked].toarray().T / exposure.clip(min=1)
        for row in rates:
            ordered = np.sort(row)
            row[:] = (ordered.searchsorted(row) + ordered.searchsorted(row, "right")) / 2
        self._ranks, self._rank_variance = rates, rates.var(axis=1)

    def contrast(self, in_group: NDArray[np.bool_]) -> Contrast:
        """A contrast must pass two tests, so its p is the larger of theirs; NaN where too few writers have the type.

        The first gives each writer one vote: Fisher's exact test on who has the type at all, or for a type that many
        have, the rank-sum test on their rates. It would favour a group that writes more, which Welch's test does not.
        """
        group, other = (rate(self._counts[side], self._exposure[side]) for side in (in_group, ~in_group))
        upper, common = group.value > other.value, self._is_common(min(in_group.mean(), 1 - in_group.mean()))
        tested, p = self._users >= MIN_WRITERS_TO_TEST, np.full(len(upper), np.nan)
        p[self._ranked] = self._rank_sum_tail(in_group, upper[self._ranked])
        rare, ours = tested & ~common, (self._counts[in_group] > 0).sum(axis=0)
        p[rare] = _hypergeometric_tail(ours[rare], self._users[rare], in_group, upper[rare])
        distance = np.abs(group.value - other.value) / np.sqrt(group.variance + other.variance + 1e-300)
        welch = special.stdtr(max(min(group.writers, other.writers) - 1, 1), -distance[tested])
        p[tested] = np.minimum(2 * np.maximum(welch, p[tested]), 1)
        return Contrast(group, other, p)

    def _is_common(self, smaller_share: float) -> NDArray[np.bool_]:
        """The rank sum is near enough to normal once the smaller side can expect enough users."""
        many = (self._users * smaller_share >= _USERS_FOR_RANKS) | (self._users > len(self._exposure) / 2)
        return np.asarray(many & (self._users >= MIN_WRITERS_TO_TEST))

    def _rank_sum_tail(self, in_group: NDArray[np.bool_], upper: NDArray[np.bool_]) -> Vector:
        everyone, size = len(in_group), in_group.sum()
        excess = self._ranks[:, in_group].sum(axis=1) - size * everyone / 2
        spread = np.sqrt(self._rank_variance * size * (everyone - size) / (everyone - 1)).clip(min=1e-9)
        return np.asarray(special.ndtr((0.5 - np.where(upper, excess, -excess)) / spread))


def q_values(p: Vector, strata: NDArray[np.intp] | int = 0) -> Vector:
    """Benjamini and Hochberg's false discovery rate, over every test in the report.

    Tests are weighted to give each stratum an equal share, so thousands of word pairs do not drown a few dozen codes.
    """
    tested, q = ~np.isnan(p), np.full(p.shape, np.nan)
    _, stratum, sizes = np.unique(np.broadcast_to(strata, p.shape)[tested], return_inverse=True, return_counts=True)
    weighted = p[tested] * sizes[stratum] * len(sizes)
    order = weighted.argsort()
    weighted[order] = np.minimum.accumulate((weighted[order] / np.arange(1, len(order) + 1))[::-1])[::-1]
    q[tested] = weighted.clip(p[tested], 1)
    return q


def _hypergeometric_tail(ours: Vector, marked: Vector, in_group: NDArray[np.bool_], upper: NDArray[np.bool_]) -> Vector:
    """The chance that a random group of this size would have as many of the marked writers, or as few."""
    if in_group.mean() > 0.5:  # the same question, with fewer outcomes to add up
        return _hypergeometric_tail(marked - ours, marked, ~in_group, ~upper)
    everyone, size, (totals, row) = len(in_group), in_group.sum(), np.unique(marked, return_inverse=True)
    k, total = np.arange(min(size, marked.max(initial=0)) + 1), totals[:, None]
    cells = (k, total - k, size - k, everyone - total - size + k)
    # A table with a negative cell gets no chance, since the gamma function has a pole there.
    chances = special.softmax(-sum(special.gammaln(np.maximum(cell, -1) + 1) for cell in cells), axis=1)
    at_least, at_most = chances[:, ::-1].cumsum(axis=1)[:, ::-1], chances.cumsum(axis=1)
    return np.asarray(np.where(upper, at_least[row, ours], at_most[row, ours]))
