"""Counts of words and word sequences, keyed by hash: compact, quick to open, and holding no text."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from errmine.hashing import Keys

_STEPS_PER_NAT = 8


class Counts:
    def __init__(self, keys: Keys, levels: NDArray[np.uint8]) -> None:
        self._keys, self._levels = keys, levels

    @classmethod
    def of(cls, keys: Keys, counts: NDArray[np.int64]) -> "Counts":
        keys, first = np.unique(keys, return_index=True)
        return cls(keys, np.rint(np.log1p(counts[first]) * _STEPS_PER_NAT).astype(np.uint8))

    @classmethod
    def load(cls, stem: Path) -> "Counts":
        return cls(np.load(f"{stem}-keys.npy"), np.load(f"{stem}-levels.npy"))

    def save(self, stem: Path) -> None:
        np.save(f"{stem}-keys.npy", self._keys)
        np.save(f"{stem}-levels.npy", self._levels)

    def log(self, keys: Keys) -> NDArray[np.float32]:
        """log(1 + count) for each key."""
        flat = keys.ravel()
        order = flat.argsort()  # searching in order is several times kinder to the processor's cache
        places = np.empty(len(flat), np.intp)
        places[order] = self._keys.searchsorted(flat[order]).clip(max=len(self._keys) - 1)
        levels: NDArray[np.uint8] = self._levels[places] * (self._keys[places] == flat)
        return levels.reshape(keys.shape).astype(np.float32) / np.float32(_STEPS_PER_NAT)

    def log_of(self, key: np.uint32) -> float:
        """The same for one key, without the cost of arrays."""
        place = min(int(self._keys.searchsorted(key)), len(self._keys) - 1)
        return int(self._levels[place]) / _STEPS_PER_NAT if self._keys[place] == key else 0

    def logs_of(self, keys: Keys) -> list[float]:
        """The same for a few keys, which are not worth sorting."""
        places = self._keys[:-1].searchsorted(keys)
        levels = self._levels[places] * (self._keys[places] == keys)
        return [level / _STEPS_PER_NAT for level in levels.tolist()]
