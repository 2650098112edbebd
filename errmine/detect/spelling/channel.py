"""How likely a learner is to write one string for another, learned from corrected misspellings."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from math import log
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

_UNSEEN_PER_LETTER = 0.002  # the chance of a change that the corpora never show
_PRIOR_WEIGHT, _CONTEXT_WEIGHT = 200, 12  # how many examples each estimate's fallback is worth
_MAX_REPEATS = 3  # of one misspelling, or `wich` and `becouse` would be all that the channel knew
_MAX_RUN_LETTERS, _MIN_RUN_COUNT = 6, 3


@dataclass
class Channel:
    changes: dict[str, int]  # "ei>ie", and the same with the letter before or after: "cei>cie"
    chances: dict[str, int]  # how often each run of letters stood in an intended word
    corrections: dict[str, dict[str, int]]  # whole words: written -> intended -> count

    @classmethod
    def learn(cls, pairs: Iterable[tuple[str, str]]) -> "Channel":
        changes, chances = Counter[str](), Counter[str]()
        corrections = defaultdict[str, Counter[str]](Counter)
        for written, intended in pairs:
            corrections[written][intended] += 1
            if corrections[written][intended] > _MAX_REPEATS:
                continue
            padded = f"^{intended}$"
            for size in range(_MAX_RUN_LETTERS + 1):
                chances.update(padded[i : i + size] for i in range(len(padded) - size + 1))
            for before, meant, wrote, after in _changes(written, intended):
                contexts = [("", ""), (before, ""), ("", after), (before, after)]
                changes.update(f"{left}{meant}{right}>{left}{wrote}{right}" for left, right in contexts)
        common = {letters: count for letters, count in chances.items() if count >= _MIN_RUN_COUNT}
        return cls(dict(changes), common, {written: dict(counts) for written, counts in corrections.items()})

    @classmethod
    def load(cls, path: Path) -> "Channel":
        return cls(**json.loads(path.read_bytes()))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), separators=(",", ":"), sort_keys=True), encoding="utf-8")

    def costs(self, written: str, intended: str) -> tuple[float, float]:
        """Negative log probabilities of the changes: without, and with, the letters around them."""
        changes, chances = self.changes.get, self.chances.get
        plain = in_context = 1.0
        for before, meant, wrote, after in _changes(written, intended):
            prior = _UNSEEN_PER_LETTER ** (0.3 + 0.7 * max(len(meant), len(wrote)))
            seen = changes(f"{meant}>{wrote}", 0)
            chance = (seen + _PRIOR_WEIGHT * prior) / (chances(meant, 0) + _PRIOR_WEIGHT)
            plain *= chance
            if seen:  # refine the chance by the letter on each side, and then by both
                weight = _CONTEXT_WEIGHT + 0.7 / chance
                left = changes(f"{before}{meant}>{before}{wrote}", 0) + weight * chance
                right = changes(f"{meant}{after}>{wrote}{after}", 0) + weight * chance
                given_left = left / (chances(before + meant, 0) + weight)
                given_right = right / (chances(meant + after, 0) + weight)
                chance = (given_left + given_right) / 2
                both = changes(f"{before}{meant}{after}>{before}{wrote}{after}", 0) + weight * chance
                chance = both / (chances(before + meant + after, 0) + weight)
            in_context *= chance
        return -log(plain), -log(in_context)


def _changes(written: str, intended: str) -> Iterator[tuple[str, str, str, str]]:
    """Each changed run of letters as (letter before, meant, wrote, letter after)."""
    written, intended = f"^{written}$", f"^{intended}$"
    runs: list[list[int]] = []
    operations: list[Any] = Levenshtein.editops(intended, written).as_list()
    for action, i, j in operations:
        i_stop, j_stop = i + (action != "insert"), j + (action != "delete")
        # An inversion may be aligned as a letter lost and, one letter on, found again.
        if runs and (runs[-1][1] == i or intended[runs[-1][0] : i_stop] == written[runs[-1][2] : j_stop][::-1]):
            runs[-1][1], runs[-1][3] = i_stop, j_stop
        else:
            runs.append([i, i_stop, j, j_stop])
    for i, i_stop, j, j_stop in runs:
        yield intended[i - 1], intended[i:i_stop], written[j:j_stop], intended[i_stop : i_stop + 1]
