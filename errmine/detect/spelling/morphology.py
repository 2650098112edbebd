"""Words that are not in the dictionary but are built by rule: derivations, and over-regular inflections."""

from collections.abc import Container, Iterator
from functools import cache

from errmine import lexicons
from errmine.detect.inflections import paradigms

_PARTICIPLE_CUES = frozenset({"am", "are", "be", "been", "being", "had", "has", "have", "having", "is", "was", "were"})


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


def _regular_bases(stem: str, suffix: str) -> Iterator[str]:
    vowel_follows = suffix[0] in "aeiou"
    if stem[-1] != "y" and not (vowel_follows and stem[-1] == "e"):
        yield stem
    if vowel_follows:
        yield stem + "e"
    if stem[-1] == "i":
        yield stem[:-1] + "y"


def over_regular(word: str, before: list[str]) -> tuple[str, str] | None:
    """The code and the right form for a regular ending on an irregular word: teached, childs, gooder."""
    if word.endswith("ed"):
        for stem in _stems(word, "ed"):
            verb = paradigms("verb").get(stem)
            if verb and stem in (verb[0], verb[2], verb[3]) and not verb[2].endswith("ed") and stem != "be":
                participle = any(cue in _PARTICIPLE_CUES or cue.endswith("'ve") for cue in before)
                return "grammar.verb-form", verb[3 if participle else 2]
    for stem in _stems(word, "es") if word.endswith("es") else [word[:-1]] if word.endswith("s") else []:
        noun = paradigms("noun").get(stem)
        if stem in _mass_nouns():
            return "grammar.number", stem
        if noun and stem == noun[0] and (noun[1][-1] != "s" or noun[1].endswith("ves")) and noun[1] != stem:
            return "grammar.number", noun[1]
    for column, ending in enumerate(("er", "est"), 1):
        for stem in _stems(word, ending) if word.endswith(ending) else []:
            if stem in ("good", "bad", "better", "worse", "best", "worst"):
                return "grammar.word-form", paradigms("adjective")["good" if stem[:2] in "go be" else "bad"][column]
    return None


def _stems(word: str, ending: str) -> list[str]:
    bare = word.removesuffix(ending)
    undoubled = [bare[:-1]] if bare[-1:] == bare[-2:-1] else []
    return [bare + "e", bare, *undoubled, *([bare[:-1] + "y"] if bare.endswith("i") else [])]
