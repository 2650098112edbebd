"""Split a text into tokens and sentences, and find the tokens that a finding touches.

Nothing after this step depends on how the file was saved: its markup, line ends, wrapping, quote style or ligatures.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise

from errmine.detect.identifiers import with_identifiers_marked
from errmine.detect.lines import blocks
from errmine.detect.names import NAME, TITLES
from errmine.detect.sentences import SENTENCE_ENDS, openings_after_stops
from errmine.detect.token_forms import TOKEN, normalize
from errmine.detect.visible import VisibleText
from errmine.records import Finding, Markup, Prose, Tokens

__all__ = [
    "SENTENCE_ENDS", "STAND_IN", "TITLES", "block_starts", "first_touched", "normalize", "not_on_words", "outside",
    "tokenize", "touched",
]  # fmt: skip

STAND_IN = NAME  # the form of a token that is code, an address or a formula


def tokenize(text: str, markup: Sequence[Markup] = ()) -> Tokens:
    """Split a text into words, marks and sentences.

    Code, addresses and file names are read as names even where no markup says so, and list items and captions as
    headings. Where the markup has a `break`, its reader knows the paragraphs, and no single line break ends one.
    """
    if not markup:
        return _tokenize_plain(text, blank_lines_only=False)
    visible = VisibleText(text, markup)
    seen = _tokenize_plain(visible.text, blank_lines_only=_has_breaks(markup))
    starts = list(map(visible.source_start, seen.starts))
    ends = list(map(visible.source_end, seen.ends))

    heading_spans = [span for span in markup if span.kind == "heading"]
    headings = [range(bisect_right(ends, span.start), bisect_left(starts, span.end)) for span in heading_spans]
    sentence_starts, heading_starts = _split_at_headings(set(seen.sentence_starts), headings, len(seen))
    return Tokens(seen.forms, starts, ends, sentence_starts, sorted({*heading_starts, *seen.headings}), seen.stand_ins)


def block_starts(prose: Prose) -> list[int]:
    """The offsets at which paragraphs, list items and lines that stand alone begin."""
    visible = VisibleText(*prose)
    return [visible.source_start(block.start) for block in blocks(visible.text, _has_breaks(prose.markup))]


def first_touched(tokens: Tokens, start: int) -> int:
    """The token at an offset, or else the next one, or else the last."""
    return min(bisect_right(tokens.ends, start), len(tokens.ends) - 1)


def touched(tokens: Tokens, start: int, end: int) -> range:
    """The tokens that a span touches. An empty span, where something is missing, marks the next token."""
    if start == end:
        first = first_touched(tokens, start)
        return range(max(first, 0), first + 1)  # empty if there are no tokens
    first = bisect_right(tokens.ends, start)
    return range(first, bisect_left(tokens.starts, end, first))


def outside(excluded: set[int], tokens: Tokens, findings: Iterable[Finding]) -> list[Finding]:
    """The findings that touch none of the excluded tokens."""
    if not excluded:
        return list(findings)
    return [finding for finding in findings if excluded.isdisjoint(touched(tokens, finding.start, finding.end))]


def not_on_words(right: set[int], tokens: Tokens, findings: list[Finding]) -> list[Finding]:
    """The findings that are not on the `right` tokens. Unlike `outside`, this keeps a missing word beside just one."""

    def is_on_them(finding: Finding) -> bool:
        span = touched(tokens, finding.start, finding.end)
        return not right.isdisjoint(span) if finding.original else {span.start - 1, span.start} <= right

    return [finding for finding in findings if not is_on_them(finding)] if right else findings


def _has_breaks(markup: Sequence[Markup]) -> bool:
    return any(span.kind == "break" for span in markup)


def _tokenize_plain(text: str, blank_lines_only: bool) -> Tokens:
    """Tokenize a text that has no markup."""
    matches = list(TOKEN.finditer(with_identifiers_marked(text)))
    if "\x1b" in text:
        matches = [match for match in matches if match.lastgroup != "colour"]
    forms = list(map(normalize, map(re.Match.group, matches)))
    starts = list(map(re.Match.start, matches))
    ends = list(map(re.Match.end, matches))
    stand_ins = [at for at, match in enumerate(matches) if match.lastgroup]
    for at in stand_ins:
        is_possessive = matches[at].end("name") < ends[at]
        forms[at] = f"{STAND_IN}'s" if is_possessive else STAND_IN

    openings = openings_after_stops(forms, starts, ends)
    text_blocks = blocks(text, blank_lines_only)
    edges = [bisect_left(starts, block.start) for block in text_blocks]
    list_items = []
    for block, (first, stop) in zip(text_blocks, pairwise([*edges, len(forms)]), strict=True):
        openings.add(first)
        if block.marker_end is not None:
            openings.discard(bisect_left(starts, block.marker_end))  # the stop in "1." ends nothing
            list_items.append(range(first, stop))
    openings.add(0)
    sentence_starts, heading_starts = _split_at_headings(openings, list_items, len(forms))
    return Tokens(forms, starts, ends, sentence_starts, heading_starts, stand_ins)


def _split_at_headings(openings: set[int], headings: list[range], token_count: int) -> tuple[list[int], list[int]]:
    """Start a sentence at each edge of a heading too. Returns all the sentence starts, and those within headings."""
    if not headings:
        return sorted(openings - {token_count}), []
    edges = {edge for heading in headings if heading for edge in (heading.start, heading.stop)}
    sentence_starts = sorted((openings | edges) - {token_count})
    in_headings = {at for heading in headings for at in heading}
    return sentence_starts, [at for at in sentence_starts if at in in_headings]
