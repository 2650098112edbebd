"""Words that are not in the dictionary but are built by rule: derivations, and over-regular inflections."""

from collections.abc import Container, Iterator
from functools import cache
from typing import NamedTuple

from errmine import lexicons
from errmine.detect.inflections import paradigms

_PARTICIPLE_CUES = frozenset({"am", "are", "be", "been", "being", "had", "has", "have", "having", "is", "was", "were"})
_LATIN_ENDINGS = ("a", "ex", "ix", "um", "us")  # English gives these nouns a regular plural too: continuums


class Irregular(NamedTuple):
    code: str
    meant: str


@cache
def affixes() -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Productive prefixes and suffixes, longest first."""
    listed = sorted(lexicons.words("affixes.txt"), key=len, reverse=True)
    return tuple(a[:-1] for a in listed if a[-1] == "-"), tuple(a[1:] for a in listed if a[0] == "-")


@cache
def _mass_nouns() -> frozenset[str]:
    return frozenset(lexicons.words("mass-nouns.txt"))


def suffix_of(word: str) -> str | None:
    """The grammatical suffix that a word ends in, whatever comes before it."""
    forms = (word, word.removesuffix("s"))
    return next((s for form in forms for s in affixes()[1] if form.endswith(s) and len(form) > len(s) + 2), None)


def has_prefix(word: str, words: Container[str]) -> bool:
    return any(word.startswith(p) and len(word) > len(p) + 3 and word[len(p) :] in words for p in affixes()[0])


def has_suffix(word: str, words: Container[str]) -> bool:
    """Whether a dictionary word and a suffix, joined by the spelling rules, give this word."""
    for form in (word, word.removesuffix("s")):
        for suffix in affixes()[1]:
            stem = form.removesuffix(suffix)
            if stem != form and len(stem) > 3 and any(base in words for base in _regular_bases(stem, suffix)):
                return True
    return False


def uninflected(word: str) -> Iterator[str]:
    """The words of which this one would be the regular plural, past or -ing form."""
    if word.endswith("ies"):
        yield word[:-3] + "y"
    elif word.endswith(("ses", "xes", "zes", "ches", "shes")):
        yield from (word[:-1], word[:-2])
    elif word.endswith("s") and not word.endswith(("ss", "ys", "xs", "chs", "shs")):
        yield word[:-1]
    for ending in ("ed", "ing"):
        if word.endswith(ending) and len(word) > len(ending) + 3:
            yield from _regular_bases(word.removesuffix(ending), ending)


def _regular_bases(stem: str, suffix: str) -> Iterator[str]:
    vowel_follows = suffix[0] in "aeiou"
    if stem[-1] != "y" and not (vowel_follows and stem[-1] == "e"):
        yield stem
    if vowel_follows:
        yield stem + "e"
    if stem[-1] == "i":
        yield stem[:-1] + "y"


def over_regular(word: str, before: list[str]) -> Irregular | None:
    """The code and the right form for a regular ending on an irregular word: teached, childs, gooder."""
    if word.endswith("ed"):
        for stem in _stems(word, "ed"):
            verb = paradigms("verb").get(stem)
            if verb and stem in (verb[0], verb[2], verb[3]) and not verb[2].endswith("ed") and stem != "be":
                participle = any(cue in _PARTICIPLE_CUES or cue.endswith("'ve") for cue in before)
                return Irregular("grammar.verb-form", verb[3 if participle else 2])
    for stem in _stems(word, "es") if word.endswith("es") else [word[:-1]] if word.endswith("s") else []:
        noun = paradigms("noun").get(stem)
        if stem in _mass_nouns():
            return Irregular("grammar.number", stem)
        if noun and stem == noun[0] and _has_only_irregular_plural(*noun):
            return Irregular("grammar.number", noun[1])
    for column, ending in enumerate(("er", "est"), 1):
        for stem in _stems(word, ending) if word.endswith(ending) else []:
            if stem in ("good", "bad", "better", "worse", "best", "worst"):
                positive = "good" if stem in ("good", "better", "best") else "bad"
                return Irregular("grammar.word-form", paradigms("adjective")[positive][column])
    return None


def _has_only_irregular_plural(singular: str, plural: str) -> bool:
    is_irregular = plural != singular and (plural[-1] != "s" or plural.endswith("ves"))
    return is_irregular and not singular.endswith(_LATIN_ENDINGS)


def _stems(word: str, ending: str) -> list[str]:
    bare = word.removesuffix(ending)
    undoubled = [bare[:-1]] if bare[-1:] == bare[-2:-1] else []
    return [bare + "e", bare, *undoubled, *([bare[:-1] + "y"] if bare.endswith("i") else [])]
