"""Score each language with a linear model: the first stage of errmine's own preset. `training` fits it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from errmine.features.arrays import Columns, Matrix
from errmine.features.counter import lengths
from errmine.features.weights import GroupWeights

# Scores shrink by this power of a text's share of the usual length. Saved models were calibrated with it.
_SHORTNESS_POWER = 0.4
_LARGEST_LEVEL = np.iinfo(np.int8).max
# Converting every coefficient pays only for a batch that has at least this many values for each row of them.
_LARGE_BATCH = 1 / 8


@dataclass(frozen=True)
class Coefficients:
    """A matrix with a row for each feature and a column for each language, stored as `levels` times `steps`."""

    levels: NDArray[Any]  # 8-bit integers, which keep a model's file small; floats in format 1
    steps: Matrix  # one for each row

    @classmethod
    def rounded(cls, exact: Matrix) -> "Coefficients":
        """Each row is rounded to 8 bits on a scale of its own."""
        largest = np.maximum(exact.max(axis=1), -exact.min(axis=1))
        steps = (largest / _LARGEST_LEVEL).astype(np.float32)
        levels = exact / np.where(steps > 0, steps, 1)[:, None]
        return cls(levels.round(out=levels).astype(np.int8), steps)

    def rows(self, features: Columns | slice) -> Matrix:
        """The coefficients of some features."""
        return np.asarray(self.levels[features] * self.steps[features, None], np.float32)

    def applied_to(self, vectors: sparse.csr_array) -> Matrix:
        """`vectors @ coefficients`. Both ways of working it out give the same bits."""
        if vectors.nnz >= _LARGE_BATCH * len(self.levels):
            return np.asarray(vectors @ self._all_rows)
        a_column_for_each_value = sparse.csr_array(
            (vectors.data, np.arange(vectors.nnz), vectors.indptr), (vectors.shape[0], vectors.nnz)
        )
        return np.asarray(a_column_for_each_value @ self.rows(vectors.indices))

    @cached_property
    def _all_rows(self) -> Matrix:
        return self.rows(slice(None))


@dataclass(frozen=True)
class LanguageScorer:
    """Scores each language. Scores shrink toward `centre` for short or unfamiliar texts."""

    weights: GroupWeights
    coefficients: Coefficients
    intercepts: Matrix
    centre: Matrix
    usual_length: float  # in words
    usual_novelty: float  # the share of a text's features that are not in the vocabulary

    def transform(self, X: sparse.csr_array) -> Matrix:
        """A row of scores for each row of counts."""
        vectors, novelty = self.weights.transform(X)
        scores = self.coefficients.applied_to(vectors) + self.intercepts
        return np.asarray(self.centre + self.trust(lengths(X), novelty) * (scores - self.centre))

    def effects(self, row: sparse.csr_array) -> tuple[Columns, Matrix]:
        """The columns that one document has, and what each adds to its scores."""
        vector, novelty = self.weights.transform(row)
        effects = vector.data[:, None] * self.coefficients.rows(vector.indices)
        return self.weights.vocabulary_[vector.indices], self.trust(lengths(row), novelty) * effects

    def trust(self, words: Matrix, novelty: Matrix) -> Matrix:
        """A column of factors up to 1. Accuracy falls on short or unfamiliar texts, so confidence must too."""
        familiarity = self.usual_novelty / novelty.clip(min=self.usual_novelty)
        fullness = (words / self.usual_length).clip(max=1) ** _SHORTNESS_POWER
        return np.asarray(familiarity * fullness)[:, None]
