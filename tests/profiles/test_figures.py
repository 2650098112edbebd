"""A profile's figures have the values that their definitions give, worked out here the slow way."""

import numpy as np
import pytest
from made_up import analysis_of
from marked_corpora import marked, row
from scipy import sparse, stats

import errmine
from errmine import Design, Finding
from errmine.profiles import statistics
from errmine.profiles.contrasts import Pool
from errmine.profiles.precision import precisions
from errmine.profiles.votes import Votes
from errmine.review.verdicts import Judged


def column(counts):
    return sparse.csr_array(np.array(counts, float)[:, None])


def rate_of(counts, words=100.0):
    return statistics.Sums.of(column(counts), np.full(len(counts), words)).rate()


@pytest.mark.parametrize("each", [0, 1, 3])
def test_writers_who_agree_get_the_exact_poisson_interval(each):
    total = 10 * each
    low, high = rate_of([each] * 10).interval()
    assert 1000 * low == pytest.approx(stats.chi2.ppf(0.025, 2 * total) / 2 if total else 0)
    assert 1000 * high == pytest.approx(stats.chi2.ppf(0.975, 2 * total + 2) / 2)


def test_errors_that_one_writer_made_count_as_one_event():
    low, high = rate_of([30] + [0] * 9).interval()
    one_low, one_high = rate_of([1] + [0] * 9).interval()
    assert (low, high) == (pytest.approx(30 * one_low), pytest.approx(30 * one_high))


def test_welchs_test_has_the_smaller_sides_degrees_of_freedom():
    few, many = [40, 10, 70, 25], [5, 30, 0, 12, 22, 1] * 5
    t = stats.ttest_ind(few, many, equal_var=False).statistic
    assert statistics.welch_tail(rate_of(few), rate_of(many)) == pytest.approx(stats.t.sf(t, len(few) - 1))


def test_each_level_has_an_equal_share_of_the_false_discoveries():
    p, levels = np.array([0.01, *np.linspace(0.5, 1, 999)]), np.array([0, *[1] * 999])
    assert statistics.q_values(p, levels)[0] == pytest.approx(0.02)


def test_p_is_twice_the_larger_of_the_two_tests_tails():
    ours, theirs = [40, 10, 70, 25, 33, 90], [5, 30, 0, 12, 22, 1]
    contrast = Pool(column(ours + theirs), np.full(12, 100.0)).contrast(np.arange(12) < 6)
    by_ranks = stats.mannwhitneyu(ours, theirs, alternative="greater", method="asymptotic").pvalue
    by_welch = stats.t.sf(stats.ttest_ind(ours, theirs, equal_var=False).statistic, 5)
    assert by_ranks != pytest.approx(by_welch)
    assert contrast.p == pytest.approx(2 * max(by_ranks, by_welch))


def test_the_variance_within_strata_is_that_of_the_writers_residuals():
    counts = np.array([50.0, 5, 90, 200, 20, 10, 60, 100])
    strata, in_group = np.array([0, 0, 1, 1] * 2), np.arange(8) < 4
    group = Pool(column(counts), np.full(8, 1000.0), strata).contrast(in_group).group
    stratum_means = np.array([counts[strata == stratum].mean() for stratum in strata])[in_group]
    expected = stratum_means * counts[in_group].sum() / stratum_means.sum()
    assert group.variance == pytest.approx(np.sum((counts[in_group] - expected) ** 2) * 4 / 3 / 4000**2)


def test_a_writer_in_two_strata_votes_where_they_wrote_most():
    # Each writer's short text has the other side's habit, too rarely to matter to the rates.
    writers, strata = np.tile(np.arange(12), 2), np.repeat([0, 1], 12)
    counts, words = [50] * 6 + [0] * 6 + [0] * 6 + [1] * 6, np.repeat([1000.0, 10.0], 12)
    contrast = Pool(column(counts), words, strata, writers).contrast(writers < 6)
    assert contrast.p < 0.01


def test_a_large_stratum_does_not_outweigh_a_small_one():
    strata, in_group = np.repeat([0, 1], [20, 200]), np.arange(220) % 2 == 0
    counts = np.concatenate([1 + 5 * in_group[:20], np.arange(1, 201)])
    tail = Votes(column(counts), np.ones(220), strata).tail(in_group, np.array([True]))
    ranks = [stats.rankdata(counts[strata == stratum]) / (size + 1) - 0.5 for stratum, size in enumerate([20, 200])]
    variance = sum(np.var(own, ddof=1) * len(own) / 4 for own in ranks)
    assert tail == pytest.approx(stats.norm.sf(np.concatenate(ranks)[in_group].sum() / variance**0.5), abs=0.003)


def test_a_writer_without_errors_has_no_say_on_their_shares():
    def p_with(flawless_writers):
        documents = [marked(f"a{n}", "A", errors={"article": 3, "undoubled": n % 2}, sentences=5) for n in range(6)]
        documents += [marked(f"b{n}", "B", errors={"article": 1, "undoubled": 3}, sentences=5) for n in range(6)]
        documents += [marked(f"c{n}", "A", sentences=5) for n in range(flawless_writers)]
        return row(errmine.profile(errmine.gold(documents), Design(per="errors")), "A", "grammar.article").p

    assert p_with(8) == pytest.approx(p_with(0))


def test_a_group_has_a_row_for_a_pair_that_it_stands_out_by_lacking():
    documents = [marked(f"a{n}", "A", errors={"preposition": 2}, sentences=4) for n in range(15)]
    documents += [marked(f"b{n}", "B", sentences=4) for n in range(15)]
    lacking = row(errmine.profile(errmine.gold(documents)), "B", "grammar.preposition", "in>on")
    assert lacking.count == 0 and lacking.is_contrast and not lacking.is_more


def test_usage_counts_words_in_any_case_and_pairs_within_a_sentence():
    profile = errmine.profile([analysis_of("The/DT cat/NN saw/VBD the/DT dog/NN./. The/DT end/NN./.")])
    counts = {found.detail: found.count for found in profile.rows}
    assert counts == {"the": 3, "DT NN": 3, "NN VBD": 1, "VBD DT": 1, "NN .": 2}
    (example,) = profile.examples(row(profile, "all", "usage.pos-bigram", "VBD DT"))
    assert example.sentence[example.start : example.end] == "saw the"


def test_a_word_is_right_only_if_both_of_its_slips_are():
    first, second = (Finding(0, 4, "comit", "commit", code) for code in ("spelling.undoubled", "spelling.omission"))
    found = precisions([Judged("a", "a", first, is_right=False), Judged("a", "a", second, is_right=True)])
    assert [(judged.code, judged.reviewed, judged.right) for judged in found] == [
        ("all", 1, 0),
        ("spelling.omission", 1, 1),
        ("spelling.undoubled", 1, 0),
    ]
