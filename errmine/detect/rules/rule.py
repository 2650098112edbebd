"""What a rule is, and how rules are run: each is tried only at the words that it names."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from errmine.detect.casing import capitalized
from errmine.detect.rules.sentence import Sentence

# Triggers that are not words.
OPENING = frozenset({"<the first token of a sentence>"})
REPEATED = frozenset({"<a word that is also one of the two before it>"})


class Match(NamedTuple):
    """The tokens of a sentence that a rule flags, and what should stand in their place, if the rule knows.

    A `start` of -1 takes in the stop of the sentence before.
    """

    start: int
    stop: int
    suggestion: str | None


class Rule(NamedTuple):
    """A way to find one kind of error. `check` is called with a sentence and the place of each trigger word in it.

    `confidence` is (right + 1) / (findings + 2), to the nearest 0.05, as benchmarks/rules.py counts them.
    """

    check: Callable[[Sentence, int], Match | None]
    triggers: frozenset[str]
    code: str
    confidence: float


class Excuse(NamedTuple):
    """A construction that is right, however it looks to the network. `check` gives the tokens to leave unflagged."""

    check: Callable[[Sentence, int], Iterable[int]]
    triggers: frozenset[str]


class TriggerIndex:
    """Rules and excuses by their triggers, so that a token costs one look-up however many there are."""

    def __init__(self, entries: Iterable[Rule | Excuse]) -> None:
        by_trigger = defaultdict[str, list[Rule | Excuse]](list)
        for entry in entries:
            for trigger in entry.triggers:
                by_trigger[trigger].append(entry)
        self._at_opening = by_trigger.pop(*OPENING)
        self._at_repeat = by_trigger.pop(*REPEATED)
        self._by_word = dict(by_trigger)

    def triggered(self, sentence: Sentence) -> Iterator[tuple[int, list[Rule | Excuse]]]:
        """Each token that is a trigger, with the rules and excuses to try there."""
        yield 0, self._at_opening
        by_word = self._by_word
        previous = second_previous = ""
        for at, word in enumerate(sentence.words[: sentence.length]):
            if word in by_word:
                yield at, by_word[word]
            if word in (previous, second_previous):  # a tuple is slower, and this is hot
                yield at, self._at_repeat
            second_previous, previous = previous, word


def swapped(sentence: Sentence, start: int, middle: int, stop: int) -> Match:
    """A match that exchanges the words before `middle` with those from it on. A sentence's capital stays in front."""
    first, second = sentence.text(start, middle), sentence.text(middle, stop)
    if start == 0 and first[0].isupper():
        keeps_capital = sentence.tags[0].startswith("NNP") or sentence.words[0] == "i" or first[1:2].isupper()
        first = first if keeps_capital else first[0].lower() + first[1:]
        second = capitalized(second)
    return Match(start, stop, f"{second} {first}")
