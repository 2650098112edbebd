"""Cuts a stream into lists that hold about the same amount of text."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from errmine.records import Analysis, Document, Failure

Item = TypeVar("Item", bound=Document | Analysis | Failure)
_MAX_DOCUMENTS = 200


def batches(items: Iterable[Item], characters: int) -> Iterator[list[Item]]:
    """Group items in order, closing a group once it has so many characters or too many documents."""
    batch, size = list[Item](), 0
    for item in items:
        batch.append(item)
        document = item.document if isinstance(item, Analysis) else item
        size += len(document.text) if isinstance(document, Document) else 0
        if size >= characters or len(batch) >= _MAX_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
