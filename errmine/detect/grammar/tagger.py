"""The learned detector: one pass gives every token its part of speech, its role, and the chance that it is wrong."""

import json
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from errmine import lexicons
from errmine.detect.grammar.calibration import Calibration, Floats, sigmoid, softmax
from errmine.detect.grammar.encoder import Encoder
from errmine.detect.grammar.steps import first_word_step, is_about_a_mark
from errmine.detect.grammar.windows import Window, WindowMaker
from errmine.records import Tokens

FOLDER = lexicons.FOLDER / "grammar"
_WINDOWS_IN_A_PASSAGE = 12  # the heads take a passage at once, since their weights cost more to fetch than to use
_WORTH_A_DOUBT = 0.1
_WORTH_OFFERING = 0.07  # the least share of a repair that a flag lists


class Flag(NamedTuple):
    """A token that is probably wrong, or has something missing before it."""

    at: int
    confidence: float
    code: str
    repairs: dict[str, float]  # the chance of each, given that the token is wrong


class Tagged(NamedTuple):
    tags: list[str]
    roles: list[str]
    flags: list[Flag]
    doubts: list[tuple[int, str, int]]  # as in an Analysis


class Scores(NamedTuple):
    """The network's raw view of a passage. `codes` and `repairs` have a row for each of the `suspects`."""

    first: int  # the passage's first token
    tags: list[str]
    roles: list[str]
    odds: Floats  # for each token, the log odds that FCE and that Write & Improve would mark it
    suspects: list[int]  # counted from `first`
    codes: Floats
    repairs: Floats


class Tagger:
    def __init__(self, folder: Path = FOLDER) -> None:
        self.calibration = Calibration.load(folder / "calibration.json")
        self._windows, self._encoder = WindowMaker(), Encoder(folder)
        self._labels: dict[str, list[str]] = json.loads((folder / "labels.json").read_bytes())
        self._doubt_names = list(map(first_word_step, self._labels["repair"]))
        self._is_about_a_mark = np.array(list(map(is_about_a_mark, self._labels["repair"])))
        self._code_given_repair = np.load(folder / "code-given-repair.npy")
        with np.load(folder / "heads.npz") as heads:
            self._heads = {name: array.astype(np.float32).T.copy() for name, array in heads.items()}

    def __call__(self, tokens: Tokens, reading: list[str], min_confidence: float, threads: int = 1) -> Tagged:
        return self.tagged(self.scores(tokens, reading, min_confidence, threads), min_confidence)

    def tagged(self, passages: Iterable[Scores], min_confidence: float) -> Tagged:
        whole = Tagged([], [], [], [])
        for scores in passages:
            whole.tags.extend(scores.tags)
            whole.roles.extend(scores.roles)
            whole.flags.extend(self._flags(scores, min_confidence))
            whole.doubts.extend(self._doubts(scores))
        return whole

    def scores(self, tokens: Tokens, reading: list[str], min_confidence: float, threads: int = 1) -> Iterator[Scores]:
        """Run the network over a text, a passage at a time."""

        def score(passage: list[Window]) -> Scores:
            return self._score(passage, min(min_confidence, _WORTH_A_DOUBT))

        windows = self._windows(tokens, reading)
        passages = iter(lambda: list(islice(windows, _WINDOWS_IN_A_PASSAGE)), [])
        if threads == 1:
            yield from map(score, passages)
            return
        with ThreadPoolExecutor(threads) as pool:
            while some := list(islice(passages, 4 * threads)):  # a book's scores would not fit in memory at once
                yield from pool.map(score, some)

    def _flags(self, scores: Scores, min_confidence: float) -> Iterator[Flag]:
        """The suspects whose calibrated chance of being wrong is at least `min_confidence`."""
        is_about_a_mark = self._is_about_a_mark[scores.repairs.argmax(1)]
        blended = self.calibration.blended(scores.odds)
        odds = blended[scores.suspects] + self.calibration.passage_shift(sigmoid(blended))
        chances = sigmoid(odds + self.calibration.token_shifts(scores.repairs.max(1), is_about_a_mark))
        flagged = np.flatnonzero(chances >= min_confidence)
        repairs = scores.repairs[flagged]
        # Both heads vote on the code: the one directly, the other through the codes that go with its repairs.
        codes = (scores.codes[flagged] * np.sqrt(repairs @ self._code_given_repair.T)).argmax(1)
        for row, code, shares in zip(flagged.tolist(), codes.tolist(), repairs, strict=True):
            likely = np.flatnonzero(shares >= _WORTH_OFFERING).tolist()
            offered = {self._labels["repair"][index]: float(shares[index]) for index in likely}
            at = scores.first + scores.suspects[row]
            yield Flag(at, round(float(chances[row]), 3), self._labels["code"][code], offered)

    def _score(self, passage: list[Window], least_chance: float) -> Scores:
        states = np.concatenate([self._encoder.states(window) for window in passage])
        wrong = self._head("wrong", states)  # a shared score, then an offset for each corpus
        odds = wrong[:, :1] + wrong[:, 1:3]
        suspects = np.flatnonzero(sigmoid(odds.mean(1)) >= least_chance)
        codes, repairs = (softmax(self._head(name, states[suspects])) for name in ("code", "repair"))
        tags, roles = self._likeliest("tag", states), self._likeliest("role", states)
        return Scores(passage[0].tokens.start, tags, roles, odds, suspects.tolist(), codes, repairs)

    def _doubts(self, scores: Scores) -> Iterator[tuple[int, str, int]]:
        """Every repair whose chance rounds to a tenth or more. They do not depend on the settings or calibration."""
        chances = sigmoid(scores.odds[scores.suspects].mean(1))
        chances[chances < _WORTH_A_DOUBT] = 0
        tenths = scores.repairs * (10 * chances)[:, None]
        for cell in np.flatnonzero(tenths > 0.5).tolist():
            row, repair = divmod(cell, tenths.shape[1])
            yield scores.first + scores.suspects[row], self._doubt_names[repair], round(tenths.item(cell))

    def _likeliest(self, head: str, states: Floats) -> list[str]:
        names = self._labels[head]
        return [names[index] for index in self._head(head, states).argmax(1).tolist()]

    def _head(self, name: str, states: Floats) -> Floats:
        return np.asarray(states @ self._heads[f"{name}.weight"] + self._heads[f"{name}.bias"])


@cache
def tagger() -> Tagger:
    return Tagger()
