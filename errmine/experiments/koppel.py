"""Koppel, Schler and Zigdon: Figure 1, Tables 1 and 2, and the rate of `the`."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from errmine.classifier.recipe import groups_of
from errmine.evaluation.metrics import confusion_table
from errmine.evaluation.report import Report, Table
from errmine.experiments.study import Study, design_note
from errmine.records import Analysis
from errmine.taxonomy import rollups

THE_PAPERS_FIVE = ("Bulgarian", "Czech", "French", "Russian", "Spanish")
ERRORS = ["koppel-errors", "rare-pos"]
_FEATURE_CLASSES = {
    "none": [],
    "function words": ["function-words"],
    "letter n-grams": ["letter-ngrams"],
    "function words + letter n-grams": ["function-words", "letter-ngrams"],
}
_TABLE_2 = [
    *("cannot", "however", "indeed", "over", "most ADVERB", "NUMBER more", "there to", "NUMBER MODAL"),
    *("doubled consonant", "Mr (no period)", "vowel o", "undoubled consonant", "m/n", "c/q"),
]


def run(study: Study) -> Report:
    whole = study.dataset(groups_of("koppel"))
    dataset = study.balanced(whole, THE_PAPERS_FIVE if set(THE_PAPERS_FIVE) <= set(whole.labels) else None)
    results = {
        (name, with_errors): study.flat(dataset, "koppel", groups + ERRORS * with_errors)
        for name, groups in study.progress(list(_FEATURE_CLASSES.items()), "Figure 1")
        for with_errors in (False, True)
        if groups or with_errors
    }
    accuracies = [
        [name, *(results[name, e].accuracy if (name, e) in results else None for e in (False, True))]
        for name in _FEATURE_CLASSES
    ]
    complete = results["function words + letter n-grams", True]
    by_language = defaultdict[str, list[Analysis]](list)
    for language, analysis in zip(dataset.labels.tolist(), study.analyses_of(dataset), strict=True):
        by_language[language].append(analysis)
    tables = [
        Table(
            "figure-1",
            "Figure 1: accuracy by feature class",
            ["features", "without errors", "with errors"],
            accuracies,
            "bars",
        ),
        confusion_table("table-1", "Table 1: all features", dataset.labels, complete.predicted),
        *_usage_tables(dict(sorted(by_language.items()))),
    ]
    notes = [
        design_note(dataset),
        f"Chance is {1 / len(np.unique(dataset.labels)):.3f}. Errors include rare POS bigrams.",
    ]
    return Report("Koppel, Schler and Zigdon", tables, notes, {"accuracy": complete.accuracy})


def _usage_tables(by_language: dict[str, list[Analysis]]) -> Iterator[Table]:
    documents = [
        Counter(name for analysis in texts for name in set(_features(analysis))) for texts in by_language.values()
    ]
    rows = [[name, *(counter[name] for counter in documents)] for name in _TABLE_2]
    yield Table("table-2", "Table 2: documents in which each feature appears", ["feature", *by_language], rows)
    rates = [
        [
            language,
            1000
            * sum(form.lower() == "the" for a in texts for form in a.tokens.forms)
            / sum(a.word_count for a in texts),
        ]
        for language, texts in by_language.items()
    ]
    yield Table("the", 'The word "the"', ["language", "per 1,000 words"], rates, "bars")


def _features(analysis: Analysis) -> Iterator[str]:
    words = [form.lower() for form in analysis.tokens.forms]
    classes = [{"CD": "NUMBER", "MD": "MODAL", "RB": "ADVERB"}.get(tag, tag) for tag in analysis.tags]
    # The Brill tagger calls `one` a number even in `one must`, which is the paper's example.
    classes = ["NUMBER" if word == "one" else name for word, name in zip(words, classes, strict=True)]
    yield from words
    yield from (
        f"{a} {b}"
        for left in (words, classes)
        for right in (words, classes)
        for a, b in zip(left, right[1:], strict=False)
    )
    for finding in analysis.without_user_rules().findings:
        yield from rollups(finding.code, finding.detail)
        if (finding.code, finding.detail) == ("style.abbreviation", "Mr"):
            yield "Mr (no period)"
