"""The entries of a reference list, which follow a style sheet and not the grammar of sentences."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from errmine.detect.tokens import block_starts
from errmine.records import Prose, Tokens

# These match a sentence's first tokens, joined by spaces.
_NAME = r"[A-ZÀ-Þ][\w'-]+"
_SURNAME = rf"(?:(?:van|von|de|der|den|da|di|la|le) )*{_NAME}(?: {_NAME})?"
_NUMBER = r"(?:\[ \d{1,3} \] |\d{1,3} [.)] |[-*•] )"
_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?"
_AUTHORS = [
    rf"{_SURNAME} , [A-Z](?: ?\.| ,| \()",  # APA and Harvard: Lee, A. B.
    rf"{_SURNAME} [A-Z]{{1,3}} (?:, (?:{_SURNAME} [A-Z]{{1,3}} |et al)|\. |\()",  # Vancouver: Lee AB, Roy C.
    rf"{_SURNAME} , {_NAME} (?:[A-Z] )?(?:\. |, et al|, and {_NAME} (?:[A-Z] \. )?{_NAME} \.)",  # MLA: Lee, Ann.
    rf"(?:{_NAME} (?:(?:of|for|and|the|&) )*){{1,6}}\. \( (?:{_YEAR}|n\.d)",  # Bank of Spain. (2020)
]
_ENTRY = re.compile(rf"{_NUMBER}?(?:{'|'.join(_AUTHORS)})|\[ \d{{1,3}} \] [A-Z] ?\.")  # or IEEE: [1] A. Lee
_DATE = re.compile(rf"{_YEAR}|n\.d\.?")
_IN_NAMES = frozenset("and de den der for la of van von".split())
# In tokens:
_LONGEST_OPENING = 16
_LONGEST_ENTRY = 150


def reference_entries(prose: Prose, tokens: Tokens) -> Iterator[range]:
    """The tokens of each paragraph that opens with authors' names as a style sheet sets them, and has a date."""
    forms = tokens.forms
    candidates = [at for at in tokens.sentence_starts if _opens_with_authors(forms, at)]
    if not candidates:
        return
    paragraphs = [*(bisect_left(tokens.starts, start) for start in block_starts(prose)), len(forms)]
    for first in candidates:
        following = bisect_right(paragraphs, first)
        entry = range(first, paragraphs[following])
        opens_paragraph = paragraphs[following - 1] == first
        if opens_paragraph and len(entry) <= _LONGEST_ENTRY and any(_DATE.fullmatch(forms[at]) for at in entry):
            yield entry


def _opens_with_authors(forms: list[str], first: int) -> bool:
    second = forms[first + 1] if first + 1 < len(forms) else ""
    if second.islower() and len(second) > 1 and second not in _IN_NAMES:  # most sentences, so this saves the search
        return False
    return _ENTRY.match(" ".join(forms[first : first + _LONGEST_OPENING])) is not None
