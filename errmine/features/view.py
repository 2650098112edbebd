"""A text as the classifier sees it."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import compress, count, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from errmine.detect.reading import is_placeholder, may_be_name
from errmine.detect.tokens import touched
from errmine.hashing import Keys, key
from errmine.profiles.types import function_words
from errmine.records import Analysis, Finding

NAME = "§"
_LINKS = frozenset({"and", "because", "but", "so", "that", "which"})
_DIGIT = re.compile(r"\d")
_MAX_LETTERS = 30
_cached_key = lru_cache(200_000)(key)


def keys_of(strings: Sequence[str]) -> Keys:
    return np.fromiter(map(_cached_key, strings), np.uint32, len(strings))


class _Seen(NamedTuple):
    word: str
    tag: str
    skeleton: str  # a function word or a mark as it is, and anything else as its tag
    spelling: str
    is_mark: bool  # or a linking word


class View:
    """Words are in lower case, digits are 0, and each name, however many words long, is one blank."""

    def __init__(self, analysis: Analysis, mask_names: bool) -> None:
        self.analysis, self._keys = analysis, dict[str, Keys]()
        seen = list(map(_seen_as, analysis.tokens.forms, analysis.reading, analysis.tags, repeat(mask_names)))
        kept = [True] * len(seen)
        for before in [at for at, following in enumerate(seen[1:]) if following.word == NAME]:
            kept[before + 1] = seen[before].word != NAME
            if seen[before].word == "an":
                seen[before] = _seen_as("a", "a", seen[before].tag, mask_names)
        columns = zip(*compress(seen, kept), strict=True) if seen else [()] * len(_Seen._fields)
        self.words, self.tags, self.skeleton, self._spellings, is_mark = columns
        self.marks = list(compress(count(), is_mark))
        self.roles, self.tokens = list(compress(analysis.roles, kept)), list(compress(count(), kept))
        self.word_of_token = np.frombuffer(bytes(kept), bool).cumsum() - 1

    def keys(self, column: str) -> Keys:
        if column not in self._keys:
            self._keys[column] = keys_of(getattr(self, column))
        return self._keys[column]

    @cached_property
    def letters(self) -> tuple[Keys, NDArray[np.intp]]:
        """The code points of the words, with a space before and after each, and the word that each belongs to."""
        points = np.frombuffer("".join(self._spellings).encode("utf-32-le"), "<u4")
        sizes = np.fromiter(map(len, self._spellings), np.intp, len(self._spellings))
        return points, np.arange(len(sizes)).repeat(sizes)

    @cached_property
    def findings(self) -> list[tuple[int, Finding]]:
        """With the word that each is on. One on a name would say which name it was."""
        tokens, found = self.analysis.tokens, self.analysis.findings
        places = self.word_of_token[[touched(tokens, finding.start, finding.end)[0] for finding in found]].tolist()
        return [(at, f) for at, f in zip(places, found, strict=True) if self.words[at] != NAME or not f.original]


@lru_cache(200_000)
def _seen_as(form: str, read: str, tag: str, mask_names: bool) -> _Seen:
    lower = form.lower()
    is_proper = tag.startswith("NNP") and may_be_name(lower) and lower not in function_words()
    word = NAME if mask_names and (is_placeholder(read) or is_proper) else _DIGIT.sub("0", lower)
    is_word = word[0].isalnum()
    return _Seen(
        word,
        NAME if word == NAME else tag,
        tag if is_word and word not in function_words() else word,
        f" {word[:_MAX_LETTERS]} " if word[0].isalpha() else "",
        word in _LINKS or not (is_word or word == NAME),
    )
