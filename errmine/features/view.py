"""A text as the classifier sees it."""

import re
from functools import cached_property, lru_cache

import numpy as np

from errmine.detect.reading import is_placeholder, may_be_name
from errmine.detect.tokens import touched
from errmine.hashing import Keys, key
from errmine.profiles.types import function_words
from errmine.records import Analysis, Finding

NAME = "§"
_LINKS = frozenset({"and", "because", "but", "so", "that", "which"})
_DIGIT = re.compile(r"\d")
cached_key = lru_cache(200_000)(key)


class View:
    """Words are in lower case, digits are 0, and each name, however many words long, is one blank."""

    def __init__(self, analysis: Analysis, mask_names: bool) -> None:
        self.analysis, self.words, self.tokens = analysis, list[str](), list[int]()
        self._word_of_token, self._keys = list[int](), dict[str, Keys]()
        for at, parts in enumerate(zip(analysis.tokens.forms, analysis.reading, analysis.tags, strict=True)):
            word = _word(*parts, mask_names)
            if word == NAME and self.words[-1:] == ["an"]:
                self.words[-1] = "a"
            if word != NAME or self.words[-1:] != [NAME]:
                self.words.append(word)
                self.tokens.append(at)
            self._word_of_token.append(len(self.words) - 1)
        self.tags = [
            NAME if word == NAME else analysis.tags[at] for word, at in zip(self.words, self.tokens, strict=True)
        ]

    def keys(self, column: str) -> Keys:
        if column not in self._keys:
            self._keys[column] = np.fromiter(map(cached_key, getattr(self, column)), np.uint32)
        return self._keys[column]

    def word_at(self, token: int) -> int:
        return self._word_of_token[token]

    @cached_property
    def findings(self) -> list[tuple[int, Finding]]:
        """With the word that each is on. One on a name would say which name it was."""
        tokens = self.analysis.tokens
        placed = ((self.word_at(touched(tokens, f.start, f.end)[0]), f) for f in self.analysis.findings)
        return [(at, finding) for at, finding in placed if self.words[at] != NAME or not finding.original]

    @cached_property
    def skeleton(self) -> list[str]:
        """Function words and marks as they are, and the rest by part of speech."""
        common = function_words()
        return [w if w in common or not w[0].isalnum() else tag for w, tag in zip(self.words, self.tags, strict=True)]

    @cached_property
    def roles(self) -> list[str]:
        return [self.analysis.roles[at] for at in self.tokens]

    @cached_property
    def marks(self) -> list[int]:
        """Where the punctuation and the linking words are."""
        return [at for at, word in enumerate(self.words) if word in _LINKS or not (word[0].isalnum() or word == NAME)]


@lru_cache(200_000)
def _word(form: str, read: str, tag: str, mask_names: bool) -> str:
    word = form.lower()
    is_proper = tag.startswith("NNP") and may_be_name(word) and word not in function_words()
    return NAME if mask_names and (is_placeholder(read) or is_proper) else _DIGIT.sub("0", word)
