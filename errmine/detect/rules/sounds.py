"""Whether a word, an acronym or a number is said with a vowel first, and so takes `an`."""

import re
from functools import cache, lru_cache

from errmine import lexicons
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.foreign import unaccented

Articles = tuple[str, ...]  # those that are right, the usual one first
_A, _AN = ("a",), ("an",)
_FIRST_PART = re.compile(r"\d[\d,]*|[A-Z]{2,}(?![a-z]{2})|[A-Z]?[a-z]+|[A-Z]")  # 18|th, MP|3, X|-ray, m|RNA, MBA|s
# A vowel that is not said as `you` or `w` (euro, one, unit); a silent h; or x or y before a consonant (xbox).
_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|oui|onc?e\b|uni(?![mnd])|unid[io]|u[bfgklrstv][aeiou]|ukr|unanim)[aeiou]"
    r"|h(?:eir|onest|onou?r|ors$|our)|[xy][^aeiouy]"
)
_LETTERS_WITH_VOWEL_SOUND = frozenset("aefhilmnorsx")
_SAYABLE_START = re.compile(r"(?:s[chklmnptw]r?|f[lr]|[a-z])?[aeiouy]")
_TWO_SYLLABLES = re.compile(r"[^aeiou]+[aeiou][^aeiou]+[aeiou]")
_WEAK_H = ("historic", "historian")  # said with the h and without
_ZIPF_OF_FAMILIAR_WORDS = 3.5  # about three uses in a million words
_UNSURE_IN_NAMES = re.compile(r"[hx]|u[^aeiou][aeiou]|eu|o[aun]|y[^aeiou]|[lmnrsf][^aeiouy]*$")


def indefinite_article(word: str) -> str:
    """`a` or `an`, for a word as it is written: `hour`, `MRI`, `18-year-old`."""
    return (possible_articles(word) or _A)[0]


@lru_cache(10_000)
def possible_articles(word: str) -> Articles:
    """The articles that some way of saying the word calls for; none if it has no Latin letter or digit."""
    match = _FIRST_PART.search(word if word.isascii() else unaccented(word))
    if not match:
        return ()
    part = match[0]
    if part[0].isdigit():
        return _for_number(part)
    lower = part.lower()
    has_no_vowel = part.islower() and not re.search("[aeiouy]", part)  # mp3
    if part.isupper() or len(part) == 1 or (has_no_vowel and lower not in _exceptions()):
        return _exceptions().get(part.upper()) or for_acronym(lower)
    usual = _exceptions().get(lower) or for_spelling(lower)
    is_unsure_name = part != lower and not is_familiar(lower) and _UNSURE_IN_NAMES.match(lower)
    return _either(usual) if is_unsure_name or lower.startswith(_WEAK_H) else usual


def for_spelling(word: str) -> Articles:
    """A guess from the letters of a word in lower case. The table of exceptions lists where it fails."""
    return _AN if _VOWEL_SOUND.match(word) else _A


def for_acronym(letters: str) -> Articles:
    """A guess at whether capitals, given here in lower case, are spelt out (an MRI) or said as a word (a NATO)."""
    spelt_out = _AN if letters[0] in _LETTERS_WITH_VOWEL_SOUND else _A
    as_word = _exceptions().get(letters) or for_spelling(letters)
    is_word = letters in dictionary().words
    if len(letters) < 3 or not _SAYABLE_START.match(letters):
        return spelt_out
    if len(letters) > 3 and (is_word or _TWO_SYLLABLES.match(letters)):
        return as_word
    if letters[0] == "u" or spelt_out == as_word:
        return spelt_out
    return _either(as_word if is_word else spelt_out)


def _for_number(number: str) -> Articles:
    digits = number.replace(",", "")
    is_eleven_or_eighteen = digits.startswith(("11", "18"))
    first_group_has_two_digits = len(digits) % 3 == 2  # 11 and 11,000, but not 110
    if digits[0] == "8" or (is_eleven_or_eighteen and first_group_has_two_digits):
        return _AN
    if is_eleven_or_eighteen and len(digits) == 4:  # eighteen hundred, or one thousand eight hundred
        return _either(_A if "," in number else _AN)
    return _A


def is_familiar(word: str) -> bool:
    """Whether a word is common enough that people agree on how to say it, and the network knows its article."""
    return dictionary().zipf.get(word, 0) >= _ZIPF_OF_FAMILIAR_WORDS


def _either(usual: Articles) -> Articles:
    """Both articles, the usual one first."""
    return ("a", "an") if usual[0] == "a" else ("an", "a")


@cache
def _exceptions() -> dict[str, Articles]:
    return {word: tuple(articles.split()) for word, articles in lexicons.rows("article-sounds.tsv")}
