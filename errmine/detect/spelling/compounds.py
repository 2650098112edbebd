"""Compounds written as separate words: `forty five`, `self confident`, `a ten year old boy`, `old fashioned`."""

import re
from collections.abc import Iterator
from functools import cache

from errmine import lexicons
from errmine.detect.spelling.corrections import Correction
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.words import Words

_CHANCE = 0.92  # a fixed rank: enough to be reported, but short of a plain misspelling
_TENS = frozenset("twenty thirty forty fifty sixty seventy eighty ninety".split())
_UNITS = frozenset("one two three four five six seven eight nine".split())
_NUMBERS = _TENS | _UNITS | frozenset("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen".split())
_AFTER_SELF = re.compile(r"\w{3,}(?:ed|ing|[ae]nt|[ae]nce|ous|ion|ness)|control|defen[cs]e|esteem|respect|study|worth")
_BEFORE_NOUN_SELF = frozenset("her him his inner it its my of one our own the their them true your".split())
_BEFORE_AGE = frozenset({"a", "an", "her", "his", "my", "our", "their", "your"})


def missing_hyphens(words: Words) -> Iterator[Correction]:
    openers = _openers()
    for at in [at for at, word in enumerate(words.lower) if word in openers]:
        places = _compound_at(words.lower, at)
        if places and words.hyphenated.isdisjoint(places) and _is_one_phrase(words, places):
            compound = "-".join(words.lower[place] for place in places)
            yield Correction(places[0], places[-1], _listed().get(compound, compound), _CHANCE)


def _compound_at(lower: list[str], at: int) -> range | None:
    """The places of the compound that the word at `at` gives away."""
    word, (following, after_that) = lower[at], [*lower[at + 1 : at + 3], ".", "."][:2]
    previous = lower[at - 1] if at else "."
    if word in _TENS and following in _UNITS:
        return range(at, at + 2)
    if word == "self" and previous not in _BEFORE_NOUN_SELF and _AFTER_SELF.fullmatch(following):
        return range(at, at + 2) if following in dictionary().words else None
    if word == "year" and following == "old" and at > 1 and lower[at - 2] in _BEFORE_AGE:
        return range(at - 1, at + 2) if previous.isdigit() or previous in _NUMBERS else None
    for parts in [(word, following, after_that), (word, following)]:
        if "-".join(parts) in _listed():
            return range(at, at + len(parts))
    return None


def _is_one_phrase(words: Words, places: range) -> bool:
    """Not if an `'s` parts the words, or a later one has a capital of its own, as in a title or a new sentence."""
    if not words.before_clitic.isdisjoint(places[:-1]):
        return False
    return all(words.forms[at].islower() and at not in words.openings for at in places[1:])


@cache
def _listed() -> dict[str, str]:
    return {compound.lower(): compound for compound in lexicons.words("hyphenated-words.txt")}


@cache
def _openers() -> frozenset[str]:
    return _TENS | {"self", "year"} | {compound.partition("-")[0] for compound in _listed()}
