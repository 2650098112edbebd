"""Whether a text is one that the classifier has any business judging."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from errmine.detect.spelling.dictionary import dictionary
from errmine.features.counter import in_group, lengths
from errmine.records import Analysis

MIN_WORDS = 50
_MIN_ENGLISH_SHARE = 0.6
_MIN_DISTINCT_WORDS = 20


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

    def objections(self, analyses: Sequence[Analysis], counts: sparse.csr_array) -> Iterator[str | None]:
        for analysis, length, usual in zip(analyses, lengths(counts), self._usual_share(counts), strict=True):
            words = set(map(str.lower, filter(str.isalpha, set(analysis.tokens.forms))))
            english = sum(map(len, filter(dictionary().words.__contains__, words)))
            if (letters := sum(map(len, words))) >= 30 and english < _MIN_ENGLISH_SHARE * letters:
                yield "not English"
            elif length < MIN_WORDS:
                yield f"too short: fewer than {MIN_WORDS} words"
            elif len(words) < _MIN_DISTINCT_WORDS or usual < self.floor_:
                yield "unlike the training data"
            else:
                yield None

    def _usual_share(self, counts: sparse.csr_array) -> NDArray[np.float64]:
        pairs = np.flatnonzero(in_group(counts.indices, self.GROUP))
        rows, times = counts.indptr.searchsorted(pairs, "right") - 1, counts.data[pairs]
        usual, total = (
            np.bincount(rows, weights, counts.shape[0])
            for weights in (times * np.isin(counts.indices[pairs], self.usual_, kind="sort"), times)
        )
        return np.asarray(usual / total.clip(min=1))
