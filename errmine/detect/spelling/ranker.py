"""Weighs each word's choices in their context, with a small network that recipes/spelling/ranker.py trains."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from errmine.detect.spelling.choices import STEM_LETTERS, Choices
from errmine.detect.spelling.counts import Counts
from errmine.detect.spelling.dictionary import FOLDER, Dictionary
from errmine.detect.spelling.words import Words
from errmine.hashing import Keys, chain, key

Matrix = NDArray[np.float32]
PADDING = 3


class Suspect(NamedTuple):
    position: int
    choices: Choices


class Context:
    """One document's words, as the arrays that the features are cut from."""

    def __init__(self, words: Words, dictionary: Dictionary) -> None:
        edge = ["."] * PADDING
        rows = np.array([_word_keys(word, dictionary) for word in edge + words.lower + edge], np.uint32)
        self.words, self.classes, stems, unknown = rows.T
        self._sorted_words, self._sorted_stems = np.sort(self.words), np.sort(stems)
        capital = np.pad(np.array([form[0].isupper() for form in words.forms], bool), PADDING)
        opening = np.zeros_like(capital)
        opening[[position + PADDING for position in words.openings]] = True
        unknown, name_like = unknown.astype(bool), capital & ~opening
        shouted = np.zeros_like(capital)
        shouted[[position + PADDING for position in words.shouted]] = True
        # How often this writer leaves the dictionary, drawn toward the usual rate in a short text.
        oddity = 50 * ((unknown & ~capital).sum() + 1) / (len(words.forms) + 50)
        columns = [
            name_like,
            capital & opening,
            shouted,
            np.roll(name_like, 1),
            np.roll(name_like, -1),
            np.roll(unknown, 1) + np.roll(unknown, -1),
            np.full(len(capital), min(oddity, 3)),
            np.full(len(capital), len(words.forms) == 1),
        ]
        self.features = np.column_stack(columns).astype(np.float32)

    def uses(self, words: Keys, stems: Keys) -> list[Matrix]:
        """How often the document itself has each word, and each stem."""
        pairs = [(self._sorted_words, words), (self._sorted_stems, stems)]
        return [np.log1p((own.searchsorted(k, "right") - own.searchsorted(k)).clip(max=6)) for own, k in pairs]


@lru_cache(100_000)
def _word_keys(word: str, dictionary: Dictionary) -> tuple[int, int, int, bool]:
    unknown = word.isalpha() and word not in dictionary.zipf
    return key(word), key(dictionary.word_class(word)), key(word[:STEM_LETTERS]), unknown


class Ranker:
    def __init__(self, counts: Counts) -> None:
        self._counts, self._web_pairs = counts, Counts.load(FOLDER / "web-pairs")

    def features(self, context: Context, suspects: Sequence[Suspect]) -> Matrix:
        """A row for each choice of each suspect."""
        sizes = [len(suspect.choices.words) for suspect in suspects]
        at = np.repeat([suspect.position + PADDING for suspect in suspects], sizes)
        first, last, first_class, last_class, stem, joins = np.concatenate([s.choices.keys for s in suspects]).T
        after = at + 1 + joins
        words, word_fit = self._sequences(context.words, first, last, at, after)
        classes, class_fit = self._sequences(context.classes, first_class, last_class, at, after)
        web = self._web_pairs.log(
            np.stack([chain(context.words[at - 1], first), chain(last, context.words[after]), chain(first, last)])
        )
        inner = self._counts.log(chain(first, last)) * (first != last)
        kept = np.repeat(np.cumsum(sizes) - sizes, sizes)
        gains = [fit - fit[kept] for fit in (word_fit, class_fit, web[0] + web[1])]
        columns = [*words, *classes, *web, inner, word_fit, class_fit, *gains, *context.uses(last, stem)]
        static = np.concatenate([suspect.choices.features for suspect in suspects])
        return np.hstack([static, context.features[at], np.stack(columns, axis=1, dtype=np.float32)])

    def _sequences(
        self, text: Keys, first: Keys, last: Keys, at: NDArray[np.intp], after: NDArray[np.intp]
    ) -> tuple[Matrix, Matrix]:
        """Log counts of the sequences through a choice, and how much likelier its neighbours make it."""
        left, right = text[at - 1], text[after]
        with_left, with_right = chain(left, first), chain(last, right)
        triples = [chain(text[at - 2], left, first), chain(with_left, right), chain(with_right, text[after + 1])]
        logs = self._counts.log(np.stack([first, last, left, right, with_left, with_right, *triples]))
        alone, neighbour, together = np.exp(logs[:2]), np.exp(logs[2:4]), np.expm1(logs[4:6])
        expected = alone * neighbour / 3e6
        return logs, np.log((together + 0.3 * expected.clip(max=0.5)) / expected.clip(min=1e-9)).sum(axis=0)


def scores(features: Matrix, weights: Sequence[Matrix]) -> Matrix:
    """The network: `weights` holds each layer's matrix, then its bias."""
    for matrix, bias in zip(weights[:-2:2], weights[1:-2:2], strict=True):
        features = np.maximum(features @ matrix + bias, 0)
    return (features @ weights[-2] + weights[-1])[:, 0]
