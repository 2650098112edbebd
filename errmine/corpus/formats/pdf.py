"""PDFs with a text layer, in reading order and without what would stand in the middle of a sentence.

Running heads, page numbers and watermarks are left out, and footnotes follow the body.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from statistics import median_low

import pypdfium2

from errmine.corpus import limits
from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.paragraphs import Extract, Flow
from errmine.corpus.formats.pdf_layout import Line, line_parts, reading_order, rows, whole_line
from errmine.corpus.formats.pdf_page import RAISED_CLOSING, RAISED_OPENING, Page, is_legible, read_page
from errmine.corpus.formats.source import Source
from errmine.records import Document, Failure

_HEAD_MARGIN, _NUMBER_MARGIN = 0.08, 0.16  # shares of the page's height, at its top and at its foot
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(\d{1,4})(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
_RAISED = re.compile(f"{RAISED_OPENING}+(.*?){RAISED_CLOSING}+")
_NOTE_OPENING = re.compile(rf"{RAISED_OPENING}|[\d*†‡]")
# A page is a scan if pictures cover this share of it and it has no more text than a watermark or a name would give.
_SCAN_SHARE, _STAMP_LINES, _STAMP_WORDS = 0.3, 2, 12
_HEADING_SIZE, _NOTE_SIZE, _WATERMARK_SIZE = 1.12, 0.92, 1.5  # multiples of the body's size
_PARAGRAPH_STEP = 1.25  # multiple of the usual step from line to line
_SHORT_LINE, _LETTER_WIDTH = 15, 0.5  # in ems
_NEXT_WORD = re.compile(r"(?!\(?\w{1,2}[.)] )[\w\"“‘(]\S*")  # and not the marker of a list's item
_OCR_ADVICE = "run it through OCR first"


@dataclass
class _Page:
    number: int
    rows: list[list[Line]]
    # For each row in a margin, what would be the same on other pages if the row were no part of the body:
    # a running head's words, or how far a page number is from the page's place in the file.
    marginal: dict[int, str | int]
    fault: str | None = None


def read(source: Source) -> Iterator[Document | Failure]:
    pages = list(_pages(source))
    unread = [page for page in pages if page.fault]
    uses = Counter(mark for page in pages for mark in set(page.marginal.values()))
    running = {0, *(mark for mark, count in uses.items() if count > 1)}
    lines_by_page = [reading_order(_body(page, running)) for page in pages if not page.fault]
    if not any(lines_by_page):
        raise UnreadableError(f"has no text layer that can be read: {_OCR_ADVICE}")
    yield _extract(lines_by_page).document(source.name)
    for page in unread:
        yield Failure(f"{source.name}:page {page.number}", f"{page.fault}, and was not read: {_OCR_ADVICE}")


def _pages(source: Source) -> Iterator[_Page]:
    try:
        document = pypdfium2.PdfDocument(source.data)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise UnreadableError("is locked with a password") from error
        raise
    with closing(document):
        _check_length(document)
        for number, page in enumerate(document, 1):
            with closing(page), closing(page.get_textpage()) as layer:
                yield _laid_out(read_page(page, layer), number)


def _check_length(document: pypdfium2.PdfDocument) -> None:
    """Counting characters is quick beside finding their places."""
    if len(document) > limits.PDF_PAGES:
        raise UnreadableError(f"is over the limit of {limits.PDF_PAGES:,} pages: split it")
    characters = 0
    for page in document:
        with closing(page), closing(page.get_textpage()) as layer:
            characters += layer.count_chars()
        limits.check_characters(characters)


def _laid_out(page: Page, number: int) -> _Page:
    page_rows = rows(_without_watermark(line_parts(page.words)))
    marginal: dict[int, str | int] = {}
    for index, line in enumerate(map(whole_line, page_rows)):
        from_edge = min(line.baseline - line.size - page.top, page.foot - line.baseline) / (page.foot - page.top)
        page_number = _PAGE_NUMBER.fullmatch(line.text)
        if page_number and from_edge < _NUMBER_MARGIN:
            marginal[index] = int(page_number[1]) - number
        elif from_edge < _HEAD_MARGIN:
            marginal[index] = re.sub(r"\d+", "0", line.text)
    body = {whole_line(row).text for index, row in enumerate(page_rows) if index not in marginal}
    return _Page(number, page_rows, marginal, _fault(page, body))


def _fault(page: Page, body: set[str]) -> str | None:
    """Why a page can't be read, if it can't."""
    if not is_legible(page.words):
        return "has a font whose letters can't be told"
    is_only_stamped = len(body) <= _STAMP_LINES or sum(len(line.split()) for line in body) <= _STAMP_WORDS
    is_scan = page.picture_share >= _SCAN_SHARE and is_only_stamped and not page.is_recognised
    return "is a picture" if is_scan or (page.is_drawn_on and not body) else None


def _without_watermark(parts: list[Line]) -> list[Line]:
    """A level watermark is known by its large letters, which lie over other lines."""
    size = _usual_size(parts)

    def is_watermark(huge: Line) -> bool:
        level = (part for part in parts if part is not huge and 0 <= huge.baseline - part.baseline < 0.7 * huge.size)
        return any(part.left < huge.right - size and huge.left < part.right for part in level)

    return [part for part in parts if part.size < _WATERMARK_SIZE * size or not is_watermark(part)]


def _body(page: _Page, running: set[str | int]) -> list[list[Line]]:
    return [row for index, row in enumerate(page.rows) if page.marginal.get(index) not in running]


def _usual_size(lines: list[Line]) -> float:
    letters = Counter[float]()
    for line in lines:
        letters[round(line.size, 1)] += len(line.text)
    return max(letters, key=letters.__getitem__, default=1)


def _extract(lines_by_page: list[list[Line]]) -> Extract:
    size = _usual_size([line for lines in lines_by_page for line in lines])
    body_lines: list[Line] = []
    note_lines: list[Line] = []
    for lines in lines_by_page:
        first_note = _first_note(lines, size)
        body_lines += lines[:first_note]
        note_lines += lines[first_note:]
    return Extract(_flow(body_lines, _HEADING_SIZE * size), _flow(note_lines, heading_size=0))


def _first_note(lines: list[Line], size: float) -> int:
    """Footnotes are the lines in small type that end a page, from the first that opens with a mark."""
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
        for index, piece in enumerate(_RAISED.split(line.text)):
            text = piece.replace(RAISED_OPENING, "").replace(RAISED_CLOSING, "")
            flow.write(text, "raised" if index % 2 else "prose")
        is_heading = line.size >= heading_size
        ends_paragraph = (
            following is None
            or is_heading != (following.size >= heading_size)
            or (following.baseline - line.baseline > wide_step and not following.text[0].islower())
        )
        if ends_paragraph:
            flow.end_paragraph("heading" if is_heading else "prose")
        else:
            is_wrap = _is_wrapped(line, following, neighbours=lines[max(number - 3, 0) : number + 4])
            flow.write("\n", "wrap" if is_wrap else "prose")
    return flow


def _is_wrapped(line: Line, following: Line, neighbours: list[Line]) -> bool:
    """Whether a line ends only because the next word had no room. Hyphens and lists are left to the tokenizer."""
    next_word = _NEXT_WORD.match(following.text)
    if not next_word or line.text.endswith(("-", "‐", "\xad")) or line.right - line.left < _SHORT_LINE * line.size:
        return False
    margin = max(other.right for other in neighbours if other.left < line.right)
    return line.right + (len(next_word[0]) + 1) * _LETTER_WIDTH * line.size > margin
