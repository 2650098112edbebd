"""Capitals that need no dictionary: the word I, and the start of a sentence."""

from collections.abc import Iterator

from errmine.detect.casing import capitalized
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.words import Words
from errmine.records import Finding

_FIRST_PERSON = frozenset({"i", "i'd", "i'll", "i'm", "i've"})


def missing_capitals(text: str, words: Words) -> Iterator[Finding]:
    for at, form in enumerate(words.forms):
        if not (form in _FIRST_PERSON or at in words.openings) or at in words.settled or at in words.shouted:
            continue
        if _is_pronoun(text, words, at) if form in _FIRST_PERSON else form.islower() and _follows_sentence(words, at):
            start, end = words.starts[at], words.ends[at]
            yield Finding(start, end, text[start:end], capitalized(text[start:end]), "spelling.capitalization")


def _is_pronoun(text: str, words: Words, at: int) -> bool:
    """Not a numeral as in (i), a variable as in i = 1, or part of a compound."""
    following = words.forms[at + 1] if at + 1 < len(words.forms) else ""
    touching = text[max(words.starts[at] - 1, 0)] + text[words.ends[at] : words.ends[at] + 1]
    return words.forms[at] != "i" or (following[:1].isalpha() and "-" not in touching)


def _follows_sentence(words: Words, at: int) -> bool:
    """The stop before must end a real word: an abbreviation or an item number may be followed by lower case."""
    if at < 2 or words.forms[at - 1] not in ".!?" or words.forms[at] not in dictionary().words:
        return False
    return len(before := words.lower[at - 2]) > 1 and dictionary().words.get(before, "other") != "other"
