"""Plain text and Markdown."""

import re

import chardet

from errmine.corpus.limits import UnreadableError

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1250", "cp1251"]
_NOT_TEXT = "is not text: it looks like a binary file"
_BINARY = re.compile(r"[\x00-\x06\x0e-\x19\x1c-\x1f]")
_ICLE_HEADER = re.compile(r"\A\s*<ICLE-[^>\n]*>")
_ICLE_MARK = re.compile(r"[ \t]*<[^<>\s]{1,12}>")


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text less its byte-order mark, with line ends untouched."""
    # chardet names no encoding for bytes with control characters, which may still be text with a few.
    name = encoding or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    try:
        text = data.decode(name or "utf-8").removeprefix("\ufeff")
    except UnicodeError as error:
        raise UnreadableError(f"is not in the encoding {name}" if name else _NOT_TEXT) from error
    if len(_BINARY.findall(text, 0, 10_000)) > 1 + min(len(text), 10_000) / 100:
        raise UnreadableError(_NOT_TEXT)
    return text


def without_corpus_marks(text: str) -> str:
    """An ICLE essay opens with a header that names its writer's country."""
    return _ICLE_MARK.sub("", _ICLE_HEADER.sub("", text)).lstrip() if _ICLE_HEADER.match(text) else text
