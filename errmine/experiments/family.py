"""From Language to Family and Back: sections 4.1 to 4.3, and the comparison of learners."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise, product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from errmine.classifier.dataset import Dataset
from errmine.classifier.recipe import INFOGAIN_SIZE, PAPER_SIZES, FamilyMethod, Preset, Recipe, groups_of
from errmine.evaluation.report import Report, Table
from errmine.experiments.family_design import FamilyDesign
from errmine.experiments.study import Study
from errmine.features.counter import in_group
from errmine.features.frequencies import CommonestFrequencies

PRESETS: tuple[Preset, ...] = ("basic", "extended", "grammatical", "infogain")
_FAMILY_METHODS: tuple[FamilyMethod, ...] = ("trivial", "standalone", "combined")
_FIXES = ("standalone", "trivial", "random")
_DRAWS = 9
Outcomes = dict[str, NDArray[Any]]  # for each measure, whether each test document was got right


def run(study: Study) -> Report:
    dataset = study.dataset(groups_of("extended"))
    design = FamilyDesign.of(dataset, study.chance)
    samples = [study.balanced(dataset, languages) for languages in design.sets]
    outcomes = {preset: _outcomes(study, samples, preset) for preset in PRESETS}
    family_chance = max(Counter(dataset.families[name] for name in design.sets[0]).values()) / len(design.sets[0])
    tables = [
        *_section_4_1(outcomes, 1 / len(design.sets[0]), family_chance),
        *_section_4_2(study, dataset, design),
        *_section_4_3(outcomes),
        _learners(study, samples[0]),
    ]
    notes = [
        design.note,
        "The threshold and information gain are learned inside each fold, which the paper does not do.",
    ]
    return Report("From Language to Family and Back", tables, notes)


def _outcomes(study: Study, samples: list[Dataset], preset: Preset) -> Outcomes:
    found = defaultdict[str, list[NDArray[Any]]](list)
    for sample in study.progress(samples, f"4.1 and 4.3, {preset}"):
        for train, test in study.folds(sample):
            estimator = sample.take(train).fit(Recipe(preset, "reclassify", "combined"))
            hierarchy, inputs, truth = estimator.hierarchy_, estimator.inputs(sample.counts[test]), sample.labels[test]
            found["writer"].append(sample.writers[test])
            hierarchy.strategy, families = "flat", dict[str, NDArray[Any]]()
            found["language"].append(hierarchy.predict(inputs) == truth)
            for family_method in _FAMILY_METHODS:
                hierarchy.family_method = family_method
                families[family_method] = hierarchy.predict_family(inputs)
            families["random"] = study.chance.choice(hierarchy.families_, len(truth))
            for method, predicted in families.items():
                found[method].append(predicted == [sample.families[language] for language in truth])
                fixed = hierarchy.classes_[hierarchy.reclassified(inputs, predicted).argmax(axis=1)]
                found[f"fixed by {method}"].append(fixed == truth)
    return {name: np.concatenate(parts) for name, parts in found.items()}


def _section_4_1(outcomes: dict[Preset, Outcomes], language_chance: float, family_chance: float) -> Iterator[Table]:
    header = ["features", "language", *_FAMILY_METHODS, "either right"]
    rows = [
        [
            preset,
            *(float(right[name].mean()) for name in header[1:-1]),
            float((right["trivial"] | right["standalone"]).mean()),
        ]
        for preset, right in outcomes.items()
    ]
    yield Table("figure-1", "4.1, Figure 1: accuracy for language, and for family by each method", header, rows, "bars")
    chances = [language_chance, *[family_chance] * 4]
    effective = [[row[0], *np.subtract(row[1:], chances).tolist()] for row in rows]
    yield Table(
        "figure-2", "4.1, Figure 2: effective accuracy, which is accuracy less chance", header, effective, "bars"
    )


def _section_4_2(study: Study, dataset: Dataset, design: FamilyDesign) -> Iterator[Table]:
    size = min(int(np.sum(dataset.labels == name)) for names in design.members.values() for name in names)
    tasks = {
        task: [_relabelled(study, dataset, classes, size) for classes in draws]
        for task, draws in _three_class_tasks(study, design).items()
    }
    rows = [
        [
            preset,
            *(
                float(np.mean([study.flat(sample, preset).accuracy for sample in samples]))
                for samples in tasks.values()
            ),
        ]
        for preset in study.progress(PRESETS, "4.2")
    ]
    yield Table(
        "figure-3",
        f"4.2, Figure 3: {len(design.members)} classes of {size} documents",
        ["features", *tasks],
        rows,
        "bars",
    )
    chosen = [
        np.concatenate(
            [
                CommonestFrequencies(PAPER_SIZES["infogain"], INFOGAIN_SIZE).fit(s.counts, s.labels).vocabulary_
                for s in samples
            ]
        )
        for samples in tasks.values()
    ]
    shares = [
        [group, *(float(in_group(columns, group).mean()) for columns in chosen)] for group in groups_of("infogain")
    ]
    yield Table("infogain", "4.2: the make-up of the infogain set", ["group", *tasks], shares, "bars")


def _three_class_tasks(study: Study, design: FamilyDesign) -> dict[str, list[list[list[str]]]]:
    """For each task, nine draws of its classes; each class is a list of languages."""
    family_of = {language: family for family, languages in design.members.items() for language in languages}
    classes = len(design.members)
    by_spread = defaultdict[int, list[list[list[str]]]](list)
    for chosen in combinations(family_of, classes):
        by_spread[len({family_of[language] for language in chosen})].append([[language] for language in chosen])
    spreads = [by_spread[spread] for spread in sorted(by_spread)]  # languages from one family, from two, from three
    shuffled = [study.chance.permutation(list(family_of)).tolist() for _ in range(_DRAWS)]
    cuts = np.cumsum([0, *map(len, design.members.values())])
    return {
        "languages": [
            (options := spreads[draw % len(spreads)])[study.chance.integers(len(options))] for draw in range(_DRAWS)
        ],
        "real families": [list(design.members.values())] * _DRAWS,
        "random families": [[order[first:stop] for first, stop in pairwise(cuts)] for order in shuffled],
    }


def _relabelled(study: Study, dataset: Dataset, classes: list[list[str]], size: int) -> Dataset:
    name_of = {language: f"class {number}" for number, languages in enumerate(classes) for language in languages}
    return study.balanced(dataset.relabelled(name_of), sorted(set(name_of.values())), size)


def _section_4_3(outcomes: dict[Preset, Outcomes]) -> Iterator[Table]:
    names = ["language", *(f"fixed by {method}" for method in _FIXES)]
    rows = [[preset, *(float(right[name].mean()) for name in names)] for preset, right in outcomes.items()]
    yield Table(
        "figure-4",
        "4.3, Figure 4: language accuracy, reclassified by family",
        ["features", "no fix", *_FIXES],
        rows,
        "bars",
    )
    fixes = []
    for (preset, right), method in product(outcomes.items(), _FIXES):
        change = right[f"fixed by {method}"].astype(int) - right["language"]
        # The sets overlap, so a writer's changes are summed and counted once.
        by_writer = np.bincount(np.unique(right["writer"], return_inverse=True)[1], change)
        better, changed = int(np.sum(by_writer > 0)), int(np.count_nonzero(by_writer))
        fixes.append(
            [
                preset,
                method,
                float(change.mean()),
                better,
                changed - better,
                float(binomtest(better, changed).pvalue) if changed else 1.0,
            ]
        )
    header = ["features", "family by", "net fix", "writers helped", "writers harmed", "p"]
    yield Table("net-fix", "4.3: net fix, with an exact sign test (McNemar's) over writers", header, fixes)


def _learners(study: Study, sample: Dataset) -> Table:
    learners = {
        "decision tree": DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=study.plan.seed),
        "nearest neighbours": KNeighborsClassifier(min(5, len(sample) // 2)),
        "naive Bayes": GaussianNB(var_smoothing=0.01),
        "logistic regression": LogisticRegression(max_iter=1000),
    }
    right = Counter[str]()
    for train, test in study.progress(study.folds(sample), "Other learners"):
        features = CommonestFrequencies(PAPER_SIZES["extended"]).fit(sample.counts[train])
        seen, unseen = (features.transform(sample.counts[rows]) for rows in (train, test))
        for name, learner in learners.items():
            right[name] += int(np.sum(learner.fit(seen, sample.labels[train]).predict(unseen) == sample.labels[test]))
    rows = [["SVM", study.flat(sample, "extended").accuracy], *([name, right[name] / len(sample)] for name in learners)]
    return Table(
        "learners", "3.3: learners, with the extended features on the first set", ["learner", "accuracy"], rows, "bars"
    )
