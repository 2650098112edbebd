"""Score each language by ridge regression: the first stage of errmine's own preset."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from errmine.classifier.folds import assign_folds
from errmine.classifier.recipe import HeldOutUnit
from errmine.classifier.ridge import Regression
from errmine.classifier.rows import Rows
from errmine.features.arrays import Columns, Indices, Mask, Matrix, numbered, one_hot
from errmine.features.counter import lengths
from errmine.features.groups import PRESENCE, RATES
from errmine.features.weights import GroupWeights
from errmine.records import ErrmineError

_PENALTY = {"writer": 0.05, "corpus": 0.15}
_IMITATION_TARGET = 1.3  # imitations are denser in markers than real writing, so they are expected to score higher
_MIX_REMOVED = 0.65
_ENOUGH_TO_CALIBRATE = 2_000  # documents
_NOVELTY_MARGIN = 0.01
_SHORTNESS = 0.4
# Across corpora, short texts are mostly by beginners, who show more, so only the very shortest are distrusted.
_USUAL_LENGTH_QUANTILE = {"writer": 0.5, "corpus": 0.1}


@dataclass(frozen=True)
class LanguageScorer:
    """Scores each language. Scores shrink toward `centre` for short or unfamiliar texts."""

    weights: GroupWeights
    coefficients: NDArray[np.float16]  # a row for each column of the vectors, and a column for each language
    intercepts: Matrix
    centre: Matrix
    usual_length: float  # in words
    usual_novelty: float

    @cached_property
    def _directions(self) -> Matrix:
        """SciPy can't multiply at half precision."""
        return self.coefficients.astype(np.float32)

    def transform(self, X: sparse.csr_array) -> Matrix:
        vectors, novelty = self.weights.transform(X)
        scores = vectors @ self._directions + self.intercepts
        return np.asarray(self.centre + self.trust(lengths(X), novelty) * (scores - self.centre))

    def effects(self, row: sparse.csr_array) -> tuple[Columns, Matrix]:
        """The columns that one document has, and what each adds to its scores."""
        vector, novelty = self.weights.transform(row)
        effects = self.trust(lengths(row), novelty) * vector.data[:, None] * self._directions[vector.indices]
        return self.weights.vocabulary_[vector.indices], effects

    def trust(self, words: Matrix, novelty: Matrix) -> Matrix:
        """Accuracy falls on texts that are shorter than the training ones or unlike them, so confidence does too."""
        familiarity = self.usual_novelty / novelty.clip(min=self.usual_novelty)
        fullness = (words / self.usual_length).clip(max=1) ** _SHORTNESS
        return np.asarray(familiarity * fullness)[:, None]


class HeldOutScores(NamedTuple):
    """Real documents' scores, each from a regression that had not seen the document's writer, or its corpus."""

    unit: HeldOutUnit
    scores: Matrix
    language: Indices
    weights: Matrix
    words: Matrix


class ScorerTraining:
    """Does the costly part of training once. `fit` can then leave any documents out at little cost."""

    def __init__(self, counts: sparse.csr_array, rows: Rows, groups: Sequence[str], unit: HeldOutUnit) -> None:
        self.rows, self.groups = rows, groups
        self._counts, self._unit = counts, unit
        presence = {group: PRESENCE[group] for group in groups if group in PRESENCE}
        rates = {group: RATES[group] for group in groups if group in RATES}
        self._weights = GroupWeights(presence, rates).fit(counts)
        self._vectors = self._weights.transform(counts).vectors
        self._language = numbered(rows.languages)
        self._solver = self._regression().solver()
        # Scores are measured from a mean text, so that folds agree. Imitations are in every fold, if there are any.
        is_reference = rows.is_imitation if rows.is_imitation.any() else np.ones(len(rows), bool)
        self._mean_vector = (is_reference / is_reference.sum()).astype(np.float32) @ self._vectors

    def fit(self, left_out: Mask) -> tuple[LanguageScorer, HeldOutScores]:
        """A scorer whose 0 is each language's mean score among other languages' real writers, held out."""
        languages = np.unique(self._language[~left_out])
        folds = self._folds(~left_out & ~self.rows.is_imitation)
        is_scored = np.any(folds, axis=0)
        scores, novelty = np.zeros((len(self.rows), len(languages))), np.zeros(len(self.rows))
        for fold in folds:
            weights, coefficients, intercepts = self._regressed(left_out | fold, languages)
            vectors, novelty[fold] = weights.transform(self._counts[fold])
            scores[fold] = vectors @ coefficients + intercepts

        scores, novelty, row_weights = scores[is_scored], novelty[is_scored], self.rows.weights[is_scored]
        language = languages.searchsorted(self._language[is_scored])
        outsiders = (1 - one_hot(language, len(languages))) * row_weights[:, None]
        outsiders_mean = (scores * outsiders).sum(axis=0) / outsiders.sum(axis=0).clip(min=1e-9)

        words = lengths(self._counts)[is_scored]
        weights, coefficients, intercepts = self._regressed(left_out, languages)
        scorer = LanguageScorer(
            weights,
            coefficients.astype(np.float16),
            intercepts - outsiders_mean,
            centre=np.zeros(len(languages)),
            usual_length=float(np.quantile(words, _USUAL_LENGTH_QUANTILE[self._unit])),
            # Calibration across corpora has already paid for unfamiliar texts.
            usual_novelty=float(np.median(novelty)) + _NOVELTY_MARGIN if self._unit == "writer" else 1.0,
        )
        trusted = scorer.trust(words, novelty) * (scores - outsiders_mean)
        return scorer, HeldOutScores(self._unit, trusted, language, row_weights, words)

    def _regression(self) -> Regression:
        """Keeps a corpus from standing in for its commonest languages.

        For use on the same corpora, each has an intercept. A new corpus has none, so for use across corpora the
        vectors must explain everything, and part of each corpus's mix of languages is taken out of its targets.
        """
        rows, corpus = self.rows, numbered(self.rows.corpora)
        targets = one_hot(self._language) * np.where(rows.is_imitation, _IMITATION_TARGET, 1)[:, None]
        noise = _PENALTY[self._unit] / rows.weights
        if self._unit == "writer":
            return Regression(self._vectors, targets, corpus, noise)
        members = one_hot(corpus) * rows.weights[:, None]
        mixes = members.T @ targets / members.sum(axis=0)[:, None]
        return Regression(self._vectors, targets - _MIX_REMOVED * mixes[corpus], np.zeros_like(corpus), noise)

    def _folds(self, is_real: Mask) -> list[Mask]:
        """Every corpus, or as many folds of writers as calibration needs."""
        if self._unit == "corpus":
            corpora = np.unique(self.rows.corpora[is_real])
            if len(corpora) < 2:
                raise ErrmineError("calibrating by corpus needs real texts with two values of the `corpus` column")
            return [is_real & (self.rows.corpora == name) for name in corpora]
        fold = assign_folds(self._language, self.rows.writers, self._solver.folds)
        needed = math.ceil(self._solver.folds * _ENOUGH_TO_CALIBRATE / is_real.sum())
        return [is_real & (fold == number) for number in np.unique(fold[is_real])[:needed]]

    def _regressed(self, left_out: Mask, languages: Indices) -> tuple[GroupWeights, Matrix, Matrix]:
        """The feature weights, coefficients and intercepts that the other documents give."""
        dual = self._solver.dual(left_out)[:, languages].astype(np.float32)
        coefficients = self._vectors.T @ dual
        weights = self._weights.without(self._counts[left_out]) if left_out.any() else self._weights
        return weights, coefficients, -self._mean_vector @ coefficients
