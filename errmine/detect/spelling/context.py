"""Texts as the ranker sees them: their words as hashes, and the signs of how well each writer spells."""

import struct
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from errmine.detect.spelling.choices import STEM_LETTERS
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.memo import memoized
from errmine.detect.spelling.suspects import Suspect
from errmine.detect.spelling.words import Words
from errmine.hashing import Keys, key

Places = NDArray[np.intp]
Flags = NDArray[np.bool_]
Logs = NDArray[np.floating]

PADDING = 3  # stops before and after each text, so that every word has neighbours, and none from another text
# These define features, so a change to any of them needs a new ranker.
_LEARNED_ZIPF = 3.7  # beginners seldom use words rarer than this
_MAX_USES, _MAX_LENGTH = 6, 1_000
# A short text says little of its writer, so each rate is taken as if the text began with 50 ordinary words.
_ORDINARY_WORDS, _ORDINARY_TYPOS, _ORDINARY_UNKNOWN, _ORDINARY_LEARNED = 50, 0.2, 0.3, 2
# What `_describe` gives, as a NumPy record and as bytes. Joining cached bytes is the quickest way to make the array.
_DESCRIPTION = np.dtype("u4, u4, u4, ?, ?, ?", align=True)
_DESCRIPTION_BYTES = struct.Struct("=III???x")


class Situation(NamedTuple):
    """The ranker's features of where a suspect stands, and of its text. Each has an entry for each suspect."""

    is_name_like: Flags  # has a capital that no start of a sentence explains
    opens_with_capital: Flags
    is_shouted: Flags
    is_hyphenated: Flags
    follows_name: Flags
    precedes_name: Flags
    is_beside_unknown: Flags
    is_alone: Flags  # is its text's only word
    log_length: Logs
    log_other_typo_rate: Logs  # of plain typos, this word apart
    log_unknown_rate: Logs  # of unknown words that are not plain typos
    log_learned_rate: Logs


class Context:
    """Some texts laid end to end, each with PADDING on both sides. Each array has an entry for each place."""

    def __init__(self, texts: Sequence[Words]) -> None:
        edge = ["."] * PADDING
        forms = chain.from_iterable(part for text in texts for part in (edge, text.forms, edge))
        described = np.frombuffer(b"".join(map(_describe, forms)), _DESCRIPTION)
        self.words, self.classes, self._stems, self._is_capital, self.is_unknown, self._is_learned = (
            described[name] for name in _DESCRIPTION.names or ()
        )
        sizes = [len(text.forms) + 2 * PADDING for text in texts]
        self._texts = texts
        self._first_places = list(accumulate(sizes[:-1], initial=PADDING))
        self._text_numbers = np.arange(len(texts)).repeat(sizes)
        self._sorted_words = np.sort(_within_text(self._text_numbers, self.words))
        self._sorted_stems = np.sort(_within_text(self._text_numbers, self._stems))

    def places(self, suspects: Iterable[Suspect]) -> Places:
        """Where each suspect stands in the arrays."""
        return np.array([self._first_places[suspect.text] + suspect.position for suspect in suspects], np.intp)

    def log_word_uses(self, at: Places, words: Keys) -> Logs:
        """How often the text at each place has the word given for that place."""
        return _log_uses(self._sorted_words, _within_text(self._text_numbers[at], words))

    def log_stem_uses(self, at: Places, stems: Keys) -> Logs:
        """How often the text at each place has a word that begins with the stem given for that place."""
        return _log_uses(self._sorted_stems, _within_text(self._text_numbers[at], stems))

    def situation(self, suspects: Sequence[Suspect]) -> Situation:
        """Describe where each suspect stands. Every unknown suspect of these texts must be among them."""
        at = self.places(suspects)
        text_of = self._text_numbers[at]
        is_opening = self._marked(text.openings for text in self._texts)
        is_name_like = self._is_capital & ~is_opening

        plain_typos = [suspect for suspect in suspects if self._is_plain_typo(suspect)]
        distinct_typos = {(suspect.text, suspect.written) for suspect in plain_typos}
        is_typo = np.array([(suspect.text, suspect.written) in distinct_typos for suspect in suspects])
        typos = self._per_text([text for text, _ in distinct_typos])
        unknown = self._per_text(self._text_numbers[self.is_unknown & ~self._is_capital])
        other_unknown = np.maximum(unknown - self._per_text([suspect.text for suspect in plain_typos]), 0)
        learned = self._per_text(self._text_numbers[self._is_learned & ~self._is_capital])

        word_counts = np.array([len(text.forms) for text in self._texts])[text_of]
        length = word_counts + _ORDINARY_WORDS
        return Situation(
            is_name_like=is_name_like[at],
            opens_with_capital=self._is_capital[at] & is_opening[at],
            is_shouted=self._marked(text.shouted for text in self._texts)[at],
            is_hyphenated=self._marked(text.hyphenated for text in self._texts)[at],
            follows_name=is_name_like[at - 1],
            precedes_name=is_name_like[at + 1],
            is_beside_unknown=self.is_unknown[at - 1] | self.is_unknown[at + 1],
            is_alone=word_counts == 1,
            log_length=np.log(np.minimum(length, _MAX_LENGTH)),
            log_other_typo_rate=np.log((typos[text_of] - is_typo + _ORDINARY_TYPOS) / length),
            log_unknown_rate=np.log((other_unknown[text_of] + _ORDINARY_UNKNOWN) / length),
            log_learned_rate=np.log((learned[text_of] + _ORDINARY_LEARNED) / length),
        )

    def _is_plain_typo(self, suspect: Suspect) -> bool:
        return suspect.choices.looks_misspelt and self._texts[suspect.text].forms[suspect.position].islower()

    def _per_text(self, text_numbers: Sequence[int] | Places) -> Places:
        """How often each text's number is among these."""
        return np.bincount(np.asarray(text_numbers, np.intp), minlength=len(self._texts))

    def _marked(self, positions_by_text: Iterable[set[int]]) -> Flags:
        marks = np.zeros(len(self.words), bool)
        by_text = zip(self._first_places, positions_by_text, strict=True)
        marks[[first + position for first, positions in by_text for position in positions]] = True
        return marks


def _within_text(text_numbers: Places, keys: Keys) -> NDArray[np.int64]:
    """Keys that are equal only for the same word in the same text."""
    return text_numbers.astype(np.int64) << 32 | keys


def _log_uses(sorted_keys: NDArray[np.int64], wanted: NDArray[np.int64]) -> Logs:
    uses = sorted_keys.searchsorted(wanted, "right") - sorted_keys.searchsorted(wanted, "left")
    logs: Logs = np.log1p(np.minimum(uses, _MAX_USES), dtype=np.float32)
    return logs


@memoized
def _describe(form: str) -> bytes:
    """The keys of a word, its class and its stem; and whether it has a capital, is unknown, and is learned."""
    word, known = form.lower(), dictionary()
    has_capital = form[0].isupper()
    is_unknown = word.isalpha() and word not in known.zipf
    is_learned = word in known.words and known.zipf[word] < _LEARNED_ZIPF
    keys = key(word), key(known.word_class(word)), key(word[:STEM_LETTERS])
    return _DESCRIPTION_BYTES.pack(*keys, has_capital, is_unknown, is_learned)
