"""PDFs with a text layer."""

from contextlib import closing
from pathlib import Path

import pypdfium2

from errmine.corpus.limits import DOCUMENT_CHARACTERS, UnreadableError, check_size

# PDFium puts one of these where it has joined a word that was hyphenated at the end of a line.
_LINE_END_HYPHENS = str.maketrans(dict.fromkeys("\ufffe\x02", "-\n"))


def read_pdf(path: Path) -> str:
    pages, size = [], 0
    with closing(pypdfium2.PdfDocument(path)) as document:
        for page in document:
            pages.append(page.get_textpage().get_text_range().replace("\r\n", "\n").translate(_LINE_END_HYPHENS))
            page.close()
            size += len(pages[-1])
            check_size(size, DOCUMENT_CHARACTERS, "characters")
    if not any(map(str.strip, pages)):
        raise UnreadableError("has no text layer: run it through OCR first")
    return "\n".join(pages)
