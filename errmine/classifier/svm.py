"""The papers' classifier: one SVM for each class, with logistic probabilities."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from errmine.classifier.folds import assign_folds
from errmine.classifier.softmax import log_softmax
from errmine.features.arrays import Indices, Matrix

_CALIBRATION_FOLDS = 3


@dataclass(eq=False)
class SupportVectorMachine:
    """Linear at degree 1. What it learns is plain arrays, so a model file needs no pickle."""

    degree: int = 1
    C: float = 1.0

    def fit(
        self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None, writers: ArrayLike | None = None
    ) -> Self:
        from scipy.optimize import minimize_scalar

        self.classes_, classes = np.unique(y, return_inverse=True)
        weights = np.ones(len(classes)) if sample_weight is None else np.asarray(sample_weight)
        self.centre_ = X.mean(axis=0)
        self.vectors_ = X - self.centre_
        self.gamma_ = 1 / max(float(np.square(self.vectors_).sum(axis=1).mean()), 1e-9)
        kernel, held_out = self._kernel(X), np.zeros((len(classes), len(self.classes_)))
        fold = assign_folds(
            classes, np.arange(len(classes)) if writers is None else np.asarray(writers), _CALIBRATION_FOLDS
        )
        for number in range(_CALIBRATION_FOLDS):
            train, test = fold != number, fold == number
            dual, intercept = self._solve(kernel[np.ix_(train, train)], classes[train], weights[train])
            held_out[test] = kernel[np.ix_(test, train)] @ dual + intercept

        def loss(slope: float) -> float:
            return float(-weights @ log_softmax(slope * held_out)[np.arange(len(classes)), classes])

        self.slope_ = float(minimize_scalar(loss, bounds=(0.01, 12), method="bounded").x)
        self.dual_, self.intercept_ = self._solve(kernel, classes, weights)
        return self

    def predict_proba(self, X: Any) -> Matrix:
        return np.exp(log_softmax(self.slope_ * (self._kernel(X) @ self.dual_ + self.intercept_)))

    def _kernel(self, X: Any) -> Matrix:
        centred = np.asarray(X - self.centre_, float)  # in single precision, rounding would vary with the batch
        return np.asarray((self.gamma_ * (centred @ self.vectors_.T) + 1) ** self.degree)

    def _solve(self, kernel: Matrix, classes: Indices, weights: Matrix) -> tuple[Matrix, Matrix]:
        from sklearn import config_context
        from sklearn.svm import SVC

        dual, intercept = np.zeros((len(classes), len(self.classes_))), np.full(len(self.classes_), -1.0)
        for number in range(len(self.classes_)):
            if 0 < (members := classes == number).sum() < len(classes):
                with config_context(assume_finite=True, skip_parameter_validation=True):
                    machine = SVC(kernel="precomputed", C=self.C).fit(kernel, members, weights)
                dual[machine.support_, number], intercept[number] = machine.dual_coef_[0], machine.intercept_[0]
        return dual, intercept
