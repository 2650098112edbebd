"""The error codes, with their names and meanings, and the broader classes of slips that Koppel's paper counts.

`CODES` has errmine's own. The functions also take the codes of the user's rules.
"""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from errmine import lexicons
from errmine.records import ErrmineError, Finding


class Code(NamedTuple):
    """What a code means, with an example and its correction."""

    label: str
    meaning: str
    wrong: str
    right: str


CODES = {code: Code(*fields) for code, *fields in lexicons.rows("codes.tsv")}
FAMILIES = ("spelling", "grammar", "style")
_VOWELS = frozenset("aeiou")
_LETTER_LABELS = {
    "spelling.doubled": "{0} written as {0}{0}",
    "spelling.undoubled": "{0}{0} written as {0}",
    "spelling.substitution": "{0} written as {1}",
    "spelling.inversion": "{0} written as {1}",
    "spelling.insertion": "{0}",
    "spelling.omission": "{0}",
}
LETTER_CODES = frozenset(_LETTER_LABELS)


def matching(prefix: str, codes: Collection[str] = CODES.keys()) -> list[str]:
    """The codes that match a whole code, a prefix, or a last part such as `doubled`. Raises if there are none."""
    wanted = prefix.strip().lower()
    exact = [code for code in codes if code.lower() == wanted]
    if exact:
        # `grammar.article` also names the codes below it, but not a user's `grammar.articles`.
        return exact + [code for code in codes if code.lower().startswith(f"{wanted}.")]
    found = [code for code in codes if code.lower().startswith(wanted) or code.lower().endswith(f".{wanted}")]
    if not (wanted and found):
        close = get_close_matches(wanted, [*codes, *FAMILIES], 1)
        advice = f"did you mean {close[0]}?" if close else "`errmine explain` lists them"
        raise ErrmineError(f"no code matches {prefix!r}: {advice}")
    return found


def family(code: str) -> str:
    """`spelling`, `grammar` or `style`. A user's code that opens with none of them counts as grammar."""
    opening = code.partition(".")[0]
    return opening if opening in FAMILIES else "grammar"


def label(code: str) -> str:
    """A code's short name. A user's code is named from its words: `grammar.make-or-do` is `Make or do`."""
    if code in CODES:
        return CODES[code].label
    name = code.removeprefix(f"{family(code)}.")
    return re.sub(r"[-_.]", " ", name).capitalize()


def meaning(finding: Finding) -> str:
    """A sentence that explains a finding: its code's meaning, or for a user's code the rule's message."""
    return CODES[finding.code].meaning if finding.code in CODES else finding.message or ""


def describe(code: str, detail: str | None = None) -> str:
    """A finding's type in plain words: `Wrong letter: m written as n`, `Preposition: "in" written as "on"`."""
    if not detail:
        return label(code)
    intended, _, written = detail.partition(">")
    if code in LETTER_CODES:
        return f"{label(code)}: {_LETTER_LABELS[code].format(intended, written)}"
    if family(code) != "grammar":
        return f"{label(code)}: {detail}"
    return f"{label(code)}: {describe_change(intended, written)}"


def describe_change(intended: str, written: str) -> str:
    """A change of words, as `"on" written as "in"`, `missing "the"` or `extra "the"`."""
    if intended and written:
        return f'"{intended}" written as "{written}"'
    return f'missing "{intended}"' if intended else f'extra "{written}"'


def change_detail(written: str, intended: str) -> str:
    """The `detail` of a grammar finding: `on>in`, or `the` for a missing word, or `>the` for an extra one."""
    return (f"{intended}>{written}" if written else intended).lower()


def rollups(code: str, detail: str | None) -> list[str]:
    """The rows of Koppel's Table 2 that a letter slip counts toward, such as `doubled consonant`, `vowel o`, `m/n`."""
    if code not in LETTER_CODES or code == "spelling.inversion" or not detail:
        return []
    if code in ("spelling.doubled", "spelling.undoubled"):
        kind = "vowel" if detail in _VOWELS else "consonant"
        return [f"{code.removeprefix('spelling.')} {kind}"]
    letters = sorted(set(detail) - {">"})
    if vowels := [letter for letter in letters if letter in _VOWELS]:
        return [f"vowel {vowel}" for vowel in vowels]
    return ["/".join(letters)] if len(letters) == 2 else []
