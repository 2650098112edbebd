"""32-bit keys for words and word sequences. Saved models hold these, so they must never change."""

from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint32]
_SHIFT, _MULTIPLIER = np.array(15, np.uint32), np.array(0x9E3779B1, np.uint32)  # NumPy would convert a scalar each time


def key(word: str) -> int:
    return crc32(word.encode(errors="replace"))


def chain(first: Keys, *rest: Keys) -> Keys:
    """The keys of sequences, from the keys of their words."""
    for following in rest:
        first = (first ^ (first >> _SHIFT)) * _MULTIPLIER + following
    return first
