"""Whether two neighbours that spell one word together may be that word, split: `with out`, but not `log in to`."""

from collections.abc import Iterator
from functools import cache

from errmine import lexicons
from errmine.detect.inflections import inflect
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.words import Words

_MIN_JOINED_ZIPF = 2.5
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


def may_join(words: Words, at: int) -> bool:
    """Whether to offer the ranker the word at `at` and the next as one. Together they must be a dictionary word."""
    first, second = words.lower[at : at + 2]
    if dictionary().zipf[first + second] < _MIN_JOINED_ZIPF or (first, second) in _open_compounds():
        return False
    if at in words.before_clitic or at + 1 in words.settled or not words.hyphenated.isdisjoint((at, at + 1)):
        return False
    starts_anew = words.forms[at + 1][0].isupper() and (words.forms[at].islower() or at + 1 in words.openings)
    is_partitive = first + second in _PARTITIVES and words.lower[at + 2 : at + 3] == ["of"]
    is_not_only = second == "not" and words.lower[at + 2 : at + 3] == ["only"]
    return not (starts_anew or is_partitive or is_not_only or _ends_phrasal_verb(words, at))


def particles_before_to(words: Words) -> Iterator[int]:
    """The places of both words in `in to` and `on to`, where the first belongs to a verb just before it."""
    for at, following in enumerate(words.lower[1:]):
        if following == "to" and at and inflect(words.lower[at - 1], "base") in _PHRASAL_VERBS.get(words.lower[at], ()):
            yield from (at, at + 1)


def _ends_phrasal_verb(words: Words, at: int) -> bool:
    """`Log in to` and `hand it in to` are right: their `in` belongs to the verb, and not to the next word."""
    verbs = _PHRASAL_VERBS.get(words.lower[at])
    before = words.lower[max(at - _MAX_WORDS_TO_PARTICLE, 0) : at]
    return verbs is not None and any(inflect(word, "base") in verbs for word in before)


@cache
def _open_compounds() -> frozenset[tuple[str, ...]]:
    return frozenset(map(tuple, lexicons.phrases("open-compounds.txt")))
