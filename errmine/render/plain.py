"""What every format needs to show a user's text safely."""

import re
from bisect import bisect_right

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LINE_END = re.compile(r"\r\n|[\r\n]")


def visible(text: str, keep_lines: bool = False) -> str:
    """The text with control characters and direction overrides spelt out, so that they are seen and not obeyed.

    The result is one line, unless `keep_lines` keeps line ends and tabs. Either way XML can hold it.
    """
    if text.isprintable():  # as nearly every text is, and this test is much quicker than the search
        return text

    def shown(match: re.Match[str]) -> str:
        character = match[0]
        if keep_lines and character in "\t\r\n":
            return character
        return " " if character.isspace() else character.encode("unicode_escape").decode()

    return _CONTROL.sub(shown, text)


def counted(number: int, noun: str) -> str:
    """A number with its noun: `1 essay`, `1,200 words`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Positions:
    """Call it with an offset in the text to get the line and the column, both counted from 1."""

    def __init__(self, text: str) -> None:
        self._line_starts = [0, *(match.end() for match in _LINE_END.finditer(text))]

    def __call__(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1
