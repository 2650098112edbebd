"""Find compounds that lack their hyphens: `forty five`, `self confident`, `a ten year old boy`, `old fashioned`."""

import re
from collections.abc import Iterator
from functools import cache

from errmine import lexicons
from errmine.detect.spelling.corrections import Correction
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.words import Words, places_where

_CHANCE = 0.92  # not measured: it ranks these findings below plain misspellings
_TENS = frozenset("twenty thirty forty fifty sixty seventy eighty ninety".split())
_UNITS = frozenset("one two three four five six seven eight nine".split())
_NUMBERS = _TENS | _UNITS | frozenset("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen".split())
_AFTER_SELF = re.compile(r"\w{3,}(?:ed|ing|[ae]nt|[ae]nce|ous|ion|ness)|control|defen[cs]e|esteem|respect|study|worth")
_BEFORE_NOUN_SELF = frozenset("her him his inner it its my of one our own the their them true your".split())
_BEFORE_AGE = frozenset({"a", "an", "her", "his", "my", "our", "their", "your"})


def missing_hyphens(words: Words) -> Iterator[Correction]:
    """A correction for each compound that is written as separate words."""
    for at in places_where(_trigger_words().__contains__, words.lower):
        places = _compound_at(words, at)
        if places and words.hyphenated.isdisjoint(places) and _is_one_phrase(words, places):
            compound = "-".join(words.lower[place] for place in places)
            yield Correction(places[0], places[-1], _listed().get(compound, compound), _CHANCE)


def _compound_at(words: Words, at: int) -> range | None:
    """The places of the compound that the word at `at` belongs to, if there is one."""
    word, following = words.lower[at], words.lower_at(at + 1)
    if word in _TENS and following in _UNITS:
        return range(at, at + 2)
    if word == "self" and words.lower_at(at - 1) not in _BEFORE_NOUN_SELF and _AFTER_SELF.fullmatch(following):
        return range(at, at + 2) if following in dictionary().words else None
    if word == "year" and following == "old" and words.lower_at(at - 2) in _BEFORE_AGE:
        age = words.lower[at - 1]
        return range(at - 1, at + 2) if age.isdigit() or age in _NUMBERS else None
    if f"{word}-{following}-{words.lower_at(at + 2)}" in _listed():
        return range(at, at + 3)
    return range(at, at + 2) if f"{word}-{following}" in _listed() else None


def _is_one_phrase(words: Words, places: range) -> bool:
    """False if an `'s` parts the words, or a later one has a capital, as in a title or a new sentence."""
    if not words.before_clitic.isdisjoint(places[:-1]):
        return False
    return all(words.forms[at].islower() and at not in words.openings for at in places[1:])


@cache
def _listed() -> dict[str, str]:
    """The listed compounds with their capitals, keyed in lower case."""
    return {compound.lower(): compound for compound in lexicons.words("hyphenated-words.txt")}


@cache
def _trigger_words() -> frozenset[str]:
    """The words at which `_compound_at` may find something."""
    return _TENS | {"self", "year"} | {compound.partition("-")[0] for compound in _listed()}
