"""The learned detector: it gives every token a part of speech and a role, and flags those that are probably wrong."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from errmine import lexicons
from errmine.detect.grammar.calibration import Calibration, raw_chance
from errmine.detect.grammar.network import Network, Scores, Suspect
from errmine.detect.grammar.steps import first_word_step
from errmine.detect.grammar.windows import WindowMaker
from errmine.records import Tokens

Text = tuple[Tokens, list[str]]  # its tokens, and how the network is to read each
FOLDER = lexicons.FOLDER / "grammar"
_WINDOWS_AT_ONCE = 256  # enough to fill batches; a whole book's states would not fit in memory
_WINDOWS_IN_A_PASSAGE = 12  # the writer's fluency is judged over so many
_WORTH_A_DOUBT = 0.1  # part of what a doubt is, so saved classifiers rely on it
_WORTH_OFFERING = 0.07  # keeps a flag's list of repairs short; the calibration decides which is suggested


class Flag(NamedTuple):
    """A token that is probably wrong, or has something missing before it."""

    at: int
    confidence: float
    code: str
    repairs: dict[str, float]  # the chance of each, given that the token is wrong


class Tagged(NamedTuple):
    """What the tagger makes of one text."""

    tags: list[str]
    roles: list[str]
    flags: list[Flag]
    doubts: list[tuple[int, str, int]]  # as in an Analysis


class Tagger:
    """The grammar network in a folder, with its calibration."""

    def __init__(self, folder: Path = FOLDER) -> None:
        self.calibration = Calibration.load(folder / "calibration.json")
        self._windows, self._network = WindowMaker(), Network(folder)

    def __call__(self, texts: Sequence[Text], min_confidence: float, threads: int = 1) -> list[Tagged]:
        """Tag each text."""
        return [self.tagged(windows, min_confidence) for windows in self.scores(texts, threads)]

    def scores(self, texts: Sequence[Text], threads: int = 1) -> list[list[Scores]]:
        """For each text, the network's scores for each of its windows."""
        scores: list[list[Scores]] = [[] for _ in texts]
        numbered = ((number, window) for number, text in enumerate(texts) for window in self._windows(*text))
        with ThreadPoolExecutor(threads) as pool:  # it starts no thread until it is used
            while some := list(islice(numbered, _WINDOWS_AT_ONCE)):
                numbers, windows = zip(*some, strict=True)
                scored = self._network.scores(windows, pool.map if threads > 1 else map)
                for number, window_scores in zip(numbers, scored, strict=True):
                    scores[number].append(window_scores)
        return scores

    def tagged(self, windows: Sequence[Scores], min_confidence: float) -> Tagged:
        """Join one text's scores, and flag the suspects whose calibrated chance is at least `min_confidence`."""
        whole = Tagged([], [], [], [])
        for first in range(0, len(windows), _WINDOWS_IN_A_PASSAGE):
            passage = windows[first : first + _WINDOWS_IN_A_PASSAGE]
            for window in passage:
                whole.tags.extend(window.tags)
                whole.roles.extend(window.roles)
            suspects = [suspect for window in passage for suspect in window.suspects]
            raw_chances = list(map(raw_chance, suspects))
            shift = self.calibration.passage_shift(sum(raw_chances), sum(len(window.tags) for window in passage))
            whole.flags.extend(self._flags(suspects, shift, min_confidence))
            whole.doubts.extend(_doubts(suspects, raw_chances))
        return whole

    def _flags(self, suspects: list[Suspect], passage_shift: float, min_confidence: float) -> Iterator[Flag]:
        for suspect in suspects:
            chance = self.calibration.chance(suspect, passage_shift)
            if chance >= min_confidence:
                offered = {repair: share for repair, share in suspect.repairs.items() if share >= _WORTH_OFFERING}
                yield Flag(suspect.at, round(chance, 3), suspect.code, offered)


def _doubts(suspects: list[Suspect], raw_chances: list[float]) -> Iterator[tuple[int, str, int]]:
    """Every repair whose chance rounds to a tenth or more. They depend on neither the settings nor the calibration."""
    for suspect, chance in zip(suspects, raw_chances, strict=True):
        if chance >= _WORTH_A_DOUBT:
            for repair, share in suspect.repairs.items():
                if tenths := round(10 * chance * share):
                    yield suspect.at, first_word_step(repair), tenths


@cache
def tagger() -> Tagger:
    """The bundled tagger, loaded once."""
    return Tagger()
