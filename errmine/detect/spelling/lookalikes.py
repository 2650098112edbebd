"""Find Cyrillic and Greek letters that pass for Latin ones, which a switch of keyboard layout leaves in a word."""

import re
from collections.abc import Iterator

from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.words import Words, places_where

_OTHER_ALPHABET = re.compile("[\u0370-\u03ff\u0400-\u052f]")
_LATIN_LETTER = re.compile("[A-Za-z]")
_GREEK = re.compile("[\u0370-\u03ff]")
# Letters that cannot be told from Latin ones, and letters that only resemble them.
_TWINS = dict(
    zip("аеорсухіјѕԁһԛԝАВЕКМНОРСТУХІЈЅοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "aeopcyxijsdhqwABEKMHOPCTYXIJSoABEZHIKMNOPTYX", strict=True)
)
_RESEMBLANCES = dict(zip("кмтнпαεικνρτυχ", "kmthnaeikvptux", strict=True))
_TWINS_TO_LATIN, _ALL_TO_LATIN = str.maketrans(_TWINS), str.maketrans(_TWINS | _RESEMBLANCES)
_MIN_ZIPF = 3  # a policy: a word with no Latin letter at all must look like a common one
_ONE_LETTER_WORDS = frozenset("aAI")
_TWO_LETTER_ZIPF = 4.5
_MIN_LETTERS_OF_NO_FORMULA = 3
_NEIGHBOURS_SEARCHED = 3  # on each side, for a word that is not a mark or a number
# A foreign word that is being talked about has one of these beside it.
_BEFORE_A_MENTION = frozenset(
    """
    " ' ( bulgarian conjunction cyrillic greek letter letters particle preposition pronoun russian serbian symbol
    ukrainian vowel word words
    """.split()
)
_AFTER_A_MENTION = frozenset({"=", "denotes", "meaning", "means", "translates"})


def disguised_words(words: Words) -> Iterator[tuple[int, str]]:
    """The place of each English word that has look-alike letters, and the word in Latin letters."""
    if not _OTHER_ALPHABET.search("".join(words.forms)):
        return
    for at in places_where(_OTHER_ALPHABET.search, words.forms):
        form = words.forms[at]
        latin = _undisguised_mixture(form) if _LATIN_LETTER.search(form) else _undisguised_whole(words, at)
        if latin and at not in words.settled:
            yield at, latin


def _undisguised_mixture(form: str) -> str | None:
    """The English word or name behind a mixture of alphabets. A formula such as μm is left alone."""
    latin, known = form.translate(_ALL_TO_LATIN), dictionary().zipf
    if not latin.isascii() or not latin.replace("'", "").isalpha():
        return None
    only_twins = form.translate(_TWINS_TO_LATIN) == latin
    if latin.lower() in known:
        has_shape_of_formula = len(form) < _MIN_LETTERS_OF_NO_FORMULA or form[1:] != form[1:].lower()
        is_formula = has_shape_of_formula and not only_twins and _GREEK.search(form)
        return None if is_formula else latin
    is_name = only_twins and not form.islower()  # an unknown word in lower case is misspelt too: the ranker takes it
    return latin if is_name else None


def _undisguised_whole(words: Words, at: int) -> str | None:
    """The English word behind one with no Latin letter, unless it is being quoted or talked about."""
    latin = words.forms[at].translate(_TWINS_TO_LATIN)
    if not _looks_english(latin):
        return None
    is_mention = words.lower_at(at - 1) in _BEFORE_A_MENTION or words.lower_at(at + 1) in _AFTER_A_MENTION
    return None if is_mention or not _is_among_english(words, at) else latin


def _looks_english(latin: str) -> bool:
    if len(latin) == 1:
        return latin in _ONE_LETTER_WORDS
    return dictionary().zipf.get(latin.lower(), 0) >= (_TWO_LETTER_ZIPF if len(latin) == 2 else _MIN_ZIPF)


def _is_among_english(words: Words, at: int) -> bool:
    """Whether the nearest word on each side is in Latin letters, or could pass for English."""
    before = words.forms[max(at - _NEIGHBOURS_SEARCHED, 0) : at][::-1]
    after = words.forms[at + 1 : at + 1 + _NEIGHBOURS_SEARCHED]
    nearest = [next((form for form in side if form[0].isalpha()), "") for side in (before, after)]
    foreign = [form for form in nearest if _OTHER_ALPHABET.match(form) and not _LATIN_LETTER.search(form)]
    return any(nearest) and all(_looks_english(form.translate(_TWINS_TO_LATIN)) for form in foreign)
