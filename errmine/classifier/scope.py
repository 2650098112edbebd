"""Whether a text is of a kind that the classifier can judge."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from errmine.detect.spelling.dictionary import dictionary
from errmine.features.counter import in_group
from errmine.records import Analysis

MIN_WORDS = 50
_MIN_ENGLISH_SHARE = 0.6
_MIN_LETTERS_TO_TELL_ENGLISH = 30
_MIN_DISTINCT_WORDS = 20
_UNLIKE = "unlike the training data"


def objection_to(analysis: Analysis) -> str | None:
    """Why no model should judge this text, whatever it was trained on. None if one may."""
    words = {form.lower() for form in set(analysis.tokens.forms) if form.isalpha()}
    english = dictionary().words
    letters, english_letters = sum(map(len, words)), sum(len(word) for word in words if word in english)
    if letters >= _MIN_LETTERS_TO_TELL_ENGLISH and english_letters < _MIN_ENGLISH_SHARE * letters:
        return "not English"
    if analysis.word_count < MIN_WORDS:
        return f"too short: fewer than {MIN_WORDS} words"
    return _UNLIKE if len(words) < _MIN_DISTINCT_WORDS else None


@dataclass(eq=False)
class Scope:
    """Learns which pairs of word classes are usual, and how few of them a training text may have."""

    GROUP = "pos-bigrams"

    def fit(self, X: sparse.csr_array) -> Self:
        pairs, documents = np.unique(X.indices[in_group(X.indices, self.GROUP)], return_counts=True)
        self.usual_ = pairs[documents >= max(0.1 * X.shape[0], 2)]
        # A margin below the lowest, since each training text had a say in what is usual.
        self.floor_ = 0.85 * float(np.quantile(self._usual_share(X), 0.005))
        return self

    def objections(self, to_texts: Iterable[str | None], counts: sparse.csr_array) -> list[str | None]:
        """Why each document gets no answer, if so: what `objection_to` said of it, or that its grammar is unusual."""
        are_unusual = self._usual_share(counts) < self.floor_
        pairs = zip(to_texts, are_unusual, strict=True)
        return [objection or (_UNLIKE if is_unusual else None) for objection, is_unusual in pairs]

    def _usual_share(self, counts: sparse.csr_array) -> NDArray[np.float64]:
        pairs = np.flatnonzero(in_group(counts.indices, self.GROUP))
        rows, times = counts.indptr.searchsorted(pairs, "right") - 1, counts.data[pairs]
        usual, total = (
            np.bincount(rows, weights, counts.shape[0])
            for weights in (times * np.isin(counts.indices[pairs], self.usual_, kind="sort"), times)
        )
        return np.asarray(usual / total.clip(min=1))
