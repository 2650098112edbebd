"""Analyses -> counts. Nothing is learned here, so it can be done once, outside the folds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from errmine.features.groups import GROUPS, Features
from errmine.features.view import View
from errmine.records import Analysis, ErrmineError

# A column's top bits are its group, and the rest its key. Column 0 holds the text's length in words.
KEY_BITS = 25
COLUMNS = 1 << 30
_NUMBERS = {name: number for number, name in enumerate(GROUPS, 1)}


def in_group(columns: NDArray[np.int32], group: str) -> NDArray[np.bool_]:
    chosen: NDArray[np.bool_] = columns >> KEY_BITS == _NUMBERS[group]
    return chosen


def features_of(view: View, groups: Iterable[str]) -> list[tuple[str, Features]]:
    return [(group, features) for group in groups for features in GROUPS[group].extract(view)]


def columns_of(found: Sequence[tuple[str, Features]]) -> NDArray[np.int32]:
    keys = [features.keys for _, features in found]
    tops = np.array([_NUMBERS[group] << KEY_BITS for group, _ in found], np.int32).repeat(list(map(len, keys)))
    columns: NDArray[np.int32] = (np.concatenate(keys) >> (32 - KEY_BITS)).view(np.int32) | tops
    return columns


@dataclass(eq=False)
class FeatureCounter:
    """Analyses -> a sparse matrix of counts, with a column for every possible feature."""

    groups: Sequence[str] = tuple(GROUPS)
    mask_names: bool = True

    def transform(self, X: Iterable[Analysis]) -> sparse.csr_array:
        columns, counts = [np.empty(0, np.int32)], [np.empty(0, np.float32)]
        for analysis in X:
            if len(analysis.tags) != len(analysis.tokens):
                raise ErrmineError("the classifier needs parts of speech, which tagging only spelling does not give")
            found = columns_of(features_of(View(analysis, self.mask_names), dict.fromkeys(self.groups)))
            length = np.zeros(max(analysis.word_count, 1), np.int32)
            distinct, times = np.unique(np.concatenate([length, found]), return_counts=True)
            columns.append(distinct)
            counts.append(times.astype(np.float32))
        row_ends = np.cumsum(list(map(len, columns))).astype(np.int32)
        return sparse.csr_array(
            (np.concatenate(counts), np.concatenate(columns), row_ends), (len(columns) - 1, COLUMNS)
        )


def lengths(counts: sparse.csr_array) -> NDArray[np.float32]:
    words: NDArray[np.float32] = counts.data[counts.indptr[:-1]]
    return words


def select(counts: sparse.csr_array, vocabulary: NDArray[np.int32]) -> sparse.csr_array:
    """The given columns, which are sorted. SciPy's own indexing would allocate for all the possible ones."""
    places = vocabulary.searchsorted(counts.indices).astype(np.int32)
    known = np.flatnonzero(vocabulary.take(places, mode="clip") == counts.indices) if len(vocabulary) else places[:0]
    row_ends = known.searchsorted(counts.indptr).astype(np.int32)
    return sparse.csr_array((counts.data[known], places[known], row_ends), (counts.shape[0], len(vocabulary)))
