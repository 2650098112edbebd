import hashlib
import math
import re
from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser
from support import ESSAYS, run

import errmine
from errmine import Recipe
from errmine.classifier.attribution import attribute
from errmine.classifier.evidence import TOPIC, UNSUPPORTED
from errmine.features.view import View
from errmine.render import prediction_words, text_predictions
from errmine.render.terminal import Terminal


@pytest.fixture(scope="module")
def explained(model, unseen):
    return list(zip(unseen[::3], errmine.classify(unseen[::3], model, explain=True), strict=True))


def test_the_parts_add_up_to_the_ratio(explained, model):
    for _, prediction in explained:
        explanation = prediction.explanation
        total = sum(evidence.weight for evidence in explanation.evidence) + sum(explanation.rest.values())
        assert total == pytest.approx(explanation.log_odds, abs=1e-6)
        assert math.exp(total) == pytest.approx(explanation.likelihood_ratio, rel=0.01)
        assert explanation.likelihood_ratio <= model.track_record.ratio_limit
        assert 0 < explanation.topic_share < 1 and TOPIC in explanation.rest
    assert any(UNSUPPORTED in prediction.explanation.rest for _, prediction in explained)


@pytest.mark.parametrize("recipe", [Recipe(), Recipe(family_method="standalone"), Recipe("extended")], ids=str)
def test_the_features_contributions_are_all_that_the_text_changes(analyses, unseen, recipe):
    """What they leave over is the same for every text, so no share is lost in the baseline."""
    model = errmine.train(analyses, recipe)
    if recipe.preset == "errmine":
        model.estimator.features_ = replace(model.estimator.features_, usual_length=1, usual_novelty=1)
    baselines = []
    for analysis in unseen[::7]:
        counts = model.counter.transform([analysis])
        log_odds, contributions = attribute(model.estimator, [View(analysis, True)], counts, "Spanish", "Russian")
        baselines.append(log_odds - sum(contribution.weight for contribution in contributions))
    assert max(baselines) - min(baselines) < 0.05


def test_evidence_is_placed_in_its_text_and_sentence(explained):
    for analysis, prediction in explained:
        text = analysis.document.text
        flagged = {(finding.start, finding.end, finding.suggestion) for finding in analysis.errors}
        assert prediction.explanation.evidence
        for evidence in prediction.explanation.evidence:
            assert text[evidence.start : evidence.end] == evidence.quote
            assert text.startswith(evidence.sentence, evidence.sentence_start) and evidence.sentence.endswith(".")
            if evidence.kind == "construction":
                assert re.search(r"\w\w", evidence.quote) and "." not in evidence.quote
            else:
                assert (evidence.start, evidence.end, evidence.correction) in flagged


def test_an_error_comes_first_with_its_count_among_training_writers(model, analyses, unseen):
    essay = next(analysis for analysis in unseen if "cuality" in analysis.document.text)
    (prediction,) = errmine.classify([essay], model, languages=["es", "ru"], explain=True)
    assert prediction.explanation.evidence[0].kind != "construction"
    slips = [evidence for evidence in prediction.explanation.evidence if evidence.kind == "spelling"]
    assert len(slips) >= 2  # which ones depends on their weights, since only the five strongest errors are cited
    for slip in slips:
        (finding,) = [finding for finding in essay.errors if finding.start == slip.start]
        kind = finding.code, finding.detail
        users = {one.document.author for one in analyses if kind in {(f.code, f.detail) for f in one.errors}}
        assert (slip.correction, slip.weight > 0) == (finding.suggestion, True)
        shares = {language: (share.writers, share.of) for language, share in slip.among_writers.items()}
        assert shares == {"Spanish": (len(users), 10), "Russian": (0, 10)}


def test_the_terminal_never_shows_certainty(explained):
    shown = "".join(text_predictions.predictions([prediction for _, prediction in explained], Terminal()))
    assert ">99%" in shown and "100%" not in shown
    assert "training writers" in shown and "Topic words carry" in shown


def test_the_report_identifies_its_text_and_model(model, unseen, tmp_path):
    text = unseen[0].document.text + " <script>alert(1)</script>"
    (tmp_path / "a.txt").write_text(text)
    errmine.save_model(model, tmp_path / "m.errmine")
    run("classify", tmp_path / "a.txt", ESSAYS, "--model", tmp_path / "m.errmine", "-o", tmp_path / "report.html")
    page = LexborHTMLParser((tmp_path / "report.html").read_text())
    report, *others = page.css("article")
    assert len(others) == len(list(ESSAYS.iterdir())) and not page.css("script")
    for name in ("a.txt", "m.errmine"):
        assert hashlib.sha256((tmp_path / name).read_bytes()).hexdigest() in report.text()
    assert "held-out texts of" in report.text() and "none about nationality" in report.text()
    quoted = report.css_first("blockquote")
    assert len(quoted.css("mark")) == len(report.css("tr[id]")) > 0
    quoted.strip_tags(["sup"])
    assert quoted.text() == text


@pytest.mark.parametrize("preset", ["errmine", "koppel"])
def test_texts_with_next_to_nothing_in_them_can_be_explained(analyses, preset):
    texts = ["?", "Pablo", "a", "... !", "I dont", "the\n\nthe"]
    predictions = errmine.classify(texts, errmine.train(analyses, Recipe(preset)), explain=True)
    assert [prediction.reason[:9] for prediction in predictions if prediction.explanation] == ["too short"] * len(texts)


def test_a_ratio_that_was_cut_off_says_so(explained):
    for _, prediction in explained:
        was_cut_off = UNSUPPORTED in prediction.explanation.rest
        assert (
            prediction_words.ratio(prediction.explanation).endswith("the most that held-out texts support")
            == was_cut_off
        )


def test_the_shortlist_claims_no_record_where_no_candidate_fits(model, unseen):
    japanese = [analysis for analysis in unseen if analysis.document.l1 == "Japanese"]
    predictions = errmine.classify(japanese[:1], model, languages=["es", "ru"])
    shown = "".join(text_predictions.predictions(predictions, Terminal()))
    assert "none of these" in shown and "nine times in ten" not in shown


def test_a_construction_is_cited_only_if_training_writers_agree_with_its_weight(explained):
    constructions = 0
    for _, prediction in explained:
        for evidence in prediction.explanation.evidence:
            if evidence.kind == "construction":
                constructions += 1
                ours, theirs = evidence.among_writers.values()
                favoured, other = (ours, theirs) if evidence.weight > 0 else (theirs, ours)
                assert favoured.writers >= max(5, 2 * other.writers)
    assert constructions
