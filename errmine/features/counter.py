"""Count the features of analysed texts. Nothing is learned here, so it can be done once, outside the folds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from errmine.features.arrays import Columns, GrowingMatrix, Indices, Mask, Matrix
from errmine.features.groups import GROUPS
from errmine.features.occurrences import Occurrences
from errmine.features.view import View
from errmine.hashing import Keys
from errmine.records import Analysis, ErrmineError

# A column's top bits are its group's number, and the rest its key. Column 0 holds the text's length in words.
KEY_BITS = 25
GROUP_SLOTS = 32
COLUMNS = GROUP_SLOTS << KEY_BITS
GROUP_NUMBERS = {name: number for number, name in enumerate(GROUPS, 1)}


def in_group(columns: Columns, group: str) -> Mask:
    return np.asarray(columns >> KEY_BITS == GROUP_NUMBERS[group])


def columns_of(keys: Keys, group: str) -> Columns:
    return np.asarray((keys >> (32 - KEY_BITS)).view(np.int32) | GROUP_NUMBERS[group] << KEY_BITS)


def occurrences(view: View, groups: Iterable[str]) -> Iterator[tuple[str, Occurrences]]:
    """Each group's features. Read an item's `names` before taking the next item."""
    return ((group, found) for group in dict.fromkeys(groups) for found in GROUPS[group].extract(view))


@dataclass(eq=False)
class FeatureCounter:
    """Turns Analyses into a sparse matrix of counts, with a column for every possible feature."""

    groups: Sequence[str] = tuple(GROUPS)
    mask_names: bool = True

    def transform(self, X: Iterable[Analysis]) -> sparse.csr_array:
        return self.pooled([analysis] for analysis in X)

    def pooled(self, sets_of_texts: Iterable[Iterable[Analysis]]) -> sparse.csr_array:
        """A row for each set of texts, with their counts added up."""
        rows = GrowingMatrix(COLUMNS)
        for analyses in sets_of_texts:
            occurring = np.concatenate(list(map(self._occurring_columns, analyses)))
            distinct, times = np.unique(occurring, return_counts=True)
            rows.add(times, distinct, [len(distinct)])
        return rows.finished()

    def names(self, analysis: Analysis) -> Iterator[tuple[int, str]]:
        """The column and the name, such as `phrases: am agree`, of every feature in a text."""
        yield 0, "length"
        for group, found in occurrences(View(analysis, self.mask_names), self.groups):
            columns = columns_of(found.keys, group).tolist()
            yield from ((column, f"{group}: {name}") for column, name in zip(columns, found.names, strict=False))

    def _occurring_columns(self, analysis: Analysis) -> Columns:
        """A column for each occurrence of a feature, and column 0 for each word."""
        if len(analysis.tags) != len(analysis.tokens):
            raise ErrmineError("the classifier needs parts of speech, which tagging only spelling does not give")
        view = View(analysis, self.mask_names)
        columns = [columns_of(found.keys, group) for group, found in occurrences(view, self.groups)]
        return np.concatenate([np.zeros(max(analysis.word_count, 1), np.int32), *columns])


def lengths(counts: sparse.csr_array) -> Matrix:
    """Each document's number of words."""
    return np.asarray(counts.data[counts.indptr[:-1]])


def row_of_entries(matrix: sparse.csr_array) -> Indices:
    """The row that each stored value is in."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def select(counts: sparse.csr_array, vocabulary: Columns) -> sparse.csr_array:
    """The given columns, which are sorted. SciPy's own indexing would allocate for all the possible ones."""
    places = vocabulary.searchsorted(counts.indices).astype(np.int32)
    known = np.flatnonzero(vocabulary.take(places, mode="clip") == counts.indices) if len(vocabulary) else places[:0]
    row_ends = known.searchsorted(counts.indptr).astype(np.int32)
    return sparse.csr_array((counts.data[known], places[known], row_ends), (counts.shape[0], len(vocabulary)))
