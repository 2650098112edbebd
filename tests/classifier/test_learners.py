"""The folds, the papers' SVM and the softmax, against scikit-learn's counterparts."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import counts_of
from scipy import special
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from errmine.classifier.estimator import Classifier
from errmine.classifier.folds import assign_folds
from errmine.classifier.softmax import Softmax
from errmine.classifier.svm import SupportVectorMachine


@pytest.mark.filterwarnings("error")
@given(st.lists(st.integers(0, 25), min_size=1, max_size=60), st.integers(2, 6))
def test_folds_keep_a_writer_whole_and_spread_each_class_evenly(writers, folds):
    writers = np.array(writers)
    classes = writers % 3
    fold = assign_folds(classes, writers, folds)
    placed = np.unique(np.column_stack([writers, classes, fold]), axis=0)
    assert len(placed) == len(set(writers))
    assert min(2, len(placed)) <= fold.max() + 1 <= folds
    for number in set(classes):
        sizes = np.bincount(placed[placed[:, 1] == number, 2], minlength=fold.max() + 1)
        assert sizes.max() - sizes.min() <= 1


def test_the_seed_decides_the_folds():
    first, again, other = (assign_folds(np.arange(40) % 2, np.arange(40), 4, seed).tolist() for seed in (1, 1, 2))
    assert first == again != other and len(set(first)) == 4


def points(size=90):
    random = np.random.default_rng(0)
    classes = np.arange(size) % 3
    return random.normal(5 + np.eye(4)[classes]), classes, random.uniform(0.2, 2, size)


@pytest.mark.parametrize("degree", [1, 2])
def test_the_svm_has_the_margins_of_scikit_learns(degree):
    X, classes, weights = points()
    machine = SupportVectorMachine(degree).fit(X, classes, weights)
    centred = X - X.mean(axis=0)
    reference = SVC(kernel="poly", degree=degree, gamma=1 / X.var(axis=0).sum(), coef0=1)
    margins = [reference.fit(centred, classes == number, weights).decision_function(centred) for number in range(3)]
    expected = special.softmax(machine.slope_ * np.transpose(margins), axis=1)
    assert machine.predict_proba(X) == pytest.approx(expected, abs=0.01)


def test_the_svm_is_sure_only_of_what_holds_for_unseen_writers():
    """Each writer's two texts are nearly the same, and in 80 dimensions any labels can be learned."""
    random = np.random.default_rng(0)
    writers = np.arange(120) // 2
    X, classes = random.normal(size=(60, 80))[writers] + random.normal(0, 0.01, (120, 80)), writers % 2

    def confidence(X):
        return SupportVectorMachine(C=100).fit(X, classes, writers=writers).predict_proba(X).max(axis=1).mean()

    assert confidence(X) < 0.75
    assert confidence(X + classes[:, None]) > 0.95


def test_a_softmax_with_a_pattern_for_each_coefficient_is_logistic_regression():
    X, classes, weights = points()
    X = X - X.mean(axis=0)
    patterns = np.eye(12).reshape(12, 4, 3)
    found = Softmax.fit(X, classes, weights, patterns, offset_penalty=0)
    reference = LogisticRegression(tol=1e-8).fit(X / X.std(), classes, weights)
    assert found.predict_proba(X) == pytest.approx(reference.predict_proba(X / X.std()), abs=1e-3)
    assert Softmax.fit(X, classes, weights, patterns, offset_penalty=1e6).intercepts == pytest.approx([0] * 3, abs=1e-3)

    pair = found.predict_proba(X)[:, [0, 2]]
    among = found.among(np.array([True, False, True])).predict_proba(X)
    assert among == pytest.approx(pair / pair.sum(axis=1, keepdims=True))


@pytest.mark.parametrize(
    ("preset", "features", "degree"), [("koppel", 300, 1), ("extended", 300, 2), ("infogain", 200, 2)]
)
def test_a_papers_preset_has_its_features_and_its_kernel(preset, features, degree):
    counts = counts_of([99] * 12, {"function-words": np.random.default_rng(0).poisson(3, (12, 300))})
    classifier = Classifier(preset, "flat").fit(counts, ["Polish", "Thai"] * 6)
    assert (classifier.inputs(counts).shape[1], classifier.hierarchy_.flat_.degree) == (features, degree)
