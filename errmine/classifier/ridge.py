"""Vectors -> a score for each language, by ridge regression, with honest scores for the training documents too."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from errmine.classifier.folds import assign_folds

Matrix = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
EXACT_UP_TO = 4_000  # documents; past this the exact solution's cubic cost is the greater
_STEPS, _FOLDS = 14, 3
# Prior variances, large enough to leave the intercepts free.
_INTERCEPT, _CORPUS_INTERCEPT = 10.0, 3.0


@dataclass(eq=False)
class RidgeScores:
    """`fit_transform` scores each document by a model that never saw its writer, as the next stage needs.

    Each corpus has an intercept of its own, dropped afterwards. So languages are learned by how their writers differ
    within a corpus, and not by which corpus they happen to be commonest in.
    """

    alpha: float = 0.03

    def fit_transform(
        self,
        X: sparse.csr_array,
        y: ArrayLike,
        writers: ArrayLike | None = None,
        corpora: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
        as_if_unseen: sparse.csr_array | None = None,
    ) -> Matrix:
        """`as_if_unseen` has the vectors that the documents would have had as new ones, if those differ."""
        size = X.shape[0]
        language, writer = _numbered(y), _numbered(np.arange(size) if writers is None else writers)
        corpus = _numbered(np.zeros(size) if corpora is None else corpora)
        noise = self.alpha / (np.ones(size) if sample_weight is None else np.asarray(sample_weight))
        solve = _exactly if size <= EXACT_UP_TO else _iteratively
        dual, held_out = solve(X, X if as_if_unseen is None else as_if_unseen, language, writer, corpus, noise)
        self.coef_ = (X.T @ dual.astype(np.float32)).astype(np.float16)
        self.intercept_ = _INTERCEPT * dual.sum(axis=0)
        return held_out

    def transform(self, X: sparse.csr_array) -> Matrix:
        return np.asarray(X @ self.directions + self.intercept_)

    @cached_property
    def directions(self) -> Matrix:
        """Stored at half precision, in which SciPy can't multiply."""
        return np.asarray(self.coef_, np.float32)


def _numbered(labels: ArrayLike) -> Indices:
    return np.unique(labels, return_inverse=True)[1]


def _exactly(
    X: sparse.csr_array, unseen: sparse.csr_array, language: Indices, writer: Indices, corpus: Indices, noise: Matrix
) -> tuple[Matrix, Matrix]:
    """The dual weights; and from the same inverse, each writer's scores had they been left out."""
    is_common = np.bincount(X.indices, minlength=X.shape[1]) > X.shape[0] / 25
    common, rare = X[:, is_common].toarray(), X[:, ~is_common]  # a sparse product is slow where columns are full
    own = (common @ common.T + (rare @ rare.T).toarray()).astype(float) + _INTERCEPT
    kernel = (unseen[:, is_common].toarray() @ common.T + (unseen[:, ~is_common] @ rare.T).toarray()).astype(
        float
    ) + _INTERCEPT
    inverse = np.linalg.inv(own + _CORPUS_INTERCEPT * (corpus[:, None] == corpus) + np.diag(noise))
    dual = inverse @ np.eye(language.max() + 1)[language]
    scores = kernel @ dual
    for rows in np.split(writer.argsort(), np.bincount(writer).cumsum()[:-1]):
        scores[rows] -= kernel[rows] @ inverse[rows].T @ np.linalg.solve(inverse[np.ix_(rows, rows)], dual[rows])
    return dual, scores


def _iteratively(
    X: sparse.csr_array, unseen: sparse.csr_array, language: Indices, writer: Indices, corpus: Indices, noise: Matrix
) -> tuple[Matrix, Matrix]:
    """The same in linear time: conjugate gradients for all languages at once, and folds of writers."""
    targets, members = np.eye(language.max() + 1)[language], np.eye(corpus.max() + 1)[corpus]

    def kernel(left: sparse.csr_array, right: sparse.csr_array, dual: Matrix) -> Matrix:
        return np.asarray(left @ (right.T @ dual.astype(np.float32)) + _INTERCEPT * dual.sum(axis=0))

    def solve(vectors: sparse.csr_array, rows: NDArray[np.bool_]) -> Matrix:
        dual, residual, direction = np.zeros_like(targets[rows]), targets[rows], targets[rows]
        for _ in range(_STEPS):
            image = kernel(vectors, vectors, direction) + noise[rows, None] * direction
            image += _CORPUS_INTERCEPT * members[rows] @ (members[rows].T @ direction)
            left_over = np.square(residual).sum(axis=0) + 1e-30
            step = left_over / ((direction * image).sum(axis=0) + 1e-30)
            dual, residual = dual + step * direction, residual - step * image
            direction = residual + np.square(residual).sum(axis=0) / left_over * direction
        return dual

    scores, fold = np.empty_like(targets), assign_folds(language, writer, _FOLDS)
    for number in range(_FOLDS):
        seen = X[fold != number]
        scores[fold == number] = kernel(unseen[fold == number], seen, solve(seen, fold != number))
    return solve(X, fold >= 0), scores
