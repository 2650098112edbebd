"""What the bundled classifier's parts are worth: python -m benchmarks.classifier_design [parts] [lacking]

`parts` trains it again without each kind of feature or text, and with the solver for large corpora. It uses no test
writer, so its figures may be used to choose. `lacking` leaves out each language in turn.
"""

import sys
from collections.abc import Iterator

import numpy as np

from benchmarks.harness import print_table
from benchmarks.left_out import Trainer, judged, mean
from errmine.classifier.dataset import Dataset
from errmine.classifier.model import Model
from errmine.classifier.ridge import IterativeSolver
from errmine.features.groups import GROUPS
from recipes import classifier_data
from recipes.classifier import RECIPE, TUNING, dataset_of, log_loss, training_of, without_test_writers

ABLATIONS = {
    "orthographic types": ["spelling"],
    "grammar flags and doubts": ["grammar", "doubts"],
    "both": ["spelling", "grammar", "doubts"],
}


def parts(whole: Dataset) -> Iterator[list[object]]:
    """Accuracy and log-loss with each corpus left out, for the recipe and without each of its parts."""
    dataset = without_test_writers(whole)
    corpus = dataset.column("corpus")
    is_imitation, nothing = dataset.rows(RECIPE).is_imitation, np.zeros(len(dataset), bool)
    is_published = corpus[~is_imitation] != classifier_data.MODEL_LABELLED

    def row(name: str, model: Model) -> list[object]:
        held_out = model.estimator.held_out_
        assert held_out
        chances = model.estimator.hierarchy_.predict_proba(held_out.scores)
        is_right = chances.argmax(axis=1) == held_out.language
        return [name, is_right[is_published].mean(), is_right[~is_published].mean(), log_loss(model.estimator)]

    trainer = Trainer(dataset)
    yield row("The recipe", trainer.without(nothing))
    yield row("Without the fluent imitations", trainer.without(corpus == "fluent-imitations"))
    del trainer
    for name, kinds in ABLATIONS.items():
        groups = [group for group in RECIPE.groups if GROUPS[group].kind not in kinds]
        yield row(f"Without {name}", Trainer(dataset, training_of(dataset, TUNING.with_only(groups))).without(nothing))
    iterative = training_of(dataset, make_solver=IterativeSolver)
    yield row("With the solver for large corpora", Trainer(dataset, iterative).without(nothing))


def lacking(dataset: Dataset) -> Iterator[list[object]]:
    """How many of a language's real texts are given a language by a model that lacks theirs."""
    trainer, is_real = Trainer(dataset), ~dataset.rows(RECIPE).is_imitation
    everyone: list[bool] = []
    for language in np.unique(dataset.labels[is_real]):
        speaks = dataset.labels == language
        results = judged(trainer.without(speaks), dataset.take(speaks & is_real))
        are_named = [bool(result.prediction.language) for result in results]
        everyone += are_named
        yield [language, len(are_named), mean(are_named)]
    yield ["All", len(everyone), mean(everyone)]


def main(dataset: Dataset, chosen: list[str]) -> None:
    if "parts" in chosen:
        print_table(["Each corpus left out", "Publishers' labels", "Model labels", "Log-loss"], parts(dataset))
    if "lacking" in chosen:
        print_table(["Language left out", "Texts", "Given a language"], lacking(dataset))


if __name__ == "__main__":
    main(dataset_of(classifier_data.analyses()), sys.argv[1:] or ["parts", "lacking"])
