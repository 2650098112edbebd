"""The hand-written tests agree with SciPy's, and with counting every permutation."""

from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

from errmine.profiles import statistics
from errmine.profiles.contrasts import Pool
from errmine.profiles.sample import WriterSample, lot
from errmine.profiles.votes import Votes


def tails(counts, words, in_group, strata=None):
    """The chances of as much, and of as little."""
    strata = np.zeros(len(words), np.intp) if strata is None else strata
    votes = Votes(sparse.csr_array(counts.astype(float)), words, strata)
    return [votes.tail(in_group, np.full(counts.shape[1], upper)) for upper in (True, False)]


@pytest.mark.parametrize("group_size", [30, 90])
def test_common_types_get_the_rank_sum_test(group_size):
    chance = np.random.default_rng(0)
    words, in_group = chance.choice([100.0, 200.0, 400.0], 120), np.arange(120) < group_size
    counts = chance.poisson(np.outer(words / 100 * (1 + in_group / 3), np.linspace(1, 4, 12)))
    rates = counts / words[:, None]
    for ours, side in zip(tails(counts, words, in_group), ("greater", "less"), strict=True):
        theirs = stats.mannwhitneyu(rates[in_group], rates[~in_group], alternative=side, method="asymptotic")
        assert ours == pytest.approx(theirs.pvalue)


@pytest.mark.parametrize("group_size", [15, 45])
def test_rare_types_get_fishers_exact_test(group_size):
    chance, in_group = np.random.default_rng(1), np.arange(60) < group_size
    counts = np.array([chance.permutation(60) < users for users in range(4, 20)]).T
    more, less = tails(counts, np.ones(60), in_group)
    assert np.isnan(more[0])  # four writers are too few
    for column in range(1, counts.shape[1]):
        table = [
            [np.sum(side & has) for has in (counts[:, column], ~counts[:, column])] for side in (in_group, ~in_group)
        ]
        expected = [stats.fisher_exact(table, side).pvalue for side in ("greater", "less")]
        assert [more[column], less[column]] == pytest.approx(expected)


def test_the_exact_test_within_strata_counts_every_permutation():
    strata = np.repeat([0, 1, 2], [7, 6, 3])
    in_group = np.isin(np.arange(16), [0, 1, 2, 7, 8, 9, 10, 13, 14, 15])  # the last stratum is all one side
    has = np.isin(np.arange(16), [0, 1, 5, 7, 8, 9, 13])
    draws = [has[[*a, *b]].sum() for a, b in product(combinations(range(7), 3), combinations(range(7, 13), 4))]
    more, less = tails(has[:, None], np.ones(16), in_group, strata)
    assert [more[0], less[0]] == pytest.approx([np.mean(np.array(draws) >= 5), np.mean(np.array(draws) <= 5)])


def test_the_rank_test_within_strata_is_van_elterens():
    chance, strata = np.random.default_rng(2), np.repeat([0, 1], [40, 100])
    in_group = chance.random(140) < np.where(strata, 0.3, 0.7)
    counts = chance.poisson(3 + 5 * strata + 0.7 * in_group)
    sums = 0
    for members in (strata == 0, strata == 1):
        ranks = stats.rankdata(counts[members]) / (members.sum() + 1)
        shuffled = chance.permuted(np.tile(in_group[members], (20_000, 1)), axis=1)
        sums += np.vstack([in_group[members], shuffled]) @ ranks
    more, _ = tails(counts[:, None], np.ones(140), in_group, strata)
    assert 0.01 < more[0] < 0.4 and more[0] == pytest.approx(np.mean(sums[1:] >= sums[0]), abs=0.01)


def test_the_rate_is_a_mean_with_its_standard_error_when_all_write_alike():
    counts = np.random.default_rng(3).negative_binomial(1, 0.1, (50, 4)).astype(float)
    rate = statistics.Sums.of(sparse.csr_array(counts), np.full(50, 200.0)).rate()
    assert rate.value == pytest.approx(counts.mean(axis=0) / 200)
    assert np.sqrt(rate.variance) == pytest.approx(stats.sem(counts / 200))


def test_the_ratio_within_strata_is_mantel_and_haenszels():
    counts = sparse.csr_array(np.array([[30.0], [4], [9], [11]]))
    pool = Pool(counts, np.array([900.0, 200, 500, 1500]), strata=np.array([0, 1, 0, 1]))
    group, other, _ = pool.contrast(np.array([True, True, False, False]))
    expected = (30 * 500 / 1400 + 4 * 1500 / 1700) / (9 * 900 / 1400 + 11 * 200 / 1700)
    assert group.value / other.value == pytest.approx(expected)


def test_writing_more_is_not_erring_more():
    chance = np.random.default_rng(0)
    words = np.repeat([2000.0, 200.0], 150)
    counts = sparse.csr_array(chance.poisson(words[:, None] / 1000, (300, 200)).astype(float))
    assert not (statistics.q_values(Pool(counts, words).contrast(words > 1000).p) < 0.05).any()


@pytest.mark.parametrize(("strata_count", "rows_per_writer"), [(3, 1), (60, 1), (4, 3)])
def test_a_confound_alone_gives_no_more_small_p_than_chance(strata_count, rows_per_writer):
    chance, writers = np.random.default_rng(4), np.repeat(np.arange(240), rows_per_writer)
    in_group = writers < 120
    strata = chance.binomial(strata_count - 1, np.where(in_group, 0.55, 0.45))
    habits = chance.gamma(2, 0.5, (240, 1000))[writers]
    expected = (
        habits
        * np.geomspace(0.03, 10, 1000)
        * np.exp(strata / strata.std())[:, None]
        / np.exp(strata.mean() / strata.std())
    )
    counts, words = sparse.csr_array(chance.poisson(expected).astype(float)), np.full(len(writers), 300.0)
    assert np.mean(Pool(counts, words, strata, writers).contrast(in_group).p < 0.05) < 0.06


def test_q_and_wilsons_interval_agree_with_scipy():
    p = np.random.default_rng(0).uniform(size=50) ** 3
    assert statistics.q_values(p) == pytest.approx(stats.false_discovery_control(p))
    for right, reviewed in [(0, 7), (7, 7), (1, 1), (31, 40)]:
        expected = stats.binomtest(right, reviewed).proportion_ci(method="wilson")
        assert statistics.wilson_interval(right, reviewed) == pytest.approx(tuple(expected))


@given(st.lists(st.integers(0, 8), max_size=80), st.integers(1, 12), st.randoms(use_true_random=False))
def test_a_sample_is_even_over_writers_in_whatever_order_they_come(writers, size, chance):
    def drawn(items):
        sample = WriterSample(size)
        for number, writer in items:
            if sample.may_accept(lot(writer)):
                sample.add(lot(writer), lot(writer, number), (number, writer))
        return sample.items()

    items = list(enumerate(writers))
    chosen = drawn(items)
    assert len(set(chosen)) == min(size, len(items)) and chosen == drawn(chance.sample(items, len(items)))
    taken = Counter(writer for _, writer in chosen)
    for writer, available in Counter(writers).items():
        assert taken[writer] == available or taken[writer] >= max(taken.values()) - 1
