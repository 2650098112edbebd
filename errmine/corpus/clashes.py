"""Labels that contradict each other across a run's documents."""

import logging

from errmine.labels import short_list
from errmine.records import Document, Failure

log = logging.getLogger("errmine")


class Clashes:
    """Notes ids that are used twice, and writers with two native languages. Keeps hashes, as a corpus may be large."""

    def __init__(self) -> None:
        self._ids = set[int]()
        self._languages = dict[int, str]()
        self._repeated_ids = dict[str, None]()
        self._doubtful_writers = dict[str, None]()

    def add(self, item: Document | Failure) -> None:
        if hash(item.id) in self._ids:
            self._repeated_ids[item.id] = None
        self._ids.add(hash(item.id))
        if isinstance(item, Failure) or not (item.author and item.l1):
            return
        if self._languages.setdefault(hash(item.author), item.l1) != item.l1:
            self._doubtful_writers[item.author] = None

    def report(self) -> None:
        if self._repeated_ids:
            log.warning("more than one document has the id %s", short_list(self._repeated_ids))
        if self._doubtful_writers:
            log.warning(
                "each is counted as one writer, but has two native languages: %s. "
                "If they are several people, give --author-column id",
                short_list(self._doubtful_writers),
            )
