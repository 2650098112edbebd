"""Solve a ridge regression from vectors to languages, with any of its documents left out.

This and its calibration are errmine's own, not scikit-learn's, because they give better probabilities. In one
five-fold run on FCE, log-loss was 1.26 and calibration error 0.006, against 1.44 and 0.076 for an untuned
RidgeClassifier with CalibratedClassifierCV. RidgeClassifier would also have to start again for each fold.

There are far more features than documents, so the regression is solved in its dual form:

    kernel = vectors @ vectors.T + the corpora's intercepts + diag(noise)
    dual = solve(kernel, targets)
    coefficients = vectors.T @ dual
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy import sparse

from errmine.features.arrays import Indices, Mask, Matrix, one_hot

EXACT_UP_TO = 10_000  # documents; past this the exact solver's square matrix is too large
_CORPUS_VARIANCE = 0.3  # the prior on each corpus's intercept; not tuned, only wide enough to leave it free
_DENSE_SHARE = 0.02  # features in more of the documents than this are multiplied as dense arrays
_ROWS_AT_ONCE = 1_000
_TOLERANCE = 0.02  # of the iterative solver's residual, relative to the targets
_MAX_STEPS = 60


@dataclass(frozen=True)
class Regression:
    """What to solve. Each corpus has its own intercept, so languages are learned by how they differ within one."""

    vectors: sparse.csr_array
    targets: Matrix  # a row for each document, and a column for each language
    corpus: Indices
    noise: Matrix  # each document's variance: the ridge penalty over its weight

    def solver(self) -> "Solver":
        """The solver that suits the number of documents."""
        return ExactSolver(self) if self.vectors.shape[0] <= EXACT_UP_TO else IterativeSolver(self)


class Solver(Protocol):
    """Solves one Regression many times, each time without some of its documents."""

    folds: int  # how many folds of writers to calibrate on; a solver that pays for each fold asks for fewer

    def dual(self, left_out: Mask) -> Matrix:
        """The dual coefficients, with a row for each document and a column for each language. Rows left out are 0."""


class ExactSolver:
    """Inverts the kernel once. Leaving documents out is then a small correction."""

    folds = 10

    def __init__(self, regression: Regression, products: Matrix | None = None) -> None:
        """Give the vectors' inner `products` if they are known already. They are overwritten."""
        kernel = inner_products(regression.vectors) if products is None else products
        for number in np.unique(regression.corpus):
            members = np.flatnonzero(regression.corpus == number)
            kernel[np.ix_(members, members)] += _CORPUS_VARIANCE
        kernel[np.diag_indices_from(kernel)] += regression.noise
        self._inverse = _inverse(kernel)
        self._dual = self._inverse @ regression.targets.astype(np.float32)

    def dual(self, left_out: Mask) -> Matrix:
        return self._without(left_out, self._dual)

    def solve(self, targets: Matrix, left_out: Mask) -> Matrix:
        """Like `dual`, for other targets than the regression's."""
        return self._without(left_out, self._inverse @ targets)

    def _without(self, left_out: Mask, whole_dual: Matrix) -> Matrix:
        from scipy.linalg import solve

        if not left_out.any():
            return whole_dual
        # Leaving documents out is the same as replacing their targets with what the others predict for them.
        inverse_rows = self._inverse[left_out]
        prediction_errors = solve(inverse_rows[:, left_out], whole_dual[left_out], assume_a="pos")
        dual: Matrix = whole_dual - inverse_rows.T @ prediction_errors
        dual[left_out] = 0
        return dual


class IterativeSolver:
    """SciPy's conjugate gradients, for all languages at once. Time and memory grow in step with the corpus."""

    folds = 5

    def __init__(self, regression: Regression) -> None:
        self._regression = regression
        self._corpora = one_hot(regression.corpus)

    def dual(self, left_out: Mask) -> Matrix:
        from scipy.sparse.linalg import LinearOperator, cg

        is_kept = ~left_out[:, None]
        targets = self._regression.targets * is_kept

        def kernel_times(flat_dual: Matrix) -> Matrix:
            return np.ravel(self._kernel_times(flat_dual.reshape(targets.shape)) * is_kept)

        kernel = LinearOperator((targets.size, targets.size), kernel_times, dtype=float)
        # Dividing by the kernel's diagonal evens out the documents' weights. A vector's squared length is about 1.
        diagonal = np.repeat(1 + self._regression.noise, targets.shape[1])
        preconditioner = sparse.diags_array(1 / diagonal)
        solution, _ = cg(kernel, targets.ravel(), rtol=_TOLERANCE, maxiter=_MAX_STEPS, M=preconditioner)
        return np.asarray(solution.reshape(targets.shape), np.float32)

    def _kernel_times(self, dual: Matrix) -> Matrix:
        """`kernel @ dual`, without building the kernel."""
        vectors = self._regression.vectors
        from_vectors = vectors @ (vectors.T @ dual.astype(np.float32))
        from_noise = self._regression.noise[:, None] * dual
        from_intercepts = _CORPUS_VARIANCE * self._corpora @ (self._corpora.T @ dual)
        return np.asarray(from_vectors + from_noise + from_intercepts)


def inner_products(vectors: sparse.csr_array) -> Matrix:
    """`vectors @ vectors.T`. A sparse product is slow on columns that many rows have, so those are made dense."""
    size = vectors.shape[0]
    documents_with_feature = np.bincount(vectors.indices, minlength=vectors.shape[1])
    is_common = documents_with_feature > _DENSE_SHARE * size
    common = vectors[:, is_common].toarray()
    products = common @ common.T
    del common  # frees its memory
    rare = vectors[:, ~is_common]
    transposed = rare.T.tocsr()
    for start in range(0, size, _ROWS_AT_ONCE):
        rows = slice(start, min(start + _ROWS_AT_ONCE, size))
        products[rows] += (rare[rows] @ transposed).toarray()
    return np.asarray(products, np.float32)


def _inverse(kernel: Matrix) -> Matrix:
    """The inverse of a positive definite matrix, by Cholesky's method. To save memory, this overwrites the matrix."""
    from scipy.linalg import cholesky, lapack

    # LAPACK works in place only on the transpose, which is the same matrix. It fills one triangle of the inverse.
    factor = cholesky(kernel.T, overwrite_a=True, check_finite=False)
    triangle, _ = lapack.spotri(factor, overwrite_c=True)
    inverse = triangle + triangle.T
    inverse[np.diag_indices_from(inverse)] /= 2
    return np.asarray(inverse)
