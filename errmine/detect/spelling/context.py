"""A document as the ranker sees it: its words as hashes, and the signs of how well its writer spells."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from errmine.detect.spelling.choices import STEM_LETTERS, Choices
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.words import Words
from errmine.hashing import Keys, key

Matrix = NDArray[np.float32]
PADDING = 3  # stops before and after the text, so that every word has neighbours
_EDGE = ["."] * PADDING
_LEARNED_ZIPF = 3.7  # beginners seldom use words rarer than this
_MAX_USES, _MAX_LENGTH = 6, 1_000
# A short text says little of its writer, so each rate is taken as if the text began with 50 ordinary words.
_ORDINARY_WORDS, _ORDINARY_TYPOS, _ORDINARY_UNKNOWN, _ORDINARY_LEARNED = 50, 0.2, 0.3, 2


class Suspect(NamedTuple):
    position: int
    choices: Choices


class Context:
    """`words`, `classes` and `is_unknown` have an entry for each word, with PADDING at both ends."""

    def __init__(self, words: Words) -> None:
        rows = np.array(list(map(_describe, [*_EDGE, *words.forms, *_EDGE])), np.uint32)
        self.words, self.classes, self._stems = rows.T[:3]
        self._is_capital, self.is_unknown, self._is_learned = rows.T[3:].astype(bool)
        self._source = words

    def uses(self, words: Keys, stems: Keys) -> dict[str, Matrix]:
        """How often the document itself has each word, and each stem."""
        return {"log_word_uses": _log_uses(self.words, words), "log_stem_uses": _log_uses(self._stems, stems)}

    def features(self, suspects: Sequence[Suspect]) -> dict[str, NDArray[np.generic]]:
        """Columns with a row for each suspect. `suspects` must be all of the document's."""
        words, at = self._source, np.array([suspect.position + PADDING for suspect in suspects])
        is_opening = self._marked(words.openings)
        is_name_like = self._is_capital & ~is_opening
        plain = [s for s in suspects if s.choices.looks_misspelt and words.forms[s.position].islower()]
        typos = {words.lower[suspect.position] for suspect in plain}
        is_typo = np.array([words.lower[suspect.position] in typos for suspect in suspects])
        other_unknown = int(np.count_nonzero(self.is_unknown & ~self._is_capital)) - len(plain)
        learned = np.count_nonzero(self._is_learned & ~self._is_capital)
        length = len(words.forms) + _ORDINARY_WORDS
        return {
            "is_name_like": is_name_like[at],
            "opens_with_capital": (self._is_capital & is_opening)[at],
            "is_shouted": self._marked(words.shouted)[at],
            "is_hyphenated": self._marked(words.hyphenated)[at],
            "follows_name": is_name_like[at - 1],
            "precedes_name": is_name_like[at + 1],
            "is_beside_unknown": self.is_unknown[at - 1] | self.is_unknown[at + 1],
            "is_alone": np.full(len(at), len(words.forms) == 1),
            "log_length": np.full(len(at), log(min(length, _MAX_LENGTH))),
            "log_other_typo_rate": np.log((len(typos) - is_typo + _ORDINARY_TYPOS) / length),
            "log_unknown_rate": np.full(len(at), log((max(other_unknown, 0) + _ORDINARY_UNKNOWN) / length)),
            "log_learned_rate": np.full(len(at), log((learned + _ORDINARY_LEARNED) / length)),
        }

    def _marked(self, positions: Iterable[int]) -> NDArray[np.bool_]:
        marks = np.zeros(len(self.words), bool)
        marks[[position + PADDING for position in positions]] = True
        return marks


def _log_uses(text: Keys, wanted: Keys) -> Matrix:
    in_order = np.sort(text)
    uses = in_order.searchsorted(wanted, "right") - in_order.searchsorted(wanted)
    logs: Matrix = np.log1p(np.minimum(uses, _MAX_USES), dtype=np.float32)
    return logs


@lru_cache(100_000)
def _describe(form: str) -> tuple[int, int, int, bool, bool, bool]:
    """The keys of a word, its class and its stem; and whether it has a capital, is unknown, and is learned."""
    word, known = form.lower(), dictionary()
    keys = key(word), key(known.word_class(word)), key(word[:STEM_LETTERS])
    is_learned = word in known.words and known.zipf[word] < _LEARNED_ZIPF
    return *keys, form[0].isupper(), word.isalpha() and word not in known.zipf, is_learned
