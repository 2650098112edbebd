"""Share out the log odds between two languages among a text's features, and each feature's share among its places."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from errmine.classifier.estimator import Classifier
from errmine.features.arrays import Matrix, one_hot
from errmine.features.counter import columns_of, occurrences
from errmine.features.groups import GROUPS, Kind
from errmine.features.view import View

_STEPS = 8  # points at which the slope is measured
_NUDGE = 1e-5


class Contribution(NamedTuple):
    """What one occurrence of a feature adds to the log odds."""

    text: int  # which of the dossier's texts it is in
    words: range  # in that text's View
    kind: Kind
    weight: float


def attribute(
    estimator: Classifier, views: Sequence[View], counts: sparse.csr_array, language: str, rival: str
) -> tuple[float, list[Contribution]]:
    """The log odds of `language` against `rival`, and the contributions that make them up.

    What the contributions leave over is the log odds of a text without any features.
    """
    ours, theirs = estimator.classes_.searchsorted([language, rival])

    def log_odds(inputs: Matrix) -> Matrix:
        logs = np.log(estimator.hierarchy_.predict_proba(inputs) + 1e-12)
        return np.asarray(logs[:, ours] - logs[:, theirs])

    inputs = estimator.inputs(counts)
    columns, effects = estimator.features_.effects(counts)
    weights = _integrated_gradients(log_odds, inputs, effects)
    weight_of = defaultdict[int, float](float)
    for column, weight in zip(columns.tolist(), weights.tolist(), strict=True):
        weight_of[column] += weight  # a feature can have two effects: its presence and its rate

    places = [
        (column, contribution) for column, contribution in _places(views, estimator.groups_) if column in weight_of
    ]
    times = Counter(column for column, _ in places)
    contributions = [contribution._replace(weight=weight_of[column] / times[column]) for column, contribution in places]
    return float(log_odds(inputs)[0]), contributions


def _integrated_gradients(function: Callable[[Matrix], Matrix], inputs: Matrix, effects: Matrix) -> Matrix:
    """Each effect times the function's mean slope on the way from no effects to all of them."""
    moved = np.flatnonzero(effects.any(axis=0))
    if not len(moved):
        return np.zeros(len(effects))
    nudges = _NUDGE * one_hot(moved, inputs.shape[1])
    fractions = (np.arange(_STEPS) + 0.5) / _STEPS
    path = inputs - fractions[:, None] * effects.sum(axis=0)
    slopes = [(function(point + nudges) - function(point[None])) / _NUDGE for point in path]
    return np.asarray(effects[:, moved] @ np.mean(slopes, axis=0))


def _places(views: Sequence[View], groups: Sequence[str]) -> Iterator[tuple[int, Contribution]]:
    """The column of every occurrence of a feature, with a Contribution that has no weight yet."""
    for text, view in enumerate(views):
        for group, found in occurrences(view, groups):
            for column, first in zip(columns_of(found.keys, group).tolist(), found.places, strict=True):
                yield column, Contribution(text, range(first, first + found.width), GROUPS[group].kind, 0)
