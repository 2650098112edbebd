"""The papers' feature sets: the commonest features of each group, as frequencies relative to length."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from errmine.features.counter import in_group, lengths, select

_MIN_OCCURRENCES = {"koppel-errors": 3, "misspellings": 2}
_CUTS = np.linspace(0.05, 0.95, 10)


@dataclass(eq=False)
class CommonestFrequencies:
    """`sizes` says how many features to take from each group. `best` keeps that many, by information gain."""

    sizes: Mapping[str, int]
    best: int | None = None

    def fit(self, X: sparse.csr_array, y: ArrayLike | None = None) -> Self:
        columns, places = np.unique(X.indices, return_inverse=True)
        totals, chosen = np.bincount(places, X.data), []
        for group, size in self.sizes.items():
            eligible = np.flatnonzero(in_group(columns, group) & (totals >= _MIN_OCCURRENCES.get(group, 1)))
            chosen.append(columns[eligible[np.argsort(-totals[eligible], kind="stable")[:size]]])
        self.vocabulary_ = np.sort(np.concatenate(chosen))
        if self.best:
            gain = information_gain(self._frequencies(X), np.asarray(y))
            self.vocabulary_ = np.sort(self.vocabulary_[np.argsort(-gain, kind="stable")[: self.best]])
        # Scaled to the range 0 to 1 as Weka's SVM does, or `the` would drown every error type.
        self.scale_ = 1 / self._frequencies(X).max(axis=0)
        return self

    def transform(self, X: sparse.csr_array) -> NDArray[np.float32]:
        scaled: NDArray[np.float32] = self._frequencies(X) * self.scale_
        return scaled

    def effects(self, row: sparse.csr_array) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        """The columns that one document has, and what each adds to its result."""
        (values,) = self.transform(row)
        return self.vocabulary_[values > 0], np.diag(values)[values > 0]

    def _frequencies(self, counts: sparse.csr_array) -> NDArray[np.float32]:
        frequencies: NDArray[np.float32] = select(counts, self.vocabulary_).toarray() / lengths(counts)[:, None]
        return frequencies


def information_gain(values: NDArray[np.float32], labels: NDArray[np.str_]) -> NDArray[np.float64]:
    """How much each feature's best cut lowers the entropy of the labels."""
    members = (labels[:, None] == np.unique(labels)).astype(np.float32)

    def entropy(counts: NDArray[np.float32]) -> NDArray[np.float64]:
        total = counts.sum(axis=-1)
        return np.asarray(total * np.log(total.clip(min=1)) - (counts * np.log(counts.clip(min=1))).sum(axis=-1))

    above = np.stack([(values > cut).T @ members for cut in np.quantile(values, _CUTS, axis=0)])
    everyone = members.sum(axis=0)
    gain: NDArray[np.float64] = entropy(everyone) - (entropy(above) + entropy(everyone - above)).min(axis=0)
    return gain / len(labels)
