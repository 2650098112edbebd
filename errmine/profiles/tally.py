"""One pass over a corpus: a document-by-type matrix, and a bounded sample of each type's occurrences."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from scipy import sparse

from errmine.excerpts import sentence_span
from errmine.profiles.groups import Cell
from errmine.profiles.sample import WriterSample, lot
from errmine.profiles.types import USAGE_LEVELS, Mark, Span, Type, marks, types_of, usage_span, usages
from errmine.records import Analysis, Document, Failure

MAX_ERROR_EXAMPLES, MAX_USAGE_EXAMPLES = 100, 6
_CONTEXT = 400  # characters: enough that nearly every example is a whole sentence, which others can share


class Entry(NamedTuple):
    """What is kept of a document."""

    id: str
    writer: str
    cell: Cell
    words: int
    errors: int
    l1: str | None
    author: str | None
    metadata: Mapping[str, str]
    controls: tuple[str, ...]


class Occurrence(NamedTuple):
    document: int  # its place among the entries
    sentence: str
    offset: int  # of the sentence. Like `start` and `end`, it indexes the document
    start: int
    end: int
    mark: Mark | None  # None for usage


class Samples(dict[Type, WriterSample[Occurrence]]):
    def __missing__(self, kind: Type) -> WriterSample[Occurrence]:
        self[kind] = WriterSample(MAX_USAGE_EXAMPLES if kind.level in USAGE_LEVELS else MAX_ERROR_EXAMPLES)
        return self[kind]


@dataclass
class Tally:
    entries: list[Entry] = field(default_factory=list)
    types: list[Type] = field(default_factory=list)
    counts: sparse.csr_array = field(init=False)  # entries by types
    samples: defaultdict[Cell, Samples] = field(default_factory=partial(defaultdict, Samples))
    overlaps: set[tuple[Type, ...]] = field(default_factory=set)  # types that count one and the same finding
    failures: list[Failure] = field(default_factory=list)


def tally(
    results: Iterable[Analysis | Failure],
    cell_of: Callable[[Document], Cell],
    controls_of: Callable[[Document], tuple[str, ...]],
    with_examples: bool,
) -> Tally:
    counted, columns = Tally(), defaultdict[Type, int](count().__next__)
    values, indices, row_ends = array("i"), array("i"), [0]
    for result in results:
        if isinstance(result, Failure):
            counted.failures.append(result)
            continue
        document, found, used = result.document, marks(result), usages(result)
        cell = cell_of(document)
        if with_examples:
            _offer_examples(result, len(counted.entries), found, used, counted.samples[cell])
        counted.entries.append(_entry(result, cell, controls_of(document)))
        counted.overlaps.update(map(types_of, result.errors))

        counts = Counter(chain(*(mark.types for mark in found), filter(None, used)))
        indices.extend(map(columns.__getitem__, counts))
        values.extend(counts.values())
        row_ends.append(len(values))
    counted.types = list(columns)
    shape = len(counted.entries), len(columns)
    counted.counts = sparse.csr_array((np.array(values, float), indices, row_ends), shape=shape)
    return counted


def _entry(analysis: Analysis, cell: Cell, controls: tuple[str, ...]) -> Entry:
    document = analysis.document
    return Entry(
        id=document.id,
        writer=document.writer,
        cell=cell,
        words=analysis.word_count,
        errors=len(analysis.distinct_errors),
        l1=document.l1,
        author=document.author,
        metadata=document.metadata,
        controls=controls,
    )


def _offer_examples(analysis: Analysis, number: int, found: list[Mark], used: list[Type | None], kept: Samples) -> None:
    """Every error may become an example, and of each usage one in a text."""
    document = analysis.document
    writer_lot, document_lot = lot(document.writer), lot(document.id, "document")

    @cache  # so that the examples from one sentence share its text
    def text_of(first: int, stop: int) -> str:
        return document.text[first:stop]

    def occurrence(span: Span, mark: Mark | None) -> Occurrence:
        first, stop = sentence_span(analysis, *span, _CONTEXT)
        return Occurrence(number, text_of(first, stop), first, *span, mark)

    for mark in found:
        if samples := [kept[kind] for kind in mark.types if writer_lot <= kept[kind].last_writer]:
            span = mark.findings[0].start, mark.findings[0].end
            example, example_lot = occurrence(span, mark), lot(document.id, span)
            for sample in samples:
                sample.add(writer_lot, example_lot, example)

    # Each usage is taken where it last occurs before a random point, or else where it last occurs at all.
    point = document_lot % (len(analysis.tokens) + 1)
    places = dict(zip(used, count())) | dict(zip(used[:point], count()))
    for usage, place in places.items():
        if usage and writer_lot <= kept[usage].last_writer:
            kept[usage].add(writer_lot, document_lot, occurrence(usage_span(analysis.tokens, place), None))
