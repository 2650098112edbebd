"""Turn the network's raw scores into chances that hold for writers it has not seen."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
_USUAL_ERROR_RATE = 0.08  # of tokens, in a learner's essay
_TOKENS_WORTH_OF_USUAL = 40  # a short text says little about its writer, so its rate is drawn toward the usual one


class Calibration(NamedTuple):
    """The constants that recipes/grammar/tuning.py chooses on the dev writers. Shifts are in log odds."""

    fce_share: float = 0.5  # how far errors are marked as FCE marks them, rather than as Write & Improve does
    shift: float = 0
    fluency_slope: float = 0  # the shift for each doubling of the passage's own error rate
    mark_shift: float = 0  # a further shift where the likeliest repair is to punctuation, on which markers differ most
    repair_slope: float = 0  # a further shift as the likeliest repair's share goes from a half to all
    sure_of_repair: float = 0.3  # the least chance that a suggestion is right

    @classmethod
    def load(cls, path: Path) -> "Calibration":
        return cls(**json.loads(path.read_bytes()))

    def blended(self, odds: Floats) -> Floats:
        """One log odds for each token, from those for FCE's way of marking and for Write & Improve's."""
        return np.asarray(odds @ np.array([self.fce_share, 1 - self.fce_share], np.float32))

    def passage_shift(self, raw_chances: Floats) -> float:
        """A fluent passage must show more before one of its words is flagged."""
        expected_errors = raw_chances.sum() + _USUAL_ERROR_RATE * _TOKENS_WORTH_OF_USUAL
        rate = expected_errors / (len(raw_chances) + _TOKENS_WORTH_OF_USUAL)
        return self.shift + self.fluency_slope * float(np.log2(rate / _USUAL_ERROR_RATE))

    def token_shifts(self, best_repair_shares: Floats, is_about_a_mark: NDArray[np.bool_]) -> Floats:
        shifts = self.repair_slope * (2 * best_repair_shares - 1) + self.mark_shift * is_about_a_mark
        return np.asarray(shifts, np.float32)


def sigmoid(odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-odds)))


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return np.asarray(odds)
