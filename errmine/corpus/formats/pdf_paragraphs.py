"""Join a PDF's lines into paragraphs, headings and footnotes."""

import re
from collections import Counter
from itertools import pairwise, zip_longest
from statistics import median_low

from errmine.corpus.formats.paragraphs import Extract, Flow
from errmine.corpus.formats.pdf_layout import Line
from errmine.corpus.formats.pdf_page import RAISED_CLOSING, RAISED_OPENING

_RAISED = re.compile(f"{RAISED_OPENING}+(.*?){RAISED_CLOSING}+")
_NOTE_OPENING = re.compile(rf"{RAISED_OPENING}|[\d*†‡]")
_HEADING_SIZE, _NOTE_SIZE = 1.12, 0.92  # multiples of the body's size
_PARAGRAPH_STEP = 1.25  # a multiple of the usual step from line to line
_SHORT_LINE, _LETTER_WIDTH = 15, 0.5  # in ems
_NEIGHBOURS = 3  # this many lines above and below show where the margin is
_NEXT_WORD = re.compile(r"(?!\(?\w{1,2}[.)] )[\w\"“‘(]\S*")  # and not the marker of a list's item


def usual_size(lines: list[Line]) -> float:
    """The size that most letters have."""
    letters: Counter[float] = Counter()
    for line in lines:
        letters[round(line.size, 1)] += len(line.text)
    return max(letters, key=lambda size: letters[size], default=1)


def extract_lines(lines_by_page: list[list[Line]]) -> Extract:
    """The text of these lines, with every page's footnotes after the whole body."""
    size = usual_size([line for lines in lines_by_page for line in lines])
    body_lines: list[Line] = []
    note_lines: list[Line] = []
    for lines in lines_by_page:
        first_note = _first_note(lines, size)
        body_lines += lines[:first_note]
        note_lines += lines[first_note:]
    body = _flow(body_lines, heading_size=_HEADING_SIZE * size)
    notes = _flow(note_lines, heading_size=0)  # like a heading, a note need not be a sentence
    return Extract(body, notes)


def _first_note(lines: list[Line], size: float) -> int:
    """The index at which a page's footnotes start: the first of its closing small lines that opens with a mark."""
    first_small = len(lines)
    while first_small and lines[first_small - 1].size < _NOTE_SIZE * size:
        first_small -= 1
    marked = (index for index in range(first_small, len(lines)) if _NOTE_OPENING.match(lines[index].text))
    return next(marked, len(lines))


def _flow(lines: list[Line], heading_size: float) -> Flow:
    """Join lines into paragraphs. One ends where a heading starts or ends, or at a wide step before a capital."""
    steps = [round(lower.baseline - upper.baseline) for upper, lower in pairwise(lines)]
    wide_step = _PARAGRAPH_STEP * median_low([step for step in steps if step > 0] or [0])
    flow = Flow()
    for number, (line, following) in enumerate(zip_longest(lines, lines[1:])):
        _write_line(flow, line)
        is_heading = line.size >= heading_size
        ends_paragraph = (
            following is None
            or is_heading != (following.size >= heading_size)
            or (following.baseline - line.baseline > wide_step and not following.text[0].islower())
        )
        if ends_paragraph:
            flow.end_paragraph("heading" if is_heading else "prose")
        else:
            neighbours = lines[max(number - _NEIGHBOURS, 0) : number + _NEIGHBOURS + 1]
            flow.write("\n", "wrap" if _is_wrapped(line, following, neighbours) else "prose")
    return flow


def _write_line(flow: Flow, line: Line) -> None:
    for index, piece in enumerate(_RAISED.split(line.text)):  # every second piece is raised
        text = piece.replace(RAISED_OPENING, "").replace(RAISED_CLOSING, "")
        flow.write(text, "raised" if index % 2 else "prose")


def _is_wrapped(line: Line, following: Line, neighbours: list[Line]) -> bool:
    """Whether a line ends only because the next word had no room. Hyphens and lists are left to the tokenizer."""
    next_word = _NEXT_WORD.match(following.text)
    if not next_word or line.text.endswith(("-", "‐", "\xad")) or line.right - line.left < _SHORT_LINE * line.size:
        return False
    margin = max(other.right for other in neighbours if other.left < line.right)
    width_needed = len(f" {next_word[0]}") * _LETTER_WIDTH * line.size
    return line.right + width_needed > margin
