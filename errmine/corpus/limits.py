"""How much input is taken. Each limit is far above what a person writes, and is checked before the work."""

import io
import re
import zipfile
from pathlib import Path
from typing import IO

from errmine.corpus.errors import UnreadableError
from errmine.records import Document, Failure

MEGABYTE = 1_000_000
DOCUMENT_CHARACTERS = 5 * MEGABYTE  # War and Peace has 3.2 million
TEXT_BYTES = 4 * DOCUMENT_CHARACTERS
FILE_BYTES = 250 * MEGABYTE  # anything read whole; JSON Lines streams, and has no limit
ARCHIVE_XML_BYTES = 100 * MEGABYTE
PDF_PAGES = 10_000
ROW_BYTES = 50 * MEGABYTE
_PICTURES = re.compile("/media/|^Pictures/")  # Office's folder for them, and OpenDocument's


def check_size(size: int, limit: int, unit: str = "bytes") -> None:
    if size > limit:
        raise UnreadableError(f"is over the limit of {limit // MEGABYTE} million {unit}: split it")


def check_characters(count: int) -> None:
    check_size(count, DOCUMENT_CHARACTERS, "characters")


def read_within(stream: IO[bytes], limit: int) -> bytes:
    """Read a stream to its end, but refuse it as soon as it passes `limit` bytes."""
    content = io.BytesIO()
    while chunk := stream.read(MEGABYTE):
        content.write(chunk)
        check_size(content.tell(), limit)
    return content.getvalue()


def within_limit(document: Document) -> Document | Failure:
    try:
        check_characters(len(document.text))
    except UnreadableError as error:
        return Failure(document.id, str(error))
    return document


def check_archive(file: Path | IO[bytes]) -> None:
    """zipfile never yields more than an entry declares, so the declared sizes bound the work."""
    with zipfile.ZipFile(file) as archive:
        entries = archive.infolist()
    check_size(sum(entry.file_size for entry in entries), FILE_BYTES, "bytes unpacked")
    markup = sum(entry.file_size for entry in entries if not _PICTURES.search(entry.filename))
    check_size(markup, ARCHIVE_XML_BYTES, "bytes of unpacked text")
