"""Folds that keep each writer's documents together."""

import warnings

import numpy as np

from errmine.features.arrays import Indices, Labels, numbered


def assign_folds(classes: Labels, writers: Labels, folds: int, seed: int = 0) -> Indices:
    """Each document's fold. Every class's writers are spread evenly over the folds.

    There are never more folds than the largest class has writers, unless every class has only one.

    This is StratifiedKFold over writers. StratifiedGroupKFold over documents does much the same, but loops over the
    writers in Python, which takes longer than fitting the papers' classifiers does.
    """
    from sklearn.model_selection import StratifiedKFold

    _, first_document, writer_of_document = np.unique(writers, return_index=True, return_inverse=True)
    class_of_writer = numbered(classes[first_document])
    largest_class = np.bincount(class_of_writer).max()
    if largest_class == 1:
        return writer_of_document % folds

    splitter = StratifiedKFold(min(folds, largest_class), shuffle=True, random_state=seed)
    fold_of_writer = np.empty(len(class_of_writer), np.intp)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # that some folds lack a small class
        for number, (_, held_out) in enumerate(splitter.split(class_of_writer, class_of_writer)):
            fold_of_writer[held_out] = number
    return fold_of_writer[writer_of_document]
