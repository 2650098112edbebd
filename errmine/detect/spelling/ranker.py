"""Weighs each word's choices in their context, with a small network that recipes/spelling/ranker.py trains."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from errmine.detect.spelling import choices
from errmine.detect.spelling.context import PADDING, Context, Matrix, Suspect
from errmine.detect.spelling.counts import Counts
from errmine.detect.spelling.dictionary import FOLDER
from errmine.detect.spelling.words import Words
from errmine.hashing import Keys, chain

_SUSPECTS_AT_ONCE = 2_000  # bounds the memory that a long document takes
_WORDS_COUNTED = 3e6  # about the size of the corpora behind the counts
_SEQUENCES = ("first", "last", "left", "right", "left_pair", "right_pair", "left_triple", "mid_triple", "right_triple")


class Features(NamedTuple):
    """A row for each choice of each of some suspects."""

    suspects: Sequence[Suspect]
    names: tuple[str, ...]
    rows: Matrix


class Network(NamedTuple):
    """`layers` holds each layer's matrix, then its bias."""

    feature_names: tuple[str, ...]
    layers: list[Matrix]

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as saved:
            names, *layers = saved.values()
        return cls(tuple(names.tolist()), layers)

    def save(self, path: Path) -> None:
        np.savez(path, np.array(self.feature_names), *self.layers)

    def chances(self, features: Features) -> NDArray[np.float64]:
        """The chance of each choice. Those of one suspect add up to 1."""
        if features.names != self.feature_names:
            raise RuntimeError("the ranker was trained on other features: run `python -m recipes.spelling.ranker`")
        *hidden, last_matrix, last_bias = self.layers
        values = features.rows
        for matrix, bias in zip(hidden[::2], hidden[1::2], strict=True):
            values = np.maximum(values @ matrix + bias, 0)
        scores = (values @ last_matrix + last_bias)[:, 0].astype(float)
        sizes, firsts = _sizes_and_firsts(features.suspects)
        odds = np.exp(scores - np.maximum.reduceat(scores, firsts).repeat(sizes))
        chances: NDArray[np.float64] = odds / np.add.reduceat(odds, firsts).repeat(sizes)
        return chances


class FeatureMaker:
    def __init__(self, counts: Counts) -> None:
        self._counts, self._web_pairs = counts, Counts.load(FOLDER / "web-pairs")

    def batches(self, words: Words, suspects: Sequence[Suspect]) -> Iterator[Features]:
        """The features of all the suspects of one document."""
        if not suspects:
            return
        context = Context(words)
        of_document = context.features(suspects)
        document_rows = np.array(list(of_document.values()), np.float32).T
        for first in range(0, len(suspects), _SUSPECTS_AT_ONCE):
            batch = slice(first, first + _SUSPECTS_AT_ONCE)
            sizes, _ = _sizes_and_firsts(suspects[batch])
            of_fit = self._fit(context, suspects[batch])
            blocks = [
                np.concatenate([suspect.choices.features for suspect in suspects[batch]]),
                document_rows[batch].repeat(sizes, axis=0),
                np.array(list(of_fit.values()), np.float32).T,
            ]
            yield Features(suspects[batch], (*choices.FEATURES, *of_document, *of_fit), np.hstack(blocks))

    def _fit(self, context: Context, suspects: Sequence[Suspect]) -> dict[str, Matrix]:
        """Columns that say how well each choice fits among its neighbours."""
        sizes, firsts = _sizes_and_firsts(suspects)
        at = np.repeat([suspect.position + PADDING for suspect in suspects], sizes)
        first, last, first_class, last_class, stem, joins = np.concatenate([s.choices.keys for s in suspects]).T
        after, kept = at + 1 + joins, firsts.repeat(sizes)
        columns = self._sequences("word", context.words, first, last, at, after)
        columns |= self._sequences("class", context.classes, first_class, last_class, at, after)

        # A split is judged by the pair that it would make, and a join by the pair that it would replace.
        is_pair = (first != last) | joins.astype(bool)
        inner_pair = np.where(joins, chain(context.words[at], context.words[at + 1]), chain(first, last))
        pairs = [chain(context.words[at - 1], first), chain(last, context.words[after]), inner_pair]
        web_left, web_right, web_inner = self._web_pairs.log(np.stack(pairs))
        columns |= {"web_left": web_left, "web_right": web_right, "web_inner": web_inner * is_pair}
        columns["word_inner"] = self._counts.log(inner_pair) * is_pair
        fits = {"word": columns["word_fit"], "class": columns["class_fit"], "web": web_left + web_right}
        gains = {f"{name}_gain": fit - fit[kept] for name, fit in fits.items()}
        return columns | gains | context.uses(last, stem)

    def _sequences(
        self, name: str, text: Keys, first: Keys, last: Keys, at: NDArray[np.intp], after: NDArray[np.intp]
    ) -> dict[str, Matrix]:
        """Log counts of the sequences through each choice, and its fit: how much likelier its neighbours make it."""
        left, right = text[at - 1], text[after]
        left_pair, right_pair = chain(left, first), chain(last, right)
        triples = [chain(text[at - 2], left, first), chain(left_pair, right), chain(right_pair, text[after + 1])]
        logs = self._counts.log(np.stack([first, last, left, right, left_pair, right_pair, *triples]))
        alone, neighbour, together = np.exp(logs[:2]), np.exp(logs[2:4]), np.expm1(logs[4:6])
        by_chance = alone * neighbour / _WORDS_COUNTED
        smoothed = together + 0.3 * np.minimum(by_chance, 0.5)  # an unseen pair is rarer than chance, not impossible
        columns = {f"{name}_{sequence}": column for sequence, column in zip(_SEQUENCES, logs, strict=True)}
        return columns | {f"{name}_fit": np.log(smoothed / by_chance).sum(axis=0)}


def _sizes_and_firsts(suspects: Sequence[Suspect]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """How many rows each suspect has, and the first of them."""
    sizes = np.array([len(suspect.choices.words) for suspect in suspects])
    return sizes, sizes.cumsum() - sizes
