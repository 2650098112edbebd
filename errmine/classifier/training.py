"""Fit a LanguageScorer by ridge regression, and score held-out documents to calibrate it on."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from errmine.classifier.folds import assign_folds
from errmine.classifier.recipe import HeldOutUnit
from errmine.classifier.ridge import Regression, Solver
from errmine.classifier.rows import Rows
from errmine.classifier.scorer import Coefficients, LanguageScorer
from errmine.classifier.tuning import Tuning
from errmine.features.arrays import Indices, Mask, Matrix, numbered, one_hot
from errmine.features.counter import lengths
from errmine.features.weights import GroupWeights
from errmine.records import ErrmineError

_ENOUGH_TO_CALIBRATE = 2_000  # documents
_NOVELTY_MARGIN = 0.01  # not tuned: it keeps the usual novelty above 0 where texts repeat each other's words
# Across corpora, short texts are mostly by beginners, who show more, so only the very shortest are distrusted.
_USUAL_LENGTH_QUANTILE = {"writer": 0.5, "corpus": 0.1}
_IMITATION_FOLDS = 4
_TINY = 1e-9


class HeldOutScores(NamedTuple):
    """Real documents' scores, each from a regression that had not seen the document's writer, or its corpus."""

    unit: HeldOutUnit
    scores: Matrix
    language: Indices
    weights: Matrix
    words: Matrix
    resemblance: Matrix | None = None  # from `measure_resemblance`, for these scores' languages


class ScorerTraining:
    """Does the costly part of training once. With the exact solver, `fit` can then leave out documents cheaply."""

    def __init__(
        self,
        counts: sparse.csr_array,
        rows: Rows,
        tuning: Tuning,
        unit: HeldOutUnit,
        make_solver: Callable[[Regression], Solver] = Regression.solver,
    ) -> None:
        self.rows, self.tuning = rows, tuning
        self._counts, self._unit = counts, unit
        self._language = numbered(rows.languages)
        self._weights = GroupWeights(tuning.presence, tuning.rates).fit(counts)
        self._vectors = self._weights.transform(counts).vectors
        self._solver = make_solver(regression_for(self._vectors, rows, tuning, unit))
        self._mean_vector = reference_shares(rows) @ self._vectors

    def fit(self, left_out: Mask) -> tuple[LanguageScorer, HeldOutScores]:
        """A scorer that has learned from all the documents but those left out, and its held-out scores."""
        languages = np.unique(self._language[~left_out])
        is_scored, scores, novelty = self._cross_validate(left_out, languages)
        language = languages.searchsorted(self._language[is_scored])
        row_weights = self.rows.weights[is_scored]
        words = lengths(self._counts)[is_scored]

        # What other corpora say of a language's usual score misleads on a new one, so there it is left as it is.
        by_writer = self._unit == "writer"
        shifts = _mean_among_others(scores, language, row_weights) if by_writer else np.zeros(len(languages))
        factors = evening_factors(scores - shifts, language, row_weights, self.tuning.evening)

        weights, coefficients, intercepts = self._regress(left_out, languages)
        coefficients *= factors.astype(np.float32)
        scorer = LanguageScorer(
            weights,
            Coefficients.rounded(coefficients),
            intercepts=(intercepts - shifts) * factors,
            centre=np.zeros(len(languages)),
            usual_length=float(np.quantile(words, _USUAL_LENGTH_QUANTILE[self._unit])),
            # Calibration across corpora already allows for unfamiliar texts.
            usual_novelty=float(np.median(novelty)) + _NOVELTY_MARGIN if by_writer else 1.0,
        )
        final_scores = scorer.trust(words, novelty) * (scores - shifts) * factors
        resemblance = None if self._resemblance is None else self._resemblance[np.ix_(languages, languages)]
        return scorer, HeldOutScores(self._unit, final_scores, language, row_weights, words, resemblance)

    @cached_property
    def _resemblance(self) -> Matrix | None:
        def scores_without(left_out: Mask) -> Matrix:
            coefficients = self._vectors.T @ self._solver.dual(left_out)
            return np.asarray(self._vectors @ coefficients - self._mean_vector @ coefficients)

        return measure_resemblance(self.rows, scores_without)

    def _cross_validate(self, left_out: Mask, languages: Indices) -> tuple[Mask, Matrix, Matrix]:
        """Which documents were held out and scored, and their scores and novelty."""
        folds = self._folds(~left_out & ~self.rows.is_imitation)
        scores = np.zeros((len(self.rows), len(languages)))
        novelty = np.zeros(len(self.rows))
        for fold in folds:
            weights, coefficients, intercepts = self._regress(left_out | fold, languages)
            vectors, novelty[fold] = weights.transform(self._counts[fold])
            scores[fold] = vectors @ coefficients + intercepts
        is_scored = np.any(folds, axis=0)
        return is_scored, scores[is_scored], novelty[is_scored]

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

    def _regress(self, left_out: Mask, languages: Indices) -> tuple[GroupWeights, Matrix, Matrix]:
        """The feature weights, coefficients and intercepts that the other documents give."""
        dual = self._solver.dual(left_out)[:, languages].astype(np.float32)
        coefficients = self._vectors.T @ dual
        weights = self._weights.without(self._counts[left_out]) if left_out.any() else self._weights
        return weights, coefficients, -self._mean_vector @ coefficients


def regression_for(vectors: sparse.csr_array, rows: Rows, tuning: Tuning, unit: HeldOutUnit) -> Regression:
    """The regression to solve, set up so that a corpus does not stand in for its commonest languages.

    For use on the same corpora, each has an intercept. A new corpus has none, so for use across corpora the vectors
    must explain everything, and part of each corpus's mix of languages is taken out of its targets instead.
    """
    corpus = numbered(rows.corpora)
    own_score = np.where(rows.is_imitation, tuning.imitation_target, 1)
    targets = one_hot(numbered(rows.languages)) * own_score[:, None]
    members = one_hot(corpus) * rows.weights[:, None]
    mixes = members.T @ targets / members.sum(axis=0)[:, None]
    targets = targets - tuning.mix_removed * mixes[corpus]
    noise = np.where(rows.is_imitation, tuning.imitation_penalty, tuning.penalty) / rows.weights
    return Regression(vectors, targets, corpus if unit == "writer" else np.zeros_like(corpus), noise)


def reference_shares(rows: Rows) -> Matrix:
    """Each document's share in the mean text, which scores 0 for every language so that folds agree.

    It is the mean imitation, if there are any, since those are in every fold.
    """
    is_reference = rows.is_imitation if rows.is_imitation.any() else np.ones(len(rows), bool)
    return np.asarray(is_reference / is_reference.sum(), np.float32)


def measure_resemblance(rows: Rows, scores_without: Callable[[Mask], Matrix]) -> Matrix | None:
    """How highly each pair of languages' held-out imitations score for each other. None if there are no imitations.

    This finds likenesses that families miss, such as that of Japanese and Korean. No real text has a part in it.
    `scores_without` takes the documents to leave out of the regression, and gives every document's scores.
    """
    if not rows.is_imitation.any():
        return None
    language = numbered(rows.languages)
    fold = assign_folds(language, rows.writers, _IMITATION_FOLDS)
    members = one_hot(language) * rows.is_imitation[:, None]
    scores = np.zeros(members.shape)
    for number in np.unique(fold[rows.is_imitation]):
        left_out = (fold == number) | ~rows.is_imitation
        scores[left_out] = scores_without(left_out)[left_out]
    mean_scores = members.T @ scores / members.sum(axis=0).clip(min=1)[:, None]
    np.fill_diagonal(mean_scores, 0)
    mutual = mean_scores + mean_scores.T
    return np.asarray(mutual / max(mutual.max(), _TINY))


def evening_factors(scores: Matrix, language: Indices, weights: Matrix, power: float) -> Matrix:
    """A factor for each language's scores, which is lower where they vary more among other languages' writers.

    Such a language, as English is, would otherwise come first too often by chance.
    """
    spread = np.sqrt(_mean_among_others(scores**2, language, weights))
    spread = np.where(spread > 0, spread, spread.max() + _TINY)
    return np.asarray((spread.mean() / spread) ** power)


def _mean_among_others(scores: Matrix, language: Indices, weights: Matrix) -> Matrix:
    """The mean of each language's column, over the documents of the other languages."""
    other_weights = (1 - one_hot(language, scores.shape[1])) * weights[:, None]
    return np.asarray((scores * other_weights).sum(axis=0) / other_weights.sum(axis=0).clip(min=_TINY))
