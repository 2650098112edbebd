"""Words that are right although no English dictionary has them: borrowed phrases, species and clipped words."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cache

from errmine import lexicons
from errmine.detect.spelling import foreign
from errmine.detect.spelling.dictionary import columns, dictionary
from errmine.detect.spelling.morphology import has_prefix
from errmine.detect.spelling.rarities import is_rare_word
from errmine.detect.spelling.words import Words, places_where, words_of
from errmine.records import Tokens

# The endings of Latin names: a genus such as `Quercus`, and the epithet that follows it.
_GENUS = re.compile(r"[A-Z][a-z]+(?:[aeiox]|[aeiouy]s|[ao]n|um|[aeou]r)|[A-Z][a-z]{2}")
_EPITHET = re.compile(r"[a-z]{2,}(?:[aiox]|ae|[aiouy]s|[aeio]ns|[dlt]es|eps|on|um|[eou]r|[ae][ls]e|ense|eme|ime)")
_MAX_GENUS_ZIPF = 4.2  # `Rosa` and `Homo` are below it, and the names of most people and places above
_MAX_GENUS_ZIPF_IF_WORD = 3.7  # for a genus that is an English word too
_MIN_LETTERS_CLIPPED = 3


def words_to_check(text: str, tokens: Tokens, misspellings: Container[str]) -> Words:
    """The words of a text, with those that are never checked already settled.

    `misspellings` are those that the corpora have shown. None of them passes for part of a species' name.
    """
    words = words_of(text, tokens)
    words.exempt.update(_exempt(words, misspellings))
    words.quoted = foreign.quotations(words.lower, set(words.unknown)) - words.exempt
    words.exempt |= words.quoted
    words.settled |= words.exempt
    words.settled.update(at for at in words.unknown if words.lower[at] in short_forms())
    return words


def _exempt(words: Words, misspellings: Container[str]) -> Iterator[int]:
    yield from _borrowed_phrases(words)
    for at in words.unknown:
        if words.lower[at] not in misspellings:
            yield from _species_ending_at(words, at)
        has_stop = at + 1 < len(words.lower) and words.lower[at + 1] == "."
        if has_stop and _is_clipped(words, at):
            yield at


def rare_words(words: Words) -> Iterator[int]:
    """The places of terms of art, words that only a large dictionary has, and words with a prefix: `unconducive`."""
    known = dictionary().words
    yield from places_where(_technical_words().__contains__, words.lower)
    yield from (at for at in words.unknown if is_rare_word(words.lower[at]) or has_prefix(words.lower[at], known))


def _borrowed_phrases(words: Words) -> Iterator[int]:
    """The places of the words in phrases such as `sine qua non` and `déjà vu`."""
    plain, by_first_word = list(words.lower), _phrases()
    for at in words.unknown:
        plain[at] = foreign.unaccented(plain[at])
    for at in places_where(by_first_word.__contains__, plain[:-1]):
        for phrase in by_first_word[plain[at]].get(plain[at + 1], ()):
            if plain[at : at + len(phrase)] == phrase:
                yield from range(at, at + len(phrase))


def _species_ending_at(words: Words, at: int) -> range:
    """The places of a name such as `Quercus robur`, `E. coli` or `Canis lupus familiaris`, if one ends here."""
    forms = words.forms
    if at == 0 or not _EPITHET.fullmatch(forms[at]):
        return range(0)
    previous = forms[at - 1]
    if _is_genus(previous):
        return range(at - 1, at + 1)
    if at == 1:
        return range(0)
    if previous == "." and _is_initial(words, at - 2):
        return range(at, at + 1)
    follows_species = _is_genus(forms[at - 2]) and _EPITHET.fullmatch(previous) and _is_uncommon(previous)
    return range(at - 2, at + 1) if follows_species else range(0)


def _is_genus(form: str) -> bool:
    lower, known = form.lower(), dictionary()
    is_everyday_word = lower in known.words and known.zipf[lower] >= _MAX_GENUS_ZIPF_IF_WORD
    return bool(_GENUS.fullmatch(form)) and _is_uncommon(lower) and not is_everyday_word


def _is_uncommon(word: str) -> bool:
    return dictionary().zipf.get(word, 0) < _MAX_GENUS_ZIPF


def _is_initial(words: Words, at: int) -> bool:
    return len(words.forms[at]) == 1 and words.forms[at].isupper() and words.forms[at] != "I"


def _is_clipped(words: Words, at: int) -> bool:
    """Whether the word, which a stop follows, is an abbreviation: a listed one, or the start of a longer word.

    Many misspellings are the start of some word too, so an unlisted one counts only if its sentence goes on.
    """
    word = words.lower[at]
    if words.ends[at] < words.starts[at + 1]:  # a space comes before the stop
        return False
    if word in _listed_abbreviations():
        return True
    following = words.forms[at + 2] if at + 2 < len(words.forms) else "."
    is_spaced = following[0].isalnum() and words.ends[at + 1] < words.starts[at + 2]
    goes_on = following in (",", ";", ":") or (is_spaced and not following[0].isupper())
    return goes_on and _begins_a_longer_word(word)


def _begins_a_longer_word(word: str) -> bool:
    listed = _sorted_words()
    longer = listed[bisect_left(listed, word) : bisect_left(listed, word + "~")]  # `~` sorts after every letter
    return any(len(other) >= len(word) + _MIN_LETTERS_CLIPPED for other in longer)


@cache
def short_forms() -> frozenset[str]:
    """The abbreviations that are no other word, and so need no stop to be known."""
    return frozenset(lexicons.words("abbreviations.txt"))


@cache
def _phrases() -> dict[str, dict[str, list[list[str]]]]:
    """The borrowed phrases, by their first word and then by their second."""
    by_first_word: dict[str, dict[str, list[list[str]]]] = defaultdict(lambda: defaultdict(list))
    for phrase in lexicons.phrases("borrowed-phrases.txt"):
        by_first_word[phrase[0]][phrase[1]].append(phrase)
    return by_first_word


@cache
def _technical_words() -> frozenset[str]:
    return frozenset(word + ending for word in lexicons.words("technical-words.txt") for ending in ("", "s"))


@cache
def _listed_abbreviations() -> frozenset[str]:
    return frozenset(*columns("clipped.tsv"))


@cache
def _sorted_words() -> list[str]:
    return list(dictionary().words)  # the table is in order
