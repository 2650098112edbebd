"""PDFs with a text layer, less the running heads and page numbers that would stand in the middle of sentences."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

import pypdfium2

from errmine.corpus.formats.source import Source
from errmine.corpus.limits import DOCUMENT_CHARACTERS, UnreadableError, check_size
from errmine.records import Document

# PDFium puts one of these where it has joined a word that was hyphenated at the end of a line.
_LINE_END_HYPHENS = str.maketrans(dict.fromkeys("\ufffe\x02", "-\n"))
_HEAD_MARGIN, _NUMBER_MARGIN = 0.08, 0.16  # shares of the page's height, at its top and at its foot
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(\d{1,4})(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)


class Page(NamedTuple):
    lines: list[str]
    # The lines in its margins, each with what would be the same on other pages if it were no part of the body:
    # a running head's words, or how far a page number is from the page's place in the file.
    marginal: dict[str, str | int]


def read(source: Source) -> Iterator[Document]:
    pages, size = [], 0
    with closing(pypdfium2.PdfDocument(source.data)) as document:
        for number, page in enumerate(document, 1):
            with closing(page):
                pages.append(_read_page(page, number))
            size += sum(map(len, pages[-1].lines))
            check_size(size, DOCUMENT_CHARACTERS, "characters")
    uses = Counter(mark for page in pages for mark in set(page.marginal.values()))
    running = {0, *(mark for mark, count in uses.items() if count > 1)}
    text = "\n".join(line for page in pages for line in page.lines if page.marginal.get(line) not in running)
    if not text.strip():
        raise UnreadableError("has no text layer: run it through OCR first")
    yield Document(source.name, text)


def _read_page(page: Any, number: int) -> Page:
    layer, (_, foot, _, top) = page.get_textpage(), page.get_bbox()

    def within(margin: float) -> list[str]:
        depth = margin * (top - foot)
        return _lines(layer.get_text_bounded(bottom=top - depth)) + _lines(layer.get_text_bounded(top=foot + depth))

    heads = {line: re.sub(r"\d+", "0", line) for line in within(_HEAD_MARGIN)}
    numbers = filter(None, map(_PAGE_NUMBER.fullmatch, within(_NUMBER_MARGIN)))
    return Page(_lines(layer.get_text_range()), {**heads, **{match[0]: int(match[1]) - number for match in numbers}})


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.translate(_LINE_END_HYPHENS).splitlines()]
