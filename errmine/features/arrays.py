"""The kinds of array that features, classifiers and evaluations pass around, and helpers for them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

Matrix = NDArray[np.floating[Any]]  # also a single row or column of one
Labels = NDArray[Any]  # a language, family, writer or corpus for each document
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Columns = NDArray[np.int32]  # features, by their columns in FeatureCounter's matrix


def numbered(labels: ArrayLike) -> Indices:
    """Each label's place among the distinct labels, in sorted order."""
    return np.unique(labels, return_inverse=True)[1]


def one_hot(numbers: Indices, width: int | None = None) -> Matrix:
    """A row for each number, with 1 in that column and 0 elsewhere."""
    columns = np.arange(width or numbers.max() + 1)
    return np.asarray(numbers[:, None] == columns, float)


def row_of_entries(matrix: sparse.csr_array) -> Indices:
    """The row that each stored value is in."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


class GrowingMatrix:
    """Builds a sparse matrix some rows at a time. Stacking the parts at the end would need twice the memory."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._values = bytearray()
        self._columns = bytearray()
        self._row_sizes: list[int] = []

    def add(self, values: ArrayLike, columns: ArrayLike, row_sizes: Iterable[int]) -> None:
        """Append rows. `row_sizes` says how many of the values belong to each."""
        self._values += np.asarray(values, np.float32).data
        self._columns += np.asarray(columns, np.int32).data
        self._row_sizes += row_sizes

    def finished(self) -> sparse.csr_array:
        """The matrix of all the rows that were added."""
        values = np.frombuffer(self._values, np.float32)
        columns = np.frombuffer(self._columns, np.int32)
        row_bounds = np.cumsum([0, *self._row_sizes], dtype=np.int32)
        return sparse.csr_array((values, columns, row_bounds), (len(self._row_sizes), self._width))
