"""32-bit keys for words and word sequences. Saved models hold these keys, so the functions must never change."""

from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint32]
# These are arrays because NumPy would convert a Python number again on every call.
_SHIFT = np.array(15, np.uint32)
_MULTIPLIER = np.array(0x9E3779B1, np.uint32)


def key(word: str) -> int:
    """The key of one string."""
    return crc32(word.encode(errors="replace"))


def chain(first: Keys, *rest: Keys) -> Keys:
    """The keys of sequences, given the keys of their first words, of their second words, and so on."""
    keys = first
    for following in rest:
        mixed = (keys ^ (keys >> _SHIFT)) * _MULTIPLIER
        keys = mixed + following
    return keys
