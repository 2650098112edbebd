"""Predictions for documents whose writers, and whose texts, the model has not seen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from errmine import labels
from errmine.classifier import copies
from errmine.classifier.dataset import Dataset
from errmine.classifier.folds import assign_folds
from errmine.classifier.model import Model
from errmine.classifier.recipe import Recipe
from errmine.features.arrays import Mask, Matrix
from errmine.records import ErrmineError
from errmine.settings import Settings

Split = tuple[Mask, Mask]


def splits(dataset: Dataset, folds: int = 10, seed: int = 0, group_by: str | None = None) -> list[Split]:
    """The training and test rows of each fold. No writer, and no text with its copies, is on both sides.

    With `group_by`, whole groups are held out, and their writers' other documents are not trained on.
    """
    writers = dataset.writers
    if group_by is None:
        names, writer = np.unique(writers, return_inverse=True)
        shuffled = np.random.default_rng(seed).permutation(len(names))
        fold = assign_folds(dataset.labels, shuffled[writer], folds)
    else:
        fold = _folds_of_groups(dataset, folds, group_by)
    tests = [fold == number for number in np.unique(fold)]
    found = [(~np.isin(writers, writers[test]), test) for test in tests]
    if any(len(set(dataset.labels[train])) < 2 for train, _ in found):
        by = f"by `{group_by}` and by writer" if group_by else "by writer"
        raise ErrmineError(f"holding out {by} leaves too little to train on")
    return found


def _folds_of_groups(dataset: Dataset, folds: int, column: str) -> NDArray[np.intp]:
    """The largest group goes first, and each goes to the emptiest fold."""
    groups, group_of, sizes = np.unique(dataset.column(column), return_inverse=True, return_counts=True)
    if len(groups) < 2:
        raise ErrmineError(f"holding out by `{column}` needs documents with two or more values of it")
    fold_of_group, filled = np.empty(len(groups), np.intp), np.zeros(folds)
    for group in np.argsort(-sizes, kind="stable"):
        emptiest = filled.argmin()
        fold_of_group[group] = emptiest
        filled[emptiest] += sizes[group]
    return fold_of_group[group_of]


def copied_from(train: Dataset, test: Dataset) -> Mask:
    """Which test documents are copies or near-copies of a training document."""
    originals = copies.originals([example.words for example in (*train.examples, *test.examples)])
    return originals[len(train) :] < len(train)


def shares_author(train: Dataset, test: Dataset) -> Mask:
    """Which test documents are by a training document's author. An id names no author: both corpora have a row 1."""
    authors = {labels.comparable(document.author) for document in train.documents if document.author}
    return np.array([labels.comparable(document.author or "") in authors for document in test.documents], bool)


@dataclass(frozen=True)
class HeldOut:
    dataset: Dataset
    languages: NDArray[np.str_]
    probabilities: Matrix
    families: NDArray[np.str_]  # as the family method gives them
    answered: Mask  # where `classify` would name a language

    @property
    def predicted(self) -> NDArray[np.str_]:
        return np.asarray(self.languages[self.probabilities.argmax(axis=1)])

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.predicted == self.dataset.labels))


def tested(train: Dataset, test: Dataset, recipe: Recipe, groups: Sequence[str] | None = None) -> HeldOut:
    """Train the model that `train` would save, and ask it about the test documents as `classify` would."""
    model = Model.around(train.fit(recipe, groups), train, recipe, Settings())
    verdicts = model.verdicts(test.counts, [example.objection for example in test.examples], model.priors())
    answered = np.array([verdict.language is not None for verdict in verdicts])
    hierarchy, inputs = model.estimator.hierarchy_, model.estimator.inputs(test.counts)
    probabilities, families = hierarchy.predict_proba(inputs), hierarchy.predict_family(inputs)
    return HeldOut(test, model.estimator.classes_, probabilities, families, answered)


def cross_validated(
    dataset: Dataset, folds: Iterable[Split], recipe: Recipe, groups: Sequence[str] | None = None
) -> HeldOut:
    languages = np.unique(dataset.labels)
    probabilities = np.zeros((len(dataset), len(languages)))
    families, answered = np.empty(len(dataset), object), np.zeros(len(dataset), bool)
    for train, test in folds:
        part = tested(dataset.take(train), dataset.take(test), recipe, groups)
        probabilities[np.ix_(test, np.isin(languages, part.languages))] = part.probabilities
        families[test], answered[test] = part.families, part.answered
    return HeldOut(dataset, languages, probabilities, families.astype(str), answered)
