"""brat's standoff annotations: an .ann file beside a text, in which an annotator's note is the correction."""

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

_FRAGMENT = r"\d{1,9} \d{1,9}"
_SPAN = re.compile(rf"(?P<id>T\d+)\s+(?P<type>\S+) (?P<fragments>{_FRAGMENT}(?:;{_FRAGMENT})*)(?:\s(?P<quote>.*))?")
_NOTE = re.compile(r"#\d*\s+AnnotatorNotes (?P<id>T\d+)(?:\s(?P<text>.*))?")
_DELETION = re.compile(r"[AM]\d+\s+Delete (?P<id>T\d+)\s*")
_LINE_END = re.compile(r"\r\n?|\n")
Counting = Callable[[int], int]  # from an offset in the .ann file to one in the text


class _Span(NamedTuple):
    """An annotated stretch of text. It has several fragments if it crosses a line end."""

    id: str
    type: str
    fragments: list[tuple[int, int]]
    quote: str


def read_edits(source: Source, text: str, annotations: bytes) -> tuple[Edit, ...] | None:
    """The edits in the .ann file of a text. None, with a warning, if the file is damaged or does not fit the text."""
    try:
        spans, notes = _parsed(decode(annotations, source.options.encoding))
        errors = [span for span in spans if _marks_an_error(span, notes.get(span.id, ""))]
        offset_of = _counting_that_fits(text, errors)
    except UnreadableError as error:
        log.warning("%s: its .ann file is left out, as it %s", source.name, error)
        return None
    edits = (_edit(span, notes.get(span.id), offset_of) for span in errors)
    return tuple(sorted(edits, key=lambda edit: (edit.start, edit.end)))


def _parsed(annotations: str) -> tuple[list[_Span], dict[str, str]]:
    """The spans in an .ann file, and the note on each, by its id. Relations and other lines are ignored."""
    spans: list[_Span] = []
    notes: dict[str, str] = {}
    for number, line in enumerate(_LINE_END.split(annotations), 1):
        if span := _SPAN.fullmatch(line.strip()):
            fragments = [(int(start), int(end)) for start, end in map(str.split, span["fragments"].split(";"))]
            spans.append(_Span(span["id"], span["type"], fragments, span["quote"] or ""))
        elif note := _NOTE.fullmatch(line):
            notes.setdefault(note["id"], note["text"] or "")
        elif deletion := _DELETION.fullmatch(line):
            notes[deletion["id"]] = BRAT_DELETION
        elif line.startswith("T"):
            raise UnreadableError(f"has no type and offsets at line {number}")
    return spans, notes


def _marks_an_error(span: _Span, note: str) -> bool:
    """Whether a span is an error. REALEC also annotates each word's part of speech and lemma."""
    return not (span.type.startswith("pos_") or span.type == "note" or note.startswith("lemma ="))


def _counting_that_fits(text: str, spans: list[_Span]) -> Counting:
    """Find how the offsets were counted: the way that makes every span hold the words that it quotes.

    brat counts characters, but line ends change as files move between systems, and its editor counts in UTF-16.
    """
    # Where each such character is, as the .ann file would count if it took it for shorter or longer than it is.
    crlf_counted_as_one = [start - before for before, start in enumerate(_starts("\r\n", text))]
    lf_counted_as_two = [start + before for before, start in enumerate(_starts("\n", text))]
    emoji_counted_as_two = [start + before for before, start in enumerate(_starts("[\U00010000-\U0010ffff]", text))]
    countings: list[Counting] = [
        lambda offset: offset,
        lambda offset: max(offset - 1, 0),  # a byte-order mark was counted
        lambda offset: offset + bisect_left(crlf_counted_as_one, offset),
        lambda offset: offset - bisect_left(lf_counted_as_two, offset),
        lambda offset: offset - bisect_left(emoji_counted_as_two, offset),
    ]
    for counting in countings:
        if all(_fits(text, span, counting) for span in spans):
            return counting
    misfit = next(span for span in spans if not _fits(text, span, countings[0]))
    raise UnreadableError(f"quotes {misfit.quote!r} in {misfit.id}, where the text has other words")


def _starts(pattern: str, text: str) -> list[int]:
    return [found.start() for found in re.finditer(pattern, text)]


def _fits(text: str, span: _Span, offset_of: Counting) -> bool:
    fragments = [(offset_of(start), offset_of(end)) for start, end in span.fragments]
    written = " ".join(text[start:end] for start, end in fragments)
    return written.split() == span.quote.split() and all(start <= end <= len(text) for start, end in fragments)


def _edit(span: _Span, note: str | None, offset_of: Counting) -> Edit:
    start = offset_of(min(first for first, _ in span.fragments))
    end = offset_of(max(last for _, last in span.fragments))
    error_type = code_of_brat_type(span.type) or span.type
    for opening, gap in ((BRAT_MISSING_BEFORE, start), (BRAT_MISSING_AFTER, end)):
        if note and note.startswith(opening):
            missing = note.removeprefix(opening)
            return Edit(gap, gap, error_type, None if missing == BRAT_UNKNOWN else missing)
    return Edit(start, end, error_type, "" if note == BRAT_DELETION else note or None)
