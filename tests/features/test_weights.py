"""Counts become the vectors of errmine's own preset, and the papers' frequencies."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import column, counts_of
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import mutual_info_score

from errmine.features import weights
from errmine.features.counter import in_group, select
from errmine.features.frequencies import CommonestFrequencies, information_gain
from errmine.features.weights import GroupWeights

random = np.random.default_rng(0)
LENGTHS = random.integers(50, 400, 30)
TABLES = {
    "words": random.poisson(1, (30, 12)),
    "phrases": random.poisson(0.6, (30, 20)),
    "marks": random.poisson([1, 5, 20], (30, 3)),
}
COUNTS = counts_of(LENGTHS, TABLES)


def fitted(counts=COUNTS):
    return GroupWeights({"words": 1, "phrases": 5}, {"marks": 2}).fit(counts)


def part(group, group_weights, counts=COUNTS):
    vectors = group_weights.transform(counts).vectors.toarray()
    return vectors[:, in_group(group_weights.vocabulary_, group)]


@pytest.mark.parametrize(("group", "share"), [("words", 1 / 8), ("phrases", 5 / 8)])
def test_presence_is_scikit_learns_tf_idf_with_the_groups_share_as_its_squared_length(group, share):
    expected = TfidfTransformer(sublinear_tf=True, smooth_idf=False).fit_transform(TABLES[group]).toarray()
    assert part(group, fitted()) == pytest.approx(np.sqrt(share) * expected, abs=1e-6)


def test_rates_are_half_standardised_roots_with_the_groups_share_as_their_variance():
    roots = np.sqrt(TABLES["marks"] / LENGTHS[:, None])
    expected = roots / np.sqrt(roots.std(axis=0))
    expected *= np.sqrt(2 / 8 / expected.var(axis=0).sum())
    assert part("marks", fitted())[:, -3:] == pytest.approx(expected, rel=1e-3)


def test_only_common_features_get_a_rate():
    table = np.arange(30)[:, None] < [3, 4, 30]
    rates = GroupWeights({}, {"pos": 1}).fit(counts_of(LENGTHS, {"pos": table}))
    assert rates.columns_[rates.rated_].tolist() == [column("pos", 1), column("pos", 2)]


def test_the_commonest_features_are_kept_and_the_others_are_novel(monkeypatch):
    counts = counts_of([9] * 4, {"words": [[1, 1, 1, 1], [0, 1, 1, 1], [0, 0, 1, 1], [0, 0, 0, 1]], "pos": [[1]] * 4})
    assert GroupWeights({"words": 1}, {}).fit(counts).transform(counts).novelty == pytest.approx([1 / 4, 0, 0, 0])
    monkeypatch.setattr(weights, "MAX_FEATURES", 2)
    assert GroupWeights({"words": 1}, {}).fit(counts).columns_.tolist() == [column("words", 2), column("words", 3)]


def test_leaving_documents_out_weighs_presence_as_if_they_had_never_been_seen():
    seen, unseen = COUNTS[np.arange(5)], COUNTS[np.arange(5, 30)]
    whole = fitted()
    left_out, never_seen = whole.without(unseen), fitted(seen)
    is_still_known = np.isin(whole.columns_, never_seen.columns_)[in_group(whole.columns_, "phrases")]
    assert not is_still_known.all()
    assert part("phrases", left_out, unseen)[:, is_still_known] == pytest.approx(part("phrases", never_seen, unseen))
    assert left_out.transform(unseen).novelty == pytest.approx(never_seen.transform(unseen).novelty)
    assert whole.documents_.tolist() == fitted().documents_.tolist()


def test_working_in_parts_changes_nothing(monkeypatch):
    expected = fitted().without(COUNTS[np.arange(9)]).transform(COUNTS)
    monkeypatch.setattr(weights, "_ROWS_AT_ONCE", 7)
    found = fitted().without(COUNTS[np.arange(9)]).transform(COUNTS)
    assert found.vectors.toarray() == pytest.approx(expected.vectors.toarray())
    assert found.novelty == pytest.approx(expected.novelty)


@given(st.sets(st.integers(0, 19)), st.sets(st.integers(0, 11)))
def test_select_takes_just_the_given_columns(phrases, words):
    """Columns with the same number in two groups share a slot of the selector's table."""
    vocabulary = [column("words", at) for at in sorted(words)] + [column("phrases", at) for at in sorted(phrases)]
    expected = np.hstack([TABLES["words"][:, sorted(words)], TABLES["phrases"][:, sorted(phrases)]])
    assert select(COUNTS, np.array(vocabulary, np.int32)).toarray().tolist() == expected.tolist()


def test_fitting_again_forgets_the_first_vocabulary():
    few = COUNTS[np.arange(5)]
    again = fitted()
    again.transform(COUNTS)
    assert (again.fit(few).transform(COUNTS).vectors != fitted(few).transform(COUNTS).vectors).nnz == 0


def test_the_papers_take_the_commonest_features_relative_to_length():
    counts = counts_of([10, 20], {"words": [[1, 4, 2], [1, 4, 8]], "koppel-errors": [[1, 1], [1, 2]]})
    features = CommonestFrequencies({"words": 2, "koppel-errors": 5}).fit(counts)
    assert features.vocabulary_.tolist() == [column("koppel-errors", 1), column("words", 1), column("words", 2)]
    assert features.transform(counts) == pytest.approx(np.array([[1, 1, 0.5], [1, 0.5, 1]]))


def test_information_gain_is_mutual_information_and_chooses_the_features():
    labels = np.repeat(["a", "b", "c"], 20)
    chances = np.repeat([[0.5, 0.1, 0.4], [0.5, 0.9, 0.5], [0.5, 0.2, 0.7]], 20, axis=0)
    values = np.random.default_rng(1).random(chances.shape) < chances
    expected = [mutual_info_score(labels, feature) for feature in values.T]
    assert information_gain(values.astype(np.float32), labels) == pytest.approx(expected, abs=1e-5)
    best = CommonestFrequencies({"words": 3}, best=1).fit(counts_of([9] * 60, {"words": values}), labels)
    assert best.vocabulary_.tolist() == [column("words", 1)]
