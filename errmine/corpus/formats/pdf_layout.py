"""Join a page's words into lines, and put the lines in reading order, column by column."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from errmine.corpus.formats.pdf_page import Placed, Word, as_raised, is_raised

# Distances are in ems: multiples of the size of the letters. A gutter is the gap between two columns.
_NARROWEST_GUTTER = 0.8
_WIDEST_SPACE = 2.0  # between two words of a justified line
_NARROWEST_COLUMN = 7.0  # so that a list's numbers or a table's names are not a column
_SAME_LINE, _SAME_GAP = 0.5, 0.12  # baselines, or gaps, that differ by less count as equal
_CLEAR_BEFORE_EDGE = 0.6  # a left column's lines end at least this far before the right column's edge
_EDGE_TOLERANCE = 0.3  # and a right column's may start this far before it
_WIDE_STEP = 1.4  # a multiple of the usual step from line to line
_LINES_OF_A_SURE_COLUMN = 4
_GUTTERS_TRIED = 6
_MAX_NESTING = 8  # of columns within columns


class Line(NamedTuple):
    """Words side by side: a whole line, or a part of one that has room for a gutter on each side."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    may_continue: bool = False  # it is drawn straight after a part that is no more than a wide space away


class _Columns(NamedTuple):
    """Two columns side by side, each as rows of parts."""

    span: range  # of the page's rows
    edge: float  # where the right one starts
    left: list[list[Line]]
    right: list[list[Line]]


def line_parts(words: list[Word]) -> list[Line]:
    """Join the words that are drawn one after another with no gutter between them."""
    gaps = [math.inf, *(_gap(first, second) for first, second in pairwise(words)), math.inf]
    parts: list[Line] = []
    for index, word in enumerate(words):
        part = Line(word.text, word.left, word.right, word.baseline, word.size)
        gap = gaps[index]  # before this word
        # A justified line's spaces may be wider than a gutter, but they are all alike.
        is_like_a_neighbour = abs(gap - gaps[index - 1]) < _SAME_GAP or abs(gap - gaps[index + 1]) < _SAME_GAP
        if gap < _NARROWEST_GUTTER or is_like_a_neighbour:
            parts[-1] = _joined(parts[-1], part)
        else:
            parts.append(part._replace(may_continue=gap < _WIDEST_SPACE))
    return parts


def _gap(first: Word, second: Word) -> float:
    """The room between two words, which is infinite unless the second follows the first on its line."""
    if not _is_level(first, second) or second.left < first.left:
        return math.inf
    return (second.left - first.right) / max(first.size, second.size)


def rows(parts: list[Line]) -> list[list[Line]]:
    """Group the parts that are level with each other, from the top of the page and from the left."""
    found: list[list[Line]] = []
    for part in sorted(parts, key=lambda part: part.baseline):
        if found and _is_level(found[-1][0], part):
            found[-1].append(part)
        else:
            found.append([part])
    return [sorted(row, key=lambda part: part.left) for row in found]


def whole_line(row: list[Line]) -> Line:
    """Join the parts of a row."""
    return reduce(_joined, row)


def reading_order(page_rows: list[list[Line]], depth: int = 0) -> list[Line]:
    """Read what lies above the tallest pair of columns, the left one, the right one, and then what lies below."""
    found = _columns(page_rows) if depth < _MAX_NESTING else ()
    tallest = max(found, key=lambda columns: (len(columns.right), -columns.edge), default=None)
    if tallest is None:
        return [whole_line(row) for row in page_rows]
    blocks = page_rows[: tallest.span.start], tallest.left, tallest.right, page_rows[tallest.span.stop :]
    return [line for block in blocks for line in reading_order(block, depth + 1)]


def _columns(page_rows: list[list[Line]]) -> Iterator[_Columns]:
    """Each pair of columns: text on both sides of a gutter that runs through some rows."""
    leftmost = min((row[0].left for row in page_rows), default=0)
    parts = (part for row in page_rows for part in row)
    edges = Counter(round(part.left) for part in parts if part.left > leftmost + _NARROWEST_COLUMN * part.size)
    for edge, _ in edges.most_common(_GUTTERS_TRIED):
        for clear_rows in _rows_with_a_gutter(page_rows, edge):
            span = _trimmed(page_rows, clear_rows, edge)
            left, right = map(rows, _sides(page_rows[span.start : span.stop], edge))
            if _are_columns(left, right):
                yield _Columns(span, edge, left, right)


def _rows_with_a_gutter(page_rows: list[list[Line]], edge: float) -> Iterator[range]:
    """Each run of rows in which no text crosses the gutter before an edge."""
    crossing = [number for number, row in enumerate(page_rows) if any(_crosses(part, edge) for part in row)]
    for above, below in pairwise([-1, *crossing, len(page_rows)]):
        if above + 1 < below:
            yield range(above + 1, below)


def _crosses(part: Line, edge: float) -> bool:
    return not _is_right_of(part, edge) and part.right > edge - _CLEAR_BEFORE_EDGE * part.size


def _is_right_of(part: Line, edge: float) -> bool:
    return part.left > edge - _EDGE_TOLERANCE * part.size


def _sides(block: list[list[Line]], edge: float) -> tuple[list[Line], list[Line]]:
    """The parts of some rows that lie left of an edge, and those that lie right of it."""
    parts = [part for row in block for part in row]
    left = [part for part in parts if not _is_right_of(part, edge)]
    right = [part for part in parts if _is_right_of(part, edge)]
    return left, right


def _trimmed(page_rows: list[list[Line]], span: range, edge: float) -> range:
    """Leave out short lines that stand apart above or below two columns, as a date or the next heading does."""
    steps = [page_rows[lower][0].baseline - page_rows[upper][0].baseline for upper, lower in pairwise(span)]
    wide_step = _WIDE_STEP * median(steps or [0])
    after_a_wide_step = [row for row, step in zip(span[1:], steps, strict=True) if step > wide_step]
    blocks = [range(start, stop) for start, stop in pairwise([span.start, *after_a_wide_step, span.stop])]
    two_sided = [block for block in blocks if all(_sides(page_rows[block.start : block.stop], edge))]
    if not two_sided:
        return range(0)
    ends_the_page = span.stop == len(page_rows)  # where one column is simply the longer
    return range(two_sided[0].start, span.stop if ends_the_page else two_sided[-1].stop)


def _are_columns(left_rows: list[list[Line]], right_rows: list[list[Line]]) -> bool:
    left_lines = [whole_line(row) for row in left_rows]
    if len(left_lines) < 2 or not right_rows:
        return False
    # Wide spaces in two or three lines may fall one above the other by chance.
    is_chance = len(right_rows) < _LINES_OF_A_SURE_COLUMN and any(row[0].may_continue for row in right_rows)
    is_wide = median((line.right - line.left) / line.size for line in left_lines) > _NARROWEST_COLUMN
    return is_wide and not is_chance


def _is_level(one: Placed, other: Placed) -> bool:
    return abs(one.baseline - other.baseline) < _SAME_LINE * max(one.size, other.size)


def _joined(first: Line, second: Line) -> Line:
    """Join two parts of a line. The result takes the size and the baseline of its longer part."""
    if is_raised(second, beside=first):
        text = first.text + as_raised(second.text)
    elif is_raised(first, beside=second):
        text = f"{as_raised(first.text)} {second.text}"
    else:
        text = f"{first.text} {second.text}"
    main = second if len(second.text) > len(first.text) else first
    return Line(text, first.left, second.right, main.baseline, main.size, first.may_continue)
