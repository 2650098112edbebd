from dataclasses import replace

import numpy as np
import pytest
from support import json_lines, run

import errmine
from errmine import Failure
from errmine.classifier.answers import Judge
from errmine.classifier.calibration import calibrate
from errmine.classifier.hierarchy import Hierarchy
from errmine.classifier.softmax import Softmax
from errmine.classifier.track_record import TrackRecord
from errmine.classifier.training import HeldOutScores
from errmine.experiments.questions import opening
from errmine.features.arrays import one_hot

LANGUAGES = np.array(["Czech", "French", "Italian", "Polish", "Russian", "Spanish", "Thai", "Turkish"])


def simulated(seed, size=4000):
    """Scores in which a writer's own language stands out, and so a little do its relatives."""
    chance = np.random.default_rng(seed)
    family = np.array([0, 1, 1, 0, 0, 1, 2, 3])
    language = chance.integers(len(LANGUAGES), size=size)
    scores = one_hot(language) + 0.6 * (family[language, None] == family) + chance.normal(size=(size, len(family)))
    return HeldOutScores("corpus", scores, language, np.ones(size), chance.integers(50, 600, size))


def fitted(strategy):
    hierarchy = Hierarchy(None, strategy, "trivial")
    hierarchy.set_classes(LANGUAGES)
    calibrate(hierarchy, simulated(0))
    return hierarchy


def test_pooling_a_familys_scores_beats_flat():
    new = simulated(1)
    top_down, flat = (
        fitted(name).predict_proba(new.scores)[one_hot(new.language) > 0] for name in ("top-down", "flat")
    )
    assert np.log(top_down).mean() > np.log(flat).mean() + 0.03


def test_the_track_record_holds_for_new_writers():
    hierarchy, old, new = fitted("top-down"), simulated(0), simulated(1)
    record = TrackRecord.of(old, hierarchy.predict_proba(old.scores))
    chances = hierarchy.predict_proba(new.scores)
    confidence, is_right = chances.max(axis=1), chances.argmax(axis=1) == new.language
    assert abs(confidence.mean() - is_right.mean()) < 0.03
    assert is_right[confidence >= record.sure_of_language].mean() > 0.77

    ahead = (chances * (chances > chances[one_hot(new.language) > 0][:, None])).sum(axis=1)
    assert 0.89 < np.mean(ahead[confidence < record.sure_of_language] < record.shortlist_mass) < 0.93

    rate = record.error_rate(250, 0.45)
    assert (rate.words, rate.confidence) == ((200, 400), (0.4, 0.55))
    assert rate.wrong / rate.texts == pytest.approx(0.53, abs=0.08)


def test_across_corpora_the_threshold_is_the_lowest_that_is_right_four_times_in_five():
    confidence = np.repeat([0.52, 0.585, 0.9], 100)
    is_wrong = np.arange(300) % 100 < np.repeat([60, 30, 5], 100)
    chances = np.column_stack([confidence, 1 - confidence])
    held_out = HeldOutScores("corpus", chances, is_wrong.astype(int), np.ones(300), np.full(300, 200))
    assert TrackRecord.of(held_out, chances).sure_of_language == 0.53
    assert TrackRecord.of(held_out._replace(unit="writer"), chances).sure_of_language == 0.7


@pytest.mark.parametrize(
    ("chances", "shift", "answer", "shortlist"),
    [
        ([0.75, 0.2, 0.05], 0, ("French", "Romance", ""), ["French", "Spanish"]),
        ([0.75, 0.2, 0.05], -5, (None, None, "none of these"), ["French", "Spanish"]),
        ([0.3, 0.5, 0.2], 0, (None, "Romance", "too close to call"), ["Spanish", "French", "Thai"]),
        ([0.3, 0.3, 0.4], 0, (None, None, "too close to call"), ["Thai", "French", "Spanish"]),
    ],
    ids=["a language", "low scores for all", "a family", "neither"],
)
def test_what_is_said_for_given_probabilities(chances, shift, answer, shortlist):
    hierarchy = Hierarchy(None, "flat", "trivial")
    hierarchy.set_classes(np.array(["French", "Spanish", "Thai"]))
    hierarchy.flat_ = Softmax(np.eye(3), np.zeros(3))
    judge = Judge(hierarchy, TrackRecord(least_score=-2), np.ones(3))
    (verdict,) = judge.verdicts(np.log([chances]) + shift, [None])
    assert (verdict.language, verdict.family, (verdict.reason or "").split(":")[0]) == answer
    assert verdict.shortlist == shortlist


def test_a_small_corpus_supports_only_a_small_ratio(model):
    assert model.track_record.ratio_limit <= 20


def test_candidates_that_do_not_fit_are_not_named(model, unseen):
    for analysis, p in zip(unseen, errmine.classify(unseen, model, languages=["es", "ru"]), strict=True):
        if analysis.document.l1 == "Japanese":
            assert (p.language, p.family) == (None, None)
            assert p.reason == "none of these: neither Russian nor Spanish fits well enough"
        if analysis.document.l1 == "Russian":
            assert p.language == "Russian" and p.shortlist == ["Russian"]


def test_a_language_that_the_model_lacks_is_seldom_given_another(analyses, unseen):
    model = errmine.train(analysis for analysis in analyses if analysis.document.l1 != "Japanese")
    strangers = [analysis for analysis in analyses if analysis.document.l1 == "Japanese"]
    assert np.mean([bool(p.language) for p in errmine.classify(strangers, model)]) <= 0.15
    known = [analysis for analysis in unseen if analysis.document.l1 != "Japanese"]
    assert np.mean([bool(p.language) for p in errmine.classify(known, model)]) >= 0.7


def test_no_probability_is_certain(model, unseen):
    for prediction in errmine.classify(unseen, model):
        assert all(0 < p < 1 for p in [*prediction.probabilities.values(), *prediction.family_probabilities.values()])


def test_a_writers_texts_are_judged_together(model, unseen):
    russian = [analysis for analysis in unseen if analysis.document.l1 == "Russian"][:2]
    short = [opening(analysis, 45) for analysis in russian]
    assert all(p.reason.startswith("too short") for p in errmine.classify(short, model))
    failure, together = errmine.classify([short[0], Failure("x", "bad"), short[1]], model, by="author", explain=True)
    assert (failure.id, together.id, together.language) == ("x", russian[0].document.author, "Russian")
    texts = {analysis.document.id: analysis.document.text for analysis in russian}
    assert all(texts[e.document][e.start : e.end] == e.quote for e in together.explanation.evidence)


def test_a_copy_or_a_foreign_text_adds_nothing_to_a_writers_evidence(model, unseen):
    essay = unseen[0]
    copy = replace(essay, document=replace(essay.document, id="copy"))
    foreign = replace(essay.document, id="es", text="El verano pasado fuimos con mis primos al pueblo. " * 9)
    (alone,) = errmine.classify([essay], model, by="author")
    assert list(errmine.classify([essay, copy, foreign], model, by="author")) == [alone]


def test_texts_without_an_author_stay_apart(model, unseen, caplog):
    texts = [replace(analysis, document=replace(analysis.document, id="1", author=None)) for analysis in unseen[:3]]
    assert list(errmine.classify(texts, model, by="author")) == list(errmine.classify(texts, model))
    assert "judged alone for having no `author`: 3" in caplog.text


def test_by_author_on_the_command_line(corpus_file, corpus):
    lines = json_lines(run("classify", corpus_file, "--by", "author", "-f", "jsonl").stdout)
    assert [line["id"] for line in lines] == list(dict.fromkeys(document.author for document in corpus))
    assert all(line["shortlist"] == list(line["probabilities"])[: len(line["shortlist"])] != [] for line in lines)
