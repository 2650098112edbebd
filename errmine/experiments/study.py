"""What the experiments share: the corpus, seeded sampling, and cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from errmine.classifier.dataset import Dataset, copies_note
from errmine.classifier.model import counter_for
from errmine.classifier.recipe import Preset, Recipe
from errmine.evaluation.report import Plan, Progress
from errmine.evaluation.validation import HeldOut, Split, cross_validate, splits
from errmine.languages import Languages
from errmine.records import Analysis

_MIN_SHARE_OF_MEDIAN = 0.25


@dataclass
class Study:
    """One run of an experiment on one corpus."""

    analyses: list[Analysis]
    recipe: Recipe
    plan: Plan
    languages: Languages
    progress: Progress
    notes: list[str] = field(default_factory=list)  # on the corpus, for the report

    @cached_property
    def random(self) -> np.random.Generator:
        """The source of all the experiment's samples, so that a seed repeats it."""
        return np.random.default_rng(self.plan.seed)

    def dataset(self, groups: Sequence[str]) -> Dataset:
        """The corpus with some feature groups counted.

        Languages with under a quarter of the median number of writers are left out, since balancing would shrink all
        the others to their size.
        """
        whole = Dataset.of(self.analyses, counter_for(groups, self.recipe.mask_names), self.languages)
        writer_counts = list(whole.writers_by_language().values())
        median = np.median(writer_counts) if writer_counts else 0
        dataset = whole.with_enough_writers(max(self.recipe.min_writers, int(_MIN_SHARE_OF_MEDIAN * median)))
        if dataset.copy_count:
            self.notes.append(f"{copies_note(dataset.copy_count)}.")
        return dataset

    def analyses_of(self, dataset: Dataset) -> list[Analysis]:
        """The Analysis of each of a dataset's rows. They are found by position, since ids may repeat."""
        return [self.analyses[example.position] for example in dataset.examples]

    def balanced(self, dataset: Dataset, languages: Sequence[str] | None = None, size: int | None = None) -> Dataset:
        """A random sample of `size` documents from each language: by default, as many as the smallest one has."""
        names = np.unique(dataset.labels) if languages is None else languages
        rows_by_language = [np.flatnonzero(dataset.labels == name) for name in names]
        size = size or min(map(len, rows_by_language))
        samples = [self.random.choice(rows, size, replace=False) for rows in rows_by_language]
        return dataset.take(np.sort(np.concatenate(samples)))

    def folds(self, dataset: Dataset) -> list[Split]:
        """The plan's folds of a dataset, by writer."""
        return splits(dataset, self.plan.folds, self.plan.seed)

    def cross_validate(self, dataset: Dataset, preset: Preset, groups: Sequence[str] | None = None) -> HeldOut:
        """The predictions of a classifier that ignores families. `groups` narrows the preset to some of its own."""
        return cross_validate(dataset, self.folds(dataset), Recipe(preset, "flat", "trivial"), groups)


def design_note(dataset: Dataset) -> str:
    """A sentence that says what a balanced dataset holds."""
    names = np.unique(dataset.labels)
    return f"{len(dataset) // len(names)} documents from each of {len(names)} languages: {', '.join(names)}."


def chance(dataset: Dataset) -> float:
    """The accuracy of guessing on a balanced dataset."""
    return 1 / len(np.unique(dataset.labels))
