"""Convert between errmine's hashed counts, which have 2³⁰ columns, and matrices of an ordinary width."""

from typing import Any

import numpy as np
from scipy import sparse

from errmine.features.counter import COLUMNS, GROUP_NUMBERS, KEY_BITS

PLAIN_GROUP = "phrases"  # the feature group that the columns of a plain matrix are counted under


class Counts(sparse.csr_array):
    """A fitted FeatureCounter's matrix. It also carries the hashed counts, which NativeLanguageClassifier reads.

    Taking rows, as cross-validation does, keeps them. Any other operation gives a matrix without them.
    """

    hashed: sparse.csr_array | None = None

    def __getitem__(self, key: Any) -> Any:
        part = super().__getitem__(key)
        rows, *columns = key if isinstance(key, tuple) else (key,)
        if self.hashed is not None and isinstance(part, Counts) and all(map(_is_everything, columns)):
            row_numbers = np.arange(self.shape[0])[rows]
            part.hashed = self.hashed[row_numbers]
        return part


def hashed_counts(X: Any) -> sparse.csr_array | None:
    """The hashed counts that X is or carries, if it came from a FeatureCounter. Otherwise None."""
    if isinstance(X, Counts):
        return X.hashed
    is_hashed = sparse.issparse(X) and X.shape[-1] == COLUMNS
    return sparse.csr_array(X) if is_hashed else None


def as_hashed(plain: Any) -> sparse.csr_array:
    """Any matrix of counts in the hashed layout. Its columns form one group, and a row's total is its length."""
    if plain.shape[1] > 1 << KEY_BITS:
        raise ValueError(f"a matrix of counts may have up to {1 << KEY_BITS:,} columns, not {plain.shape[1]:,}")
    counts = sparse.csr_array(plain, dtype=np.float32, copy=True)
    counts.sum_duplicates()
    counts.eliminate_zeros()
    columns = counts.indices + (GROUP_NUMBERS[PLAIN_GROUP] << KEY_BITS)
    lengths = counts.sum(axis=1).clip(min=1)

    # Each row starts with its length, in column 0.
    row_starts = counts.indptr[:-1]
    values = np.insert(counts.data, row_starts, lengths)
    columns = np.insert(columns, row_starts, 0).astype(np.int32)
    row_bounds = (counts.indptr + np.arange(len(counts.indptr))).astype(np.int32)
    return sparse.csr_array((values, columns, row_bounds), (counts.shape[0], COLUMNS))


def _is_everything(index: object) -> bool:
    return index is Ellipsis or (isinstance(index, slice) and index == slice(None))
