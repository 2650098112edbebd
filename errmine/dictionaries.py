"""Read the user's dictionaries: words to accept and to suggest, each with how common it is."""

from collections import Counter
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

from errmine.records import ErrmineError

Entry = tuple[str, int]  # a word as the user wrote it, and its count
Dictionary = tuple[Entry, ...]  # sorted, with each word once


def as_dictionary(given: object) -> Dictionary:
    """Merge whatever `Settings(dictionary=...)` was given. The counts of a word that is given twice are added.

    `given` is a file's path, a mapping of words to counts, or a collection of words, (word, count) pairs and Paths.
    """
    if isinstance(given, str | PathLike):
        given = [Path(given)]
    if not isinstance(given, Iterable):
        raise ErrmineError(f"a dictionary is a file's path, or words with optional counts, not {given!r}")
    counts = Counter[str]()
    for item in given.items() if isinstance(given, Mapping) else given:
        for word, count in _entries_of(item):
            counts[word] += count
    return tuple(sorted(counts.items()))


def read_dictionary(path: Path) -> list[Entry]:
    """The entries of a text file that has a word on each line, and optionally its count after it."""
    from errmine.corpus.decoding import decode

    try:
        lines = decode(path.read_bytes()).splitlines()
    except ErrmineError as error:
        raise ErrmineError(f"{path}: {error}") from error
    rows = (line.split() for line in lines if line.strip())
    return [(row[0], int(row[-1]) if row[-1].isdecimal() else 1) for row in rows]


def _entries_of(item: object) -> list[Entry]:
    match item:
        case PathLike():
            return read_dictionary(Path(item))
        case str(word):
            return [(word, 1)]
        case (str(word), int(count)):
            return [(word, count)]
    raise ErrmineError(f"a dictionary holds words, each with an optional whole-number count, not {item!r}")
