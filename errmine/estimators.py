"""errmine's stages as scikit-learn estimators, in the order of a Pipeline.

The stages themselves know nothing of scikit-learn, whose import takes longer than classifying an essay does.
"""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from errmine.api.tagging import Texts, analyze
from errmine.classifier.estimator import Classifier
from errmine.classifier.hierarchy import Hierarchy
from errmine.classifier.rows import Rows
from errmine.features import counter
from errmine.features.arrays import Labels, Matrix
from errmine.features.weights import MIN_DOCUMENTS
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


class Counts(sparse.csr_array):
    """A fitted FeatureCounter's matrix. It carries the hashed counts, which NativeLanguageClassifier reads instead."""

    hashed: sparse.csr_array | None = None

    def __getitem__(self, key: Any) -> Any:
        part = super().__getitem__(key)
        rows, *columns = key if isinstance(key, tuple) else (key,)
        has_all_columns = all(chosen is Ellipsis or str(chosen) == str(slice(None)) for chosen in columns)
        if self.hashed is not None and isinstance(part, Counts) and has_all_columns:
            part.hashed = self.hashed[np.arange(self.shape[0])[rows]]
        return part


class FeatureCounter(_Stateless, counter.FeatureCounter):
    """Counts the features of Analyses, as a sparse matrix with a row for each.

    Once fitted, it has a named column for each feature that two of the training documents have, and suits any
    classifier. Unfitted, it has 2³⁰ hashed columns, which suit only NativeLanguageClassifier.
    """

    def fit(self, X: Any, y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[Analysis], y: object = None) -> sparse.csr_array:
        analyses = list(X)
        hashed = super().transform(analyses)
        columns, first_entry, documents = np.unique(hashed.indices, return_index=True, return_counts=True)
        is_kept = documents >= min(MIN_DOCUMENTS, len(analyses))
        self.columns_ = columns[is_kept]
        # Naming every feature takes longer than counting, so it waits until the names are asked for.
        first_rows = hashed.indptr.searchsorted(first_entry[is_kept], "right") - 1
        self._sources = [analyses[row] for row in np.unique(first_rows)]
        return self._narrowed(hashed)

    def transform(self, X: Iterable[Analysis]) -> sparse.csr_array:
        hashed = super().transform(X)
        return self._narrowed(hashed) if hasattr(self, "columns_") else hashed

    def get_feature_names_out(self, input_features: object = None) -> Labels:
        """Each column's group and feature, such as `phrases: am agree`. The first is `length`, in words."""
        if not hasattr(self, "columns_"):
            raise NotFittedError("a FeatureCounter has feature names only once it is fitted")
        names: dict[int, str] = dict.fromkeys(self.columns_.tolist(), "")
        for analysis in self._sources:
            names |= self.names(analysis, [column for column, name in names.items() if not name])
        return np.array(list(names.values()), object)

    def _narrowed(self, hashed: sparse.csr_array) -> Counts:
        counts = Counts(counter.select(hashed, self.columns_))
        counts.hashed = hashed
        return counts


class NativeLanguageClassifier(ClassifierMixin, BaseEstimator, Classifier):
    """Predicts native languages from the counts that FeatureCounter gives."""

    def fit_rows(self, counts: sparse.csr_array, rows: Rows) -> Self:
        return super().fit_rows(_hashed(counts), rows)

    def inputs(self, X: sparse.csr_array) -> Matrix:
        check_is_fitted(self)
        return super().inputs(_hashed(X))


def _hashed(counts: Any) -> sparse.csr_array:
    hashed = getattr(counts, "hashed", counts)
    if not sparse.issparse(hashed) or hashed.shape[1] != counter.COLUMNS:
        raise ValueError("NativeLanguageClassifier needs FeatureCounter's matrix as it came, or some of its rows")
    return hashed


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
