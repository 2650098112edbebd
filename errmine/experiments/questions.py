"""The three questions that Koppel, Schler and Zigdon leave open."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from errmine.classifier.recipe import groups_of
from errmine.evaluation.report import Report, Table
from errmine.experiments.koppel import ERROR_GROUPS
from errmine.experiments.study import Study, chance, design_note
from errmine.features.arrays import row_of_entries
from errmine.features.counter import FeatureCounter, in_group, lengths
from errmine.records import Analysis, Tokens

_DRAWS = 3  # random sets of languages, for each number of them
_LANGUAGE_COUNTS = (2, 3, 5, 7, 10, 15, 20, 30, 50, 100)
_OPENING_WORDS = (25, 50, 100, 200, 400, 800)


def normalized_errors(study: Study) -> Report:
    """Is it only proficiency? If some groups just make more errors, errors as shares of all errors will not help."""
    by_length = study.balanced(study.dataset(groups_of("koppel")))
    by_total = replace(by_length, counts=with_errors_as_shares(by_length.counts))
    rows = []
    for name, groups in study.progress([("errors alone", ERROR_GROUPS), ("all features", None)], "Normalising"):
        accuracies = [study.cross_validate(dataset, "koppel", groups).accuracy for dataset in (by_length, by_total)]
        rows.append([name, *accuracies])
    header = ["features", "length", "total errors"]
    table = Table("normalized-errors", "Accuracy, with errors relative to", header, rows, "bars")
    return Report("errors normalised by total errors", [table], [design_note(by_length)])


def with_errors_as_shares(counts: sparse.csr_array) -> sparse.csr_array:
    """Scale the errors' counts so that dividing by the length, as the classifier does, gives shares of all errors."""
    is_error = np.any([in_group(counts.indices, group) for group in ERROR_GROUPS], axis=0)
    row_of_error = row_of_entries(counts)[is_error]
    total_errors = np.bincount(row_of_error, counts.data[is_error])
    scaled = counts.copy()
    scaled.data[is_error] *= lengths(counts)[row_of_error] / total_errors[row_of_error]
    return scaled


def number_of_languages(study: Study) -> Report:
    """How does accuracy fall as there are more languages to choose from?"""
    dataset = study.balanced(study.dataset(study.recipe.groups))
    names = np.unique(dataset.labels)
    sizes = [*(size for size in _LANGUAGE_COUNTS if size < len(names)), len(names)]
    rows = []
    for size in study.progress(sizes, "Languages"):
        draw_count = _DRAWS if size < len(names) else 1
        draws = [study.random.choice(names, size, replace=False).tolist() for _ in range(draw_count)]
        samples = (study.balanced(dataset, languages) for languages in draws)
        accuracies = [study.cross_validate(sample, study.recipe.preset).accuracy for sample in samples]
        rows.append([size, float(np.mean(accuracies)), 1 / size])
    header = ["languages", "accuracy", "chance"]
    table = Table("languages", "Accuracy against the number of languages", header, rows, "lines")
    method = f"Each point is the mean of {_DRAWS} random sets of languages; preset {study.recipe.preset}."
    return Report("the number of languages", [table], [design_note(dataset), method])


def text_length(study: Study) -> Report:
    """How short may a text be? Models are trained on whole texts, and tested on the openings of others."""
    dataset = study.balanced(study.dataset(study.recipe.groups))
    analyses = study.analyses_of(dataset)
    counter = FeatureCounter(study.recipe.groups, study.recipe.mask_names)
    median_length = int(np.median(lengths(dataset.counts)))
    counts_by_length = {
        words: counter.transform(opening(analysis, words) for analysis in analyses)
        for words in _OPENING_WORDS
        if words < median_length
    }
    counts_by_length[median_length] = dataset.counts

    right = dict.fromkeys(counts_by_length, 0)
    for train, test in study.progress(study.folds(dataset), "Folds"):
        estimator = dataset.take(train).fit(study.recipe)
        for words, counts in counts_by_length.items():
            right[words] += int(np.sum(estimator.predict(counts[test]) == dataset.labels[test]))
    rows = [[words, count / len(dataset), chance(dataset)] for words, count in right.items()]
    table = Table("length", "Accuracy against text length", ["words", "accuracy", "chance"], rows, "lines")
    method = f"The last point is whole texts, at their median length; preset {study.recipe.preset}."
    return Report("text length", [table], [design_note(dataset), method])


def opening(analysis: Analysis, words: int) -> Analysis:
    """The analysis of a text's first words. The document itself stays whole."""
    analysis = analysis.without_user_rules()
    tokens = analysis.tokens
    words_so_far = np.cumsum([form[0].isalnum() for form in tokens.forms])
    stop = int(words_so_far.searchsorted(words)) + 1
    if stop >= len(tokens):
        return analysis
    sentence_starts = [at for at in tokens.sentence_starts if at < stop]
    end = tokens.ends[stop - 1]
    return replace(
        analysis,
        tokens=Tokens(tokens.forms[:stop], tokens.starts[:stop], tokens.ends[:stop], sentence_starts),
        findings=[finding for finding in analysis.findings if finding.end <= end],
        reading=analysis.reading[:stop],
        tags=analysis.tags[:stop],
        roles=analysis.roles[:stop],
        doubts=[(token, repair, tenths) for token, repair, tenths in analysis.doubts if token < stop],
    )
