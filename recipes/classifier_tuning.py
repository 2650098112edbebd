"""Choose the classifier's feature weights and other constants: python -m recipes.classifier_tuning

One search lowers the log-loss of real texts whose corpus is left out, for models that are calibrated by corpus.
Another lowers that of FCE's held-out writers, for models that are calibrated by writer. No test writer is used.
It needs about 8 GB of memory.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np

from errmine import Recipe
from errmine.classifier.dataset import Dataset
from errmine.classifier.tuning import TUNED_FILE, Tuning
from errmine.features.groups import PRESENCE, RATES
from recipes import classifier_data
from recipes.classifier import RECIPE, dataset_of, without_test_writers
from recipes.classifier_objective import Objective, value_of, with_values

START = Tuning(
    PRESENCE, RATES, penalty=0.05, imitation_penalty=0.15, imitation_target=1.3, mix_removed=0.65, evening=0.25
)
CONSTANTS = ("penalty", "imitation_penalty", "imitation_target", "mix_removed", "evening")
ROUNDS = 7
# Steps are in the logarithm of a value. A step grows while the slope keeps its sign, and shrinks when that changes.
FIRST_STEP = 0.5
FIRST_STEP_OF = {"imitation_target": 0.1, "mix_removed": 0.1, "evening": 0.2}
GROWTH, SHRINKAGE = 1.15, 0.5
LEAST_WRITER_PENALTY = 0.05  # less gains next to nothing, and slows the solver for large corpora
MIN_FCE_WRITERS = 20


def search(dataset: Dataset, recipe: Recipe, start: Tuning, constants: Sequence[str]) -> Tuning:
    """The best values that resilient backpropagation (Rprop) finds. It uses only the sign of each slope."""
    objective = Objective(dataset, recipe, start, constants)
    parameters = objective.parameters
    logs = np.log([value_of(start, parameter) for parameter in parameters])
    steps = np.array([FIRST_STEP_OF.get(parameter.field, FIRST_STEP) for parameter in parameters])
    last_signs = np.zeros(len(parameters))
    tried: list[tuple[float, Tuning]] = []
    for number in range(ROUNDS):
        tuning = with_values(start, dict(zip(parameters, np.exp(logs).tolist(), strict=True)))
        loss, slopes = objective(tuning)
        print(f"by {recipe.calibrate_by}, round {number}: log-loss {loss:.4f}", flush=True)
        tried.append((loss, tuning))
        signs = np.sign(slopes)
        steps *= np.select([signs * last_signs > 0, signs * last_signs < 0], [GROWTH, SHRINKAGE], 1)
        logs -= signs * steps
        last_signs = signs
    _, best = min(tried, key=lambda pair: pair[0])
    return with_values(best, {parameter: float(f"{value_of(best, parameter):.3g}") for parameter in parameters})


def by_writer(dataset: Dataset) -> Tuning:
    """The values that suit new writers of one corpus. What evens out corpora has no part there."""
    fce = dataset.take(dataset.column("corpus") == "fce").with_enough_writers(MIN_FCE_WRITERS)
    best = search(fce, Recipe(), replace(START, mix_removed=0, evening=0), ["penalty"])
    return replace(best, penalty=max(best.penalty, LEAST_WRITER_PENALTY))


def main() -> None:
    dataset = without_test_writers(dataset_of(classifier_data.analyses()))
    chosen = {"corpus": asdict(search(dataset, RECIPE, START, CONSTANTS)), "writer": asdict(by_writer(dataset))}
    TUNED_FILE.write_text(json.dumps(chosen, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
