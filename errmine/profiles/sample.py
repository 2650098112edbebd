"""A seeded sample of a stream, spread over writers: one item from each before any has a second."""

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
    """Keeps `size` items, in bounded memory. The lowest lots win, so the order of the stream does not matter."""

    __slots__ = ("_entries", "_size", "last_writer")

    def __init__(self, size: int) -> None:
        self._size = size
        self._entries: list[tuple[int, int, Item]] = []
        self.last_writer: float = inf  # no item whose writer drew a higher lot can get in, so none need be made

    def add(self, writer_lot: int, item_lot: int, item: Item) -> None:
        self._entries.append((writer_lot, item_lot, item))
        if len(self._entries) >= 2 * self._size:
            self._trim()

    def absorb(self, other: "WriterSample[Item]") -> None:
        self._entries += other._entries

    def items(self) -> list[Item]:
        """In the order drawn, so that any first few are themselves a sample."""
        self._trim()
        return [item for _, _, item in self._entries]

    def _trim(self) -> None:
        rounds = defaultdict[int, int](int)
        dealt = []
        for entry in sorted(self._entries, key=itemgetter(0, 1)):
            writer = entry[0]
            dealt.append((rounds[writer], entry))
            rounds[writer] += 1
        dealt.sort(key=itemgetter(0))
        self._entries = [entry for _, entry in dealt[: self._size]]
        if len(rounds) >= self._size:
            self.last_writer = self._entries[-1][0]
