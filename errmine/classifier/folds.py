"""Folds that keep each writer's documents together."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def assign_folds(classes: NDArray[Any], writers: NDArray[Any], folds: int) -> NDArray[np.intp]:
    """Each document's fold. Writers are dealt out in turn, class by class, so every fold has every class.

    scikit-learn's StratifiedGroupKFold refuses classes that all have fewer documents than there are folds.
    """
    _, first_document, writer_of = np.unique(writers, return_index=True, return_inverse=True)
    in_class_order = classes[first_document].argsort(kind="stable")
    turn = in_class_order.argsort()
    return np.asarray(turn[writer_of] % folds)
