"""Cyrillic and Greek letters that pass for Latin ones, left in an English word by a switch of keyboard layout."""

import re
from collections.abc import Iterator

from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.words import Words

_OTHER_ALPHABET = re.compile("[\u0370-\u03ff\u0400-\u052f]")
_GREEK = re.compile("[\u0370-\u03ff]")
# Letters that cannot be told from Latin ones, and letters that only resemble them.
_TWINS = dict(
    zip("аеорсухіјѕԁһԛԝАВЕКМНОРСТУХІЈЅοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "aeopcyxijsdhqwABEKMHOPCTYXIJSoABEZHIKMNOPTYX", strict=True)
)
_RESEMBLANCES = dict(zip("кмтнпαεικνρτυχ", "kmthnaeikvptux", strict=True))
_TWINS_TO_LATIN, _ALL_TO_LATIN = str.maketrans(_TWINS), str.maketrans(_TWINS | _RESEMBLANCES)
_MIN_ZIPF = 3  # a word with no Latin letter at all must look like a common one
_ONE_LETTER_WORDS = frozenset("aAI")
_SHORT_WORD_ZIPF = 4.5
# A foreign word that is being talked about has one of these beside it.
_BEFORE_A_MENTION = frozenset(
    """
    " ' ( bulgarian conjunction cyrillic greek letter letters particle preposition pronoun russian serbian symbol
    ukrainian vowel word words
    """.split()
)
_AFTER_A_MENTION = frozenset({"=", "denotes", "meaning", "means", "translates"})


def disguised_words(text: str, words: Words) -> Iterator[tuple[int, str]]:
    """The place of each English word that has look-alike letters, and the word in Latin letters."""
    if text.isascii():
        return
    for at, form in enumerate(words.forms):
        if not form.isascii() and at not in words.settled and _OTHER_ALPHABET.search(form):
            has_latin_letters = any(letter.isascii() and letter.isalpha() for letter in form)
            if latin := _undisguised_mixture(form) if has_latin_letters else _undisguised_whole(words, at):
                yield at, latin


def _undisguised_mixture(form: str) -> str | None:
    """Greek letters stand beside Latin ones in science, as in μm, so they need a whole English word to be slips."""
    latin, known = form.translate(_ALL_TO_LATIN), dictionary().zipf
    if not latin.isascii() or not latin.replace("'", "").isalpha():
        return None
    only_twins = form.translate(_TWINS_TO_LATIN) == latin
    if latin.lower() in known:
        is_formula = _GREEK.search(form) and not only_twins and (len(form) < 3 or form[1:] != form[1:].lower())
        return None if is_formula else latin
    return latin if only_twins and not form.islower() else None  # a name; in lower case, the ranker has more to mend


def _undisguised_whole(words: Words, at: int) -> str | None:
    latin = words.forms[at].translate(_TWINS_TO_LATIN)
    if not _looks_english(latin):
        return None
    before, after = words.lower[max(at - 1, 0) : at], words.lower[at + 1 : at + 2]
    is_mention = not (_BEFORE_A_MENTION.isdisjoint(before) and _AFTER_A_MENTION.isdisjoint(after))
    return None if is_mention or not _is_among_english(words, at) else latin


def _looks_english(latin: str) -> bool:
    if len(latin) == 1:
        return latin in _ONE_LETTER_WORDS
    return dictionary().zipf.get(latin.lower(), 0) >= (_SHORT_WORD_ZIPF if len(latin) == 2 else _MIN_ZIPF)


def _is_among_english(words: Words, at: int) -> bool:
    """Whether the nearest word on each side is in Latin letters, or could pass for English."""
    before, after = words.forms[max(at - 3, 0) : at][::-1], words.forms[at + 1 : at + 4]
    nearest = [next((form for form in side if form[0].isalpha()), "") for side in (before, after)]
    foreign = [form for form in nearest if _OTHER_ALPHABET.match(form) and not re.search("[A-Za-z]", form)]
    return any(nearest) and all(_looks_english(form.translate(_TWINS_TO_LATIN)) for form in foreign)
