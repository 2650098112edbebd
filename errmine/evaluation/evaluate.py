"""Everything that a corpus can say about errmine: the classifier if it has labels, the tagger if it has edits."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from errmine.classifier.dataset import Dataset, copies_note
from errmine.classifier.model import counter_for
from errmine.classifier.recipe import Recipe
from errmine.evaluation import metrics
from errmine.evaluation.report import Plan, Progress, Report, Table
from errmine.evaluation.tagger import TaggerScores
from errmine.evaluation.validation import HeldOut, copied_from, cross_validated, shares_author, splits, tested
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
    counter = counter_for(recipe.groups + _BASELINE.groups, recipe.mask_names)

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
        design, copy_count = f"{len(folds)}-fold cross-validation by {plan.group_by or 'writer'}", dataset.copy_count
        if copy_count:
            report.notes.append(f"{copies_note(copy_count)}.")
    else:
        design = "a held-out corpus"
        test, copy_count = _unseen_part(dataset, test, report)

    def run(name: str, recipe: Recipe, groups: Sequence[str] | None = None) -> HeldOut:
        if test is None:
            return cross_validated(dataset, progress(folds, name), recipe, groups)
        return tested(dataset, test, recipe, groups)

    held_out = run("Evaluating", recipe)
    size = f"{len(held_out.dataset):,} documents, {len(held_out.languages)} languages"
    report.title = f"{design}, {size}, {recipe.preset} preset"
    report.tables += metrics.tables(held_out, plan.seed)
    report.headline = {name: value for name, value, *_ in report.table("summary").rows} | {"copies": copy_count}
    report.tables.append(_baselines(dataset, held_out, run("Baseline", _BASELINE)))
    if plan.ablation and len(recipe.groups) > 1:
        rows = []
        for group in recipe.groups:
            others = [other for other in recipe.groups if other != group]
            rows.append([group, run(group, recipe, [group]).accuracy, run(group, recipe, others).accuracy])
        header = ["group", "alone", "without"]
        report.tables.append(Table("ablation", "Accuracy by feature group", header, rows, "bars"))


def _baselines(train: Dataset, held_out: HeldOut, koppel: HeldOut) -> Table:
    names, sizes = np.unique(train.labels, return_counts=True)
    rows = [
        ["chance", 1 / len(names)],
        ["most frequent language", float(np.mean(held_out.dataset.labels == names[sizes.argmax()]))],
        ["Koppel's features, flat", koppel.accuracy],
        ["this classifier", held_out.accuracy],
    ]
    return Table("baselines", "Baselines", ["classifier", "accuracy"], rows, "bars")


def _unseen_part(train: Dataset, test: Dataset, report: Report) -> tuple[Dataset, int]:
    """The test documents that are a fair test, and how many were left out as copies. The report is told why."""
    if not len(test):
        raise ErrmineError("no document of the test corpus has a native language")
    is_unknown = ~np.isin(test.labels, train.labels)
    is_by_same_author = shares_author(train, test) & ~is_unknown
    is_copy = copied_from(train, test) & ~is_unknown & ~is_by_same_author
    for left_out, why in (
        (is_unknown, "the training corpus lacks their language"),
        (is_by_same_author, "their writers are in the training corpus"),
        (is_copy, "they are copies or near-copies of training documents"),
    ):
        if left_out.any():
            report.notes.append(f"{left_out.sum():,} test documents were left out because {why}.")
    is_fair = ~(is_unknown | is_by_same_author | is_copy)
    if not is_fair.any():
        raise ErrmineError(" ".join(["nothing is left to test on.", *report.notes]))
    return test.take(is_fair), int(is_copy.sum())
