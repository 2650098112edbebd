"""The search for the classifier's constants follows slopes that are worked out by hand, so they are checked here."""

from dataclasses import replace

import numpy as np
import pytest

from errmine.classifier import softmax
from errmine.classifier.tuning import Tuning
from recipes.classifier import RECIPE, dataset_of
from recipes.classifier_objective import Objective, value_of, with_values
from recipes.classifier_tuning import CONSTANTS

CORPORA = ["imitations", "exam", "imitations", "forum", "letters"]


def test_the_slopes_are_those_of_the_loss(analyses, monkeypatch):
    monkeypatch.setattr(softmax, "_FACTOR_PENALTY", 0)  # the slopes ignore it, and it tells on so few texts
    chance = np.random.default_rng(0)
    languages = [analysis.document.l1 for analysis in analyses]
    texts = []
    for at, analysis in enumerate(analyses):
        # With some labels wrong, the loss is far enough from 0 to have slopes.
        l1 = str(chance.choice(languages)) if at % 3 == 0 else analysis.document.l1
        document = replace(analysis.document, l1=l1, metadata={"corpus": CORPORA[at % len(CORPORA)]})
        texts.append(replace(analysis, document=document))
    tuning = Tuning({"words": 0.5, "phrases": 0.3}, {"pos": 0.2}, 0.1, 0.3, 1.3, 0.6, evening=0.01)
    objective = Objective(dataset_of(texts, tuning.groups), RECIPE, tuning, CONSTANTS)
    _, slopes = objective(tuning)

    def loss_at(parameter, step):
        return objective(with_values(tuning, {parameter: value_of(tuning, parameter) * np.exp(step)}))[0]

    measured = [(loss_at(parameter, 0.05) - loss_at(parameter, -0.05)) / 0.1 for parameter in objective.parameters]
    assert abs(slopes).max() > 0.02
    assert slopes == pytest.approx(measured, rel=0.1, abs=0.003)
