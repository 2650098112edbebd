"""Evidence that a string outside the dictionary is a real word all the same: a technical term, or a rare form."""

from math import log1p
from typing import NamedTuple

from errmine.detect.spelling import foreign, morphology
from errmine.detect.spelling.counts import bundled
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.memo import memoized

# SCOWL grades its words by size, up to 95 for the obscurest. The table of rare words holds each grade as a count.
COUNT_OF_SIZE = {70: 20, 80: 5, 95: 1}
_OBSCURE = log1p(2)  # between the counts of sizes 80 and 95
_RUN_LETTERS = 4
_MIN_COMPOUND_PART, _COMPOUND_PART_ZIPF = 4, 3


class Rarity(NamedTuple):
    """The ranker's features of a string that is not in the dictionary. They are all 0 for one that is."""

    log_web_count: float = 0
    rare_word_grade: float = 0  # 0 if no list has the word, and higher the less obscure it is
    rare_name_grade: float = 0
    is_foreign: bool = False
    has_prefix: bool = False
    has_suffix: bool = False
    is_compound: bool = False
    inflects_a_word: bool = False
    inflected_rare_grade: float = 0  # of the word that this would be an inflection of
    least_log_run_count: float = 0  # of its least usual run of letters, among all words
    mean_log_run_count: float = 0
    runs_only_in_rare_words: int = 0  # a term of art has such runs; a slip has runs of common words, or of none
    runs_in_no_word: int = 0


def letter_runs(word: str) -> list[str]:
    """Every run of four letters in a word. `^` and `$` stand for its edges."""
    padded = f"^{word}$"
    return [padded[at : at + _RUN_LETTERS] for at in range(max(len(padded) - _RUN_LETTERS, 0) + 1)]


def is_rare_word(word: str) -> bool:
    """Whether a large dictionary has the word, though errmine's own does not."""
    return bundled("rare-words").log_count(word) > _OBSCURE


def is_rare_name(word: str) -> bool:
    """Whether a large dictionary has the word, which is given in lower case, as a name."""
    return bundled("rare-names").log_count(word) > 0


def rarity(word: str) -> Rarity:
    """Describe a string in lower case that is not in the dictionary."""
    known, rare_words = dictionary().words, bundled("rare-words")
    bases = list(morphology.uninflected(word))
    in_common_words, in_any_word = zip(*map(_log_counts_of_run, letter_runs(word)), strict=True)
    return Rarity(
        log_web_count=bundled("web-words").log_count(word),
        rare_word_grade=rare_words.log_count(word),
        rare_name_grade=bundled("rare-names").log_count(word),
        is_foreign=bool(foreign.languages_of(word)),
        has_prefix=morphology.has_prefix(word, known),
        has_suffix=morphology.has_suffix(word, known),
        is_compound=_is_compound(word),
        inflects_a_word=any(base in known for base in bases),
        inflected_rare_grade=max(map(rare_words.log_count, bases), default=0),
        least_log_run_count=min(in_any_word),
        mean_log_run_count=sum(in_any_word) / len(in_any_word),
        runs_only_in_rare_words=in_common_words.count(0) - in_any_word.count(0),
        runs_in_no_word=in_any_word.count(0),
    )


def _is_compound(word: str) -> bool:
    def is_part(letters: str) -> bool:
        return dictionary().zipf.get(letters, 0) >= _COMPOUND_PART_ZIPF

    cuts = range(_MIN_COMPOUND_PART, len(word) - _MIN_COMPOUND_PART + 1)
    return any(is_part(word[:cut]) and is_part(word[cut:]) for cut in cuts)


@memoized
def _log_counts_of_run(letters: str) -> tuple[float, float]:
    """How many common words have a run of letters, and how many words of any kind."""
    return bundled("common-letters").log_count(letters), bundled("rare-letters").log_count(letters)
