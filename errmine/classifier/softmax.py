"""Turn scores into probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from errmine.features.arrays import Indices, Mask, Matrix, one_hot

_FACTOR_PENALTY = 1.0  # keeps the factors finite where the classes are perfectly apart
_MIN_DEVIATION = 1e-9


def log_softmax(scores: Matrix) -> Matrix:
    """Each row of scores as log probabilities. SciPy has this too, but importing it would slow every start."""
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))


@dataclass(frozen=True)
class Softmax:
    """A fitted multinomial logistic regression."""

    coefficients: Matrix  # a row for each score, and a column for each class
    intercepts: Matrix

    @classmethod
    def fit(
        cls, scores: Matrix, classes: Indices, weights: Matrix, patterns: Sequence[Matrix], offset_penalty: float
    ) -> "Softmax":
        """Fit to documents' scores, given each document's class and weight.

        The coefficients are a weighted sum of `patterns`, which are matrices of the coefficients' shape. So only a
        factor for each pattern and an offset for each class are learned, which a few documents are enough for.
        scikit-learn's LogisticRegression can't tie coefficients together like this.
        """
        from scipy.optimize import minimize

        deviation = scores.std() + _MIN_DEVIATION
        # What each pattern adds to the logits at a factor of 1, by document, class and pattern.
        signals = np.stack([scores @ pattern / deviation for pattern in patterns], axis=-1)
        class_count = signals.shape[1]
        weighted_truth = one_hot(classes, class_count) * weights[:, None]
        penalties = np.repeat([_FACTOR_PENALTY, offset_penalty], [len(patterns), class_count])

        def loss_and_gradient(parameters: Matrix) -> tuple[float, Matrix]:
            factors, offsets = np.split(parameters, [len(patterns)])
            logs = log_softmax(signals @ factors + offsets)
            log_loss = -(weighted_truth * logs).sum()
            penalty = penalties @ parameters**2 / 2

            errors = np.exp(logs) * weights[:, None] - weighted_truth
            factor_gradient = np.tensordot(errors, signals)
            offset_gradient = errors.sum(axis=0)
            gradient = np.concatenate([factor_gradient, offset_gradient]) + penalties * parameters
            return log_loss + penalty, gradient

        best = minimize(loss_and_gradient, np.zeros(len(penalties)), jac=True, method="L-BFGS-B").x
        factors, offsets = np.split(best, [len(patterns)])
        coefficients = np.tensordot(factors, np.stack(patterns), axes=1) / deviation
        return cls(coefficients, offsets)

    def among(self, classes: Mask) -> "Softmax":
        """A regression for only some of the classes, with the same odds between them."""
        return Softmax(self.coefficients[:, classes], self.intercepts[classes])

    def predict_proba(self, X: Matrix) -> Matrix:
        """A row of probabilities for each row of scores."""
        return np.exp(log_softmax(X @ self.coefficients + self.intercepts))
