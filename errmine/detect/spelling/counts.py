"""Counts of words and word sequences, keyed by hash: compact, quick to open, and holding no text."""

from bisect import bisect_left
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from errmine.detect.spelling.dictionary import FOLDER
from errmine.hashing import Keys, key

_LEVELS_PER_NAT = 8  # a count is stored in one byte, as its logarithm in eighths
_KEY_BITS = 32
_STEPS_IN_BUCKET = 3  # enough to find all but about one key in a hundred
_KEYS_WORTH_BUCKETS = 1_500  # with fewer, as in one essay, making the buckets would take longer than they save


class Counts:
    """A table of sorted keys, and for each its level: log(1 + count), rounded."""

    def __init__(self, keys: Keys, levels: NDArray[np.uint8]) -> None:
        self._keys, self._levels = keys, levels

    @classmethod
    def of(cls, keys: Keys, counts: NDArray[np.int64]) -> "Counts":
        """Make a table. A key that is given twice keeps its first count."""
        unique_keys, first_places = np.unique(keys, return_index=True)
        levels = np.rint(np.log1p(counts[first_places]) * _LEVELS_PER_NAT)
        return cls(unique_keys, levels.astype(np.uint8))

    @classmethod
    def load(cls, stem: Path) -> "Counts":
        """Read the two files whose names begin with `stem`."""
        return cls(np.load(f"{stem}-keys.npy"), np.load(f"{stem}-levels.npy"))

    def save(self, stem: Path) -> None:
        """Write two files whose names begin with `stem`."""
        np.save(f"{stem}-keys.npy", self._keys)
        np.save(f"{stem}-levels.npy", self._levels)

    def log_count(self, text: str) -> float:
        """log(1 + count) for one string, which is 0 if the table lacks it."""
        keys, wanted = self._keys.data, key(text)
        place = bisect_left(keys, wanted)
        is_listed = place < len(keys) and keys[place] == wanted
        return self._levels.data[place] / _LEVELS_PER_NAT if is_listed else 0

    def log_counts(self, keys: Keys) -> NDArray[np.float32]:
        """log(1 + count) for each key, in an array of the same shape."""
        wanted = keys.ravel()
        places = self._places(wanted)
        is_listed = self._keys.take(places, mode="clip") == wanted
        levels: NDArray[np.uint8] = self._levels.take(places, mode="clip") * is_listed
        return levels.reshape(keys.shape).astype(np.float32) / np.float32(_LEVELS_PER_NAT)

    def _places(self, wanted: Keys) -> NDArray[np.intp]:
        """Where each key is, or would be.

        A binary search of a large table waits for memory at every step. Hashes are evenly spread, so it is several
        times quicker to start at the first key that has the same top bits, and step forward.
        """
        if len(wanted) < _KEYS_WORTH_BUCKETS:
            return self._keys.searchsorted(wanted)
        places = self._bucket_starts.take(wanted >> self._bits_below_bucket).astype(np.intp)
        for _ in range(_STEPS_IN_BUCKET):
            places += self._keys.take(places, mode="clip") < wanted
        unfinished = np.flatnonzero(self._keys.take(places, mode="clip") < wanted)
        places[unfinished] = self._keys.searchsorted(wanted[unfinished])
        return places

    @property
    def _bits_below_bucket(self) -> int:
        """The shift that leaves one or two keys in a bucket, on average."""
        return _KEY_BITS - max(len(self._keys).bit_length() - 1, 1)

    @cached_property
    def _bucket_starts(self) -> NDArray[np.int32]:
        bucket_count = 1 << (_KEY_BITS - self._bits_below_bucket)
        sizes = np.bincount(self._keys >> self._bits_below_bucket, minlength=bucket_count).astype(np.int32)
        starts: NDArray[np.int32] = sizes.cumsum(dtype=np.int32) - sizes
        return starts


@cache
def bundled(name: str) -> Counts:
    """One of the tables in lexicons/spelling, read once."""
    return Counts.load(FOLDER / name)
