"""The bundled model as `python -m recipes.classifier` writes it."""

import re
from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest
from support import ESSAYS, ROOT

import errmine
from errmine.classifier.origin import tagger_version
from errmine.classifier.scorer import Coefficients
from errmine.render.prediction_words import WARNING

CARD = (ROOT / "docs" / "model-card.md").read_text()
# Written for this test, with each language's well-known habits.
IMITATED = {
    "Spanish": "I am agree with this idea, because is very important for the people. When I had twelve years my "
    "fathers took me to a especial school, and there I knew a lot of friends. The teachers explained us all with "
    "pacience. For this reason I think that is necesary study in a confortable place, in wich the childrens can enjoy "
    "of their free time. In the other hand, depends of the money that have each family.",
    "Chinese": "With the development of the society, more and more college student choose to do part-time job. As far "
    "as I am concerned, it can not only broaden our horizon, but also improve our ability. Although it will cost some "
    "time, but we can learn many knowledge from it. What's more, our parents work very hard, we should reduce their "
    "burden. In a word, every coin has two sides, we should study hard and make our life more colorful.",
    "German": "Since three years I am living in a small town, in which it gives not many possibilities for young "
    "people. I think, that this is a big problem, because the most of them have to drive with the bus to the next "
    "city. Furthermore you become no informations about the actual events. Therefore I am of the opinion, that the "
    "politicians should make something against it. Otherwise also the last pupils will leave us in the next time.",
}


def test_it_was_trained_with_the_tagger_that_it_ships_with():
    assert errmine.load_model().origin.tagger == tagger_version()


def test_the_card_lists_its_27_languages_and_has_the_reports_warning():
    listed = re.findall(r"^\| (\w+) \| \d+ \|", CARD, re.MULTILINE)
    assert listed == errmine.load_model().languages and len(listed) == 27
    assert WARNING in " ".join(CARD.replace("**", "").split())


@pytest.mark.parametrize("language", IMITATED)
def test_plain_habits_are_recognised(language):
    (prediction,) = errmine.classify([IMITATED[language]])
    assert next(iter(prediction.probabilities)) == language == prediction.shortlist[0]


def test_an_unrelated_writer_is_not_forced_into_the_candidates():
    (prediction,) = errmine.classify([IMITATED["Chinese"]], languages=["es", "pl"])
    assert prediction.language is None and "neither Polish nor Spanish fits" in prediction.reason


def test_its_evidence_has_real_writers_behind_it():
    (prediction,) = errmine.classify(errmine.read(ESSAYS / "holiday.txt"), explain=True)
    assert errmine.load_model().track_record.held_out == "corpus"
    assert any(evidence.among_writers for evidence in prediction.explanation.evidence)


@pytest.mark.parametrize("fault", ["zeroed", "shuffled"])
def test_the_habits_are_recognised_by_its_weights_and_not_by_luck(fault):
    model = deepcopy(errmine.load_model())
    scorer = model.estimator.features_
    levels, steps = scorer.coefficients.levels, scorer.coefficients.steps
    order = np.random.default_rng(0).permutation(len(levels))
    broken = Coefficients(levels[order], steps[order] if fault == "shuffled" else 0 * steps)
    model.estimator.features_ = replace(scorer, coefficients=broken)
    for language, text in IMITATED.items():
        (intact,), (spoilt,) = errmine.classify([text]), errmine.classify([text], model)
        assert intact.probabilities[language] > 0.5 > spoilt.probabilities[language]
