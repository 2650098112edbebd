"""What a writer may have meant by a string, with the features of each choice that do not depend on its context."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, Postfix, Prefix

from errmine import lexicons
from errmine.detect.spelling.channel import Channel, Costs
from errmine.detect.spelling.dictionary import columns, dictionary
from errmine.detect.spelling.rarities import Rarity, rarity
from errmine.detect.spelling.search import Search, Weights, sound
from errmine.hashing import Keys, key

# These define which choices are offered and what their features mean. The ranker learns what to make of them, so a
# change to any of them needs a new ranker.
STEM_LETTERS = 5
_MAX_SPLITS = 2
_MIN_ZIPF_OF_HALF = {1: 7, 2: 5.5, 3: 4}  # of a split, by its length: most short strings are some rare word
_MIN_ZIPF_OF_LONG_HALF = 3
_MAX_SHARED_LETTERS = 4
_ZIPF_LOST_BY_SPLIT = 7.5  # two words that meet by chance would lose 9, and real neighbours meet more often
_ZIPF_PER_NAT = 0.45  # about log10(e)
_MAX_MERIT_GAP, _NO_MERIT = 12, -10
_ONE_CORRECTION_ZIPF = 5.6  # a word ten times as common must have been corrected ten times to be a suspect
_MIN_TYPO_LETTERS, _MIN_TYPO_TARGET_ZIPF = 5, 3
_NO_COSTS = Costs(0.0, 0.0)

Request = tuple[str, str | None]  # a word in lower case, and the word that it may make with the next


class Change(NamedTuple):
    """The ranker's features of the change from what was written to one choice."""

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
    log_times_chosen: float  # by the corpora's annotators, for this misspelling
    is_homophone: bool
    is_anagram: bool
    sounds_alike: bool
    shared_prefix: int
    shared_suffix: int
    final_s_dropped: int  # -1 if one is added
    letters_added: int
    letters_unshared: int


class Written(NamedTuple):
    """The ranker's features of the string as it was written."""

    is_word: bool
    is_name: bool
    written_zipf: float
    written_length: int
    log_times_corrected: float


CHOICE_FEATURES = (*Change._fields, "merit_behind_best", *Written._fields, *Rarity._fields)


class ChoiceKeys(NamedTuple):
    """What a choice puts in the text, as hashes. A split puts two words; otherwise the first is the last."""

    first: int
    last: int
    first_class: int
    last_class: int
    stem: int
    joins: int  # 1 if the next word is replaced too


class Choices(NamedTuple):
    """All that may have been meant by one string. The first choice is always to keep what was written."""

    words: list[str]
    features: NDArray[np.float32]  # a row of CHOICE_FEATURES for each choice
    keys: Keys  # a row of ChoiceKeys for each choice
    merits: list[float]  # see `merit`
    joined: str | None  # the choice that takes in the next word
    looks_misspelt: bool  # a plain typo, whatever its context
    are_all_words: bool  # every choice is one dictionary word, so counts of pairs can compare them


@cache
def homophones() -> dict[str, list[str]]:
    """For each word that sounds like others, all the words with that sound."""
    return {word: line.split() for line in lexicons.lines("homophones.txt") for word in line.split()}


def merit(zipf: float, cost: float) -> float:
    """How likely a word is to have been meant, on the Zipf scale: its frequency, less the cost of the misspelling."""
    return zipf - _ZIPF_PER_NAT * cost


def zipf_of(choice: str) -> float:
    """How common a choice in lower case is. It may be a word, a possessive or two words."""
    zipf = dictionary().zipf
    if choice in zipf:
        return zipf[choice]
    parts = choice.removesuffix("'s").split()
    return sum(zipf.get(part, 0) for part in parts) - _ZIPF_LOST_BY_SPLIT * (len(parts) - 1)


class ChoiceMaker:
    """Lists and describes the choices for a string, with the given channel."""

    def __init__(self, channel: Channel) -> None:
        self._dictionary, self._channel = dictionary(), channel
        self._search = Search(self._dictionary, Weights())
        self._confusable = dict(zip(*columns("confusable.tsv"), strict=True))

    def choices(self, requests: Sequence[Request]) -> list[Choices]:
        """The choices for each request.

        Each step takes all the words before the next begins, so that its tables stay in the processor's cache.
        """
        sounds = {word: sound(word) for word, _ in requests}
        unknown = sorted((word for word in sounds if word not in self._dictionary.words), key=len)
        nearest = {word: self._search.nearest(word, sounds[word]) for word in unknown}
        rarities = {word: rarity(word) for word in unknown}
        return [
            self._choices(word, joined, sounds[word], nearest.get(word, {}), rarities.get(word, Rarity()))
            for word, joined in requests
        ]

    def confused_with(self, word: str) -> list[str]:
        """The other words for which learners write this dictionary word. Its other dialect's spelling is not one."""
        known = self._dictionary
        listed = [*self._confusable.get(word, "").split(), *homophones().get(word, ())]
        if corrected_to := self._channel.corrections.get(word):
            times_needed = max(1, 10 ** (known.zipf[word] - _ONE_CORRECTION_ZIPF))
            often = [other for other in sorted(corrected_to) if corrected_to[other] >= times_needed]
            listed += [other for other in often if other not in known.american and other not in known.british]
        return [other for other in listed if other != word and not known.are_variants(word, other)]

    def _choices(
        self, word: str, joined: str | None, its_sound: str, found: dict[str, str], its_rarity: Rarity
    ) -> Choices:
        """`found` holds the words that the search found, each with its sound."""
        is_word = word in self._dictionary.words
        others = self.confused_with(word) if is_word else [*found, *self._beyond_search(word)]
        candidates = list(dict.fromkeys([word, *map(self._cased, others)]))
        if joined:
            candidates = [*(other for other in candidates if other != joined), joined]

        changes = [self._change(word, its_sound, other, found.get(other), other == joined) for other in candidates]
        merits = [merit(change.zipf, change.cost_in_context) for change in changes]
        features = _feature_rows(changes, merits, self._written(word), its_rarity)
        keys = np.array([_keys(other.lower(), other == joined) for other in candidates], np.uint32)
        looks_misspelt = self._looks_misspelt(word, its_rarity, changes)
        are_all_words = is_word and not joined and not any(change.is_unlisted for change in changes)
        return Choices(candidates, features, keys, merits, joined, looks_misspelt, are_all_words)

    def _looks_misspelt(self, word: str, its_rarity: Rarity, changes: list[Change]) -> bool:
        if word in self._dictionary.zipf or its_rarity.rare_word_grade or its_rarity.inflects_a_word:
            return False
        is_one_slip = any(change.distance == 1 and change.zipf >= _MIN_TYPO_TARGET_ZIPF for change in changes)
        return word in self._channel.corrections or (is_one_slip and len(word) >= _MIN_TYPO_LETTERS)

    def _cased(self, word: str) -> str:
        return "I" + word[1:] if word.startswith("i'") else self._dictionary.names.get(word, word)

    def _beyond_search(self, word: str) -> list[str]:
        """Two words run together, a lost apostrophe or capital, and whatever the corpora corrected the word to."""
        found = self._splits(word)
        if word.endswith("s") and word[:-1] in self._dictionary.zipf:
            found.append(self._cased(word[:-1]) + "'s")
        if word in self._dictionary.names:
            found.append(word)
        return found + sorted(self._channel.corrections.get(word, ()))

    def _splits(self, word: str) -> list[str]:
        """The likeliest ways to read the string as two words."""
        cuts = [cut for cut in range(1, len(word)) if self._stands_alone(word[:cut]) and self._stands_alone(word[cut:])]
        pairs = [(word[:cut], word[cut:]) for cut in cuts]
        pairs.sort(key=lambda pair: -min(self._dictionary.zipf[half] for half in pair))
        return [" ".join(map(self._cased, pair)) for pair in pairs[:_MAX_SPLITS]]

    def _stands_alone(self, word: str) -> bool:
        return self._dictionary.zipf.get(word, 0) >= _MIN_ZIPF_OF_HALF.get(len(word), _MIN_ZIPF_OF_LONG_HALF)

    def _change(self, word: str, its_sound: str, choice: str, choice_sound: str | None, joins: bool) -> Change:
        lower, keeps = choice.lower(), choice == word
        same_letters = joins or lower == word
        if same_letters:
            costs, distance, sound_distance = _NO_COSTS, 0, 0
        else:
            costs = self._channel.costs(word, lower)
            distance = OSA.distance(word, lower)
            sound_distance = OSA.distance(its_sound, choice_sound or sound(lower))
        return Change(
            zipf=zipf_of(lower),
            cost_in_context=costs.in_context,
            plain_cost=costs.plain,
            keeps=keeps,
            joins=joins,
            splits=" " in lower,
            only_capitalises=lower == word and not keeps,
            is_capitalised=choice != lower,
            only_moves_apostrophe=not keeps and lower.replace("'", "") == word.replace("'", ""),
            is_unlisted=lower not in self._dictionary.zipf,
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


def _feature_rows(changes: list[Change], merits: list[float], written: Written, rare: Rarity) -> NDArray[np.float32]:
    """A row of CHOICE_FEATURES for each change. The first change keeps the word, and so is never the best rival."""
    best = max([_NO_MERIT, *merits[1:]])
    gaps = [min(max(its_merit - best, -_MAX_MERIT_GAP), _MAX_MERIT_GAP) for its_merit in merits]
    own_columns = len(Change._fields) + 1
    rows = np.empty((len(changes), len(CHOICE_FEATURES)), np.float32)
    rows[:, :own_columns] = [(*change, gap) for change, gap in zip(changes, gaps, strict=True)]
    rows[:, own_columns:] = (*written, *rare)
    return rows


@lru_cache(50_000)
def _keys(choice: str, joins: bool) -> ChoiceKeys:
    first, last = choice.partition(" ")[0], choice.rpartition(" ")[2]
    first_class, last_class = dictionary().word_class(first), dictionary().word_class(last)
    return ChoiceKeys(key(first), key(last), key(first_class), key(last_class), key(choice[:STEM_LETTERS]), joins)
