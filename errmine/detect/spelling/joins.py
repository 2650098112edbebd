"""Find neighbours that may be one word, split in two: `with out`, but not `log in to`."""

from collections.abc import Iterator
from functools import cache
from operator import add

from errmine import lexicons
from errmine.detect.inflections import inflect
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.words import Words, is_checkable, places_where

_MIN_JOINED_ZIPF = 2.5  # a policy: two right words are not joined into one that few readers know
_PARTITIVES = frozenset({"anyone", "everyone", "someone"})  # two words before `of`: every one of them
_MAX_WORDS_TO_PARTICLE = 4
_PHRASAL_VERBS = {
    "in": frozenset(
        """
        barge book break bring butt call cash cave check chip clock come dial drop fill fly give hand join listen log
        mail move opt phone pitch pop rush send settle sign step stop swear tie tune turn write zoom
        """.split()
    ),
    "on": frozenset(
        "carry catch cling cotton drive go hang hold keep latch log move pass press read sign walk".split()
    ),
}


def possible_joins(words: Words) -> dict[int, str]:
    """The places of the words that may be joined to the next, each with the dictionary word that this would make."""
    run_together = map(add, words.lower, words.lower[1:])
    places = places_where(_common_words().__contains__, run_together)
    return {at: words.lower[at] + words.lower[at + 1] for at in places if _may_join(words, at)}


def particles_before_to(words: Words) -> Iterator[int]:
    """The places of both words in `in to` and `on to`, where the first belongs to a verb just before it."""
    for at in places_where(_PHRASAL_VERBS.__contains__, words.lower):
        verbs = _PHRASAL_VERBS[words.lower[at]]
        if words.lower_at(at + 1) == "to" and inflect(words.lower_at(at - 1), "base") in verbs:
            yield from (at, at + 1)


def _may_join(words: Words, at: int) -> bool:
    first, second = words.lower[at : at + 2]
    if not is_checkable(words.forms[at]) or (first, second) in _open_compounds():
        return False
    if at in words.before_clitic or at + 1 in words.settled or not words.hyphenated.isdisjoint((at, at + 1)):
        return False
    second_has_capital = words.forms[at + 1][0].isupper()
    opens_name_or_sentence = second_has_capital and (words.forms[at].islower() or at + 1 in words.openings)
    is_partitive = first + second in _PARTITIVES and words.lower_at(at + 2) == "of"
    is_not_only = second == "not" and words.lower_at(at + 2) == "only"
    return not (opens_name_or_sentence or is_partitive or is_not_only or _ends_phrasal_verb(words, at))


def _ends_phrasal_verb(words: Words, at: int) -> bool:
    """`Log in to` and `hand it in to` are right: their `in` belongs to the verb, and not to the next word."""
    verbs = _PHRASAL_VERBS.get(words.lower[at])
    before = words.lower[max(at - _MAX_WORDS_TO_PARTICLE, 0) : at]
    return verbs is not None and any(inflect(word, "base") in verbs for word in before)


@cache
def _common_words() -> frozenset[str]:
    known = dictionary()
    return frozenset(word for word, zipf in known.zipf.items() if zipf >= _MIN_JOINED_ZIPF).difference(known.names)


@cache
def _open_compounds() -> frozenset[tuple[str, ...]]:
    return frozenset(map(tuple, lexicons.phrases("open-compounds.txt")))
