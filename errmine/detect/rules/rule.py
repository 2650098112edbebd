"""What a rule is, and how rules are run: each is tried only at the words that it names."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, Protocol, TypeVar

from errmine.detect.casing import capitalized
from errmine.detect.rules.sentence import Sentence

# Triggers that are not words.
OPENING = frozenset({"<the first token of a sentence>"})
REPEATED = frozenset({"<a word that is also one of the two before it>"})


class Match(NamedTuple):
    """Tokens of a sentence, and what should stand in their place, if the rule knows.

    A `start` of -1 takes in the stop of the sentence before.
    """

    start: int
    stop: int
    suggestion: str | None


class Rule(NamedTuple):
    """`confidence` is (right + 1) / (findings + 2), to the nearest 0.05, as benchmarks/rules.py counts them."""

    check: Callable[[Sentence, int], Match | None]
    triggers: frozenset[str]
    code: str
    confidence: float


class Excuse(NamedTuple):
    """`check` gives the tokens of a construction that is right, however it looks to other detectors."""

    check: Callable[[Sentence, int], Iterable[int]]
    triggers: frozenset[str]


class _Triggered(Protocol):
    @property
    def triggers(self) -> frozenset[str]: ...


Entry = TypeVar("Entry", bound=_Triggered)


class TriggerIndex(Generic[Entry]):
    """Rules by their triggers, so that a token costs one look-up however many rules there are."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        by_word = defaultdict[str, list[Entry]](list)
        for entry in entries:
            for word in entry.triggers:
                by_word[word].append(entry)
        self._at_opening, self._at_repeat = (by_word.pop(name, []) for name in (*OPENING, *REPEATED))
        self._by_word = dict(by_word)

    def triggered(self, sentence: Sentence) -> Iterator[tuple[Entry, int]]:
        """Each rule to try, with the token to try it at."""
        words = sentence.words
        for entry in self._at_opening:
            yield entry, 0
        for at, word in enumerate(words[: sentence.length]):
            if word in self._by_word:
                for entry in self._by_word[word]:
                    yield entry, at
            if word == words[at - 1] or word == words[at - 2]:
                for entry in self._at_repeat:
                    yield entry, at


def swapped(sentence: Sentence, start: int, middle: int, stop: int) -> Match:
    """Exchange the words before `middle` with those from it on. A sentence's capital stays in first place."""
    first, second = sentence.text(start, middle), sentence.text(middle, stop)
    if start == 0 and first[0].isupper():
        keeps_capital = sentence.tags[0].startswith("NNP") or sentence.words[0] == "i" or first[1:2].isupper()
        first = first if keeps_capital else first[0].lower() + first[1:]
        second = capitalized(second)
    return Match(start, stop, f"{second} {first}")
