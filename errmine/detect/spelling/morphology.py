"""Words that are not in the dictionary but are built by rule: derivations, and over-regular inflections."""

import re
from collections.abc import Container, Iterator
from functools import cache
from typing import NamedTuple

from errmine import lexicons
from errmine.detect.inflections import paradigms

_PARTICIPLE_CUES = frozenset({"am", "are", "be", "been", "being", "had", "has", "have", "having", "is", "was", "were"})
_LATIN_ENDINGS = ("a", "ex", "ix", "um", "us")  # English gives these nouns a regular plural too: continuums
_MIN_STEM_LETTERS = 4  # of a word that an affix is added to
_MIN_ANY_STEM_LETTERS = 3  # of a stem that need not be a dictionary word
# For each ending that gives way and the one that takes its place, how the words that take it end.
_INFLECTIONS = {
    ("", "s"): r"(?:[^sxzyh]|[aeiou]y|[^s]h)$", ("", "es"): r"(?:[sxzo]|[cs]h)$", ("y", "ies"): r"[^aeiou]y$",
    ("a", "ae"): r"a$", ("us", "i"): r"us$", ("um", "a"): r"um$", ("is", "es"): r"is$",
    ("", "ed"): r"(?:[^aeiouy]|[aeiou]y)$", ("e", "ed"): r"e$", ("y", "ied"): r"[^aeiou]y$",
    ("", "ing"): r"[^aeiou]$", ("e", "ing"): r"e$",
}  # fmt: skip
_IRREGULAR_ADJECTIVES = {"good": "good", "better": "good", "best": "good", "bad": "bad", "worse": "bad", "worst": "bad"}


class Affixes(NamedTuple):
    """The prefixes and suffixes with which English still makes new words, longest first."""

    prefixes: tuple[str, ...]
    suffixes: tuple[str, ...]


class Irregular(NamedTuple):
    """An irregular form, and the code for having missed it."""

    code: str
    meant: str


class Inflection(NamedTuple):
    """A way to read a word as a stem that is inflected: the stem's own ending gave way to `ending`."""

    stem: str
    replaced: str
    ending: str

    @property
    def is_plural(self) -> bool:
        return self.ending not in ("ed", "ied", "ing")

    def applied_to(self, word: str) -> str | None:
        """Another word, inflected in the same way. None if English would not inflect it so."""
        if not re.search(_INFLECTIONS[self.replaced, self.ending], word.lower()):
            return None
        return word[: len(word) - len(self.replaced)] + self.ending


@cache
def affixes() -> Affixes:
    """The affixes in lexicons/affixes.txt, without their hyphens."""
    listed = sorted(lexicons.words("affixes.txt"), key=len, reverse=True)
    prefixes = tuple(affix[:-1] for affix in listed if affix.endswith("-"))
    suffixes = tuple(affix[1:] for affix in listed if affix.startswith("-"))
    return Affixes(prefixes, suffixes)


def suffix_of(word: str) -> str | None:
    """The suffix that a word or its singular ends in, whatever comes before it."""
    return next((suffix for stem, suffix in _stems_and_suffixes(word) if len(stem) >= _MIN_ANY_STEM_LETTERS), None)


def has_prefix(word: str, words: Container[str]) -> bool:
    """Whether a prefix and one of `words` give this word."""
    prefixes = affixes().prefixes
    if not word.startswith(prefixes):
        return False
    stems = (word.removeprefix(prefix) for prefix in prefixes if word.startswith(prefix))
    return any(len(stem) >= _MIN_STEM_LETTERS and stem in words for stem in stems)


def has_suffix(word: str, words: Container[str]) -> bool:
    """Whether one of `words` and a suffix, joined by the spelling rules, give this word or its singular."""
    return any(
        len(stem) >= _MIN_STEM_LETTERS and any(base in words for base in _regular_bases(stem, suffix))
        for stem, suffix in _stems_and_suffixes(word)
    )


def _stems_and_suffixes(word: str) -> Iterator[tuple[str, str]]:
    """Each way to cut a suffix from the word, and then from its singular."""
    suffixes = affixes().suffixes
    for form in (word, word.removesuffix("s")):
        if form.endswith(suffixes):
            yield from ((form.removesuffix(suffix), suffix) for suffix in suffixes if form.endswith(suffix))


def inflections_behind(word: str) -> Iterator[Inflection]:
    """Each way to read a word as a plural, English or Latin, or as a past or -ing form. The stems may be no words."""
    for replaced, ending in _INFLECTIONS:
        stem = word.removesuffix(ending) + replaced
        if word.endswith(ending) and len(stem) >= _MIN_ANY_STEM_LETTERS:
            yield Inflection(stem, replaced, ending)


def uninflected(word: str) -> Iterator[str]:
    """The words of which this one would be the regular plural, past or -ing form."""
    if word.endswith("ies"):
        yield word[:-3] + "y"
    elif word.endswith(("ses", "xes", "zes", "ches", "shes")):
        yield from (word[:-1], word[:-2])
    elif word.endswith("s") and not word.endswith(("ss", "ys", "xs", "chs", "shs")):
        yield word[:-1]
    for ending in ("ed", "ing"):
        if word.endswith(ending) and len(word) - len(ending) >= _MIN_STEM_LETTERS:
            yield from _regular_bases(word.removesuffix(ending), ending)


def _regular_bases(stem: str, suffix: str) -> Iterator[str]:
    """The words that become `stem` before this suffix: `hope` in `hoping`, `happy` in `happiness`."""
    vowel_follows = suffix[0] in "aeiou"
    if stem[-1] != "y" and not (vowel_follows and stem[-1] == "e"):
        yield stem
    if vowel_follows:
        yield stem + "e"
    if stem[-1] == "i":
        yield stem[:-1] + "y"


def over_regular(word: str, before: list[str]) -> Irregular | None:
    """The right form, if the word has a regular ending that it should not: teached, childs, gooder.

    `before` holds the words that precede it, which decide between a past and a participle.
    """
    if word.endswith("ed"):
        return _irregular_verb(word, before)
    if word.endswith("s"):
        return _irregular_noun(word)
    return _irregular_adjective(word)


def _irregular_verb(word: str, before: list[str]) -> Irregular | None:
    for stem in _possible_stems(word, "ed"):
        if stem == "be" or stem not in paradigms("verb"):
            continue
        base, _, past, participle, _ = paradigms("verb")[stem]
        if stem in (base, past, participle) and not past.endswith("ed"):
            wants_participle = any(cue in _PARTICIPLE_CUES or cue.endswith("'ve") for cue in before)
            return Irregular("grammar.verb-form", participle if wants_participle else past)
    return None


def _irregular_noun(word: str) -> Irregular | None:
    for stem in _possible_stems(word, "es") if word.endswith("es") else [word[:-1]]:
        if stem in _mass_nouns():
            return Irregular("grammar.number", stem)
        singular, plural = paradigms("noun").get(stem, ("", ""))
        if stem == singular and _has_only_irregular_plural(singular, plural):
            return Irregular("grammar.number", plural)
    return None


def _irregular_adjective(word: str) -> Irregular | None:
    ending = "est" if word.endswith("est") else "er"
    for stem in _possible_stems(word, ending) if word.endswith(ending) else []:
        if stem in _IRREGULAR_ADJECTIVES:
            _, comparative, superlative = paradigms("adjective")[_IRREGULAR_ADJECTIVES[stem]]
            return Irregular("grammar.word-form", superlative if ending == "est" else comparative)
    return None


def _has_only_irregular_plural(singular: str, plural: str) -> bool:
    is_irregular = plural != singular and (plural[-1] != "s" or plural.endswith("ves"))
    return is_irregular and not singular.endswith(_LATIN_ENDINGS)


def _possible_stems(word: str, ending: str) -> list[str]:
    """What the word may have been before the ending took its `e`, doubled its last letter or changed its `y`."""
    bare = word.removesuffix(ending)
    stems = [bare + "e", bare]
    if bare[-1:] == bare[-2:-1]:
        stems.append(bare[:-1])
    if bare.endswith("i"):
        stems.append(bare[:-1] + "y")
    return stems


@cache
def _mass_nouns() -> frozenset[str]:
    return frozenset(lexicons.words("mass-nouns.txt"))
