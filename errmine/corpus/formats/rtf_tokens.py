"""Split Rich Text Format into braces, control words and text."""

import re
from array import array
from collections.abc import Iterator
from typing import Literal, NamedTuple

from errmine.corpus.errors import UnreadableError

_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?=\{\\rtf)")
_TOKEN = re.compile(
    rb"""
    \\(?P<word>[a-zA-Z]{1,32}) (?P<number>-?\d{1,10})? [ ]?
    | (?P<text> (?: [^\\{}]++ | \\'[0-9a-fA-F]{2} | \\[\\{}] )++ )
    | \\(?P<symbol>.)
    | (?P<brace>[{}])
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(rb"\\'(?P<hex>..)|\\(?P<literal>.)|[\r\n\0]")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
# After \u160, a no-break space is that character's stand-in for older readers, and does not end the control word.
_WORD_BEFORE_NO_BREAK_SPACE = re.compile(rb"(\\(?!u160\b)[a-zA-Z]{1,32}(?:-?\d{1,10})?)\xa0")


class Token(NamedTuple):
    """A brace, a control word or symbol with its number, or a run of text."""

    kind: Literal["open", "close", "control", "text"]
    word: str = ""
    number: int = 1  # a control word without a number switches its property on
    text: bytes = b""  # still in the encoding of the font


_OPEN, _CLOSE = Token("open"), Token("close")


def tokens(data: bytes) -> Iterator[Token]:
    """The tokens of a file. Raises UnreadableError if it is not RTF."""
    opening = _OPENING.match(data)
    if not opening:
        raise UnreadableError("is not RTF: give it the extension of its own format")
    body, position = _repaired(data[opening.end() :]), 0
    while found := _TOKEN.match(body, position):
        position = found.end()
        word, number, text, symbol, brace = found.groups()
        if text:
            yield Token("text", text=_ESCAPE.sub(_unescaped, text))
        elif brace:
            yield _OPEN if brace == b"{" else _CLOSE
        elif word == b"bin":  # this many bytes of a picture follow
            position += max(int(number or 0), 0)
        else:
            yield Token("control", (word or symbol).decode("latin-1"), int(number or 1))


def _unescaped(escape: re.Match[bytes]) -> bytes:
    if escape["hex"]:
        return bytes([int(escape["hex"], 16)])
    return escape["literal"] or b""  # line ends mean nothing


def _repaired(data: bytes) -> bytes:
    """RTF is ASCII, but scripts and text editors leave raw UTF-8 in it, and no-break spaces in place of spaces."""
    if data.isascii() or b"\\bin" in data:
        return data
    try:
        text = data.decode()
    except UnicodeDecodeError:  # the bytes are in the file's own code page, where A0 may be half of a character
        return _WORD_BEFORE_NO_BREAK_SPACE.sub(rb"\1 ", data)
    text = text.replace("\\u160\xa0", "\\u160?")  # keeps the stand-in from becoming the control word's end
    text = text.replace("\xa0", " ")
    return _BEYOND_ASCII.sub(_as_control_words, text).encode()


def _as_control_words(characters: re.Match[str]) -> str:
    units = array("H", characters[0].encode("utf-16"))[1:]  # without the byte-order mark
    return "{\\uc0" + "".join(f"\\u{unit}" for unit in units) + "}"
