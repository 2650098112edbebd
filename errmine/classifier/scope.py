"""Whether a text is one that the classifier has any business judging."""

from typing import Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator

from errmine.detect.spelling.dictionary import dictionary
from errmine.features.counter import in_group, select
from errmine.records import Analysis

MIN_WORDS = 50
_MIN_ENGLISH_SHARE = 0.6
_MIN_DISTINCT_WORDS = 20


class Scope(BaseEstimator):
    """Learns which pairs of word classes are usual, and how few of them a training text may have."""

    GROUP = "pos-bigrams"

    def fit(self, X: sparse.csr_array, y: object = None) -> Self:
        pairs, documents = np.unique(X.indices[in_group(X.indices, self.GROUP)], return_counts=True)
        self.usual_ = pairs[documents >= max(0.1 * X.shape[0], 2)]
        # A margin below the lowest, since each training text had a say in what is usual.
        self.floor_ = 0.85 * float(np.quantile(self._usual_share(X), 0.005))
        return self

    def objection(self, analysis: Analysis, counts: sparse.csr_array) -> str | None:
        words = [form.lower() for form in analysis.tokens.forms if form.isalpha()]
        english = sum(len(word) for word in words if word in dictionary().words)
        if (letters := sum(map(len, words))) >= 30 and english < _MIN_ENGLISH_SHARE * letters:
            return "not English"
        if analysis.word_count < MIN_WORDS:
            return f"too short: fewer than {MIN_WORDS} words"
        if len(set(words)) < _MIN_DISTINCT_WORDS or self._usual_share(counts)[0] < self.floor_:
            return "unlike the training data"
        return None

    def _usual_share(self, counts: sparse.csr_array) -> list[float]:
        pairs = np.add.reduceat(counts.data * in_group(counts.indices, self.GROUP), counts.indptr[:-1])
        return list(select(counts, self.usual_).sum(axis=1) / pairs.clip(min=1))
