"""A span in its sentence."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from errmine.records import Analysis

_CONTEXT_CHARACTERS = 100
_SPACE = re.compile(r"\s+")


class Line(NamedTuple):
    id: str
    before: str
    marked: str
    after: str


def sentence_span(analysis: Analysis, start: int, end: int) -> tuple[int, int]:
    """The sentence around a span, or as much of a very long one as a reader needs."""
    tokens, openings = analysis.tokens, analysis.tokens.sentence_starts
    # A missing full stop belongs to the sentence before it.
    at = max(bisect_right(tokens.starts, start) - 1, 0)
    number = bisect_right(openings, at)
    last = (openings[number] if number < len(openings) else len(tokens)) - 1
    first_shown = bisect_left(tokens.starts, start - _CONTEXT_CHARACTERS, openings[number - 1], last)
    after_shown = bisect_right(tokens.ends, end + _CONTEXT_CHARACTERS, at, last + 1)
    return min(tokens.starts[first_shown], start), max(tokens.ends[after_shown - 1], end) if after_shown > at else end


def line(analysis: Analysis, start: int, end: int) -> Line:
    text, (first, stop) = analysis.document.text, sentence_span(analysis, start, end)
    parts = (text[first:start], text[start:end], text[end:stop])
    return Line(analysis.document.id, *(_SPACE.sub(" ", part) for part in parts))
