"""Decide which of the ranker's corrections are sure enough to be reported without a second opinion."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from errmine.detect.spelling.corrections import Correction
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.rarities import is_rare_word
from errmine.detect.spelling.thresholds import Thresholds
from errmine.detect.spelling.words import Words

# These are definitions, and are not tuned.
_PLAIN_TYPO_CHANCE = 0.9  # a plain typo is a non-word that is this likely to be wrong
_MIN_TYPOS_OF_POOR_SPELLER = 2  # however short the text


class Sifted(NamedTuple):
    """A text's corrections, by how sure they are. Unsure corrections of unknown words are dropped."""

    sure: list[Correction]
    unsure: list[Correction]  # from one real word to another
    spells_poorly: bool  # the text has so many plain typos that its other odd words are suspect too


def sift(words: Words, corrections: list[Correction], thresholds: Thresholds, misspellings: Container[str]) -> Sifted:
    """Compare each correction's chance with the threshold for its kind of word.

    `misspellings` are those that the corpora have shown: being in a large dictionary does not excuse them.
    """
    spells_poorly = _spells_poorly(words, corrections, thresholds.poor_speller_rate)
    if spells_poorly:
        thresholds = thresholds._replace(rare_word=thresholds.rare_word_if_poor, real_word=thresholds.real_word_if_poor)
    sifted = Sifted([], [], spells_poorly)
    for correction in corrections:
        if correction.chance >= _chance_needed(words, correction, thresholds, misspellings):
            sifted.sure.append(correction)
        elif _is_of_real_words(words, correction):
            sifted.unsure.append(correction)
    return sifted


def _chance_needed(words: Words, correction: Correction, thresholds: Thresholds, misspellings: Container[str]) -> float:
    at = correction.first
    if _is_of_real_words(words, correction):
        return thresholds.real_word_beside_unknown if _is_beside_unknown(words, correction) else thresholds.real_word
    if words.forms[at].istitle() and at not in words.openings:
        return thresholds.name
    if words.lower[at] not in misspellings and is_rare_word(words.lower[at]):
        return thresholds.rare_word
    return thresholds.non_word


def _spells_poorly(words: Words, corrections: Iterable[Correction], rate: float) -> bool:
    plain_typos = {
        words.lower[correction.first]
        for correction in corrections
        if correction.chance >= _PLAIN_TYPO_CHANCE and not _is_of_real_words(words, correction)
    }
    return len(plain_typos) >= max(_MIN_TYPOS_OF_POOR_SPELLER, rate * len(words.forms))


def _is_of_real_words(words: Words, correction: Correction) -> bool:
    known = dictionary().words
    return words.lower[correction.first] in known and words.lower[correction.last] in known


def _is_beside_unknown(words: Words, correction: Correction) -> bool:
    """Whether a neighbour is not in the dictionary. Names are left out, so that no finding depends on them."""
    around = words.forms[max(correction.first - 1, 0) : correction.last + 2]
    ordinary_words = [form.lower() for form in around if form[0].isalpha() and not form.istitle()]
    return any(word not in dictionary().zipf for word in ordinary_words)
