"""The tables that describe a classifier's held-out predictions."""

import warnings
from collections.abc import Iterator

import numpy as np
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from errmine.evaluation.report import Table
from errmine.evaluation.validation import HeldOut
from errmine.features.arrays import Indices, Labels, Matrix, numbered, one_hot

_RESAMPLES = 1000
_RESAMPLES_AT_ONCE = 250  # bounds the memory for a large corpus
_INTERVAL = (0.025, 0.975)
_CONFIDENCE_BINS = 5


def tables(held_out: HeldOut, seed: int) -> list[Table]:
    """The summary, the scores by language, both confusion matrices and the calibration."""
    truth, true_families = held_out.dataset.labels, held_out.dataset.column("family")
    # scikit-learn warns of tables that have one class, or few rows for each. Both are in order here.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return [
            _summary(held_out, seed),
            _by_language(held_out),
            confusion_table("language-confusions", "Languages, as they were classified", truth, held_out.predicted),
            confusion_table("family-confusions", "Families, as they were classified", true_families, held_out.families),
            _calibration(held_out),
        ]


def confusion_table(name: str, title: str, truth: Labels, predicted: Labels) -> Table:
    """A row for each actual class, and a column for each predicted one."""
    classes = np.union1d(truth, predicted).tolist()
    counts = confusion_matrix(truth, predicted, labels=classes).tolist()
    rows = [[label, *row] for label, row in zip(classes, counts, strict=True)]
    return Table(name, title, ["actual", *classes], rows, "matrix")


def _summary(held_out: HeldOut, seed: int) -> Table:
    each_document_once = np.ones((1, len(held_out.dataset)))
    resampled = [_measures(held_out, weights) for weights in _resamples(held_out.dataset.writers, seed)]
    writers = held_out.dataset.writers
    rows = []
    for name, (value,) in _measures(held_out, each_document_once).items():
        low, high = np.quantile([batch[name] for batch in resampled], _INTERVAL)
        if low == high and value in (0, 1):
            counted = writers[held_out.answered] if name == "accuracy_when_answered" else writers
            low, high = _interval_of_unanimous(value, len(np.unique(counted)))
        rows.append([name, float(value), float(low), float(high)])
    title = "Classifier, with 95% intervals from resampling writers"
    return Table("summary", title, ["measure", "value", "low", "high"], rows)


def _interval_of_unanimous(share: float, writer_count: int) -> tuple[float, float]:
    """The exact binomial interval of a share of 0 or 1. Resampling gives it no width, since every sample agrees."""
    least_share = _INTERVAL[0] ** (1 / writer_count) if writer_count else 0
    return (least_share, 1) if share == 1 else (0, 1 - least_share)


def _resamples(writers: Labels, seed: int) -> Iterator[Matrix]:
    """Batches of bootstrap samples of the writers. A row says how many times each document is in one sample."""
    generator = np.random.default_rng(seed)
    writer_of_document = numbered(writers)
    writer_count = writer_of_document.max() + 1
    equal_chances = np.full(writer_count, 1 / writer_count)
    for _ in range(_RESAMPLES // _RESAMPLES_AT_ONCE):
        times_drawn = generator.multinomial(writer_count, equal_chances, _RESAMPLES_AT_ONCE)
        yield times_drawn[:, writer_of_document].astype(float)


def _measures(held_out: HeldOut, weights: Matrix) -> dict[str, Matrix]:
    """Each measure's value in each sample. `weights` has a row for each sample, and a column for each document."""
    is_right, is_answered = held_out.is_right, held_out.answered
    is_family_right = held_out.families == held_out.dataset.column("family")
    sizes = weights.sum(axis=1)
    answers = weights @ is_answered
    macro_recall, macro_f1 = _macro_averages(held_out, weights)

    overconfidence = held_out.confidence - is_right
    overconfidence_by_bin = (weights * overconfidence) @ one_hot(_confidence_bins(held_out))
    return {
        "accuracy": weights @ is_right / sizes,
        "macro_f1": macro_f1,
        "balanced_accuracy": macro_recall,
        "family_accuracy": weights @ is_family_right / sizes,
        "calibration_error": np.abs(overconfidence_by_bin).sum(axis=1) / sizes,
        "answered": answers / sizes,
        "accuracy_when_answered": weights @ (is_answered & is_right) / answers.clip(min=1),
    }


def _macro_averages(held_out: HeldOut, weights: Matrix) -> tuple[Matrix, Matrix]:
    """Each sample's recall and F1, averaged over the languages that it has.

    Calling scikit-learn for each sample would take seconds. So it scores them all in one call, in which every sample
    has class numbers of its own, and documents with the same outcome are one weighted row.
    """
    sample_count, class_count = len(weights), len(held_out.languages)
    numbers = held_out.languages.searchsorted([held_out.dataset.labels, held_out.predicted])
    (truth, predicted), outcome_of_document = np.unique(numbers, axis=1, return_inverse=True)
    outcome_weights = np.array([np.bincount(outcome_of_document.ravel(), sample) for sample in weights])

    first_class = class_count * np.arange(sample_count)[:, None]
    _, *scores = precision_recall_fscore_support(
        np.ravel(first_class + truth),
        np.ravel(first_class + predicted),
        labels=np.arange(sample_count * class_count),
        sample_weight=outcome_weights.ravel(),
        zero_division=0,
    )
    recall, f1, support = np.reshape(scores, (3, sample_count, class_count))
    return recall.mean(axis=1, where=support > 0), f1.mean(axis=1, where=support > 0)


def _by_language(held_out: HeldOut) -> Table:
    languages = np.unique(held_out.dataset.labels)
    precision, recall, f1, documents = precision_recall_fscore_support(
        held_out.dataset.labels, held_out.predicted, labels=languages, zero_division=0
    )
    columns = [column.tolist() for column in (languages, documents.astype(int), precision, recall, f1)]
    rows = [list(row) for row in zip(*columns, strict=True)]
    return Table("languages", "By language", ["language", "documents", "precision", "recall", "f1"], rows, "bars")


def _calibration(held_out: HeldOut) -> Table:
    bins = _confidence_bins(held_out)
    rows = []
    for number in np.unique(bins):
        in_bin = bins == number
        confidence, accuracy = held_out.confidence[in_bin].mean(), held_out.is_right[in_bin].mean()
        rows.append([float(confidence), float(accuracy), int(in_bin.sum())])
    return Table("calibration", "Calibration", ["confidence", "accuracy", "documents"], rows, "calibration")


def _confidence_bins(held_out: HeldOut) -> Indices:
    """Each document's bin. The bins have equal widths, and a confidence of 1 is in the last."""
    bins = (held_out.confidence * _CONFIDENCE_BINS).astype(np.intp)
    return bins.clip(max=_CONFIDENCE_BINS - 1)
