"""The papers' feature sets: the commonest features of each group, as frequencies relative to length."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from errmine.features.arrays import Columns, Indices, Labels, Matrix, numbered, one_hot
from errmine.features.counter import in_group, lengths, select

_MIN_OCCURRENCES = {"koppel-errors": 3, "misspellings": 2}
_CUT_QUANTILES = np.linspace(0.05, 0.95, 10)


@dataclass(eq=False)
class CommonestFrequencies:
    """`sizes` says how many features to take from each group. `best` keeps that many of them, by information gain."""

    sizes: Mapping[str, int]
    best: int | None = None

    def fit(self, X: sparse.csr_array, y: ArrayLike | None = None) -> Self:
        """Choose the features from the training documents' counts. Only `best` needs their labels, `y`."""
        columns, column_of_entry = np.unique(X.indices, return_inverse=True)
        totals = np.bincount(column_of_entry, X.data).astype(float)
        chosen = []
        for group, size in self.sizes.items():
            is_eligible = in_group(columns, group) & (totals >= _MIN_OCCURRENCES.get(group, 1))
            commonest = _highest(totals[is_eligible], size)
            chosen.append(columns[is_eligible][commonest])
        self.vocabulary_ = np.sort(np.concatenate(chosen))
        if self.best:
            gain = information_gain(self._frequencies(X), np.asarray(y))
            self.vocabulary_ = np.sort(self.vocabulary_[_highest(gain, self.best)])
        # Scaled to the range 0 to 1 as Weka's SVM does, or `the` would outweigh every error type.
        self.scale_ = 1 / self._frequencies(X).max(axis=0)
        return self

    def transform(self, X: sparse.csr_array) -> Matrix:
        """A dense row of scaled frequencies for each row of counts."""
        return np.asarray(self._frequencies(X) * self.scale_)

    def effects(self, row: sparse.csr_array) -> tuple[Columns, Matrix]:
        """The columns that one document has, and for each a row with what it adds to the result of `transform`."""
        (values,) = self.transform(row)
        occurs = values > 0
        return self.vocabulary_[occurs], np.diag(values)[occurs]

    def _frequencies(self, counts: sparse.csr_array) -> Matrix:
        chosen = select(counts, self.vocabulary_).toarray()
        return np.asarray(chosen / lengths(counts)[:, None])


def information_gain(values: Matrix, labels: Labels) -> Matrix:
    """For each column, how much splitting the rows at its best threshold lowers the labels' entropy, in nats."""
    membership = one_hot(numbered(labels)).astype(np.float32)
    class_sizes = membership.sum(axis=0)
    thresholds = np.quantile(values, _CUT_QUANTILES, axis=0)
    # The number of rows above the threshold, by threshold, column and class.
    above = np.stack([(values > threshold).T @ membership for threshold in thresholds])
    after_split = _total_entropy(above) + _total_entropy(class_sizes - above)
    gain = _total_entropy(class_sizes) - after_split.min(axis=0)
    return np.asarray(gain / len(labels))


def _total_entropy(class_sizes: Matrix) -> Matrix:
    """The entropy of a set's labels times its size. The classes are on the last axis."""
    from scipy.special import xlogy

    size = class_sizes.sum(axis=-1)
    return np.asarray(xlogy(size, size) - xlogy(class_sizes, class_sizes).sum(axis=-1))


def _highest(scores: Matrix, count: int) -> Indices:
    """The places of the highest scores. Of equal scores, the earlier wins."""
    return np.argsort(-scores, kind="stable")[:count]
