"""Predict languages from counts: a preset's features first, and then its learners in a hierarchy of families."""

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
from errmine.classifier.scorer import LanguageScorer
from errmine.classifier.svm import SupportVectorMachine
from errmine.classifier.training import HeldOutScores, ScorerTraining
from errmine.classifier.tuning import Tuning
from errmine.features.arrays import Labels, Mask, Matrix
from errmine.features.frequencies import CommonestFrequencies


@dataclass(eq=False)
class Classifier:
    """Predicts languages from FeatureCounter's matrix. It chooses its features in `fit`, so it is safe in a fold.

    `groups` narrows the preset to some of its feature groups. Once fitted, `features_` turns counts into scores or
    frequencies, and `hierarchy_` turns those into probabilities.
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
        """Fit to counts and languages.

        Give `writers` if anyone wrote two documents, and `corpora` if the documents come from several.
        """
        return self.fit_rows(X, Rows.of(y, writers, corpora, sample_weight))

    def fit_rows(self, counts: sparse.csr_array, rows: Rows) -> Self:
        """Like `fit`, with all that is known of the documents in one record."""
        self.features_: LanguageScorer | CommonestFrequencies
        self.held_out_: HeldOutScores | None = None
        self.groups_ = list(self._chosen_groups())
        if self.preset != "errmine":
            return self._fit_paper_preset(counts, rows)
        tuning = Tuning.bundled(self.calibrate_by).with_only(self.groups_)
        training = ScorerTraining(counts, rows, tuning, self.calibrate_by)
        return self.fit_without(training, left_out=np.zeros(len(rows), bool))

    def fit_without(self, training: ScorerTraining, left_out: Mask) -> Self:
        """Fit errmine's own preset to all of a training's documents but some."""
        self.groups_ = training.tuning.groups
        self.features_, self.held_out_ = training.fit(left_out)
        self.classes_ = np.unique(training.rows.languages[~left_out])
        self.hierarchy_ = Hierarchy(None, self.strategy, self.family_method, self.families)
        self.hierarchy_.set_classes(self.classes_)
        calibrate(self.hierarchy_, self.held_out_)
        return self

    def inputs(self, X: sparse.csr_array) -> Matrix:
        """What the hierarchy takes: a score for each language, or a paper's frequencies."""
        return np.asarray(self.features_.transform(X))

    def predict_proba(self, X: sparse.csr_array) -> Matrix:
        """A row of probabilities for each document, in the order of `classes_`."""
        inputs = self.inputs(X)
        return self.hierarchy_.predict_proba(inputs)

    def predict(self, X: sparse.csr_array) -> Labels:
        """Each document's likeliest language, however unlikely."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def _chosen_groups(self) -> Sequence[str]:
        return self.groups or groups_of(self.preset)

    def _fit_paper_preset(self, counts: sparse.csr_array, rows: Rows) -> Self:
        sizes = {group: PAPER_SIZES[self.preset][group] for group in self.groups_}
        best = INFOGAIN_SIZE if self.preset == "infogain" else None
        self.features_ = CommonestFrequencies(sizes, best).fit(counts, rows.languages)
        learner = SupportVectorMachine(degree=1 if self.preset == "koppel" else 2)
        self.hierarchy_ = Hierarchy(learner, self.strategy, self.family_method, self.families)
        self.hierarchy_.fit(self.features_.transform(counts), rows.languages, rows.writers, rows.weights)
        self.classes_ = self.hierarchy_.classes_
        return self
