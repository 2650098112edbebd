"""What every feature group yields."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from errmine.features.words import keys_of
from errmine.hashing import Keys, chain


class Occurrences(NamedTuple):
    """Features of one text, with an entry for each time that a feature occurs.

    Counting reads only `keys`. The rest serves explanations and feature names.
    """

    keys: Keys
    places: Iterable[int]  # each entry's first word in the View
    name: Callable[[int], str]  # takes an entry's index, and gives its feature in words
    width: int = 1  # how many words each entry covers

    @classmethod
    def of_names(cls, names: Sequence[str], places: Iterable[int]) -> "Occurrences":
        """Features that are plain strings. This is the simplest way to write a group."""
        return cls(keys_of(names), places, names.__getitem__)


def runs(keys: Keys, longest: int) -> Iterator[tuple[int, Keys]]:
    """Each size from 1 to `longest`, with the keys of all the runs (n-grams) of that size."""
    run_keys = keys
    yield 1, run_keys
    for size in range(2, longest + 1):
        run_keys = chain(run_keys[:-1], keys[size - 1 :])
        yield size, run_keys
