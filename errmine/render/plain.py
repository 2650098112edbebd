"""What every format needs to show a user's text safely."""

import re
from bisect import bisect_right

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LINE_END = re.compile(r"\r\n|[\r\n]")


def visible(text: str) -> str:
    """One line, in which escape sequences and direction overrides are shown and not obeyed."""
    return _CONTROL.sub(lambda match: " " if match[0].isspace() else match[0].encode("unicode_escape").decode(), text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Positions:
    """Offset -> line and column, both from 1."""

    def __init__(self, text: str) -> None:
        self._line_starts = [0, *(match.end() for match in _LINE_END.finditer(text))]

    def __call__(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1
