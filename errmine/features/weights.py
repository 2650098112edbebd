"""errmine's own vectors. Each group of features is scaled by itself, to have just the weight that it is given."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from errmine.features.counter import KEY_BITS, in_group, lengths, select

MIN_DOCUMENTS = 2
MAX_FEATURES = 400_000
_ROWS_AT_ONCE = 1_000
_GROUP_SLOTS = 32
# A rate is only worth having for a feature that is in this share of the documents.
_COMMON = {"words": 0.1, "pos": 0.1}
_COMMON_OTHERWISE = 0.005


class Weighed(NamedTuple):
    vectors: sparse.csr_array
    novelty: NDArray[np.float64]  # the share of each document's features that are not in the vocabulary


@dataclass(eq=False)
class GroupWeights:
    """`presence` weighs groups as tf-idf, which stresses the rare; `rates` as how often, which suits the common."""

    presence: Mapping[str, float]
    rates: Mapping[str, float]

    @property
    def vocabulary_(self) -> NDArray[np.int32]:
        """The column of the counts that each column of the vectors comes from."""
        return np.concatenate([self.columns_, self.columns_[self.rated_]])

    def fit(self, X: sparse.csr_array, y: object = None) -> Self:
        columns, documents = np.unique(X.indices, return_counts=True)
        is_present, is_rated = np.zeros((2, len(columns)), bool)
        for group in self.presence:
            is_present |= in_group(columns, group)
        for group in self.rates:
            is_rated |= in_group(columns, group) & (documents > _COMMON.get(group, _COMMON_OTHERWISE) * X.shape[0])
        wanted = np.flatnonzero((is_present | is_rated) & (documents >= MIN_DOCUMENTS))
        kept = np.sort(wanted[np.argsort(-documents[wanted], kind="stable")[:MAX_FEATURES]])
        self.columns_, rated = columns[kept], is_rated[kept]
        self.size_, self.documents_ = X.shape[0], documents[kept].astype(np.int32)
        total = sum(self.presence.values()) + sum(self.rates.values())
        self.group_scales_ = np.zeros(_GROUP_SLOTS, np.float32)
        for group, weight in self.presence.items():
            self.group_scales_[self.columns_[in_group(self.columns_, group)] >> KEY_BITS] = np.sqrt(weight / total)

        self.rated_ = np.flatnonzero(rated)
        roots = sparse.vstack([_root_rates(select(part, self.columns_[rated]), part) for part in _parts(X)])
        spread = np.sqrt((roots.power(2).mean(axis=0) - roots.mean(axis=0) ** 2).clip(min=1e-8))
        self.rate_scales_ = np.zeros(len(self.rated_), np.float32)
        for group, weight in self.rates.items():
            ours = in_group(self.columns_[rated], group)
            self.rate_scales_[ours] = np.sqrt(weight / total / spread[ours].sum().clip(min=1e-8) / spread[ours])
        return self

    def transform(self, X: sparse.csr_array, as_if_unseen: bool = False) -> Weighed:
        """A training document has a hand in which features are known, and how rare. `as_if_unseen` undoes that."""
        vectors, novelty = zip(*(self._weighed(part, as_if_unseen) for part in _parts(X)), strict=True)
        return Weighed(vectors[0] if len(vectors) == 1 else sparse.vstack(vectors, "csr"), np.concatenate(novelty))

    def _weighed(self, counts: sparse.csr_array, as_if_unseen: bool) -> Weighed:
        known = select(counts, self.columns_)
        rates = _root_rates(known[:, self.rated_], counts)
        rates.data *= self.rate_scales_[rates.indices]
        documents = self.documents_[known.indices].astype(np.float32) - as_if_unseen
        values = (1 + np.log(known.data)) * (1 + np.log(self.size_ / documents)) * (documents >= MIN_DOCUMENTS)
        cells = np.repeat(np.arange(known.shape[0]) * _GROUP_SLOTS, np.diff(known.indptr))
        cells += self.columns_[known.indices] >> KEY_BITS
        norms = np.sqrt(np.bincount(cells, values**2, known.shape[0] * _GROUP_SLOTS) + 1e-9).astype(np.float32)
        known.data = values * (np.tile(self.group_scales_, known.shape[0]) / norms)[cells]
        known.eliminate_zeros()
        features = np.add.reduceat(self.group_scales_[counts.indices >> KEY_BITS] > 0, counts.indptr[:-1])
        return Weighed(sparse.hstack([known, rates], "csr"), 1 - np.diff(known.indptr) / features.clip(min=1))


def _root_rates(chosen: sparse.csr_array, counts: sparse.csr_array) -> sparse.csr_array:
    chosen.data = np.sqrt(chosen.data / np.repeat(lengths(counts), np.diff(chosen.indptr)))
    return chosen


def _parts(X: sparse.csr_array) -> Iterator[sparse.csr_array]:
    """Working through a large corpus in parts bounds the memory for intermediate arrays."""
    rows = np.arange(X.shape[0])
    for at in range(0, len(rows), _ROWS_AT_ONCE):
        yield X[rows[at : at + _ROWS_AT_ONCE]] if len(rows) > _ROWS_AT_ONCE else X
