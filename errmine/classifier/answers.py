"""Decide what to say about a text: a language, a family, or why neither."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from errmine import labels
from errmine.classifier.hierarchy import Hierarchy
from errmine.classifier.track_record import TrackRecord
from errmine.features.arrays import Indices, Labels, Mask, Matrix

SURE_OF_FAMILY = 0.75  # a policy: a family is named at odds of three to one
# A candidate fits only if it is this many times as likely as the average language that the user ruled out.
# `benchmarks.classifier` checks that under a tenth of unrelated writers then get one of two candidates.
_FIT_RATIO = 14
_UNFORESEEN = 0.001  # a policy: this is spread over all languages, so that no probability is ever 0 or 1
NONE_OF_THESE = "none of these"

Ranking = dict[str, float]  # names and their probabilities, likeliest first


class Answer(NamedTuple):
    """A language and its family, or a reason for naming no language."""

    language: str | None = None
    family: str | None = None
    reason: str | None = None


class Verdict(NamedTuple):
    """A Prediction without its id and explanation."""

    language: str | None
    family: str | None
    reason: str | None
    probabilities: Ranking
    family_probabilities: Ranking
    shortlist: list[str]


@dataclass(frozen=True)
class Judge:
    """The one place that decides whether to answer, for `classify` and `evaluate` alike."""

    hierarchy: Hierarchy
    record: TrackRecord
    priors: Matrix  # 0 for a language that is no candidate

    def verdicts(self, inputs: Matrix, objections: Sequence[str | None]) -> Iterator[Verdict]:
        """A verdict for each row of the hierarchy's inputs. A row with an objection gets that as its reason."""
        hierarchy = self.hierarchy
        before_priors = _never_certain(hierarchy.predict_proba(inputs))
        after_priors = before_priors * self.priors
        family_priors = hierarchy.by_family(after_priors) / hierarchy.by_family(before_priors)
        family_chances = _never_certain(hierarchy.predict_family_proba(inputs)) * family_priors

        likeliest = after_priors.argmax(axis=1)
        beats_the_excluded = self._beats_the_excluded(before_priors, likeliest)
        scores_enough = self._scores_enough(inputs, likeliest)
        language_rankings = _ranked(hierarchy.classes_, after_priors)
        family_rankings = _ranked(hierarchy.families_, family_chances)
        for row, objection in enumerate(objections):
            languages, families = language_rankings[row], family_rankings[row]
            if objection:
                answer = Answer(reason=objection)
            elif not beats_the_excluded[row]:
                answer = self._none_of_these()
            else:
                answer = self._answer(languages, families, scores_enough[row])
            shortlist = [] if objection else self._shortlist(languages)
            yield Verdict(*answer, languages, families, shortlist)

    def _beats_the_excluded(self, chances: Matrix, likeliest: Indices) -> Mask:
        """Whether each row's best candidate is far likelier than the languages that are no candidates."""
        is_excluded = self.priors == 0
        excluded_mean = chances[:, is_excluded].sum(axis=1) / max(is_excluded.sum(), 1)
        return np.asarray(chances[np.arange(len(chances)), likeliest] >= _FIT_RATIO * excluded_mean)

    def _scores_enough(self, inputs: Matrix, likeliest: Indices) -> Mask:
        """Whether each row's best candidate reaches the least score, if the model has one."""
        if self.record.least_score is None:
            return np.ones(len(inputs), bool)
        return np.asarray(inputs[np.arange(len(inputs)), likeliest] >= self.record.least_score)

    def _none_of_these(self) -> Answer:
        names = self.hierarchy.classes_[self.priors > 0].tolist()
        subject = f"neither {names[0]} nor {names[1]}" if len(names) == 2 else f"none of {labels.short_list(names)}"
        return Answer(reason=f"{NONE_OF_THESE}: {subject} fits well enough")

    def _answer(self, languages: Ranking, families: Ranking, scores_enough: bool) -> Answer:
        language, family = next(iter(languages)), next(iter(families))
        if languages[language] >= self.record.sure_of_language:
            return Answer(language, self._family_of(language)) if scores_enough else self._none_of_these()
        if families[family] >= SURE_OF_FAMILY:
            return Answer(family=family, reason="too close to call: no language is likely enough")
        return Answer(reason="too close to call: no language or family is likely enough")

    def _family_of(self, language: str) -> str:
        number = self.hierarchy.classes_.searchsorted(language)
        return str(self.hierarchy.families_[self.hierarchy.family_of_[number]])

    def _shortlist(self, languages: Ranking) -> list[str]:
        """The likeliest languages, until their probabilities add up to the mass that the record asks for."""
        shortlist = []
        mass = 0.0
        for language, chance in languages.items():
            if mass >= self.record.shortlist_mass:
                break
            shortlist.append(language)
            mass += chance
        return shortlist


def _never_certain(chances: Matrix) -> Matrix:
    return np.asarray((1 - _UNFORESEEN) * chances + _UNFORESEEN / chances.shape[1])


def _ranked(names: Labels, weights: Matrix) -> list[Ranking]:
    """Each row of weights as probabilities that add up to 1."""
    chances = weights / weights.sum(axis=1, keepdims=True)
    order = np.argsort(-chances, kind="stable")
    sorted_chances = np.take_along_axis(chances, order, axis=1).round(6)
    rows = zip(names[order].tolist(), sorted_chances.tolist(), strict=True)
    return [dict(zip(row_names, row_chances, strict=True)) for row_names, row_chances in rows]
