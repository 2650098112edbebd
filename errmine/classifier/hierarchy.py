"""Predict a language through its family, by any of the strategies, with any classifier."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self, get_args

import numpy as np
from numpy.typing import ArrayLike

from errmine.classifier.folds import assign_folds
from errmine.classifier.recipe import FamilyMethod, Strategy
from errmine.features.arrays import Labels, Mask, Matrix, one_hot
from errmine.languages import bundled_languages

_THRESHOLD_FOLDS = 3


@dataclass(eq=False)
class Hierarchy:
    """Wraps any classifier with `predict_proba`. Languages get equal priors if it takes `sample_weight`.

    Strategies: `flat` ignores families. `top-down` multiplies a family's probability by the language's within it.
    `reclassify` is flat first, and gives only a document below the threshold to its family's own classifier.

    Family methods: `trivial` takes the flat classifier's; `standalone` has a classifier of families; `combined` is
    trivial above the threshold and standalone below. The threshold is the flat classifier's mean confidence on
    held-out writers, so no answer depends on the rest of its batch.
    """

    estimator: Any
    strategy: Strategy = "top-down"
    family_method: FamilyMethod = "standalone"
    families: Mapping[str, str] | None = None

    def fit(
        self, X: Any, y: ArrayLike, writers: ArrayLike | None = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        """Fit the classifiers that the strategy and the family method need."""
        from sklearn.base import clone
        from sklearn.utils.validation import has_fit_parameter

        labels = np.asarray(y)
        groups = np.arange(len(labels)) if writers is None else np.asarray(writers)
        classes, language = np.unique(labels, return_inverse=True)
        self.set_classes(classes)
        family = self.family_of_[language]
        given = np.ones(len(labels)) if sample_weight is None else np.asarray(sample_weight, float)
        weights = balanced(language, given) * given.mean()  # the same total, so that a weight of 2 is a repeated row

        def fitted(targets: Labels, rows: Labels) -> Any:
            """A copy of the estimator, fitted to these rows. None if they have only one class."""
            offered = {"sample_weight": weights[rows], "writers": groups[rows]}
            taken = {name: value for name, value in offered.items() if has_fit_parameter(self.estimator, name)}
            untrained = clone(self.estimator, safe=False)
            return untrained.fit(X[rows], targets[rows], **taken) if len(set(targets[rows])) > 1 else None

        everyone = np.arange(len(labels))
        needs_flat = (self.strategy, self.family_method) != ("top-down", "standalone")
        self.flat_ = fitted(language, everyone) if needs_flat else None
        self.standalone_ = fitted(family, everyone) if self.family_method != "trivial" else None
        members = [everyone[family == number] for number in range(len(self.families_))]
        self.within_ = [fitted(language, rows) for rows in members] if self.strategy != "flat" else []
        self.threshold_ = 0.0
        if self.strategy == "reclassify" or self.family_method == "combined":
            fold = assign_folds(language, groups, _THRESHOLD_FOLDS)
            folds = [(everyone[fold != number], everyone[fold == number]) for number in np.unique(fold)]
            confidences = [_chances(fitted(language, train), X[test]).max(axis=1) for train, test in folds]
            tested = np.concatenate([test for _, test in folds])
            self.threshold_ = float(np.average(np.concatenate(confidences), weights=given[tested]))
        return self

    def set_classes(self, classes: Labels) -> None:
        """Set `classes_` to these sorted languages, and find `families_` and each one's `family_of_`."""
        if self.strategy not in get_args(Strategy) or self.family_method not in get_args(FamilyMethod):
            raise ValueError(f"no such strategy or family method: {self.strategy}, {self.family_method}")
        known = self.families or {}
        names = [known.get(name) or bundled_languages().family(str(name)) for name in classes]
        self.classes_ = classes
        self.families_, self.family_of_ = np.unique(names, return_inverse=True)

    def predict_proba(self, X: Any) -> Matrix:
        """A row of probabilities for each document, in the order of `classes_`."""
        X = self._checked(X)
        if self.strategy == "flat":
            return _chances(self.flat_, X)
        if self.strategy == "top-down":
            return self._family_chances(X)[:, self.family_of_] * self._within(X)
        return self.reclassified(X, self.predict_family(X))

    def reclassified(self, X: Any, families: Labels) -> Matrix:
        """The flat probabilities where they are confident; elsewhere, those within the family given."""
        flat = _chances(self.flat_, X)
        in_family = self.families_[self.family_of_] == families[:, None]
        return np.where(self._is_confident(flat), flat, self._within(X) * in_family)

    def predict_family_proba(self, X: Any) -> Matrix:
        """A row of probabilities for each document, in the order of `families_`."""
        return self._family_chances(self._checked(X))

    def _family_chances(self, X: Any) -> Matrix:
        return self._by_method(X, self.by_family)

    def by_family(self, chances: Matrix) -> Matrix:
        """Each family's probability, as the sum of its languages'."""
        return chances @ one_hot(self.family_of_)

    def predict_family(self, X: Any) -> Labels:
        """Each document's family. As in the paper, the trivial one is that of the likeliest language."""

        def vote_of_likeliest(flat: Matrix) -> Matrix:
            return one_hot(self.family_of_[flat.argmax(axis=1)], len(self.families_))

        votes = self._by_method(self._checked(X), vote_of_likeliest)
        families: Labels = self.families_[votes.argmax(axis=1)]
        return families

    def predict(self, X: Any) -> Labels:
        """Each document's likeliest language."""
        chances = self.predict_proba(X)
        languages: Labels = self.classes_[chances.argmax(axis=1)]
        return languages

    def _by_method(self, X: Any, trivial: Callable[[Matrix], Matrix]) -> Matrix:
        """Family probabilities by the family method. `trivial` makes them from the flat probabilities."""
        if self.family_method == "standalone":
            return _chances(self.standalone_, X)
        flat = _chances(self.flat_, X)
        if self.family_method == "trivial":
            return trivial(flat)
        return np.where(self._is_confident(flat), trivial(flat), _chances(self.standalone_, X))

    def _within(self, X: Any) -> Matrix:
        """Each language's probability, given its family."""
        chances = np.empty((X.shape[0], len(self.classes_)))
        for number, estimator in enumerate(self.within_):
            chances[:, self.family_of_ == number] = _chances(estimator, X)
        return chances

    def _is_confident(self, flat: Matrix) -> Mask:
        return np.asarray(flat.max(axis=1, keepdims=True) >= self.threshold_)

    def _checked(self, X: Any) -> Any:
        """Where a subclass may check what it is given."""
        return X


def balanced(language: Labels, sample_weight: ArrayLike | None) -> Matrix:
    """Weights that average 1, and give every language the same total."""
    weights = np.ones(len(language)) if sample_weight is None else np.asarray(sample_weight, float)
    shares = weights / np.bincount(language, weights)[language]
    return np.asarray(shares / shares.mean())


def _chances(estimator: Any, X: Any) -> Matrix:
    return np.ones((X.shape[0], 1)) if estimator is None else np.asarray(estimator.predict_proba(X), float)
