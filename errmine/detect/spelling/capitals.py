"""Find the pronoun `I` written in lower case."""

from collections.abc import Iterator

from errmine.detect.casing import capitalized
from errmine.detect.spelling.words import Words, places_where
from errmine.records import Finding

_FIRST_PERSON = frozenset({"i", "i'd", "i'll", "i'm", "i've"})


def lower_case_pronouns(text: str, words: Words) -> Iterator[Finding]:
    """A finding for each `i`, `i'm` and the like. Each is then settled."""
    for at in places_where(_FIRST_PERSON.__contains__, words.forms):
        if at not in words.settled and at not in words.shouted and _is_pronoun(text, words, at):
            start, end = words.starts[at], words.ends[at]
            words.settled.add(at)
            yield Finding(start, end, text[start:end], capitalized(text[start:end]), "spelling.capitalization")


def _is_pronoun(text: str, words: Words, at: int) -> bool:
    """False for a numeral as in (i), a variable as in i = 1, or part of a compound."""
    if words.forms[at] != "i":
        return True
    start, end = words.starts[at], words.ends[at]
    touches_hyphen = text.endswith("-", 0, start) or text.startswith("-", end)
    return words.lower_at(at + 1)[0].isalpha() and not touches_hyphen
