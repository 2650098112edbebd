"""One pass over a corpus: a document-by-type matrix, and a bounded number of examples."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import chain, count
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from scipy import sparse

from errmine.profiles.concordance import sentence_span
from errmine.profiles.types import Span, Type, errors, usage_span, usages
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
    entries, columns = [], defaultdict[Type, int](count().__next__)
    examples = defaultdict[str, defaultdict[Type, list[Example]]](lambda: defaultdict(list))
    values, indices, row_ends = array("i"), array("i"), [0]
    for analysis in analyses:
        document, found, used = analysis.document, errors(analysis), usages(analysis)
        group, counts = group_of(document), Counter(chain(map(itemgetter(0), found), filter(None, used)))
        if with_examples:
            _keep_examples(analysis, found, used, examples[group])
        entries.append(Entry(document.id, group, document.writer, analysis.word_count, len(analysis.errors)))
        indices.extend(map(columns.__getitem__, counts))
        values.extend(counts.values())
        row_ends.append(len(values))
    matrix = sparse.csr_array((np.array(values, float), indices, row_ends), shape=(len(entries), len(columns)))
    flat = {(group, kind): lines for group, kinds in examples.items() for kind, lines in kinds.items()}
    return Tally(entries, list(columns), matrix, flat)


def _keep_examples(
    analysis: Analysis, found: list[tuple[Type, Span]], used: list[Type | None], kept: dict[Type, list[Example]]
) -> None:
    """Every error may be an example, and of each usage the text's last."""
    document, sentences = analysis.document, dict[Span, str]()

    @cache
    def example(start: int, end: int) -> Example:
        first, stop = span = sentence_span(analysis, start, end)
        return Example(document.id, sentences.setdefault(span, document.text[first:stop]), start - first, end - first)

    for kind, span in found:
        if len(lines := kept[kind]) < MAX_ERROR_EXAMPLES:
            lines.append(example(*span))
    for usage, place in dict(zip(used, count())).items():
        if usage and len(lines := kept[usage]) < MAX_USAGE_EXAMPLES:
            lines.append(example(*usage_span(analysis.tokens, place)))
