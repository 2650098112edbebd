"""Run the grammar network over windows of text, in 8-bit integers.

Its first graph reads every token, and gives it a part of speech, a role and a verdict on whether it might be
wrong. Its last graph reads only those suspects, and says what is wrong with each.

A window's result never depends on the others in its batch: the scales for rounding were fixed when the network was
exported, and only windows of one length go together, so none is padded.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from errmine.detect.grammar.runtime import Embeddings, Floats, load_graph
from errmine.detect.grammar.windows import Window

Mapper = Callable[[Callable[[Any], None], Iterable[Any]], Iterator[None]]  # `map`, or a thread pool's
_LEAST_REPAIR_SHARE = 0.05  # a smaller one can never round to a doubt of one tenth
_PIECES_IN_A_BATCH = 400  # the states of more would not stay in the processor's cache


class Suspect(NamedTuple):
    """A token that might be wrong, or have something missing before it."""

    at: int  # its index in the text
    fce_odds: float  # the log odds that FCE would mark it
    write_and_improve_odds: float
    code: str
    repairs: dict[str, float]  # the chance of each likely repair, given that the token is wrong


class Scores(NamedTuple):
    """What the network makes of one window, before calibration."""

    tags: list[str]
    roles: list[str]
    suspects: list[Suspect]


class _Screened(NamedTuple):
    """What the last graph needs of one window."""

    suspects: list[int]  # their indices in the text
    states: Floats  # the window's start mark, and then each suspect
    scores: Scores  # whose `suspects` are still to be filled in


class Network:
    """The network in a folder that recipes/grammar/export.py wrote."""

    def __init__(self, folder: Path) -> None:
        self._embeddings = Embeddings(folder)
        self._first, self._last = load_graph(folder / "first.onnx"), load_graph(folder / "last.onnx")
        labels = json.loads((folder / "labels.json").read_bytes())
        self._tags, self._roles = np.array(labels["tag"], object), np.array(labels["role"], object)
        self._codes: list[str] = labels["code"]
        self._repairs: list[str] = labels["repair"]

    def scores(self, windows: Sequence[Window], mapper: Mapper = map) -> list[Scores]:
        """Score each window. The windows may come from different texts."""
        screened: dict[int, _Screened] = {}

        def screen(indices: list[int]) -> None:
            screened.update(zip(indices, self._screen([windows[index] for index in indices]), strict=True))

        def diagnose(indices: list[int]) -> None:
            self._diagnose([screened[index] for index in indices])

        lengths = {index: len(window.pieces) for index, window in enumerate(windows)}
        list(mapper(screen, _batches(lengths)))
        lengths = {index: len(window.states) for index, window in screened.items() if window.suspects}
        list(mapper(diagnose, _batches(lengths)))
        return [screened[index].scores for index in range(len(windows))]

    def _screen(self, windows: list[Window]) -> Iterator[_Screened]:
        inputs = self._embeddings.inputs([window.pieces for window in windows])
        outputs = self._first.run(None, inputs)
        for window, states, is_suspect, tags, roles in zip(windows, *outputs, strict=True):
            heads = np.array(window.heads)
            suspects = np.flatnonzero(is_suspect[heads])
            going_on = [0, *heads[suspects].tolist()]
            scores = Scores(self._tags[tags[heads]].tolist(), self._roles[roles[heads]].tolist(), [])
            yield _Screened((window.tokens.start + suspects).tolist(), states[going_on], scores)

    def _diagnose(self, windows: list[_Screened]) -> None:
        """Add each window's suspects to its scores."""
        inputs = {"states": np.stack([window.states for window in windows])}
        outputs = [output[:, 1:] for output in self._last.run(None, inputs)]  # less the start mark
        for window, odds, codes, shares in zip(windows, *outputs, strict=True):
            rows = zip(window.suspects, odds.tolist(), codes.tolist(), self._likely_repairs(shares), strict=True)
            for at, (fce_odds, other_odds), code, repairs in rows:
                window.scores.suspects.append(Suspect(at, fce_odds, other_odds, self._codes[code], repairs))

    def _likely_repairs(self, shares: Floats) -> list[dict[str, float]]:
        """For each row of shares, the likely repairs by name."""
        likely: list[dict[str, float]] = [{} for _ in range(len(shares))]
        for cell in np.flatnonzero(shares > _LEAST_REPAIR_SHARE).tolist():
            row, repair = divmod(cell, len(self._repairs))
            likely[row][self._repairs[repair]] = shares.item(cell)
        return likely


def _batches(lengths: dict[int, int]) -> Iterator[list[int]]:
    """Group indices so that all in a batch have one length."""
    by_length = defaultdict[int, list[int]](list)
    for index, length in lengths.items():
        by_length[length].append(index)
    for length, indices in by_length.items():
        size = max(_PIECES_IN_A_BATCH // length, 1)
        for first in range(0, len(indices), size):
            yield indices[first : first + size]
