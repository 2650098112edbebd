"""errmine's own vectors: whether each feature occurs, weighted by its rarity, with every group given its own say."""

from collections.abc import Mapping
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin

from errmine.features.counter import KEY_BITS, in_group, select

MIN_DOCUMENTS = 2
MAX_FEATURES = 400_000


class GroupWeights(TransformerMixin, BaseEstimator):
    def __init__(self, weights: Mapping[str, float]) -> None:
        self.weights = weights

    def fit(self, X: sparse.csr_array, y: object = None) -> Self:
        columns, documents = np.unique(X.indices, return_counts=True)
        wanted = np.flatnonzero(np.any([in_group(columns, g) for g in self.weights], axis=0) & (documents >= MIN_DOCUMENTS))
        kept = np.sort(wanted[np.argsort(-documents[wanted], kind="stable")[:MAX_FEATURES]])
        self.vocabulary_ = columns[kept]
        self.rarity_ = (1 + np.log(X.shape[0] / documents[kept])).astype(np.float32)
        self.group_weights_ = np.zeros(32, np.float32)
        for group, weight in self.weights.items():
            self.group_weights_[self.vocabulary_[in_group(self.vocabulary_, group)][:1] >> KEY_BITS] = weight
        return self

    def transform(self, X: sparse.csr_array) -> sparse.csr_array:
        vectors = select(X, self.vocabulary_)
        values, groups = self.rarity_[vectors.indices], self.vocabulary_[vectors.indices] >> KEY_BITS
        cells = np.repeat(np.arange(X.shape[0]) * 32, np.diff(vectors.indptr)) + groups
        vectors.data = (values * self.group_weights_[groups] / np.sqrt(np.bincount(cells, values**2))[cells]).astype(np.float32)
        return vectors
