"""The last step of a Pipeline: errmine's classifier, or any other classifier in a hierarchy of language families."""

import hashlib
import logging
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_consistent_length, column_or_1d, get_tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from errmine.classifier.estimator import Classifier
from errmine.classifier.hierarchy import Hierarchy
from errmine.classifier.rows import Rows
from errmine.estimators.counts import PLAIN_GROUP, as_hashed, hashed_counts
from errmine.features.arrays import Indices, Matrix, numbered

log = logging.getLogger("errmine")
_NEEDS_HASHED = "needs FeatureCounter's matrix as it came, or some of its rows"


class NativeLanguageClassifier(ClassifierMixin, BaseEstimator, Classifier):
    """Predicts native languages from the counts that FeatureCounter gives.

    The `errmine` preset also takes any other matrix of counts, and treats its columns as one group of features.
    """

    def fit(
        self,
        X: Any,
        y: ArrayLike,
        writers: ArrayLike | None = None,
        corpora: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Fit to counts and languages.

        Give `writers` if anyone wrote two documents, and `corpora` if the documents come from several.
        """
        counts = hashed_counts(X)
        self.takes_plain_counts_ = counts is None
        if counts is not None:
            validate_data(self, X, y, skip_check_array=True)
        elif self.preset == "errmine":
            X, y = validate_data(self, X, y, accept_sparse="csr")
            counts = self._from_plain(X)
            log.warning("these counts are not a FeatureCounter's own, so all their columns form one feature group")
        else:
            raise ValueError(f"the {self.preset} preset {_NEEDS_HASHED}")
        languages = column_or_1d(y, warn=True)
        check_classification_targets(languages)
        check_consistent_length(counts, languages, writers, corpora)

        rows = Rows.of(languages, writers, corpora, _checked_weights(sample_weight, len(languages)))
        counts, rows = _with_repeats_merged(counts, rows, has_writers=writers is not None)
        if len(set(rows.languages)) < 2:
            raise ValueError("there is only one class, and a classifier needs documents in two languages or more")
        return self.fit_rows(counts, rows)

    def inputs(self, X: Any) -> Matrix:
        """Check X, and give what the hierarchy takes. Every method that predicts calls this first."""
        check_is_fitted(self)
        if self.takes_plain_counts_:
            return super().inputs(self._from_plain(validate_data(self, X, accept_sparse="csr", reset=False)))
        counts = hashed_counts(X)
        if counts is None:
            raise ValueError(f"this classifier {_NEEDS_HASHED}, since it was fitted to one")
        return super().inputs(counts)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.positive_only = True
        tags.classifier_tags.poor_score = True  # on scikit-learn's two-column blobs, which are nothing like counts
        return tags

    def _chosen_groups(self) -> Sequence[str]:
        return [PLAIN_GROUP] if self.takes_plain_counts_ else super()._chosen_groups()

    def _from_plain(self, X: Any) -> sparse.csr_array:
        check_non_negative(X, type(self).__name__)
        return as_hashed(X)


class HierarchicalClassifier(ClassifierMixin, BaseEstimator, Hierarchy):
    """Puts any classifier with `predict_proba` under language families."""

    def fit(
        self, X: Any, y: ArrayLike, writers: ArrayLike | None = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        """Fit the copies of `estimator` that the strategy needs. Give `writers` if anyone wrote two documents."""
        X, languages = validate_data(self, X, y, accept_sparse="csr")
        check_classification_targets(languages)
        check_consistent_length(languages, writers)
        weights = _checked_weights(sample_weight, len(languages))
        writer_of_row = _row_identities(X) if writers is None else np.asarray(writers)
        kept = np.flatnonzero(weights)
        return super().fit(X[kept], languages[kept], writer_of_row[kept], weights[kept])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        wrapped = get_tags(self.estimator)
        tags.input_tags.sparse = wrapped.input_tags.sparse
        tags.input_tags.positive_only = wrapped.input_tags.positive_only
        tags.classifier_tags.poor_score = bool(wrapped.classifier_tags and wrapped.classifier_tags.poor_score)
        return tags

    def _checked(self, X: Any) -> Any:
        check_is_fitted(self)
        return validate_data(self, X, accept_sparse="csr", reset=False)


def _checked_weights(sample_weight: ArrayLike | None, size: int) -> Matrix:
    weights = np.ones(size) if sample_weight is None else np.asarray(sample_weight, float)
    if weights.shape != (size,):
        raise ValueError(f"sample_weight must have the shape ({size},), not {weights.shape}")
    if not np.isfinite(weights).all() or (weights < 0).any() or not weights.any():
        raise ValueError("sample weights must be finite and not negative, and must not all be zero")
    return weights


def _row_identities(X: Any) -> Indices:
    """A number for each row, which equal rows share. The numbers do not depend on the order of the rows."""
    matrix = sparse.csr_array(X)
    digests = [
        hashlib.sha256(matrix.indices[start:stop].tobytes() + matrix.data[start:stop].tobytes()).hexdigest()
        for start, stop in pairwise(matrix.indptr)
    ]
    return numbered(digests)


def _with_repeats_merged(counts: sparse.csr_array, rows: Rows, has_writers: bool) -> tuple[sparse.csr_array, Rows]:
    """Each distinct document once, with the total weight of its repeats, and without those whose weight is 0.

    A repeat in another fold would make calibration overconfident. Merging also makes a weight of 2 mean the same as
    two copies, which scikit-learn expects.
    """
    kept = np.flatnonzero(rows.weights)
    identities = _row_identities(counts)
    writers = rows.writers if has_writers else identities
    descriptions = np.column_stack([identities, numbered(rows.languages), numbered(writers), numbered(rows.corpora)])
    _, first_of_each, distinct = np.unique(descriptions[kept], axis=0, return_index=True, return_inverse=True)
    chosen = kept[first_of_each]
    weights = np.bincount(distinct.ravel(), rows.weights[kept])
    return counts[chosen], Rows.of(rows.languages[chosen], writers[chosen], rows.corpora[chosen], weights)
