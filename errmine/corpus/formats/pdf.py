"""PDFs with a text layer, in reading order and without what would stand in the middle of a sentence.

Running heads, page numbers and watermarks are left out, and footnotes follow the body.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import pypdfium2

from errmine.corpus import limits
from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.pdf_layout import Line, line_parts, reading_order, rows, whole_line
from errmine.corpus.formats.pdf_page import Page, is_legible, read_page
from errmine.corpus.formats.pdf_paragraphs import extract_lines, usual_size
from errmine.corpus.formats.source import Source
from errmine.records import Document, Failure

_HEAD_MARGIN, _NUMBER_MARGIN = 0.08, 0.16  # shares of the page's height, at its top and at its foot
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(\d{1,4})(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
# A page is a scan if pictures cover this share of it and it has no more text than a watermark or a name would give.
_SCAN_SHARE, _STAMP_LINES, _STAMP_WORDS = 0.3, 2, 12
_WATERMARK_SIZE = 1.5  # a multiple of the body's size
_CAPITAL_HEIGHT = 0.7  # in ems
_MAX_WATERMARKS = 200  # on a page; each is compared with every line
_OCR_ADVICE = "run it through OCR first"

# What stays the same from page to page in a row that is no part of the body: a running head's words without their
# numbers, or the difference between a printed page number and the page's place in the file.
Signature = str | int


@dataclass
class _LaidOutPage:
    number: int
    rows: list[list[Line]]
    margin_rows: dict[int, Signature]  # by the index of each row that lies in a margin
    fault: str | None = None  # why the page can't be read


def read(source: Source) -> Iterator[Document | Failure]:
    """Yield the text of the pages that can be read, and then a Failure for each page that can't."""
    pages = list(_pages(source))
    running = _running_signatures(pages)
    lines_by_page = [reading_order(_body_rows(page, running)) for page in pages if not page.fault]
    if not any(lines_by_page):
        raise UnreadableError(f"has no text layer that can be read: {_OCR_ADVICE}")
    yield extract_lines(lines_by_page).document(source.name)
    for page in pages:
        if page.fault:
            yield Failure(f"{source.name}:page {page.number}", f"{page.fault}, and was not read: {_OCR_ADVICE}")


def _pages(source: Source) -> Iterator[_LaidOutPage]:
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
    """Refuse a file that is too long. Counting its characters is much quicker than finding their places."""
    if len(document) > limits.PDF_PAGES:
        raise UnreadableError(f"is over the limit of {limits.PDF_PAGES:,} pages: split it")
    characters = 0
    for page in document:
        with closing(page), closing(page.get_textpage()) as layer:
            characters += layer.count_chars()
        limits.check_characters(characters)


def _laid_out(page: Page, number: int) -> _LaidOutPage:
    page_rows = rows(_without_watermarks(line_parts(page.words)))
    margin_rows: dict[int, Signature] = {}
    body_texts = set()
    height = page.foot - page.top
    for index, row in enumerate(page_rows):
        line = whole_line(row)
        from_edge = min(line.baseline - line.size - page.top, page.foot - line.baseline)
        printed_number = _PAGE_NUMBER.fullmatch(line.text)
        if printed_number and from_edge < _NUMBER_MARGIN * height:
            margin_rows[index] = int(printed_number[1]) - number
        elif from_edge < _HEAD_MARGIN * height:
            margin_rows[index] = re.sub(r"\d+", "0", line.text)
        else:
            body_texts.add(line.text)
    return _LaidOutPage(number, page_rows, margin_rows, _fault(page, body_texts))


def _fault(page: Page, body: set[str]) -> str | None:
    """Why a page can't be read, if it can't. `body` has the texts of its lines outside the margins."""
    if not is_legible(page.words):
        return "has a font whose letters can't be told"
    is_only_stamped = len(body) <= _STAMP_LINES or sum(len(line.split()) for line in body) <= _STAMP_WORDS
    is_scan = page.picture_share >= _SCAN_SHARE and is_only_stamped and not page.has_ocr_text
    return "is a picture" if is_scan or (page.is_drawn_on and not body) else None


def _without_watermarks(parts: list[Line]) -> list[Line]:
    """Leave out level watermarks, which are known by their large letters that lie over other lines."""
    size = usual_size(parts)
    large = [part for part in parts if part.size >= _WATERMARK_SIZE * size]
    watermarks = {part for part in large[:_MAX_WATERMARKS] if _covers_another(part, parts, size)}
    return [part for part in parts if part not in watermarks]


def _covers_another(large: Line, parts: list[Line], body_size: float) -> bool:
    height = _CAPITAL_HEIGHT * large.size
    level = (part for part in parts if part is not large and 0 <= large.baseline - part.baseline < height)
    return any(part.left < large.right - body_size and large.left < part.right for part in level)


def _running_signatures(pages: list[_LaidOutPage]) -> set[Signature]:
    """The signatures of running heads and page numbers: those on several pages, and that of a page's own number."""
    page_counts = Counter(signature for page in pages for signature in set(page.margin_rows.values()))
    repeated = {signature for signature, count in page_counts.items() if count > 1}
    return repeated | {0}


def _body_rows(page: _LaidOutPage, running: set[Signature]) -> list[list[Line]]:
    return [row for index, row in enumerate(page.rows) if page.margin_rows.get(index) not in running]
