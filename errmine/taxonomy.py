"""The codes, explained once for `errmine explain`, the reports and the manual; and Koppel's coarser rows."""

from difflib import get_close_matches
from typing import NamedTuple

from errmine import lexicons
from errmine.records import ErrmineError


class Code(NamedTuple):
    label: str
    meaning: str
    wrong: str
    right: str


CODES = {code: Code(*fields) for code, *fields in lexicons.rows("codes.tsv")}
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


def matching(prefix: str) -> list[str]:
    """The codes that a code or a prefix names; `doubled` will do for `spelling.doubled`."""
    wanted = prefix.strip().lower()
    found = [code for code in CODES if wanted and (code.startswith(wanted) or code.endswith(f".{wanted}"))]
    if not found:
        close = get_close_matches(wanted, [*CODES, "spelling", "grammar", "style"], 1)
        advice = f"did you mean {close[0]}?" if close else "`errmine explain` lists them"
        raise ErrmineError(f"no code matches {prefix!r}: {advice}")
    return found


def describe(code: str, detail: str | None = None) -> str:
    """A finding's type in plain words: `Wrong letter: m written as n`, `Preposition: "in" written as "on"`."""
    label = CODES[code].label
    if not detail:
        return label
    intended, _, written = detail.partition(">")
    if code in LETTER_CODES:
        return f"{label}: {_LETTER_LABELS[code].format(intended, written)}"
    if not code.startswith("grammar."):
        return f"{label}: {detail}"
    return f"{label}: {describe_change(intended, written)}"


def describe_change(intended: str, written: str) -> str:
    if intended and written:
        return f'"{intended}" written as "{written}"'
    return f'missing "{intended}"' if intended else f'extra "{written}"'


def rollups(code: str, detail: str | None) -> list[str]:
    """The rows of Koppel's Table 2 that a letter slip counts toward: doubled consonant, vowel o, m/n."""
    if code not in LETTER_CODES or not detail:
        return []
    letters = sorted(set(detail) - {">"})
    if code in ("spelling.doubled", "spelling.undoubled"):
        return [f"{code.removeprefix('spelling.')} {'vowel' if detail in _VOWELS else 'consonant'}"]
    if code == "spelling.inversion":
        return []
    vowels = [f"vowel {letter}" for letter in letters if letter in _VOWELS]
    return vowels or (["/".join(letters)] if len(letters) == 2 else [])
