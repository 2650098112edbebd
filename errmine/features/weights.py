"""Turn counts into errmine's own vectors, in which each group of features has just the weight that it is given."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from errmine.features.arrays import Columns, GrowingMatrix, Indices, Mask, Matrix
from errmine.features.counter import GROUP_NUMBERS, GROUP_SLOTS, KEY_BITS, in_group, lengths, row_of_entries, select

MIN_DOCUMENTS = 2
MAX_FEATURES = 400_000
_ROWS_AT_ONCE = 400
# A rate is only worth having for a feature that is in this share of the documents.
_COMMON = {"words": 0.1, "pos": 0.1}
_COMMON_OTHERWISE = 0.005
_TINY = 1e-8


class Weighed(NamedTuple):
    vectors: sparse.csr_array
    novelty: Matrix  # the share of each document's features that are not in the vocabulary


@dataclass(eq=False)
class GroupWeights:
    """Gives each document a vector in two parts.

    The groups in `presence` are tf-idf values, which stress rare features, scaled to a fixed length for each group.
    The groups in `rates` are square roots of occurrences a word, which suit common features.
    """

    presence: Mapping[str, float]
    rates: Mapping[str, float]

    @property
    def vocabulary_(self) -> Columns:
        """The column of the counts that each column of the vectors comes from."""
        return np.concatenate([self.columns_, self.columns_[self.rated_]])

    def fit(self, X: sparse.csr_array, y: object = None) -> Self:
        self.size_ = X.shape[0]
        columns, documents = np.unique(X.indices, return_counts=True)
        is_rated = self._are_rated(columns, documents)
        is_present = np.isin(columns >> KEY_BITS, [GROUP_NUMBERS[group] for group in self.presence])
        wanted = np.flatnonzero((is_present | is_rated) & (documents >= MIN_DOCUMENTS))
        commonest_first = wanted[np.argsort(-documents[wanted], kind="stable")]
        kept = np.sort(commonest_first[:MAX_FEATURES])
        self.columns_ = columns[kept]
        self.documents_ = documents[kept].astype(np.int32)
        self.rated_ = np.flatnonzero(is_rated[kept])

        total_weight = sum(self.presence.values()) + sum(self.rates.values())
        self.group_scales_ = np.zeros(GROUP_SLOTS, np.float32)
        for group, weight in self.presence.items():
            self.group_scales_[GROUP_NUMBERS[group]] = np.sqrt(weight / total_weight)
        self.rate_scales_ = self._rate_scales(X, total_weight)
        return self

    def without(self, X: sparse.csr_array) -> Self:
        """A copy that has forgotten some of its training documents, and so weighs them as it would new ones."""
        forgotten = sum(
            np.bincount(select(part, self.columns_).indices, None, len(self.columns_)) for part in _parts(X)
        )
        weights = copy(self)
        weights.size_ = self.size_ - X.shape[0]
        weights.documents_ = (self.documents_ - forgotten).astype(np.int32)
        return weights

    def transform(self, X: sparse.csr_array) -> Weighed:
        vectors, novelty = GrowingMatrix(len(self.columns_) + len(self.rated_)), []
        for part in map(self._weighed, _parts(X)):
            vectors.add(part.vectors.data, part.vectors.indices, np.diff(part.vectors.indptr).tolist())
            novelty.append(part.novelty)
        return Weighed(vectors.finished(), np.concatenate(novelty))

    def _are_rated(self, columns: Columns, documents: Indices) -> Mask:
        is_rated = np.zeros(len(columns), bool)
        for group in self.rates:
            is_common = documents > _COMMON.get(group, _COMMON_OTHERWISE) * self.size_
            is_rated |= in_group(columns, group) & is_common
        return is_rated

    def _rate_scales(self, X: sparse.csr_array, total_weight: float) -> Matrix:
        """Scales that go halfway to equalising the rates' spreads, and make a group's variance equal its weight."""
        columns = self.columns_[self.rated_]
        roots = sparse.vstack([_root_rates(select(part, columns), lengths(part)) for part in _parts(X)])
        variance = roots.power(2).mean(axis=0) - roots.mean(axis=0) ** 2
        spread = np.sqrt(variance.clip(min=_TINY))
        scales = np.zeros(len(columns), np.float32)
        for group, weight in self.rates.items():
            members = in_group(columns, group)
            total_spread = max(spread[members].sum(), _TINY)
            scales[members] = np.sqrt(weight / total_weight / total_spread / spread[members])
        return scales

    def _weighed(self, counts: sparse.csr_array) -> Weighed:
        known = select(counts, self.columns_)
        rates = _root_rates(known[:, self.rated_], lengths(counts))
        rates.data *= self.rate_scales_[rates.indices]
        presence = self._tf_idf(known)

        is_in_presence_group = self.group_scales_[counts.indices >> KEY_BITS] > 0
        features = np.add.reduceat(is_in_presence_group, counts.indptr[:-1])
        known_share = np.diff(presence.indptr) / features.clip(min=1)
        return Weighed(sparse.hstack([presence, rates], "csr"), 1 - known_share)

    def _tf_idf(self, known: sparse.csr_array) -> sparse.csr_array:
        """Overwrites `known`."""
        documents = self.documents_[known.indices].astype(np.float32)
        rarity = 1 + np.log(self.size_ / documents.clip(min=1))
        values = (1 + np.log(known.data)) * rarity * (documents >= MIN_DOCUMENTS)

        group = self.columns_[known.indices] >> KEY_BITS
        row_and_group = row_of_entries(known) * GROUP_SLOTS + group
        norms = np.sqrt(np.bincount(row_and_group, values**2) + 1e-9).astype(np.float32)
        known.data = values * (self.group_scales_[group] / norms[row_and_group])
        known.eliminate_zeros()
        return known


def _root_rates(counts: sparse.csr_array, words: Matrix) -> sparse.csr_array:
    """Overwrites `counts`."""
    counts.data = np.sqrt(counts.data / words[row_of_entries(counts)])
    return counts


def _parts(X: sparse.csr_array) -> Iterator[sparse.csr_array]:
    """Working through a large corpus in parts bounds the memory for intermediate arrays."""
    rows = np.arange(X.shape[0])
    for at in range(0, len(rows), _ROWS_AT_ONCE):
        yield X[rows[at : at + _ROWS_AT_ONCE]] if len(rows) > _ROWS_AT_ONCE else X
