"""Decide what to say about a text: a language, a family, or why neither."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from errmine import labels
from errmine.classifier.hierarchy import Hierarchy
from errmine.classifier.track_record import TrackRecord
from errmine.features.arrays import Labels, Mask, Matrix

SURE_OF_FAMILY = 0.75
# A candidate fits only if it is this many times as likely as the average language that the user ruled out.
# With less, over a tenth of unrelated writers get one of two candidates in benchmarks/classifier.py.
_FIT_RATIO = 14
_UNFORESEEN = 0.001  # spread over all languages, so that no probability is ever 0 or 1

Ranking = dict[str, float]  # likeliest first


class Verdict(NamedTuple):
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
        """`inputs` are the hierarchy's. No step mixes one document's numbers with another's."""
        hierarchy = self.hierarchy
        even = _never_certain(hierarchy.predict_proba(inputs))
        weighed = even * self.priors
        family_shift = hierarchy.by_family(weighed) / hierarchy.by_family(even)
        families = _never_certain(hierarchy.predict_family_proba(inputs)) * family_shift

        likeliest = weighed.argmax(axis=1)
        rows = np.arange(len(inputs))
        candidate_fits = self._beats_the_excluded(even, even[rows, likeliest])
        least = self.record.least_score
        scores_enough = np.ones(len(rows), bool) if least is None else inputs[rows, likeliest] >= least
        rankings = zip(_ranked(hierarchy.classes_, weighed), _ranked(hierarchy.families_, families), strict=True)
        for row, (by_language, by_family) in enumerate(rankings):
            shortlist = [] if objections[row] else self._shortlist(by_language)
            reason = objections[row] or (None if candidate_fits[row] else self._no_candidate_fits())
            answer = (None, None, reason) if reason else self._answer(by_language, by_family, scores_enough[row])
            yield Verdict(*answer, by_language, by_family, shortlist)

    def _beats_the_excluded(self, even: Matrix, likeliest: Matrix) -> Mask:
        is_excluded = self.priors == 0
        excluded_mean = even[:, is_excluded].sum(axis=1) / max(is_excluded.sum(), 1)
        return np.asarray(likeliest >= _FIT_RATIO * excluded_mean)

    def _no_candidate_fits(self) -> str:
        names = self.hierarchy.classes_[self.priors > 0].tolist()
        subject = f"neither {names[0]} nor {names[1]}" if len(names) == 2 else f"none of {labels.short_list(names)}"
        return f"none of these: {subject} fits well enough"

    def _answer(
        self, languages: Ranking, families: Ranking, scores_enough: bool
    ) -> tuple[str | None, str | None, str | None]:
        language, family = next(iter(languages)), next(iter(families))
        if languages[language] >= self.record.sure_of_language:
            if not scores_enough:
                return None, None, self._no_candidate_fits()
            number = self.hierarchy.classes_.searchsorted(language)
            return language, str(self.hierarchy.families_[self.hierarchy.family_of_[number]]), None
        if families[family] >= SURE_OF_FAMILY:
            return None, family, "too close to call: no language is likely enough"
        return None, None, "too close to call: no language or family is likely enough"

    def _shortlist(self, languages: Ranking) -> list[str]:
        ahead = accumulate(languages.values(), initial=0.0)
        return [name for name, mass in zip(languages, ahead, strict=False) if mass < self.record.shortlist_mass]


def _never_certain(chances: Matrix) -> Matrix:
    return np.asarray((1 - _UNFORESEEN) * chances + _UNFORESEEN / chances.shape[1])


def _ranked(names: Labels, weights: Matrix) -> list[Ranking]:
    chances = weights / weights.sum(axis=1, keepdims=True)
    order = np.argsort(-chances, kind="stable")
    in_order = np.take_along_axis(chances, order, axis=1).round(6)
    return [dict(zip(*row, strict=True)) for row in zip(names[order].tolist(), in_order.tolist(), strict=True)]
