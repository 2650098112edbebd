"""Predictions for documents whose writers, and whose texts, the model has not seen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import GroupKFold

from errmine import labels
from errmine.classifier import copies
from errmine.classifier.dataset import Dataset
from errmine.classifier.folds import assign_folds
from errmine.classifier.model import Model
from errmine.classifier.recipe import Recipe
from errmine.features.arrays import Labels, Mask, Matrix
from errmine.records import ErrmineError
from errmine.settings import Settings


class Split(NamedTuple):
    """The rows of a dataset that one fold trains on and tests on."""

    train: Mask
    test: Mask


@dataclass(frozen=True)
class HeldOut:
    """What was predicted for each document of a dataset, by models that were not trained on it."""

    dataset: Dataset
    languages: Labels  # sorted
    probabilities: Matrix  # a row for each document, and a column for each language
    families: Labels  # as the family method gives them
    answered: Mask  # where `classify` would name a language

    @cached_property
    def predicted(self) -> Labels:
        """Each document's likeliest language, whether or not it would be named."""
        return np.asarray(self.languages[self.probabilities.argmax(axis=1)])

    @cached_property
    def confidence(self) -> Matrix:
        """The probability of that language."""
        return np.asarray(self.probabilities.max(axis=1))

    @cached_property
    def is_right(self) -> Mask:
        return np.asarray(self.predicted == self.dataset.labels)

    @property
    def accuracy(self) -> float:
        return float(self.is_right.mean())


def splits(dataset: Dataset, folds: int = 10, seed: int = 0, group_by: str | None = None) -> list[Split]:
    """The training and test rows of each fold. No writer, and no text with its copies, is on both sides.

    With `group_by`, whole groups of that column are held out, and their writers' other documents are not trained on.
    """
    writers = dataset.writers
    if group_by is None:
        fold = assign_folds(dataset.labels, writers, folds, seed)
        tests = [fold == number for number in np.unique(fold)]
    else:
        tests = _groups_held_out(dataset, folds, group_by)
    found = [Split(train=~np.isin(writers, writers[test]), test=test) for test in tests]
    if any(len(set(dataset.labels[split.train])) < 2 for split in found):
        by = f"by `{group_by}` and by writer" if group_by else "by writer"
        raise ErrmineError(f"holding out {by} leaves too little to train on")
    return found


def _groups_held_out(dataset: Dataset, folds: int, column: str) -> list[Mask]:
    groups = dataset.column(column)
    group_count = len(set(groups))
    if group_count < 2:
        raise ErrmineError(f"holding out by `{column}` needs documents with two or more values of it")
    rows = np.arange(len(dataset))
    splitter = GroupKFold(min(folds, group_count))
    return [np.isin(rows, test) for _, test in splitter.split(rows, groups=groups)]


def copied_from(train: Dataset, test: Dataset) -> Mask:
    """Which test documents are copies or near-copies of a training document."""
    originals = copies.originals([example.words for example in (*train.examples, *test.examples)])
    return originals[len(train) :] < len(train)


def shares_author(train: Dataset, test: Dataset) -> Mask:
    """Which test documents are by a training document's author. Ids are not compared: both corpora may have a row 1."""
    authors = {labels.comparable(document.author) for document in train.documents if document.author}
    return np.array([labels.comparable(document.author or "") in authors for document in test.documents], bool)


def train_and_test(train: Dataset, test: Dataset, recipe: Recipe, groups: Sequence[str] | None = None) -> HeldOut:
    """Train the model that `errmine train` would save, and ask it about the test documents as `classify` would.

    `groups` narrows the recipe to some of its feature groups.
    """
    model = Model.around(train.fit(recipe, groups), train, recipe, Settings())
    objections = [example.objection for example in test.examples]
    verdicts = model.verdicts(test.counts, objections, model.priors())
    answered = np.array([verdict.language is not None for verdict in verdicts])
    hierarchy = model.estimator.hierarchy_
    inputs = model.estimator.inputs(test.counts)
    return HeldOut(
        test, hierarchy.classes_, hierarchy.predict_proba(inputs), hierarchy.predict_family(inputs), answered
    )


def cross_validate(
    dataset: Dataset, folds: Iterable[Split], recipe: Recipe, groups: Sequence[str] | None = None
) -> HeldOut:
    """Run `train_and_test` on each fold, and put the predictions together in the dataset's order."""
    languages = np.unique(dataset.labels)
    probabilities = np.zeros((len(dataset), len(languages)))
    families = np.empty(len(dataset), object)
    answered = np.zeros(len(dataset), bool)
    for train, test in folds:
        fold = train_and_test(dataset.take(train), dataset.take(test), recipe, groups)
        is_known = np.isin(languages, fold.languages)  # holding out a group may take a whole language with it
        probabilities[np.ix_(test, is_known)] = fold.probabilities
        families[test] = fold.families
        answered[test] = fold.answered
    return HeldOut(dataset, languages, probabilities, families.astype(str), answered)
