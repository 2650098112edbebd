"""The ranker: a small network that gives each of a suspect's choices its chance. recipes/spelling/ trains it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from errmine.detect.spelling.features import FEATURES, Batch
from errmine.detect.spelling.suspects import Suspect

LEAST_CHANCE = 0.2  # that a word is wrong. It only saves work: no threshold may be set below it.


class Layer(NamedTuple):
    """One layer's weights."""

    matrix: NDArray[np.floating]
    bias: NDArray[np.floating]


class Ranking(NamedTuple):
    """A suspect, and the chance of each of its choices. The chances add up to 1."""

    suspect: Suspect
    chances: list[float]


class Network:
    """Layers of rectified linear units that score one row of FEATURES. A softmax compares a suspect's rows."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        # In single precision, the rounding of a product would depend on the other texts in the batch.
        self._layers = [Layer(matrix.astype(np.float64), bias.astype(np.float64)) for matrix, bias in layers]

    @classmethod
    def load(cls, path: Path) -> "Network":
        """Read the weights, and check that they were trained on today's features, in today's order."""
        with np.load(path) as saved:
            names, *arrays = saved.values()
        if tuple(names.tolist()) != FEATURES:
            raise RuntimeError(f"{path} was trained on other features: run `python -m recipes.spelling.ranker`")
        return cls(list(map(Layer, arrays[::2], arrays[1::2])))

    def save(self, path: Path) -> None:
        """Write the features' names, and then each layer's matrix and bias."""
        arrays = [array.astype(np.float32) for layer in self._layers for array in layer]
        np.savez(path, np.array(FEATURES), *arrays)

    def doubted(self, batch: Batch) -> Iterator[Ranking]:
        """Rank the suspects whose chance of being wrong is LEAST_CHANCE or more."""
        scores = self._scores(batch.rows)
        best_scores = np.maximum.reduceat(scores, batch.firsts)
        odds = np.exp(scores - best_scores.repeat(batch.sizes))
        chances = odds / np.add.reduceat(odds, batch.firsts).repeat(batch.sizes)
        chances_wrong = 1 - chances[batch.firsts]
        for number in np.flatnonzero(chances_wrong >= LEAST_CHANCE).tolist():
            first = batch.firsts[number]
            yield Ranking(batch.suspects[number], chances[first : first + batch.sizes[number]].tolist())

    def _scores(self, rows: NDArray[np.float32]) -> NDArray[np.floating]:
        *hidden_layers, output = self._layers
        values: NDArray[np.floating] = rows
        for matrix, bias in hidden_layers:
            values = values @ matrix
            values += bias
            np.maximum(values, 0, out=values)
        scores: NDArray[np.floating] = (values @ output.matrix + output.bias).ravel()
        return scores
