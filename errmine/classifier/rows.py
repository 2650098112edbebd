"""What training needs to know about each document, besides its counts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from errmine.features.arrays import Labels, Mask, Matrix


@dataclass(frozen=True)
class Rows:
    """Each field has a value for every document."""

    languages: Labels
    writers: Labels
    corpora: Labels
    weights: Matrix
    is_imitation: Mask  # learned from, but never calibrated on or counted as a real writer

    @classmethod
    def of(
        cls,
        languages: ArrayLike,
        writers: ArrayLike | None = None,
        corpora: ArrayLike | None = None,
        weights: ArrayLike | None = None,
        is_imitation: ArrayLike | None = None,
    ) -> "Rows":
        """By default each document is real, has a writer of its own and a weight of 1, and all are of one corpus."""
        size = len(np.asarray(languages))
        return cls(
            np.asarray(languages),
            np.arange(size) if writers is None else np.asarray(writers),
            np.zeros(size) if corpora is None else np.asarray(corpora),
            np.ones(size) if weights is None else np.asarray(weights, float),
            np.zeros(size, bool) if is_imitation is None else np.asarray(is_imitation, bool),
        )

    def __len__(self) -> int:
        return len(self.languages)
