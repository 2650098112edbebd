"""Take some columns out of the hashed counts. SciPy's own indexing would allocate memory for all 2³⁰ of them."""

import numpy as np
from scipy import sparse

from errmine.features.arrays import Columns

_MIN_SLOTS_FOR_EACH_COLUMN = 4
_SHARED = -1


class Selector:
    """Takes the same columns, which must be sorted, out of many matrices.

    A column's low bits choose a slot in a table, which holds the column's place. That is a few times quicker than
    binary search, which is needed only where columns share a slot.
    """

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        slot_count = 1 << (_MIN_SLOTS_FOR_EACH_COLUMN * len(columns)).bit_length()
        self._low_bits = slot_count - 1
        slots = columns & self._low_bits
        places = np.arange(len(columns), dtype=np.int32)
        self._place_in_slot = np.zeros(slot_count, np.int32)
        self._place_in_slot[slots] = places
        was_overwritten = self._place_in_slot[slots] != places
        self._place_in_slot[slots[was_overwritten]] = _SHARED

    def select(self, counts: sparse.csr_array) -> sparse.csr_array:
        """A matrix with the rows of `counts`, and one column for each of `columns`."""
        shape = counts.shape[0], len(self.columns)
        if not len(self.columns):
            return sparse.csr_array(shape, dtype=counts.dtype)
        places = self._place_in_slot.take(counts.indices & self._low_bits)
        in_shared_slots = np.flatnonzero(places == _SHARED)
        places[in_shared_slots] = self.columns.searchsorted(counts.indices[in_shared_slots])

        # An entry in some other column has a place too, but finds a different column there.
        selected = np.flatnonzero(self.columns.take(places, mode="clip") == counts.indices)
        row_bounds = selected.searchsorted(counts.indptr).astype(np.int32)
        return sparse.csr_array((counts.data.take(selected), places.take(selected), row_bounds), shape)
