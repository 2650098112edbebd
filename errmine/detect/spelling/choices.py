"""What a writer may have meant by a string, described by everything that does not depend on its context."""

from functools import cache, lru_cache
from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, Postfix, Prefix

from errmine import lexicons
from errmine.detect.spelling import foreign, morphology
from errmine.detect.spelling.channel import Channel
from errmine.detect.spelling.counts import Counts
from errmine.detect.spelling.dictionary import FOLDER, Dictionary, columns
from errmine.detect.spelling.search import Search, sound
from errmine.hashing import Keys, key

_SEARCH_RESULTS = 12
STEM_LETTERS = 5


class Choices(NamedTuple):
    """The first choice is always to keep what was written."""

    words: list[str]
    features: NDArray[np.float32]
    keys: Keys  # a row for each choice: first word, last word, their classes, stem, and 1 if it joins the next word


@cache
def homophones() -> dict[str, list[str]]:
    return {word: line.split() for line in lexicons.lines("homophones.txt") for word in line.split()}


class ChoiceMaker:
    def __init__(self, dictionary: Dictionary, channel: Channel, counts: Counts) -> None:
        self._dictionary, self._channel, self._counts = dictionary, channel, counts
        self._search = Search(dictionary)
        self._confusable = dict(zip(*columns("confusable.tsv"), strict=True))
        self._attested = {name: Counts.load(FOLDER / name) for name in ("web-words", "rare-words", "rare-names")}
        self.choices = lru_cache(30_000)(self._choices)

    def _choices(self, word: str, joined: str | None) -> Choices | None:
        """`joined` is the word run together with the next, where that makes a dictionary word."""
        known = word in self._dictionary.words
        sounds = {} if known else self._search.nearest(word, _SEARCH_RESULTS)
        others = self._real_word_slips(word) if known else [*sounds, *self._beyond_search(word)]
        candidates = [word, *dict.fromkeys(self._cased(other) for other in others if self._cased(other) != word)]
        if joined:
            candidates = [*(other for other in candidates if other != joined), joined]
        if known and len(candidates) == 1:
            return None
        its_sound = sound(word)
        changes = np.array(
            [self._change(word, its_sound, other, sounds.get(other), other is joined) for other in candidates],
            np.float32,
        )
        merit = changes[:, 0] - 0.45 * changes[:, 1]
        behind = merit - merit[1:].max(initial=-10)
        features = np.column_stack([changes, behind.clip(-12, 12), np.tile(self._written(word), (len(changes), 1))])
        keys = [self._keys(other.lower(), other is joined) for other in candidates]
        return Choices(candidates, features.astype(np.float32), np.array(keys, np.uint32))

    def _cased(self, word: str) -> str:
        return "I" + word[1:] if word.startswith("i'") else self._dictionary.names.get(word, word)

    def _real_word_slips(self, word: str) -> list[str]:
        listed = [*self._confusable.get(word, "").split(), *homophones().get(word, ())]
        seen = self._channel.corrections.get(word, {})
        # One corrector's whim must not make a suspect of every `the`.
        needed = max(1, 10 ** (self._dictionary.zipf[word] - 5.6))
        return [
            other for other in listed + sorted(seen) if other != word and (other in listed or seen[other] >= needed)
        ]

    def _beyond_search(self, word: str) -> list[str]:
        zipf = self._dictionary.zipf
        halves = [(word[:cut], word[cut:]) for cut in range(1, len(word))]
        splits = [
            f"{self._cased(a)} {self._cased(b)}" for a, b in halves if self._stands_alone(a) and self._stands_alone(b)
        ]
        splits.sort(key=lambda split: -min(zipf[half] for half in split.lower().split()))
        possessive = [self._cased(word[:-1]) + "'s"] if word[-1] == "s" and word[:-1] in zipf else []
        name = [word] if word in self._dictionary.names else []
        return [*splits[:2], *possessive, *name, *sorted(self._channel.corrections.get(word, ()))]

    def _stands_alone(self, word: str) -> bool:
        return self._dictionary.zipf.get(word, 0) >= {1: 7, 2: 5.5, 3: 4}.get(len(word), 3)

    def _change(self, word: str, its_sound: str, choice: str, choice_sound: str | None, joins: bool) -> list[float]:
        zipf, lower = self._dictionary.zipf, choice.lower()
        kept = choice == word
        same_letters = kept or joins or lower == word
        plain, in_context = (0.0, 0.0) if same_letters else self._channel.costs(word, lower)
        distance = 0 if same_letters else OSA.distance(word, lower)
        parts = lower.removesuffix("'s").split() if lower not in zipf else [lower]
        return [
            sum(zipf.get(part, 0) for part in parts) - 7.5 * (len(parts) - 1),
            in_context,
            plain,
            kept,
            joins,
            len(parts) > 1,
            lower == word and not kept,
            choice != lower,
            not kept and lower.replace("'", "") == word.replace("'", ""),
            lower not in zipf,
            lower in self._dictionary.american,
            distance,
            distance / len(word),
            0 if same_letters else OSA.distance(its_sound, choice_sound or sound(lower)),
            log1p(self._channel.corrections.get(word, {}).get(lower, 0)),
            not kept and lower in homophones().get(word, ()),
            min(Prefix.similarity(word, lower), 4),
            min(Postfix.similarity(word, lower), 4),
            (word[-1] == "s") - (lower[-1] == "s"),
            len(lower) - len(word),
            len(set(word) ^ set(lower)),
        ]

    def _written(self, word: str) -> list[float]:
        dictionary, its_key = self._dictionary, np.uint32(key(word))
        known = word in dictionary.words
        return [
            known,
            word in dictionary.names,
            dictionary.zipf.get(word, 0),
            len(word),
            log1p(sum(self._channel.corrections.get(word, {}).values())),
            *(table.log_of(its_key) for table in (self._counts, *self._attested.values())),
            not known and morphology.has_prefix(word, dictionary.words),
            not known and morphology.has_suffix(word, dictionary.words),
            not known and bool(foreign.languages_of(word)),
        ]

    def _keys(self, choice: str, joins: bool) -> list[int]:
        first, last = choice.partition(" ")[0], choice.rpartition(" ")[2]
        classes = [key(self._dictionary.word_class(word)) for word in (first, last)]
        return [key(first), key(last), *classes, key(choice[:STEM_LETTERS]), joins]
