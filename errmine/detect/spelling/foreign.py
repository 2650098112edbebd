"""The commonest words of 14 other languages: to leave a quotation alone, and to see what a misspelling resembles."""

import unicodedata
from bisect import bisect_left
from functools import cache, lru_cache

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from errmine.detect.spelling.dictionary import FOLDER

WORDFREQ_LANGUAGES = {
    "ca": "Catalan", "cs": "Czech", "de": "German", "es": "Spanish", "fr": "French", "hu": "Hungarian",
    "it": "Italian", "nb": "Norwegian", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese", "ro": "Romanian",
    "sv": "Swedish", "tr": "Turkish",
}  # fmt: skip
MARKS = dict(zip("abcdefghijklmn", WORDFREQ_LANGUAGES.values(), strict=True))  # each one's letter in foreign.tsv
MIN_COMMON_ZIPF = 3.0  # of the words in foreign.tsv
LEAD_OVER_ENGLISH = 0.7  # on the Zipf scale: a word that English writers use nearly as often is a loan
_SHARED_WITH_ENGLISH = frozenset(", a e me no o y".split())  # these may stand in a quotation, but are in no table
_MIN_QUOTED_WORDS, _MIN_QUOTED_UNKNOWN = 3, 2
_MIN_HINT_LETTERS = 5  # shorter strings are some language's word by chance
_MIN_NEAR_HINT_LETTERS = 7  # and these are nearly some language's word
_NEAR_HINT_PREFIX = 3  # the letters that a near miss must begin with
_LONGEST_KEY = 64  # bytes of a row that are enough to compare it with any word


class _CommonWords:
    """foreign.tsv, searched as bytes. Making its 700,000 cells into strings would slow every start."""

    def __init__(self) -> None:
        self._data = (FOLDER / "foreign.tsv").read_bytes()
        line_ends = np.flatnonzero(np.frombuffer(self._data, np.uint8) == ord("\n"))
        self._row_starts = np.concatenate([[0], line_ends + 1]).data

    def starting_with(self, prefix: str) -> list[str]:
        """The rows that begin with a prefix, as one list in which each word is followed by its languages' marks."""
        first, stop = self._offset(prefix), self._offset(prefix + "~")  # `~` sorts after every letter
        return self._data[first:stop].decode().split()

    def marks(self, word: str) -> str:
        """The marks of the languages that have a word."""
        row_opening = f"{word}\t".encode(errors="replace")
        offset = self._offset(word)
        if not self._data.startswith(row_opening, offset):
            return ""
        return self._data[offset + len(row_opening) : self._data.index(b"\n", offset)].decode().strip()

    def _offset(self, word: str) -> int:
        """Where the word's row begins, or would."""
        data, starts = self._data, self._row_starts
        wanted = word.encode(errors="replace")
        row = bisect_left(starts, wanted, hi=len(starts) - 1, key=lambda start: data[start : start + _LONGEST_KEY])
        return int(starts[row])


@cache
def _common_words() -> _CommonWords:
    return _CommonWords()


def unaccented(word: str) -> str:
    """The word without its accents and other combining marks."""
    if word.isascii():
        return word
    return "".join(letter for letter in unicodedata.normalize("NFKD", word) if not unicodedata.combining(letter))


@lru_cache(20_000)
def languages_of(word: str) -> frozenset[str]:
    """The languages in which this is a common word. It must be in lower case, and without accents."""
    return frozenset(MARKS[mark] for mark in _common_words().marks(word))


def quotations(words: list[str], unknown: set[int]) -> set[int]:
    """The places of runs of words from one other language: three or more, of which two are `unknown`."""
    found = set[int]()
    for at in sorted(unknown):
        has_unknown_near = not unknown.isdisjoint(range(at + 1, at + 1 + _MIN_QUOTED_WORDS))
        if at in found or not has_unknown_near:
            continue
        for language in languages_of(unaccented(words[at])):
            run = range(_run_end(words, at, -1, language) + 1, _run_end(words, at, 1, language))
            if len(run) >= _MIN_QUOTED_WORDS and len(unknown.intersection(run)) >= _MIN_QUOTED_UNKNOWN:
                found.update(run)
    return found


def _run_end(words: list[str], at: int, step: int, language: str) -> int:
    """The first place from `at`, going by `step`, that is not a word of the language."""
    while 0 <= at < len(words) and _may_be_in(language, words[at]):
        at += step
    return at


def _may_be_in(language: str, word: str) -> bool:
    return word in _SHARED_WITH_ENGLISH or language in languages_of(unaccented(word))


@lru_cache(20_000)
def transfer_hint(written: str, intended: str) -> tuple[str, ...]:
    """The languages with a word that the misspelling is, or is nearer to than to the English one."""
    if len(written) < _MIN_HINT_LETTERS or not intended.isalpha():
        return ()
    found = set(languages_of(written))
    distance = OSA.distance(written, intended)
    if not found and len(written) >= _MIN_NEAR_HINT_LETTERS and distance > 1:
        alike = _common_words().starting_with(written[:_NEAR_HINT_PREFIX])[::2]
        for word, *_ in extract(written, alike, scorer=OSA.distance, score_cutoff=1, limit=None):
            if OSA.distance(word, intended) >= distance:
                found |= languages_of(word)
    return tuple(sorted(found))
