"""brat's standoff annotations: an .ann file beside a text, as REALEC and `errmine tag --format brat` write it."""

import logging
import re
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from errmine.annotations import BRAT_DELETION, BRAT_MISSING_AFTER, BRAT_MISSING_BEFORE, BRAT_UNKNOWN, code_of_brat_type
from errmine.corpus.decoding import decode
from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.source import Source
from errmine.records import Edit

log = logging.getLogger("errmine")

_SPAN = re.compile(r"(T\d+)\s+(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\s(.*))?")
_NOTE = re.compile(r"#\d*\s+AnnotatorNotes (T\d+)(?:\s(.*))?")
_DELETION = re.compile(r"[AM]\d+\s+Delete (T\d+)\s*")
_LINE_END = re.compile(r"\r\n?|\n")
# brat counts characters, but files move between systems, and its editor runs in a browser.
_CRLF, _BEYOND_UTF16_UNIT = re.compile("\r\n"), re.compile("[\U00010000-\U0010ffff]")


class _Span(NamedTuple):
    id: str
    type: str
    fragments: list[tuple[int, int]]
    quote: str


def edits_beside(source: Source, text: str) -> tuple[Edit, ...] | None:
    """Read the .ann file beside a text. None if there is none, or if it does not fit, which is reported."""
    data = source.sibling(".ann")
    if data is None:
        return None
    try:
        return _edits(text, _LINE_END.split(decode(data, source.options.encoding)))
    except UnreadableError as error:
        log.warning("%s: its .ann file is left out, as it %s", source.name, error)
        return None


def _edits(text: str, lines: list[str]) -> tuple[Edit, ...]:
    spans, notes = [], dict[str, str]()
    for number, line in enumerate(lines, 1):
        if span := _SPAN.fullmatch(line.strip()):
            offsets = [int(offset) for offset in re.split("[ ;]", span[3])]
            spans.append(_Span(span[1], span[2], list(zip(offsets[::2], offsets[1::2], strict=True)), span[4] or ""))
        elif note := _NOTE.fullmatch(line):
            notes.setdefault(note[1], note[2] or "")
        elif deletion := _DELETION.fullmatch(line):
            notes[deletion[1]] = BRAT_DELETION
        elif line.startswith("T"):
            raise UnreadableError(f"has no type and offsets at line {number}")
    errors = [span for span in spans if _marks_an_error(span, notes.get(span.id, ""))]
    offset_of = _counting_that_fits(text, errors)
    edits = (_edit(span, notes.get(span.id), offset_of) for span in errors)
    return tuple(sorted(edits, key=lambda edit: (edit.start, edit.end)))


def _marks_an_error(span: _Span, note: str) -> bool:
    """REALEC also annotates each word's part of speech and lemma."""
    return not (span.type.startswith("pos_") or span.type == "note" or note.startswith("lemma ="))


def _counting_that_fits(text: str, spans: list[_Span]) -> Callable[[int], int]:
    """Find how the offsets were counted: the way that makes every span hold the words that it quotes."""
    single_line_ends = [found.start() - count for count, found in enumerate(_CRLF.finditer(text))]
    double_line_ends = [found.start() + count for count, found in enumerate(re.finditer("\n", text))]
    double_units = [found.start() + count for count, found in enumerate(_BEYOND_UTF16_UNIT.finditer(text))]
    countings: list[Callable[[int], int]] = [
        lambda offset: offset,
        lambda offset: max(offset - 1, 0),  # with a byte-order mark
        lambda offset: offset + bisect_left(single_line_ends, offset),
        lambda offset: offset - bisect_left(double_line_ends, offset),
        lambda offset: offset - bisect_left(double_units, offset),
    ]
    for counting in countings:
        if all(_fits(text, span, counting) for span in spans):
            return counting
    misfit = next(span for span in spans if not _fits(text, span, countings[0]))
    raise UnreadableError(f"quotes {misfit.quote!r} in {misfit.id}, where the text has other words")


def _fits(text: str, span: _Span, offset_of: Callable[[int], int]) -> bool:
    fragments = [(offset_of(start), offset_of(end)) for start, end in span.fragments]
    written = " ".join(text[start:end] for start, end in fragments)
    return written.split() == span.quote.split() and all(start <= end <= len(text) for start, end in fragments)


def _edit(span: _Span, note: str | None, offset_of: Callable[[int], int]) -> Edit:
    start = offset_of(min(first for first, _ in span.fragments))
    end = offset_of(max(last for _, last in span.fragments))
    error_type = code_of_brat_type(span.type) or span.type
    for opening, gap in ((BRAT_MISSING_BEFORE, start), (BRAT_MISSING_AFTER, end)):
        if note and note.startswith(opening):
            missing = note.removeprefix(opening)
            return Edit(gap, gap, error_type, None if missing == BRAT_UNKNOWN else missing)
    return Edit(start, end, error_type, "" if note == BRAT_DELETION else note or None)
