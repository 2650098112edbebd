"""The three questions that Koppel, Schler and Zigdon leave open."""

from dataclasses import replace

import numpy as np

from errmine.classifier.recipe import groups_of
from errmine.evaluation.report import Report, Table
from errmine.experiments.koppel import ERRORS
from errmine.experiments.study import Study, design_note
from errmine.features.counter import FeatureCounter, in_group, lengths
from errmine.records import Analysis, Tokens

_DRAWS = 3
_LENGTHS = (25, 50, 100, 200, 400, 800)


def normalized_errors(study: Study) -> Report:
    """If errors tell languages apart only because some groups are weaker, shares of all errors will not."""
    dataset = study.balanced(study.dataset(groups_of("koppel")))
    counts = dataset.counts.copy()
    is_error = np.any([in_group(counts.indices, group) for group in ERRORS], axis=0)
    totals = np.add.reduceat(counts.data * is_error, counts.indptr[:-1]).clip(min=1)
    # The classifier divides every count by the length, so this leaves each error as a share of the total.
    counts.data = np.where(
        is_error, counts.data * np.repeat(lengths(counts) / totals, np.diff(counts.indptr)), counts.data
    )
    rows = [
        [name, *(study.flat(data, "koppel", groups).accuracy for data in (dataset, replace(dataset, counts=counts)))]
        for name, groups in study.progress([("errors alone", ERRORS), ("all features", None)], "Normalising")
    ]
    table = Table(
        "normalized-errors", "Accuracy, with errors relative to", ["features", "length", "total errors"], rows, "bars"
    )
    return Report("errors normalised by total errors", [table], [design_note(dataset)])


def number_of_languages(study: Study) -> Report:
    dataset = study.balanced(study.dataset(study.recipe.groups))
    names, rows = np.unique(dataset.labels), []
    sizes = sorted({size for size in (2, 3, 5, 7, 10, 15, 20, 30, 50, 100, len(names)) if size <= len(names)})
    for size in study.progress(sizes, "Languages"):
        draws = [study.chance.choice(names, size, replace=False) for _ in range(_DRAWS if size < len(names) else 1)]
        accuracies = [study.flat(study.balanced(dataset, list(draw)), study.recipe.preset).accuracy for draw in draws]
        rows.append([size, float(np.mean(accuracies)), 1 / size])
    table = Table(
        "languages", "Accuracy against the number of languages", ["languages", "accuracy", "chance"], rows, "lines"
    )
    notes = [
        design_note(dataset),
        f"Each point is the mean of {_DRAWS} random sets of languages; preset {study.recipe.preset}.",
    ]
    return Report("the number of languages", [table], notes)


def text_length(study: Study) -> Report:
    """Models are trained on whole texts and tested on openings, as a short text of unknown origin would be."""
    dataset = study.balanced(study.dataset(study.recipe.groups))
    analyses = study.analyses_of(dataset)
    counter = FeatureCounter(study.recipe.groups, study.recipe.mask_names)
    typical = int(np.median(lengths(dataset.counts)))
    versions = {words: counter.transform(opening(a, words) for a in analyses) for words in _LENGTHS if words < typical}
    versions[typical] = dataset.counts
    right = dict.fromkeys(versions, 0)
    for train, test in study.progress(study.folds(dataset), "Folds"):
        estimator = dataset.take(train).fit(study.recipe)
        for words, counts in versions.items():
            right[words] += int(np.sum(estimator.predict(counts[test]) == dataset.labels[test]))
    rows = [[words, count / len(dataset), 1 / len(set(dataset.labels))] for words, count in right.items()]
    table = Table("length", "Accuracy against text length", ["words", "accuracy", "chance"], rows, "lines")
    notes = [
        design_note(dataset),
        f"The last point is whole texts, at their median length; preset {study.recipe.preset}.",
    ]
    return Report("text length", [table], notes)


def opening(analysis: Analysis, words: int) -> Analysis:
    tokens = analysis.tokens
    stop = int(np.cumsum([form[0].isalnum() for form in tokens.forms]).searchsorted(words)) + 1
    kept = Tokens(
        tokens.forms[:stop],
        tokens.starts[:stop],
        tokens.ends[:stop],
        [at for at in tokens.sentence_starts if at < stop],
    )
    findings = [finding for finding in analysis.without_user_rules().findings if finding.end <= kept.ends[-1]]
    doubts = [doubt for doubt in analysis.doubts if doubt[0] < stop]
    return Analysis(
        analysis.document, kept, findings, analysis.reading[:stop], analysis.tags[:stop], analysis.roles[:stop], doubts
    )
