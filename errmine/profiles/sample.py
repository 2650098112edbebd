"""A repeatable random sample of a stream, spread over writers: one item from each before any has a second.

Each writer and each item draws a lot, which is a hash of its name. The lowest lots are kept, so the sample does not
depend on the order of the stream.
"""

from collections import defaultdict
from hashlib import blake2b
from math import inf
from operator import itemgetter
from typing import Generic, TypeVar

Item = TypeVar("Item")


def lot(*names: object) -> int:
    """A number that looks random, but depends on nothing except the names: not on order, process or platform."""
    digest = blake2b(ascii(names).encode(), digest_size=8).digest()
    return int.from_bytes(digest)


class WriterSample(Generic[Item]):
    """Keeps `size` of the items that are added, and never holds more than twice as many."""

    __slots__ = ("_entries", "_highest_writer_lot", "_size")

    def __init__(self, size: int) -> None:
        self._size = size
        self._entries: list[tuple[int, int, Item]] = []  # a writer's lot, an item's lot, and the item
        self._highest_writer_lot: float = inf

    def may_accept(self, writer_lot: int) -> bool:
        """False if the sample is already filled by writers with lower lots, so this writer's items need not be made."""
        return writer_lot <= self._highest_writer_lot

    def add(self, writer_lot: int, item_lot: int, item: Item) -> None:
        """Offer an item to the sample."""
        self._entries.append((writer_lot, item_lot, item))
        if len(self._entries) >= 2 * self._size:
            self._trim()

    def absorb(self, other: "WriterSample[Item]") -> None:
        """Offer all of another sample's items to this one."""
        self._entries += other._entries

    def items(self) -> list[Item]:
        """The sample in the order drawn, so that its first few items are a sample too."""
        if len(self._entries) > 1:
            self._trim()
        return [item for _, _, item in self._entries]

    def _trim(self) -> None:
        """Keep each writer's first item, then each writer's second, and so on until there are `size`."""
        taken_from = defaultdict[int, int](int)
        with_turns = []
        for entry in sorted(self._entries, key=itemgetter(0, 1)):
            writer_lot = entry[0]
            with_turns.append((taken_from[writer_lot], entry))
            taken_from[writer_lot] += 1
        with_turns.sort(key=itemgetter(0))
        self._entries = [entry for _, entry in with_turns[: self._size]]
        if len(taken_from) >= self._size:
            self._highest_writer_lot = self._entries[-1][0]
