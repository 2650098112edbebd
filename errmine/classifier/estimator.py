"""Counts -> languages: a preset's features and learner, under the hierarchy."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from errmine.classifier.hierarchy import HierarchicalClassifier, Labels, Matrix
from errmine.classifier.recipe import (
    INFOGAIN_SIZE,
    PAPER_SIZES,
    PRESENCE,
    RATES,
    FamilyMethod,
    Preset,
    Strategy,
    groups_of,
)
from errmine.classifier.ridge import EXACT_UP_TO, RidgeScores
from errmine.classifier.softmax import Softmax
from errmine.classifier.svm import SupportVectorMachine
from errmine.features.counter import lengths
from errmine.features.frequencies import CommonestFrequencies
from errmine.features.weights import GroupWeights

_NOVELTY_MARGIN, _SHORTNESS = 0.01, 0.4


class NativeLanguageClassifier(ClassifierMixin, BaseEstimator):
    """Takes FeatureCounter's matrix. Every choice of features is made in `fit`, so it is safe inside a fold.

    `groups` narrows the preset to some of its feature groups.
    """

    def __init__(
        self,
        preset: Preset = "errmine",
        strategy: Strategy = "top-down",
        family_method: FamilyMethod = "trivial",
        families: Mapping[str, str] | None = None,
        groups: Sequence[str] | None = None,
    ) -> None:
        self.preset, self.strategy, self.family_method = preset, strategy, family_method
        self.families, self.groups = families, groups

    def fit(
        self,
        X: sparse.csr_array,
        y: ArrayLike,
        writers: ArrayLike | None = None,
        corpora: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Give `writers` if anyone wrote two documents, and `corpora` if the documents come from several."""
        self.groups_ = list(self.groups or groups_of(self.preset))
        self.features_: GroupWeights | CommonestFrequencies
        self.scores_: RidgeScores | None = None
        if self.preset == "errmine":
            presence, rates = ({g: w[g] for g in self.groups_ if g in w} for w in (PRESENCE, RATES))
            self.features_, self.scores_, learner = GroupWeights(presence, rates), RidgeScores(), Softmax()
            vectors = self.features_.fit_transform(X)
            # In a large corpus one document's say is too small to be worth a second matrix.
            unseen = self.features_.transform(X, as_if_unseen=True) if X.shape[0] <= EXACT_UP_TO else None
            inputs = self.scores_.fit_transform(vectors, y, writers, corpora, sample_weight, unseen)
            self.centre_ = np.mean(
                [inputs[np.asarray(y) == language].mean(axis=0) for language in np.unique(y)], axis=0
            )
            self.usual_length_ = float(np.median(lengths(X)))
            self.usual_novelty_ = float(np.median(self.features_.novelty(X, as_if_unseen=True))) + _NOVELTY_MARGIN
        else:
            sizes = {group: PAPER_SIZES[self.preset][group] for group in self.groups_}
            self.features_ = CommonestFrequencies(sizes, INFOGAIN_SIZE if self.preset == "infogain" else None)
            inputs, learner = (
                self.features_.fit_transform(X, y),
                SupportVectorMachine(1 if self.preset == "koppel" else 2),
            )
        self.hierarchy_ = HierarchicalClassifier(learner, self.strategy, self.family_method, self.families)
        self.classes_ = self.hierarchy_.fit(inputs, y, writers, sample_weight).classes_
        return self

    def inputs(self, X: sparse.csr_array) -> Matrix:
        """What the hierarchy is given."""
        check_is_fitted(self)
        vectors = self.features_.transform(X)
        if self.scores_ is None:
            return np.asarray(vectors)
        return np.asarray(self.centre_ + self._trust(X) * (self.scores_.transform(vectors) - self.centre_))

    def inputs_without_each(self, row: sparse.csr_array) -> tuple[NDArray[np.int32], Matrix]:
        """The columns that one document has, and its inputs with each of them taken away in turn."""
        vector = sparse.csr_array(self.features_.transform(row))
        directions: Any = self.scores_.coef_ if self.scores_ else np.eye(vector.shape[1], dtype=np.float32)
        effects = self._trust(row) * vector.data[:, None] * directions[vector.indices]
        return self.features_.vocabulary_[vector.indices], self.inputs(row) - effects

    def predict_proba(self, X: sparse.csr_array) -> Matrix:
        return self.hierarchy_.predict_proba(self.inputs(X))

    def predict(self, X: sparse.csr_array) -> Labels:
        return self.hierarchy_.predict(self.inputs(X))

    def _trust(self, X: sparse.csr_array) -> Matrix:
        """Accuracy falls on texts that are shorter than the training ones or unlike them, so confidence does too."""
        if not isinstance(self.features_, GroupWeights):
            return np.ones((X.shape[0], 1))
        familiarity = self.usual_novelty_ / self.features_.novelty(X).clip(min=self.usual_novelty_)
        fullness = (lengths(X) / self.usual_length_).clip(max=1) ** _SHORTNESS
        return np.asarray(familiarity * fullness)[:, None]
