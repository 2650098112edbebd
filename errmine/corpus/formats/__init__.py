"""The formats of documents, in one table by extension. A format's module, and its library, load on first use."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath
from typing import IO

from errmine.corpus import limits
from errmine.corpus.errors import IS_EMPTY, UnreadableError
from errmine.corpus.formats.source import Options, Sibling, Source, TrackedChanges, no_sibling
from errmine.records import Document, Failure

__all__ = ["FORMATS", "OPENING_BYTES", "Format", "Options", "TrackedChanges", "format_of", "read", "without_extension"]

OPENING_BYTES = 65_536  # in Write & Improve's JSON, a whole essay comes before what marks the format


@dataclass(frozen=True)
class Format:
    """How to read one format of documents."""

    module: str  # in this package; it has `read(source: Source) -> Iterator[Document | Failure]`
    byte_limit: int = limits.TEXT_BYTES
    is_text: bool = False  # Document.text is the whole decoded file, and offsets index it
    signature: bytes = b""  # a pattern that the file's opening must hold, where the extension has other uses
    companion: str | None = None  # the extension of a file beside it that is read with it
    holds_many: bool = False  # a file may hold several documents

    def has_signature(self, opening: bytes) -> bool:
        """Whether a file's first bytes show that it is in this format."""
        if not self.signature:
            return True
        in_ascii = opening[:OPENING_BYTES].replace(b"\0", b"")  # even if the file is in UTF-16
        return re.search(self.signature, in_ascii) is not None


PLAIN = Format("plain", is_text=True, companion=".ann")
_MARKDOWN = Format("markdown", is_text=True)
_HTML = Format("html", is_text=True)
_WRITE_AND_IMPROVE_KEYS = rb'"edits"\s*:\s*\[\s*\[|"userid"\s*:|"cefr"\s*:\s*"[ABCN][^"]*"\s*,\s*"(id|edits)"'

FORMATS = {
    ".txt": PLAIN,
    ".text": PLAIN,
    ".md": _MARKDOWN,
    ".markdown": _MARKDOWN,
    ".html": _HTML,
    ".htm": _HTML,
    ".xhtml": _HTML,
    ".tex": Format("latex", is_text=True),
    ".docx": Format("word", limits.FILE_BYTES),
    ".odt": Format("odt", limits.FILE_BYTES),
    ".rtf": Format("rtf", limits.MARKUP_BYTES),
    ".pdf": Format("pdf", limits.FILE_BYTES),
    ".xml": Format("fce", signature=rb"<learner"),
    ".m2": Format("m2", limits.FILE_BYTES, holds_many=True),
    ".json": Format("write_and_improve", limits.FILE_BYTES, signature=_WRITE_AND_IMPROVE_KEYS, holds_many=True),
}


def format_of(name: str) -> Format | None:
    """The format that a file's extension stands for, if any."""
    return FORMATS.get(PurePath(name).suffix.lower())


def without_extension(name: str) -> str:
    """A document's id without its extension, if that is one in FORMATS."""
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
        raise UnreadableError(IS_EMPTY)
    if not file_format.has_signature(data):
        raise UnreadableError("is not a corpus that errmine knows: save its texts as .txt, .csv or .jsonl")
    reader = import_module(f"{__name__}.{file_format.module}")
    yield from reader.read(Source(name, data, options or Options(), sibling))
