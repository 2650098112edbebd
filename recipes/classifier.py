"""Train the bundled classifier, and write its model card's table of languages: python -m recipes.classifier"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

import errmine
from errmine import Analysis, Recipe, Settings
from errmine.classifier.dataset import Dataset
from errmine.classifier.estimator import Classifier
from errmine.classifier.model import Model, counter_for
from errmine.classifier.ridge import ExactSolver, Regression, Solver
from errmine.classifier.storage import BUNDLED
from errmine.classifier.training import ScorerTraining
from errmine.classifier.tuning import Tuning
from errmine.features.arrays import Mask
from errmine.languages import bundled_languages
from recipes import classifier_data, corpora

# The cap keeps one corpus from deciding a language. It is not tuned: 200 does as well.
RECIPE = Recipe(corpus_cap=60, imitations=tuple(classifier_data.IMITATIONS), calibrate_by="corpus")
TUNING = Tuning.bundled(RECIPE.calibrate_by)
CARD = Path(__file__).parents[1] / "docs" / "model-card.md"
TABLE_HEADING = "| Language | Real | Model-labelled | Imitated | Recall | Recall, model-labelled |"
_ENOUGH_WRITERS = 20


def dataset_of(analyses: Sequence[Analysis], groups: Sequence[str] = RECIPE.groups) -> Dataset:
    """The texts' labels, and their counts of the features in these groups."""
    return Dataset.of(analyses, counter_for(groups, RECIPE.mask_names), bundled_languages())


def without_test_writers(dataset: Dataset) -> Dataset:
    """The part of a dataset that designs and constants may be chosen on."""
    is_test = np.array([corpora.split_of(document.writer) == "test" for document in dataset.documents])
    return dataset.take(~is_test | dataset.rows(RECIPE).is_imitation)


def training_of(
    dataset: Dataset, tuning: Tuning = TUNING, make_solver: Callable[[Regression], Solver] = ExactSolver
) -> ScorerTraining:
    """The recipe's regression. It is solved exactly, which takes more memory than `errmine.train` allows itself."""
    return ScorerTraining(dataset.counts, dataset.rows(RECIPE), tuning, RECIPE.calibrate_by, make_solver)


def log_loss(estimator: Classifier) -> float:
    """The mean negative log probability of the right language, over the texts that were held out to calibrate."""
    held_out = estimator.held_out_
    assert held_out
    chances = estimator.hierarchy_.predict_proba(held_out.scores)
    return float(-np.log(chances[np.arange(len(chances)), held_out.language]).mean())


def language_table(model: Model, dataset: Dataset) -> Iterator[str]:
    """Each language's writers, and its recall with each real corpus left out in turn."""
    held_out = model.estimator.held_out_
    assert held_out
    is_imitation = dataset.rows(RECIPE).is_imitation
    is_model_labelled = dataset.column("corpus") == classifier_data.MODEL_LABELLED
    is_published = ~is_imitation & ~is_model_labelled
    is_right = np.zeros(len(dataset), bool)
    is_right[~is_imitation] = model.estimator.hierarchy_.predict(held_out.scores) == dataset.labels[~is_imitation]

    def writers(rows: Mask) -> int:
        return len(set(dataset.writers[rows]))

    def recall(rows: Mask) -> str:
        return f"{is_right[rows].mean():.2f}" if writers(rows) >= _ENOUGH_WRITERS else "too few to tell"

    yield TABLE_HEADING
    yield "|---" * (TABLE_HEADING.count("|") - 1) + "|"
    for language in model.languages:
        speaks = dataset.labels == language
        sizes = [str(writers(speaks & source)) for source in (is_published, is_model_labelled, is_imitation)]
        recalls = [recall(speaks & source) for source in (is_published, is_model_labelled)]
        yield f"| {' | '.join([language, *sizes, *recalls])} |"


def main() -> None:
    dataset = dataset_of(classifier_data.analyses())
    estimator = dataset.estimator(RECIPE).fit_without(training_of(dataset), left_out=np.zeros(len(dataset), bool))
    model = Model.around(estimator, dataset, RECIPE, Settings()).with_usage(dataset, RECIPE)
    errmine.save_model(model, BUNDLED, force=True)
    prose, _, _ = CARD.read_text(encoding="utf-8").partition(TABLE_HEADING)  # the table ends the page
    CARD.write_text(prose + "\n".join(language_table(model, dataset)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
