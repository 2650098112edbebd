"""The papers' experiments: their designs, and the arithmetic of their tables."""

from dataclasses import replace

import numpy as np
import pytest
from made_up import analysis_of, counts_of

import errmine
from errmine import ErrmineError, Finding, Plan, Recipe
from errmine.evaluation.report import quietly
from errmine.experiments import family_methods, family_tasks
from errmine.experiments.family_design import ICLE_ELEVEN, FamilyDesign
from errmine.experiments.family_methods import Outcomes
from errmine.experiments.questions import normalized_errors, opening, with_errors_as_shares
from errmine.experiments.study import Study
from errmine.languages import bundled_languages


def study_of(sizes):
    """Texts of a few words, all different, in the given number for each language."""
    labels = [language for language, size in sizes.items() for _ in range(size)]
    texts = [analysis_of(f"{'x' * (at + 1)}/NN", l1=label) for at, label in enumerate(labels)]
    texts = [replace(text, document=replace(text.document, id=str(at))) for at, text in enumerate(texts)]
    return Study(texts, Recipe("koppel", min_writers=3), Plan(), bundled_languages(), quietly)


def design_of(languages):
    study = study_of(dict.fromkeys(languages, 3))
    return FamilyDesign.of(study.dataset(["words"]), study.random)


def test_languages_are_balanced_after_the_smallest_are_left_out():
    study = study_of({"Thai": 4, "French": 20, "Polish": 24, "Spanish": 30, "Czech": 6})
    sample = study.balanced(study.dataset(["words"]))
    assert sample.writers_by_language() == dict.fromkeys(["Czech", "French", "Polish", "Spanish"], 6)
    assert [text.document.l1 for text in study.analyses_of(sample)] == sample.labels.tolist()


def test_icles_eleven_languages_give_the_papers_sixteen_sets():
    design = design_of([*ICLE_ELEVEN, "Catalan"])
    assert len(set(map(frozenset, design.sets))) == 16 and "Catalan" not in design.note
    assert (design.language_chance, design.family_chance) == (1 / 9, 1 / 3)


def test_another_corpus_gives_its_largest_families():
    design = design_of(["Catalan", "French", "Italian", "Spanish", "Polish", "Russian", "German", "Arabic"])
    assert list(design.members) == ["Germanic", "Romance", "Slavic"]
    assert (len(design.sets), design.language_chance, design.family_chance) == (4, 1 / 6, 1 / 2)
    with pytest.raises(ErrmineError, match="two families or more"):
        design_of(["French", "Spanish"])


def test_the_three_tasks_of_section_4_2():
    design = design_of(ICLE_ELEVEN)
    tasks = family_tasks.draw_tasks(design, np.random.default_rng(0))
    family = bundled_languages().family
    assert [len({family(language) for (language,) in classes}) for classes in tasks["languages"]] == [1, 2, 3] * 3
    for classes in tasks["random families"]:
        assert list(map(len, classes)) == [4, 3, 4] and classes not in tasks["real families"]
        assert sorted(np.concatenate(classes)) == list(ICLE_ELEVEN)


def test_the_tables_of_sections_4_1_and_4_3():
    def right(pattern):
        return np.array([mark == "+" for mark in pattern])

    family = {"trivial": right("++------"), "standalone": right("-+++----"), "combined": right("+-------")}
    fixed = {"standalone": right("++++++++"), "trivial": right("++------"), "random": right("--+-----")}
    outcomes = {"basic": Outcomes(np.array(list("abccdefg")), right("++------"), family, fixed)}
    accuracy, effective = family_methods.family_tables(outcomes, design_of(ICLE_ELEVEN))
    assert accuracy.rows == [["basic", 2 / 8, 2 / 8, 3 / 8, 1 / 8, 4 / 8]]
    assert effective.rows[0][1:3] == pytest.approx([2 / 8 - 1 / 9, 2 / 8 - 1 / 3])
    reclassified, net_fix = family_methods.reclassification_tables(outcomes)
    assert reclassified.rows == [["basic", 2 / 8, 1, 2 / 8, 1 / 8]]
    assert [row[2:] for row in net_fix.rows] == [[6 / 8, 5, 0, 2 / 32], [0, 0, 0, 1], [-1 / 8, 1, 2, 1]]


def test_each_family_method_and_fix_is_really_tried():
    """The counts hardly show the language, so the methods must disagree on some texts."""
    study = replace(study_of(dict.fromkeys(["French", "Spanish", "Polish", "Russian"], 25)), plan=Plan(folds=2))
    pairs = np.random.default_rng(0).poisson(5 + 2 * np.eye(4, 12).repeat(25, axis=0))
    sample = replace(study.dataset(["words"]), counts=counts_of([100] * 100, {"pos-bigrams": pairs}))
    right = family_methods.outcomes_of(study, [sample], "grammatical")
    assert right.family["trivial"][right.language].all() and not right.family["standalone"][right.language].all()
    assert (right.fixed_language["random"] != right.language).any()


def test_the_normalised_experiment_removes_what_is_only_proficiency():
    """Both groups make the same two errors in equal shares, and one makes five times as many."""
    study = replace(study_of({"French": 10, "Polish": 10}), plan=Plan(folds=2))
    findings = [Finding(0, 1, "x", "y", code) for code in ("spelling.omission", "spelling.insertion")]
    study.analyses = [
        replace(text, findings=findings * (5 if at < 10 else 1)) for at, text in enumerate(study.analyses)
    ]
    assert normalized_errors(study).tables[0].rows[0] == ["errors alone", 1, 0.5]


def test_errors_as_shares_are_the_same_for_a_weak_writer_and_a_strong_one():
    counts = counts_of([100, 200, 50], {"koppel-errors": [[1, 3], [10, 30], [0, 0]], "words": [[7], [7], [7]]})
    assert with_errors_as_shares(counts).data.tolist() == [100, 25, 75, 7, 200, 50, 150, 7, 50, 7]


def test_an_opening_keeps_only_what_lies_in_it():
    findings = [("go", "goes", "grammar.agreement"), ("shee", "she", "spelling.doubled")]
    text = analysis_of("Yes/UH,/, he/PRP go/VB./. And/CC shee/PRP", findings, [(3, "add s", 1), (4, "delete", 1)])
    cut = opening(text, 3)
    assert (cut.tokens.forms, cut.tokens.sentence_starts, len(cut.tags)) == (["Yes", ",", "he", "go"], [0], 4)
    assert (cut.findings, cut.doubts) == (text.findings[:1], text.doubts[:1])
    assert opening(text, 99) == text


@pytest.fixture(scope="module")
def reports(analyses):
    names = ["koppel", "family", "normalized", "languages", "length"]
    return {name: errmine.experiment(name, analyses, plan=Plan(folds=2)) for name in names}


@pytest.mark.parametrize(
    ("name", "table", "column"),
    [
        ("koppel", "figure-1", "with errors"),
        ("family", "figure-1", "standalone"),
        ("family", "figure-3", "real families"),
        ("family", "figure-4", "standalone"),
        ("family", "learners", "accuracy"),
        ("normalized", "normalized-errors", "total errors"),
        ("languages", "languages", "accuracy"),
        ("length", "length", "accuracy"),
    ],
)
def test_experiments_learn(reports, name, table, column):
    assert 0.7 < reports[name].table(table).records()[-1][column] <= 1


def test_a_seed_repeats_an_experiment(analyses, reports):
    assert errmine.experiment("languages", analyses, plan=Plan(folds=2)) == reports["languages"]


def test_shorter_openings_are_harder(reports):
    shortest, *_, whole = reports["length"].table("length").records()
    assert shortest["words"] == 25 and shortest["accuracy"] < whole["accuracy"] and whole["chance"] == 1 / 4


def test_koppels_tables_show_the_invented_habits(analyses, reports):
    report = reports["koppel"]
    table_2 = {row["feature"]: row for row in report.table("table-2").records()}
    with_indeed = sum("Indeed" in text.document.text for text in analyses)
    assert (table_2["indeed"]["French"], table_2["indeed"]["Spanish"]) == (with_indeed, 0)
    assert table_2["undoubled consonant"]["Spanish"] > 10 > table_2["undoubled consonant"]["Russian"]
    rates = dict(report.table("the").rows)
    assert rates["Russian"] < 100 < rates["Spanish"] < 250
    errors_alone = report.table("figure-1").records()[0]
    assert errors_alone["without errors"] is None and 0.4 < errors_alone["with errors"] < report.headline["accuracy"]


def test_an_unknown_experiment_or_seed_is_named():
    with pytest.raises(ErrmineError, match="the experiment must be koppel, family"):
        errmine.experiment("kopel", [])
    with pytest.raises(ErrmineError, match="the seed must be from 0"):
        Plan(seed=-1)
