"""Text -> Tokens. How a file was saved (line ends, wrapping, quote style, ligatures) stops here."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence

from errmine.records import Markup, Tokens

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0f"
_APOSTROPHES = "'’‘´`ʼ"
_HYPHENS = "\\-‐‑"
_LETTER = r"\w\u0300-\u036f"
_NEWLINE = r"(?:\r\n|[\n\r\v\f\x85\u2028\u2029])"
_WRAP = rf"(?:{_NEWLINE}[ \t]*)?"
_JOINER = rf"[{_APOSTROPHES}]|[{_HYPHENS}\u00ad]{_WRAP}|[{_INVISIBLE}]+|(?<=\d)[.,:](?=\d)"
_TOKEN = re.compile(
    rf"""
    [A-Za-z]+(?=[ ]|[,.][ ])                                                # the usual case, tried first for speed
    | (?P<markup>\x1b\[[\d;]*m|```(?s:.*?)```|[*\#]+|(?<![^\r\n])>+)
    | (?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'’”]                      # URL
    | \w[\w.+-]{{0,63}}@[\w-]+(?:\.[\w-]+)+                                 # e-mail address
    | (?:[\w-]{{2,63}}\.){{1,4}}(?:com|org|net|edu|gov|uk|pdf|docx?|txt|html)\b(?:/[\w/.-]*\w)?  # host or file
    | (?:[A-Za-z]\.){{2,}}(?!\w) | [A-Za-z]\.[A-Za-z]\b                     # e.g., U.S.A., p.m
    | [{_LETTER}]+(?:(?:{_JOINER})[{_LETTER}]+)*
    | \.{{2,}} | -{{2,}} | [^\s\x00-\x1f{_INVISIBLE}]
    """,
    re.VERBOSE,
)
_LINE_BREAK = re.compile(_NEWLINE)
_PLAIN = str.maketrans(
    dict.fromkeys(_APOSTROPHES, "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑–—", "-")
    | dict.fromkeys(_INVISIBLE, "")
)

TITLES = frozenset({"mr", "mrs", "ms", "dr", "prof", "st", "mt", "jr", "sr"})
_ABBREVIATIONS = TITLES | {"al", "approx", "ca", "cf", "co", "eg", "etc", "fig", "ie", "inc", "pp", "sp", "vol", "vs"}
SENTENCE_ENDS = frozenset({".", "!", "?", "..."})
_CLOSERS = frozenset("\"')]") | SENTENCE_ENDS
_WRAP_WIDTHS = range(30, 141)


def tokenize(text: str, markup: Sequence[Markup] = ()) -> Tokens:
    matches = [match for match in _TOKEN.finditer(text) if not match.lastgroup]
    forms = [normalize(match[0]) for match in matches]
    starts, ends = [match.start() for match in matches], [match.end() for match in matches]
    openings = {0} | _after_stops(forms, starts, ends) | _after_line_breaks(text, forms, starts)
    return Tokens(forms, starts, ends, sorted(index for index in openings if index < len(forms)))


def normalize(written: str) -> str:
    if written.isascii() and written.isalnum():
        return written
    written = written.encode(errors="replace").decode()  # half of a surrogate pair is no character
    form = "".join(unicodedata.normalize("NFKC", written.translate(_PLAIN)).split()) or written
    return "-" if form.startswith("--") else "..." if form.startswith("..") else form


def first_touched(tokens: Tokens, start: int) -> int:
    return min(bisect_right(tokens.ends, start), len(tokens.ends) - 1)


def touched(tokens: Tokens, start: int, end: int) -> range:
    """The tokens that a span touches. An empty span, where something is missing, marks the next token."""
    if start == end:
        return range(max(first := first_touched(tokens, start), 0), first + 1)
    first = stop = bisect_right(tokens.ends, start)
    while stop < len(tokens) and tokens.starts[stop] < end:
        stop += 1
    return range(first, stop)


def _after_stops(forms: list[str], starts: list[int], ends: list[int]) -> set[int]:
    openings, after = set(), 0
    for index, form in enumerate(forms):
        if form not in SENTENCE_ENDS or index < after:
            continue
        before = forms[index - 1] if index else ""
        if form == "." and (before.lower() in _ABBREVIATIONS - {"etc"} or (len(before) == 1 and "A" <= before != "I")):
            continue
        after = index + 1
        while after < len(forms) and forms[after] in _CLOSERS and starts[after] == ends[after - 1]:
            after += 1
        may_go_on = form == "..." or before.lower() == "etc" or forms[after - 1] not in SENTENCE_ENDS
        if after < len(forms) and forms[after] not in ",;:" and not (may_go_on and forms[after].islower()):
            openings.add(after)
    return openings


def _after_line_breaks(text: str, forms: list[str], starts: list[int]) -> set[int]:
    """Where a line break was meant: after a blank line, or where the next word would have fitted on the line."""
    lines = [line.rstrip() for line in _LINE_BREAK.split(text)]
    width = max(map(len, lines))
    openings = set()
    for line_break, line, following in zip(_LINE_BREAK.finditer(text), lines, lines[1:], strict=False):
        index = bisect_right(starts, line_break.start())
        if not line or index == len(forms):
            continue
        next_word = following.split(maxsplit=1)[0] if following else ""
        wrapped = width in _WRAP_WIDTHS and len(line) + 1 + len(next_word) > 0.85 * width
        if not next_word or not (wrapped or forms[index][0].islower()):
            openings.add(index)
    return openings
