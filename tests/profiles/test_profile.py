import random
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse, stats

import errmine
from errmine import Design, Document, Edit, ErrmineError
from errmine.profiles import statistics


def row(profile, group, code, detail=""):
    return next(r for r in profile.rows if (r.group, r.code, r.detail) == (group, code, detail))


def marked(name, language, author, slips, words=200):
    text = "efect " * slips + "word " * (words - slips)
    return Document(
        name, text, language, author, edits=tuple(Edit(6 * n, 6 * n + 5, "S", "effect") for n in range(slips))
    )


def test_finds_the_planted_habits(analyses):
    profile = errmine.profile(analyses)
    assert row(profile, "Spanish", "spelling", "undoubled consonant") in profile.distinctive("Spanish")
    assert row(profile, "Russian", "grammar.article") in profile.distinctive("Russian")
    the = row(profile, "Russian", "usage.function-word", "the")
    assert the.is_contrast and the.log_ratio < -1 and the.share_of_errors is None
    _, sentence, start, end = profile.examples(row(profile, "Japanese", "spelling", "problem>probrem"))[0]
    assert sentence[start:end] == "probrem"


def test_the_figures_of_a_row():
    documents = [
        marked("1", "A", "ann", 2),
        marked("2", "A", "ann", 4),
        marked("3", "A", "bob", 0),
        marked("4", "B", "cy", 1),
    ]
    found = row(errmine.profile(errmine.gold(documents)), "A", "spelling.undoubled", "f")
    assert (found.count, found.documents, found.writers, found.per_1000_words, found.share_of_errors) == (
        6,
        2,
        1,
        10,
        1,
    )
    assert found.low < 10 < found.high and 0 < found.log_ratio < 1
    assert (found.comparison_per_1000_words, found.q, found.small_group) == (5, None, True)


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_labels_yield_no_contrasts(analyses, seed):
    writers = {a.document.writer: a.document.l1 for a in analyses}
    labels = dict(zip(writers, random.Random(seed).sample(list(writers.values()), len(writers)), strict=True))
    shuffled = [replace(a, document=replace(a.document, l1=labels[a.document.writer])) for a in analyses]
    rows = errmine.profile(shuffled).rows
    assert sum(r.q is not None for r in rows) > 100
    assert [r for r in rows if r.is_contrast] == []


def test_one_prolific_writer_cannot_create_a_contrast():
    ordinary = [marked(f"{group}{n}", group, None, n % 2) for group in "AB" for n in range(30)]
    prolific = [marked(f"p{n}", "A", "prolific", 20) for n in range(50)]
    found = row(errmine.profile(errmine.gold(ordinary + prolific)), "A", "spelling.undoubled")
    assert found.log_ratio > 3 and found.q > 0.5


def test_writing_more_is_not_erring_more():
    chance = np.random.default_rng(0)
    words = np.repeat([2000.0, 200.0], 150)
    counts = sparse.csr_array(chance.poisson(words[:, None] / 1000, (300, 200)).astype(float))
    assert not (statistics.q_values(statistics.Pool(counts, words).contrast(words > 1000).p) < 0.05).any()


def test_the_statistics_agree_with_scipy():
    p = np.random.default_rng(0).uniform(size=50) ** 3
    assert statistics.q_values(p) == pytest.approx(stats.false_discovery_control(p))
    in_group, ours, everyone = np.arange(40) < 15, np.array([9, 1]), np.array([12, 12])
    tails = statistics._hypergeometric_tail(ours, everyone, in_group, np.array([True, False]))
    assert tails == pytest.approx([stats.hypergeom.sf(8, 40, 12, 15), stats.hypergeom.cdf(1, 40, 12, 15)])


def test_groups_and_comparisons(analyses):
    def names(design, items=analyses):
        return [group.name for group in errmine.profile(items, design).groups]

    assert names(Design()) == ["Japanese", "French", "Spanish", "Russian"]  # by family
    assert names(Design("family")) == ["Japonic", "Romance", "Slavic"]
    assert names(Design("prompt")) == ["a", "b"]
    assert names(Design(), ["No label here."]) == ["all"]
    against = errmine.profile(analyses, Design(against="fr"))
    assert (
        row(against, "Russian", "grammar.article").comparison_per_1000_words
        == row(against, "French", "grammar.article").per_1000_words
    )
    with pytest.raises(ErrmineError, match="no native writers"):
        names(Design(against="native"))
