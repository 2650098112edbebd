"""Pick the words that are worth ranking: unknown ones, easily confused ones, and halves of a split word."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from errmine.detect.inflections import inflect
from errmine.detect.spelling.choices import ChoiceMaker, Choices, Request
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.joins import possible_joins
from errmine.detect.spelling.memo import memoized
from errmine.detect.spelling.words import Words, is_checkable, places_where

_MAX_REMEMBERED = 30_000
_TAKE_BASE_FORM = frozenset({"did", "didn't", "couldn't", "could", "would"})
_WITH_ARE = frozenset({"they're", "we're", "you're"})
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
        self._remembered = dict[Request, Choices]()
        self._is_suspicious = memoized(self._is_unknown_or_confusable)

    def suspects(self, texts: Sequence[Words]) -> list[Suspect]:
        """The suspects of some texts, in order."""
        found = [(number, at, request) for number, words in enumerate(texts) for at, request in self._requests(words)]
        if len(self._remembered) > _MAX_REMEMBERED:
            self._remembered = {}
        choices = self._remembered  # another thread may replace it meanwhile
        new = list({request for _, _, request in found if request not in choices})
        choices.update(zip(new, self._maker.choices(new), strict=True))
        return [Suspect(number, at, request[0], choices[request]) for number, at, request in found]

    def _requests(self, words: Words) -> Iterator[tuple[int, Request]]:
        """Each suspect's position, and what its choices depend on."""
        joins = possible_joins(words)
        positions = {*places_where(self._is_suspicious, words.forms), *joins}
        for at in sorted(positions - words.settled):
            if not _is_slip_of_grammar(words, at):
                yield at, (words.lower[at], joins.get(at))

    def _is_unknown_or_confusable(self, form: str) -> bool:
        word = form.lower()
        return is_checkable(form) and (word not in dictionary().words or bool(self._maker.confused_with(word)))


def _is_slip_of_grammar(words: Words, at: int) -> bool:
    """Whether the error is one of grammar, as in `didn't went`, although a respelling such as `want` would fit."""
    word = words.lower[at]
    if word in _WITH_ARE:
        verb, then = words.lower_at(at + 1), words.lower_at(at + 2)
        return verb == "are" and not (then in _AMOUNTS or then[0].isdigit())
    return at > 0 and words.lower[at - 1] in _TAKE_BASE_FORM and inflect(word, "base") not in (word, None)
