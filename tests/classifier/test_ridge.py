from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest
from classified import accuracy
from scipy import sparse
from scipy.sparse import linalg
from sklearn.linear_model import Ridge

import errmine
from errmine import ErrmineError, Recipe
from errmine.classifier import ridge
from errmine.features.arrays import one_hot


@pytest.mark.parametrize(("solver", "tolerance"), [(ridge.ExactSolver, 0.001), (ridge.IterativeSolver, 0.05)])
@pytest.mark.parametrize("left_out_every", [1000, 4])
def test_both_solvers_give_scikit_learns_ridge_on_the_documents_kept(solver, tolerance, left_out_every, monkeypatch):
    monkeypatch.setattr(ridge, "_ROWS_AT_ONCE", 50)
    chance = np.random.default_rng(0)
    values = chance.random((120, 300)) * (chance.random((120, 300)) < np.linspace(0.005, 0.2, 300)) / 3
    targets, corpus = one_hot(np.arange(120) % 3), chance.integers(2, size=120)
    weights, is_kept = chance.uniform(0.2, 1, 120), np.arange(1, 121) % left_out_every > 0
    regression = ridge.Regression(sparse.csr_array(values.astype(np.float32)), targets, corpus, 0.1 / weights)
    found = values.T @ solver(regression).dual(~is_kept)

    with_intercepts = np.hstack([values, np.sqrt(ridge._CORPUS_VARIANCE) * one_hot(corpus)])
    reference = Ridge(0.1, fit_intercept=False).fit(with_intercepts[is_kept], targets[is_kept], weights[is_kept])
    expected = reference.coef_.T[:300]
    assert np.linalg.norm(found - expected) < tolerance * np.linalg.norm(expected)


def test_a_large_corpus_is_trained_by_the_iterative_solver(analyses, unseen, monkeypatch):
    monkeypatch.setattr(ridge, "EXACT_UP_TO", 40)
    monkeypatch.delattr(ridge, "ExactSolver")
    with patch.object(linalg, "cg", wraps=linalg.cg) as conjugate_gradients:
        model = errmine.train(analyses)
    assert conjugate_gradients.call_count == ridge.IterativeSolver.folds + 1
    assert accuracy(model, unseen) >= 0.9


@pytest.mark.parametrize(("extra", "solver"), [(0, ridge.ExactSolver), (1, ridge.IterativeSolver)])
def test_the_size_of_the_corpus_chooses_the_solver(extra, solver, monkeypatch):
    monkeypatch.setattr(ridge.ExactSolver, "__init__", lambda *_: None)  # its matrix would take 400 MB
    size = ridge.EXACT_UP_TO + extra
    regression = ridge.Regression(
        sparse.eye_array(size).tocsr(), np.ones((size, 1)), np.zeros(size, int), np.ones(size)
    )
    assert isinstance(regression.solver(), solver)


def in_corpora(analyses, names):
    """Writers are dealt out among the corpora."""
    return [
        replace(analysis, document=replace(analysis.document, metadata={"corpus": names[at // 2 % len(names)]}))
        for at, analysis in enumerate(analyses)
    ]


def test_imitations_are_learned_from_but_never_measured_or_cited(analyses, unseen):
    texts = in_corpora(analyses, ["made", "made", "made", "exam", "forum"])
    texts = [text for text in texts if text.document.l1 != "Japanese" or text.document.metadata["corpus"] == "made"]
    model = errmine.train(texts, Recipe(imitations=("made",), calibrate_by="corpus", corpus_cap=3))
    assert model.usage.writers == {"French": 4, "Russian": 4, "Spanish": 4}
    assert (model.track_record.held_out, np.sum(model.track_record.texts)) == ("corpus", 24)
    assert accuracy(model, [analysis for analysis in unseen if analysis.document.l1 == "Japanese"]) > 0.8


def test_calibrating_by_corpus_shows_that_a_corpus_does_not_carry_over(analyses):
    """The second corpus has its languages' habits the other way round."""
    swapped = {"Spanish": "Russian", "Russian": "Spanish", "French": "Japanese", "Japanese": "French"}
    texts = [
        replace(text, document=replace(text.document, l1=swapped[text.document.l1]))
        if text.document.metadata["corpus"] == "odd"
        else text
        for text in in_corpora(analyses, ["usual", "odd"])
    ]
    held_out = errmine.train(texts, Recipe(calibrate_by="corpus")).estimator.held_out_
    assert np.mean(held_out.scores.argmax(axis=1) == held_out.language) < 0.1
    with pytest.raises(ErrmineError, match="two values of the `corpus` column"):
        errmine.train(analyses, Recipe(calibrate_by="corpus"))
