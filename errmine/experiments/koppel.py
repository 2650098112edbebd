"""Koppel, Schler and Zigdon: Figure 1, Tables 1 and 2, and the rate of `the`."""

from collections import Counter, defaultdict
from itertools import pairwise, product

from errmine.classifier.dataset import Dataset
from errmine.classifier.recipe import groups_of
from errmine.evaluation.metrics import confusion_table
from errmine.evaluation.report import Report, Table
from errmine.evaluation.validation import HeldOut
from errmine.experiments.study import Study, chance, design_note
from errmine.records import Analysis
from errmine.taxonomy import rollups

PAPER_LANGUAGES = ("Bulgarian", "Czech", "French", "Russian", "Spanish")
ERROR_GROUPS = ["koppel-errors", "rare-pos"]
_ALL_CLASSES = "function words + letter n-grams"
_FEATURE_CLASSES = {
    "none": [],
    "function words": ["function-words"],
    "letter n-grams": ["letter-ngrams"],
    _ALL_CLASSES: ["function-words", "letter-ngrams"],
}
_TABLE_2_WORDING = ("cannot", "however", "indeed", "over", "most ADVERB", "NUMBER more", "there to", "NUMBER MODAL")
_TABLE_2_ERRORS = ("doubled consonant", "Mr (no period)", "vowel o", "undoubled consonant", "m/n", "c/q")
_WORD_CLASSES = {"CD": "NUMBER", "MD": "MODAL", "RB": "ADVERB"}


def run(study: Study) -> Report:
    """The paper's experiments, on its five languages if the corpus has them, and otherwise on all that it has."""
    whole = study.dataset(groups_of("koppel"))
    has_paper_languages = set(PAPER_LANGUAGES) <= set(whole.labels)
    dataset = study.balanced(whole, PAPER_LANGUAGES if has_paper_languages else None)
    figure_1, with_all_features = _figure_1(study, dataset)

    texts_by_language = defaultdict[str, list[Analysis]](list)
    for language, analysis in zip(dataset.labels.tolist(), study.analyses_of(dataset), strict=True):
        texts_by_language[language].append(analysis)
    in_order = dict(sorted(texts_by_language.items()))

    table_1 = confusion_table("table-1", "Table 1: all features", dataset.labels, with_all_features.predicted)
    tables = [figure_1, table_1, _table_2(in_order), _rates_of_the(in_order)]
    notes = [design_note(dataset), f"Chance is {chance(dataset):.3f}. Errors include rare POS bigrams."]
    return Report("Koppel, Schler and Zigdon", tables, notes, {"accuracy": with_all_features.accuracy})


def _figure_1(study: Study, dataset: Dataset) -> tuple[Table, HeldOut]:
    """The figure's table, and the predictions that all the features together give."""
    rows, with_errors = [], {}
    for name, groups in study.progress(list(_FEATURE_CLASSES.items()), "Figure 1"):
        accuracy_without = study.cross_validate(dataset, "koppel", groups).accuracy if groups else None
        with_errors[name] = study.cross_validate(dataset, "koppel", groups + ERROR_GROUPS)
        rows.append([name, accuracy_without, with_errors[name].accuracy])
    header = ["features", "without errors", "with errors"]
    return Table("figure-1", "Figure 1: accuracy by feature class", header, rows, "bars"), with_errors[_ALL_CLASSES]


def _table_2(texts_by_language: dict[str, list[Analysis]]) -> Table:
    documents_with = {language: Counter[str]() for language in texts_by_language}
    for language, analyses in texts_by_language.items():
        for analysis in analyses:
            documents_with[language].update(_wording(analysis) | _error_classes(analysis))
    features = _TABLE_2_WORDING + _TABLE_2_ERRORS
    rows = [[feature, *(counts[feature] for counts in documents_with.values())] for feature in features]
    return Table("table-2", "Table 2: documents in which each feature appears", ["feature", *documents_with], rows)


def _rates_of_the(texts_by_language: dict[str, list[Analysis]]) -> Table:
    rows = []
    for language, analyses in texts_by_language.items():
        uses = sum(form.lower() == "the" for analysis in analyses for form in analysis.tokens.forms)
        words = sum(analysis.word_count for analysis in analyses)
        rows.append([language, 1000 * uses / max(words, 1)])
    return Table("the", 'The word "the"', ["language", "per 1,000 words"], rows, "bars")


def _wording(analysis: Analysis) -> set[str]:
    """A text's words, and its pairs of neighbours, with either neighbour as a word or as a word class."""
    words = [form.lower() for form in analysis.tokens.forms]
    words_and_classes = [(word, _word_class(word, tag)) for word, tag in zip(words, analysis.tags, strict=True)]
    pairs = {" ".join(pair) for left, right in pairwise(words_and_classes) for pair in product(left, right)}
    return set(words) | pairs


def _word_class(word: str, tag: str) -> str:
    # The paper's tagger, Brill's, calls `one` a number even in `one must`, which is the paper's example.
    return "NUMBER" if word == "one" else _WORD_CLASSES.get(tag, tag)


def _error_classes(analysis: Analysis) -> set[str]:
    classes: set[str] = set()
    for finding in analysis.without_user_rules().findings:
        classes.update(rollups(finding.code, finding.detail))
        if (finding.code, finding.detail) == ("style.abbreviation", "Mr"):
            classes.add("Mr (no period)")
    return classes
