"""How sure the ranker must be before the speller reports a word on its own authority."""

from collections.abc import Container
from typing import NamedTuple

from errmine.detect.spelling.corrections import Correction
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.rarities import is_rare_word
from errmine.detect.spelling.words import Words


class Bars(NamedTuple):
    """The least chance that what was written is wrong, by what it is."""

    non_word: float
    rare_word: float
    name: float
    real_word: float


LEAST_CHANCE = 0.2  # below this, a change is not even worth a second opinion
_USUAL = Bars(non_word=0.5, rare_word=0.8, name=0.85, real_word=0.95)
_FOR_POOR_SPELLERS = Bars(non_word=0.5, rare_word=0.6, name=0.85, real_word=0.9)
_PLAIN_TYPO_CHANCE = 0.9
_POOR_SPELLER_TYPOS, _POOR_SPELLER_RATE = 2, 0.005  # at least so many plain typos, and so many for each word
_BESIDE_UNKNOWN = 0.99  # with no counts for a neighbour, a real word is judged by half its context


def by_certainty(
    words: Words, corrections: list[Correction], misspellings: Container[str]
) -> tuple[list[Correction], list[Correction]]:
    """The corrections that are sure, and the changes of real words that are not. The rest are dropped.

    `misspellings` are those that the corpora have shown: being in a large dictionary does not excuse them.
    """
    bars = _FOR_POOR_SPELLERS if spells_poorly(words, corrections) else _USUAL
    sure: list[Correction] = []
    unsure: list[Correction] = []
    for correction in corrections:
        at = correction.first
        if _is_of_real_words(words, correction):
            needed = _BESIDE_UNKNOWN if _is_beside_unknown(words, correction) else bars.real_word
            (sure if correction.chance >= needed else unsure).append(correction)
            continue
        if words.forms[at].istitle() and at not in words.openings:
            needed = bars.name
        elif words.lower[at] not in misspellings and is_rare_word(words.lower[at]):
            needed = bars.rare_word
        else:
            needed = bars.non_word
        if correction.chance >= needed:
            sure.append(correction)
    return sure, unsure


def spells_poorly(words: Words, corrections: list[Correction]) -> bool:
    """Whether the text has plain typos enough to make its other odd words suspect."""
    plain = (c for c in corrections if c.chance >= _PLAIN_TYPO_CHANCE and not _is_of_real_words(words, c))
    typos = len({words.lower[correction.first] for correction in plain})
    return typos >= max(_POOR_SPELLER_TYPOS, _POOR_SPELLER_RATE * len(words.forms))


def _is_of_real_words(words: Words, correction: Correction) -> bool:
    return all(word in dictionary().words for word in words.lower[correction.first : correction.last + 1])


def _is_beside_unknown(words: Words, correction: Correction) -> bool:
    """Names do not count, so that no finding depends on which name a writer used."""
    around = words.forms[max(correction.first - 1, 0) : correction.last + 2]
    return any(form[0].isalpha() and not form.istitle() and form.lower() not in dictionary().zipf for form in around)
