"""Where to show a finding that has nothing to see, for formats that can only mark words."""

from bisect import bisect_left
from typing import Literal, NamedTuple

from errmine.records import Analysis


class Shown(NamedTuple):
    start: int
    end: int
    gap: Literal["before", "after"] | None = None  # on which side of the span something is missing


def shown_span(analysis: Analysis, start: int, end: int) -> Shown:
    """A gap is shown on the word that it touches, and a wrong space with the words on both sides of it."""
    tokens = analysis.tokens
    if analysis.document.text[start:end].strip() or not tokens:
        return Shown(start, end)
    following = bisect_left(tokens.ends, end + 1)
    previous = max(following - 1, 0)
    is_last = following == len(tokens)
    if start < end:
        return Shown(min(tokens.starts[previous], start), end if is_last else tokens.ends[following])
    if is_last or tokens.ends[previous] == start < tokens.starts[following]:
        return Shown(tokens.starts[previous], tokens.ends[previous], "after")
    return Shown(max(tokens.starts[following], start), tokens.ends[following], "before")
