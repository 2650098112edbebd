"""Predict languages from counts, with a preset's features and learner under the hierarchy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from errmine.classifier.calibration import calibrate
from errmine.classifier.hierarchy import Hierarchy
from errmine.classifier.recipe import INFOGAIN_SIZE, PAPER_SIZES, FamilyMethod, HeldOutUnit, Preset, Strategy, groups_of
from errmine.classifier.rows import Rows
from errmine.classifier.scorer import HeldOutScores, LanguageScorer, ScorerTraining
from errmine.classifier.svm import SupportVectorMachine
from errmine.features.arrays import Labels, Mask, Matrix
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
    calibrate_by: HeldOutUnit = "writer"

    def fit(
        self,
        X: sparse.csr_array,
        y: ArrayLike,
        writers: ArrayLike | None = None,
        corpora: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Give `writers` if anyone wrote two documents, and `corpora` if the documents come from several."""
        return self.fit_rows(X, Rows.of(y, writers, corpora, sample_weight))

    def fit_rows(self, counts: sparse.csr_array, rows: Rows) -> Self:
        self.features_: LanguageScorer | CommonestFrequencies
        self.held_out_: HeldOutScores | None = None
        self.groups_ = list(self.groups or groups_of(self.preset))
        if self.preset == "errmine":
            training = ScorerTraining(counts, rows, self.groups_, self.calibrate_by)
            return self.fit_without(training, np.zeros(len(rows), bool))
        sizes = {group: PAPER_SIZES[self.preset][group] for group in self.groups_}
        self.features_ = CommonestFrequencies(sizes, INFOGAIN_SIZE if self.preset == "infogain" else None)
        inputs = self.features_.fit(counts, rows.languages).transform(counts)
        learner = SupportVectorMachine(degree=1 if self.preset == "koppel" else 2)
        self.hierarchy_ = Hierarchy(learner, self.strategy, self.family_method, self.families)
        self.classes_ = self.hierarchy_.fit(inputs, rows.languages, rows.writers, rows.weights).classes_
        return self

    def fit_without(self, training: ScorerTraining, left_out: Mask) -> Self:
        """Fit errmine's own preset to all of a training's documents but some."""
        self.groups_ = list(training.groups)
        self.features_, self.held_out_ = training.fit(left_out)
        self.classes_ = np.unique(training.rows.languages[~left_out])
        self.hierarchy_ = Hierarchy(None, self.strategy, self.family_method, self.families)
        self.hierarchy_.set_classes(self.classes_)
        calibrate(self.hierarchy_, self.held_out_)
        return self

    def inputs(self, X: sparse.csr_array) -> Matrix:
        """What the hierarchy is given."""
        return np.asarray(self.features_.transform(X))

    def predict_proba(self, X: sparse.csr_array) -> Matrix:
        inputs = self.inputs(X)
        return self.hierarchy_.predict_proba(inputs)

    def predict(self, X: sparse.csr_array) -> Labels:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])
