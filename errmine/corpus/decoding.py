"""Bytes to text, and back."""

import codecs
import json
import re
from dataclasses import dataclass

from errmine.corpus.errors import UnreadableError

BYTE_ORDER_MARK = "\ufeff"
REPLACEMENT = "\ufffd"
_BINARY = re.compile(r"[\x00-\x06\x0e-\x19\x1c-\x1f]")
_PRICE_IN_POUNDS = re.compile(rb"(?<![\x80-\xff])\xa3 ?\d|\d ?\xa3(?![\x80-\xff])")  # unhinted, £ is taken for Ł
_SAMPLE_CHARACTERS = 10_000
# The detector uses the web's names, which stand for Microsoft's wider code pages.
_CODECS = {"GBK": "gb18030", "Shift_JIS": "cp932", "EUC-KR": "cp949", "Big5": "big5hkscs", "windows-874": "cp874"}
# It takes "naïve" for a word in one of two Baltic encodings that Windows never wrote.
_CODECS |= {"ISO-8859-4": "cp1252", "ISO-8859-13": "cp1252"}


@dataclass(frozen=True)
class Decoded:
    """A file's text, without its byte-order mark and with its line ends untouched, and how it was stored."""

    text: str
    encoding: str
    has_byte_order_mark: bool

    def encode(self, text: str) -> bytes:
        """Store `text` as this file was stored. A damaged file does not get its own bytes back."""
        mark = BYTE_ORDER_MARK if self.has_byte_order_mark else ""
        return (mark + text).encode(self.encoding)


def decode(data: bytes, encoding: str | None = None) -> str:
    return decode_reversibly(data, encoding).text


def decode_reversibly(data: bytes, encoding: str | None = None) -> Decoded:
    """Decode a file. A stray byte becomes U+FFFD, unless the encoding was named: then the name is probably wrong."""
    name = _with_byte_order(encoding or _detect(data), data)
    try:
        text = data.decode(name, "strict" if encoding else "replace")
    except UnicodeError as error:
        raise UnreadableError(f"is not in the encoding {encoding}") from error
    sample = text[:_SAMPLE_CHARACTERS]
    if len(_BINARY.findall(sample)) > 1 + len(sample) / 100:
        raise UnreadableError("is not text: it looks like a binary file")
    return Decoded(text.removeprefix(BYTE_ORDER_MARK), name, text.startswith(BYTE_ORDER_MARK))


def _detect(data: bytes) -> str:
    # chardetng leaves byte-order marks and UTF-16 to its caller, and rules UTF-8 out at the first bad byte.
    unicode_form = json.detect_encoding(data)
    lacks_mark = unicode_form.endswith(("-le", "-be"))
    if lacks_mark and data.count(0) < len(data) / 4:  # English in UTF-16 has a zero in every other byte
        unicode_form = "utf-8"
    if unicode_form != "utf-8" or _is_mostly_utf8(data):
        return unicode_form
    import chardetng_py

    name = chardetng_py.detect(data, tld=b"uk" if _PRICE_IN_POUNDS.search(data) else None)
    return _CODECS.get(name, name)


def _is_mostly_utf8(data: bytes) -> bool:
    valid = data.decode("utf-8", "ignore")
    beyond_ascii = len(valid) - len(valid.encode("ascii", "ignore"))
    damaged = len(data.decode("utf-8", "replace")) - len(valid)
    return beyond_ascii >= damaged


def _with_byte_order(encoding: str, data: bytes) -> str:
    """Name a codec that neither drops a byte-order mark nor adds one."""
    name = codecs.lookup(encoding).name
    if name in ("utf-16", "utf-32"):
        is_big_endian = data.startswith(BYTE_ORDER_MARK.encode(f"{name}-be"))
        return f"{name}-be" if is_big_endian else f"{name}-le"
    return name.removesuffix("-sig")
