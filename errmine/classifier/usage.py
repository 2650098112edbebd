"""How many real training writers of each language made each error and used each phrase."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from errmine.classifier.results import Share
from errmine.features.arrays import Columns, Labels, numbered
from errmine.features.counter import in_group, select

# The groups that evidence is cited from, and how many documents must have a feature for it to be kept.
CITED_GROUPS = {"slips": 2, "misspellings": 2, "grammar-errors": 2, "phrases": 8, "words": 8}


@dataclass(frozen=True)
class Usage:
    """A table of how many writers had each feature, which evidence is compared with."""

    columns: Columns  # sorted
    users: NDArray[np.uint32]  # a row for each column, and a column for each language
    writers: dict[str, int]  # how many real writers each language had, in the order of `users`

    @classmethod
    def of(cls, counts: sparse.csr_array, languages: Labels, writers: Labels) -> "Usage":
        """Count the users of each citable feature, given documents' counts, languages and writers."""
        columns, documents = np.unique(counts.indices, return_counts=True)
        is_kept = np.zeros(len(columns), bool)
        for group, least in CITED_GROUPS.items():
            is_kept |= in_group(columns, group) & (documents >= least)
        users, totals = [], {}
        for language in np.unique(languages).tolist():
            rows = np.flatnonzero(languages == language)
            writer = numbered(writers[rows])
            documents_of_writer = sparse.csr_array((np.ones(len(rows), np.float32), (writer, np.arange(len(rows)))))
            has_used = (documents_of_writer @ select(counts[rows], columns[is_kept])).sign()
            users.append(has_used.sum(axis=0))
            totals[language] = has_used.shape[0]
        return cls(columns[is_kept], np.stack(users, axis=1).astype(np.uint32), totals)

    def shares(self, column: int, languages: Iterable[str]) -> dict[str, Share]:
        """For each language, the share of its writers who had a feature. Empty if it was too rare to be kept."""
        row = int(self.columns.searchsorted(column))
        if row == len(self.columns) or self.columns[row] != column:
            return {}
        users = dict(zip(self.writers, self.users[row].tolist(), strict=True))
        return {language: Share(users.get(language, 0), self.writers.get(language, 0)) for language in languages}
