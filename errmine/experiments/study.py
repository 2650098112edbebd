"""What the experiments share: the corpus, seeded sampling, and cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from errmine.classifier.dataset import Dataset, copies_note
from errmine.classifier.model import counter_for
from errmine.classifier.recipe import Preset, Recipe
from errmine.evaluation.report import Plan, Progress
from errmine.evaluation.validation import HeldOut, Split, cross_validated, splits
from errmine.languages import Languages
from errmine.records import Analysis


@dataclass
class Study:
    analyses: list[Analysis]
    recipe: Recipe
    plan: Plan
    languages: Languages
    progress: Progress
    notes: list[str] = field(default_factory=list)  # on the corpus, for the report

    @cached_property
    def chance(self) -> np.random.Generator:
        return np.random.default_rng(self.plan.seed)

    def dataset(self, groups: Sequence[str]) -> Dataset:
        """Languages too small to be balanced against the rest, at under a quarter of the median, are left out."""
        whole = Dataset.of(self.analyses, counter_for(groups, self.recipe.mask_names), self.languages)
        typical = np.median(list(whole.writers_by_language().values()) or [0])
        dataset = whole.with_enough_writers(max(self.recipe.min_writers, int(typical / 4)))
        if dataset.copy_count:
            self.notes.append(f"{copies_note(dataset.copy_count)}.")
        return dataset

    def analyses_of(self, dataset: Dataset) -> list[Analysis]:
        """By position, since ids may repeat."""
        return [self.analyses[example.position] for example in dataset.examples]

    def balanced(self, dataset: Dataset, languages: Sequence[str] | None = None, size: int | None = None) -> Dataset:
        """The same number of documents from each language, the surplus discarded at random."""
        labels = dataset.labels
        members = [np.flatnonzero(labels == name) for name in (np.unique(labels) if languages is None else languages)]
        size = size or min(map(len, members))
        return dataset.take(
            np.sort(np.concatenate([self.chance.choice(rows, size, replace=False) for rows in members]))
        )

    def folds(self, dataset: Dataset) -> list[Split]:
        return splits(dataset, self.plan.folds, self.plan.seed)

    def flat(self, dataset: Dataset, preset: Preset, groups: Sequence[str] | None = None) -> HeldOut:
        return cross_validated(dataset, self.folds(dataset), Recipe(preset, "flat", "trivial"), groups)


def design_note(dataset: Dataset) -> str:
    names = np.unique(dataset.labels)
    return f"{len(dataset) // len(names)} documents from each of {len(names)} languages: {', '.join(names)}."
