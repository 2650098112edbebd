"""Keep a bounded, random sample of each type's occurrences, spread over the writers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from errmine.excerpts import sentence_span
from errmine.profiles.sample import WriterSample, lot
from errmine.profiles.types import USAGE_LEVELS, CountedMark, Span, Type, usage_span
from errmine.records import Analysis

MAX_ERROR_EXAMPLES, MAX_USAGE_EXAMPLES = 100, 6
_CONTEXT = 400  # characters: enough that nearly every example is a whole sentence, which other examples can share


class Occurrence(NamedTuple):
    """One example of a type. `offset`, `start` and `end` are offsets in the document."""

    document: int  # its index in the tally's entries
    sentence: str
    offset: int  # where the sentence starts
    start: int
    end: int
    mark: CountedMark | None  # None for usage

    @property
    def span_in_sentence(self) -> Span:
        """`start` and `end`, as offsets in the sentence."""
        return self.start - self.offset, self.end - self.offset


class Samples(dict[Type, WriterSample[Occurrence]]):
    """A sample for each type. An empty one is made on first use."""

    def __missing__(self, kind: Type) -> WriterSample[Occurrence]:
        self[kind] = WriterSample(MAX_USAGE_EXAMPLES if kind.level in USAGE_LEVELS else MAX_ERROR_EXAMPLES)
        return self[kind]


class ExampleSource:
    """One document, which offers its occurrences to the samples. Each is made only if a sample could accept it."""

    def __init__(self, analysis: Analysis, index: int, samples: Samples) -> None:
        self._analysis, self._index, self._samples = analysis, index, samples
        self._writer_lot = lot(analysis.document.writer)
        self._sentences: dict[Span, str] = {}  # so that the examples from one sentence share one string

    def offer_marks(self, marks: Iterable[CountedMark]) -> None:
        """Offer every error and note to the sample of each of its types."""
        for mark in marks:
            samples = [self._samples[kind] for kind in mark.types]
            accepting = [sample for sample in samples if sample.may_accept(self._writer_lot)]
            if not accepting:
                continue
            span = mark.findings[0].start, mark.findings[0].end
            occurrence, its_lot = self._occurrence(span, mark), lot(self._analysis.document.id, span)
            for sample in accepting:
                sample.add(self._writer_lot, its_lot, occurrence)

    def offer_usages(self, usages: Sequence[int | None], types: Sequence[Type]) -> None:
        """Offer one occurrence of each usage: its last before a random point, or else its last of all.

        `usages` is the result of `TypeColumns.of_usages`, and `types` has the type of each column.
        """
        tokens = self._analysis.tokens
        document_lot = lot(self._analysis.document.id, "document")
        random_point = document_lot % (len(tokens) + 1)
        last_of_all = {column: place for place, column in enumerate(usages)}
        last_before_point = {column: place for place, column in enumerate(usages[:random_point])}
        for column, place in (last_of_all | last_before_point).items():
            if column is None:
                continue
            sample = self._samples[types[column]]
            if sample.may_accept(self._writer_lot):
                sample.add(self._writer_lot, document_lot, self._occurrence(usage_span(tokens, place), None))

    def _occurrence(self, span: Span, mark: CountedMark | None) -> Occurrence:
        first, stop = sentence_span(self._analysis, *span, _CONTEXT)
        sentence = self._sentences.setdefault((first, stop), self._analysis.document.text[first:stop])
        return Occurrence(self._index, sentence, first, *span, mark)
