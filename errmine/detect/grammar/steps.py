"""The repairs that the network names, and how to carry them out.

A repair is one whole edit, named at its first token, as steps with ` | ` between them: `delete | inflect past` turns
`have seen` into `saw`. Capitals that follow from an edit, as after a new full stop, are not part of its name.

| Step | Tokens used | Gives |
|---|---|---|
| `insert WORDS` | 0 | the words |
| `keep`, `delete`, `replace WORDS` | 1 | the token, nothing, or the words |
| `inflect FORM`, `suffix OLD>NEW`, `case upper`, `case lower` | 1 | another form of the token |
| `join`, `join -` | 2 | the two as one word |
| `swap M N` | M + N | the next N tokens, then the first M |
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from errmine.detect.inflections import inflect

UNKNOWN = "unknown"  # the token is wrong, and no named repair fits
CONTINUED = "continued"  # the token is part of an edit that starts before it
SEPARATOR = " | "
_SHORTEST_STEM = 3


class Rewrite(NamedTuple):
    """The words that take the place of the next `width` tokens."""

    width: int
    words: list[str]


def carry_out(repair: str, forms: Sequence[str]) -> Rewrite | None:
    """Apply a repair at the first of `forms`. Gives None if the repair does not fit them."""
    width, words = 0, list[str]()
    for step in repair.split(SEPARATOR):
        rewrite = _step(step, forms[width:])
        if rewrite is None:
            return None
        width += rewrite.width
        words += rewrite.words
    return Rewrite(width, words)


def _step(step: str, forms: Sequence[str]) -> Rewrite | None:
    action, _, argument = step.partition(" ")
    if action == "insert":
        return Rewrite(0, argument.split())
    if action == "swap":
        first, second = map(int, argument.split())
        width = first + second
        return Rewrite(width, [*forms[first:width], *forms[:first]]) if width <= len(forms) else None
    if action == "join":
        are_two_words = len(forms) > 1 and forms[0][-1].isalnum() and forms[1][0].isalnum()
        return Rewrite(2, [argument.join(forms[:2])]) if are_two_words else None
    changed = changed_word(forms[0], step) if forms else None
    return None if changed is None else Rewrite(1, changed.split())


def changed_word(word: str, step: str) -> str | None:
    """What a one-token step makes of a word. Gives None if the step does not apply to it."""
    action, _, argument = step.partition(" ")
    lower = word.lower()
    match action:
        case "keep":
            return word
        case "delete":
            return ""
        case "replace":
            return argument
        case "inflect":
            return inflect(lower, argument)
        case "suffix":
            old, new = argument.split(">")
            stem = lower.removesuffix(old)
            return stem + new if lower.endswith(old) and len(stem) >= _SHORTEST_STEM else None
        case "case":
            return word.capitalize() if argument == "upper" else lower
    return None


@cache
def first_word_step(repair: str) -> str:
    """What a repair does at its first token alone. Saved classifiers count doubts under these names."""
    step = repair.partition(SEPARATOR)[0]
    return UNKNOWN if step.startswith(("swap", "join", CONTINUED)) else step


@cache
def is_about_a_mark(repair: str) -> bool:
    """Whether a repair starts by putting in a punctuation mark."""
    action, _, argument = repair.partition(" ")
    return action in ("insert", "replace") and not argument[0].isalnum()
