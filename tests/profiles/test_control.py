"""On simulated writers, `control` removes a planted confound and keeps a planted difference."""

import numpy as np
import pytest
from marked_corpora import marked, row

import errmine
from errmine import Design

# Both groups make the same spelling and preposition errors at any one level. Group A makes twice the article errors.
WEAKNESS = {"A2": 3.0, "B1": 1.5, "B2": 0.6}
LEVEL_SHARES = {"A": [0.6, 0.3, 0.1], "B": [0.1, 0.3, 0.6]}


def simulated(seed, as_score=False):
    chance, documents = np.random.default_rng(seed), []
    for group, shares in LEVEL_SHARES.items():
        for number in range(100):
            rank = chance.choice(3, p=shares)
            level = list(WEAKNESS)[rank]
            expected = WEAKNESS[level] * chance.gamma(8, 1 / 8) * np.array([1, 1, 2 if group == "A" else 1])
            errors = dict(zip(["undoubled", "preposition", "article"], chance.poisson(expected), strict=True))
            label = str(10 * rank + chance.integers(10)) if as_score else level
            documents.append(marked(f"{group}{number}", group, errors=errors, sentences=40, level=label))
    return list(errmine.gold(documents))


@pytest.mark.parametrize(("seed", "as_score"), [(0, False), (1, False), (2, True)])
def test_removes_the_confound_and_keeps_the_difference(seed, as_score):
    analyses = simulated(seed, as_score)
    plain, controlled = (errmine.profile(analyses, Design(control=c), examples=False) for c in (None, "level"))
    for code in ("spelling.undoubled", "grammar.preposition"):
        assert row(plain, "A", code).is_contrast and row(plain, "A", code).log_ratio > 0.7
        assert not row(controlled, "A", code).is_contrast and abs(row(controlled, "A", code).log_ratio) < 0.5
    article = row(controlled, "A", "grammar.article")
    assert article.is_contrast and article.log_ratio == pytest.approx(1, abs=0.45)
    assert article.log_ratio == pytest.approx(-row(controlled, "B", "grammar.article").log_ratio)
    assert article.per_1000_words == row(plain, "A", "grammar.article").per_1000_words
    assert len(controlled.strata) == (10 if as_score else 3)
    for found in controlled.rows:
        assert (found.per_1000_words - found.comparison_per_1000_words) * found.log_ratio >= 0


def test_only_shared_levels_are_compared(caplog):
    writers = [("A", "low", 9), ("A", "mid", 2), ("B", "mid", 2), ("B", "high", 0), ("C", "top", 1), ("A", "", 9)]
    documents = [
        marked(f"{n}", l1, errors={"undoubled": slips}, level=level) for n, (l1, level, slips) in enumerate(writers)
    ]
    profile = errmine.profile(errmine.gold(documents), Design(control="level"))
    assert row(profile, "A", "spelling.undoubled").log_ratio == pytest.approx(0)
    assert row(profile, "C", "spelling.undoubled").log_ratio is None and "C" not in profile.compared_with
    assert "share no `level` with their comparison: C" in caplog.text and "not compared: 1" in caplog.text
