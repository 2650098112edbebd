"""A span in its sentence."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from errmine.records import Analysis

_CONTEXT_CHARACTERS = 100
_LONGEST_CONTEXT = 1000  # a text without full stops is one sentence, which every hit in it would repeat
_SPACE = re.compile(r"\s+")


class Line(NamedTuple):
    id: str
    before: str
    marked: str
    after: str


def sentence_span(analysis: Analysis, start: int, end: int, context: int = _CONTEXT_CHARACTERS) -> tuple[int, int]:
    """The sentence or sentences that a span lies in, cut to whole tokens within `context` characters of it."""
    tokens, openings = analysis.tokens, analysis.tokens.sentence_starts
    if not tokens:
        return start, end
    # A missing full stop belongs to the sentence before it.
    first_token = max(bisect_right(tokens.starts, start) - 1, 0)
    last_token = max(bisect_left(tokens.starts, end) - 1, first_token)
    opening = openings[bisect_right(openings, first_token) - 1]
    following = bisect_right(openings, last_token)
    stop = openings[following] if following < len(openings) else len(tokens)
    first_shown = bisect_left(tokens.starts, start - context, opening, first_token)
    stop_shown = bisect_right(tokens.ends, end + context, last_token + 1, stop)
    return min(tokens.starts[first_shown], start), max(tokens.ends[stop_shown - 1], end)


def whole_sentence(analysis: Analysis, start: int, end: int) -> tuple[str, str, str]:
    """The sentence exactly as written: what comes before a span, the span, and what comes after."""
    text, (first, stop) = analysis.document.text, sentence_span(analysis, start, end, _LONGEST_CONTEXT)
    return text[first:start], text[start:end], text[end:stop]


def line(analysis: Analysis, start: int, end: int) -> Line:
    text, (first, stop) = analysis.document.text, sentence_span(analysis, start, end)
    parts = (text[first:start], text[start:end], text[end:stop])
    return Line(analysis.document.id, *(_SPACE.sub(" ", part) for part in parts))
