"""Correct a word to one in the user's dictionary, where that explains it better than the ranker's choice does."""

from collections.abc import Iterator, Mapping

from rapidfuzz.distance import OSA

from errmine.detect.spelling.channel import Channel
from errmine.detect.spelling.choices import merit, zipf_of
from errmine.detect.spelling.corrections import Correction
from errmine.detect.spelling.counts import bundled
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.foreign import unaccented
from errmine.detect.spelling.morphology import uninflected
from errmine.detect.spelling.rarities import is_rare_name, is_rare_word
from errmine.detect.spelling.search import sound
from errmine.detect.spelling.user_words import Match, UserWords
from errmine.detect.spelling.words import MAX_ACRONYM_LETTERS, MAX_LETTERS, Words

# These are policies, since no corpus comes with its writers' dictionaries.
_CHANCE = 0.9  # the least confidence of a correction to a user's word
_RANKER_DOUBTS = 0.5  # from this chance on, the ranker takes a word to be wrong
_MIN_LETTERS_UNDOUBTED = 5  # of a word that only the user's dictionary calls into question
_LETTERS_OF_NO_NAME = 9  # a shorter word with a capital is corrected only to a listed name
_LETTERS_FOR_ANY_TWO_SLIPS = 12  # a shorter word with two slips must sound like the listed one


def user_corrections(
    words: Words, listed: UserWords, ranked: Mapping[int, Correction], channel: Channel
) -> Iterator[Correction]:
    """The corrections to a text that come from the user's dictionary. `ranked` has the ranker's, by their place."""
    yield from _joins(words, listed)
    for at in words.unknown:
        if at in words.settled:
            continue
        if listed.lacks_capital(words, at):
            yield Correction(at, at, listed.spelling(words.lower[at]) or "", _CHANCE)
        elif match := _best_match(words, at, listed, ranked.get(at), channel):
            yield Correction(at, at, match.word, max(_CHANCE, ranked[at].chance if at in ranked else 0))


def _joins(words: Words, listed: UserWords) -> Iterator[Correction]:
    """A user's word that was split in two, where one half is no English word."""
    firsts = {first for at in words.unknown for first in (at - 1, at) if 0 <= first < len(words.lower) - 1}
    for first in sorted(firsts - words.before_clitic):
        joined = words.lower[first] + words.lower[first + 1]
        is_spaced = first not in words.hyphenated and first + 1 not in words.openings
        if is_spaced and joined.isalpha() and (spelling := listed.spelling(joined)):
            yield Correction(first, first + 1, spelling, _CHANCE)


def _best_match(words: Words, at: int, listed: UserWords, rival: Correction | None, channel: Channel) -> Match | None:
    """The user's word that was meant, if any: the nearest, then the one with the highest count, then the likeliest."""
    written = words.lower[at]
    is_acronym = words.forms[at].isupper() and len(written) <= MAX_ACRONYM_LETTERS
    if is_acronym or len(written) > MAX_LETTERS or unaccented(written) in dictionary().zipf:
        return None
    doubted = rival if rival and rival.chance >= _RANKER_DOUBTS else None
    if doubted and doubted.meant.lower() in channel.corrections.get(written, ()):
        return None  # the corpora show what learners mean by this

    def cost(match: Match) -> float:
        return channel.costs(unaccented(written), unaccented(match.word.lower())).in_context

    # An everyday word gains nothing by being listed, and the ranker has already weighed it in its context.
    matches = [match for match in listed.matches(written) if match.zipf > zipf_of(match.word.lower())]
    best = min(matches, key=lambda match: (match.distance, -match.times_listed, cost(match)), default=None)
    if best is None or best.distance == 0:  # only the accents differ
        return best
    if not doubted:
        return None if _may_be_right(words, at, best) else best
    if doubted.first != doubted.last:
        return None
    rival_word = doubted.meant.lower()
    rival_distance = OSA.distance(written, rival_word)
    if listed.zipf(rival_word) and rival_distance == best.distance:  # the user's counts decide between the two
        return best if best.zipf > listed.zipf(rival_word) else None
    is_likelier = merit(best.zipf, cost(best)) > doubted.merit
    return best if best.distance <= rival_distance and is_likelier else None


def _may_be_right(words: Words, at: int, match: Match) -> bool:
    """Whether a word that the ranker lets pass may be another term or name, which the user did not list."""
    written = words.lower[at]
    plain, has_capital = unaccented(written), words.forms[at] != written
    if len(written) < _MIN_LETTERS_UNDOUBTED or is_rare_word(plain) or (has_capital and is_rare_name(plain)):
        return True
    if any(is_rare_word(stem) for stem in uninflected(plain)):
        return True
    if words.has_telling_capital(at):
        is_long_term = len(written) >= _LETTERS_OF_NO_NAME
        return match.distance > 1 or (match.word.islower() and not is_long_term)
    if match.distance == 1:
        return False
    is_in_use = bundled("web-words").log_count(plain) > 0
    sounds_alike = sound(plain) == sound(unaccented(match.word.lower()))
    return is_in_use or not (sounds_alike or len(written) >= _LETTERS_FOR_ANY_TWO_SLIPS)
