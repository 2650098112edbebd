"""Rates and tests with the writer as the unit. `counts` is writers by types; `exposure` is each writer's words."""

from dataclasses import dataclass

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

    The first gives each writer one vote: Fisher's exact test on who has the type at all, or for a type that many have,
    the rank-sum test on their rates. It would favour a group that writes more, which Welch's test does not.
    """
    group, other = rate(counts[in_group], exposure[in_group]), rate(counts[~in_group], exposure[~in_group])
    difference = group.value - other.value
    freedom = max(min(group.writers, other.writers) - 1, 1)
    welch = 2 * special.stdtr(freedom, -np.abs(difference) / np.sqrt(group.variance + other.variance + 1e-300))
    users, ours = (counts > 0).sum(axis=0), (counts[in_group] > 0).sum(axis=0)
    # The rank sum is near enough to normal once the smaller side can expect this many users.
    common = users * min(in_group.mean(), 1 - in_group.mean()) >= _USERS_FOR_RANKS
    common |= users > len(exposure) / 2
    rare, votes = ~common & (users >= MIN_WRITERS_TO_TEST), np.full(counts.shape[1], np.nan)
    votes[rare] = _hypergeometric_tail(ours[rare], users[rare], in_group, difference[rare] > 0)
    common &= users >= MIN_WRITERS_TO_TEST
    votes[common] = _rank_sum_tail(
        counts[:, common].toarray() / exposure.clip(min=1)[:, None], in_group, difference[common] > 0
    )
    return np.asarray(np.maximum(welch, np.minimum(2 * votes, 1)))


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


def _rank_sum_tail(rates: Vector, in_group: NDArray[np.bool_], upper: NDArray[np.bool_]) -> Vector:
    ranks = np.empty_like(rates)
    for column, (values, ordered) in enumerate(zip(rates.T, np.sort(rates.T), strict=True)):
        ranks[:, column] = (ordered.searchsorted(values) + ordered.searchsorted(values, "right")) / 2
    everyone, size = len(in_group), in_group.sum()
    excess = ranks[in_group].sum(axis=0) - size * everyone / 2
    spread = np.sqrt(ranks.var(axis=0) * size * (everyone - size) / (everyone - 1)).clip(min=1e-9)
    return np.asarray(special.ndtr((0.5 - np.where(upper, excess, -excess)) / spread))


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
