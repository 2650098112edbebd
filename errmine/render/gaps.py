"""Where to show a finding that has nothing to see, for formats that can only mark words."""

from bisect import bisect_right
from typing import Literal, NamedTuple

from errmine.records import Analysis


class Shown(NamedTuple):
    """The span to mark. If it only stands beside something missing, `gap` says on which side that is."""

    start: int
    end: int
    gap: Literal["before", "after"] | None = None


def shown_span(analysis: Analysis, start: int, end: int) -> Shown:
    """A gap is shown on the word that it touches, and a wrong space with the words on both sides of it."""
    tokens = analysis.tokens
    if analysis.document.text[start:end].strip() or not tokens:
        return Shown(start, end)
    following = bisect_right(tokens.ends, end)
    previous = max(following - 1, 0)
    is_after_last_token = following == len(tokens)

    is_wrong_space = start < end
    if is_wrong_space:
        return Shown(min(tokens.starts[previous], start), end if is_after_last_token else tokens.ends[following])
    if is_after_last_token or tokens.ends[previous] == start < tokens.starts[following]:
        return Shown(tokens.starts[previous], tokens.ends[previous], "after")
    return Shown(max(tokens.starts[following], start), tokens.ends[following], "before")
