"""How many real training writers of each language made each error and used each phrase."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from errmine.classifier.results import Share
from errmine.features.arrays import Columns, Labels, numbered, one_hot
from errmine.features.counter import in_group, select

# The groups that evidence is cited from, and how many documents must have a feature for it to be kept.
CITED_GROUPS = {"slips": 2, "misspellings": 2, "grammar-errors": 2, "phrases": 8, "words": 8}


@dataclass(frozen=True)
class Usage:
    columns: Columns  # sorted
    users: NDArray[np.uint32]  # a row for each column, and a column for each language
    writers: dict[str, int]  # how many real writers each language had, in the order of `users`

    @classmethod
    def of(cls, counts: sparse.csr_array, languages: Labels, writers: Labels) -> "Usage":
        columns, documents = np.unique(counts.indices, return_counts=True)
        is_kept = np.any([in_group(columns, group) & (documents >= least) for group, least in CITED_GROUPS.items()], 0)
        names, language = np.unique(languages, return_inverse=True)
        # A writer who is labelled with two languages counts once in each.
        _, first_document, writer = np.unique(
            numbered(writers) * len(names) + language, return_index=True, return_inverse=True
        )
        documents_of_writer = sparse.csr_array((np.ones(len(writer), np.float32), (writer, np.arange(len(writer)))))
        has_used = (documents_of_writer @ select(counts, columns[is_kept])).sign()
        language_of_writer = one_hot(language[first_document]).astype(np.float32)
        totals = language_of_writer.sum(axis=0).astype(int).tolist()
        users = (has_used.T @ language_of_writer).astype(np.uint32)
        return cls(columns[is_kept], users, dict(zip(names.tolist(), totals, strict=True)))

    def shares(self, column: int, languages: Iterable[str]) -> dict[str, Share]:
        """Empty if the feature was too rare to be kept."""
        row = int(self.columns.searchsorted(column))
        if row == len(self.columns) or self.columns[row] != column:
            return {}
        users = dict(zip(self.writers, self.users[row].tolist(), strict=True))
        return {language: Share(users.get(language, 0), self.writers.get(language, 0)) for language in languages}
