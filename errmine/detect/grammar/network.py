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
from typing import Any, NamedTuple, TypeVar

import numpy as np

from errmine.detect.grammar.runtime import Embeddings, Floats, load_graph
from errmine.detect.grammar.windows import Window

Item = TypeVar("Item")
Result = TypeVar("Result")
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]  # `map`, or a thread pool's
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
    """What the first graph makes of one window."""

    tags: list[str]
    roles: list[str]
    places: list[int]  # each suspect's index in the text
    states: Floats  # the window's start mark, and then each suspect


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
        screened = _in_batches(self._screen, windows, [len(window.pieces) for window in windows], mapper)
        diagnosed = _in_batches(self._diagnose, screened, [len(window.states) for window in screened], mapper)
        pairs = zip(screened, diagnosed, strict=True)
        return [Scores(window.tags, window.roles, suspects) for window, suspects in pairs]

    def _screen(self, windows: list[Window]) -> list[_Screened]:
        """Run the first graph on windows that have the same number of pieces."""
        inputs = self._embeddings.inputs([window.pieces for window in windows])
        outputs = self._first.run(None, inputs)
        screened = []
        for window, states, is_suspect, tags, roles in zip(windows, *outputs, strict=True):
            heads = np.array(window.heads)
            suspects = np.flatnonzero(is_suspect[heads])
            places = (window.tokens.start + suspects).tolist()
            going_on = [0, *heads[suspects].tolist()]
            tag_names, role_names = self._tags[tags[heads]].tolist(), self._roles[roles[heads]].tolist()
            screened.append(_Screened(tag_names, role_names, places, states[going_on]))
        return screened

    def _diagnose(self, windows: list[_Screened]) -> list[list[Suspect]]:
        """Run the last graph on windows that have the same number of suspects."""
        if not windows[0].places:
            return [[] for _ in windows]
        inputs = {"states": np.stack([window.states for window in windows])}
        outputs = [output[:, 1:] for output in self._last.run(None, inputs)]  # less the start mark
        diagnosed = []
        for window, odds, codes, shares in zip(windows, *outputs, strict=True):
            fce_odds, write_and_improve_odds = odds.T.tolist()
            code_names = [self._codes[code] for code in codes.tolist()]
            repairs = self._likely_repairs(shares)
            diagnosed.append(list(map(Suspect, window.places, fce_odds, write_and_improve_odds, code_names, repairs)))
        return diagnosed

    def _likely_repairs(self, shares: Floats) -> list[dict[str, float]]:
        """For each row of shares, the likely repairs by name."""
        likely: list[dict[str, float]] = [{} for _ in range(len(shares))]
        for cell in np.flatnonzero(shares > _LEAST_REPAIR_SHARE).tolist():
            row, repair = divmod(cell, len(self._repairs))
            likely[row][self._repairs[repair]] = shares.item(cell)
        return likely


def _in_batches(
    run: Callable[[list[Item]], list[Result]], items: Sequence[Item], lengths: list[int], mapper: Mapper
) -> list[Result]:
    """Apply `run` to batches of items that have one length, and give its results in the items' order."""
    batches = list(_batches(lengths))
    batch_results = mapper(run, [[items[index] for index in batch] for batch in batches])
    by_index: dict[int, Result] = {}
    for batch, results in zip(batches, batch_results, strict=True):
        by_index.update(zip(batch, results, strict=True))
    return [by_index[index] for index in range(len(items))]


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """Group indices so that all in a batch have one length."""
    by_length = defaultdict[int, list[int]](list)
    for index, length in enumerate(lengths):
        by_length[length].append(index)
    for length, indices in by_length.items():
        size = max(_PIECES_IN_A_BATCH // length, 1)
        for first in range(0, len(indices), size):
            yield indices[first : first + size]
