"""Limits on the size of input. Each is far above what a person writes, and is checked before the work starts."""

import io
from typing import IO

from errmine.corpus.errors import UnreadableError
from errmine.records import Document, Failure

MILLION = 1_000_000
DOCUMENT_CHARACTERS = 5 * MILLION  # War and Peace has 3.2 million
TEXT_BYTES = 4 * DOCUMENT_CHARACTERS  # a character takes up to four
FILE_BYTES = 250 * MILLION  # anything read whole; JSON Lines streams, and has no limit
MARKUP_BYTES = 100 * MILLION  # an RTF file, or the XML in a Word file, an ODT file or a workbook
PDF_PAGES = 10_000
JSON_LINE_CHARACTERS = 50 * MILLION
ARCHIVE_MEMBERS = 100_000
WORKBOOK_CELLS = 10 * MILLION
_CHUNK_BYTES = 2**16


def check_size(size: int, limit: int, unit: str = "bytes") -> None:
    """Raise UnreadableError if a size is over its limit."""
    if size > limit:
        raise over_limit(limit, unit)


def over_limit(limit: int, unit: str) -> UnreadableError:
    """The error for input that is over a limit."""
    return UnreadableError(f"is over the limit of {limit // MILLION} million {unit}: split it")


def check_characters(count: int) -> None:
    """Raise UnreadableError if a document of this many characters is too long."""
    check_size(count, DOCUMENT_CHARACTERS, "characters")


def read_within(stream: IO[bytes], limit: int) -> bytes:
    """Read a stream to its end, but refuse it as soon as it passes `limit` bytes."""
    content = io.BytesIO()
    while chunk := stream.read(_CHUNK_BYTES):
        content.write(chunk)
        check_size(content.tell(), limit)
    return content.getvalue()


def within_limit(document: Document) -> Document | Failure:
    """The document, or a Failure if it is too long."""
    try:
        check_characters(len(document.text))
    except UnreadableError as error:
        return Failure(document.id, str(error))
    return document
