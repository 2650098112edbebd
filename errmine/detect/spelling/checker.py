"""The spelling detector: finds suspect words, lets the ranker choose, and types what it chose."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from errmine.detect.casing import cased_like
from errmine.detect.inflections import inflect
from errmine.detect.spelling import foreign
from errmine.detect.spelling.capitals import missing_capitals
from errmine.detect.spelling.channel import Channel
from errmine.detect.spelling.choices import ChoiceMaker
from errmine.detect.spelling.counts import Counts
from errmine.detect.spelling.dictionary import FOLDER, dictionary
from errmine.detect.spelling.morphology import has_prefix, has_suffix, over_regular
from errmine.detect.spelling.ranker import Context, Matrix, Ranker, Suspect, scores
from errmine.detect.spelling.slips import Slip, slips
from errmine.detect.spelling.words import Words, is_checkable, words_of
from errmine.records import Finding, Tokens
from errmine.settings import Settings

# How sure the ranker must be that a word is wrong: more so when it is in the dictionary, or may be a name.
_SURE_OF_NON_WORD, _SURE_OF_REAL_WORD, _SURE_OF_NAME = 0.5, 0.6, 0.85
_SUSPECTS_AT_ONCE = 2_000
_TAKE_BASE_FORM = frozenset({"did", "didn't", "couldn't", "could", "would"})
_typed = lru_cache(20_000)(slips)


class Correction(NamedTuple):
    last: int  # the last word that it replaces
    meant: str
    confidence: float  # that what was written is wrong


class Spelling(NamedTuple):
    """What the speller makes of a text.

    `candidates` change one real word into another on too little evidence to be reported alone. Each has its chance
    as `confidence`, and none overlaps a finding.
    """

    findings: list[Finding]
    candidates: list[Finding]


class Speller:
    def __init__(self, channel: Channel, counts: Counts) -> None:
        self._dictionary = dictionary()
        self._choices = ChoiceMaker(self._dictionary, channel, counts).choices
        self._checkable = lru_cache(100_000)(lambda form: is_checkable(form, self._dictionary))
        self.ranker = Ranker(counts)

    @cached_property
    def _weights(self) -> list[Matrix]:
        with np.load(FOLDER / "ranker.npz") as arrays:
            return list(arrays.values())

    def proofread(self, text: str, tokens: Tokens, settings: Settings) -> Spelling:
        findings, candidates = [], []
        for finding in self.check(text, tokens, settings):
            is_weak = finding.original.lower() in self._dictionary.words and finding.confidence < 0.9
            (candidates if is_weak else findings).append(finding)
        return Spelling(findings, candidates)

    def check(self, text: str, tokens: Tokens, settings: Settings) -> list[Finding]:
        words = words_of(text, tokens, self._dictionary)
        allowed = _lower_case(settings.allow)
        words.settled |= {at for at, word in enumerate(words.lower) if word in allowed} | foreign.quotations(
            words.lower
        )
        findings = list(self._over_regular(text, words))
        counterparts = {"us": self._dictionary.american, "uk": self._dictionary.british}.get(settings.dialect, {})
        corrections = dict(self._corrections(words))
        for at, word in enumerate(words.lower if counterparts else ()):
            if word in counterparts and words.forms[at].islower() and at not in words.settled:
                corrections.setdefault(at, Correction(at, word, 1.0))
        for at, (last, meant, confidence) in sorted(corrections.items()):
            if at not in words.settled and not _is_coinage(words.lower[at], meant):
                findings += _findings(text, words, at, last, counterparts.get(meant, meant), confidence)
                words.settled.update((at, last))
        return [*findings, *missing_capitals(text, words)]

    def suspects(self, words: Words) -> list[Suspect]:
        found, known = [], self._dictionary.zipf
        for at, (form, (word, following)) in enumerate(zip(words.forms, pairwise([*words.lower, "."]), strict=True)):
            if at in words.settled or not self._checkable(form) or _is_wrong_verb_form(words, at):
                continue
            joined = word + following
            joins = (
                known.get(joined, 0) >= 2.5
                and joined in self._dictionary.words
                and words.ends[at] < words.starts[at + 1]
            )
            if choices := self._choices(word, joined if joins else None):
                found.append(Suspect(at, choices))
        return found

    def _corrections(self, words: Words) -> Iterator[tuple[int, Correction]]:
        suspects = self.suspects(words)
        context = Context(words, self._dictionary)
        for offset in range(0, len(suspects), _SUSPECTS_AT_ONCE):
            batch = suspects[offset : offset + _SUSPECTS_AT_ONCE]
            merits = scores(self.ranker.features(context, batch), self._weights).astype(float)
            firsts = np.cumsum([0] + [len(suspect.choices.words) for suspect in batch])
            odds = np.exp(merits - np.repeat(np.maximum.reduceat(merits, firsts[:-1]), np.diff(firsts)))
            wrong = 1 - odds[firsts[:-1]] / np.add.reduceat(odds, firsts[:-1])
            for index in np.flatnonzero(wrong >= _SURE_OF_NON_WORD).tolist():
                at, choices = batch[index]
                if wrong[index] >= self._certainty_needed(words, at):
                    best = 1 + int(merits[firsts[index] + 1 : firsts[index + 1]].argmax())
                    yield at, Correction(at + int(choices.keys[best, -1]), choices.words[best], float(wrong[index]))

    def _certainty_needed(self, words: Words, at: int) -> float:
        if words.forms[at].istitle() and at not in words.openings:
            return _SURE_OF_NAME
        return _SURE_OF_REAL_WORD if words.lower[at] in self._dictionary.words else _SURE_OF_NON_WORD

    def _over_regular(self, text: str, words: Words) -> Iterator[Finding]:
        for at, word in enumerate(words.lower):
            if word in self._dictionary.zipf or at in words.settled or not word.isalpha():
                continue
            plain = words.forms[at] == word or at in words.openings
            if plain and (found := over_regular(word, words.lower[max(at - 2, 0) : at])):
                start, end, (code, meant) = words.starts[at], words.ends[at], found
                words.settled.add(at)
                yield Finding(start, end, text[start:end], cased_like(text[start:end], meant), code, f"{meant}>{word}")


def _is_wrong_verb_form(words: Words, at: int) -> bool:
    """`didn't went` is a matter of grammar, however much better `want` would fit."""
    word = words.lower[at]
    return words.lower[at - 1] in _TAKE_BASE_FORM and inflect(word, "base") not in (word, None)


def _is_coinage(word: str, nearest: str) -> bool:
    """Built by rule from a real word, and nowhere near another: `friendology` is no slip for `friendly`."""
    known = dictionary().words
    return (
        word not in known and OSA.distance(word, nearest) > 2 and (has_suffix(word, known) or has_prefix(word, known))
    )


def _findings(text: str, words: Words, at: int, last: int, meant: str, confidence: float) -> list[Finding]:
    start, end, written = words.starts[at], words.ends[last], " ".join(words.lower[at : last + 1])
    original = text[start:end]
    suggestion = cased_like(original, meant)
    if written == meant.lower() and not original.islower():
        return []
    hint = () if written in dictionary().words else foreign.transfer_hint(written, meant.lower())
    types: list[Slip] = _typed(written, meant)
    if (irregular := over_regular(written, [])) and irregular[1] == meant:  # a real word by chance, as `payed` is
        types = [Slip(irregular[0], f"{meant}>{written}")]
    return [Finding(start, end, original, suggestion, *slip, round(confidence, 3), hint) for slip in types]


@lru_cache(4)
def _lower_case(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(part for word in words for part in word.lower().replace("’", "'").replace("-", " ").split())


@cache
def speller() -> Speller:
    return Speller(Channel.load(FOLDER / "channel.json"), Counts.load(FOLDER / "sequences"))
