"""The user's dictionary as the speller uses it: which words it accepts, and which of its words are near a string."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from functools import lru_cache
from math import log10
from statistics import median
from typing import NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.foreign import unaccented
from errmine.detect.spelling.memo import memoized
from errmine.detect.spelling.morphology import Inflection, inflections_behind
from errmine.detect.spelling.rarities import is_rare_name, is_rare_word
from errmine.detect.spelling.search import sound
from errmine.detect.spelling.words import MAX_LETTERS, Words, places_where
from errmine.detect.tokens import normalize
from errmine.dictionaries import Dictionary

# These are policies: see docs/dictionaries.md.
_EVERYDAY_ZIPF = 4.0  # a word this common is still checked in its context, though the user lists it
_ZIPF_OF_ALL_LISTED = 7.3  # together, the user's words are taken to be one word in fifty
_MAX_TYPICAL_ZIPF = 3.5  # so a word in a long list is rarer than one in a short list, up to this
_ZIPF_RANGE = 1  # its count can move a word this far up or down
_MIN_LETTERS_FOR_SLIPS = {1: 4, 2: 8, 3: 8}  # a string this long may be that many slips from a user's word
_MAX_SLIPS_OF_OTHER_SOUND = 2  # past this, the two must sound alike

_INFLECTED_ENDINGS = ("ed", "es", "ings")  # a listed word that ends so is not inflected again
_PART = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_SUGGESTIBLE = re.compile(rf"[a-z][a-z' -]{{2,{MAX_LETTERS}}}")


class Match(NamedTuple):
    """A user's word that a string may have been meant for."""

    word: str  # with the user's capitals and accents, and the writer's ending
    distance: int
    times_listed: int  # its count in the dictionary
    zipf: float


class UserWords:
    """Holds the user's words and their counts in a pyspellchecker SpellChecker, keyed in lower case without accents.

    Its `correction` tries every pair of edits, which takes a tenth of a second. So it is asked only for the words that
    are one edit away, and those further off are sought among the words with the same first letter.
    """

    def __init__(self, entries: Dictionary) -> None:
        from spellchecker import SpellChecker

        self._spellings, counts = _spellings_and_counts(entries)
        # Of two words that differ only in their accents, the one with the higher count is suggested.
        self._by_key = {unaccented(word): word for word in sorted(counts, key=counts.__getitem__)}
        count_by_key = {key: counts[word] for key, word in self._by_key.items()}
        suggestible = {key: count for key, count in count_by_key.items() if count and _SUGGESTIBLE.fullmatch(key)}
        self._checker = SpellChecker(language=None, distance=1)
        self._checker.word_frequency.load_json(suggestible)
        self._typical_count = median(suggestible.values()) if suggestible else 1
        self._typical_zipf = min(_ZIPF_OF_ALL_LISTED - log10(len(suggestible) or 1), _MAX_TYPICAL_ZIPF)
        self._by_initial_and_length = defaultdict[tuple[str, int], list[str]](list)
        for key in suggestible:
            self._by_initial_and_length[key[0], len(key)].append(key)
        self.spelling = memoized(self._spelling)
        self.matches = lru_cache(30_000)(self._matches)

    def accept(self, words: Words, misspellings: Container[str]) -> None:
        """Settle and vouch for the user's words in a text. One that lacks its capital is left to be corrected.

        `misspellings` are those that the corpora have shown. They are never accepted as a listed word's inflection.
        """
        known = dictionary()
        for at in places_where(self.spelling, words.lower):
            word = words.lower[at]
            if word in misspellings and word not in self._spellings:
                continue
            if word in known.words and known.zipf[word] >= _EVERYDAY_ZIPF:
                if word in known.american or word in known.british:  # so that `--dialect` spares it
                    words.settled.add(at)
            elif not self.lacks_capital(words, at):
                words.settled.add(at)
                words.exempt.add(at)
            elif at in words.quoted:  # a listed name is no foreign word
                words.settled.discard(at)
            words.quoted.discard(at)

    def lacks_capital(self, words: Words, at: int) -> bool:
        """Whether a word is in lower case, though the user lists it only with a capital."""
        spelling = self.spelling(words.lower[at])
        is_lower_case = words.forms[at].islower() and at not in words.shouted
        return is_lower_case and spelling is not None and not spelling.islower()

    def zipf(self, word: str) -> float:
        """How common a word in lower case is taken to be, by its count beside the others. 0 if it is not listed."""
        count = self._checker[unaccented(word)]
        if not count:
            return 0
        above_typical = log10(count / self._typical_count)
        return self._typical_zipf + min(max(above_typical, -_ZIPF_RANGE), _ZIPF_RANGE)

    def _spelling(self, word: str) -> str | None:
        """A word in lower case as the user would write it, if it is listed or is a regular form of a listed word."""
        if word in self._spellings:
            return self._cased(word)
        if word in dictionary().zipf:
            return None
        for inflection in inflections_behind(word):
            if self._takes(inflection.stem, inflection) and inflection.applied_to(inflection.stem) == word:
                return inflection.applied_to(self._cased(inflection.stem))
        return None

    def _takes(self, word: str, inflection: Inflection) -> bool:
        """Whether a word is listed and may be inflected. The bundled dictionary has the forms of its own words."""
        if word not in self._spellings or f"{word}'s" in self._spellings or word.endswith(_INFLECTED_ENDINGS):
            return False
        is_name = not self._cased(word).islower()
        return word not in dictionary().words and (inflection.is_plural or not is_name)

    def _cased(self, word: str) -> str:
        """A listed word with its capitals. An English word needs none, whatever a spreadsheet did to the list."""
        spelling = self._spellings[word]
        if spelling == word or word in dictionary().words:
            return word
        return word if is_rare_word(word) and not is_rare_name(word) else spelling

    def _matches(self, written: str) -> list[Match]:
        """The listed words, and their regular forms, that are within a few slips of a string in lower case."""
        plain = unaccented(written)
        most_slips = max((slips for slips, least in _MIN_LETTERS_FOR_SLIPS.items() if len(plain) >= least), default=0)
        listed_word_of = {self._cased(word): word for word in self._near(plain, most_slips)}
        for inflection in inflections_behind(plain):
            for word in self._near(inflection.stem, most_slips if inflection.is_plural else 1):
                if self._takes(word, inflection) and (form := inflection.applied_to(self._cased(word))):
                    listed_word_of.setdefault(form, word)

        matches = []
        for spelling, word in sorted(listed_word_of.items()):
            meant = unaccented(spelling.lower())
            distance = OSA.distance(plain, meant)
            if distance <= most_slips and (distance <= _MAX_SLIPS_OF_OTHER_SOUND or sound(plain) == sound(meant)):
                matches.append(Match(spelling, distance, self._checker[unaccented(word)], self.zipf(word)))
        return matches

    def _near(self, plain: str, most_slips: int) -> Iterator[str]:
        """The listed words that are one edit from a string, or up to `most_slips` with the same first letter."""
        keys = self._checker.known([plain, *self._checker.edit_distance_1(plain)])
        if most_slips > 1:
            for length in range(len(plain) - most_slips, len(plain) + most_slips + 1):
                alike = self._by_initial_and_length.get((plain[0], length), ())
                found = extract(plain, alike, scorer=OSA.distance, score_cutoff=most_slips, limit=None)
                keys.update(key for key, *_ in found)
        return map(self._by_key.__getitem__, keys)


@lru_cache(4)
def user_words(entries: Dictionary) -> UserWords:
    """The user's dictionary, indexed once in each process."""
    return UserWords(entries)


def _spellings_and_counts(entries: Dictionary) -> tuple[dict[str, str], Counter[str]]:
    """Each word as the user wrote it, and its count. Both are keyed by the word in lower case."""
    spellings: dict[str, str] = {}
    counts = Counter[str]()
    for entry, count in entries:
        for spelling in sorted(_spellings_in(entry)):
            word = spelling.lower()
            counts[word] += count
            if spelling == word or word not in spellings:  # lower case allows every other case too
                spellings[word] = spelling
    return spellings, counts


def _spellings_in(entry: str) -> set[str]:
    """An entry, and the words that a text with it would be cut into: `Crohn's disease` gives `Crohn` and `disease`."""
    if entry.isascii() and entry.isalpha():
        return {entry}
    whole = " ".join(map(normalize, entry.split()))
    parts = _PART.findall(whole)
    return {whole, *parts, *(part.removesuffix("'s") for part in parts)}
