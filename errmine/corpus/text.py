"""Plain text and Markdown."""

import re

from charset_normalizer import from_bytes

from errmine.corpus.limits import UnreadableError

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1250", "cp1251"]
_BINARY = re.compile(r"[\x00-\x06\x0e-\x19\x1c-\x1f]")
_ICLE_HEADER = re.compile(r"\A\s*<ICLE-[^>\n]*>")
_ICLE_MARK = re.compile(r"[ \t]*<[^<>\s]{1,12}>")


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text less its byte-order mark, with line ends untouched."""
    try:
        match = data.decode(encoding) if encoding else from_bytes(data, threshold=1, cp_isolation=ENCODINGS).best()
    except UnicodeError as error:
        raise UnreadableError(f"is not in the encoding {encoding}") from error
    text = str(match).removeprefix("\ufeff")
    if match is None or len(_BINARY.findall(text, 0, 10_000)) > min(len(text), 10_000) / 100:
        raise UnreadableError("is not text: it looks like a binary file")
    return text


def without_corpus_marks(text: str) -> str:
    """An ICLE essay opens with a header that names its writer's country."""
    return _ICLE_MARK.sub("", _ICLE_HEADER.sub("", text)).lstrip() if _ICLE_HEADER.match(text) else text
