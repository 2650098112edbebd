"""Text -> Tokens. How a file was saved (markup, line ends, wrapping, quote style, ligatures) stops here."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache

from errmine.detect.hyphenation import rejoined
from errmine.detect.identifiers import with_identifiers_marked
from errmine.detect.lines import NEWLINE, blocks
from errmine.detect.names import TITLES
from errmine.detect.sentences import SENTENCE_ENDS, after_stops
from errmine.detect.visible import NAME_MARK, VisibleText
from errmine.records import Finding, Markup, Prose, Tokens

__all__ = [
    "SENTENCE_ENDS",
    "STAND_IN",
    "TITLES",
    "block_starts",
    "first_touched",
    "normalize",
    "outside",
    "sparing",
    "tokenize",
    "touched",
]

STAND_IN = "Jordan"  # the name that the network was taught to read for any name
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0f"
_APOSTROPHES = "'’‘´`ʼ"
_HYPHENS = "\\-‐‑"
_LETTER = r"\w\u0300-\u036f"
_WRAP = rf"[ \t]*{NEWLINE}[ \t]*"
_JOINER = rf"[{_APOSTROPHES}]|[{_HYPHENS}\u00ad](?:{_WRAP})?|[{_INVISIBLE}]+|(?<=\d)[.,:](?=\d)"
# Endings of hosts and files. Those that are common words (in, it, us) could follow a stop that lacks its space.
_ENDINGS = """
    ai au bak bib bin br ca cfg ch cn com conf cpp css csv db de dev dll docx? edu env epub es eu exe fr gif gov gz
    html? ini io ipynb jar java jp jpe?g js jsonl? jsx kr md mov mp[34] net nl nz od[pst] org pdf php pl png pptx? py
    rb rs rst rtf ru sh sql svg tex tiff? tmp toml ts tsv tsx tv txt uk wav xlsx? xml ya?ml zip
"""
_NAME = rf"""
    {NAME_MARK}(?:-?\w)*                                                                # markup, as in $n$th
    | (?:\w{{1,40}}+\ufffd|\ufffd\w)[\w\ufffd]*                                         # a word with an unreadable byte
    | (?<![\w`])`[^\s`](?:(?!{NEWLINE}\s*{NEWLINE})[^`]){{0,200}}+(?<=\S)`(?![\w`])     # inline code
    | (?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'’”]                                  # URL
    | \w[\w.+-]{{0,63}}+@[\w-]+(?:\.[\w-]+)+                                            # e-mail address
    | (?<![^\s("“])(?:[~.]{{0,2}}/[\w.-]++/|[~.]{{1,2}}/|[A-Z]:\\)[\w./\\-]*[\w/]       # path
    | (?:[\w-]{{1,63}}+/){{0,8}}+(?:[\w-]{{2,63}}+\.){{1,4}}                            # host or file
      (?:{"|".join(_ENDINGS.split())})\b(?:/[\w/.-]*\w)?
    | [A-Za-z]\w{{0,63}}+(?:\.\w{{1,63}}+){{0,8}}+\(\)                                  # call()
    | [a-z]\w{{1,63}}+(?:\.[a-z]\w{{1,63}}+){{2,8}}                                     # os.path.join
    | (?<!\w)(?:[A-Za-z][A-Za-z\d]{{0,63}}+_[A-Za-z\d]\w*|[@\#][A-Za-z]\w+)             # snake_case, @name
"""
_TOKEN = re.compile(
    rf"""
    (?=\S)(?:
    [A-Za-z]++(?=\s|[,.!?]\s) | [,.](?=\s)                                  # the usual cases, tried first for speed
    | (?P<colour>\x1b\[[\d;]*m)                                             # from a terminal
    | (?P<name>{_NAME})(?:[{_APOSTROPHES}]s\b)?
    | (?:[A-Za-z]\.){{2,}}(?!\w) | [A-Za-z]\.[A-Za-z]\b                     # e.g., U.S.A., p.m
    | [{_LETTER}]+(?:(?:{_JOINER})[{_LETTER}]+)*
    | \.{{2,}} | -{{2,}} | [^\s\x00-\x1f\ufffd{_INVISIBLE}]
    )""",
    re.VERBOSE,
)
_HYPHEN_AT_LINE_END = re.compile(rf"[{_HYPHENS}]{_WRAP}")
_PLAIN = str.maketrans(
    dict.fromkeys(_APOSTROPHES, "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑–—", "-")
    | {"。": ".", "、": ","}
    | dict.fromkeys(_INVISIBLE, "")
)


def tokenize(text: str, markup: Sequence[Markup] = ()) -> Tokens:
    """Split a text into words, marks and sentences.

    Code, addresses and file names are read as names even where no markup says so, and list items and captions as
    headings. Where the markup has a `break`, its reader knows the paragraphs, and no single line break ends one.
    """
    if not markup:
        return _tokenize_visible(text, blank_lines_only=False)
    visible = VisibleText(text, markup)
    seen = _tokenize_visible(visible.text, blank_lines_only=_has_breaks(markup))
    starts, ends = list(map(visible.source_start, seen.starts)), list(map(visible.source_end, seen.ends))
    marked = [(span.start, span.end) for span in markup if span.kind == "heading"]
    in_headings = [range(bisect_right(ends, start), bisect_left(starts, end)) for start, end in marked]
    openings, headings = _with_headings(set(seen.sentence_starts), in_headings, len(seen))
    return Tokens(seen.forms, starts, ends, openings, sorted({*headings, *seen.headings}), seen.stand_ins)


def block_starts(prose: Prose) -> list[int]:
    """The offsets at which paragraphs, list items and lines that stand alone begin."""
    visible = VisibleText(*prose)
    return [visible.source_start(block.start) for block in blocks(visible.text, _has_breaks(prose.markup))]


def normalize(written: str) -> str:
    """A token in plain characters, whatever its quote style, ligatures, invisible marks or hyphenation."""
    return written if written.isascii() and written.isalnum() else _normalize(written)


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


def outside(excluded: set[int], tokens: Tokens, findings: Iterable[Finding]) -> list[Finding]:
    """The findings that touch none of the excluded tokens."""
    if not excluded:
        return list(findings)
    return [finding for finding in findings if excluded.isdisjoint(touched(tokens, finding.start, finding.end))]


def sparing(right: set[int], tokens: Tokens, findings: list[Finding]) -> list[Finding]:
    """The findings that are not on tokens known to be right. A gap is left out only if it lies between two of them."""

    def is_on_them(finding: Finding) -> bool:
        span = touched(tokens, finding.start, finding.end)
        return not right.isdisjoint(span) if finding.original else {span.start - 1, span.start} <= right

    return [finding for finding in findings if not is_on_them(finding)] if right else findings


def _has_breaks(markup: Sequence[Markup]) -> bool:
    return any(span.kind == "break" for span in markup)


def _tokenize_visible(text: str, blank_lines_only: bool) -> Tokens:
    matches = list(_TOKEN.finditer(with_identifiers_marked(text)))
    if "\x1b" in text:
        matches = [match for match in matches if match.lastgroup != "colour"]
    forms = list(map(normalize, map(re.Match.group, matches)))
    starts, ends = list(map(re.Match.start, matches)), list(map(re.Match.end, matches))
    stand_ins = [at for at, match in enumerate(matches) if match.lastgroup]
    for at in stand_ins:
        is_possessive = matches[at].end("name") < ends[at]
        forms[at] = f"{STAND_IN}'s" if is_possessive else STAND_IN

    openings, items = after_stops(forms, starts, ends), []
    found = list(blocks(text, blank_lines_only))
    firsts = [bisect_left(starts, block.start) for block in found]
    for block, first, stop in zip(found, firsts, [*firsts[1:], len(forms)], strict=False):
        openings.add(first)
        if block.marker_end is not None:
            openings.discard(bisect_left(starts, block.marker_end))  # the stop in "1." ends nothing
            items.append(range(first, stop))
    sentence_starts, headings = _with_headings(openings | {0}, items, len(forms))
    return Tokens(forms, starts, ends, sentence_starts, headings, stand_ins)


def _with_headings(openings: set[int], headings: list[range], count: int) -> tuple[list[int], list[int]]:
    """The sentence starts, given that no sentence crosses a heading's edge; and those of them within headings."""
    edges = {edge for heading in headings if heading for edge in (heading.start, heading.stop)}
    sentence_starts = sorted(at for at in openings | edges if at < count)
    within = {at for heading in headings for at in heading}
    return sentence_starts, [at for at in sentence_starts if at in within]


@lru_cache(10_000)
def _normalize(written: str) -> str:
    written = written.encode(errors="replace").decode()  # half of a surrogate pair is no character
    plain = unicodedata.normalize("NFKC", written.translate(_PLAIN))
    form = "".join(rejoined(_HYPHEN_AT_LINE_END.split(plain)).split()) or written
    return "-" if form.startswith("--") else "..." if form.startswith("..") else form
