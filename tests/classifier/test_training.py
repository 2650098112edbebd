"""The parts of the first stage, on numbers whose right results are known."""

import json
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from errmine import Recipe
from errmine.classifier.calibration import calibrate
from errmine.classifier.hierarchy import Hierarchy
from errmine.classifier.rows import Rows
from errmine.classifier.scorer import Coefficients
from errmine.classifier.training import (
    HeldOutScores,
    ScorerTraining,
    evening_factors,
    measure_resemblance,
    reference_shares,
    regression_for,
)
from errmine.classifier.tuning import TUNED_FILE, Tuning
from errmine.features.arrays import one_hot
from errmine.features.groups import PRESENCE
from recipes.classifier import dataset_of

ROWS = Rows.of(
    languages=["Czech", "Thai", "Czech", "Czech", "Thai"],
    corpora=["made", "made", "exam", "exam", "exam"],
    weights=[1, 1, 0.5, 0.5, 1],
    is_imitation=[True, True, False, False, False],
)


def test_rounded_coefficients_keep_small_rows_as_well_as_large_ones():
    exact = np.random.default_rng(0).normal(size=(400, 5)) * np.logspace(-6, 1, 400)[:, None]
    exact[7] = 0
    rounded = Coefficients.rounded(exact)
    assert rounded.levels.dtype == np.int8
    assert (abs(rounded.rows(slice(None)) - exact).max(axis=1) <= abs(exact).max(axis=1) / 250).all()


def test_a_text_scores_the_same_bits_alone_as_in_a_large_batch():
    coefficients = Coefficients.rounded(np.random.default_rng(0).normal(size=(400, 5)))
    vectors = sparse.random_array((50, 400), density=0.05, format="csr", dtype=np.float32, random_state=0)
    alone = np.vstack([coefficients.applied_to(vectors[[row]]) for row in range(50)])
    assert np.array_equal(alone, coefficients.applied_to(vectors))


def test_imitations_and_corpora_shape_the_regression():
    tuning = Tuning({}, {}, penalty=0.1, imitation_penalty=0.7, imitation_target=2, mix_removed=0.5, evening=0)
    regression = regression_for(sparse.csr_array((5, 1)), ROWS, tuning, "corpus")
    expected = [[1.5, -0.5], [-0.5, 1.5], [0.75, -0.25], [0.75, -0.25], [-0.25, 0.75]]
    assert regression.targets == pytest.approx(np.array(expected))
    assert regression.noise == pytest.approx([0.7, 0.7, 0.2, 0.2, 0.1])
    assert len(set(regression.corpus)) == 1
    assert len(set(regression_for(sparse.csr_array((5, 1)), ROWS, tuning, "writer").corpus)) == 2
    assert reference_shares(ROWS).tolist() == [0.5, 0.5, 0, 0, 0]


def test_a_language_whose_scores_vary_among_other_writers_is_scaled_down():
    scores = np.array([[9.0, 1], [9, -1], [4, 9], [-4, 9]])
    factors = evening_factors(scores, np.array([0, 0, 1, 1]), np.ones(4), power=0.5)
    assert factors[0] / factors[1] == pytest.approx(0.5)


def test_resemblance_comes_from_held_out_imitations_alone():
    language = np.arange(30) % 3
    rows = Rows.of(language, is_imitation=np.arange(30) < 24)
    typical = np.array([[1, 0.4, 0], [0.4, 1, -0.2], [0, -0.2, 1]])

    def scores_without(left_out):
        assert left_out[~rows.is_imitation].all()
        return np.where((left_out & rows.is_imitation)[:, None], typical[language], 99)

    expected = np.array([[0, 1, 0], [1, 0, -0.5], [0, -0.5, 0]])
    assert measure_resemblance(rows, scores_without) == pytest.approx(expected)
    assert measure_resemblance(Rows.of(language), scores_without) is None


def test_languages_of_two_families_pool_their_scores_if_they_resemble_each_other():
    chance = np.random.default_rng(0)
    resemblance = np.array([[0, 1, 0], [1, 0, 0], [0, 0, 0]])
    language = chance.integers(3, size=1000)
    scores = one_hot(language) + resemblance[language] / 2 + chance.normal(size=(1000, 3))
    hierarchy = Hierarchy(None, "top-down", "trivial")
    hierarchy.set_classes(np.array(["Japanese", "Korean", "Turkish"]))
    calibrate(hierarchy, HeldOutScores("corpus", scores, language, np.ones(1000), np.ones(1000), resemblance))
    ((_, korean, turkish),) = hierarchy.predict_proba(np.array([[2.0, 0, 0]]))
    assert korean > 1.5 * turkish


@pytest.mark.parametrize("unit", ["writer", "corpus"])
def test_the_tuned_weights_are_those_that_training_uses(unit):
    tuning = Tuning.bundled(unit)
    tuned = json.loads(TUNED_FILE.read_bytes())[unit]
    assert tuning.presence.items() >= tuned["presence"].items() and tuning.rates.items() >= tuned["rates"].items()
    assert tuning.with_only(["phrases"]) == replace(tuning, presence={"phrases": tuning.presence["phrases"]}, rates={})


def test_a_new_group_has_the_tables_weight_until_it_is_tuned(monkeypatch):
    monkeypatch.setitem(PRESENCE, "rhymes", 0.07)
    assert Tuning.bundled("writer").presence["rhymes"] == 0.07


def test_the_final_scorer_is_evened_as_the_held_out_scores_are(analyses):
    dataset = dataset_of(analyses)
    rows, nobody = dataset.rows(Recipe()), np.zeros(len(dataset), bool)
    (plain, plain_held_out), (even, even_held_out) = (
        ScorerTraining(dataset.counts, rows, replace(Tuning.bundled("writer"), evening=power), "writer").fit(nobody)
        for power in (0, 3)
    )
    factors = even_held_out.scores[0] / plain_held_out.scores[0]
    assert np.ptp(factors) > 0.1
    evened, unevened = even.transform(dataset.counts), plain.transform(dataset.counts)
    rounding = 0.02  # each scorer's coefficients are rounded to 8 bits
    assert evened == pytest.approx(unevened * factors, abs=rounding)
    assert np.abs(evened - unevened).max() > 5 * rounding


def test_a_short_text_is_trusted_less_but_a_long_one_no_more(model):
    scorer = model.estimator.features_
    words = scorer.usual_length * np.array([0.25, 1, 4])
    assert scorer.trust(words, np.zeros(3)).ravel() == pytest.approx([0.574, 1, 1], abs=0.001)


def test_the_cap_shares_out_a_languages_weight_in_real_corpora_only(analyses):
    spanish = [analysis for analysis in analyses if analysis.document.l1 == "Spanish"][:10]
    texts = [
        replace(analysis, document=replace(analysis.document, metadata={"corpus": corpus}))
        for analysis, corpus in zip(spanish, ["made"] * 5 + ["exam"] * 4 + ["forum"], strict=True)
    ]
    rows = dataset_of(texts).rows(Recipe(corpus_cap=2, imitations=("made",)))
    assert rows.weights.tolist() == [1] * 5 + [0.5] * 4 + [1]
