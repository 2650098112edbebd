"""The formats of documents, in one table by extension. A format's module, and its library, load on first use."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath
from typing import IO

from errmine.corpus import limits
from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.source import Options, Sibling, Source, TrackedChanges, no_sibling
from errmine.records import Document, Failure

__all__ = ["FORMATS", "OPENING_BYTES", "Format", "Options", "TrackedChanges", "format_of", "read", "without_extension"]

OPENING_BYTES = 65_536  # in Write & Improve's JSON, a whole essay comes before what marks the format


@dataclass(frozen=True)
class Format:
    module: str  # in this package; it has `read(source: Source) -> Iterator[Document | Failure]`
    byte_limit: int = limits.TEXT_BYTES
    is_text: bool = False  # Document.text is the whole decoded file, so an edited copy can be written back
    signature: bytes = b""  # a pattern that the file's opening must hold, where the extension has other uses
    companion: str | None = None  # the extension of a file beside it that is read with it
    holds_many: bool = False  # documents in a file

    def fits(self, opening: bytes) -> bool:
        in_ascii = opening[:OPENING_BYTES].replace(b"\0", b"")  # even if the file is in UTF-16
        return re.search(self.signature, in_ascii) is not None


PLAIN = Format("plain", is_text=True, companion=".ann")
_MARKDOWN = Format("markdown", is_text=True)
_HTML = Format("html", is_text=True)
_WORD = Format("word", limits.FILE_BYTES)
_WRITE_AND_IMPROVE = rb'"edits"\s*:\s*\[\s*\[|"userid"\s*:|"cefr"\s*:\s*"[ABCN][^"]*"\s*,\s*"(id|edits)"'

FORMATS = {
    ".txt": PLAIN,
    ".text": PLAIN,
    ".md": _MARKDOWN,
    ".markdown": _MARKDOWN,
    ".html": _HTML,
    ".htm": _HTML,
    ".xhtml": _HTML,
    ".tex": Format("latex", is_text=True),
    ".docx": _WORD,
    ".odt": Format("odt", limits.FILE_BYTES),
    ".rtf": Format("rtf", limits.ARCHIVE_XML_BYTES),
    ".pdf": Format("pdf", limits.FILE_BYTES),
    ".xml": Format("fce", signature=rb"<learner"),
    ".m2": Format("m2", limits.FILE_BYTES, holds_many=True),
    ".json": Format("write_and_improve", limits.FILE_BYTES, signature=_WRITE_AND_IMPROVE, holds_many=True),
}


def format_of(name: str, opening: bytes | None = None) -> Format | None:
    """Look up a file's format. Given its first `OPENING_BYTES`, tell a corpus's .xml or .json from any other."""
    found = FORMATS.get(PurePath(name).suffix.lower())
    if found and opening is not None and not found.fits(opening):
        return None
    return found


def without_extension(name: str) -> str:
    """A document's id, less any extension that is in the table."""
    return name.rpartition(".")[0] if format_of(name) else name


def read(
    name: str, stream: IO[bytes], options: Options | None = None, sibling: Sibling = no_sibling
) -> Iterator[Document | Failure]:
    """Read the documents in a file. One whose extension is not in the table is read as plain text.

    `name` becomes the document's id, or the start of each id where a file holds several. `sibling(".ann")` returns
    the bytes of the file beside this one that has that extension, or None. Raises UnreadableError, or whatever a
    format's library raises on a damaged file.
    """
    file_format = format_of(name) or PLAIN
    data = limits.read_within(stream, file_format.byte_limit)
    if not data:
        raise UnreadableError("is empty")
    if not file_format.fits(data):
        raise UnreadableError("is not a corpus that errmine knows: save its texts as .txt, .csv or .jsonl")
    reader = import_module(f"{__name__}.{file_format.module}")
    yield from reader.read(Source(name, data, options or Options(), sibling))
