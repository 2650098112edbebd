"""Store a corrected text as its file was stored: in the same encoding, with the same byte-order mark."""

import os
from contextlib import suppress
from pathlib import Path, PurePath

from errmine.atomic import replacing
from errmine.corpus import formats
from errmine.corpus.decoding import decode_reversibly
from errmine.corpus.files import original_bytes
from errmine.records import Correction, Document, ErrmineError, Failure


def is_a_text_file(document: Document) -> bool:
    """Whether the document's text is the whole of its file, as in .txt, .md, .html and .tex, and unlike .docx."""
    file_format = formats.format_of(document.source or "") or formats.PLAIN
    return bool(document.source) and file_format.is_text


def extension(document: Document) -> str:
    """The extension for the corrected text: the file's own if it is a known text format, and otherwise `.txt`."""
    source = document.source or ""
    file_format = formats.format_of(source)
    return PurePath(source).suffix if file_format and file_format.is_text else ".txt"


def as_stored(correction: Correction, encoding: str | None) -> bytes:
    """The corrected text in its file's own encoding, or in UTF-8 if it has no file or that would lose something."""
    try:
        return _in_own_encoding(correction, encoding)
    except ErrmineError:
        return correction.corrected.encode(errors="replace")


def overwrite(correction: Correction, encoding: str | None) -> Correction | Failure:
    """Replace the document's file with the corrected text, in one step. Gives a Failure if that would lose anything."""
    document, path = correction.document, Path(correction.document.source or "")
    try:
        if not (is_a_text_file(document) and path.is_file()):
            raise ErrmineError("it is not a text file of its own (.txt, .md, .html, .tex): use -o")
        if document.edits is not None:
            raise ErrmineError("its annotations would no longer fit it: use -o")
        if correction.corrected == document.text:
            return correction
        if not os.access(path, os.W_OK):
            raise ErrmineError("it is read-only")
        content = _in_own_encoding(correction, encoding)
        with replacing(path) as partial:
            partial.write_bytes(content)
    except (ErrmineError, OSError) as error:
        return Failure(document.id, f"was not corrected in place: {getattr(error, 'strerror', error)}")
    return correction


def _in_own_encoding(correction: Correction, encoding: str | None) -> bytes:
    """The corrected text, encoded as its file is. Raises if the file has changed, or can't be encoded without loss."""
    data = original_bytes(correction.document) if is_a_text_file(correction.document) else None
    stored = decode_reversibly(data, encoding) if data else None
    if not (data and stored and stored.text == correction.document.text):
        raise ErrmineError("it has changed since it was read")
    if correction.corrected == stored.text:
        return data
    with suppress(UnicodeError):
        is_reversible = stored.encode(stored.text) == data
        if is_reversible:
            return stored.encode(correction.corrected)
    raise ErrmineError(f"it could not be saved as {stored.encoding} without loss: use -o")
