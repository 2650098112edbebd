"""Scores -> probabilities."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Matrix = NDArray[np.float64]


def log_softmax(scores: Matrix) -> Matrix:
    """By rows. Importing SciPy's would take longer than classifying an essay does."""
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))


@dataclass(eq=False)
class Softmax:
    """Logistic regression, drawn not toward no weights but toward each class's mean scores, times a learned factor.

    With few documents it then trusts each language's own score; with many it learns which others to heed as well.
    """

    penalty: float = 50.0

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        from scipy.optimize import minimize

        self.classes_, classes = np.unique(y, return_inverse=True)
        weights = np.ones(len(classes)) if sample_weight is None else np.asarray(sample_weight)
        centre, spread = np.average(X, axis=0, weights=weights), X.std(axis=0) + 1e-6
        scores, wanted = (X - centre) / spread, np.eye(len(self.classes_))[classes] * weights[:, None]
        means = scores.T @ wanted / wanted.sum(axis=0)

        def parts(parameters: Matrix) -> tuple[Matrix, Matrix, Matrix]:
            return parameters[: means.size].reshape(means.shape), parameters[means.size : -1], parameters[-1]

        def loss_and_gradient(parameters: Matrix) -> tuple[float, Matrix]:
            change, intercept, factor = parts(parameters)
            logs = log_softmax(scores @ (factor * means + change) + intercept)
            errors = np.exp(logs) * weights[:, None] - wanted
            slope = scores.T @ errors
            # The slight penalty on the factor keeps it finite where the classes are perfectly apart.
            loss = -(wanted * logs).sum() + (self.penalty * np.square(change).sum() + factor**2) / 2
            return loss, np.r_[
                (slope + self.penalty * change).ravel(), errors.sum(axis=0), (slope * means).sum() + factor
            ]

        start = np.zeros(means.size + len(self.classes_) + 1)
        change, intercept, factor = parts(minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B").x)
        self.coef_ = (factor * means + change) / spread[:, None]
        self.intercept_ = intercept - centre @ self.coef_
        return self

    def predict_proba(self, X: Any) -> Matrix:
        return np.exp(log_softmax(X @ self.coef_ + self.intercept_))
