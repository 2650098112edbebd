"""Measure the classifier and the tagger, and repeat the papers' experiments."""

from typing import Literal

from errmine.api.tagging import Texts, analyze, readable
from errmine.classifier.recipe import Recipe
from errmine.evaluation.report import Plan, Progress, Report, quietly
from errmine.languages import Languages, bundled_languages
from errmine.records import check_choice
from errmine.required_labels import require_labels

Experiment = Literal["koppel", "family", "normalized", "languages", "length"]


def evaluate(
    texts: Texts,
    recipe: Recipe | None = None,
    plan: Plan | None = None,
    *,
    test: Texts | None = None,
    languages: Languages | None = None,
    progress: Progress = quietly,
) -> Report:
    """Cross-validate the classifier, or test it on `test`. Also score the tagger on the documents that have edits."""
    from errmine.evaluation.evaluate import evaluate as evaluate_analyses

    plan, languages = plan or Plan(), languages or bundled_languages()
    corpus = readable(analyze(texts))
    if plan.group_by and test is None:
        corpus = require_labels(corpus, {plan.group_by: ()}, languages)
    test_corpus = None if test is None else readable(analyze(test))
    return evaluate_analyses(corpus, test_corpus, recipe or Recipe(), plan, languages, progress)


def experiment(
    name: Experiment,
    texts: Texts,
    recipe: Recipe | None = None,
    plan: Plan | None = None,
    *,
    languages: Languages | None = None,
    progress: Progress = quietly,
) -> Report:
    """Run one paper's experiments, or answer one of Koppel's open questions, on a labelled corpus."""
    from errmine.experiments import family, koppel, questions
    from errmine.experiments.study import Study

    check_choice("experiment", name, Experiment)
    run = {
        "koppel": koppel.run,
        "family": family.run,
        "normalized": questions.normalized_errors,
        "languages": questions.number_of_languages,
        "length": questions.text_length,
    }[name]
    analyses = list(readable(analyze(texts)))
    recipe = recipe or Recipe("koppel", "flat", "trivial")
    study = Study(analyses, recipe, plan or Plan(), languages or bundled_languages(), progress)
    report = run(study)
    report.notes += study.notes
    return report
