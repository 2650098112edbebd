"""Measure errmine on a corpus: the classifier if the corpus has labels, and the tagger if it has edits."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from errmine.classifier.dataset import Dataset, copies_note
from errmine.classifier.model import counter_for
from errmine.classifier.recipe import Recipe
from errmine.evaluation import metrics
from errmine.evaluation.report import Plan, Progress, Report, Table
from errmine.evaluation.tagger import TaggerScores
from errmine.evaluation.validation import HeldOut, copied_from, cross_validate, shares_author, splits, train_and_test
from errmine.languages import Languages
from errmine.records import Analysis, ErrmineError

_BASELINE = Recipe("koppel", "flat", "trivial")
_TAGGER_CAVEAT = (
    "The tagger was trained on most writers of FCE, Write & Improve and REALEC, so its scores on those are too high."
)


class CrossValidation:
    """Tests on every document of one corpus, a fold at a time."""

    def __init__(self, dataset: Dataset, plan: Plan, progress: Progress) -> None:
        self.train = dataset
        self._folds = splits(dataset, plan.folds, plan.seed, plan.group_by)
        self._progress = progress
        self.description = f"{len(self._folds)}-fold cross-validation by {plan.group_by or 'writer'}"
        self.copy_count = dataset.copy_count
        self.notes = [f"{copies_note(self.copy_count)}."] if self.copy_count else []

    def run(self, name: str, recipe: Recipe, groups: Sequence[str] | None = None) -> HeldOut:
        """A recipe's predictions. `name` labels the progress bar."""
        return cross_validate(self.train, self._progress(self._folds, name), recipe, groups)


class SeparateTest:
    """Trains on one corpus, and tests on those documents of another that make a fair test."""

    description = "a held-out corpus"

    def __init__(self, train: Dataset, test: Dataset) -> None:
        if not len(test):
            raise ErrmineError("no document of the test corpus has a native language")
        is_unknown = ~np.isin(test.labels, train.labels)
        is_by_same_author = shares_author(train, test) & ~is_unknown
        is_copy = copied_from(train, test) & ~is_unknown & ~is_by_same_author
        left_out = {
            "the training corpus lacks their language": is_unknown.sum(),
            "their writers are in the training corpus": is_by_same_author.sum(),
            "they are copies or near-copies of training documents": is_copy.sum(),
        }
        self.notes = [
            f"{count:,} test documents were left out because {why}." for why, count in left_out.items() if count
        ]
        is_fair = ~(is_unknown | is_by_same_author | is_copy)
        if not is_fair.any():
            raise ErrmineError(" ".join(["nothing is left to test on.", *self.notes]))
        self.train = train
        self._test = test.take(is_fair)
        self.copy_count = int(is_copy.sum())

    def run(self, name: str, recipe: Recipe, groups: Sequence[str] | None = None) -> HeldOut:
        """A recipe's predictions. There is one step, so no progress bar needs `name`."""
        return train_and_test(self.train, self._test, recipe, groups)


Trial = CrossValidation | SeparateTest


def evaluate(
    corpus: Iterable[Analysis],
    test_corpus: Iterable[Analysis] | None,
    recipe: Recipe,
    plan: Plan,
    languages: Languages,
    progress: Progress,
) -> Report:
    """A report on `test_corpus` if there is one, and otherwise on `corpus` by cross-validation."""
    counter = counter_for(recipe.groups + _BASELINE.groups, recipe.mask_names)
    tagger_scores = TaggerScores()
    if test_corpus is None:
        dataset = Dataset.of(_scoring_tagger(corpus, tagger_scores), counter, languages)
        test = None
    else:
        dataset = Dataset.of(corpus, counter, languages)
        test = Dataset.of(_scoring_tagger(test_corpus, tagger_scores), counter, languages)

    try:
        dataset = dataset.with_enough_writers(recipe.min_writers)
    except ErrmineError as error:
        if not tagger_scores.documents:
            raise
        report = Report("evaluation", notes=[f"The classifier was not evaluated: {error}."])
    else:
        trial = CrossValidation(dataset, plan, progress) if test is None else SeparateTest(dataset, test)
        report = _classifier_report(trial, recipe, plan)

    if tagger_scores.documents:
        report.tables.append(tagger_scores.table())
        report.notes.append(_TAGGER_CAVEAT)
    return report


def _scoring_tagger(analyses: Iterable[Analysis], scores: TaggerScores) -> Iterator[Analysis]:
    """Passes the analyses on and adds each to the scores, so that the corpus is read once."""
    for analysis in analyses:
        scores.add(analysis)
        yield analysis


def _classifier_report(trial: Trial, recipe: Recipe, plan: Plan) -> Report:
    held_out = trial.run("Evaluating", recipe)
    size = f"{len(held_out.dataset):,} documents, {len(held_out.languages)} languages"
    title = f"{trial.description}, {size}, {recipe.preset} preset"
    report = Report(title, metrics.tables(held_out, plan.seed), trial.notes)
    report.headline = {row["measure"]: row["value"] for row in report.table("summary").records()}
    report.headline["copies"] = trial.copy_count
    report.tables.append(_baselines(trial, held_out))
    if plan.ablation and len(recipe.groups) > 1:
        report.tables.append(_ablation(trial, recipe))
    return report


def _baselines(trial: Trial, held_out: HeldOut) -> Table:
    languages, sizes = np.unique(trial.train.labels, return_counts=True)
    most_frequent = languages[sizes.argmax()]
    rows = [
        ["chance", 1 / len(languages)],
        ["most frequent language", float(np.mean(held_out.dataset.labels == most_frequent))],
        ["Koppel's features, flat", trial.run("Baseline", _BASELINE).accuracy],
        ["this classifier", held_out.accuracy],
    ]
    return Table("baselines", "Baselines", ["classifier", "accuracy"], rows, "bars")


def _ablation(trial: Trial, recipe: Recipe) -> Table:
    rows = []
    for group in recipe.groups:
        others = [other for other in recipe.groups if other != group]
        alone, without = trial.run(group, recipe, [group]), trial.run(group, recipe, others)
        rows.append([group, alone.accuracy, without.accuracy])
    return Table("ablation", "Accuracy by feature group", ["group", "alone", "without"], rows, "bars")
