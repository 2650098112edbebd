"""What the speller has decided -> findings, typed by their slips."""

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

_cached_slips = lru_cache(20_000)(slips)


class Correction(NamedTuple):
    """`meant` replaces the words from `first` to `last`, both included."""

    first: int
    last: int
    meant: str
    chance: float  # that what was written is wrong


def findings_of(text: str, words: Words, correction: Correction) -> list[Finding]:
    """A finding for each slip in the word."""
    first, last, meant, chance = correction
    written = " ".join(words.lower[first : last + 1])
    if written == meant.lower() and (first in words.shouted or not words.forms[first].islower()):
        return []  # it has its capital already
    typed = _cached_slips(written, meant)
    if (irregular := over_regular(written, [])) and irregular.meant == meant:  # a real word by chance, as `payed` is
        typed = [Slip(irregular.code, f"{meant}>{written}")]
    hint = () if written in dictionary().words else foreign.transfer_hint(written, meant.lower())
    start, end, suggestion = words.starts[first], words.ends[last], _cased(words, first, meant)
    return [Finding(start, end, text[start:end], suggestion, *slip, round(chance, 3), hint) for slip in typed]


def lookalike_findings(text: str, words: Words) -> Iterator[Finding]:
    """A finding for each look-alike letter. The word is put right in `words`, as context for its neighbours."""
    for at, latin in list(disguised_words(text, words)):
        pairs = dict.fromkeys(zip(latin.lower(), words.lower[at], strict=True))
        start, end = words.starts[at], words.ends[at]
        suggestion = latin.upper() if at in words.shouted else latin
        words.forms[at], words.lower[at] = latin, latin.lower()
        words.settled.add(at)
        for meant, wrote in pairs:
            if meant != wrote:
                yield Finding(start, end, text[start:end], suggestion, "spelling.substitution", f"{meant}>{wrote}")


def over_regular_findings(text: str, words: Words) -> Iterator[Finding]:
    """Regular endings on irregular words, which are slips of grammar and not of letters."""
    for at in words.unknown:
        word = words.lower[at]
        may_be_name = words.forms[at] != word and at not in words.openings
        is_adjective = at in words.hyphenated and is_rare_word(word)  # three-spined
        if at in words.settled or may_be_name or is_adjective or word in dictionary().zipf:
            continue
        if irregular := over_regular(word, words.lower[max(at - 2, 0) : at]):
            start, end, suggestion = words.starts[at], words.ends[at], _cased(words, at, irregular.meant)
            words.settled.add(at)
            yield Finding(start, end, text[start:end], suggestion, irregular.code, f"{irregular.meant}>{word}")


def _cased(words: Words, at: int, meant: str) -> str:
    """The case comes from the word's form, since its source may begin with markup."""
    return meant.upper() if at in words.shouted else cased_like(words.forms[at], meant)
