"""Tests in which each writer has one vote, however much they wrote.

Writers are compared only with others of their stratum, such as a proficiency level. With a single stratum these
are Fisher's exact test and Wilcoxon's rank-sum test; with several, the exact Mantel-Haenszel test and van Elteren's.
SciPy has neither of the last two, and its tests of the first two can't share one ranking among many groups.

A type's users are the writers who have it at all.
"""

import numpy as np
from scipy import sparse, special

from errmine.profiles.statistics import Indices, Mask, Vector, row_adder

MIN_USERS_TO_TEST = 5
_USERS_FOR_RANKS = 20  # once the smaller side can expect this many users, the rank sum is near enough to normal
_TINY = 1e-12  # in place of a divisor of zero


class Votes:
    """The writers of both sides of a contrast, ranked once for any way of dividing them."""

    def __init__(self, counts: sparse.csr_array, exposure: Vector, strata: Indices) -> None:
        """`counts` is writers by types. `exposure` and `strata` have a value for each writer."""
        self._strata, self._stratum_sizes = strata, np.bincount(strata)
        self._is_user = (counts > 0).astype(np.intp)
        self._users_by_stratum = (row_adder(strata) @ self._is_user).astype(np.intp)

        # Only a type that would be common in the most even division can ever need its ranks.
        self._is_ranked = _is_common(self._is_user.sum(axis=0), len(strata), smaller_share=0.5)
        rates = counts[:, self._is_ranked].T.toarray() / exposure.clip(min=1)
        self._ranks = np.empty_like(rates)  # ranked types by writers
        self._rank_variances = np.zeros((len(rates), len(self._stratum_sizes)))  # ranked types by strata
        for stratum in np.flatnonzero(self._stratum_sizes):
            in_stratum = strata == stratum
            ranks = _centred_ranks(rates[:, in_stratum])
            self._ranks[:, in_stratum] = ranks
            self._rank_variances[:, stratum] = ranks.var(axis=1)

    def tail(self, in_group: Mask, upper: Mask) -> Vector:
        """For each type, the chance that a random group would have it as much (where `upper`) or as little.

        A type that many have is judged by its ranks, and any other by who has it at all. With too few users, NaN.
        """
        sizes = self._stratum_sizes
        group_sizes = np.bincount(self._strata[in_group], minlength=len(sizes))
        has_both_sides = (group_sizes > 0) & (group_sizes < sizes)
        p = np.full(len(upper), np.nan)
        if not has_both_sides.any():
            return p

        is_voter = has_both_sides[self._strata]
        users_by_stratum = self._users_by_stratum[has_both_sides]
        users = users_by_stratum.sum(axis=0)
        group_share = in_group[is_voter].mean()
        is_common = self._is_ranked & _is_common(users, is_voter.sum(), min(group_share, 1 - group_share))
        is_rare = (users >= MIN_USERS_TO_TEST) & ~is_common

        p_of_ranked = self._rank_sum_tail(in_group, group_sizes, upper[self._is_ranked])
        p[is_common] = p_of_ranked[is_common[self._is_ranked]]
        p[is_rare] = exact_tail(
            group_users=self._is_user[in_group & is_voter].sum(axis=0)[is_rare],
            users=users_by_stratum[:, is_rare].toarray(),
            group_sizes=group_sizes[has_both_sides],
            sizes=sizes[has_both_sides],
            upper=upper[is_rare],
        )
        return p

    def _rank_sum_tail(self, in_group: Mask, group_sizes: Indices, upper: Mask) -> Vector:
        """The one-sided p of each ranked type, by the normal approximation."""
        sizes = self._stratum_sizes
        weights = 1 / (sizes + 1)  # van Elteren's: otherwise a large stratum's ranks would outweigh the others
        rank_sum = self._ranks[:, in_group] @ weights[self._strata[in_group]]  # 0 is expected: the ranks are centred
        pairs = group_sizes * (sizes - group_sizes)
        variance = self._rank_variances @ (weights**2 * pairs / (sizes - 1).clip(min=1))
        continuity_correction = weights[pairs > 0].mean() / 2
        distance = np.where(upper, rank_sum, -rank_sum) - continuity_correction
        return np.asarray(special.ndtr(-distance / np.sqrt(variance).clip(min=_TINY)))


def exact_tail(group_users: Indices, users: Indices, group_sizes: Indices, sizes: Indices, upper: Mask) -> Vector:
    """The chance that a group drawn at random from each stratum holds as many of a type's users, or as few.

    `users` is strata by types. `group_users` and `upper` have a value for each type, and the sizes for each stratum.
    """
    total_users = users.sum(axis=0)
    if 2 * group_sizes.sum() > sizes.sum():  # the same question about the smaller side has fewer outcomes to add up
        return exact_tail(total_users - group_users, users, sizes - group_sizes, sizes, ~upper)

    outcomes = total_users.max(initial=0) + 1
    chances = np.ones((len(upper), 1))  # for each type, of 0, 1, 2... users in the group
    for stratum_users, group_size, size in zip(users, group_sizes, sizes, strict=True):
        in_stratum = _hypergeometric(stratum_users, group_size, size)
        chances = _chances_of_sum(chances, in_stratum)[:, :outcomes]
    excess = np.arange(chances.shape[1]) - group_users[:, None]
    in_tail = np.where(upper[:, None], excess >= 0, excess <= 0)
    return np.asarray(chances.sum(axis=1, where=in_tail))


def _hypergeometric(users: Indices, group_size: int, size: int) -> Vector:
    """For each type, the chances that a random group holds 0, 1, 2... of its users."""
    distinct_users, row_of_type = np.unique(users, return_inverse=True)
    inside = np.arange(min(group_size, users.max(initial=0)) + 1)
    outside = distinct_users[:, None] - inside
    # A 2x2 table's chance is inversely proportional to the product of its cells' factorials. That of a table with a
    # negative cell comes out as 0, since the gamma function has a pole there.
    cells = (inside, outside, group_size - inside, size - group_size - outside)
    log_factorials = sum(special.gammaln(np.maximum(cell, -1) + 1) for cell in cells)
    return np.asarray(special.softmax(-log_factorials, axis=1)[row_of_type])


def _chances_of_sum(first: Vector, second: Vector) -> Vector:
    """The distribution of the sum of two independent counts: the convolution of each pair of rows."""
    narrow, wide = sorted((first, second), key=lambda chances: chances.shape[1])
    width = wide.shape[1]
    total = np.zeros((len(wide), width + narrow.shape[1] - 1))
    for outcome, chance in enumerate(narrow.T):
        total[:, outcome : outcome + width] += wide * chance[:, None]
    return total


def _centred_ranks(rates: Vector) -> Vector:
    """Each row's ranks, less their mean. Ties share a rank. SciPy's `rankdata` takes half a second to import."""
    width = rates.shape[1]
    order = rates.argsort(axis=1)
    ordered = np.take_along_axis(rates, order, axis=1)
    starts_a_tie = np.ones(rates.shape, bool)  # a value that occurs once is a tie of one
    starts_a_tie[:, 1:] = ordered[:, 1:] != ordered[:, :-1]

    tie_starts = np.flatnonzero(starts_a_tie)  # in all rows, end to end
    tie_lengths = np.diff(tie_starts, append=rates.size)
    rank_of_tie = tie_starts % width + (tie_lengths - width) / 2
    ordered_ranks = rank_of_tie.repeat(tie_lengths).reshape(rates.shape)
    ranks = np.empty_like(rates)
    np.put_along_axis(ranks, order, ordered_ranks, axis=1)
    return ranks


def _is_common(users: Indices, writers: int, smaller_share: float) -> Mask:
    """Whether each type has enough users for the rank-sum test, given the smaller side's share of the writers."""
    has_many_users = (users * smaller_share >= _USERS_FOR_RANKS) | (users > writers / 2)
    return np.asarray(has_many_users & (users >= MIN_USERS_TO_TEST))
