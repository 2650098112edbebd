"""Names for the kinds of array that features, classifiers and evaluations pass around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.floating[Any]]  # also a single row or column of one
Labels = NDArray[Any]  # a language, family, writer or corpus for each document
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Columns = NDArray[np.int32]  # features, by their columns in FeatureCounter's matrix


def numbered(labels: Any) -> Indices:
    """Each label's place among the distinct labels, in sorted order."""
    return np.unique(labels, return_inverse=True)[1]


def one_hot(numbers: Indices, width: int | None = None) -> Matrix:
    """A row for each number, with 1 in that column and 0 elsewhere."""
    return np.asarray(numbers[:, None] == np.arange(width or numbers.max() + 1), float)
