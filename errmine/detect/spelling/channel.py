"""The noisy channel: how likely a learner is to write one string for another, learned from corrected misspellings."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import lru_cache
from math import log
from pathlib import Path
from typing import Any, NamedTuple

from rapidfuzz.distance import Levenshtein

# These priors shape two of the ranker's features. It learns how far to trust them, so a change needs a new ranker.
_UNSEEN_CHANCE = 0.002  # of a change of one letter that the corpora never show
_UNSEEN_POWER_PER_LETTER = 0.7  # each further letter in such a change raises that chance's power by this
_PRIOR_WEIGHT, _CONTEXT_WEIGHT = 200, 12  # how many examples each estimate's fallback is worth
_CONTEXT_WEIGHT_IF_RARE = 0.7  # a rare change needs more examples, so this many over its chance are added
_MAX_REPEATS = 3  # of one misspelling, or `wich` and `becouse` would be all that the channel knew
_MAX_RUN_LETTERS, _MIN_RUN_COUNT = 6, 3

ChangedRun = tuple[str, str, str, str]  # the letter before, the letters meant, the letters written, the letter after


class Costs(NamedTuple):
    """Negative log probabilities that a word would be misspelt in a given way."""

    plain: float  # judged by the changed letters alone
    in_context: float  # judged also by the letter on each side of them


@dataclass
class Channel:
    """Counts of learners' slips, from which the chance of any misspelling is estimated."""

    changes: dict[str, int]  # how often each change was made: "ei>ie", and with a letter beside it, "cei>cie"
    chances: dict[str, int]  # how often each run of letters stood in an intended word, and so could have been changed
    corrections: dict[str, dict[str, int]]  # for each misspelt word, how often it was corrected to each other word

    def __post_init__(self) -> None:
        self._chances_of_run = lru_cache(50_000)(self._estimate)

    @classmethod
    def learn(cls, pairs: Iterable[tuple[str, str]]) -> "Channel":
        """Count the changes in pairs of a written and an intended word."""
        changes, chances = Counter[str](), Counter[str]()
        corrections = defaultdict[str, Counter[str]](Counter)
        for written, intended in pairs:
            corrections[written][intended] += 1
            if corrections[written][intended] > _MAX_REPEATS:
                continue
            padded = f"^{intended}$"
            for size in range(_MAX_RUN_LETTERS + 1):
                chances.update(padded[i : i + size] for i in range(len(padded) - size + 1))
            for before, meant, wrote, after in _changed_runs(written, intended):
                contexts = [("", ""), (before, ""), ("", after), (before, after)]
                changes.update(f"{left}{meant}{right}>{left}{wrote}{right}" for left, right in contexts)
        common = {letters: count for letters, count in chances.items() if count >= _MIN_RUN_COUNT}
        return cls(dict(changes), common, {written: dict(counts) for written, counts in corrections.items()})

    @classmethod
    def load(cls, path: Path) -> "Channel":
        """Read the counts from a JSON file."""
        return cls(**json.loads(path.read_bytes()))

    def save(self, path: Path) -> None:
        """Write the counts to a JSON file."""
        path.write_text(json.dumps(asdict(self), separators=(",", ":"), sort_keys=True), encoding="utf-8")

    def costs(self, written: str, intended: str) -> Costs:
        """How unlikely it is that someone who meant `intended` would put `written`."""
        plain = in_context = 1.0
        for run in _changed_runs(written, intended):
            plain_chance, chance_in_context = self._chances_of_run(run)
            plain *= plain_chance
            in_context *= chance_in_context
        return Costs(-log(plain), -log(in_context))

    def _estimate(self, run: ChangedRun) -> tuple[float, float]:
        """The chance of one change: without, and with, the letters around it. Each estimate smooths the next."""
        before, meant, wrote, after = run

        def smoothed(left: str, right: str, fallback: float, weight: float) -> float:
            times_made = self.changes.get(f"{left}{meant}{right}>{left}{wrote}{right}", 0)
            times_possible = self.chances.get(left + meant + right, 0)
            return (times_made + weight * fallback) / (times_possible + weight)

        further_letters = max(len(meant), len(wrote)) - 1
        if_unseen = _UNSEEN_CHANCE ** (1 + _UNSEEN_POWER_PER_LETTER * further_letters)
        plain = smoothed("", "", if_unseen, _PRIOR_WEIGHT)
        if f"{meant}>{wrote}" not in self.changes:
            return plain, plain
        weight = _CONTEXT_WEIGHT + _CONTEXT_WEIGHT_IF_RARE / plain
        given_one_side = (smoothed(before, "", plain, weight) + smoothed("", after, plain, weight)) / 2
        return plain, smoothed(before, after, given_one_side, weight)


def _changed_runs(written: str, intended: str) -> list[ChangedRun]:
    """The runs of letters in which two words differ. `^` and `$` stand for the edges of a word."""
    written, intended = f"^{written}$", f"^{intended}$"
    runs: list[ChangedRun] = []
    meant_start = meant_stop = wrote_start = -1
    edits: list[Any] = Levenshtein.editops(intended, written).as_list()  # rapidfuzz's own type for this is wrong
    for action, meant_at, wrote_at in edits:
        follows_on = meant_at == meant_stop
        meant_stop, wrote_stop = meant_at + (action != "insert"), wrote_at + (action != "delete")
        # An inversion may be aligned as a letter lost and, one letter on, found again.
        if runs and (follows_on or intended[meant_start:meant_stop] == written[wrote_start:wrote_stop][::-1]):
            runs.pop()  # the last run grows to take in this edit
        else:
            meant_start, wrote_start = meant_at, wrote_at
        before, after = intended[meant_start - 1], intended[meant_stop : meant_stop + 1]
        runs.append((before, intended[meant_start:meant_stop], written[wrote_start:wrote_stop], after))
    return runs
