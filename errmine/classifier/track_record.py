"""How a model did on held-out real writers, and the limits on its answers that follow."""

from dataclasses import dataclass

import numpy as np

from errmine.classifier.results import ErrorRate
from errmine.classifier.training import HeldOutScores
from errmine.features.arrays import Indices, Matrix, one_hot

ENOUGH_TEXTS = 20
WORD_BANDS = (0, 100, 200, 400)
CONFIDENCE_BANDS = (0, 0.25, 0.4, 0.55, 0.7, 0.85)
_THRESHOLDS = tuple(percent / 100 for percent in range(50, 71))
# The aims that the limits are fitted to.
_RIGHT_WHEN_ANSWERED = 0.8
_SHORTLIST_COVERAGE = 0.9
_NAMED_WHEN_LACKING = 0.1
_SHORTLIST_MASS_RANGE = (0.75, 0.99)
_RATIO_LIMITS = (1000, 500, 200, 100, 50, 30, 20, 10, 5, 3, 2)
_TINY = 1e-12


@dataclass(frozen=True)
class TrackRecord:
    """Limits and error rates. The defaults are for a model without held-out scores: a paper's, or of format 1."""

    held_out: str | None = None  # "writer" or "corpus"
    sure_of_language: float = _THRESHOLDS[-1]  # the probability at which a language is named
    least_score: float | None = None  # below this, a text does not fit the language, however badly the others fit
    shortlist_mass: float = _SHORTLIST_COVERAGE  # the total probability that a shortlist must reach
    ratio_limit: float = 30
    texts: tuple[tuple[int, ...], ...] = ()  # a row for each band of words, and a column for each of confidence
    wrong: tuple[tuple[int, ...], ...] = ()  # how many of those had the wrong language first

    @classmethod
    def of(cls, held_out: HeldOutScores, chances: Matrix) -> "TrackRecord":
        """The record of a model that gives these probabilities, `chances`, for the held-out scores."""
        confidence = chances.max(axis=1)
        is_right = chances.argmax(axis=1) == held_out.language
        texts, wrong = np.zeros((2, len(WORD_BANDS), len(CONFIDENCE_BANDS)), int)
        cells = _band(WORD_BANDS, held_out.words), _band(CONFIDENCE_BANDS, confidence)
        np.add.at(texts, cells, 1)
        np.add.at(wrong, cells, ~is_right)

        threshold = _threshold(confidence, is_right) if held_out.unit == "corpus" else cls.sure_of_language
        is_unsure = confidence < threshold
        return cls(
            held_out=held_out.unit,
            sure_of_language=threshold,
            least_score=_least_score(held_out, chances, threshold),
            shortlist_mass=_shortlist_mass(chances[is_unsure], held_out.language[is_unsure]),
            ratio_limit=_ratio_limit(chances, held_out.language),
            texts=tuple(map(tuple, texts.tolist())),
            wrong=tuple(map(tuple, wrong.tolist())),
        )

    def error_rate(self, words: int, confidence: float) -> ErrorRate | None:
        """How the model did on held-out texts of about this length and confidence. None if that is unknown."""
        if not self.texts:
            return None
        row, column = int(_band(WORD_BANDS, words)), int(_band(CONFIDENCE_BANDS, confidence))
        word_band = WORD_BANDS[row], (*WORD_BANDS, None)[row + 1]
        confidence_band = CONFIDENCE_BANDS[column], (*CONFIDENCE_BANDS, 1)[column + 1]
        return ErrorRate(self.texts[row][column], self.wrong[row][column], word_band, confidence_band)


def _band(lower_bounds: tuple[float, ...], values: Matrix | float) -> Indices:
    return np.asarray(np.searchsorted(lower_bounds, values, "right") - 1)


def _threshold(confidence: Matrix, is_right: Matrix) -> float:
    """The lowest threshold whose answers were right often enough."""
    for threshold in _THRESHOLDS:
        answers = is_right[confidence >= threshold]
        if len(answers) >= ENOUGH_TEXTS and answers.mean() >= _RIGHT_WHEN_ANSWERED:
            return threshold
    return _THRESHOLDS[-1]


def _least_score(held_out: HeldOutScores, chances: Matrix, threshold: float) -> float:
    """The score that a language needs to be named. A writer whose language the model lacks scores low for all.

    It is half a usual speaker's score, or more if too many writers would be given a language once their own
    was taken out of the model.
    """
    is_own = one_hot(held_out.language, chances.shape[1]) > 0
    others = np.where(is_own, 0, chances) + _TINY
    would_be_named = others.max(axis=1) >= threshold * others.sum(axis=1)
    runner_up_scores = held_out.scores[np.arange(len(others)), others.argmax(axis=1)]
    rarely_reached = np.quantile(np.where(would_be_named, runner_up_scores, 0), 1 - _NAMED_WHEN_LACKING)
    return float(max(np.median(held_out.scores[is_own]) / 2, rarely_reached))


def _shortlist_mass(chances: Matrix, language: Indices) -> float:
    """The total probability that a shortlist needs, to hold the right language nine times in ten.

    It is a conformal quantile of the probability of the languages that were ranked above the right one.
    """
    if len(language) < ENOUGH_TEXTS:
        return _SHORTLIST_COVERAGE
    own = chances[np.arange(len(language)), language]
    ahead = (chances * (chances > own[:, None])).sum(axis=1)
    # Two standard errors of margin, since the next texts are another sample.
    margin = 2 * np.sqrt(_SHORTLIST_COVERAGE * (1 - _SHORTLIST_COVERAGE) / len(language))
    quantile = np.quantile(ahead, min(_SHORTLIST_COVERAGE + margin, 1), method="higher")
    return float(np.clip(quantile + 1e-6, *_SHORTLIST_MASS_RANGE))


def _ratio_limit(chances: Matrix, language: Indices) -> float:
    """The largest likelihood ratio that held-out texts bear out.

    A ratio of r must be reached r times as often for the right language as against it. One misleading text is added
    to an average language's, so a small corpus can never support a large ratio.
    """
    is_own = one_hot(language, chances.shape[1]) > 0
    logs = np.log(chances + _TINY)
    own_logs = logs[is_own][:, None]
    for_right = (own_logs - logs)[~is_own]  # the log ratio of each text's language to each other one
    one_text = chances.shape[1] / len(language)
    for ratio in _RATIO_LIMITS:
        rightly, wrongly = np.mean(for_right >= np.log(ratio)), np.mean(for_right <= -np.log(ratio))
        if rightly >= ratio * (wrongly + one_text):
            return ratio
    return _RATIO_LIMITS[-1]
