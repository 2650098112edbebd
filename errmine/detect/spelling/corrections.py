"""Turn what the speller has decided into findings, each with the code of its slip."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from errmine.detect.casing import cased_like
from errmine.detect.spelling import foreign
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.lookalikes import disguised_words
from errmine.detect.spelling.morphology import over_regular
from errmine.detect.spelling.rarities import is_rare_word
from errmine.detect.spelling.slips import Slip, slips
from errmine.detect.spelling.words import Words
from errmine.records import Finding

_WORDS_BEFORE_PARTICIPLE = 2  # as in `has never writed`


class Correction(NamedTuple):
    """`meant` replaces the words from `first` to `last`, both included."""

    first: int
    last: int
    meant: str
    chance: float  # that what was written is wrong
    merit: float = 0  # of a ranked correction, out of context: see `choices.merit`


def findings_of(text: str, words: Words, correction: Correction) -> list[Finding]:
    """A finding for each slip in the word."""
    first, last, meant, chance, _ = correction
    written = " ".join(words.lower[first : last + 1])
    if written == meant.lower() and (first in words.shouted or not words.forms[first].islower()):
        return []  # it has its capital already
    its_slips = _slips_of(written, meant)
    hint = () if written in dictionary().words else foreign.transfer_hint(written, meant.lower())
    start, end, suggestion = words.starts[first], words.ends[last], _cased(words, first, meant)
    return [Finding(start, end, text[start:end], suggestion, *slip, round(chance, 3), hint) for slip in its_slips]


@lru_cache(20_000)
def _slips_of(written: str, meant: str) -> list[Slip]:
    irregular = over_regular(written, before=[])
    if irregular and irregular.meant == meant:  # a real word by chance, as `payed` is
        return [Slip(irregular.code, f"{meant}>{written}")]
    return slips(written, meant)


def lookalike_findings(text: str, words: Words) -> Iterator[Finding]:
    """A finding for each look-alike letter. The word is put right in `words`, as context for its neighbours."""
    for at, latin in list(disguised_words(words)):
        pairs = dict.fromkeys(zip(latin.lower(), words.lower[at], strict=True))
        start, end = words.starts[at], words.ends[at]
        suggestion = latin.upper() if at in words.shouted else latin
        words.forms[at], words.lower[at] = latin, latin.lower()
        words.settled.add(at)
        for meant, wrote in pairs:
            if meant != wrote:
                yield Finding(start, end, text[start:end], suggestion, "spelling.substitution", f"{meant}>{wrote}")


def over_regular_findings(text: str, words: Words) -> Iterator[Finding]:
    """A finding for each regular ending on an irregular word, which is a slip of grammar and not of letters."""
    for at in words.unknown:
        word = words.lower[at]
        is_adjective = at in words.hyphenated and is_rare_word(word)  # three-spined
        if at in words.settled or words.has_telling_capital(at) or is_adjective or word in dictionary().zipf:
            continue
        if irregular := over_regular(word, words.lower[max(at - _WORDS_BEFORE_PARTICIPLE, 0) : at]):
            start, end, suggestion = words.starts[at], words.ends[at], _cased(words, at, irregular.meant)
            words.settled.add(at)
            yield Finding(start, end, text[start:end], suggestion, irregular.code, f"{irregular.meant}>{word}")


def _cased(words: Words, at: int, meant: str) -> str:
    """The suggestion in the case of the word that it replaces. Capitals such as those of `mRNA` are kept."""
    if at in words.shouted:
        return meant.upper()
    is_mixed = meant[0].islower() and meant.isalpha() and not meant.islower()
    return meant if is_mixed else cased_like(words.forms[at], meant)
