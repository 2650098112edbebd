"""The one capital that needs neither a dictionary nor a sentence: the word I."""

from collections.abc import Iterator

from errmine.detect.casing import capitalized
from errmine.detect.spelling.words import Words
from errmine.records import Finding

_FIRST_PERSON = frozenset({"i", "i'd", "i'll", "i'm", "i've"})


def lower_case_pronouns(text: str, words: Words) -> Iterator[Finding]:
    for at in [at for at, form in enumerate(words.forms) if form in _FIRST_PERSON]:
        if at not in words.settled and at not in words.shouted and _is_pronoun(text, words, at):
            start, end = words.starts[at], words.ends[at]
            words.settled.add(at)
            yield Finding(start, end, text[start:end], capitalized(text[start:end]), "spelling.capitalization")


def _is_pronoun(text: str, words: Words, at: int) -> bool:
    """Not a numeral as in (i), a variable as in i = 1, or part of a compound."""
    following = words.forms[at + 1] if at + 1 < len(words.forms) else ""
    touching = text[max(words.starts[at] - 1, 0)] + text[words.ends[at] : words.ends[at] + 1]
    return words.forms[at] != "i" or (following[:1].isalpha() and "-" not in touching)
