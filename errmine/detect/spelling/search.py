"""Find the dictionary words that look or sound most like a string, however many edits away they are."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from errmine.detect.spelling.dictionary import FOLDER, Dictionary, columns

_LENGTHS_INDEXED = 64
_MIN_REACH, _LETTERS_PER_REACH = 2, 5  # a result may be this much shorter, and a letter more for every five written
# A word stays in the running if it differs by at most this many bits more than the most alike word does.
_SPELLING_MARGIN, _SHORTLIST_MARGIN = 17, 14  # before, and after, its sound is compared
_SHORTLIST = 120
_BITS_PER_LETTER = 2
_TOP_ZIPF = 8
_MAX_RESULTS = 12
_SOUND_RULES = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        (r"^(?:k(?=n)|w(?=r)|p(?=s))|(?<=[iu])gh|(?<=m)b$|'|(?<=[^aeiou])e$", ""),  # silent letters
        (r"ph", "f"),
        (r"t?ch|sc?h|(?:ss?|[ct])i(?=[aou])", "C"),  # as in `catch`, `ship` and `nation`
        (r"x", "ks"),
        (r"s?c(?=[eiy])|z", "s"),
        (r"[cq]", "k"),
        (r"d?g(?=[eiy])", "j"),
        (r"(?<=.)h", ""),
        (r"(?:[aeiouy]w?)+", "a"),  # every vowel
        (r"(.)(?=\1)", ""),  # doubling
    ]
]


class Weights(NamedTuple):
    """How the search trades its kinds of evidence. `python -m recipes.spelling.search_weights` sweeps each of them."""

    bits_per_zipf: float = 1.5  # a rarer word counts as less alike
    # What each of these adds to the cost of a word on the shortlist, where one wrong letter adds 1.
    cost_of_sound: float = 0.55
    cost_of_zipf: float = -0.45
    cost_of_bit: float = 0.06
    cost_margin: float = 2.5  # a word that costs this much more than the cheapest is dropped, which saves time


class Signature(NamedTuple):
    """Three sets of 64 bits. Words that are alike differ in few of them."""

    letters: int  # the lower half marks the letters that occur, and the upper half those that occur twice
    letter_pairs: int
    sound_pairs: int


def sound(word: str) -> str:
    """A rough pronunciation that ignores what learners confuse: vowels, doubling and silent letters."""
    for pattern, replacement in _SOUND_RULES:
        word = pattern.sub(replacement, word)
    return word


def signature(word: str, its_sound: str) -> Signature:
    """The word's letters, pairs of letters and pairs of sounds, as bits."""
    letters = 0
    for letter in word:
        bit = 1 << ord(letter) % 32
        letters |= bit << 32 if letters & bit else bit
    return Signature(letters, _pair_bits(word), _pair_bits(its_sound))


def _pair_bits(text: str) -> int:
    """A bit for each pair of neighbouring letters. The primes only scatter the pairs over the 64 bits."""
    pairs = pairwise(f"^{text}$".encode())
    positions = {(first * 131 + second * 37) % 1021 % 64 for first, second in pairs}
    return sum([1 << position for position in positions])


class Search:
    """Compares signatures with every word of about the same length, then measures edit distances to a shortlist."""

    def __init__(self, dictionary: Dictionary, weights: Weights) -> None:
        self._weights = weights
        words, sounds = columns("suggestions.tsv")  # shortest first
        self._words, self._sounds = np.array(words, object), np.array(sounds, object)
        self._first_of_length = [bisect_left(words, length, key=len) for length in range(_LENGTHS_INDEXED)]
        self._letters, self._letter_pairs, self._sound_pairs = np.load(FOLDER / "signatures.npy")
        self._zipf = np.fromiter(map(dictionary.zipf.__getitem__, words), np.float32, len(words))
        self._bits_for_rarity = (weights.bits_per_zipf * (_TOP_ZIPF - self._zipf)).astype(np.uint8)

    @staticmethod
    def build(words: Sequence[str], folder: Path) -> None:
        """Write the tables that a Search reads."""
        pairs = [(word, sound(word)) for word in sorted(words, key=lambda word: (len(word), word))]
        (folder / "suggestions.tsv").write_text("".join(f"{word}\t{sounds}\n" for word, sounds in pairs), "utf-8")
        signatures = np.array([signature(*pair) for pair in pairs], np.uint64)
        np.save(folder / "signatures.npy", signatures.T.copy())

    def nearest(self, word: str, its_sound: str) -> dict[str, str]:
        """The words most likely to have been meant, best first, each with its sound."""
        shortlist, unlike_bits = self._shortlist(len(word), signature(word, its_sound))
        if not len(shortlist):
            return {}
        words, sounds = self._words[shortlist].tolist(), self._sounds[shortlist].tolist()
        wrong_letters = cdist([word], words, scorer=OSA.distance)[0]
        wrong_sounds = cdist([its_sound], sounds, scorer=OSA.distance)[0]
        weights = self._weights
        cost = wrong_letters + weights.cost_of_sound * wrong_sounds + weights.cost_of_zipf * self._zipf[shortlist]
        cost += weights.cost_of_bit * unlike_bits
        cheapest = cost.argsort(kind="stable")[:_MAX_RESULTS]
        contenders = cheapest[cost[cheapest] <= cost[cheapest[0]] + weights.cost_margin]
        return {words[at]: sounds[at] for at in contenders.tolist()}

    def _shortlist(self, length: int, wanted: Signature) -> tuple[NDArray[np.intp], NDArray[np.uint8]]:
        """The rows of the words whose signatures are most like this one, and by how many bits each differs."""
        reach = _MIN_REACH + length // _LETTERS_PER_REACH
        first = self._first_of_length[max(length - reach, 0)]
        stop = self._first_of_length[length + reach + 2]  # learners leave letters out more often than they add them
        span = slice(first, stop)
        by_spelling = _BITS_PER_LETTER * _differing_bits(self._letters[span], wanted.letters)
        by_spelling += _differing_bits(self._letter_pairs[span], wanted.letter_pairs)
        by_spelling += self._bits_for_rarity[span]
        passed = _near_the_least(by_spelling, _SPELLING_MARGIN)

        rows = first + passed
        unlike = by_spelling[passed] + _differing_bits(self._sound_pairs[rows], wanted.sound_pairs)
        close = _near_the_least(unlike, _SHORTLIST_MARGIN)
        closest = close[unlike[close].argsort(kind="stable")[:_SHORTLIST]]
        return rows[closest], unlike[closest]


def _differing_bits(column: NDArray[np.uint64], bits: int) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = np.bitwise_count(column ^ np.uint64(bits))
    return counts


def _near_the_least(values: NDArray[np.uint8], margin: int) -> NDArray[np.intp]:
    """The places of the values that are within a margin of the smallest."""
    least = int(values.min()) if len(values) else 0
    return (values <= least + margin).nonzero()[0]
