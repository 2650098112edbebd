"""Sections 4.1 and 4.3 of the family paper: finding a text's family, and using it to correct the language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import binomtest

from errmine.classifier.dataset import Dataset
from errmine.classifier.recipe import FamilyMethod, Preset, Recipe
from errmine.evaluation.report import Table
from errmine.experiments.family_design import FamilyDesign
from errmine.experiments.study import Study
from errmine.features.arrays import Labels, Mask, numbered

_FAMILY_METHODS: tuple[FamilyMethod, ...] = ("trivial", "standalone", "combined")
_FIXES = ("standalone", "trivial", "random")  # the sources of the family that a document is reclassified in


@dataclass(frozen=True)
class Outcomes:
    """Which test documents were classified rightly, in each of the paper's ways."""

    writers: Labels
    language: Mask  # by the flat classifier
    family: Mapping[str, Mask]  # by family method
    fixed_language: Mapping[str, Mask]  # after reclassifying, by the source of the family

    @classmethod
    def joined(cls, parts: Sequence["Outcomes"]) -> "Outcomes":
        """The outcomes of several folds as one."""
        return cls(
            np.concatenate([part.writers for part in parts]),
            np.concatenate([part.language for part in parts]),
            {method: np.concatenate([part.family[method] for part in parts]) for method in _FAMILY_METHODS},
            {fix: np.concatenate([part.fixed_language[fix] for part in parts]) for fix in _FIXES},
        )


def outcomes_of(study: Study, samples: list[Dataset], preset: Preset) -> Outcomes:
    """Cross-validate a preset on each sample."""
    parts = []
    for sample in study.progress(samples, f"4.1 and 4.3, {preset}"):
        for train, test in study.folds(sample):
            parts.append(_fold_outcomes(sample.take(train), sample.take(test), preset, study.random))
    return Outcomes.joined(parts)


def _fold_outcomes(train: Dataset, test: Dataset, preset: Preset, random: np.random.Generator) -> Outcomes:
    # This recipe fits the classifiers of every strategy and method, so one fit serves them all.
    estimator = train.fit(Recipe(preset, "reclassify", "combined"))
    hierarchy = estimator.hierarchy_
    inputs = estimator.inputs(test.counts)

    hierarchy.strategy = "flat"
    languages = hierarchy.predict(inputs)
    families = {"random": random.choice(hierarchy.families_, len(test))}
    for method in _FAMILY_METHODS:
        hierarchy.family_method = method
        families[method] = hierarchy.predict_family(inputs)

    def reclassified(fix: str) -> Labels:
        probabilities = hierarchy.reclassified(inputs, families[fix])
        return np.asarray(hierarchy.classes_[probabilities.argmax(axis=1)])

    return Outcomes(
        test.writers,
        language=languages == test.labels,
        family={method: families[method] == test.column("family") for method in _FAMILY_METHODS},
        fixed_language={fix: reclassified(fix) == test.labels for fix in _FIXES},
    )


def family_tables(outcomes: Mapping[Preset, Outcomes], design: FamilyDesign) -> list[Table]:
    """Section 4.1: Figures 1 and 2."""
    rows, effective_rows = [], []
    for preset, right in outcomes.items():
        either_right = right.family["trivial"] | right.family["standalone"]
        family = [float(is_right.mean()) for is_right in (*right.family.values(), either_right)]
        language = float(right.language.mean())
        rows.append([preset, language, *family])
        above_chance = [accuracy - design.family_chance for accuracy in family]
        effective_rows.append([preset, language - design.language_chance, *above_chance])
    header = ["features", "language", *_FAMILY_METHODS, "either right"]
    effective_title = "4.1, Figure 2: effective accuracy, which is accuracy less chance"
    return [
        Table("figure-1", "4.1, Figure 1: accuracy for language, and for family by each method", header, rows, "bars"),
        Table("figure-2", effective_title, header, effective_rows, "bars"),
    ]


def reclassification_tables(outcomes: Mapping[Preset, Outcomes]) -> list[Table]:
    """Section 4.3: Figure 4, and whether each fix is significant."""
    accuracies, net_fixes = [], []
    for preset, right in outcomes.items():
        fixed = [float(right.fixed_language[fix].mean()) for fix in _FIXES]
        accuracies.append([preset, float(right.language.mean()), *fixed])
        net_fixes += [[preset, fix, *_net_fix(right, fix)] for fix in _FIXES]
    title = "4.3, Figure 4: language accuracy, reclassified by family"
    net_fix_header = ["features", "family by", "net fix", "writers helped", "writers harmed", "p"]
    return [
        Table("figure-4", title, ["features", "no fix", *_FIXES], accuracies, "bars"),
        Table("net-fix", "4.3: net fix, with an exact sign test (McNemar's) over writers", net_fix_header, net_fixes),
    ]


def _net_fix(right: Outcomes, fix: str) -> tuple[float, int, int, float]:
    """The change in accuracy, how many writers it helped and harmed, and the sign test's p."""
    change = right.fixed_language[fix].astype(int) - right.language
    # The samples overlap, so each writer's changes are summed and count once.
    change_by_writer = np.bincount(numbered(right.writers), change)
    helped = int(np.sum(change_by_writer > 0))
    harmed = int(np.sum(change_by_writer < 0))
    p = binomtest(helped, helped + harmed).pvalue if helped + harmed else 1
    return float(change.mean()), helped, harmed, float(p)
