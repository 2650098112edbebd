"""Held-out predictions -> the tables that describe them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from errmine.evaluation.report import Table
from errmine.evaluation.validation import HeldOut
from errmine.features.arrays import Labels

_RESAMPLES, _BINS = 1000, 5


def confusions(
    names: Labels, truth: Labels, predicted: Labels, weights: NDArray[Any] | None = None
) -> NDArray[np.float64]:
    cells = names.searchsorted(truth) * len(names) + names.searchsorted(predicted)
    return np.bincount(cells, weights, len(names) ** 2).reshape(len(names), -1).astype(float)


def confusion_table(name: str, title: str, truth: Labels, predicted: Labels) -> Table:
    names = np.union1d(truth, predicted)
    counts = confusions(names, truth, predicted).astype(int).tolist()
    rows = [[str(label), *row] for label, row in zip(names, counts, strict=True)]
    return Table(name, title, ["actual", *map(str, names)], rows, "matrix")


def _scores(counts: NDArray[np.float64]) -> tuple[NDArray[np.float64], ...]:
    """Precision, recall and F1 for each class."""
    right, said, actual = counts.diagonal(), counts.sum(axis=0), counts.sum(axis=1)
    return right / said.clip(min=1), right / actual.clip(min=1), 2 * right / (said + actual).clip(min=1)


def tables(held_out: HeldOut, seed: int) -> Iterator[Table]:
    dataset, predicted, confidence = held_out.dataset, held_out.predicted, held_out.probabilities.max(axis=1)
    truth, names = dataset.labels, held_out.languages
    true_families = np.array([dataset.families[language] for language in truth])
    right, answered = predicted == truth, held_out.answered
    bins = np.minimum((confidence * _BINS).astype(int), _BINS - 1)

    def measures(weights: NDArray[np.float64]) -> dict[str, float]:
        counts = confusions(names, truth, predicted, weights)
        _, recall, f1 = (scores[counts.sum(axis=1) > 0] for scores in _scores(counts))
        return {
            "accuracy": weights @ right / weights.sum(),
            "macro_f1": f1.mean(),
            "balanced_accuracy": recall.mean(),
            "family_accuracy": weights @ (held_out.families == true_families) / weights.sum(),
            "calibration_error": np.abs(np.bincount(bins, weights * (confidence - right))).sum() / weights.sum(),
            "answered": weights @ answered / weights.sum(),
            "accuracy_when_answered": weights @ (answered & right) / max(weights @ answered, 1),
        }

    writers, writer = np.unique(dataset.writers, return_inverse=True)
    draws = np.random.default_rng(seed).multinomial(len(writers), np.full(len(writers), 1 / len(writers)), _RESAMPLES)
    bounds = np.quantile(
        [list(measures(draw[writer].astype(float)).values()) for draw in draws], [0.025, 0.975], axis=0
    )
    rows = [
        [name, float(value), *bound]
        for (name, value), bound in zip(measures(np.ones(len(truth))).items(), bounds.T.tolist(), strict=True)
    ]
    yield Table(
        "summary", "Classifier, with 95% intervals from resampling writers", ["measure", "value", "low", "high"], rows
    )

    counts = confusions(names, truth, predicted)
    columns = [
        names.tolist(),
        counts.sum(axis=1).astype(int).tolist(),
        *(scores.tolist() for scores in _scores(counts)),
    ]
    rows = [list(row) for row in zip(*columns, strict=True) if row[1]]
    yield Table("languages", "By language", ["language", "documents", "precision", "recall", "f1"], rows, "bars")
    yield confusion_table("language-confusions", "Languages, as they were classified", truth, predicted)
    yield confusion_table("family-confusions", "Families, as they were classified", true_families, held_out.families)
    rows = [
        [float(confidence[bins == b].mean()), float(right[bins == b].mean()), int((bins == b).sum())]
        for b in np.unique(bins)
    ]
    yield Table("calibration", "Calibration", ["confidence", "accuracy", "documents"], rows, "calibration")
