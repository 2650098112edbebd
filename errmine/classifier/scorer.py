"""errmine's own preset: score each language. Scores shrink toward the mean for short or unfamiliar texts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from errmine.classifier.recipe import PRESENCE, RATES
from errmine.classifier.ridge import EXACT_UP_TO, Matrix, RidgeScores
from errmine.features.counter import lengths
from errmine.features.weights import GroupWeights

_NOVELTY_MARGIN, _SHORTNESS = 0.01, 0.4


@dataclass(eq=False)
class LanguageScorer:
    groups: Sequence[str]

    def fit_transform(
        self,
        X: sparse.csr_array,
        y: ArrayLike,
        writers: ArrayLike | None,
        corpora: ArrayLike | None,
        sample_weight: ArrayLike | None,
    ) -> Matrix:
        presence, rates = ({g: weights[g] for g in self.groups if g in weights} for weights in (PRESENCE, RATES))
        self.weights_, self.ridge_ = GroupWeights(presence, rates).fit(X), RidgeScores()
        # In a large corpus one document's influence is too small to be worth a second matrix.
        is_small = X.shape[0] <= EXACT_UP_TO
        unseen, novelty = self.weights_.transform(X if is_small else X[:: X.shape[0] // 1000 + 1], as_if_unseen=True)
        vectors = self.weights_.transform(X).vectors
        scores = self.ridge_.fit_transform(vectors, y, writers, corpora, sample_weight, unseen if is_small else None)
        self.centre_ = np.mean([scores[np.asarray(y) == language].mean(axis=0) for language in np.unique(y)], axis=0)
        self.usual_length_ = float(np.median(lengths(X)))
        self.usual_novelty_ = float(np.median(novelty)) + _NOVELTY_MARGIN
        return scores

    def transform(self, X: sparse.csr_array) -> Matrix:
        vectors, novelty = self.weights_.transform(X)
        return np.asarray(self.centre_ + self._trust(X, novelty) * (self.ridge_.transform(vectors) - self.centre_))

    def effects(self, row: sparse.csr_array) -> tuple[NDArray[np.int32], Matrix]:
        """The columns that one document has, and what each adds to its result."""
        vector, novelty = self.weights_.transform(row)
        effects = self._trust(row, novelty) * vector.data[:, None] * self.ridge_.directions[vector.indices]
        return self.weights_.vocabulary_[vector.indices], effects

    def _trust(self, X: sparse.csr_array, novelty: Matrix) -> Matrix:
        """Accuracy falls on texts that are shorter than the training ones or unlike them, so confidence does too."""
        familiarity = self.usual_novelty_ / novelty.clip(min=self.usual_novelty_)
        fullness = (lengths(X) / self.usual_length_).clip(max=1) ** _SHORTNESS
        return np.asarray(familiarity * fullness)[:, None]
