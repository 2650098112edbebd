"""The spelling detector: finds suspect words, lets the ranker choose, and types what it chose."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from errmine.detect.inflections import inflect
from errmine.detect.spelling.capitals import lower_case_pronouns
from errmine.detect.spelling.certainty import LEAST_CHANCE, by_certainty, spells_poorly
from errmine.detect.spelling.channel import Channel
from errmine.detect.spelling.choices import ChoiceMaker
from errmine.detect.spelling.compounds import missing_hyphens
from errmine.detect.spelling.context import Suspect
from errmine.detect.spelling.corrections import Correction, findings_of, lookalike_findings, over_regular_findings
from errmine.detect.spelling.counts import Counts
from errmine.detect.spelling.dictionary import FOLDER, dictionary
from errmine.detect.spelling.exemptions import exempt, rare_words, short_forms
from errmine.detect.spelling.joins import may_join, particles_before_to
from errmine.detect.spelling.morphology import affixes, has_prefix, has_suffix
from errmine.detect.spelling.ranker import FeatureMaker, Network
from errmine.detect.spelling.words import Words, is_checkable, words_of
from errmine.detect.tokens import touched
from errmine.records import Finding, Tokens
from errmine.settings import Settings

_MAX_SLIPS_OF_DERIVATION = 2
_TAKE_BASE_FORM = frozenset({"did", "didn't", "couldn't", "could", "would"})
_CONTRACTED_VERBS = {"it's": "is", "they're": "are", "we're": "are", "who's": "is", "you're": "are"}
_AMOUNTS = frozenset("few lots many more no several some two three".split())  # as after `there are`


class Spelling(NamedTuple):
    """What the speller makes of a text.

    `candidates` change one real word into another on too little evidence to be reported alone. Each has its chance
    as `confidence`, and none overlaps a finding. `vouched` holds the tokens that are right however odd they look to
    other detectors: borrowed phrases, species, clipped words and, in a text that is well spelt, rare words.
    """

    findings: list[Finding]
    candidates: list[Finding]
    vouched: set[int]


class Speller:
    def __init__(self, channel: Channel, counts: Counts) -> None:
        self._dictionary, self._misspellings = dictionary(), channel.corrections
        self._choices = ChoiceMaker(channel).choices
        self.features = FeatureMaker(counts)

    @cached_property
    def _network(self) -> Network:
        return Network.load(FOLDER / "ranker.npz")

    def proofread(self, text: str, tokens: Tokens, settings: Settings) -> Spelling:
        """Each step settles the words that it reports, so that no later one speaks of them."""
        words = self.words(text, tokens)
        if allowed := _lower_case(settings.allow):
            words.settled.update(at for at, word in enumerate(words.lower) if word in allowed)
        findings = [*lookalike_findings(text, words), *over_regular_findings(text, words)]
        counterparts = {"us": self._dictionary.american, "uk": self._dictionary.british}.get(settings.dialect, {})

        def report(chosen: list[Correction]) -> Iterator[Finding]:
            for correction in chosen:
                places = range(correction.first, correction.last + 1)
                if words.settled.isdisjoint(places):
                    words.settled.update(places)
                    meant = counterparts.get(correction.meant, correction.meant)
                    yield from findings_of(text, words, correction._replace(meant=meant))

        corrections = list(self._corrections(words))
        sure, unsure = by_certainty(words, corrections, self._misspellings)
        findings += report([*missing_hyphens(words), *sure, *_other_dialect(words, counterparts)])
        findings += lower_case_pronouns(text, words)
        return Spelling(findings, list(report(unsure)), _vouched(tokens, words, corrections))

    def words(self, text: str, tokens: Tokens) -> Words:
        """The words of a text, with those that are never checked already settled."""
        words = words_of(text, tokens)
        words.exempt.update(exempt(words, self._misspellings))
        words.settled.update(words.exempt, (at for at in words.unknown if words.lower[at] in short_forms()))
        return words

    def suspects(self, words: Words) -> list[Suspect]:
        """The words outside the dictionary, and those in it that are confused with others or may be half of one."""
        found, lower, known = [], words.lower, self._dictionary.words
        for at, (form, word, following) in enumerate(zip(words.forms, lower, [*lower[1:], "."], strict=False)):
            if not is_checkable(form) or at in words.settled:
                continue
            joined = word + following
            choices = self._choices(word, joined if joined in known and may_join(words, at) else None)
            if choices and not _is_slip_of_grammar(words, at):
                found.append(Suspect(at, choices))
        return found

    def _corrections(self, words: Words) -> Iterator[Correction]:
        """The likeliest change to each suspect that may well be wrong."""
        for features in self.features.batches(words, self.suspects(words)):
            chances, first = self._network.chances(features).tolist(), 0
            for at, choices in features.suspects:
                chance_wrong = 1 - chances[first]
                if chance_wrong >= LEAST_CHANCE:
                    best = 1 + int(np.argmax(chances[first + 1 : first + len(choices.words)]))
                    meant = choices.words[best]
                    if not _is_coinage(words.lower[at], meant):
                        yield Correction(at, at + (meant == choices.joined), meant, chance_wrong)
                first += len(choices.words)


def _vouched(tokens: Tokens, words: Words, corrections: list[Correction]) -> set[int]:
    places = {*words.exempt, *particles_before_to(words)}
    if not spells_poorly(words, corrections):
        places |= set(rare_words(words)) - {correction.first for correction in corrections}
    return {token for at in places for token in touched(tokens, words.starts[at], words.ends[at])}


def _other_dialect(words: Words, counterparts: dict[str, str]) -> list[Correction]:
    """The words that have a counterpart in the chosen dialect. One with a capital may be a name: Pearl Harbor."""
    places = [at for at, word in enumerate(words.forms if counterparts else ()) if word in counterparts]
    return [Correction(at, at, words.lower[at], 1.0) for at in places]


def _is_slip_of_grammar(words: Words, at: int) -> bool:
    """`Didn't went` and `they're are kind` are not misspelt, however much better `want` and `there` would fit."""
    word = words.lower[at]
    if word in _CONTRACTED_VERBS:
        verb, then = [*words.lower[at + 1 : at + 3], ".", "."][:2]
        return verb == _CONTRACTED_VERBS[word] and not (then in _AMOUNTS or then[0].isdigit())
    return words.lower[at - 1] in _TAKE_BASE_FORM and inflect(word, "base") not in (word, None)


def _is_coinage(word: str, nearest: str) -> bool:
    """Built by rule from a real word, and nowhere near another: `friendology` is no slip for `friendly`.

    Nor is a prefix a slip. To drop it from `unenjoyable` would reverse the sense.
    """
    known = dictionary().words
    if word in known:
        return False
    prefix = word.removesuffix(nearest)
    if len(prefix) > 1 and prefix != word and prefix in affixes()[0]:
        return True
    is_far = OSA.distance(word, nearest) > _MAX_SLIPS_OF_DERIVATION
    return is_far and (has_suffix(word, known) or has_prefix(word, known))


@lru_cache(4)
def _lower_case(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(part for word in words for part in word.lower().replace("’", "'").replace("-", " ").split())


@cache
def speller() -> Speller:
    return Speller(Channel.load(FOLDER / "channel.json"), Counts.load(FOLDER / "sequences"))
