"""Count a corpus in one pass: how often each document has each type, and optionally a sample of examples."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from errmine import labels
from errmine.languages import Languages
from errmine.profiles.design import Design
from errmine.profiles.examples import ExampleSource, Samples
from errmine.profiles.groups import Cell, cell_of
from errmine.profiles.types import Type, TypeColumns, counted_marks, types_of
from errmine.records import Analysis, Failure


class Entry(NamedTuple):
    """What is kept of a document once it has been counted."""

    id: str
    writer: str
    cell: Cell
    words: int
    errors: int
    l1: str | None
    author: str | None
    metadata: Mapping[str, str]
    controls: tuple[str, ...]  # its values in the design's `control` columns


@dataclass
class Tally:
    """A counted corpus."""

    entries: list[Entry]
    types: list[Type]
    counts: sparse.csr_array  # a row for each entry, and a column for each type
    samples: Mapping[Cell, Samples]
    overlaps: set[tuple[Type, ...]]  # each member lists the types that one finding counts toward
    failures: list[Failure]

    def add_types(self, types: Iterable[Type]) -> None:
        """Give a column of zeros to each of these types that no document has."""
        absent = [kind for kind in types if kind not in self.types]
        self.types += absent
        self.counts.resize(len(self.entries), len(self.types))


def count_corpus(
    results: Iterable[Analysis | Failure], design: Design, languages: Languages, with_examples: bool
) -> Tally:
    """Count each analysis as it comes. Of its text, only the sampled examples are kept."""
    entries, failures = list[Entry](), list[Failure]()
    columns, matrix = TypeColumns(), _GrowingMatrix()
    samples = defaultdict[Cell, Samples](Samples)
    overlaps = set[tuple[Type, ...]]()
    for result in results:
        if isinstance(result, Failure):
            failures.append(result)
            continue
        marks = counted_marks(result)
        error_marks = [mark for mark in marks if mark.findings[0].severity == "error"]
        entry = _entry(result, len(error_marks), design, languages)

        counts = Counter[int | None]([columns[kind] for mark in marks for kind in mark.types])
        usages = columns.of_usages(result)
        counts.update(usages)
        del counts[None]  # the tokens that count toward no type
        matrix.add_row(counts)
        for findings, types in error_marks:
            overlaps.update([types] if len(findings) == 1 else map(types_of, findings))
        if with_examples:
            source = ExampleSource(result, len(entries), samples[entry.cell])
            source.offer_marks(marks)
            source.offer_usages(usages, columns.types)
        entries.append(entry)
    return Tally(entries, columns.types, matrix.finished(len(columns.types)), samples, overlaps, failures)


def _entry(analysis: Analysis, errors: int, design: Design, languages: Languages) -> Entry:
    document = analysis.document
    return Entry(
        id=document.id,
        writer=document.writer,
        cell=cell_of(document, design, languages),
        words=analysis.word_count,
        errors=errors,
        l1=document.l1,
        author=document.author,
        metadata=document.metadata,
        controls=tuple(labels.value(document, column, languages) for column in design.control_columns),
    )


class _GrowingMatrix:
    """A sparse matrix that is built a row at a time, before the number of columns is known."""

    def __init__(self) -> None:
        self._values, self._columns = array("i"), array("i")
        self._row_ends = [0]

    def add_row(self, counts: Mapping[Any, int]) -> None:
        """`counts` has the row's values by their column."""
        self._columns.extend(counts)
        self._values.extend(counts.values())
        self._row_ends.append(len(self._values))

    def finished(self, width: int) -> sparse.csr_array:
        height = len(self._row_ends) - 1
        values = np.array(self._values, float)
        return sparse.csr_array((values, self._columns, self._row_ends), shape=(height, width))
