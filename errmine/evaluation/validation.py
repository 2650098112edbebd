"""Predictions for documents whose writers the model has not seen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from errmine.classifier.dataset import Dataset
from errmine.classifier.folds import dealt
from errmine.classifier.recipe import Recipe
from errmine.records import ErrmineError

Rows = NDArray[np.bool_]
Split = tuple[Rows, Rows]


def splits(dataset: Dataset, folds: int = 10, seed: int = 0, group_by: str | None = None) -> list[Split]:
    """By writer. With `group_by`, whole groups are held out, and their writers' other documents are not trained on."""
    writers = dataset.writers
    if group_by is None:
        names, writer = np.unique(writers, return_inverse=True)
        fold = dealt(dataset.labels, np.random.default_rng(seed).permutation(len(names))[writer], folds)
    else:
        groups, group, sizes = np.unique(dataset.column(group_by), return_inverse=True, return_counts=True)
        if len(groups) < 2:
            raise ErrmineError(f"holding out by `{group_by}` needs documents with two or more values of it")
        fold, filled = np.empty(len(dataset), int), np.zeros(folds)
        for number in np.argsort(-sizes, kind="stable"):  # the largest group first, each to the emptiest fold
            fold[group == number] = filled.argmin()
            filled[filled.argmin()] += sizes[number]
    found = [(~np.isin(writers, writers[fold == number]), fold == number) for number in np.unique(fold)]
    if any(len(set(dataset.labels[train])) < 2 for train, _ in found):
        raise ErrmineError(f"holding out by `{group_by}` and by writer leaves too little to train on")
    return found


@dataclass(frozen=True)
class HeldOut:
    dataset: Dataset
    languages: NDArray[np.str_]
    probabilities: NDArray[np.float64]
    families: NDArray[np.str_]  # as the family method gives them

    @property
    def predicted(self) -> NDArray[np.str_]:
        return np.asarray(self.languages[self.probabilities.argmax(axis=1)])

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.predicted == self.dataset.labels))


def tested(train: Dataset, test: Dataset, recipe: Recipe, groups: Sequence[str] | None = None) -> HeldOut:
    estimator = train.fit(recipe, groups)
    hierarchy, inputs = estimator.hierarchy_, estimator.inputs(test.counts)
    return HeldOut(test, estimator.classes_, hierarchy.predict_proba(inputs), hierarchy.predict_family(inputs))


def cross_validated(
    dataset: Dataset, folds: Iterable[Split], recipe: Recipe, groups: Sequence[str] | None = None
) -> HeldOut:
    languages = np.unique(dataset.labels)
    probabilities, families = np.zeros((len(dataset), len(languages))), np.empty(len(dataset), object)
    for train, test in folds:
        part = tested(dataset.take(train), dataset.take(test), recipe, groups)
        probabilities[np.ix_(test, np.isin(languages, part.languages))] = part.probabilities
        families[test] = part.families
    return HeldOut(dataset, languages, probabilities, families.astype(str))
