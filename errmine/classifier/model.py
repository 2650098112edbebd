"""A trained classifier with all that it needs to answer for a text, or to say why it can't."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from errmine.classifier.answers import Judge, Verdict
from errmine.classifier.attribution import attribute
from errmine.classifier.dataset import Dataset
from errmine.classifier.dossier import Dossier
from errmine.classifier.estimator import Classifier
from errmine.classifier.evidence import explain
from errmine.classifier.origin import Origin
from errmine.classifier.recipe import Recipe
from errmine.classifier.results import Explanation, Prediction
from errmine.classifier.scope import Scope, objection_to
from errmine.classifier.track_record import TrackRecord
from errmine.classifier.usage import Usage
from errmine.features.arrays import Matrix
from errmine.features.counter import FeatureCounter
from errmine.features.view import View
from errmine.languages import bundled_languages
from errmine.records import Analysis, ErrmineError
from errmine.settings import Settings


@dataclass
class Model:
    """What `errmine.train` and `errmine.load_model` give, and `errmine.classify` takes."""

    estimator: Classifier
    scope: Scope
    settings: Settings  # how its training texts were tagged, and so how new ones must be
    mask_names: bool
    writers: dict[str, int]  # how many of each language it was trained on
    origin: Origin
    track_record: TrackRecord
    usage: Usage | None = None

    @classmethod
    def train(cls, dataset: Dataset, recipe: Recipe, settings: Settings) -> "Model":
        """Fit a classifier to the dataset, whose texts were tagged with `settings`."""
        return cls.around(dataset.fit(recipe), dataset, recipe, settings).with_usage(dataset, recipe)

    @classmethod
    def around(cls, estimator: Classifier, dataset: Dataset, recipe: Recipe, settings: Settings) -> "Model":
        """A model of an estimator that was fitted to the dataset already. It has no `usage`."""
        record = TrackRecord()
        if held_out := estimator.held_out_:
            record = TrackRecord.of(held_out, estimator.hierarchy_.predict_proba(held_out.scores))
        writers = dict(dataset.writers_by_language())
        return cls(estimator, Scope.of(dataset.counts), settings, recipe.mask_names, writers, Origin.now(), record)

    def with_usage(self, dataset: Dataset, recipe: Recipe) -> "Model":
        """A copy whose evidence says how many of the dataset's real writers did the same."""
        is_real = ~dataset.rows(recipe).is_imitation
        real = dataset if is_real.all() else dataset.take(is_real)
        return replace(self, usage=Usage.of(real.counts, real.labels, real.writers))

    @cached_property
    def languages(self) -> list[str]:
        """The names of the languages that it knows, sorted."""
        return list(map(str, self.estimator.classes_))

    @cached_property
    def counter(self) -> FeatureCounter:
        """Counts the features that this model needs."""
        return counter_for(self.estimator.groups_, self.mask_names)

    def priors(self, languages: Collection[str] = (), weights: Mapping[str, float] | None = None) -> Matrix:
        """A prior weight for each of its languages: 0 if `languages` omits it, or else from `weights`, or 1."""
        priors = np.zeros(len(self.languages)) if languages else np.ones(len(self.languages))
        priors[[self._index(language) for language in languages]] = 1
        for language, weight in (weights or {}).items():
            priors[self._index(language)] *= weight
        if not np.isfinite(priors).all() or (priors < 0).any() or np.count_nonzero(priors) < 2:
            raise ErrmineError("there must be two candidate languages or more, and no prior may be negative")
        return priors

    def predict(self, analyses: Sequence[Analysis]) -> Iterator[Prediction]:
        """A prediction for each text, with equal priors and no explanation."""
        dossiers = [Dossier(analysis.document.id, [analysis]) for analysis in analyses]
        return self.judge(dossiers, self.counter.transform(analyses), self.priors(), with_evidence=False)

    def judge(
        self, dossiers: Sequence[Dossier], counts: sparse.csr_array, priors: Matrix, with_evidence: bool
    ) -> Iterator[Prediction]:
        """A prediction for each dossier, given a row of counts for each."""
        objections = [objection_to(*dossier.analyses) for dossier in dossiers]
        for row, verdict in enumerate(self.verdicts(counts, objections, priors)):
            dossier = dossiers[row]
            explanation = self._explain(dossier, counts[[row]], verdict, priors) if with_evidence else None
            yield Prediction(dossier.id, explanation=explanation, **verdict._asdict())

    def verdicts(self, counts: sparse.csr_array, objections: Sequence[str | None], priors: Matrix) -> Iterator[Verdict]:
        """A verdict for each row of counts, given what `objection_to` said of its texts."""
        judge = Judge(self.estimator.hierarchy_, self.track_record, priors)
        return judge.verdicts(self.estimator.inputs(counts), self.scope.objections(objections, counts))

    def _explain(self, dossier: Dossier, counts: sparse.csr_array, verdict: Verdict, priors: Matrix) -> Explanation:
        candidates = [name for name in verdict.probabilities if priors[self.languages.index(name)]]
        language, rival = candidates[:2]
        views = [View(analysis, self.mask_names) for analysis in dossier.analyses]
        log_odds, pulls = attribute(self.estimator, views, counts, language, rival)
        error_rate = self.track_record.error_rate(dossier.word_count, verdict.probabilities[language])
        return explain(views, (language, rival), log_odds, pulls, self.usage, self.track_record.ratio_limit, error_rate)

    def _index(self, label: str) -> int:
        for name in (label.strip(), bundled_languages().name(label)):
            if name in self.languages:
                return self.languages.index(name)
        raise ErrmineError(f"the model does not know {label!r}, only {', '.join(self.languages)}")


def counter_for(groups: Sequence[str], mask_names: bool) -> FeatureCounter:
    """Counts what a model needs: its classifier's groups, and its scope's."""
    return FeatureCounter([*groups, Scope.GROUP], mask_names)
