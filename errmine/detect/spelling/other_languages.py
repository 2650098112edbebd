"""Which other languages have a word, and how common it is there, from a table made of pyspellchecker's lists."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from errmine.detect.spelling import foreign
from errmine.detect.spelling.dictionary import FOLDER
from errmine.hashing import key

# pyspellchecker has lists for these. The table also names the languages of `foreign.tsv`.
PYSPELLCHECKER_LANGUAGES = {
    "ar": "Arabic", "de": "German", "es": "Spanish", "eu": "Basque", "fa": "Persian", "fr": "French",
    "it": "Italian", "lv": "Latvian", "nl": "Dutch", "pt": "Portuguese", "ru": "Russian",
}  # fmt: skip
LANGUAGES = PYSPELLCHECKER_LANGUAGES | foreign.WORDFREQ_LANGUAGES
_FILE = FOLDER / "other-languages.npz"
_TENTHS = 10


class ForeignWord(NamedTuple):
    """What is known of a word in other languages."""

    zipf: float  # in the language where it is commonest
    languages: tuple[str, ...]  # in alphabetical order


class _Table(NamedTuple):
    """Three columns, with a row for each word, and the sets of languages that the last of them points to."""

    keys: memoryview
    zipf_tenths: memoryview
    set_numbers: memoryview
    language_sets: list[str]


def look_up(word: str) -> ForeignWord | None:
    """The entry of a word in lower case and without accents. None if no other language is known to have it."""
    table, wanted = _table(), key(word)
    row = bisect_left(table.keys, wanted)
    if row < len(table.keys) and table.keys[row] == wanted:
        languages = table.language_sets[table.set_numbers[row]].split()
        return ForeignWord(table.zipf_tenths[row] / _TENTHS, tuple(languages))
    if common_in := foreign.languages_of(word):
        return ForeignWord(foreign.MIN_COMMON_ZIPF, tuple(sorted(common_in)))
    return None


def save(words: Mapping[str, ForeignWord]) -> None:
    """Write the table. It holds the words only as hashes."""
    keys, entries = zip(*sorted((key(word), entry) for word, entry in words.items()), strict=True)
    language_sets, set_numbers = np.unique([" ".join(entry.languages) for entry in entries], return_inverse=True)
    np.savez(
        _FILE,
        keys=np.array(keys, np.uint32),
        zipf_tenths=np.array([round(entry.zipf * _TENTHS) for entry in entries], np.uint8),
        set_numbers=set_numbers.astype(np.uint16),
        language_sets=language_sets.astype(bytes),
    )


@cache
def _table() -> _Table:
    with np.load(_FILE) as saved:
        language_sets = saved["language_sets"].astype(str).tolist()
        return _Table(saved["keys"].data, saved["zipf_tenths"].data, saved["set_numbers"].data, language_sets)
