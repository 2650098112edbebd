"""M2, as ERRANT's `errant_compare` reads it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from errmine.detect.tokens import tokenize, touched
from errmine.records import Analysis, Failure, Finding
from errmine.render.plain import visible

_NO_EDIT = "A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0"


def findings(items: Iterable[Analysis | Failure]) -> Iterator[str]:
    """A block for each sentence. M2 has one edit for a span, so a word with two slips takes the first one's code."""
    for item in items:
        if isinstance(item, Analysis):
            yield from _blocks(item)


def _blocks(analysis: Analysis) -> Iterator[str]:
    tokens = analysis.tokens
    spans = {finding: _token_span(analysis, finding) for finding in analysis.distinct_errors}
    # An edit can't leave its sentence, so sentences that one edit reaches into are written as one.
    inside_an_edit = {at for span in spans.values() for at in span[1:]}
    starts = [start for start in tokens.sentence_starts if start not in inside_an_edit]
    edits = defaultdict[int, list[str]](list)
    for finding, span in spans.items():
        host = span.start if span else bisect_right(tokens.starts, finding.start) - 1
        start = starts[max(bisect_right(starts, host) - 1, 0)] if starts else 0
        if edit := _edit(analysis, finding, span, start):
            edits[start].append(edit)
    for start, stop in pairwise([*starts, len(tokens)]):
        words = visible(" ".join(tokens.forms[start:stop]))
        yield "\n".join([f"S {words}", *(edits[start] or [_NO_EDIT])]) + "\n\n"


def _token_span(analysis: Analysis, finding: Finding) -> range:
    if finding.original.strip():
        return touched(analysis.tokens, finding.start, finding.end)
    gap = bisect_left(analysis.tokens.starts, finding.start)
    return range(gap, gap)


def _edit(analysis: Analysis, finding: Finding, span: range, sentence_start: int) -> str | None:
    """An edit's line. None if only spaces change, which a tokenized sentence can't show."""
    text, tokens = analysis.document.text, analysis.tokens
    words = tokens.forms[span.start : span.stop]
    if finding.suggestion is None:
        kind, corrected = "UNK", words  # ERRANT counts it for detection, and not for correction
    else:
        meant = finding.suggestion
        if span:  # the finding may be only a part of a compound
            meant = text[tokens.starts[span[0]] : finding.start] + meant + text[finding.end : tokens.ends[span[-1]]]
        corrected = tokenize(meant).forms
        if corrected == words:
            return None
        action = "M" if not span else "R" if corrected else "U"
        kind = f"{action}:{finding.code}"
    offsets = f"{span.start - sentence_start} {span.stop - sentence_start}"
    correction = visible(" ".join(corrected)).replace("|", "¦")
    return f"A {offsets}|||{kind}|||{correction}|||REQUIRED|||{finding.code}|||0"
