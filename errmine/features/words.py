"""One word as the classifier sees it: in lower case, with digits and names hidden."""

import re
import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from errmine.detect.names import is_placeholder, may_be_name
from errmine.function_words import function_words
from errmine.hashing import Keys, key

NAME = "§"  # the text and the tag of every masked name
JOIN_LETTERS = 3  # how long a word's `opening` and `ending` are
_LINKING_WORDS = frozenset({"and", "because", "but", "so", "that", "which"})
_DIGIT = re.compile(r"\d")
_MAX_LETTERS = 30
_STEM_LETTERS = 7
_INFLECTION = re.compile(r"(?<=...)(?:ing|ed|es|s|e)$")
_BASE_FORMS = {"am": "be", "is": "be", "are": "be", "was": "be", "were": "be", "has": "have", "had": "have", "an": "a"}
_CACHE_SIZE = 200_000

# The numbers that counting needs for each word. A text's records are joined into one array in a single step.
RECORD = np.dtype(
    [
        ("text", "u4"),  # this and the next five are keys
        ("stem", "u4"),
        ("tag", "u4"),
        ("skeleton", "u4"),
        ("opening", "u4"),
        ("ending", "u4"),
        ("letters", "u1"),  # the length of `Word.spelling`
        ("is_mark", "?"),  # punctuation, or a linking word
    ]
)
_pack_record = struct.Struct("=6IB?").pack
_cached_key = lru_cache(_CACHE_SIZE)(key)


class Word(NamedTuple):
    """The forms of a word that features are made of."""

    text: str
    stem: str  # the word spelt right, and roughly without its inflection
    tag: str
    skeleton: str  # the text of a function word or a mark, and the tag of anything else
    spelling: str  # the text between two spaces; empty for marks, numbers and names
    record: bytes  # one item of type RECORD


def keys_of(strings: Sequence[str]) -> Keys:
    """The key of each string."""
    return np.fromiter(map(_cached_key, strings), np.uint32, len(strings))


@lru_cache(_CACHE_SIZE)
def word_of(form: str, reading: str, tag: str, mask_names: bool) -> Word:
    """The Word for a token, given its form, its reading and its part of speech in an Analysis."""
    text = _DIGIT.sub("0", form.lower())
    if mask_names and _is_name(form, reading, tag):
        text = tag = NAME
    stem = text if text == NAME or is_placeholder(reading) else _stem(_DIGIT.sub("0", reading.lower()))
    is_word_or_number = text[0].isalnum()
    skeleton = tag if is_word_or_number and text not in function_words() else text
    spelling = f" {text[:_MAX_LETTERS]} " if text[0].isalpha() else ""
    is_mark = text in _LINKING_WORDS or not (is_word_or_number or text == NAME)
    opening, ending = text[:JOIN_LETTERS], text[-JOIN_LETTERS:]
    keys = map(_cached_key, (text, stem, tag, skeleton, opening, ending))
    return Word(text, stem, tag, skeleton, spelling, _pack_record(*keys, len(spelling), is_mark))


def _stem(word: str) -> str:
    if word in function_words():
        return _BASE_FORMS.get(word, word)
    return _INFLECTION.sub("", word)[:_STEM_LETTERS]


def _is_name(form: str, reading: str, tag: str) -> bool:
    lower = form.lower()
    is_proper_noun = tag.startswith("NNP") and may_be_name(lower) and lower not in function_words()
    return is_proper_noun or is_placeholder(reading)
