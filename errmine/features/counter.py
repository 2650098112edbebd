"""Count the features of analysed texts. Nothing is learned here, so it can be done once, outside the folds.

The counts are a sparse matrix with a row for each text and 2³⁰ columns. A column's top five bits are the number of
its feature's group, and the others are the top bits of the feature's key. Column 0 holds the text's length in words.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from errmine.features.arrays import Columns, GrowingMatrix, Mask, Matrix
from errmine.features.groups import GROUPS
from errmine.features.occurrences import Occurrences
from errmine.features.selection import Selector
from errmine.features.view import View
from errmine.hashing import Keys
from errmine.records import Analysis, ErrmineError

KEY_BITS = 25
GROUP_SLOTS = 32  # slot 0 is the length's, so there can be 31 groups
COLUMNS = GROUP_SLOTS << KEY_BITS
GROUP_NUMBERS = {name: number for number, name in enumerate(GROUPS, 1)}
_DROPPED_BITS = 32 - KEY_BITS


@dataclass(eq=False)
class FeatureCounter:
    """Turns Analyses into a sparse matrix of counts, with a column for every possible feature."""

    groups: Sequence[str] = tuple(GROUPS)
    mask_names: bool = True

    def transform(self, X: Iterable[Analysis]) -> sparse.csr_array:
        """A row of counts for each text."""
        return self.pooled([analysis] for analysis in X)

    def pooled(self, sets_of_texts: Iterable[Iterable[Analysis]]) -> sparse.csr_array:
        """A row for each set of texts, with their counts added up."""
        if unknown := [group for group in self.groups if group not in GROUPS]:
            raise ErrmineError(f"there is no feature group {unknown[0]!r}, only {', '.join(GROUPS)}")
        rows = GrowingMatrix(COLUMNS)
        for analyses in sets_of_texts:
            occurring = np.concatenate([self._occurring_columns(analysis) for analysis in analyses])
            columns, counts = np.unique(occurring, return_counts=True)
            rows.add(counts, columns, [len(columns)])
        return rows.finished()

    def names(self, analysis: Analysis, wanted: Iterable[int]) -> dict[int, str]:
        """The names, such as `phrases: am agree`, of those wanted columns that a text has."""
        unnamed = set(wanted)
        names = {0: "length"} if 0 in unnamed else {}
        for group, found in occurrences(View(analysis, self.mask_names), self.groups):
            for at, column in enumerate(columns_of(found.keys, group).tolist()):
                if column in unnamed:
                    unnamed.remove(column)
                    names[column] = f"{group}: {found.name(at)}"
        return names

    def _occurring_columns(self, analysis: Analysis) -> Columns:
        """A column for each occurrence of a feature, and column 0 for each word."""
        if len(analysis.tags) != len(analysis.tokens):
            raise ErrmineError("the classifier needs parts of speech, which tagging only spelling does not give")
        # Every row stores a length, even a text without words.
        parts = [np.zeros(max(analysis.word_count, 1), np.uint32)]
        offsets = [0]
        for group, found in occurrences(View(analysis, self.mask_names), self.groups):
            parts.append(found.keys)
            offsets.append(GROUP_NUMBERS[group] << KEY_BITS)
        sizes = [len(keys) for keys in parts]
        return _columns(np.concatenate(parts), np.array(offsets, np.int32).repeat(sizes))


def occurrences(view: View, groups: Iterable[str]) -> Iterator[tuple[str, Occurrences]]:
    """The features of a text, each batch with its group's name. A group that is named twice is counted once."""
    for group in dict.fromkeys(groups):
        for found in GROUPS[group].extract(view):
            yield group, found


def columns_of(keys: Keys, group: str) -> Columns:
    """The columns in which a group's features are counted, given their keys."""
    return _columns(keys, GROUP_NUMBERS[group] << KEY_BITS)


def _columns(keys: Keys, group_offsets: Columns | int) -> Columns:
    within_group = (keys >> _DROPPED_BITS).view(np.int32)
    return np.asarray(within_group | group_offsets)


def group_numbers(columns: Columns) -> Columns:
    """The number of each column's group."""
    return np.asarray(columns >> KEY_BITS)


def in_group(columns: Columns, group: str) -> Mask:
    """Which of the columns belong to a group."""
    return np.asarray(group_numbers(columns) == GROUP_NUMBERS[group])


def lengths(counts: sparse.csr_array) -> Matrix:
    """Each document's number of words, which is the first value in its row."""
    return np.asarray(counts.data[counts.indptr[:-1]])


def select(counts: sparse.csr_array, vocabulary: Columns) -> sparse.csr_array:
    """The counts in some columns, which must be sorted."""
    return Selector(vocabulary).select(counts)
