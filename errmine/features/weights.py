"""errmine's own vectors. Each group of features is scaled by itself, so that it has just the say it is given."""

from collections.abc import Iterator, Mapping
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin

from errmine.features.counter import KEY_BITS, in_group, lengths, select

MIN_DOCUMENTS = 2
MAX_FEATURES = 400_000
_ROWS_AT_ONCE = 1_000
_GROUP_SLOTS = 32
# A rate is only worth having for a feature that is in this share of the documents.
_COMMON = {"words": 0.1, "pos": 0.1}
_COMMON_OTHERWISE = 0.005


class GroupWeights(TransformerMixin, BaseEstimator):
    """`presence` weighs groups as tf-idf, which stresses the rare; `rates` as how often, which suits the common."""

    def __init__(self, presence: Mapping[str, float], rates: Mapping[str, float]) -> None:
        self.presence, self.rates = presence, rates

    @property
    def vocabulary_(self) -> NDArray[np.int32]:
        """The column of the counts that each column of the vectors comes from."""
        return np.concatenate([self.columns_, self.columns_[self.rated_]])

    def fit(self, X: sparse.csr_array, y: object = None) -> Self:
        columns, documents = np.unique(X.indices, return_counts=True)
        in_use = np.any([in_group(columns, group) for group in {*self.presence, *self.rates}], axis=0)
        wanted = np.flatnonzero(in_use & (documents >= MIN_DOCUMENTS))
        kept = np.sort(wanted[np.argsort(-documents[wanted], kind="stable")[:MAX_FEATURES]])
        self.columns_, share = columns[kept], documents[kept] / X.shape[0]
        total = sum(self.presence.values()) + sum(self.rates.values())
        self.size_, self.documents_, self.say_ = (
            X.shape[0],
            documents[kept].astype(np.int32),
            np.zeros(_GROUP_SLOTS, np.float32),
        )
        for group, weight in self.presence.items():
            self.say_[self.columns_[in_group(self.columns_, group)] >> KEY_BITS] = np.sqrt(weight / total)

        rated = np.zeros(len(kept), bool)
        for group in self.rates:
            rated |= in_group(self.columns_, group) & (share > _COMMON.get(group, _COMMON_OTHERWISE))
        self.rated_ = np.flatnonzero(rated)
        roots = sparse.vstack([_root_rates(select(part, self.columns_[rated]), part) for part in _parts(X)])
        spread = np.sqrt((roots.power(2).mean(axis=0) - roots.mean(axis=0) ** 2).clip(min=1e-8))
        self.rate_scales_ = np.zeros(len(self.rated_), np.float32)
        for group, weight in self.rates.items():
            ours = in_group(self.columns_[rated], group)
            self.rate_scales_[ours] = np.sqrt(weight / total / spread[ours].sum().clip(min=1e-8) / spread[ours])
        return self

    def transform(self, X: sparse.csr_array, as_if_unseen: bool = False) -> sparse.csr_array:
        """A training document has a hand in which features are known, and how rare. `as_if_unseen` undoes that."""
        parts = [self._vectors(part, as_if_unseen) for part in _parts(X)]
        return parts[0] if len(parts) == 1 else sparse.vstack(parts, "csr")

    def novelty(self, X: sparse.csr_array, as_if_unseen: bool = False) -> NDArray[np.float64]:
        """The share of each document's features that are not in the vocabulary."""
        shares = []
        for part in _parts(X):
            known = select(part, self.columns_)
            known.data = (self.say_[self.columns_[known.indices] >> KEY_BITS] > 0) & (
                self.documents_[known.indices] - as_if_unseen >= MIN_DOCUMENTS
            )
            features = np.add.reduceat(self.say_[part.indices >> KEY_BITS] > 0, part.indptr[:-1])
            shares.append(1 - known.sum(axis=1) / features.clip(min=1))
        return np.concatenate(shares)

    def _vectors(self, counts: sparse.csr_array, as_if_unseen: bool) -> sparse.csr_array:
        known, rates = select(counts, self.columns_), _root_rates(select(counts, self.columns_[self.rated_]), counts)
        rates.data *= self.rate_scales_[rates.indices]
        documents = self.documents_[known.indices].astype(np.float32) - as_if_unseen
        values = (1 + np.log(known.data)) * (1 + np.log(self.size_ / documents)) * (documents >= MIN_DOCUMENTS)
        groups = self.columns_[known.indices] >> KEY_BITS
        cells = np.repeat(np.arange(known.shape[0]) * _GROUP_SLOTS, np.diff(known.indptr)) + groups
        known.data = (
            values * self.say_[groups] / np.sqrt(np.bincount(cells, values**2) + 1e-9).astype(np.float32)[cells]
        )
        return sparse.hstack([known, rates], "csr")


def _root_rates(chosen: sparse.csr_array, counts: sparse.csr_array) -> sparse.csr_array:
    chosen.data = np.sqrt(chosen.data / np.repeat(lengths(counts), np.diff(chosen.indptr)))
    return chosen


def _parts(X: sparse.csr_array) -> Iterator[sparse.csr_array]:
    """Working through a large corpus in parts bounds the memory for intermediate arrays."""
    rows = np.arange(X.shape[0])
    for at in range(0, len(rows), _ROWS_AT_ONCE):
        yield X[rows[at : at + _ROWS_AT_ONCE]] if len(rows) > _ROWS_AT_ONCE else X
