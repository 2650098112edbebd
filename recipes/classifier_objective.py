"""What `classifier_tuning` minimises: the log-loss of real texts that are held out, with its slopes.

Ridge regression needs only the documents' inner products, its kernel, and that is a weighted sum of one kernel for
each feature group. With those at hand, trying a set of weights costs one matrix inversion. All the slopes then cost
one more solve for each fold, by the adjoint method. Unlike real training, this lets the held-out texts count toward
the features' document frequencies. The slopes treat the second stage and the evening factors as fixed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from errmine import Recipe
from errmine.classifier.calibration import calibrate
from errmine.classifier.dataset import Dataset
from errmine.classifier.folds import assign_folds
from errmine.classifier.hierarchy import Hierarchy
from errmine.classifier.ridge import ExactSolver, Regression, inner_products
from errmine.classifier.training import (
    HeldOutScores,
    evening_factors,
    measure_resemblance,
    reference_shares,
    regression_for,
)
from errmine.classifier.tuning import Tuning
from errmine.features.arrays import Matrix, numbered, one_hot
from errmine.features.counter import in_group, lengths
from errmine.features.weights import GroupWeights

_WRITER_FOLDS = 10
_NUDGE = 1.01  # the factor by which a constant is raised to see what it changes
_ROWS_AT_ONCE = 256


class Parameter(NamedTuple):
    """A number in a Tuning: a field, and for `presence` and `rates` a group in it."""

    field: str
    group: str = ""


def value_of(tuning: Tuning, parameter: Parameter) -> float:
    """The parameter's value in a Tuning."""
    value = getattr(tuning, parameter.field)
    return float(value[parameter.group] if parameter.group else value)


def with_values(tuning: Tuning, values: Mapping[Parameter, float]) -> Tuning:
    """A copy of a Tuning with some other values."""
    fields: dict[str, Any] = {"presence": dict(tuning.presence), "rates": dict(tuning.rates)}
    for (field, group), value in values.items():
        if group:
            fields[field][group] = value
        else:
            fields[field] = value
    return replace(tuning, **fields)


class Objective:
    """Call it with a Tuning for the log-loss, and its slope along the logarithm of each of `parameters`."""

    def __init__(self, dataset: Dataset, recipe: Recipe, start: Tuning, constants: Sequence[str]) -> None:
        """The parameters are the weights of the groups in `start`, and its fields that `constants` names."""
        self._unit, self._constants = recipe.calibrate_by, constants
        self._rows = rows = dataset.rows(recipe)
        self._is_real = ~rows.is_imitation
        self._language = numbered(rows.languages)
        self._words = lengths(dataset.counts)
        fold = rows.corpora if self._unit == "corpus" else assign_folds(self._language, rows.writers, _WRITER_FOLDS)
        self._folds = [self._is_real & (fold == name) for name in np.unique(fold[self._is_real])]
        self._hierarchy = Hierarchy(None, recipe.strategy, "trivial", dataset.families)
        self._hierarchy.set_classes(np.unique(rows.languages))
        self._kernels = _group_kernels(dataset.counts, start)
        self._resemblance: Matrix | None = None  # measured once, since it hardly changes
        self.parameters = [*self._kernels, *map(Parameter, constants)]

    def __call__(self, tuning: Tuning) -> tuple[float, Matrix]:
        shares = np.array([value_of(tuning, parameter) for parameter in self._kernels])
        shares /= shares.sum()
        kernel = self._weighted_kernel(shares)
        regression = self._regression(tuning)
        solver = ExactSolver(regression, kernel.copy())
        reference = reference_shares(self._rows)

        def scores_from(dual: Matrix) -> Matrix:
            scores = kernel @ dual
            return np.asarray(scores - reference @ scores)

        if self._resemblance is None:
            self._resemblance = measure_resemblance(self._rows, lambda left_out: scores_from(solver.dual(left_out)))
        duals = [solver.dual(fold) for fold in self._folds]
        scores = np.sum([scores_from(dual) * fold[:, None] for dual, fold in zip(duals, self._folds, strict=True)], 0)
        loss, score_slopes = self._loss(scores, tuning.evening)

        # For each fold: the loss's slope along `kernel @ dual`, and along the targets.
        product_slopes, target_slopes = [], []
        for fold in self._folds:
            in_fold = score_slopes * fold[:, None]
            product_slopes.append((in_fold - np.outer(reference, in_fold.sum(axis=0))).astype(np.float32))
            target_slopes.append(solver.solve(kernel @ product_slopes[-1], fold))
        kernel_slopes = (np.hstack(product_slopes) - np.hstack(target_slopes)) @ np.hstack(duals).T
        noise_slopes = -(np.hstack(target_slopes) * np.hstack(duals)).sum(axis=1)

        share_slopes = self._share_slopes(kernel_slopes)
        slopes = list(shares * (share_slopes - shares @ share_slopes))  # the shares always add up to 1
        for name in self._constants:
            nudged = with_values(tuning, {Parameter(name): _NUDGE * getattr(tuning, name)})
            changed = self._regression(nudged)
            change = np.vdot(np.sum(target_slopes, axis=0), changed.targets - regression.targets)
            change += noise_slopes @ (changed.noise - regression.noise)
            if name == "evening":
                change += self._loss(scores, nudged.evening)[0] - loss
            slopes.append(change / np.log(_NUDGE))
        return loss, np.array(slopes)

    def _regression(self, tuning: Tuning) -> Regression:
        no_vectors = sparse.csr_array((len(self._rows), 0))  # the solver is given their inner products instead
        return regression_for(no_vectors, self._rows, tuning, self._unit)

    def _loss(self, scores: Matrix, evening: float) -> tuple[float, Matrix]:
        """The weighted log-loss of the real texts once their scores are calibrated, and its slope along each score."""
        is_real = self._is_real
        language, weights = self._language[is_real], self._rows.weights[is_real]
        factors = evening_factors(scores[is_real], language, weights, evening)
        evened = scores[is_real] * factors
        held_out = HeldOutScores(self._unit, evened, language, weights, self._words[is_real], self._resemblance)
        calibrate(self._hierarchy, held_out)
        softmax = self._hierarchy.flat_
        assert softmax
        chances = softmax.predict_proba(evened)

        truth = one_hot(language, scores.shape[1])
        loss = np.average(-np.log(chances[truth > 0]), weights=weights)
        logit_slopes = (chances - truth) * (weights / weights.sum())[:, None]
        slopes = np.zeros(scores.shape)
        slopes[is_real] = logit_slopes @ softmax.coefficients.T * factors
        return float(loss), slopes

    def _weighted_kernel(self, shares: Matrix) -> Matrix:
        kernel = np.zeros((len(self._rows), len(self._rows)), np.float32)
        for share, bands in zip(shares.tolist(), self._kernels.values(), strict=True):
            for band in bands:
                kernel[_place_of(band)] += share * band
        return np.asarray(kernel + np.tril(kernel, -1).T)

    def _share_slopes(self, kernel_slopes: Matrix) -> Matrix:
        """The loss's slope along each group's share, given its slope along each entry of the whole kernel."""
        folded = kernel_slopes + kernel_slopes.T  # an entry under the diagonal stands for its mirror image too
        np.fill_diagonal(folded, kernel_slopes.diagonal())
        slopes = np.zeros(len(self._kernels))
        for number, bands in enumerate(self._kernels.values()):
            for band in bands:
                slopes[number] += np.einsum("ij,ij->i", band, folded[_place_of(band)]).sum()
        return slopes


def _group_kernels(counts: sparse.csr_array, tuning: Tuning) -> dict[Parameter, list[Matrix]]:
    """Each group's kernel at a share of 1. To halve the memory, only its lower triangle is kept, in bands of rows."""
    weights = GroupWeights(tuning.presence, tuning.rates).fit(counts)
    vectors = weights.transform(counts).vectors.tocsc()
    is_rate = np.arange(vectors.shape[1]) >= len(weights.columns_)
    total = sum(tuning.presence.values()) + sum(tuning.rates.values())
    kernels = {}
    for field, is_in_part in (("presence", ~is_rate), ("rates", is_rate)):
        for group, weight in getattr(tuning, field).items():
            part = vectors[:, is_in_part & in_group(weights.vocabulary_, group)].tocsr()
            kernel = inner_products(part)
            kernel *= total / weight
            kernels[Parameter(field, group)] = [
                np.tril(kernel[start : start + _ROWS_AT_ONCE, : start + _ROWS_AT_ONCE], start)
                for start in range(0, len(kernel), _ROWS_AT_ONCE)
            ]
    return kernels


def _place_of(band: Matrix) -> tuple[slice, slice]:
    """The rows and columns of a band, which ends at the diagonal."""
    height, width = band.shape
    return slice(width - height, width), slice(width)
