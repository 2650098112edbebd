"""Tracked changes. A teacher's corrections must not make an essay look faultless, so by default they are left out."""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from errmine.corpus.formats.paragraphs import Extract
from errmine.corpus.formats.source import Source, TrackedChanges
from errmine.records import Document

log = logging.getLogger("errmine")

# Whoever inserted this share of all the text wrote the essay with tracking on, and did not correct it.
_AUTHORS_SHARE = 0.8


@dataclass
class Revisions:
    """Decides which tracked changes are applied, and records who made them."""

    accept_all: bool = False
    author: str | None = None  # their changes are accepted even without `accept_all`
    revisers: dict[str, None] = field(default_factory=dict)  # in order of appearance
    _characters: Counter[str | None] = field(default_factory=Counter)  # by who inserted them, if anyone

    def shows(self, inserted_by: str | None, deleted_by: str | None, characters: int = 0) -> bool:
        """Whether some text is part of the document, given who inserted it and who deleted it. None means nobody.

        Its number of `characters` is counted for `main_writer`.
        """
        self._characters[inserted_by] += characters
        if inserted_by is None and deleted_by is None:
            return True
        self.revisers.update(dict.fromkeys(name for name in (inserted_by, deleted_by) if name is not None))
        is_inserted = inserted_by is None or self._accepts(inserted_by)
        is_deleted = deleted_by is not None and self._accepts(deleted_by)
        return is_inserted and not is_deleted

    def main_writer(self) -> str | None:
        """The reviser who inserted nearly all the text that was seen, if there is one."""
        enough = _AUTHORS_SHARE * self._characters.total()
        return next((name for name, count in self._characters.items() if count and count >= enough), None)

    def _accepts(self, reviser: str) -> bool:
        return self.accept_all or reviser == self.author


Extractor = Callable[[Revisions], Extract]


def extract(extractor: Extractor, tracked_changes: TrackedChanges) -> tuple[Extract, Revisions]:
    """Extract a file's text, with or without its tracked changes. Those of the essay's own writer always count."""
    revisions = Revisions(accept_all=tracked_changes == "accepted")
    extracted = extractor(revisions)
    author = revisions.main_writer()
    if tracked_changes == "original" and author is not None:
        revisions = Revisions(author=author)
        extracted = extractor(revisions)
    return extracted, revisions


def read_revised(source: Source, extractor: Extractor) -> Document:
    """Read a file as the user's options ask, and warn of what became of its tracked changes."""
    extracted, revisions = extract(extractor, source.options.tracked_changes)
    others = ", ".join(name or "someone unnamed" for name in revisions.revisers if name != revisions.author)
    if revisions.accept_all and others:
        log.warning("%s: read with the tracked changes by %s accepted", source.name, others)
    elif others:
        advice = "--tracked-changes accepted reads it with them"
        log.warning("%s: read as it was before the tracked changes by %s; %s", source.name, others, advice)
    if revisions.author is not None:
        log.warning("%s: read with the tracked changes by %s, who wrote most of it", source.name, revisions.author)
    return extracted.document(source.name)
