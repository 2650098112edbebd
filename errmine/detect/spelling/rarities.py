"""Evidence that a string outside the dictionary is a real word all the same: a technical term, or a rare form."""

from functools import cache
from math import log1p
from typing import NamedTuple

import numpy as np

from errmine.detect.spelling import foreign, morphology
from errmine.detect.spelling.counts import Counts
from errmine.detect.spelling.dictionary import FOLDER, dictionary
from errmine.hashing import key

# SCOWL grades its words by size, up to 95 for the obscurest. The table of rare words holds each grade as a count.
COUNT_OF_SIZE = {70: 20, 80: 5, 95: 1}
_OBSCURE = log1p(2)  # lies between the last two
_RUN_LETTERS = 4
_MIN_COMPOUND_PART, _COMPOUND_PART_ZIPF = 4, 3


class Rarity(NamedTuple):
    """The ranker's features of a string that is not in the dictionary. They are all 0 for one that is."""

    log_web_count: float = 0
    rare_word_grade: float = 0
    rare_name_grade: float = 0
    is_foreign: bool = False
    has_prefix: bool = False
    has_suffix: bool = False
    is_compound: bool = False
    inflects_a_word: bool = False
    inflected_rare_grade: float = 0
    least_log_run_count: float = 0  # of its least usual run of letters, among all words
    mean_log_run_count: float = 0
    runs_only_in_rare_words: int = 0  # a term of art has such runs; a slip has runs of common words, or of none
    runs_in_no_word: int = 0


def letter_runs(word: str) -> list[str]:
    padded = f"^{word}$"
    return [padded[at : at + _RUN_LETTERS] for at in range(max(len(padded) - _RUN_LETTERS, 0) + 1)]


def is_rare_word(word: str) -> bool:
    """Whether a large dictionary, though not errmine's own, has the word."""
    return _log_count("rare-words", word) > _OBSCURE


def rarity(word: str) -> Rarity:
    known = dictionary().words
    bases = list(morphology.uninflected(word))
    runs = np.array([key(run) for run in letter_runs(word)], np.uint32)
    in_common, in_any = _table("common-letters").logs_of(runs), _table("rare-letters").logs_of(runs)
    return Rarity(
        log_web_count=_log_count("web-words", word),
        rare_word_grade=_log_count("rare-words", word),
        rare_name_grade=_log_count("rare-names", word),
        is_foreign=bool(foreign.languages_of(word)),
        has_prefix=morphology.has_prefix(word, known),
        has_suffix=morphology.has_suffix(word, known),
        is_compound=_is_compound(word),
        inflects_a_word=any(base in known for base in bases),
        inflected_rare_grade=max((_log_count("rare-words", base) for base in bases), default=0),
        least_log_run_count=min(in_any),
        mean_log_run_count=sum(in_any) / len(in_any),
        runs_only_in_rare_words=in_common.count(0) - in_any.count(0),
        runs_in_no_word=in_any.count(0),
    )


def _is_compound(word: str) -> bool:
    zipf = dictionary().zipf.get
    cuts = range(_MIN_COMPOUND_PART, len(word) - _MIN_COMPOUND_PART + 1)
    return any(zipf(word[:cut], 0) >= _COMPOUND_PART_ZIPF <= zipf(word[cut:], 0) for cut in cuts)


def _log_count(table: str, word: str) -> float:
    return _table(table).log_of(np.uint32(key(word)))


@cache
def _table(name: str) -> Counts:
    return Counts.load(FOLDER / name)
