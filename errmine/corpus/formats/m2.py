"""M2, the format of the CoNLL and BEA shared tasks. It marks no essays, so each sentence is a document."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from errmine.corpus.decoding import decode
from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.source import Source
from errmine.records import Document, Edit, Failure
from errmine.taxonomy import CODES

_SENTENCE_LINE = re.compile(r"(?:^|(?<=\r))S(?:[ \t]|\r?$)", re.MULTILINE)
_SPAN = re.compile(r"A\s+(-?\d{1,9}) (-?\d{1,9})")
_FIELD_COUNT = 6
_TYPES_WITHOUT_A_CORRECTION = ("UNK", "Um")  # ERRANT's and NUCLE's
_LINE_END = re.compile(r"\r\n?|\n")
_JOINS_THE_WORD_BEFORE = re.compile(r"[.,;:!?%)\]}]+|n't|'(?:s|re|ve|m|ll|d)", re.IGNORECASE)
_OPENING_MARKS = frozenset("([{$£")


class _Annotation(NamedTuple):
    """An edit as an `A` line gives it."""

    first: int  # counted in words
    stop: int
    type: str
    correction: str
    comment: str
    annotator: int


def read(source: Source) -> Iterator[Document | Failure]:
    """Yield each sentence with its edits. Its id is `FILE:LINE`."""
    text = decode(source.data, source.options.encoding).replace("\xa0", " ")
    starts = [found.start() for found in _SENTENCE_LINE.finditer(text)]
    if not starts:
        raise UnreadableError("is not M2: no line starts with S")
    line_number = len(_LINE_END.findall(text, 0, starts[0])) + 1
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        sentence, *lines = _LINE_END.split(text[start:end])
        name = f"{source.name}:{line_number}"
        line_number += len(lines)
        words = sentence.removeprefix("S").split()
        if not words:
            continue
        try:
            annotations = [_annotation(line.strip()) for line in lines if line.strip()]
            yield _document(name, words, annotations)
        except UnreadableError as error:
            yield Failure(name, str(error))


def _annotation(line: str) -> _Annotation:
    fields = line.split("|||")
    span = _SPAN.fullmatch(fields[0])
    if not (span and len(fields) == _FIELD_COUNT and re.fullmatch(r"\d{1,9}", fields[-1])):
        raise UnreadableError(f"is followed by a line that is not an edit: {line[:60]}")
    _, error_type, correction, _, comment, annotator = fields
    return _Annotation(int(span[1]), int(span[2]), error_type, correction, comment, int(annotator))


def _document(name: str, words: list[str], annotations: list[_Annotation]) -> Document:
    """The sentence as it would be typed, with the edits of its first annotator."""
    text, starts = _detokenized(words)
    annotator = min((annotation.annotator for annotation in annotations), default=0)
    edits = []
    for annotation in annotations:
        if annotation.annotator != annotator or annotation.type == "noop":
            continue
        first, stop = annotation.first, annotation.stop
        if not 0 <= first <= stop <= len(words):
            raise UnreadableError(f"has an edit at words {first} to {stop}, outside the sentence")
        start = starts[first] if first < len(words) else len(text)
        end = starts[stop - 1] + len(words[stop - 1]) if first < stop else start
        # The comment is free text, and one that is an errmine code is more exact than the type.
        error_type = annotation.comment if annotation.comment in CODES else annotation.type
        edits.append(Edit(start, end, error_type, _correction(annotation)))
    return Document(name, text, edits=tuple(edits))


def _correction(annotation: _Annotation) -> str | None:
    if annotation.type in _TYPES_WITHOUT_A_CORRECTION:
        return None
    first_choice = annotation.correction.partition("||")[0]
    return "" if first_choice == "-NONE-" else _detokenized(first_choice.split())[0]


def _detokenized(words: list[str]) -> tuple[str, list[int]]:
    """Join words with the spaces that a writer would type. Return the text, and where each word starts."""
    pieces, starts = [], []
    length = 0
    in_quotation = needs_space = False
    for word in words:
        is_quote = word == '"'
        joins = _JOINS_THE_WORD_BEFORE.fullmatch(word) or (is_quote and in_quotation)
        space = " " if needs_space and not joins else ""
        pieces.append(space + word)
        starts.append(length + len(space))
        length += len(pieces[-1])
        if is_quote:
            in_quotation = not in_quotation
        opens = word in _OPENING_MARKS or (is_quote and in_quotation)
        needs_space = not opens
    return "".join(pieces), starts
