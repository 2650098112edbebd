"""Turn scores into probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from errmine.features.arrays import Indices, Mask, Matrix, one_hot

_FACTOR_PENALTY = 1.0  # keeps the factors finite where the classes are perfectly apart


def log_softmax(scores: Matrix) -> Matrix:
    """By rows. Importing SciPy's would take longer than classifying an essay does."""
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))


@dataclass(frozen=True)
class Softmax:
    """A fitted logistic regression."""

    coefficients: Matrix  # a row for each score, and a column for each class
    intercepts: Matrix

    @classmethod
    def fit(
        cls, scores: Matrix, classes: Indices, weights: Matrix, patterns: Sequence[Matrix], offset_penalty: float
    ) -> "Softmax":
        """The coefficients are a weighted sum of `patterns`, so only a factor for each and the offsets are learned."""
        from scipy.optimize import minimize

        spread = scores.std() + 1e-9
        signals = np.stack([scores @ pattern / spread for pattern in patterns], axis=-1)
        class_count = signals.shape[1]
        wanted = one_hot(classes, class_count) * weights[:, None]
        penalties = np.repeat([_FACTOR_PENALTY, offset_penalty], [len(patterns), class_count])

        def loss_and_gradient(parameters: Matrix) -> tuple[float, Matrix]:
            factors, offsets = np.split(parameters, [len(patterns)])
            logs = log_softmax(signals @ factors + offsets)
            errors = np.exp(logs) * weights[:, None] - wanted
            loss = -(wanted * logs).sum() + penalties @ parameters**2 / 2
            gradient = np.concatenate([np.tensordot(errors, signals), errors.sum(axis=0)])
            return loss, gradient + penalties * parameters

        best = minimize(loss_and_gradient, np.zeros(len(penalties)), jac=True, method="L-BFGS-B").x
        factors, offsets = np.split(best, [len(patterns)])
        return cls(np.tensordot(factors, np.stack(patterns), axes=1) / spread, offsets)

    def among(self, classes: Mask) -> "Softmax":
        """The same odds between some of the classes, as though there were no others."""
        return Softmax(self.coefficients[:, classes], self.intercepts[classes])

    def predict_proba(self, X: Matrix) -> Matrix:
        return np.exp(log_softmax(X @ self.coefficients + self.intercepts))
