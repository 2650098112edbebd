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
    if not tokens:
        return
    spans = {finding: _token_span(analysis, finding) for finding in analysis.distinct_errors}
    # An edit can't leave its sentence, so sentences that one edit reaches into are written as one.
    inside_an_edit = {at for span in spans.values() for at in span[1:]}
    sentence_starts = [start for start in tokens.sentence_starts if start not in inside_an_edit]

    edits_by_sentence = defaultdict[int, list[str]](list)
    for finding, span in spans.items():
        # A gap belongs to the token that it touches, so a missing full stop stays in the sentence that it ends.
        token = span.start if span else bisect_right(tokens.starts, finding.start) - 1
        sentence_start = sentence_starts[max(bisect_right(sentence_starts, token) - 1, 0)]
        if edit := _edit(analysis, finding, span, sentence_start):
            edits_by_sentence[sentence_start].append(edit)

    for start, stop in pairwise([*sentence_starts, len(tokens)]):
        words = visible(" ".join(tokens.forms[start:stop]))
        lines = [f"S {words}", *(edits_by_sentence[start] or [_NO_EDIT])]
        yield "\n".join(lines) + "\n\n"


def _token_span(analysis: Analysis, finding: Finding) -> range:
    """The tokens that a finding replaces. For a gap or a space, an empty range at that place."""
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
        kind = f"{_operation(words, corrected)}:{finding.code}"
    offsets = f"{span.start - sentence_start} {span.stop - sentence_start}"
    correction = visible(" ".join(corrected)).replace("|", "¦")  # bars separate the fields
    return f"A {offsets}|||{kind}|||{correction}|||REQUIRED|||{finding.code}|||0"


def _operation(words: list[str], corrected: list[str]) -> str:
    """ERRANT's letter for an edit: M for missing, U for unnecessary, or R for replaced."""
    if not words:
        return "M"
    return "R" if corrected else "U"
