"""Choose the classifier's feature weights and other constants: python -m recipes.classifier_tuning

The search lowers the log-loss of real texts whose corpus is left out. It starts from the weights in the table of
feature groups, and needs about 8 GB of memory. No test writer is used.
"""

import json
from dataclasses import asdict, replace

import numpy as np

from errmine import Recipe, lexicons
from errmine.classifier.dataset import Dataset
from errmine.classifier.training import ScorerTraining
from errmine.classifier.tuning import Tuning
from errmine.features.groups import GROUPS, TUNED_FILE
from recipes import classifier_data
from recipes.classifier import RECIPE, dataset_of, log_loss, without_test_writers
from recipes.classifier_objective import CONSTANTS, Objective, Parameter, value_of, with_values

START = Tuning(
    presence={name: group.presence for name, group in GROUPS.items() if group.presence},
    rates={name: group.rate for name, group in GROUPS.items() if group.rate},
    penalty=0.05,
    imitation_penalty=0.15,
    imitation_target=1.3,
    mix_removed=0.65,
    evening=0.25,
)
ROUNDS = 7
# Steps are in the logarithm of a value. A step grows while the slope keeps its sign, and shrinks when that changes.
FIRST_STEP = 0.5
FIRST_STEP_OF = {"imitation_target": 0.1, "mix_removed": 0.1, "evening": 0.2}
GROWTH, SHRINKAGE = 1.15, 0.5
# A group whose weight falls below this share of its first one is dropped, which saves the time of counting it.
LEAST_SHARE_KEPT = 0.1
WRITER_PENALTIES = (0.01, 0.03, 0.1, 0.3)
NEAR_TIE = 0.005  # in log-loss
MIN_FCE_WRITERS = 20


def across_corpora(dataset: Dataset) -> Tuning:
    """The best constants that resilient backpropagation (Rprop) finds. It uses only the sign of each slope."""
    objective = Objective(dataset, RECIPE, START)
    parameters = objective.parameters
    logs = np.log([value_of(START, parameter) for parameter in parameters])
    steps = np.array([FIRST_STEP_OF.get(parameter.field, FIRST_STEP) for parameter in parameters])
    last_signs = np.zeros(len(parameters))
    tried: list[tuple[float, Tuning]] = []
    for number in range(ROUNDS):
        tuning = with_values(START, dict(zip(parameters, np.exp(logs).tolist(), strict=True)))
        loss, slopes = objective(tuning)
        print(f"round {number}: log-loss {loss:.4f}", flush=True)
        tried.append((loss, tuning))
        signs = np.sign(slopes)
        steps *= np.select([signs * last_signs > 0, signs * last_signs < 0], [GROWTH, SHRINKAGE], 1)
        logs -= signs * steps
        last_signs = signs
    _, best = min(tried, key=lambda pair: pair[0])
    return with_values(best, {parameter: _tidied(best, parameter) for parameter in parameters})


def within_a_corpus(dataset: Dataset, tuning: Tuning) -> Tuning:
    """The same feature weights, with the penalty that suits new writers of FCE."""
    fce = dataset.take(dataset.column("corpus") == "fce").with_enough_writers(MIN_FCE_WRITERS)
    recipe = Recipe()

    def loss(candidate: Tuning) -> float:
        training = ScorerTraining(fce.counts, fce.rows(recipe), candidate, "writer")
        estimator = fce.estimator(recipe).fit_without(training, np.zeros(len(fce), bool))
        result = log_loss(estimator)
        print(f"FCE, penalty {candidate.penalty}: log-loss {result:.4f}", flush=True)
        return result

    plain = replace(tuning, mix_removed=0, evening=0)
    losses = {penalty: loss(replace(plain, penalty=penalty)) for penalty in WRITER_PENALTIES}
    # The solver for large corpora needs fewer steps with a higher penalty, so that wins a near tie.
    best = [penalty for penalty in losses if losses[penalty] < min(losses.values()) + NEAR_TIE]
    return replace(plain, penalty=max(best))


def _tidied(tuning: Tuning, parameter: Parameter) -> float:
    """A value to three digits, or 0 for a group that is not worth keeping."""
    value = value_of(tuning, parameter)
    is_dropped = parameter.group and value < LEAST_SHARE_KEPT * value_of(START, parameter)
    return 0 if is_dropped else float(f"{value:.3g}")


def main() -> None:
    dataset = without_test_writers(dataset_of(classifier_data.analyses(), START.groups))
    by_corpus = across_corpora(dataset)
    chosen = {"presence": by_corpus.presence, "rates": by_corpus.rates}
    for unit, tuning in (("corpus", by_corpus), ("writer", within_a_corpus(dataset, by_corpus))):
        chosen[unit] = {name: value for name, value in asdict(tuning).items() if name in CONSTANTS}
    (lexicons.FOLDER / TUNED_FILE).write_text(json.dumps(chosen, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
