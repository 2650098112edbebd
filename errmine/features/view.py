"""A text as the classifier sees it."""

import re
import struct
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import compress, repeat
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from errmine.detect.reading import is_placeholder, may_be_name
from errmine.detect.tokens import first_touched
from errmine.function_words import function_words
from errmine.hashing import Keys, key
from errmine.records import Analysis, Finding

NAME = "§"
_LINKS = frozenset({"and", "because", "but", "so", "that", "which"})
_DIGIT = re.compile(r"\d")
_MAX_LETTERS = 30
# The keys of a word's three strings, the length of its spelling, and whether it is a mark or a linking word.
_RECORD = np.dtype([("text", "u4"), ("tag", "u4"), ("skeleton", "u4"), ("letters", "u1"), ("is_mark", "?")])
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
    """Words are in lower case, digits are 0, and each name, however many words long, is one blank."""

    def __init__(self, analysis: Analysis, mask_names: bool) -> None:
        seen = list(map(_word, analysis.tokens.forms, analysis.reading, analysis.tags, repeat(mask_names)))
        records = np.frombuffer(bytearray().join(map(attrgetter("record"), seen)), _RECORD)
        is_name, kept = records["text"] == key(NAME), np.ones(len(seen), bool)
        kept[1:] = ~(is_name[1:] & is_name[:-1])
        for at in np.flatnonzero(is_name[1:] & (records["text"][:-1] == key("an"))).tolist():
            seen[at] = _word("a", "a", seen[at].tag, mask_names)
            records[at] = np.frombuffer(seen[at].record, _RECORD)[0]
        self.analysis, self.words = analysis, list(compress(seen, kept.tolist()))
        self.tokens, self.word_of_token = np.flatnonzero(kept), kept.cumsum() - 1
        self.columns = {name: records[name][kept] for name in _RECORD.names or ()}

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
        """With the word that each is on. One on a name would say which name it was."""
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
    record = struct.pack("=3IB?", key(text), key(tag), key(skeleton), len(spelling), is_mark)
    return Word(text, tag, skeleton, spelling, record)
