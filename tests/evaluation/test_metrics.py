"""The tables of an evaluation, on made-up predictions."""

import numpy as np
import pytest
from made_up import counts_of
from scipy.stats import binomtest
from sklearn import metrics as reference
from sklearn.calibration import calibration_curve

from errmine import Document
from errmine.classifier.dataset import Dataset, Example
from errmine.evaluation import metrics
from errmine.evaluation.validation import HeldOut

FAMILIES = {"French": "Romance", "Polish": "Slavic", "Spanish": "Romance", "Thai": "Tai"}
LANGUAGES = np.array(list(FAMILIES))


def held_out(writers=100, texts_each=1):
    """No text is Thai, but some are called so. A writer's texts all get the same prediction."""
    random = np.random.default_rng(0)
    truth = random.choice(3, writers, p=[0.6, 0.3, 0.1])
    probabilities = np.array([random.dirichlet(0.5 + np.eye(4)[language]) for language in truth])
    writer = np.arange(writers).repeat(texts_each)
    examples = [Example(Document("", "", LANGUAGES[truth[at]]), 0, np.zeros(0), None, str(at)) for at in writer]
    dataset = Dataset(counts_of([1] * len(writer), {}), examples, FAMILIES)
    probabilities = probabilities[writer]
    families = np.full(len(writer), "Romance")
    return HeldOut(dataset, LANGUAGES, probabilities, families, probabilities.max(axis=1) > 0.6)


def tables(result):
    return {table.name: table for table in metrics.tables(result, seed=0)}


@pytest.mark.filterwarnings("ignore:y_pred contains classes")
def test_the_measures_are_scikit_learns():
    result = held_out()
    found = tables(result)
    truth, predicted, answered = result.dataset.labels, result.predicted, result.answered
    accuracy, confidence = calibration_curve(truth == predicted, result.probabilities.max(axis=1), n_bins=5)
    calibration = np.array(found["calibration"].rows)
    assert calibration[:, :2] == pytest.approx(np.column_stack([confidence, accuracy]))
    assert {name: value for name, value, *_ in found["summary"].rows} == pytest.approx(
        {
            "accuracy": reference.accuracy_score(truth, predicted),
            "macro_f1": reference.f1_score(truth, predicted, labels=LANGUAGES[:3], average="macro"),
            "balanced_accuracy": reference.balanced_accuracy_score(truth, predicted),
            "family_accuracy": np.mean(truth != "Polish"),
            "calibration_error": np.average(abs(accuracy - confidence), weights=calibration[:, 2]),
            "answered": answered.mean(),
            "accuracy_when_answered": reference.accuracy_score(truth[answered], predicted[answered]),
        }
    )


def test_rows_are_what_the_texts_are_and_columns_what_they_were_called():
    result = held_out()
    found = tables(result)
    is_french, is_called_french = result.dataset.labels == "French", result.predicted == "French"
    right = np.sum(is_french & is_called_french)
    french = found["languages"].records()[0]
    assert (french["documents"], french["recall"]) == (is_french.sum(), right / is_french.sum())
    assert french["precision"] == right / is_called_french.sum()
    assert found["language-confusions"].records()[0]["Thai"] == np.sum(is_french & (result.predicted == "Thai")) > 0


def test_intervals_have_the_binomial_width_however_often_each_writer_is_repeated():
    once, repeated = (tables(held_out(texts_each=texts))["summary"].rows for texts in (1, 4))
    for (_, value, low, high), (_, *again) in zip(once, repeated, strict=True):
        assert [value, low, high] == pytest.approx(again)
        assert 0.03 < high - low < 0.3
    _, accuracy, low, high = once[0]
    assert high - low == pytest.approx(2 * 1.96 * np.sqrt(accuracy * (1 - accuracy) / 100), rel=0.08)


def test_a_perfect_or_empty_score_is_not_claimed_to_be_certain():
    dataset = held_out(writers=20, texts_each=3).dataset
    always_right = (dataset.labels[:, None] == LANGUAGES).astype(float)
    never_answered = np.zeros(len(dataset), bool)
    result = HeldOut(dataset, LANGUAGES, always_right, dataset.column("family"), never_answered)
    intervals = {name: (low, high) for name, _, low, high in tables(result)["summary"].rows}
    assert intervals["accuracy"] == pytest.approx(tuple(binomtest(20, 20).proportion_ci()))
    assert intervals["answered"] == pytest.approx(tuple(binomtest(0, 20).proportion_ci()))
    assert intervals["accuracy_when_answered"] == (0, 1)


@pytest.mark.filterwarnings("error")
def test_one_test_document_gives_tables_without_warnings():
    assert tables(held_out(writers=1))["languages"].records()[0]["documents"] == 1
