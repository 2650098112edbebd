"""The estimators keep scikit-learn's contract, and work with its own."""

import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import NotFittedError, SkipTestWarning
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedGroupKFold, cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.utils import estimator_checks
from sklearn.utils.estimator_checks import parametrize_with_checks

import errmine
from errmine import ErrmineError
from errmine.estimators import Analyzer, FeatureCounter, HierarchicalClassifier, NativeLanguageClassifier

ESTIMATORS = [
    Analyzer(),
    FeatureCounter(),
    NativeLanguageClassifier(),
    HierarchicalClassifier(LogisticRegression()),
    HierarchicalClassifier(MultinomialNB(), "reclassify", "combined"),
]
FEW_GROUPS = ["words", "slips"]

# scikit-learn skips the checks that need a matrix for transformers of documents, as it does for its own.
with warnings.catch_warnings(action="ignore", category=SkipTestWarning):
    all_checks = parametrize_with_checks(ESTIMATORS)


@all_checks
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", [Analyzer(), FeatureCounter()], ids=repr)
@pytest.mark.parametrize(
    "check",
    [
        "no_attributes_set_in_init",
        "do_not_raise_errors_in_init_or_set_params",
        "parameters_default_constructible",
        "get_params_invariance",
        "set_params",
        "estimator_repr",
        "mixin_order",
        "valid_tag_types",
    ],
)
def test_the_transformers_pass_the_checks_that_need_no_matrix(estimator, check):
    getattr(estimator_checks, f"check_{check}")(type(estimator).__name__, estimator)


@pytest.fixture(scope="module")
def labels(analyses):
    return np.array([analysis.document.l1 for analysis in analyses])


@pytest.fixture(scope="module")
def counts(analyses):
    return FeatureCounter().fit_transform(analyses)


@pytest.mark.parametrize(
    "classifier",
    [
        LogisticRegression(C=30),
        LinearSVC(),
        MultinomialNB(alpha=0.01),
        RandomForestClassifier(30, random_state=0),
        HierarchicalClassifier(LogisticRegression(C=30)),
    ],
    ids=lambda classifier: type(classifier).__name__,
)
def test_a_counter_works_with_any_classifier(analyses, labels, classifier):
    pipeline = make_pipeline(FeatureCounter(FEW_GROUPS), TfidfTransformer(), classifier)
    writers = [analysis.document.writer for analysis in analyses]
    scores = cross_val_score(pipeline, analyses, labels, groups=writers, cv=StratifiedGroupKFold(2))
    assert scores.mean() > 0.7


def test_a_grid_search_chooses_the_groups(analyses, labels):
    grid = {"featurecounter__groups": [["sentence-shapes"], FEW_GROUPS]}
    search = GridSearchCV(make_pipeline(FeatureCounter(), MultinomialNB()), grid, cv=2).fit(analyses, labels)
    assert search.best_params_ == {"featurecounter__groups": FEW_GROUPS}


def test_a_pipeline_names_its_features_and_is_pickled_without_the_texts(analyses, labels):
    pipeline = make_pipeline(Analyzer(), FeatureCounter(), MultinomialNB()).fit(analyses[::2], labels[::2])
    pickled = pickle.dumps(pipeline)
    assert analyses[0].document.text[:60].encode() not in pickled
    restored = pickle.loads(pickled)
    assert restored.predict_proba(analyses[1::8]) == pytest.approx(pipeline.predict_proba(analyses[1::8]))

    names = restored[:-1].get_feature_names_out().tolist()
    assert len(set(names)) == len(names) == restored[-1].n_features_in_
    row = restored[:-1].transform(pd.Series(["It is a hotel near the river, near the station."]))
    expected = {"length": 10, "phrases: near the": 2, "letters: _hote": 1, "skips: hotel ... the": 1}
    assert {name: row[0, names.index(name)] for name in expected} == expected
    with pytest.raises(NotFittedError):
        clone(restored[1]).get_feature_names_out()


def test_a_fitted_counter_keeps_the_features_that_two_documents_have():
    counter = FeatureCounter(["words"]).fit(errmine.analyze(["we sing", "we dance", "they dance"]))
    assert sorted(counter.get_feature_names_out()) == ["length", "words: dance", "words: we"]


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: FeatureCounter().fit(["A text."]), "takes Analyses, not str: put an Analyzer before it"),
        (lambda: FeatureCounter(["wrods"]).transform([]), "no feature group 'wrods', only function-words, "),
        (lambda: Analyzer().transform(["A text.", None]), "1: is not a string"),
    ],
)
def test_a_misuse_is_named(use, message):
    with pytest.raises(ErrmineError, match=message):
        use()


def test_errmines_classifier_reads_the_same_counts_from_a_fitted_counter_as_from_an_unfitted_one(
    analyses, counts, labels
):
    hashed = FeatureCounter().transform(analyses)
    from_fitted = NativeLanguageClassifier().fit(counts[::2], labels[::2]).predict_proba(counts[1::2, :])
    from_unfitted = NativeLanguageClassifier().fit(hashed[np.arange(0, 80, 2)], labels[::2]).predict_proba(hashed)
    assert from_fitted == pytest.approx(from_unfitted[1::2])


def test_counts_that_lost_their_groups_are_never_misread(counts, labels, caplog):
    plain = sparse.csr_array(counts)
    with pytest.raises(ValueError, match="needs FeatureCounter's matrix"):
        NativeLanguageClassifier().fit(counts, labels).predict(plain)
    with pytest.raises(ValueError, match="koppel preset needs FeatureCounter's matrix"):
        NativeLanguageClassifier("koppel").fit(plain, labels)
    NativeLanguageClassifier().fit(counts[:, :50], labels)
    assert "one feature group" in caplog.text


def test_errmines_classifier_takes_any_counts(corpus, labels):
    pipeline = make_pipeline(CountVectorizer(ngram_range=(1, 2)), NativeLanguageClassifier())
    assert cross_val_score(pipeline, [document.text for document in corpus], labels, cv=2).mean() > 0.8


def test_repeated_documents_do_not_make_the_classifier_sure_of_noise(analyses):
    texts = analyses[::2]
    noise = ["French", "Polish"] * (len(texts) // 2)
    held_out = NativeLanguageClassifier().fit(FeatureCounter().transform(texts * 3), noise * 3).held_out_
    assert np.mean(held_out.scores.argmax(axis=1) == held_out.language) < 0.75
