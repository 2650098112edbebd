"""What the line breaks of a plain text mean: which only wrap a paragraph, and which begin a block or a list item."""

import re
from itertools import pairwise
from typing import NamedTuple

NEWLINE = r"(?:\r\n|[\n\r\v\f\x85\u2028\u2029])"
# The same as NEWLINE. A pattern that opens with a set of characters is searched for several times faster.
_LINE_BREAK = re.compile(r"[\n\r\v\f\x85\u2028\u2029](?:(?<=\r)\n)?")
_CAPTION_LABEL = r"(?i:appendix|box|chart|diagram|exhibit|fig\.|figure|graph|listing|map|photo|picture|plate|table)"
_ITEM_NUMBER = r"\d{1,2}(?:\.\d{1,2})*|[A-Za-z]|[ivx]{1,5}|[IVX]{1,5}"
_LIST_MARKER = re.compile(
    rf"""\s*(?:
    (?P<bullet>[•◦▪‣●■*+]) | [-–] | \(?(?:{_ITEM_NUMBER})[.)]
    | (?=[A-Z]){_CAPTION_LABEL}[ ](?:{_ITEM_NUMBER})[a-z]?[.:]
    )(?=[ \t]+\S)""",
    re.VERBOSE,
)
_USUAL_WIDTHS = range(30, 201)  # at which lines are taken to be wrapped without further proof
_NARROWEST_WIDTH = 12
_LONG_WORD = 25  # characters
# Proportional type and wrapping by hand leave a line short by up to this share of the width, and this many characters.
_SLACK_SHARE, _MOST_SLACK = 0.15, 20


class Block(NamedTuple):
    """A paragraph, or a line that was meant to stand alone."""

    start: int
    marker_end: int | None  # where its bullet, number or label ends, if it is a list item or a caption


def blocks(text: str, blank_lines_only: bool) -> list[Block]:
    """Find where blocks begin: after a blank line, or where the next word would have fitted on the line before."""
    lines = [line.rstrip() for line in _LINE_BREAK.split(text)]
    line_starts = [0, *map(re.Match.end, _LINE_BREAK.finditer(text))]
    width = 0 if blank_lines_only or len(lines) == 1 else _wrapping_width(lines)
    found, in_list = [], False
    for start, (before, line) in zip(line_starts, pairwise(["", *lines]), strict=True):
        if not line or (before and blank_lines_only):
            continue
        marker = _LIST_MARKER.match(line)
        is_wrapped = _is_full(before, line, width)
        # A wrapped line can open with a dash or a number by chance.
        if marker and (in_list or marker["bullet"] or before.endswith(":") or not is_wrapped):
            in_list = True
            found.append(Block(start, start + marker.end()))
        elif not before or not (is_wrapped or _opens_in_lower_case(line)):
            in_list = False
            found.append(Block(start, None))
    return found


def is_within_paragraph(gap: str) -> bool:
    """Whether what lies between two tokens is no more than spaces and one line break."""
    return gap == " " or (not gap.strip() and len(_LINE_BREAK.findall(gap)) < 2)


def marker_length(line: str) -> int:
    """How many characters of a list item or caption are its bullet, number or label."""
    marker = _LIST_MARKER.match(line)
    return marker.end() if marker else 0


def _wrapping_width(lines: list[str]) -> int:
    """The column at which the text was wrapped, or 0. Lines that break off in mid-sentence show it best."""
    lengths = list(map(len, lines))
    broken_off = [len(line) for line, following in pairwise(lines) if _opens_in_lower_case(following)]
    longest_broken_off = max(broken_off, default=0)
    fitting = [length for length in lengths if length <= longest_broken_off + _LONG_WORD]
    most_text_fits = sum(fitting) > sum(lengths) / 2
    if longest_broken_off >= _NARROWEST_WIDTH and most_text_fits:
        return max(fitting)
    return max(lengths) if max(lengths) in _USUAL_WIDTHS else 0


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the first word of the following line had no room on this one."""
    if not line or len(line) > width:
        return False
    next_word = following.split(maxsplit=1)[0]
    slack = min(_SLACK_SHARE * width, _MOST_SLACK)
    return len(line) + 1 + len(next_word) > width - slack


def _opens_in_lower_case(line: str) -> bool:
    return line.lstrip()[:1].islower() and not _LIST_MARKER.match(line)
