"""A document that is being corrected, in one pass or several."""

import io
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate

from errmine.corpus import formats
from errmine.corpus.errors import UnreadableError
from errmine.correction.layout import Span, Splice
from errmine.correction.splices import Splicer
from errmine.records import Analysis, Correction, Document, Finding, Markup


@dataclass(frozen=True)
class Draft:
    """A document as it stands after a pass of corrections."""

    original: Document
    current: Document
    dismissed: tuple[Span, ...] = ()  # the spans of `current` that the user has said are right, in text order
    applied: int = 0  # edits in all passes so far
    left: int = 0  # errors that the last pass could not correct
    is_settled: bool = False  # the last pass changed nothing, so another would not either

    @classmethod
    def first(cls, analysis: Analysis, dismissed: Iterable[Finding] = ()) -> "Draft":
        """The draft after the first pass. The words of the `dismissed` findings are left alone in every pass."""
        spans = tuple(sorted((finding.start, finding.end) for finding in dismissed))
        return cls(analysis.document, analysis.document, spans).revised(analysis)

    def revised(self, analysis: Analysis) -> "Draft":
        """The next draft, from an analysis of this one's text."""
        errors = [finding for finding in analysis.distinct_errors if not self._is_dismissed(finding)]
        splices, applied = Splicer(analysis).splices(errors)
        shifts = _Shifts(splices)
        text = _spliced(self.current.text, splices)
        return Draft(
            original=self.original,
            current=replace(self.current, text=text, markup=shifts.markup(analysis.document.markup), edits=None),
            dismissed=tuple(shifts.span(start, end) for start, end in self.dismissed),
            applied=self.applied + applied,
            left=len(errors) - applied,
            is_settled=not splices,
        )

    def for_next_pass(self) -> Document:
        """The document to analyse again. A text file's markup is read afresh, since an edit can add or move some."""
        draft = self.current
        file_format = formats.format_of(draft.source or "")
        if not (file_format and file_format.is_text and draft.markup and draft.text):
            return draft
        content = io.BytesIO(draft.text.encode(errors="replace"))
        with suppress(UnreadableError):
            (reread,) = formats.read(str(draft.source), content, formats.Options(encoding="utf-8"))
            if isinstance(reread, Document) and reread.text == draft.text:
                return replace(draft, markup=reread.markup)
        return draft

    def finished(self) -> Correction:
        """The result, if there is to be no further pass."""
        return Correction(self.original, self.current.text, self.applied, self.left)

    def _is_dismissed(self, finding: Finding) -> bool:
        """Whether the finding has the same span as a dismissed one, or overlaps it."""
        # Only the last two spans that start before the finding's end can reach it: a gap, and the words before it.
        stop = bisect_right(self.dismissed, (finding.end, finding.end))
        for start, end in self.dismissed[max(stop - 2, 0) : stop]:
            if (start, end) == (finding.start, finding.end) or (start < finding.end and finding.start < end):
                return True
        return False


class _Shifts:
    """Tells where the parts of a text are once splices have been made."""

    def __init__(self, splices: Sequence[Splice]) -> None:
        self._splices = splices
        self._ends = [splice.end for splice in splices]
        growths = (len(new) - (end - start) for start, end, new in splices)
        self._growth_after = [0, *accumulate(growths)]  # after no splice, one, two, and so on

    def span(self, start: int, end: int) -> Span:
        """A span's new offsets. Text that is inserted exactly at either edge falls outside it."""
        before_start = bisect_right(self._ends, start)
        before_end = bisect_left(self._ends, end)
        if before_end < len(self._splices) and self._splices[before_end].start < end:
            end = self._ends[before_end]  # that splice replaces the span's last characters, so the span takes it in
            before_end += 1
        if before_start < len(self._splices):
            start = min(start, self._splices[before_start].start)  # and likewise one that replaces its first
        new_start = start + self._growth_after[before_start]
        new_end = end + self._growth_after[before_end]
        return new_start, max(new_start, new_end)

    def markup(self, spans: Iterable[Markup]) -> tuple[Markup, ...]:
        """The markup at its new offsets. What stood for a character, as `&rsquo;` does, is gone if it was replaced."""
        surviving = [span for span in spans if not (span.reads_as and self._is_replaced(span))]
        return tuple(Markup(*self.span(span.start, span.end), span.kind, span.reads_as) for span in surviving)

    def _is_replaced(self, span: Markup) -> bool:
        following = bisect_right(self._ends, span.start)
        return following < len(self._splices) and self._splices[following].start < span.end


def _spliced(text: str, splices: Iterable[Splice]) -> str:
    """The text with the splices made. They must be in order, and must not overlap."""
    pieces, position = [], 0
    for start, end, new in splices:
        pieces += [text[position:start], new]
        position = end
    return "".join([*pieces, text[position:]])
