"""Warn of labels that contradict each other across a run's documents."""

import logging

from errmine.labels import short_list
from errmine.records import Document, Failure

log = logging.getLogger("errmine")


class Clashes:
    """Notes ids that are used twice, and writers with two native languages."""

    def __init__(self) -> None:
        # Ids and writers are kept as hashes, since a corpus may be large.
        self._seen_ids: set[int] = set()
        self._language_of_writer: dict[int, str] = {}
        self._repeated_ids: dict[str, None] = {}  # in order of appearance
        self._writers_with_two_languages: dict[str, None] = {}

    def add(self, item: Document | Failure) -> None:
        """Compare an item with those before it."""
        if hash(item.id) in self._seen_ids:
            self._repeated_ids[item.id] = None
        self._seen_ids.add(hash(item.id))
        if isinstance(item, Document) and item.author and item.l1:
            first_language = self._language_of_writer.setdefault(hash(item.author), item.l1)
            if item.l1 != first_language:
                self._writers_with_two_languages[item.author] = None

    def report(self) -> None:
        """Log a warning for each kind of clash that was found."""
        if self._repeated_ids:
            log.warning("more than one document has the id %s", short_list(self._repeated_ids))
        if self._writers_with_two_languages:
            log.warning(
                "each is counted as one writer, but has two native languages: %s. "
                "If they are several people, give --author-column id",
                short_list(self._writers_with_two_languages),
            )
