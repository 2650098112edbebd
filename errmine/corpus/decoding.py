"""Decode a file's bytes, detecting the encoding unless the user names it."""

import codecs
import json
import re
from typing import Any, NamedTuple

from errmine.corpus.errors import UnreadableError

BYTE_ORDER_MARK = "\ufeff"
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_ESCAPED_HALF_CHARACTER = re.compile(r"\\u[dD][89a-fA-F]")
_CONTROL_CODE = re.compile(r"[\x00-\x06\x0e-\x19\x1c-\x1f]")
# The detector takes £ for Ł, unless it is told that the text is British.
_PRICE_IN_POUNDS = re.compile(rb"(?<![\x80-\xff])\xa3 ?\d|\d ?\xa3(?![\x80-\xff])")
_SAMPLE_CHARACTERS = 10_000
_MAX_CONTROL_CODE_SHARE = 0.01
# The detector uses the web's names, which stand for Microsoft's wider code pages.
_CODECS = {"GBK": "gb18030", "Shift_JIS": "cp932", "EUC-KR": "cp949", "Big5": "big5hkscs", "windows-874": "cp874"}
# It takes "naïve" for a word in one of two Baltic encodings that Windows never wrote.
_CODECS |= {"ISO-8859-4": "cp1252", "ISO-8859-13": "cp1252"}


class Decoded(NamedTuple):
    """A file's text, without its byte-order mark and with its line ends untouched, and how it was stored."""

    text: str
    encoding: str
    has_byte_order_mark: bool

    def encode(self, text: str) -> bytes:
        """Store `text` as this file was stored. A damaged file does not get its own bytes back."""
        mark = BYTE_ORDER_MARK if self.has_byte_order_mark else ""
        return (mark + text).encode(self.encoding)


def decode(data: bytes, encoding: str | None = None) -> str:
    """A file's text, without its byte-order mark. Raises UnreadableError if the file is not text."""
    return decode_reversibly(data, encoding).text


def decode_reversibly(data: bytes, encoding: str | None = None) -> Decoded:
    """Decode a file, and remember how, so that an edited text can be stored in the same way.

    A stray byte becomes U+FFFD. If the encoding was named, it raises UnreadableError: the name is probably wrong.
    """
    name = _with_byte_order(encoding or _detect(data), data)
    try:
        text = data.decode(name, "strict" if encoding else "replace")
    except UnicodeError as error:
        raise UnreadableError(f"is not in the encoding {encoding}") from error
    if _looks_binary(text[:_SAMPLE_CHARACTERS]):
        raise UnreadableError("is not text: it looks like a binary file")
    return Decoded(text.removeprefix(BYTE_ORDER_MARK), name, text.startswith(BYTE_ORDER_MARK))


def parse_json(text: str) -> Any:
    """Like json.loads, but half of a surrogate pair, which JSON can spell and no file can hold, becomes U+FFFD."""
    content = json.loads(text)
    if _ESCAPED_HALF_CHARACTER.search(text):
        unescaped = json.dumps(content, ensure_ascii=False)
        return json.loads(without_half_characters(unescaped))
    return content


def without_half_characters(text: str) -> str:
    """The text with U+FFFD in place of each half of a surrogate pair."""
    return text if text.isascii() else _HALF_CHARACTER.sub("\ufffd", text)


def _looks_binary(sample: str) -> bool:
    control_codes = len(_CONTROL_CODE.findall(sample))
    return control_codes > 1 + _MAX_CONTROL_CODE_SHARE * len(sample)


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
    """Whether the data has at least as many valid characters beyond ASCII as bytes that are not UTF-8."""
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
