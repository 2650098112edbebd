"""Section 4.2 of the family paper: are real families easier to tell apart than languages, or than random families?"""

from collections import defaultdict
from itertools import chain, combinations, pairwise

import numpy as np

from errmine.classifier.dataset import Dataset
from errmine.classifier.recipe import INFOGAIN_SIZE, PAPER_SIZES, Preset, groups_of
from errmine.evaluation.report import Table
from errmine.experiments.family_design import PRESETS, FamilyDesign
from errmine.experiments.study import Study
from errmine.features.arrays import Columns
from errmine.features.counter import in_group
from errmine.features.frequencies import CommonestFrequencies

Classes = list[list[str]]  # what one draw of a task tells apart; each class is a list of languages
_DRAWS = 9


def task_tables(study: Study, dataset: Dataset, design: FamilyDesign) -> list[Table]:
    """Figure 3, and which groups the infogain features come from in each task."""
    size = min(int(np.sum(dataset.labels == language)) for language in chain(*design.members.values()))
    samples_by_task = {
        task: [_sample(study, dataset, classes, size) for classes in draws]
        for task, draws in draw_tasks(design, study.random).items()
    }
    rows = []
    for preset in study.progress(PRESETS, "4.2"):
        rows.append([preset, *(_mean_accuracy(study, samples, preset) for samples in samples_by_task.values())])
    title = f"4.2, Figure 3: {len(design.members)} classes of {size} documents"
    return [Table("figure-3", title, ["features", *samples_by_task], rows, "bars"), _infogain_table(samples_by_task)]


def draw_tasks(design: FamilyDesign, random: np.random.Generator) -> dict[str, list[Classes]]:
    """Nine draws of each task. Every draw has as many classes as the design has families."""
    random_families = [_random_families(design, random) for _ in range(_DRAWS)]
    return {
        "languages": _single_languages(design, random),
        "real families": [list(design.members.values())] * _DRAWS,
        "random families": random_families,
    }


def _single_languages(design: FamilyDesign, random: np.random.Generator) -> list[Classes]:
    """The draws take their languages from one family, from two and from three, in turn."""
    family_of = {language: family for family, languages in design.members.items() for language in languages}
    by_family_count = defaultdict[int, list[Classes]](list)
    for languages in combinations(family_of, len(design.members)):
        family_count = len({family_of[language] for language in languages})
        by_family_count[family_count].append([[language] for language in languages])
    family_counts = sorted(by_family_count)
    draws = []
    for number in range(_DRAWS):
        options = by_family_count[family_counts[number % len(family_counts)]]
        draws.append(options[random.integers(len(options))])
    return draws


def _random_families(design: FamilyDesign, random: np.random.Generator) -> Classes:
    """The languages, shuffled into classes of the real families' sizes."""
    shuffled = random.permutation(list(chain(*design.members.values()))).tolist()
    bounds = np.cumsum([0, *map(len, design.members.values())])
    return [shuffled[start:stop] for start, stop in pairwise(bounds)]


def _sample(study: Study, dataset: Dataset, classes: Classes, size: int) -> Dataset:
    """`size` documents from each class, labelled with their class instead of their language."""
    class_of = {language: f"class {number}" for number, languages in enumerate(classes) for language in languages}
    return study.balanced(dataset.relabelled(class_of), sorted(set(class_of.values())), size)


def _mean_accuracy(study: Study, samples: list[Dataset], preset: Preset) -> float:
    return float(np.mean([study.cross_validate(sample, preset).accuracy for sample in samples]))


def _infogain_table(samples_by_task: dict[str, list[Dataset]]) -> Table:
    chosen = [np.concatenate(list(map(_infogain_columns, samples))) for samples in samples_by_task.values()]
    rows = []
    for group in groups_of("infogain"):
        rows.append([group, *(float(in_group(columns, group).mean()) for columns in chosen)])
    return Table("infogain", "4.2: the make-up of the infogain set", ["group", *samples_by_task], rows, "bars")


def _infogain_columns(sample: Dataset) -> Columns:
    features = CommonestFrequencies(PAPER_SIZES["infogain"], INFOGAIN_SIZE)
    return np.asarray(features.fit(sample.counts, sample.labels).vocabulary_)
