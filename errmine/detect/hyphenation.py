"""Decide whether a hyphen at a line's end is the typesetter's (govern-/ment) or the word's own (well-/known)."""

import re
from itertools import pairwise

from errmine.detect.spelling.dictionary import dictionary

_LETTERS_AT_END, _LETTERS_AT_START = re.compile(r"[^\W\d_]*$"), re.compile(r"[^\W\d_]*")
_COMPOUND_OPENERS = frozenset("all anti cross full half high ill long low multi non part self semi short well".split())
_LONGEST_WORD = 40


def rejoined(parts: list[str]) -> str:
    """Join the parts of a word that lie on successive lines, with a hyphen where the word has one."""
    joined = [parts[0]]
    for before, after in pairwise(parts):
        joined += ["-", after] if _keeps_hyphen(before, after) else [after]
    return "".join(joined)


def _keeps_hyphen(before: str, after: str) -> bool:
    left_match, right_match = _LETTERS_AT_END.search(before[-_LONGEST_WORD:]), _LETTERS_AT_START.match(after)
    assert left_match and right_match  # both patterns match the empty string
    left, right = left_match[0].lower(), right_match[0].lower()
    if len(left) < 2 or len(right) < 2:  # typesetters never leave one letter alone
        return True
    if after[0].isupper() and not before.isupper():  # anti-/American
        return True
    known = dictionary()
    if left + right in known.words or left + right in known.names:
        return False
    return left in _COMPOUND_OPENERS or all(part in known.words or part in known.names for part in (left, right))
