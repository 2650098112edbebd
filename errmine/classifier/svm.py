"""The papers' classifier: one support vector machine for each class, with logistic probabilities."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from errmine.classifier.folds import assign_folds
from errmine.classifier.softmax import log_softmax
from errmine.features.arrays import Indices, Labels, Matrix

_CALIBRATION_FOLDS = 3
_SLOPE_RANGE = (0.01, 12)  # bounded, since classes that are perfectly apart would make the slope infinite
_MIN_VARIANCE = 1e-9


@dataclass(eq=False)
class SupportVectorMachine:
    """One-against-the-rest machines with a polynomial kernel, which is linear at degree 1.

    scikit-learn's SVC fits them. Only their coefficients are kept, so that a model file needs no pickle and
    predicting needs no scikit-learn.
    """

    degree: int = 1
    C: float = 1.0

    def fit(
        self, X: Matrix, y: ArrayLike, sample_weight: ArrayLike | None = None, writers: ArrayLike | None = None
    ) -> Self:
        """Fit the machines, and the slope that turns their margins into probabilities."""
        self.classes_, classes = np.unique(y, return_inverse=True)
        weights = np.ones(len(classes)) if sample_weight is None else np.asarray(sample_weight)
        writers = np.arange(len(classes)) if writers is None else np.asarray(writers)

        self.centre_ = X.mean(axis=0)
        self.vectors_ = X - self.centre_
        total_variance = float(np.square(self.vectors_).sum(axis=1).mean())
        self.gamma_ = 1 / max(total_variance, _MIN_VARIANCE)
        kernel = self._kernel(X)

        self.dual_, self.intercept_ = self._fit_machines(kernel, classes, weights)
        margins = self._held_out_margins(kernel, classes, weights, writers)
        self.slope_ = _likeliest_slope(margins, classes, weights)
        return self

    def predict_proba(self, X: Matrix) -> Matrix:
        """A row of probabilities for each row of X, in the order of `classes_`."""
        margins = self._kernel(X) @ self.dual_ + self.intercept_
        return np.exp(log_softmax(self.slope_ * margins))

    def _kernel(self, X: Matrix) -> Matrix:
        """The kernel between each row of X and each training document."""
        centred = np.asarray(X - self.centre_, float)  # in single precision, rounding would vary with the batch
        products = centred @ self.vectors_.T
        return np.asarray((self.gamma_ * products + 1) ** self.degree)

    def _held_out_margins(self, kernel: Matrix, classes: Indices, weights: Matrix, writers: Labels) -> Matrix:
        """Each document's margins, from machines that were fitted without its writer."""
        margins = np.zeros((len(classes), len(self.classes_)))
        fold = assign_folds(classes, writers, _CALIBRATION_FOLDS)
        for number in np.unique(fold):
            train, test = fold != number, fold == number
            dual, intercept = self._fit_machines(kernel[np.ix_(train, train)], classes[train], weights[train])
            margins[test] = kernel[np.ix_(test, train)] @ dual + intercept
        return margins

    def _fit_machines(self, kernel: Matrix, classes: Indices, weights: Matrix) -> tuple[Matrix, Matrix]:
        """The dual coefficients, with a column for each class, and the intercepts."""
        from sklearn import config_context
        from sklearn.svm import SVC

        dual = np.zeros((len(classes), len(self.classes_)))
        intercept = np.full(len(self.classes_), -1.0)  # the margin of a class that there is no machine for
        for number in range(len(self.classes_)):
            is_member = classes == number
            if is_member.all() or not is_member.any():
                continue
            # An experiment fits thousands of small machines, and would spend most of its time on the checks.
            with config_context(assume_finite=True, skip_parameter_validation=True):
                machine = SVC(kernel="precomputed", C=self.C).fit(kernel, is_member, weights)
            dual[machine.support_, number] = machine.dual_coef_[0]
            intercept[number] = machine.intercept_[0]
        return dual, intercept


def _likeliest_slope(margins: Matrix, classes: Indices, weights: Matrix) -> float:
    """The factor on the margins that gives the least log-loss."""
    from scipy.optimize import minimize_scalar

    def log_loss(slope: float) -> float:
        logs = log_softmax(slope * margins)
        return float(-weights @ logs[np.arange(len(classes)), classes])

    return float(minimize_scalar(log_loss, bounds=_SLOPE_RANGE, method="bounded").x)
