"""The first two steps of a Pipeline: texts become Analyses, and Analyses become counts."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.exceptions import NotFittedError

from errmine.api.tagging import Texts, analyze
from errmine.estimators.counts import Counts
from errmine.features import counter
from errmine.features.arrays import Indices, Labels
from errmine.features.weights import MIN_DOCUMENTS
from errmine.records import Analysis, ErrmineError, Failure
from errmine.settings import Resources, Settings


class _DocumentTransformer(TransformerMixin, BaseEstimator):
    """Takes a sequence of documents rather than a matrix, as CountVectorizer does, and works without being fitted."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.two_d_array = False
        return tags


class Analyzer(_DocumentTransformer, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Tags strings, Documents, dicts or the rows of a DataFrame."""

    def __init__(self, settings: Settings | None = None, resources: Resources | None = None) -> None:
        self.settings = settings
        self.resources = resources

    def fit(self, X: object, y: object = None) -> Self:
        """Does nothing, since the tagger is already trained."""
        return self

    def transform(self, X: Texts) -> list[Analysis]:
        """An Analysis for each text. A text that can't be analysed raises, since the labels would no longer line up."""
        analyses = []
        for result in analyze(X, self.settings, self.resources):
            if isinstance(result, Failure):
                raise ErrmineError(f"{result.id}: {result.error}")
            analyses.append(result)
        return analyses

    def get_feature_names_out(self, input_features: object = None) -> Labels:
        """One name. A Pipeline gives its last step's feature names only if every step has this method."""
        return np.array(["analysis"], object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.dict = True
        return tags


class FeatureCounter(_DocumentTransformer, counter.FeatureCounter):
    """Counts the features of Analyses, as a sparse matrix with a row for each.

    Once fitted, it has a named column for each feature that two of the training documents have, and suits any
    classifier. Unfitted, it has 2³⁰ hashed columns, which suit only NativeLanguageClassifier.
    """

    def fit(self, X: Iterable[Analysis], y: object = None) -> Self:
        """Choose the columns and name them. The texts themselves are not kept."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[Analysis], y: object = None) -> sparse.csr_array:
        """The same as `fit` and then `transform`, but counts only once."""
        analyses = list(map(_checked, X))
        if not analyses:
            raise ValueError("a FeatureCounter needs at least one document to be fitted to")
        hashed = super().transform(analyses)
        columns, first_entries, documents = np.unique(hashed.indices, return_index=True, return_counts=True)
        is_kept = documents >= min(MIN_DOCUMENTS, len(analyses))
        self.columns_ = columns[is_kept]
        self.names_ = self._names_of_columns(analyses, hashed, first_entries[is_kept])
        return self._narrowed(hashed)

    def transform(self, X: Iterable[Analysis]) -> sparse.csr_array:
        """A row of counts for each Analysis."""
        hashed = super().transform(map(_checked, X))
        return self._narrowed(hashed) if hasattr(self, "columns_") else hashed

    def get_feature_names_out(self, input_features: object = None) -> Labels:
        """Each column's group and feature, such as `phrases: am agree`. The first is `length`, in words."""
        if not hasattr(self, "names_"):
            raise NotFittedError("a FeatureCounter has feature names only once it is fitted")
        return self.names_.copy()

    def _names_of_columns(self, analyses: list[Analysis], hashed: sparse.csr_array, first_entries: Indices) -> Labels:
        """Each column is named from the first document that has it."""
        is_first = np.zeros(hashed.nnz, bool)
        is_first[first_entries] = True
        names: dict[int, str] = {}
        for row, analysis in enumerate(analyses):
            entries = slice(hashed.indptr[row], hashed.indptr[row + 1])
            if new_columns := hashed.indices[entries][is_first[entries]].tolist():
                names |= self.names(analysis, new_columns)
        return np.array([names[column] for column in self.columns_.tolist()], object)

    def _narrowed(self, hashed: sparse.csr_array) -> Counts:
        counts = Counts(counter.select(hashed, self.columns_))
        counts.hashed = hashed
        return counts


def _checked(item: object) -> Analysis:
    if not isinstance(item, Analysis):
        raise ErrmineError(f"a FeatureCounter takes Analyses, not {type(item).__name__}: put an Analyzer before it")
    return item
