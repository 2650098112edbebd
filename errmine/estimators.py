"""errmine's stages as scikit-learn estimators, in the order of a Pipeline.

The stages themselves know nothing of scikit-learn, whose import takes longer than classifying an essay does.
"""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from errmine.api.tagging import Texts, analyze
from errmine.classifier.estimator import Classifier
from errmine.classifier.hierarchy import Hierarchy, Matrix
from errmine.features import counter
from errmine.records import Analysis, ErrmineError, Failure
from errmine.settings import Resources, Settings

__all__ = ["Analyzer", "FeatureCounter", "HierarchicalClassifier", "NativeLanguageClassifier"]


class _Stateless(TransformerMixin, BaseEstimator):
    def fit(self, X: object, y: object = None) -> Self:
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags


class Analyzer(_Stateless):
    """Tags strings, Documents, dicts or a DataFrame, and gives an Analysis for each."""

    def __init__(self, settings: Settings | None = None, resources: Resources | None = None) -> None:
        self.settings, self.resources = settings, resources

    def transform(self, X: Texts) -> list[Analysis]:
        analyses = []
        for item in analyze(X, self.settings, self.resources):
            if isinstance(item, Failure):
                raise ErrmineError(f"{item.id}: {item.error}")
            analyses.append(item)
        return analyses


class FeatureCounter(_Stateless, counter.FeatureCounter):
    """Counts the features of Analyses, as a sparse matrix with a row for each."""


class NativeLanguageClassifier(ClassifierMixin, BaseEstimator, Classifier):
    """Predicts native languages from the counts that FeatureCounter gives."""

    def inputs(self, X: sparse.csr_array) -> Matrix:
        check_is_fitted(self)
        return super().inputs(X)


class HierarchicalClassifier(ClassifierMixin, BaseEstimator, Hierarchy):
    """Puts any classifier with `predict_proba` under language families."""

    def fit(
        self, X: Any, y: ArrayLike, writers: ArrayLike | None = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        X, y = validate_data(self, X, y, accept_sparse="csr")
        check_classification_targets(y)
        if sample_weight is not None:
            _, class_of_row = np.unique(y, return_inverse=True)
            if not np.bincount(class_of_row, np.asarray(sample_weight, float)).all():
                raise ValueError("the sample weights of a class are all zero")
        return super().fit(X, y, writers, sample_weight)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _checked(self, X: Any) -> Any:
        check_is_fitted(self)
        return validate_data(self, X, accept_sparse="csr", reset=False)
