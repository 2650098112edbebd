"""The learned detector: one pass gives every token its part of speech, its role, and the chance that it is wrong."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from errmine import lexicons
from errmine.detect.grammar.encoder import Encoder
from errmine.detect.grammar.flags import Flag
from errmine.detect.grammar.repairs import UNKNOWN, repaired
from errmine.detect.grammar.windows import Window, WindowMaker
from errmine.detect.reading import is_placeholder
from errmine.detect.spelling.dictionary import dictionary
from errmine.records import Tokens

FOLDER = lexicons.FOLDER / "grammar"
# The shared score, then the offsets for FCE, Write & Improve, REALEC and native prose. Chosen on the dev writers.
_MARKING_STYLE = np.array([1, 0.55, 0.45, 0, 0], np.float32)
_OVERCONFIDENCE = 0.15  # in log odds, on writers that the network has not seen
_WINDOWS_IN_A_PASSAGE = 12  # the heads take a passage at once, since their weights cost more to fetch than to use
_SURE_OF_REPAIR, _WORTH_A_DOUBT = 0.3, 0.08
# What the speller let through is a real word, or a matter of sentence structure.
_AS_GRAMMAR = {"spelling.other": "grammar.word-choice", "spelling.capitalization": "grammar.punctuation"}


class Tagged(NamedTuple):
    tags: list[str]
    roles: list[str]
    flags: list[Flag]
    doubts: list[tuple[int, str, int]]


class Tagger:
    def __init__(self) -> None:
        self._windows, self._encoder = WindowMaker(), Encoder(FOLDER)
        self._labels: dict[str, list[str]] = json.loads((FOLDER / "labels.json").read_bytes())
        self._code_given_repair = np.load(FOLDER / "code-given-repair.npy")
        with np.load(FOLDER / "heads.npz") as heads:
            self._heads = {name: array.astype(np.float32).T.copy() for name, array in heads.items()}

    def __call__(self, tokens: Tokens, reading: list[str], min_confidence: float, threads: int = 1) -> Tagged:
        def tag(passage: list[Window]) -> Tagged:
            return self._tag(passage, reading, min_confidence)

        whole, windows = Tagged([], [], [], []), self._windows(tokens, reading)
        passages = iter(lambda: list(islice(windows, _WINDOWS_IN_A_PASSAGE)), [])
        with ThreadPoolExecutor(threads) as pool:
            for part in (pool.map if threads > 1 else map)(tag, passages):
                for column, more in zip(whole, part, strict=True):
                    column += more  # type: ignore[operator]
        return whole

    def _tag(self, passage: list[Window], reading: list[str], min_confidence: float) -> Tagged:
        states = np.concatenate([self._encoder.states(window) for window in passage])
        tags, roles = (
            [self._labels[h][i] for i in self._scores(h, states).argmax(1).tolist()] for h in ("tag", "role")
        )
        wrong = 1 / (1 + np.exp(_OVERCONFIDENCE - self._scores("wrong", states) @ _MARKING_STYLE))
        suspects = np.flatnonzero(wrong >= min(min_confidence, _WORTH_A_DOUBT))
        places, wrong = (passage[0].tokens.start + suspects).tolist(), wrong[suspects]
        codes, repairs = (_softmax(self._scores(head, states[suspects])) for head in ("code", "repair"))
        flags = [
            Flag(places[i], round(float(wrong[i]), 3), *self._diagnose(codes[i], repairs[i], reading[places[i]]))
            for i in np.flatnonzero(wrong >= min_confidence)
        ]
        tenths = np.rint(10 * repairs * (wrong * (wrong >= _WORTH_A_DOUBT))[:, None])
        kept = np.flatnonzero(tenths > 0)
        cells = (column.tolist() for column in (*np.unravel_index(kept, tenths.shape), tenths.take(kept).astype(int)))
        doubts = [(places[i], self._labels["repair"][j], share) for i, j, share in zip(*cells, strict=True)]
        return Tagged(tags, roles, flags, doubts)

    def _diagnose(self, codes: NDArray[np.float32], repairs: NDArray[np.float32], word: str) -> tuple[str, str]:
        """The code and the repair. The two heads vote on the code; the repair must fit both it and the word."""
        code = int((codes * np.sqrt(self._code_given_repair @ repairs)).argmax())
        fitting = repairs * self._code_given_repair[code]
        likely = np.flatnonzero(fitting >= _SURE_OF_REPAIR * fitting.sum())
        ranked = [self._labels["repair"][index] for index in likely[np.argsort(-fitting[likely])]]
        label = self._labels["code"][code]
        return _AS_GRAMMAR.get(label, label), next((name for name in ranked if _applies(name, word)), UNKNOWN)

    def _scores(self, head: str, states: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.asarray(states @ self._heads[f"{head}.weight"] + self._heads[f"{head}.bias"])


def _softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _applies(repair: str, word: str) -> bool:
    if repair.startswith("insert "):
        return True
    meant = repaired(word, repair)
    if meant is None or meant == (word if repair.startswith("case") else word.lower()) or is_placeholder(word):
        return False
    return not repair.startswith("suffix") or meant in dictionary().words


@cache
def tagger() -> Tagger:
    return Tagger()
