"""Pick the words that are worth ranking: unknown ones, easily confused ones, and halves of a split word."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from errmine.detect.inflections import inflect
from errmine.detect.spelling.choices import ChoiceMaker, Choices
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.joins import possible_joins
from errmine.detect.spelling.words import Words, is_checkable, places_where

_TAKE_BASE_FORM = frozenset({"did", "didn't", "couldn't", "could", "would"})
_CONTRACTED_VERBS = {"it's": "is", "they're": "are", "we're": "are", "who's": "is", "you're": "are"}
_AMOUNTS = frozenset("few lots many more no several some two three".split())  # as after `there are`


class Suspect(NamedTuple):
    """A word that may be misspelt, and what may have been meant."""

    text: int  # which of the texts that are being checked together
    position: int  # among that text's Words
    written: str  # in lower case
    choices: Choices


class SuspectFinder:
    """Finds suspects, and remembers the choices for the words that it has met."""

    def __init__(self, maker: ChoiceMaker) -> None:
        self._maker = maker
        self._choices = lru_cache(30_000)(maker.choices)
        self._is_suspicious = lru_cache(100_000)(self._is_unknown_or_confusable)

    def suspects(self, texts: Sequence[Words]) -> list[Suspect]:
        """The suspects of some texts, in order."""
        found = [(number, *place) for number, words in enumerate(texts) for place in self._places(words)]
        return [Suspect(number, at, word, self._choices(word, joined)) for number, at, word, joined in found]

    def _places(self, words: Words) -> Iterator[tuple[int, str, str | None]]:
        """Each suspect's position and word, and the word that it may make with the next."""
        joins = possible_joins(words)
        positions = {*places_where(self._is_suspicious, words.forms), *joins}
        for at in sorted(positions - words.settled):
            if not _is_slip_of_grammar(words, at):
                yield at, words.lower[at], joins.get(at)

    def _is_unknown_or_confusable(self, form: str) -> bool:
        word = form.lower()
        return is_checkable(form) and (word not in dictionary().words or bool(self._maker.confused_with(word)))


def _is_slip_of_grammar(words: Words, at: int) -> bool:
    """`Didn't went` and `they're are kind` are not misspelt, however much better `want` and `there` would fit."""
    word = words.lower[at]
    if word in _CONTRACTED_VERBS:
        verb, then = words.lower_at(at + 1), words.lower_at(at + 2)
        return verb == _CONTRACTED_VERBS[word] and not (then in _AMOUNTS or then[0].isdigit())
    return at > 0 and words.lower[at - 1] in _TAKE_BASE_FORM and inflect(word, "base") not in (word, None)
