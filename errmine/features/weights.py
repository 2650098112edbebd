"""Turn counts into the vectors of errmine's own preset, in which each feature group has a fixed weight."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from errmine.features.arrays import Columns, GrowingMatrix, Indices, Mask, Matrix, row_of_entries
from errmine.features.counter import GROUP_NUMBERS, GROUP_SLOTS, group_numbers, in_group, lengths, select
from errmine.features.selection import Selector

MIN_DOCUMENTS = 2  # a feature in fewer training documents is dropped
MAX_FEATURES = 600_000
# A feature gets a rate only if more than this share of the documents have it. These limit how many rates there are.
_MIN_SHARE_FOR_RATE = 0.005
_MIN_SHARE_BY_GROUP = {"words": 0.1, "pos": 0.1}
_ROWS_AT_ONCE = 400
_MIN_VARIANCE = 1e-8
# A rate that hardly varies says nothing, and scaling it up would swamp the solver's 32-bit sums. It gets no weight.
_MIN_RELATIVE_DEVIATION = 0.02
_MIN_SQUARED_NORM = 1e-9


class Weighed(NamedTuple):
    """What GroupWeights gives for some documents."""

    vectors: sparse.csr_array
    novelty: Matrix  # the share of each document's features that are not in the vocabulary


@dataclass(eq=False)
class GroupWeights:
    """Gives each document a vector in two parts. The arguments map groups' names to their weights.

    - `presence`: tf-idf values, which stress rare features. Each group's squared length equals its share of the weight.
    - `rates`: the square root of occurrences per word. Each group's variance equals its share of the weight.

    `fit` learns these, which a model file stores:

    - `size_`: the number of training documents.
    - `columns_`: the columns of the counts that are kept, sorted.
    - `documents_`: how many training documents have each of those.
    - `rated_`: the places in `columns_` of the features that have a rate.
    - `group_scales_`, `rate_scales_`: the factor for each group's tf-idf values, by its number, and for each rate.
    """

    presence: Mapping[str, float]
    rates: Mapping[str, float]
    _selector: Selector | None = field(default=None, init=False, repr=False)

    @property
    def vocabulary_(self) -> Columns:
        """The column of the counts that each column of the vectors comes from."""
        return np.concatenate([self.columns_, self.columns_[self.rated_]])

    def fit(self, X: sparse.csr_array, y: object = None) -> Self:
        """Choose the features, and learn their scales from the training documents' counts."""
        self.size_ = X.shape[0]
        self._choose_features(X)
        total_weight = sum(self.presence.values()) + sum(self.rates.values())
        self.group_scales_ = np.zeros(GROUP_SLOTS, np.float32)
        for group, weight in self.presence.items():
            self.group_scales_[GROUP_NUMBERS[group]] = np.sqrt(weight / total_weight)
        self.rate_scales_ = self._rate_scales(X, total_weight)
        return self

    def without(self, X: sparse.csr_array) -> Self:
        """A copy whose document frequencies leave out some training documents, so that it weighs them as new ones."""
        weights = copy(self)
        weights.size_ = self.size_ - X.shape[0]
        weights.documents_ = self.documents_.astype(np.int32)
        for part in _parts(X):
            known = self._known(part)
            weights.documents_ -= np.bincount(known.indices, minlength=len(self.columns_))
        return weights

    def transform(self, X: sparse.csr_array) -> Weighed:
        """The vector and the novelty of each row of counts."""
        vectors = GrowingMatrix(len(self.columns_) + len(self.rated_))
        novelty = []
        for part in map(self._weighed, _parts(X)):
            row_sizes = np.diff(part.vectors.indptr).tolist()
            vectors.add(part.vectors.data, part.vectors.indices, row_sizes)
            novelty.append(part.novelty)
        return Weighed(vectors.finished(), np.concatenate(novelty))

    def _choose_features(self, X: sparse.csr_array) -> None:
        columns, documents = np.unique(X.indices, return_counts=True)
        has_rate = self._common_enough_for_rate(columns, documents)
        has_presence = np.isin(group_numbers(columns), [GROUP_NUMBERS[group] for group in self.presence])
        candidates = np.flatnonzero((has_presence | has_rate) & (documents >= MIN_DOCUMENTS))
        commonest_first = candidates[np.argsort(-documents[candidates], kind="stable")]
        kept = np.sort(commonest_first[:MAX_FEATURES])
        self.columns_ = columns[kept]
        self.documents_ = documents[kept].astype(np.int32)
        self.rated_ = np.flatnonzero(has_rate[kept])

    def _common_enough_for_rate(self, columns: Columns, documents: Indices) -> Mask:
        has_rate = np.zeros(len(columns), bool)
        for group in self.rates:
            min_share = _MIN_SHARE_BY_GROUP.get(group, _MIN_SHARE_FOR_RATE)
            has_rate |= in_group(columns, group) & (documents > min_share * self.size_)
        return has_rate

    def _rate_scales(self, X: sparse.csr_array, total_weight: float) -> Matrix:
        """Each rate is divided by the square root of its standard deviation, which is halfway to standardising it."""
        columns = self.columns_[self.rated_]
        rates = sparse.vstack([_root_rates(select(part, columns), lengths(part)) for part in _parts(X)])
        mean = rates.mean(axis=0)
        variance = rates.power(2).mean(axis=0) - mean**2
        deviation = np.sqrt(variance.clip(min=_MIN_VARIANCE))
        varies = deviation > _MIN_RELATIVE_DEVIATION * mean
        scales = np.zeros(len(columns), np.float32)
        for group, weight in self.rates.items():
            members = in_group(columns, group) & varies
            # After that division, a rate's variance is what its deviation was.
            group_variance = max(deviation[members].sum(), _MIN_VARIANCE)
            scales[members] = np.sqrt(weight / total_weight / group_variance / deviation[members])
        return scales

    def _known(self, counts: sparse.csr_array) -> sparse.csr_array:
        """The counts in `columns_`."""
        if self._selector is None or self._selector.columns is not self.columns_:
            self._selector = Selector(self.columns_)
        return self._selector.select(counts)

    def _weighed(self, counts: sparse.csr_array) -> Weighed:
        known = self._known(counts)
        rates = _root_rates(known[:, self.rated_], lengths(counts))
        rates.data *= self.rate_scales_[rates.indices]
        presence = self._tf_idf(known)
        return Weighed(sparse.hstack([presence, rates], "csr"), self._novelty(counts, presence))

    def _tf_idf(self, known: sparse.csr_array) -> sparse.csr_array:
        """The presence part of the vectors. To save memory, this overwrites `known` and returns it."""
        documents = self.documents_.take(known.indices).astype(np.float32)
        term_frequency = 1 + np.log(known.data)
        rarity = 1 + np.log(self.size_ / documents.clip(min=1))
        is_in_vocabulary = documents >= MIN_DOCUMENTS  # `without` may have taken a feature's documents away
        values = term_frequency * rarity * is_in_vocabulary

        # A block is one group's values in one document.
        group = group_numbers(self.columns_.take(known.indices))
        block = row_of_entries(known) * GROUP_SLOTS + group
        squared_norms = np.bincount(block, values**2, known.shape[0] * GROUP_SLOTS)
        norms = np.sqrt(squared_norms + _MIN_SQUARED_NORM).astype(np.float32)
        block_scales = np.tile(self.group_scales_, known.shape[0]) / norms
        known.data = values * block_scales.take(block)
        known.eliminate_zeros()
        return known

    def _novelty(self, counts: sparse.csr_array, presence: sparse.csr_array) -> Matrix:
        is_in_presence_group = (self.group_scales_ > 0).take(group_numbers(counts.indices))
        features = np.add.reduceat(is_in_presence_group, counts.indptr[:-1])
        known_features = np.diff(presence.indptr)
        return np.asarray(1 - known_features / features.clip(min=1))


def _root_rates(counts: sparse.csr_array, words: Matrix) -> sparse.csr_array:
    """The square root of each count per word. To save memory, this overwrites `counts` and returns it."""
    counts.data = np.sqrt(counts.data / words[row_of_entries(counts)])
    return counts


def _parts(X: sparse.csr_array) -> Iterator[sparse.csr_array]:
    """The rows, a few hundred at a time, which bounds the memory that intermediate arrays take."""
    rows = np.arange(X.shape[0])
    if len(rows) <= _ROWS_AT_ONCE:
        yield X
        return
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        yield X[rows[start : start + _ROWS_AT_ONCE]]
