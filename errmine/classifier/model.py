"""A trained classifier with all that it needs to answer for one document, or to say why it can't."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from errmine.classifier.dataset import Dataset
from errmine.classifier.estimator import NativeLanguageClassifier
from errmine.classifier.evidence import explain
from errmine.classifier.hierarchy import Matrix
from errmine.classifier.recipe import Recipe
from errmine.classifier.scope import Scope
from errmine.features.counter import FeatureCounter
from errmine.languages import bundled_languages
from errmine.records import Analysis, ErrmineError, Prediction
from errmine.settings import Settings

SURE_OF_LANGUAGE, SURE_OF_FAMILY = 0.7, 0.75


@dataclass
class Model:
    estimator: NativeLanguageClassifier
    scope: Scope
    settings: Settings  # how its training texts were tagged, and so how new ones must be
    mask_names: bool
    writers: dict[str, int]  # how many of each language it was trained on
    digest: str | None = None  # of the file that it came from

    @classmethod
    def train(cls, dataset: Dataset, recipe: Recipe, settings: Settings) -> "Model":
        scope = Scope().fit(dataset.counts)
        return cls(dataset.fit(recipe), scope, settings, recipe.mask_names, dict(dataset.writers_by_language()))

    @property
    def languages(self) -> list[str]:
        return list(map(str, self.estimator.classes_))

    @cached_property
    def counter(self) -> FeatureCounter:
        return FeatureCounter(tuple(dict.fromkeys([*self.estimator.groups_, Scope.GROUP])), self.mask_names)

    def priors(self, languages: Collection[str] = (), weights: Mapping[str, float] | None = None) -> Matrix:
        """Equal, unless `weights` says otherwise (1 for a language that it omits); nothing outside `languages`."""
        priors = np.zeros(len(self.languages)) if languages else np.ones(len(self.languages))
        priors[[self._index(language) for language in languages]] = 1
        for language, weight in (weights or {}).items():
            priors[self._index(language)] *= weight
        if not np.isfinite(priors).all() or (priors < 0).any() or np.count_nonzero(priors) < 2:
            raise ErrmineError("there must be two candidate languages or more, and no prior may be negative")
        return priors

    def predict(self, analysis: Analysis, priors: Matrix | None = None, with_evidence: bool = False) -> Prediction:
        """One document at a time, so that not even rounding depends on its batch."""
        counts = self.counter.transform([analysis])
        priors = self.priors() if priors is None else priors
        languages, families = self._probabilities(counts, priors)
        language, family, reason = self._answer(languages, families, self.scope.objection(analysis, counts))
        candidates = [name for name in languages if priors[self.languages.index(name)]]
        explanation = explain(self.estimator, analysis, self.counter, *candidates[:2]) if with_evidence else None
        return Prediction(analysis.document.id, language, family, reason, languages, families, explanation)

    def _probabilities(self, counts: sparse.csr_array, priors: Matrix) -> tuple[dict[str, float], dict[str, float]]:
        hierarchy, inputs = self.estimator.hierarchy_, self.estimator.inputs(counts)
        even = hierarchy.predict_proba(inputs)[0] + 1e-12
        after, before = (np.bincount(hierarchy.family_of_, weights) for weights in (even * priors, even))
        families = (hierarchy.predict_family_proba(inputs)[0] + 1e-12) * after / before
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


def _ranked(names: NDArray[np.str_], weights: Matrix) -> dict[str, float]:
    return {str(names[at]): round(float(weights[at] / weights.sum()), 6) for at in np.argsort(-weights, kind="stable")}
