"""Quote a span of a text together with its sentence."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from errmine.records import Analysis

_USUAL_CONTEXT = 100  # characters on each side of the span
_LONGEST_CONTEXT = 1000  # a text without full stops is one sentence, which every excerpt would repeat
_SPACE = re.compile(r"\s+")


class Excerpt(NamedTuple):
    """A span, with the parts of its sentence on its left and on its right."""

    left: str
    match: str
    right: str


def sentence_span(analysis: Analysis, start: int, end: int, context: int = _USUAL_CONTEXT) -> tuple[int, int]:
    """The offsets of the sentences that a span lies in, cut to whole tokens within `context` characters of the span."""
    tokens, sentence_starts = analysis.tokens, analysis.tokens.sentence_starts
    if not tokens.forms:
        return start, end
    # An empty span between two sentences, such as a missing full stop, belongs to the first of them.
    first_token = max(bisect_right(tokens.starts, start) - 1, 0)
    last_token = max(bisect_left(tokens.starts, end) - 1, first_token)

    sentence_start = sentence_starts[bisect_right(sentence_starts, first_token) - 1]
    next_sentence = bisect_right(sentence_starts, last_token)
    sentence_stop = sentence_starts[next_sentence] if next_sentence < len(sentence_starts) else len(tokens)

    first_shown = bisect_left(tokens.starts, start - context, sentence_start, first_token)
    last_shown = bisect_right(tokens.ends, end + context, last_token + 1, sentence_stop) - 1
    return min(tokens.starts[first_shown], start), max(tokens.ends[last_shown], end)


def whole_sentence(analysis: Analysis, start: int, end: int) -> Excerpt:
    """A span in its sentence, exactly as written."""
    return _excerpt(analysis, start, end, _LONGEST_CONTEXT)


def one_line(analysis: Analysis, start: int, end: int) -> Excerpt:
    """A span with a little of its sentence. Each run of spaces and line breaks becomes one space."""
    return Excerpt(*(_SPACE.sub(" ", part) for part in _excerpt(analysis, start, end, _USUAL_CONTEXT)))


def _excerpt(analysis: Analysis, start: int, end: int, context: int) -> Excerpt:
    text = analysis.document.text
    first, stop = sentence_span(analysis, start, end, context)
    return Excerpt(text[first:start], text[start:end], text[end:stop])
