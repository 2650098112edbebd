"""What a writer may have meant by a string, described by everything that does not depend on its context."""

from functools import cache, lru_cache
from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, Postfix, Prefix

from errmine import lexicons
from errmine.detect.spelling.channel import Channel
from errmine.detect.spelling.dictionary import columns, dictionary
from errmine.detect.spelling.rarities import Rarity, rarity
from errmine.detect.spelling.search import Search, sound
from errmine.hashing import Keys, key

STEM_LETTERS = 5
_SEARCH_RESULTS, _SPLIT_RESULTS = 12, 2
_MIN_ZIPF_OF_HALF = {1: 7, 2: 5.5, 3: 4}  # by length: most short strings are some rare word
_MIN_ZIPF_OF_LONG_HALF = 3
_MAX_SHARED_LETTERS = 4
_ZIPF_LOST_BY_SPLIT = 7.5
_ZIPF_PER_NAT = 0.45
_MAX_MERIT_GAP, _NO_MERIT = 12, -10
_ONE_CORRECTION_ZIPF = 5.6  # a word ten times as common must have been corrected ten times to be a suspect
_MIN_TYPO_LETTERS, _MIN_TYPO_TARGET_ZIPF = 5, 3


class Change(NamedTuple):
    """The ranker's features of one choice."""

    zipf: float
    cost_in_context: float
    plain_cost: float
    keeps: bool
    joins: bool
    splits: bool
    only_capitalises: bool
    is_capitalised: bool
    only_moves_apostrophe: bool
    is_unlisted: bool
    is_british: bool
    distance: int
    distance_per_letter: float
    sound_distance: int
    log_times_chosen: float
    is_homophone: bool
    is_anagram: bool
    sounds_alike: bool
    shared_prefix: int
    shared_suffix: int
    final_s_dropped: int
    letters_added: int
    letters_unshared: int


class Written(NamedTuple):
    """The ranker's features of the string as it was written."""

    is_word: bool
    is_name: bool
    written_zipf: float
    written_length: int
    log_times_corrected: float


FEATURES = (*Change._fields, "merit_behind_best", *Written._fields, *Rarity._fields)


class ChoiceKeys(NamedTuple):
    """What a choice puts in the text, as hashes. A split puts two words; otherwise the first is the last."""

    first: int
    last: int
    first_class: int
    last_class: int
    stem: int
    joins: int  # 1 if the next word is replaced too


class Choices(NamedTuple):
    """The first choice is always to keep what was written."""

    words: list[str]
    features: NDArray[np.float32]  # a row of FEATURES for each choice
    keys: Keys  # a row of ChoiceKeys for each choice
    joined: str | None  # the choice that takes in the next word
    looks_misspelt: bool  # a plain typo, whatever its context


@cache
def homophones() -> dict[str, list[str]]:
    return {word: line.split() for line in lexicons.lines("homophones.txt") for word in line.split()}


class ChoiceMaker:
    def __init__(self, channel: Channel) -> None:
        self._dictionary, self._channel = dictionary(), channel
        self._search = Search(self._dictionary)
        self._confusable = dict(zip(*columns("confusable.tsv"), strict=True))
        self.choices = lru_cache(30_000)(self._choices)

    def _choices(self, word: str, joined: str | None) -> Choices | None:
        """The choices for a word, or None if it is a dictionary word that is confused with no other.

        `joined` is the word run together with the next, where that makes a dictionary word.
        """
        known = word in self._dictionary.words
        sounds = {} if known else self._search.nearest(word, _SEARCH_RESULTS)
        others = self._real_word_slips(word) if known else [*sounds, *self._beyond_search(word)]
        candidates = list(dict.fromkeys([word, *map(self._cased, others)]))
        if joined:
            candidates = [*(other for other in candidates if other != joined), joined]
        if known and len(candidates) == 1:
            return None

        its_sound, its_rarity = sound(word), Rarity() if known else rarity(word)
        changes = [self._change(word, its_sound, other, sounds.get(other), other == joined) for other in candidates]
        merits = [change.zipf - _ZIPF_PER_NAT * change.cost_in_context for change in changes]
        best = max([_NO_MERIT, *merits[1:]])
        features = np.empty((len(changes), len(FEATURES)), np.float32)
        gaps = (min(max(merit - best, -_MAX_MERIT_GAP), _MAX_MERIT_GAP) for merit in merits)
        features[:, : len(Change._fields) + 1] = [(*change, gap) for change, gap in zip(changes, gaps, strict=True)]
        features[:, len(Change._fields) + 1 :] = (*self._written(word), *its_rarity)
        keys = np.array([_keys(other.lower(), other == joined) for other in candidates], np.uint32)
        return Choices(candidates, features, keys, joined, self._looks_misspelt(word, its_rarity, changes))

    def _looks_misspelt(self, word: str, its_rarity: Rarity, changes: list[Change]) -> bool:
        if word in self._dictionary.zipf or its_rarity.rare_word_grade or its_rarity.inflects_a_word:
            return False
        is_one_slip = any(change.distance == 1 and change.zipf >= _MIN_TYPO_TARGET_ZIPF for change in changes)
        return word in self._channel.corrections or (is_one_slip and len(word) >= _MIN_TYPO_LETTERS)

    def _cased(self, word: str) -> str:
        return "I" + word[1:] if word.startswith("i'") else self._dictionary.names.get(word, word)

    def _real_word_slips(self, word: str) -> list[str]:
        listed = [*self._confusable.get(word, "").split(), *homophones().get(word, ())]
        corrected_to = self._channel.corrections.get(word, {})
        times_needed = max(1, 10 ** (self._dictionary.zipf[word] - _ONE_CORRECTION_ZIPF))
        seen = [other for other in sorted(corrected_to) if corrected_to[other] >= times_needed]
        known = self._dictionary
        seen = [other for other in seen if other not in known.american and other not in known.british]  # colors: colour
        return [other for other in listed + seen if not known.are_variants(word, other)]

    def _beyond_search(self, word: str) -> list[str]:
        """Two words run together, a lost apostrophe or capital, and whatever the corpora corrected the word to."""
        zipf = self._dictionary.zipf
        halves = [(word[:cut], word[cut:]) for cut in range(1, len(word))]
        pairs = [
            (first, second) for first, second in halves if self._stands_alone(first) and self._stands_alone(second)
        ]
        pairs.sort(key=lambda pair: -min(zipf[half] for half in pair))
        splits = [" ".join(map(self._cased, pair)) for pair in pairs[:_SPLIT_RESULTS]]
        possessive = [self._cased(word[:-1]) + "'s"] if word[-1] == "s" and word[:-1] in zipf else []
        name = [word] if word in self._dictionary.names else []
        return [*splits, *possessive, *name, *sorted(self._channel.corrections.get(word, ()))]

    def _stands_alone(self, word: str) -> bool:
        return self._dictionary.zipf.get(word, 0) >= _MIN_ZIPF_OF_HALF.get(len(word), _MIN_ZIPF_OF_LONG_HALF)

    def _change(self, word: str, its_sound: str, choice: str, choice_sound: str | None, joins: bool) -> Change:
        zipf, lower = self._dictionary.zipf, choice.lower()
        keeps = choice == word
        same_letters = joins or lower == word
        plain_cost, cost_in_context = (0.0, 0.0) if same_letters else self._channel.costs(word, lower)
        distance = 0 if same_letters else OSA.distance(word, lower)
        sound_distance = 0 if same_letters else OSA.distance(its_sound, choice_sound or sound(lower))
        is_unlisted = lower not in zipf
        parts = lower.removesuffix("'s").split() if is_unlisted else [lower]
        return Change(
            zipf=sum(zipf.get(part, 0) for part in parts) - _ZIPF_LOST_BY_SPLIT * (len(parts) - 1),
            cost_in_context=cost_in_context,
            plain_cost=plain_cost,
            keeps=keeps,
            joins=joins,
            splits=len(parts) > 1,
            only_capitalises=lower == word and not keeps,
            is_capitalised=choice != lower,
            only_moves_apostrophe=not keeps and lower.replace("'", "") == word.replace("'", ""),
            is_unlisted=is_unlisted,
            is_british=lower in self._dictionary.american,
            distance=distance,
            distance_per_letter=distance / len(word),
            sound_distance=sound_distance,
            log_times_chosen=log1p(self._channel.corrections.get(word, {}).get(lower, 0)),
            is_homophone=not keeps and lower in homophones().get(word, ()),
            is_anagram=not same_letters and len(word) == len(lower) and sorted(word) == sorted(lower),
            sounds_alike=not same_letters and not sound_distance,
            shared_prefix=min(Prefix.similarity(word, lower), _MAX_SHARED_LETTERS),
            shared_suffix=min(Postfix.similarity(word, lower), _MAX_SHARED_LETTERS),
            final_s_dropped=(word[-1] == "s") - (lower[-1] == "s"),
            letters_added=len(lower) - len(word),
            letters_unshared=len(set(word) ^ set(lower)),
        )

    def _written(self, word: str) -> Written:
        return Written(
            is_word=word in self._dictionary.words,
            is_name=word in self._dictionary.names,
            written_zipf=self._dictionary.zipf.get(word, 0),
            written_length=len(word),
            log_times_corrected=log1p(sum(self._channel.corrections.get(word, {}).values())),
        )


@lru_cache(50_000)
def _keys(choice: str, joins: bool) -> ChoiceKeys:
    first, last = choice.partition(" ")[0], choice.rpartition(" ")[2]
    first_class, last_class = (key(dictionary().word_class(word)) for word in (first, last))
    return ChoiceKeys(key(first), key(last), first_class, last_class, key(choice[:STEM_LETTERS]), joins)
