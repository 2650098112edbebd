"""Solve a ridge regression from vectors to languages, with any of its documents left out.

scikit-learn's RidgeClassifier would have to start again for each fold, and can't give each corpus an intercept. With
CalibratedClassifierCV it also gave worse probabilities on FCE: log-loss 1.44 against 1.26, and calibration error
0.076 against 0.006.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy import sparse

from errmine.features.arrays import Indices, Mask, Matrix, one_hot

EXACT_UP_TO = 10_000  # documents; past this the exact solver's square matrix is too large
_CORPUS_VARIANCE = 0.3  # the prior on each corpus's intercept, which is wide enough to leave it free
_DENSE_SHARE = 0.02  # features in more of the documents than this are multiplied as dense arrays
_ROWS_AT_ONCE = 1_000
_TOLERANCE, _MAX_STEPS = 0.02, 60


@dataclass(frozen=True)
class Regression:
    """Each corpus has an intercept of its own, so languages are learned by how they differ within a corpus."""

    vectors: sparse.csr_array
    targets: Matrix  # a row for each document, and a column for each language
    corpus: Indices
    noise: Matrix  # each document's variance: the ridge penalty over its weight

    def solver(self) -> "Solver":
        return ExactSolver(self) if self.vectors.shape[0] <= EXACT_UP_TO else IterativeSolver(self)


class Solver(Protocol):
    folds: int  # of writers; fewer are larger, so fewer need solving

    def dual(self, left_out: Mask) -> Matrix:
        """Each document's part in each language's coefficients, which is 0 for those left out."""


class ExactSolver:
    """Inverts the documents' kernel once. Leaving documents out is then a small correction."""

    folds = 10

    def __init__(self, regression: Regression) -> None:
        from scipy.linalg import lapack

        kernel = _inner_products(regression.vectors)
        for number in np.unique(regression.corpus):
            members = np.flatnonzero(regression.corpus == number)
            kernel[np.ix_(members, members)] += _CORPUS_VARIANCE
        kernel[np.diag_indices_from(kernel)] += regression.noise
        # LAPACK works in place on the transpose, and fills only one triangle.
        factor, _ = lapack.spotrf(kernel.T, overwrite_a=True)
        triangle, _ = lapack.spotri(factor, overwrite_c=True)
        self._inverse = triangle + triangle.T
        self._inverse[np.diag_indices_from(kernel)] /= 2
        self._dual = self._inverse @ regression.targets.astype(np.float32)

    def dual(self, left_out: Mask) -> Matrix:
        from scipy.linalg import solve

        if not left_out.any():
            return np.asarray(self._dual)
        rows = self._inverse[left_out]
        errors = solve(rows[:, left_out], self._dual[left_out], assume_a="pos")
        return np.where(left_out[:, None], 0, self._dual - rows.T @ errors)


class IterativeSolver:
    """Conjugate gradients for all languages at once, in time and memory that grow in step with the corpus."""

    folds = 5

    def __init__(self, regression: Regression) -> None:
        self._regression = regression
        self._corpora = one_hot(regression.corpus)

    def dual(self, left_out: Mask) -> Matrix:
        from scipy.sparse.linalg import LinearOperator, cg

        vectors, targets, noise = self._regression.vectors, self._regression.targets, self._regression.noise[:, None]
        is_kept = ~left_out[:, None]

        def kernel_times(flat: Matrix) -> Matrix:
            dual = flat.reshape(targets.shape)
            product = vectors @ (vectors.T @ dual.astype(np.float32)) + noise * dual
            intercepts = _CORPUS_VARIANCE * self._corpora @ (self._corpora.T @ dual)
            return np.ravel((product + intercepts) * is_kept)

        # Dividing by the kernel's diagonal, of which the vectors make about 1, evens out the documents' weights.
        scaling = sparse.diags_array(np.repeat(1 / (1 + noise), targets.shape[1]))
        kernel = LinearOperator((targets.size, targets.size), kernel_times, dtype=float)
        solution, _ = cg(kernel, np.ravel(targets * is_kept), rtol=_TOLERANCE, maxiter=_MAX_STEPS, M=scaling)
        return np.asarray(solution.reshape(targets.shape), np.float32)


def _inner_products(vectors: sparse.csr_array) -> Matrix:
    """A sparse product is slow where columns are full, so those are multiplied apart."""
    size = vectors.shape[0]
    is_dense = np.bincount(vectors.indices, minlength=vectors.shape[1]) > _DENSE_SHARE * size
    dense = vectors[:, is_dense].toarray()
    products = dense @ dense.T
    del dense
    rare = vectors[:, ~is_dense]
    transposed = rare.T.tocsr()
    for start in range(0, size, _ROWS_AT_ONCE):
        rows = slice(start, min(start + _ROWS_AT_ONCE, size))
        products[rows] += (rare[rows] @ transposed).toarray()
    return np.asarray(products, np.float32)
