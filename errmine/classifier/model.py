"""A trained classifier with all that it needs to answer for one document, or to say why it can't."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from errmine.classifier.dataset import Dataset
from errmine.classifier.estimator import Classifier
from errmine.classifier.evidence import explain
from errmine.classifier.hierarchy import Matrix
from errmine.classifier.recipe import Recipe
from errmine.classifier.scope import Scope, objection_to
from errmine.features.counter import FeatureCounter
from errmine.languages import bundled_languages
from errmine.records import Analysis, ErrmineError, Prediction
from errmine.settings import Settings

SURE_OF_LANGUAGE, SURE_OF_FAMILY = 0.7, 0.75
Ranked = list[dict[str, float]]  # each document's probabilities, likeliest first


class Verdict(NamedTuple):
    """A Prediction's answer and probabilities."""

    language: str | None
    family: str | None
    reason: str | None
    probabilities: dict[str, float]
    family_probabilities: dict[str, float]


@dataclass
class Model:
    estimator: Classifier
    scope: Scope
    settings: Settings  # how its training texts were tagged, and so how new ones must be
    mask_names: bool
    writers: dict[str, int]  # how many of each language it was trained on

    @classmethod
    def train(
        cls, dataset: Dataset, recipe: Recipe, settings: Settings, groups: Sequence[str] | None = None
    ) -> "Model":
        estimator, scope = dataset.fit(recipe, groups), Scope().fit(dataset.counts)
        return cls(estimator, scope, settings, recipe.mask_names, dict(dataset.writers_by_language()))

    @cached_property
    def languages(self) -> list[str]:
        return list(map(str, self.estimator.classes_))

    @cached_property
    def counter(self) -> FeatureCounter:
        return counter_for(self.estimator.groups_, self.mask_names)

    def priors(self, languages: Collection[str] = (), weights: Mapping[str, float] | None = None) -> Matrix:
        """Equal, unless `weights` says otherwise (1 for a language that it omits); nothing outside `languages`."""
        priors = np.zeros(len(self.languages)) if languages else np.ones(len(self.languages))
        priors[[self._index(language) for language in languages]] = 1
        for language, weight in (weights or {}).items():
            priors[self._index(language)] *= weight
        if not np.isfinite(priors).all() or (priors < 0).any() or np.count_nonzero(priors) < 2:
            raise ErrmineError("there must be two candidate languages or more, and no prior may be negative")
        return priors

    def predict(self, analyses: Sequence[Analysis]) -> Iterator[Prediction]:
        return self.judge(analyses, self.counter.transform(analyses), self.priors(), with_evidence=False)

    def judge(
        self, analyses: Sequence[Analysis], counts: sparse.csr_array, priors: Matrix, with_evidence: bool
    ) -> Iterator[Prediction]:
        """No step mixes one document's numbers with another's."""
        objections = self.scope.objections(map(objection_to, analyses), counts)
        verdicts = self.verdicts(self.estimator.inputs(counts), objections, priors)
        for analysis, verdict in zip(analyses, verdicts, strict=True):
            explanation = None
            if with_evidence:
                candidates = [name for name in verdict.probabilities if priors[self.languages.index(name)]]
                explanation = explain(self.estimator, analysis, self.counter, *candidates[:2])
            yield Prediction(analysis.document.id, *verdict, explanation)

    def verdicts(self, inputs: Matrix, objections: Sequence[str | None], priors: Matrix) -> Iterator[Verdict]:
        """The one place that decides whether to answer, for `classify` and `evaluate` alike."""
        for languages, families, objection in zip(*self._probabilities(inputs, priors), objections, strict=True):
            yield Verdict(*self._answer(languages, families, objection), languages, families)

    def _probabilities(self, inputs: Matrix, priors: Matrix) -> tuple[Ranked, Ranked]:
        hierarchy = self.estimator.hierarchy_
        even = hierarchy.predict_proba(inputs) + 1e-12
        shift = hierarchy.by_family(even * priors) / hierarchy.by_family(even)
        families = (hierarchy.predict_family_proba(inputs) + 1e-12) * shift
        return _ranked(hierarchy.classes_, even * priors), _ranked(hierarchy.families_, families)

    def _answer(
        self, languages: dict[str, float], families: dict[str, float], objection: str | None
    ) -> tuple[str | None, str | None, str | None]:
        hierarchy, language, family = self.estimator.hierarchy_, next(iter(languages)), next(iter(families))
        if objection:
            return None, None, objection
        if languages[language] >= SURE_OF_LANGUAGE:
            return language, str(hierarchy.families_[hierarchy.family_of_[self.languages.index(language)]]), None
        if families[family] >= SURE_OF_FAMILY:
            return None, family, "too close to call: no language is likely enough"
        return None, None, "too close to call: no language or family is likely enough"

    def _index(self, label: str) -> int:
        for name in (label.strip(), bundled_languages().name(label)):
            if name in self.languages:
                return self.languages.index(name)
        raise ErrmineError(f"the model does not know {label!r}, only {', '.join(self.languages)}")


def counter_for(groups: Sequence[str], mask_names: bool) -> FeatureCounter:
    """Counts what a model needs: its classifier's groups, and its scope's."""
    return FeatureCounter([*groups, Scope.GROUP], mask_names)


def _ranked(names: NDArray[np.str_], weights: Matrix) -> Ranked:
    order = np.argsort(-weights, kind="stable")
    chances = np.take_along_axis(weights / weights.sum(axis=1, keepdims=True), order, axis=1).round(6)
    return [dict(zip(*row, strict=True)) for row in zip(names[order].tolist(), chances.tolist(), strict=True)]
