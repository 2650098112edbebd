"""What every group of features yields."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from errmine.hashing import Keys, chain


class Occurrences(NamedTuple):
    """Features of one text, with one entry for each time that a feature occurs. Counting reads only `keys`."""

    keys: Keys
    first: Iterable[int]  # each one's first word in the View
    names: Iterable[str]  # each feature in words; lazy, since few callers need them
    width: int = 1  # how many words each one covers


def runs(keys: Keys, longest: int) -> Iterator[tuple[int, Keys]]:
    """Each length from 1 to `longest`, with the keys of all the runs of that length."""
    run = keys
    yield 1, run
    for size in range(2, longest + 1):
        run = chain(run[:-1], keys[size - 1 :])
        yield size, run
