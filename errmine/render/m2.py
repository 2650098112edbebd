"""M2, as ERRANT's `errant_compare` reads it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator

from errmine.detect.tokens import tokenize, touched
from errmine.records import Analysis, Failure, Finding
from errmine.render.plain import visible

_NO_EDIT = "A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0"


def findings(items: Iterable[Analysis | Failure]) -> Iterator[str]:
    for analysis in (item for item in items if isinstance(item, Analysis)):
        tokens, by_sentence = analysis.tokens, defaultdict[int, list[tuple[range, Finding]]](list)
        # M2 has one edit for a span, so a word with two slips takes the code of the first.
        for finding in {(f.start, f.end): f for f in reversed(analysis.errors)}.values():
            gap = bisect_left(tokens.starts, finding.start)
            span = touched(tokens, finding.start, finding.end) if finding.original else range(gap, gap)
            host = span.start if span else bisect_right(tokens.starts, finding.start) - 1
            by_sentence[max(bisect_right(tokens.sentence_starts, host) - 1, 0)].append((span, finding))
        for number, sentence in enumerate(tokens.sentences()):
            edits = [_edit(analysis, sentence, *pair) for pair in reversed(by_sentence[number])]
            words = visible(" ".join(tokens.forms[sentence.start : sentence.stop]))
            yield "\n".join([f"S {words}", *(edits or [_NO_EDIT])]) + "\n\n"


def _edit(analysis: Analysis, sentence: range, span: range, finding: Finding) -> str:
    """With no suggestion the type is UNK, which ERRANT counts for detection and not for correction."""
    text, tokens = analysis.document.text, analysis.tokens
    meant = finding.original if finding.suggestion is None else finding.suggestion
    if span:  # the finding may be only a part of a compound
        meant = text[tokens.starts[span[0]] : finding.start] + meant + text[finding.end : tokens.ends[span[-1]]]
    kind = "UNK" if finding.suggestion is None else f"{'M' if not span else 'R' if meant else 'U'}:{finding.code}"
    offsets = f"{span.start - sentence.start} {min(span.stop, sentence.stop) - sentence.start}"
    correction = visible(" ".join(tokenize(meant).forms)).replace("|", "¦")
    return f"A {offsets}|||{kind}|||{correction}|||REQUIRED|||{finding.code}|||0"
