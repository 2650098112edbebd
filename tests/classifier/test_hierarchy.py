import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from errmine.estimators import HierarchicalClassifier

CENTRES = {"Spanish": (0, 0), "French": (0, 3), "Russian": (9, 0), "Polish": (9, 3), "Thai": (4, 12)}


def points(sizes, spread=0.5):
    labels = np.repeat(list(sizes), list(sizes.values()))
    return np.random.default_rng(0).normal([CENTRES[label] for label in labels], spread), labels


@pytest.mark.parametrize("strategy", ["flat", "top-down", "reclassify"])
@pytest.mark.parametrize("method", ["trivial", "standalone", "combined"])
@pytest.mark.parametrize(
    "sizes",
    [
        {"Spanish": 60, "French": 6, "Russian": 20, "Polish": 9, "Thai": 5},
        {"Spanish": 10, "French": 10},
        {"Spanish": 10, "Russian": 10, "Thai": 10},
    ],
    ids=["unequal", "one family", "one-language families"],
)
def test_every_strategy_and_method(strategy, method, sizes):
    X, y = points(sizes)
    model = HierarchicalClassifier(LogisticRegression(), strategy, method).fit(X, y)
    chances = model.predict_proba(X)
    assert model.score(X, y) > 0.95
    assert chances.sum(axis=1) == pytest.approx(1) == model.predict_family_proba(X).sum(axis=1)
    assert model.predict_proba(X[:1]) == pytest.approx(chances[:1])
    assert model.predict_family(X)[0] == "Romance"


def test_reclassification_touches_only_unsure_documents():
    X, y = points(dict.fromkeys(CENTRES, 40), spread=3)
    flat, fixed = (HierarchicalClassifier(LogisticRegression(), s).fit(X, y) for s in ("flat", "reclassify"))
    sure = flat.predict_proba(X).max(axis=1) >= fixed.threshold_
    assert 0.2 < sure.mean() < 0.8
    assert fixed.predict_proba(X[sure]) == pytest.approx(flat.predict_proba(X[sure]))
    assert (np.count_nonzero(fixed.predict_proba(X[~sure]), axis=1) <= 2).all()


def test_priors_are_equal_whatever_the_class_sizes():
    y = np.repeat(["Spanish", "French", "Thai"], [90, 10, 20])
    model = HierarchicalClassifier(LogisticRegression()).fit(np.zeros((120, 1)), y)
    assert model.predict_proba([[0]])[0] == pytest.approx([1 / 3] * 3, abs=0.01)
