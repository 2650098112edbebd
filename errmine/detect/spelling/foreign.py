"""Words of other languages: to leave a quotation alone, and to see where a misspelling may have come from."""

import unicodedata
from bisect import bisect_left
from functools import cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from errmine.detect.spelling.dictionary import columns

# The table marks each language with one letter, in this order.
LANGUAGES = {
    "ca": "Catalan", "cs": "Czech", "de": "German", "es": "Spanish", "fr": "French", "hu": "Hungarian",
    "it": "Italian", "nb": "Norwegian", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese", "ro": "Romanian",
    "sv": "Swedish", "tr": "Turkish",
}  # fmt: skip
MARKS = dict(zip("abcdefghijklmn", LANGUAGES.values(), strict=True))
_IN_MANY = frozenset(", a e me no o y".split())  # too common in English to be in the table
_MIN_HINT_LETTERS = 5  # shorter strings are some language's word by chance
_MIN_NEAR_HINT_LETTERS = 7  # and these are nearly some language's word


@cache
def _table() -> list[list[str]]:
    return columns("foreign.tsv")


def unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(letter for letter in unicodedata.normalize("NFKD", word) if not unicodedata.combining(letter))


def languages_of(word: str) -> set[str]:
    words, marks = _table()
    place = bisect_left(words, word)
    return {MARKS[mark] for mark in marks[place]} if words[place : place + 1] == [word] else set()


def quotations(words: list[str], unknown: set[int]) -> set[int]:
    """The places of runs of words from one other language: three or more, of which two are `unknown`."""
    found = set[int]()
    for at in sorted(unknown):
        if at in found or unknown.isdisjoint(range(at + 1, at + 4)):
            continue
        for language in languages_of(unaccented(words[at])):
            run = range(_run_end(words, at, -1, language) + 1, _run_end(words, at, 1, language))
            if len(run) >= 3 and len(unknown.intersection(run)) >= 2:
                found.update(run)
    return found


def _run_end(words: list[str], at: int, step: int, language: str) -> int:
    """The first place from `at`, going by `step`, that is not a word of the language."""
    while 0 <= at < len(words) and (words[at] in _IN_MANY or language in languages_of(unaccented(words[at]))):
        at += step
    return at


def transfer_hint(written: str, intended: str) -> tuple[str, ...]:
    """The languages with a word that the misspelling is, or is nearer to than to the English one."""
    if len(written) < _MIN_HINT_LETTERS or not intended.isalpha():
        return ()
    found = languages_of(written)
    if not found and len(written) >= _MIN_NEAR_HINT_LETTERS and OSA.distance(written, intended) > 1:
        words, _ = _table()
        alike = words[bisect_left(words, written[:3]) : bisect_left(words, written[:3] + "~")]
        for word, *_ in extract(written, alike, scorer=OSA.distance, score_cutoff=1, limit=None):
            if OSA.distance(word, intended) >= OSA.distance(written, intended):
                found |= languages_of(word)
    return tuple(sorted(found))
