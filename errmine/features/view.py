"""A text as the classifier sees it."""

import re
import struct
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import compress, repeat
from operator import attrgetter
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from errmine.detect.names import is_placeholder, may_be_name
from errmine.detect.tokens import first_touched
from errmine.function_words import function_words
from errmine.hashing import Keys, key
from errmine.records import Analysis, Finding

Column = Literal["text", "tag", "skeleton"]
NAME = "§"
_LINKS = frozenset({"and", "because", "but", "so", "that", "which"})
_DIGIT = re.compile(r"\d")
_MAX_LETTERS = 30
JOIN_LETTERS = 3
# The keys of a word's strings, the length of its spelling, and whether it is a mark or a linking word.
_KEYED = ("text", "tag", "skeleton", "opening", "ending")
_RECORD = np.dtype([*((name, "u4") for name in _KEYED), ("letters", "u1"), ("is_mark", "?")])
_cached_key = lru_cache(200_000)(key)


def keys_of(strings: Sequence[str]) -> Keys:
    return np.fromiter(map(_cached_key, strings), np.uint32, len(strings))


class Word(NamedTuple):
    text: str
    tag: str
    skeleton: str  # a function word or a mark as it is, and anything else as its tag
    spelling: str
    record: bytes  # as a row of _RECORD, so that a text's arrays come from one join


class View:
    """A text's words in lower case, with 0 for each digit and one blank for each name, however many words long.

    `words` has a Word for each, and `columns` the same as arrays of keys. `tokens` gives each word's first token in
    the Analysis, and `word_of_token` is its reverse.
    """

    def __init__(self, analysis: Analysis, mask_names: bool) -> None:
        words = list(map(_word, analysis.tokens.forms, analysis.reading, analysis.tags, repeat(mask_names)))
        records = np.frombuffer(bytearray().join(map(attrgetter("record"), words)), _RECORD)
        is_name = records["text"] == key(NAME)

        # "An" before a blank would give away the name's first sound.
        is_an_before_name = (records["text"][:-1] == key("an")) & is_name[1:]
        for at in np.flatnonzero(is_an_before_name).tolist():
            words[at] = _word("a", "a", words[at].tag, mask_names)
            records[at] = np.frombuffer(words[at].record, _RECORD)[0]

        is_kept = np.ones(len(words), bool)
        is_kept[1:] = ~(is_name[1:] & is_name[:-1])
        self.analysis = analysis
        self.words = list(compress(words, is_kept.tolist()))
        self.columns = {name: records[name][is_kept] for name in _RECORD.names or ()}
        self.tokens = np.flatnonzero(is_kept)
        self.word_of_token = is_kept.cumsum() - 1

    def phrase(self, first: int, size: int, column: Column = "text") -> str:
        return " ".join(getattr(word, column) for word in self.words[first : first + size])

    def span(self, first: int, size: int) -> tuple[int, int]:
        """Where some words start and end in the document's text."""
        tokens = self.analysis.tokens
        return tokens.starts[self.tokens[first]], tokens.ends[self.tokens[first + size - 1]]

    @cached_property
    def roles(self) -> Keys:
        return keys_of(self.analysis.roles)[self.tokens]

    @cached_property
    def letters(self) -> tuple[Keys, NDArray[np.intp]]:
        """The code points of the words, with a space before and after each, and the word that each belongs to."""
        points = np.frombuffer("".join(map(attrgetter("spelling"), self.words)).encode("utf-32-le"), "<u4")
        return points, np.arange(len(self.words)).repeat(self.columns["letters"])

    @cached_property
    def doubts(self) -> tuple[Keys, NDArray[np.intp]]:
        """Each repair and its word, once for every tenth of its chance."""
        tokens, repairs, tenths = zip(*self.analysis.doubts, strict=True) if self.analysis.doubts else [()] * 3
        return keys_of(repairs).repeat(tenths), self.word_of_token[list(tokens)].repeat(tenths)

    @cached_property
    def findings(self) -> list[tuple[int, Finding]]:
        """Each finding, after the word that it is on. Those on names are left out, since they would show the name."""
        tokens, found = self.analysis.tokens, self.analysis.findings
        places = self.word_of_token[[first_touched(tokens, finding.start) for finding in found]].tolist()
        return [(at, f) for at, f in zip(places, found, strict=True) if self.words[at].text != NAME or not f.original]


@lru_cache(200_000)
def _word(form: str, read: str, tag: str, mask_names: bool) -> Word:
    lower = form.lower()
    is_proper = tag.startswith("NNP") and may_be_name(lower) and lower not in function_words()
    if mask_names and (is_placeholder(read) or is_proper):
        lower = tag = NAME
    text = _DIGIT.sub("0", lower)
    skeleton = tag if text[0].isalnum() and text not in function_words() else text
    spelling = f" {text[:_MAX_LETTERS]} " if text[0].isalpha() else ""
    is_mark = text in _LINKS or not (text[0].isalnum() or text == NAME)
    keys = map(key, (text, tag, skeleton, text[:JOIN_LETTERS], text[-JOIN_LETTERS:]))
    record = struct.pack("=5IB?", *keys, len(spelling), is_mark)
    return Word(text, tag, skeleton, spelling, record)
