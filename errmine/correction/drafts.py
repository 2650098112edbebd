"""A document on its way to being corrected, through one reading or several."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from errmine.correction.splices import Splice, Splicer
from errmine.records import Analysis, Correction, Document, Finding, Markup

Span = tuple[int, int]


@dataclass(frozen=True)
class Draft:
    original: Document
    current: Document
    dismissed: tuple[Span, ...] = ()  # where the user has said that the text is right, in `current`
    applied: int = 0
    left: int = 0
    is_settled: bool = False  # the last reading changed nothing, so another would not either

    @classmethod
    def first(cls, analysis: Analysis, dismissed: Iterable[Finding] = ()) -> "Draft":
        """The draft after the first reading, which leaves the `dismissed` findings' words alone from now on."""
        spans = tuple(sorted((finding.start, finding.end) for finding in dismissed))
        return cls(analysis.document, analysis.document, spans).revised(analysis)

    def revised(self, analysis: Analysis) -> "Draft":
        """The next draft, from an analysis of this one's text."""
        errors = [finding for finding in analysis.distinct_errors if not self._is_dismissed(finding)]
        splices = Splicer(analysis).splices(errors)
        moved = _Offsets(splices)
        surviving = [span for span in self.current.markup if not (span.reads_as and moved.is_replaced(*span[:2]))]
        markup = tuple(Markup(*moved.span(span.start, span.end), span.kind, span.reads_as) for span in surviving)
        current = replace(self.current, text=_spliced(self.current.text, splices), markup=markup, edits=None)
        dismissed = tuple(moved.span(start, end) for start, end in self.dismissed)
        left = len(errors) - len(splices)
        return Draft(self.original, current, dismissed, self.applied + len(splices), left, is_settled=not splices)

    def finished(self) -> Correction:
        return Correction(self.original, self.current.text, self.applied, self.left)

    def _is_dismissed(self, finding: Finding) -> bool:
        index = bisect_right(self.dismissed, (finding.end, finding.end))
        nearest = self.dismissed[max(index - 2, 0) : index]
        span = finding.start, finding.end
        return any(span == (start, end) or (start < finding.end and finding.start < end) for start, end in nearest)


class _Offsets:
    """Where places in a text have moved to, once splices are made."""

    def __init__(self, splices: Sequence[Splice]) -> None:
        self._splices, self._ends = splices, [splice.end for splice in splices]
        self._growth = [0, *accumulate(len(new) - (end - start) for start, end, new in splices)]

    def span(self, start: int, end: int) -> Span:
        """Text that is inserted at a span's very edge falls outside it."""
        new_start = start + self._growth[bisect_right(self._ends, start)]
        ended = bisect_left(self._ends, end)
        ends_here = ended < len(self._splices) and self._splices[ended].start < self._ends[ended] == end
        return new_start, max(new_start, end + self._growth[ended + ends_here])

    def is_replaced(self, start: int, end: int) -> bool:
        index = bisect_right(self._ends, start)
        return index < len(self._splices) and self._splices[index].start < end


def _spliced(text: str, splices: Iterable[Splice]) -> str:
    pieces, position = [], 0
    for start, end, new in splices:
        pieces += [text[position:start], new]
        position = end
    return "".join([*pieces, text[position:]])
