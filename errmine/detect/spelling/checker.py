"""The spelling detector. It finds suspect words, has the ranker weigh their choices, and reports what is sure."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from errmine.detect.spelling.capitals import lower_case_pronouns
from errmine.detect.spelling.certainty import sift
from errmine.detect.spelling.channel import Channel
from errmine.detect.spelling.choices import ChoiceMaker
from errmine.detect.spelling.compounds import missing_hyphens
from errmine.detect.spelling.context import Context
from errmine.detect.spelling.corrections import Correction, findings_of, lookalike_findings, over_regular_findings
from errmine.detect.spelling.counts import bundled
from errmine.detect.spelling.dictionary import FOLDER, dictionary
from errmine.detect.spelling.exemptions import rare_words, words_to_check
from errmine.detect.spelling.features import FeatureMaker
from errmine.detect.spelling.joins import particles_before_to
from errmine.detect.spelling.ranker import Network, Ranking
from errmine.detect.spelling.suspects import SuspectFinder
from errmine.detect.spelling.thresholds import Thresholds
from errmine.detect.spelling.untranslated import untranslated_note, untranslated_words
from errmine.detect.spelling.user_corrections import user_corrections
from errmine.detect.spelling.user_words import user_words
from errmine.detect.spelling.winners import winner
from errmine.detect.spelling.words import Words, places_where
from errmine.detect.tokens import touched
from errmine.records import Finding, Tokens
from errmine.settings import Settings


class Spelling(NamedTuple):
    """What the speller makes of a text."""

    findings: list[Finding]
    # Changes from one real word to another, on too little evidence to be reported alone. None overlaps a finding.
    candidates: list[Finding]
    # The tokens that are right, however odd they look to other detectors: borrowed phrases, species, clipped words,
    # the user's words and, in a text that is well spelt, rare words.
    vouched: set[int]
    # A note for each word that was left in another language.
    foreign: Sequence[Finding] = ()


class Draft(NamedTuple):
    """A text that has been ranked. The thresholds have not yet been applied."""

    text: str
    tokens: Tokens
    words: Words
    findings: list[Finding]  # those that need no ranker
    rankings: list[Ranking]


class Speller:
    """Checks the spelling of tokenized texts. Each step settles the words that it reports, so later ones skip them."""

    def __init__(self) -> None:
        self._channel = Channel.load(FOLDER / "channel.json")
        self.finder = SuspectFinder(ChoiceMaker(self._channel))
        self._features = FeatureMaker(bundled("sequences"))
        self._network = Network.load(FOLDER / "ranker.npz")
        self.thresholds = Thresholds.load(FOLDER / "thresholds.json")

    def proofread(self, text: str, tokens: Tokens, settings: Settings) -> Spelling:
        """Check one text."""
        return self.proofread_all([(text, tokens)], settings)[0]

    def proofread_all(self, texts: Sequence[tuple[str, Tokens]], settings: Settings) -> list[Spelling]:
        """Check several texts. This gives what checking each alone would, but is far quicker when they are short."""
        return [self.decide(draft, settings, self.thresholds) for draft in self.drafts(texts, settings)]

    def words(self, text: str, tokens: Tokens, settings: Settings) -> Words:
        """The words of a text, with those that are not to be checked already settled."""
        words = words_to_check(text, tokens, self._channel.corrections)
        if settings.allow:
            allowed = places_where(_allowed_words(settings.allow).__contains__, words.lower)
            words.settled.update(allowed)
            words.quoted.difference_update(allowed)
        if settings.dictionary:
            user_words(settings.dictionary).accept(words, self._channel.corrections)
        return words

    def drafts(self, texts: Sequence[tuple[str, Tokens]], settings: Settings) -> list[Draft]:
        """The first half of the work: rank the suspects of all the texts together."""
        drafts = [self._unranked(text, tokens, settings) for text, tokens in texts]
        words = [draft.words for draft in drafts]
        if suspects := self.finder.suspects(words):
            context = Context(words)
            for batch in self._features.batches(context, self._features.in_doubt(context, suspects)):
                for ranking in self._network.doubted(batch):
                    drafts[ranking.suspect.text].rankings.append(ranking)
        return drafts

    def decide(self, draft: Draft, settings: Settings, thresholds: Thresholds) -> Spelling:
        """The second half: choose what to report. This settles more of the draft's words."""
        text, words = draft.text, draft.words
        corrections = {correction.first: correction for correction in map(winner, draft.rankings) if correction}
        counterparts = _counterparts(settings.dialect)
        findings = list(draft.findings)

        if settings.dictionary:
            of_user = user_corrections(words, user_words(settings.dictionary), corrections, self._channel)
            findings += _report(text, words, list(of_user), counterparts={})
        foreign = dict(untranslated_words(words, corrections, thresholds.foreign_lead))
        words.settled.update(foreign)

        remaining = [correction for at, correction in corrections.items() if at not in words.settled]
        sure, unsure, spells_poorly = sift(words, remaining, thresholds, self._channel.corrections)
        findings += _report(text, words, [*missing_hyphens(words), *sure], counterparts)
        findings += _report(text, words, _other_dialect(words, counterparts), counterparts)
        findings += lower_case_pronouns(text, words)
        candidates = _report(text, words, unsure, counterparts)

        vouched = {*words.exempt, *particles_before_to(words)}
        if not spells_poorly:
            vouched |= set(rare_words(words)) - corrections.keys()
        notes = [untranslated_note(text, words, at, languages) for at, languages in foreign.items()]
        return Spelling(findings, candidates, _tokens_of(draft, vouched), notes)

    def _unranked(self, text: str, tokens: Tokens, settings: Settings) -> Draft:
        words = self.words(text, tokens, settings)
        findings = [*lookalike_findings(text, words), *over_regular_findings(text, words)]
        return Draft(text, tokens, words, findings, rankings=[])


@cache
def speller() -> Speller:
    """The bundled speller, loaded once."""
    return Speller()


def _report(text: str, words: Words, corrections: Iterable[Correction], counterparts: dict[str, str]) -> list[Finding]:
    """The findings of the corrections whose words are not yet settled. Suggestions are spelt in the chosen dialect."""
    findings = []
    for correction in corrections:
        places = range(correction.first, correction.last + 1)
        if words.settled.isdisjoint(places):
            words.settled.update(places)
            meant = counterparts.get(correction.meant, correction.meant)
            findings += findings_of(text, words, correction._replace(meant=meant))
    return findings


def _counterparts(dialect: str) -> dict[str, str]:
    """For each spelling that the dialect does not use, the one that it does."""
    return {"us": dictionary().american, "uk": dictionary().british}.get(dialect, {})


def _other_dialect(words: Words, counterparts: dict[str, str]) -> list[Correction]:
    """The words that have a counterpart in the chosen dialect. One with a capital may be a name: Pearl Harbor."""
    places = places_where(counterparts.__contains__, words.forms) if counterparts else []
    return [Correction(at, at, words.lower[at], chance=1.0) for at in places]


def _tokens_of(draft: Draft, places: Iterable[int]) -> set[int]:
    return {token for at in places for token in touched(draft.tokens, draft.words.starts[at], draft.words.ends[at])}


@lru_cache(4)
def _allowed_words(allow: tuple[str, ...]) -> frozenset[str]:
    """The words of `--allow` as the speller sees words: in lower case, and with compounds in their parts."""
    return frozenset(part for word in allow for part in word.lower().replace("’", "'").replace("-", " ").split())
