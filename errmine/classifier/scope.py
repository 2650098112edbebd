"""Whether a text is of a kind that the classifier can judge."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from errmine.features.arrays import Columns, Matrix
from errmine.features.counter import in_group
from errmine.function_words import function_words
from errmine.records import Analysis

MIN_WORDS = 50
_MIN_DISTINCT_WORDS = 20
_UNLIKE = "unlike the training data"
# Half of an English text's words are function words. Other languages have a few look-alikes, such as "a" and "in".
# These limits lie between the two, and are not tuned.
_STRETCH_WORDS = 25
_MIN_FUNCTION_WORD_SHARE = 0.2
_MIN_ENGLISH_SHARE = 0.6
_MIN_LETTERS_TO_TELL_ENGLISH = 50
_USUAL_IN = 0.1  # a pair of word classes is usual if this share of the training texts have it
_LOWEST_QUANTILE = 0.005
_FLOOR_MARGIN = 0.85  # new texts score lower than training ones, which helped to decide what is usual


def objection_to(*analyses: Analysis) -> str | None:
    """Why no model should judge these texts, whatever it was trained on. None if one may."""
    texts = list(map(_words, analyses))
    if not all(map(_are_english, texts)):
        return "not English"
    if sum(analysis.word_count for analysis in analyses) < MIN_WORDS:
        return f"too short: fewer than {MIN_WORDS} words"
    distinct = set[str]().union(*texts)
    return _UNLIKE if len(distinct) < _MIN_DISTINCT_WORDS else None


def is_english(analysis: Analysis) -> bool:
    """Whether most of a text lies in stretches that have English function words. A very short text passes."""
    return _are_english(_words(analysis))


def _are_english(words: Sequence[str]) -> bool:
    if _letters(words) < _MIN_LETTERS_TO_TELL_ENGLISH:
        return True
    common = function_words()
    english_letters = 0
    for start in range(0, len(words), _STRETCH_WORDS):
        stretch = words[start : start + _STRETCH_WORDS]
        if sum(map(common.__contains__, stretch)) >= _MIN_FUNCTION_WORD_SHARE * len(stretch):
            english_letters += _letters(stretch)
    return english_letters >= _MIN_ENGLISH_SHARE * _letters(words)


def _words(analysis: Analysis) -> list[str]:
    return list(map(str.lower, filter(str.isalpha, analysis.tokens.forms)))


def _letters(words: Sequence[str]) -> int:
    return sum(map(len, words))


@dataclass(frozen=True)
class Scope:
    """The pairs of word classes that training texts usually have, and the least share of a text that they must be."""

    GROUP = "pos-bigrams"
    usual: Columns
    floor: float

    @classmethod
    def of(cls, counts: sparse.csr_array) -> "Scope":
        """The scope of a model that is trained on these counts."""
        pairs, documents = np.unique(counts.indices[in_group(counts.indices, cls.GROUP)], return_counts=True)
        usual = pairs[documents >= max(_USUAL_IN * counts.shape[0], 2)]
        lowest_share = float(np.quantile(_share_of(usual, counts), _LOWEST_QUANTILE))
        return cls(usual, _FLOOR_MARGIN * lowest_share)

    def objections(self, to_texts: Iterable[str | None], counts: sparse.csr_array) -> list[str | None]:
        """Why each document gets no answer, if so: what `objection_to` said of it, or that its grammar is unusual."""
        are_unusual = _share_of(self.usual, counts) < self.floor
        pairs = zip(to_texts, are_unusual, strict=True)
        return [objection or (_UNLIKE if is_unusual else None) for objection, is_unusual in pairs]


def _share_of(usual: Columns, counts: sparse.csr_array) -> Matrix:
    """The share of each document's pairs of word classes that are among `usual`."""
    entries = np.flatnonzero(in_group(counts.indices, Scope.GROUP))
    rows = counts.indptr.searchsorted(entries, "right") - 1
    times = counts.data[entries]
    is_usual = np.isin(counts.indices[entries], usual, kind="sort")
    totals = np.bincount(rows, times, counts.shape[0])
    return np.asarray(np.bincount(rows, times * is_usual, counts.shape[0]) / totals.clip(min=1))
