"""Folds that keep each writer's documents together."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def dealt(classes: NDArray[Any], writers: NDArray[Any], folds: int) -> NDArray[np.intp]:
    """Each document's fold. Writers are dealt out in turn, class by class, so every fold has every class."""
    _, first, writer = np.unique(writers, return_index=True, return_inverse=True)
    return np.asarray(classes[first].argsort(kind="stable").argsort()[writer] % folds)
