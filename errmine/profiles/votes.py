"""Tests in which each writer has one vote, however much they wrote.

Writers are compared only with others of their stratum, such as a proficiency level. With a single stratum these
are Fisher's exact test and Wilcoxon's rank-sum test; with several, the exact Mantel-Haenszel test and van Elteren's.
"""

import numpy as np
from scipy import sparse, special

from errmine.profiles.statistics import Indices, Mask, Vector, summing

MIN_USERS_TO_TEST = 5  # a type's users are the writers who have it at all
_USERS_FOR_RANKS = 20


class Votes:
    """The writers of both sides of a contrast, ranked once for any way of dividing them."""

    def __init__(self, counts: sparse.csr_array, exposure: Vector, strata: Indices) -> None:
        self._uses = (counts > 0).astype(np.intp)
        self._strata, self._sizes = strata, np.bincount(strata)
        self._users_by_stratum = (summing(strata) @ self._uses).astype(np.intp)
        self._ranked = _is_common(self._uses.sum(axis=0), len(strata), smaller_share=0.5)
        self._ranks = counts[:, self._ranked].T.toarray() / exposure.clip(min=1)
        self._rank_variances = np.zeros((len(self._ranks), len(self._sizes)))
        for stratum in np.flatnonzero(self._sizes):
            members = strata == stratum
            self._ranks[:, members] = ranks = _centred_ranks(self._ranks[:, members])
            self._rank_variances[:, stratum] = ranks.var(axis=1)

    def tail(self, in_group: Mask, upper: Mask) -> Vector:
        """For each type, the chance that a random group would have it as much (where `upper`) or as little.

        A type that many have is judged by its ranks, and any other by who has it at all. With too few users, NaN.
        """
        group_sizes = np.bincount(self._strata[in_group], minlength=len(self._sizes))
        is_mixed = (group_sizes > 0) & (group_sizes < self._sizes)
        p = np.full(len(upper), np.nan)
        if not is_mixed.any():
            return p
        voting = is_mixed[self._strata]
        users = self._users_by_stratum[is_mixed].sum(axis=0)
        group_share = in_group[voting].mean()
        common = self._ranked & _is_common(users, voting.sum(), min(group_share, 1 - group_share))
        p[common] = self._rank_sum_tail(in_group, group_sizes, upper[self._ranked])[common[self._ranked]]

        rare = (users >= MIN_USERS_TO_TEST) & ~common
        group_users = self._uses[in_group & voting].sum(axis=0)[rare]
        users_by_stratum = self._users_by_stratum[is_mixed][:, rare].toarray()
        p[rare] = exact_tail(group_users, users_by_stratum, group_sizes[is_mixed], self._sizes[is_mixed], upper[rare])
        return p

    def _rank_sum_tail(self, in_group: Mask, group_sizes: Indices, upper: Mask) -> Vector:
        weights = 1 / (self._sizes + 1)  # van Elteren's: a large stratum's ranks would outweigh the others
        excess = self._ranks[:, in_group] @ weights[self._strata[in_group]]
        pairs = group_sizes * (self._sizes - group_sizes)
        variance = self._rank_variances @ (weights**2 * pairs / (self._sizes - 1).clip(min=1))
        half_a_rank = weights[pairs > 0].mean() / 2  # the correction for continuity
        distance = np.where(upper, excess, -excess) - half_a_rank
        return np.asarray(special.ndtr(-distance / np.sqrt(variance).clip(min=1e-12)))


def exact_tail(group_users: Indices, users: Indices, group_sizes: Indices, sizes: Indices, upper: Mask) -> Vector:
    """The chance that a group drawn at random from each stratum holds as many of a type's users, or as few.

    `users` has a row for each stratum and a column for each type.
    """
    total_users = users.sum(axis=0)
    if 2 * group_sizes.sum() > sizes.sum():  # asked of the other side, the question has fewer outcomes to add up
        return exact_tail(total_users - group_users, users, sizes - group_sizes, sizes, ~upper)
    outcomes = total_users.max(initial=0) + 1
    chances = np.ones((len(upper), 1))
    for stratum in zip(users, group_sizes, sizes, strict=True):
        chances = _chances_of_sum(chances, _hypergeometric(*stratum))[:, :outcomes]
    excess = np.arange(chances.shape[1]) - group_users[:, None]
    in_tail = np.where(upper[:, None], excess >= 0, excess <= 0)
    return np.asarray(chances.sum(axis=1, where=in_tail))


def _hypergeometric(users: Indices, group_size: int, size: int) -> Vector:
    """For each type, the chances that a random group holds 0, 1, 2... of its users."""
    distinct, row_of_type = np.unique(users, return_inverse=True)
    inside = np.arange(min(group_size, users.max(initial=0)) + 1)
    outside = distinct[:, None] - inside
    cells = (inside, outside, group_size - inside, size - group_size - outside)
    # A table with a negative cell gets no chance, since the gamma function has a pole there.
    log_factorials = sum(special.gammaln(np.maximum(cell, -1) + 1) for cell in cells)
    return np.asarray(special.softmax(-log_factorials, axis=1)[row_of_type])


def _chances_of_sum(first: Vector, second: Vector) -> Vector:
    """Convolves two distributions, row by row."""
    narrow, wide = sorted((first, second), key=lambda chances: chances.shape[1])
    width = wide.shape[1]
    total = np.zeros((len(wide), width + narrow.shape[1] - 1))
    for outcome, chance in enumerate(narrow.T):
        total[:, outcome : outcome + width] += wide * chance[:, None]
    return total


def _centred_ranks(rates: Vector) -> Vector:
    """Each row's ranks, less their mean. Ties share a rank. SciPy's `rankdata` takes half a second to import."""
    ranks = np.empty_like(rates)
    for number, row in enumerate(rates):
        ordered = np.sort(row)
        below, up_to = ordered.searchsorted(row), ordered.searchsorted(row, "right")
        ranks[number] = (below + up_to - len(row)) / 2
    return ranks


def _is_common(users: Indices, writers: int, smaller_share: float) -> Mask:
    """The rank sum is near enough to normal once the smaller side can expect enough users."""
    many = (users * smaller_share >= _USERS_FOR_RANKS) | (users > writers / 2)
    return np.asarray(many & (users >= MIN_USERS_TO_TEST))
