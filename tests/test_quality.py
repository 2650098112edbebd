"""Floors under the published figures, on the test writers of the real corpora."""

import pytest
from support import needs_corpora

import errmine
from benchmarks.scoring import score
from recipes import corpora

pytestmark = needs_corpora(*(f"{name}.jsonl.gz" for name in ("fce", "micusp", "realec", "toefl-spell", "wi")))
CACHED = errmine.Resources(cache=True)


def scored(corpus, measure, **settings):
    analyses = errmine.analyze(corpora.documents(corpus, "test"), errmine.Settings(**settings), CACHED)
    outputs = [{"id": a.document.id, "findings": [f.to_json() for f in a.findings]} for a in analyses]
    return score(measure, corpora.rows(corpus, "test"), outputs)


@pytest.mark.parametrize(("corpus", "floor"), [("fce", 0.86), ("realec", 0.62), ("toefl-spell", 0.82)])
def test_spelling(corpus, floor):
    assert scored(corpus, "spelling", only="spelling")["corrected"] >= floor


@pytest.mark.parametrize(("corpus", "floor"), [("fce", 0.64), ("wi", 0.60)])
def test_detection(corpus, floor):
    assert scored(corpus, "detection")["f05"] >= floor


def test_false_alarms_on_native_prose():
    figures = scored("micusp", "alarms")
    assert figures["spelling_per_1000_words"] <= 1.6
    assert figures["per_1000_words"] <= 3


def test_native_writers_are_not_called_foreign():
    answers = [p.language for p in errmine.classify(corpora.documents("micusp", "test"), resources=CACHED)]
    assert sum(answer not in (None, "English") for answer in answers) <= 0.05 * len(answers)


@pytest.mark.parametrize("source", [errmine.gold, lambda documents: errmine.analyze(documents, resources=CACHED)])
def test_profiles_find_the_known_contrasts(source):
    five = {"Spanish", "French", "Korean", "Russian", "Japanese"}
    profile = errmine.profile(source(document for document in corpora.documents("fce") if document.l1 in five))
    assert ("spelling", "undoubled consonant") in [(row.code, row.detail) for row in profile.distinctive("Spanish")]
    assert ("grammar.article", "") in [(row.code, row.detail) for row in profile.distinctive("Russian")]
