"""The learned detector: one pass gives every token its part of speech, its role, and the chance that it is wrong."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from errmine import lexicons
from errmine.detect.casing import cased_like
from errmine.detect.grammar.encoder import Encoder
from errmine.detect.grammar.repairs import UNKNOWN, repaired
from errmine.detect.grammar.rules import indefinite_article
from errmine.detect.grammar.windows import Window, WindowMaker
from errmine.detect.reading import is_placeholder
from errmine.detect.spelling.dictionary import dictionary
from errmine.records import Finding, Tokens

FOLDER = lexicons.FOLDER / "grammar"
# The shared score, then the offsets for FCE, Write & Improve, REALEC and native prose. Chosen on the dev writers.
_MARKING_STYLE = np.array([1, 0.6, 0.4, 0, 0], np.float32)
_SURE_OF_REPAIR = 0.3
# What the speller let through is a real word, or a matter of sentence structure.
_AS_GRAMMAR = {"spelling.other": "grammar.word-choice", "spelling.capitalization": "grammar.punctuation"}


class Flag(NamedTuple):
    at: int
    confidence: float
    code: str
    repair: str


class Tagged(NamedTuple):
    tags: list[str]
    roles: list[str]
    flags: list[Flag]


class Tagger:
    def __init__(self) -> None:
        self._windows, self._encoder = WindowMaker(), Encoder(FOLDER)
        self._labels: dict[str, list[str]] = json.loads((FOLDER / "labels.json").read_bytes())
        self._code_given_repair = np.load(FOLDER / "code-given-repair.npy")
        with np.load(FOLDER / "heads.npz") as heads:
            self._heads = {name: array.astype(np.float32).T.copy() for name, array in heads.items()}

    def __call__(self, tokens: Tokens, reading: list[str], min_confidence: float, threads: int = 1) -> Tagged:
        def tag(window: Window) -> Tagged:
            return self._tag(window, reading, min_confidence)

        whole = Tagged([], [], [])
        with ThreadPoolExecutor(threads) as pool:
            for tags, roles, flags in (pool.map if threads > 1 else map)(tag, self._windows(tokens, reading)):
                whole.tags.extend(tags)
                whole.roles.extend(roles)
                whole.flags.extend(flags)
        return whole

    def _tag(self, window: Window, reading: list[str], min_confidence: float) -> Tagged:
        states = self._encoder.states(window)
        tags, roles = ([self._labels[h][i] for i in self._scores(h, states).argmax(1).tolist()] for h in ("tag", "role"))
        wrong = 1 / (1 + np.exp(-self._scores("wrong", states) @ _MARKING_STYLE))
        flags = []
        for index in np.flatnonzero(wrong >= min_confidence).tolist():
            at = window.tokens[index]
            flags.append(Flag(at, round(float(wrong[index]), 3), *self._diagnose(states[index], reading[at])))
        return Tagged(tags, roles, flags)

    def _diagnose(self, state: NDArray[np.float32], word: str) -> tuple[str, str]:
        """The code and the repair. The two heads vote on the code; the repair must fit both it and the word."""
        codes, repairs = (_softmax(self._scores(head, state)) for head in ("code", "repair"))
        code = int((codes * np.sqrt(self._code_given_repair @ repairs)).argmax())
        fitting = repairs * self._code_given_repair[code]
        names = [self._labels["repair"][i] for i in np.flatnonzero(fitting >= _SURE_OF_REPAIR * fitting.sum())]
        ranked = sorted(names, key=lambda name: -fitting[self._labels["repair"].index(name)])
        label = self._labels["code"][code]
        return _AS_GRAMMAR.get(label, label), next((name for name in ranked if _applies(name, word)), UNKNOWN)

    def _scores(self, head: str, states: NDArray[np.float32]) -> NDArray[np.float32]:
        return states @ self._heads[f"{head}.weight"] + self._heads[f"{head}.bias"]


def _softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    odds: NDArray[np.float32] = np.exp(scores - scores.max())
    return odds / odds.sum()


def _applies(repair: str, word: str) -> bool:
    if repair.startswith("insert "):
        return True
    meant = repaired(word, repair)
    if meant is None or meant == (word if repair.startswith("case") else word.lower()) or is_placeholder(word):
        return False
    return not repair.startswith("suffix") or meant in dictionary().words


def findings(text: str, tokens: Tokens, flags: list[Flag]) -> list[Finding]:
    """Neighbouring flags of one code that are not repaired word by word make one finding."""
    found: list[Finding] = []
    for flag, finding in zip(flags, _each(text, tokens, flags), strict=True):
        last = found[-1] if found else None
        adjoins = last and flag.at and last.start < last.end == tokens.ends[flag.at - 1] and finding.original
        if last and adjoins and last.code == finding.code and last.suggestion == finding.suggestion in (None, ""):
            detail = last.detail and f"{last.detail} {tokens.forms[flag.at].lower()}"
            confidence = max(last.confidence, flag.confidence)
            original = text[last.start : finding.end]
            found[-1] = replace(last, end=finding.end, original=original, detail=detail, confidence=confidence)
        else:
            found.append(finding)
    return found


def _each(text: str, tokens: Tokens, flags: list[Flag]) -> Iterator[Finding]:
    openings = set(tokens.sentence_starts)
    for at, confidence, code, repair in flags:
        start, end, word = tokens.starts[at], tokens.ends[at], tokens.forms[at]
        if repair.startswith("insert "):
            missing = _in_use(repair.removeprefix("insert "), word)
            if at and not missing[0].isalnum():
                start = tokens.ends[at - 1]  # a mark belongs to the word before it
            code = "grammar.run-on" if missing == "." and at not in openings else code
            suggestion = missing.capitalize() if at in openings else missing
            yield Finding(start, start, "", suggestion, code, missing.lower(), confidence)
        elif (meant := repaired(word, repair)) is None:
            yield Finding(start, end, text[start:end], None, code, None, confidence)
        else:
            meant = _in_use(meant, tokens.forms[at + 1] if at + 1 < len(tokens) and word.lower() not in ("a", "an") else "")
            suggestion = meant if repair.startswith("case") or (word == "I" and at not in openings) else cased_like(word, meant)
            detail = None if repair.startswith("case") else f"{meant}>{word}".lower()
            yield Finding(start, end, text[start:end], suggestion, code, detail, confidence)


def _in_use(words: str, following: str) -> str:
    """Labels are in lower case, and know nothing of the next word's first sound."""
    if words in ("a", "an") and following:
        return indefinite_article(following)
    return " ".join("I" + word[1:] if word == "i" or word.startswith("i'") else word for word in words.split())


@cache
def tagger() -> Tagger:
    return Tagger()
