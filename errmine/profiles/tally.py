"""One pass over a corpus: a document-by-type matrix, and a bounded number of examples."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from errmine.profiles.concordance import sentence_span
from errmine.profiles.types import USAGE_LEVELS, Type, occurrences
from errmine.records import Analysis, Document

MAX_ERROR_EXAMPLES, MAX_USAGE_EXAMPLES = 100, 6


class Entry(NamedTuple):
    id: str
    group: str
    writer: str
    words: int
    errors: int


class Example(NamedTuple):
    id: str
    sentence: str
    start: int
    end: int


@dataclass
class Tally:
    entries: list[Entry]
    types: list[Type]
    counts: sparse.csr_array
    examples: dict[tuple[str, Type], list[Example]]


def tally(analyses: Iterable[Analysis], group_of: Callable[[Document], str], with_examples: bool) -> Tally:
    entries, columns = [], dict[Type, int]()
    examples = defaultdict[str, defaultdict[Type, list[Example]]](lambda: defaultdict(list))
    values, indices, row_ends = array("i"), array("i"), [0]
    for analysis in analyses:
        document, counts, sentences = analysis.document, dict[Type, int](), dict[tuple[int, int], str]()
        group = group_of(document)
        kept = examples[group]
        for kind, times, start, end in occurrences(analysis):
            counts[kind] = counts.get(kind, 0) + times
            if with_examples and len(kept[kind]) < (
                MAX_USAGE_EXAMPLES if kind.level in USAGE_LEVELS else MAX_ERROR_EXAMPLES
            ):
                first, stop = span = sentence_span(analysis, start, end)
                sentence = sentences.setdefault(span, document.text[first:stop])
                kept[kind].append(Example(document.id, sentence, start - first, end - first))
        entries.append(Entry(document.id, group, document.writer, analysis.word_count, len(analysis.errors)))
        indices.extend(columns.setdefault(kind, len(columns)) for kind in counts)
        values.extend(counts.values())
        row_ends.append(len(values))
    matrix = sparse.csr_array((np.array(values, float), indices, row_ends), shape=(len(entries), len(columns)))
    flat = {(group, kind): lines for group, kinds in examples.items() for kind, lines in kinds.items()}
    return Tally(entries, list(columns), matrix, flat)
