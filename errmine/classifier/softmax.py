"""Logistic regression that keeps only its weights, so that a model file can hold it."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin


class Softmax(ClassifierMixin, BaseEstimator):
    def __init__(self, C: float = 1.0) -> None:
        self.C = C

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        from sklearn.linear_model import LogisticRegression

        fitted = LogisticRegression(C=self.C, max_iter=1000).fit(X, y, sample_weight)
        self.classes_, weights = fitted.classes_, np.vstack([fitted.coef_.T, fitted.intercept_])
        self.weights_ = np.hstack([np.zeros_like(weights), weights]) if len(self.classes_) == 2 else weights
        return self

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        return np.asarray(softmax(X @ self.weights_[:-1] + self.weights_[-1], axis=1))
