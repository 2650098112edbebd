"""The user's dictionary as Settings holds it: words to accept and to suggest, each with how common it is."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from numbers import Integral
from os import PathLike
from pathlib import Path

from errmine.records import ErrmineError

Entry = tuple[str, int]  # a word or phrase as the user wrote it, and its count
MAX_COUNT = 10**15


class Dictionary(tuple[Entry, ...]):
    """Entries in order, with each word once.

    Settings are hashed for every text and sent to a worker with every chunk. So that a long dictionary does not slow
    either, both use one string that is made once.
    """

    @cached_property
    def _json(self) -> str:
        return json.dumps(self)

    def __hash__(self) -> int:
        return hash(self._json)

    def __reduce__(self) -> tuple[Callable[[str], "Dictionary"], tuple[str]]:
        return _from_json, (self._json,)


NO_WORDS = Dictionary()


def as_dictionary(given: object) -> Dictionary:
    """Merge whatever `Settings(dictionary=...)` was given. The counts of a word that is given twice are added.

    `given` is a file's path, a mapping of words to counts, or a collection of words, (word, count) pairs and Paths.
    """
    if isinstance(given, Dictionary):
        return given
    if isinstance(given, str | PathLike):
        given = [Path(given)]
    if not isinstance(given, Iterable):
        raise ErrmineError(f"a dictionary is a file's path, or words with optional counts, not {given!r}")
    counts = Counter[str]()
    for item in given.items() if isinstance(given, Mapping) else given:
        for word, count in _entries_of(item):
            counts[word] = min(counts[word] + count, MAX_COUNT)
    return Dictionary(sorted(counts.items()))


def _entries_of(item: object) -> list[Entry]:
    match item:
        case PathLike():
            from errmine.dictionary_files import read_dictionary

            return read_dictionary(Path(item))
        case str(word) if word.endswith((".txt", ".csv", ".dic", ".json")):
            raise ErrmineError(f"in a list, a string is a word: for a file, give Path({word!r})")
        case str(word):
            return [(word, 1)]
        case (str(word), Integral() as count) if int(count) >= 0:
            return [(word, int(count))]
    raise ErrmineError(f"a dictionary holds words, each with an optional count of 0 or more, not {item!r}")


@lru_cache(2)
def _from_json(text: str) -> Dictionary:
    return Dictionary((word, count) for word, count in json.loads(text))
