"""Measure the classifier and the tagger, and repeat the papers' experiments."""

from typing import Literal

from errmine import labels
from errmine.api.tagging import Texts, analyze, readable
from errmine.classifier.recipe import Recipe
from errmine.evaluation.report import Plan, Progress, Report, quietly
from errmine.languages import Languages, bundled_languages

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
    """Cross-validates the classifier, or tests it on `test`; and scores the tagger where documents have edits."""
    from errmine.evaluation import evaluate as module

    plan, languages = plan or Plan(), languages or bundled_languages()
    corpus = readable(analyze(texts))
    if plan.group_by and test is None:
        corpus = labels.expecting(corpus, {plan.group_by: ()}, languages)
    held_out = None if test is None else readable(analyze(test))
    return module.evaluate(corpus, held_out, recipe or Recipe(), plan, languages, progress)


def experiment(
    name: Experiment,
    texts: Texts,
    recipe: Recipe | None = None,
    plan: Plan | None = None,
    *,
    languages: Languages | None = None,
    progress: Progress = quietly,
) -> Report:
    """One of the papers' experiments, or of Koppel's open questions."""
    from errmine.experiments import family, koppel, questions
    from errmine.experiments.study import Study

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
