"""Counts -> languages: a preset's features and learner, under the hierarchy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from errmine.classifier.hierarchy import Hierarchy, Labels, Matrix
from errmine.classifier.recipe import INFOGAIN_SIZE, PAPER_SIZES, FamilyMethod, Preset, Strategy, groups_of
from errmine.classifier.scorer import LanguageScorer
from errmine.classifier.softmax import Softmax
from errmine.classifier.svm import SupportVectorMachine
from errmine.features.frequencies import CommonestFrequencies


@dataclass(eq=False)
class Classifier:
    """Takes FeatureCounter's matrix. Every choice of features is made in `fit`, so it is safe inside a fold.

    `groups` narrows the preset to some of its feature groups.
    """

    preset: Preset = "errmine"
    strategy: Strategy = "top-down"
    family_method: FamilyMethod = "trivial"
    families: Mapping[str, str] | None = None
    groups: Sequence[str] | None = None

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
        self.features_: LanguageScorer | CommonestFrequencies
        learner: Softmax | SupportVectorMachine
        if self.preset == "errmine":
            self.features_, learner = LanguageScorer(self.groups_), Softmax()
            inputs = self.features_.fit_transform(X, y, writers, corpora, sample_weight)
        else:
            sizes = {group: PAPER_SIZES[self.preset][group] for group in self.groups_}
            self.features_ = CommonestFrequencies(sizes, INFOGAIN_SIZE if self.preset == "infogain" else None)
            learner = SupportVectorMachine(degree=1 if self.preset == "koppel" else 2)
            inputs = self.features_.fit(X, y).transform(X)
        self.hierarchy_ = Hierarchy(learner, self.strategy, self.family_method, self.families)
        self.classes_ = self.hierarchy_.fit(inputs, y, writers, sample_weight).classes_
        return self

    def inputs(self, X: sparse.csr_array) -> Matrix:
        """What the hierarchy is given."""
        return np.asarray(self.features_.transform(X))

    def predict_proba(self, X: sparse.csr_array) -> Matrix:
        inputs = self.inputs(X)
        return self.hierarchy_.predict_proba(inputs)

    def predict(self, X: sparse.csr_array) -> Labels:
        chances = self.predict_proba(X)
        languages: Labels = self.classes_[chances.argmax(axis=1)]
        return languages
