"""Turn the network's raw scores into chances that hold for writers it has not seen."""

import json
from math import exp, log2
from pathlib import Path
from typing import NamedTuple

from errmine.detect.grammar.network import Suspect
from errmine.detect.grammar.steps import is_about_a_mark

_USUAL_ERROR_RATE = 0.08  # of tokens, in a learner's essay; only the point from which the tuned shifts are counted
_TOKENS_WORTH_OF_PRIOR = 40  # a short text says little about its writer, so its rate is drawn toward `prior_rate`


class Calibration(NamedTuple):
    """The constants that recipes/grammar/tuning.py chooses on the dev writers. Shifts are in log odds."""

    fce_share: float = 0.5  # how far errors are marked as FCE marks them, rather than as Write & Improve does
    shift: float = 0
    fluency_slope: float = 0  # the shift for each doubling of the passage's own error rate
    mark_shift: float = 0  # a further shift where the likeliest repair is to punctuation, on which markers differ most
    repair_slope: float = 0  # a further shift as the likeliest repair's share goes from a half to all
    sure_of_repair: float = 0.3  # the least chance that a suggestion is right
    prior_rate: float = _USUAL_ERROR_RATE  # the error rate that is assumed before a passage is read

    @classmethod
    def load(cls, path: Path) -> "Calibration":
        """Read the constants from a JSON file."""
        return cls(**json.loads(path.read_bytes()))

    def passage_shift(self, expected_errors: float, tokens: int) -> float:
        """The shift for all of a passage's tokens. It is lower in a fluent one, where a flag needs more evidence."""
        prior_errors = self.prior_rate * _TOKENS_WORTH_OF_PRIOR
        rate = (expected_errors + prior_errors) / (tokens + _TOKENS_WORTH_OF_PRIOR)
        return self.shift + self.fluency_slope * log2(rate / _USUAL_ERROR_RATE)

    def chance(self, suspect: Suspect, passage_shift: float) -> float:
        """The chance that a suspect is wrong."""
        odds = self.fce_share * suspect.fce_odds + (1 - self.fce_share) * suspect.write_and_improve_odds
        best_repair = max(suspect.repairs, key=suspect.repairs.__getitem__, default="")
        odds += self.repair_slope * (2 * suspect.repairs.get(best_repair, 0) - 1)
        if is_about_a_mark(best_repair):
            odds += self.mark_shift
        return _sigmoid(odds + passage_shift)


def raw_chance(suspect: Suspect) -> float:
    """The network's own chance that a suspect is wrong, which no calibration changes."""
    return _sigmoid((suspect.fce_odds + suspect.write_and_improve_odds) / 2)


def _sigmoid(odds: float) -> float:
    return 1 / (1 + exp(-odds))
