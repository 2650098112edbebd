"""Everything that a corpus can say about errmine: the classifier if it has labels, the tagger if it has edits."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from errmine.classifier.dataset import Dataset
from errmine.classifier.recipe import Recipe
from errmine.evaluation import metrics
from errmine.evaluation.report import Plan, Progress, Report, Table
from errmine.evaluation.tagger import TaggerScores
from errmine.evaluation.validation import HeldOut, cross_validated, splits, tested
from errmine.features.counter import FeatureCounter
from errmine.languages import Languages
from errmine.records import Analysis, ErrmineError

_BASELINE = Recipe("koppel", "flat", "trivial")


def evaluate(
    corpus: Iterable[Analysis],
    test_corpus: Iterable[Analysis] | None,
    recipe: Recipe,
    plan: Plan,
    languages: Languages,
    progress: Progress,
) -> Report:
    report, scores = Report("evaluation"), TaggerScores()
    counter = FeatureCounter(recipe.groups + _BASELINE.groups, recipe.mask_names)

    def scored(analyses: Iterable[Analysis]) -> Iterator[Analysis]:
        for analysis in analyses:
            scores.add(analysis)
            yield analysis

    dataset = Dataset.of(scored(corpus) if test_corpus is None else corpus, counter, languages)
    test = None if test_corpus is None else Dataset.of(scored(test_corpus), counter, languages)
    try:
        dataset = dataset.with_enough_writers(recipe.min_writers)
    except ErrmineError as error:
        if not scores.documents:
            raise
        report.notes.append(f"The classifier was not evaluated: {error}.")
    else:
        _add_classifier(report, dataset, test, recipe, plan, progress)
    if scores.documents:
        report.tables.append(scores.table())
        report.notes.append(
            "The tagger was trained on most writers of FCE, Write & Improve and REALEC, and flatters itself on them."
        )
    return report


def _add_classifier(
    report: Report, dataset: Dataset, test: Dataset | None, recipe: Recipe, plan: Plan, progress: Progress
) -> None:
    if test is None:
        folds = splits(dataset, plan.folds, plan.seed, plan.group_by)
        report.title = f"{len(folds)}-fold cross-validation by {plan.group_by or 'writer'}"
    else:
        test = _comparable(dataset, test, report)
        report.title = "a held-out corpus"

    def run(name: str, recipe: Recipe, groups: Sequence[str] | None = None) -> HeldOut:
        if test is None:
            return cross_validated(dataset, progress(folds, name), recipe, groups)
        return tested(dataset, test, recipe, groups)

    held_out = run("Evaluating", recipe)
    report.title += (
        f", {len(held_out.dataset):,} documents, {len(held_out.languages)} languages, {recipe.preset} preset"
    )
    report.tables += metrics.tables(held_out, plan.seed)
    report.headline = {name: value for name, value, *_ in report.table("summary").rows}
    names, sizes = np.unique(dataset.labels, return_counts=True)
    baselines = [
        ["chance", 1 / len(names)],
        ["most frequent language", float(np.mean(held_out.dataset.labels == names[sizes.argmax()]))],
        ["Koppel's features, flat", run("Baseline", _BASELINE).accuracy],
        ["this classifier", held_out.accuracy],
    ]
    report.tables.append(Table("baselines", "Baselines", ["classifier", "accuracy"], baselines, "bars"))
    if plan.ablation and len(recipe.groups) > 1:
        rows = [
            [
                group,
                *(
                    run(group, recipe, chosen).accuracy
                    for chosen in ([group], [g for g in recipe.groups if g != group])
                ),
            ]
            for group in recipe.groups
        ]
        report.tables.append(
            Table("ablation", "Accuracy by feature group", ["group", "alone", "without"], rows, "bars")
        )


def _comparable(train: Dataset, test: Dataset, report: Report) -> Dataset:
    known, unseen = np.isin(test.labels, train.labels), ~np.isin(test.writers, train.writers)
    for wanted, why in (
        (known, "the training corpus lacks their language"),
        (unseen, "their writers are in the training corpus"),
    ):
        if not wanted.all():
            report.notes.append(f"{np.sum(~wanted):,} test documents were left out because {why}.")
    if not (known & unseen).any():
        raise ErrmineError(" ".join(["nothing is left to test on.", *report.notes]))
    return test.take(known & unseen)
