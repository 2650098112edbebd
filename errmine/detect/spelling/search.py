"""The dictionary words that look or sound most like a string, however many edits away."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from errmine.detect.spelling.dictionary import FOLDER, Dictionary, columns

_SHORTLIST = 120
_SHORTLIST_MARGIN = 14  # in bits of difference, beyond the most alike word
_BITS_PER_ZIPF, _TOP_ZIPF = 1.5, 8  # a rarer word counts as less alike
# What each of these costs in the shortlist, where one wrong letter costs 1.
_COST_OF_SOUND, _COST_OF_ZIPF, _COST_OF_BIT = 0.55, -0.45, 0.06
_SOUND_RULES = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        (r"^(?:k(?=n)|w(?=r)|p(?=s))|(?<=[iu])gh|(?<=m)b$|'|(?<=[^aeiou])e$", ""),
        (r"ph", "f"),
        (r"t?ch|sc?h|(?:ss?|[ct])i(?=[aou])", "C"),
        (r"x", "ks"),
        (r"s?c(?=[eiy])|z", "s"),
        (r"[cq]", "k"),
        (r"d?g(?=[eiy])", "j"),
        (r"(?<=.)h", ""),
        (r"(?:[aeiouy]w?)+", "a"),
        (r"(.)\1+", r"\1"),
    ]
]


def sound(word: str) -> str:
    """A rough pronunciation, blind to what learners confuse: vowels, doubling, silent letters."""
    for pattern, replacement in _SOUND_RULES:
        word = pattern.sub(replacement, word)
    return word


def signature(word: str, its_sound: str) -> tuple[int, int, int]:
    """Bit sets of the letters, letter pairs and sound pairs. Like words differ in few bits."""
    letters = 0
    for letter in word:
        bit = 1 << ord(letter) % 32
        letters |= bit << 32 if letters & bit else bit
    return letters, _pair_bits(word), _pair_bits(its_sound)


def _pair_bits(text: str) -> int:
    return sum({1 << (first * 131 + second * 37) % 1021 % 64 for first, second in pairwise(f"^{text}$".encode())})


class Search:
    """Compares bit signatures with every word of about the same length, then measures a shortlist properly."""

    def __init__(self, dictionary: Dictionary) -> None:
        words, sounds = columns("suggestions.tsv")  # by length
        self._words, self._sounds = np.array(words, object), np.array(sounds, object)
        self._signatures: NDArray[np.uint64] = np.load(FOLDER / "signatures.npy")
        self._first_of_length = np.searchsorted(list(map(len, words)), range(64)).tolist()
        self._zipf = np.fromiter(map(dictionary.zipf.__getitem__, words), np.float32)
        self._rarity = (_BITS_PER_ZIPF * (_TOP_ZIPF - self._zipf)).astype(np.uint8)

    @staticmethod
    def build(words: Sequence[str], folder: Path) -> None:
        pairs = [(word, sound(word)) for word in sorted(words, key=lambda word: (len(word), word))]
        (folder / "suggestions.tsv").write_text("".join(f"{word}\t{sounds}\n" for word, sounds in pairs), "utf-8")
        np.save(folder / "signatures.npy", np.array([signature(*pair) for pair in pairs], np.uint64).T.copy())

    def nearest(self, word: str, count: int) -> dict[str, str]:
        """The likeliest words, each with its sound."""
        its_sound, reach = sound(word), 2 + len(word) // 5
        first, stop = self._first_of_length[max(len(word) - reach, 0)], self._first_of_length[len(word) + reach + 2]
        letters, pairs, sounds = (
            np.bitwise_count(column[first:stop] ^ np.uint64(bits))
            for column, bits in zip(self._signatures, signature(word, its_sound), strict=True)
        )
        unlike = letters + letters + pairs + sounds + self._rarity[first:stop]
        close = np.flatnonzero(unlike <= unlike.min(initial=200) + _SHORTLIST_MARGIN)
        shortlist = first + close[unlike[close].argsort(kind="stable")[:_SHORTLIST]]
        by_letter = cdist([word], self._words[shortlist].tolist(), scorer=OSA.distance)[0]
        by_sound = cdist([its_sound], self._sounds[shortlist].tolist(), scorer=OSA.distance)[0]
        cost = by_letter + _COST_OF_SOUND * by_sound + _COST_OF_ZIPF * self._zipf[shortlist]
        cost += _COST_OF_BIT * unlike[shortlist - first]
        best = shortlist[cost.argsort(kind="stable")[:count]]
        return dict(zip(self._words[best], self._sounds[best], strict=True))
