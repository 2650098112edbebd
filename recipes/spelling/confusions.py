"""Pairs of dictionary words that are alike: those that a writer may confuse, and one word in two dialects."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from errmine.detect.inflections import FORMS, paradigms
from errmine.detect.spelling.search import sound
from recipes.spelling.tables import scowl

COMMON_ZIPF = 3  # only such words are anyone's neighbours
MIN_LETTERS_FOR_TWO_EDITS = 5
# A word that is not itself common is confused with a few neighbours that are clearly commoner.
MAX_CONFUSED_ZIPF, MIN_CONFUSED_LETTERS = 4.5, 3
MIN_RIVAL_ZIPF, MIN_RIVAL_LEAD, MAX_RIVALS = 3.5, 0.8, 3
MAX_DIALECT_EDITS = 3
DIALECT_RULES = [
    ("ou", "o"), ("[ao]e(?=.)", "e"), ("[zc]", "s"), ("k", "s"), ("ll", "l"), ("(?<=[tbgv])e?re?", "r"),
    ("mme?", "m"), ("gue?", "g"), ("y", "i"), ("grei", "grai"), ("que", "ss"),
]  # fmt: skip


class Neighbours:
    """Finds the common words that are one edit from a string, or two edits and the same in sound."""

    def __init__(self, words: Iterable[str], zipf: dict[str, float]) -> None:
        self._zipf = zipf
        self._by_deletion, self._by_sound = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
        for word in words:
            if zipf.get(word, 0) >= COMMON_ZIPF:
                self._by_sound[sound(word)].add(word)
                for form in _with_deletions(word):
                    self._by_deletion[form].add(word)

    def commoner(self, word: str, lead: float) -> list[str]:
        """The neighbours that are commoner than the word by `lead` on the Zipf scale, commonest first."""
        sharing_a_form = {other for form in _with_deletions(word) for other in self._by_deletion[form]}
        near = {other for other in sharing_a_form if OSA.distance(word, other) == 1}
        if len(word) >= MIN_LETTERS_FOR_TWO_EDITS:
            near |= {other for other in self._by_sound[sound(word)] if OSA.distance(word, other) == 2}
        floor = self._zipf.get(word, 0) + lead
        commoner = (other for other in near if self._zipf[other] >= floor)
        return sorted(commoner, key=lambda other: (-self._zipf[other], other))

    def confusable(self, words: set[str], variants: set[frozenset[str]]) -> dict[str, list[str]]:
        """For each word that may be a slip for commoner ones, those words. `variants` are pairs that are both right."""
        found = {}
        for word in sorted(words):
            if self._zipf.get(word, 0) >= MAX_CONFUSED_ZIPF or len(word) < MIN_CONFUSED_LETTERS:
                continue
            rivals = [
                other
                for other in self.commoner(word, MIN_RIVAL_LEAD)
                if self._zipf[other] >= MIN_RIVAL_ZIPF
                and not are_inflections(word, other)
                and frozenset((word, other)) not in variants
            ]
            if rivals:
                found[word] = rivals[:MAX_RIVALS]
        return found


def are_inflections(word: str, other: str) -> bool:
    """Whether `other` is another form of `word`."""
    in_one_paradigm = any(other in paradigms(kind).get(word, ()) for kind in FORMS)
    return in_one_paradigm or other == word + "s" or word == other + "s"


def dialect_pairs(words: set[str]) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """Each spelling that is only British, with its American counterpart; and the same the other way round."""
    american, british = scowl("american", "words", 70) & words, scowl("british", "words", 70) & words
    accepted_in_britain = scowl("british|british_z|british_variant_1", "words", 70)
    shared = scowl("english", "words", 35)
    british_only = _with_counterparts(british - american - shared, american, shared)
    american_only = _with_counterparts(american - accepted_in_britain - shared, british, shared)
    return british_only, american_only


def _with_counterparts(spellings: set[str], other_dialect: set[str], shared: set[str]) -> list[tuple[str, str]]:
    by_skeleton = defaultdict[str, list[str]](list)
    for other in sorted(other_dialect - shared) + sorted(shared):  # a tie goes to the other dialect's own spelling
        by_skeleton[_skeleton(other)].append(other)
    pairs = []
    for word in sorted(spellings):
        if match := extractOne(word, by_skeleton[_skeleton(word)], scorer=OSA.distance, score_cutoff=MAX_DIALECT_EDITS):
            pairs.append((word, match[0]))
    return pairs


def _skeleton(word: str) -> str:
    """A form that is the same for a word's British and American spellings."""
    for pattern, replacement in DIALECT_RULES:
        word = re.sub(pattern, replacement, word)
    return word


def _with_deletions(word: str) -> list[str]:
    """The word, and each form of it that lacks one letter. Two words one edit apart always share one of these."""
    return [word, *(word[:cut] + word[cut + 1 :] for cut in range(len(word)))]
