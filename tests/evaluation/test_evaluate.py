import random
from dataclasses import replace

import pytest

import errmine
from errmine import Analysis, Document, Edit, Finding, Plan, Recipe
from errmine.classifier.dataset import Dataset
from errmine.detect.tokens import tokenize
from errmine.evaluation.tagger import TaggerScores
from errmine.evaluation.validation import splits
from errmine.experiments.questions import opening
from errmine.features.counter import FeatureCounter
from errmine.languages import bundled_languages


def relabelled(analyses, label_of):
    return [replace(a, document=replace(a.document, l1=label_of(at, a))) for at, a in enumerate(analyses)]


def dataset(analyses):
    return Dataset.of(analyses, FeatureCounter(["words"]), bundled_languages())


def test_cross_validation_with_ablation(analyses):
    report = errmine.evaluate(analyses, plan=Plan(folds=2, ablation=True))
    accuracy = report.table("summary").records()[0]
    assert accuracy["value"] > 0.9 and accuracy["low"] <= accuracy["value"] <= accuracy["high"]
    assert sum(sum(row[1:]) for row in report.table("family-confusions").rows) == len(analyses)
    assert [row[0] for row in report.table("ablation").rows] == list(Recipe().groups)
    weakest = min(report.table("ablation").records(), key=lambda row: row["alone"])
    assert weakest["alone"] < 0.6 < 0.9 < weakest["without"]


@pytest.mark.parametrize("preset", ["errmine", "infogain"])
def test_shuffled_labels_score_at_chance(analyses, preset):
    labels = random.Random(0).sample([a.document.l1 for a in analyses[::2]], len(analyses) // 2)
    report = errmine.evaluate(relabelled(analyses, lambda at, _: labels[at // 2]), Recipe(preset), Plan(folds=5))
    assert report.headline["accuracy"] < 0.42


@pytest.mark.parametrize("group_by", [None, "prompt"])
def test_no_writer_or_group_is_on_both_sides(analyses, group_by):
    data = dataset(analyses)
    folds = splits(data, 5, group_by=group_by)
    assert (sum(test.astype(int) for _, test in folds) == 1).all()
    for train, test in folds:
        for column in {"author", group_by or "author"}:
            assert set(data.column(column)[train]).isdisjoint(data.column(column)[test])


def test_another_seed_gives_other_folds(analyses):
    first, second = (splits(dataset(analyses), 2, seed)[0].test.tolist() for seed in (0, 1))
    assert first != second


def test_a_test_corpus_loses_the_writers_that_were_trained_on(analyses):
    report = errmine.evaluate(analyses[:30] + analyses[40:], test=analyses[20:40])
    assert "10 test documents were left out" in report.notes[0]
    assert report.table("languages").records()[0]["documents"] == 10


def as_copies(analyses):
    """The same texts, under other ids and authors."""
    documents = [replace(a.document, id=f"copy-{at}", author=f"alias-{at}") for at, a in enumerate(analyses)]
    return [replace(analysis, document=document) for analysis, document in zip(analyses, documents, strict=True)]


@pytest.fixture(scope="module")
def noise(analyses):
    """One text by each writer, with a label that has nothing to do with it."""
    labels = random.Random(0).sample([a.document.l1 for a in analyses[::2]], len(analyses) // 2)
    return relabelled(analyses[::2], lambda at, _: labels[at])


def test_copies_do_not_flatter_cross_validation(noise):
    report = errmine.evaluate(noise + as_copies(noise), plan=Plan(folds=5))
    assert report.headline["accuracy"] < 0.42
    assert report.headline["copies"] == 40 and "40 documents are copies" in report.notes[0]


def test_copies_do_not_flatter_an_experiment(noise):
    report = errmine.experiment("koppel", noise + as_copies(noise), plan=Plan(folds=2))
    assert report.headline["accuracy"] < 0.42 and "40 documents are copies" in report.notes[-1]


def test_copies_do_not_make_a_model_sure_of_noise(noise):
    model = errmine.train(noise + as_copies(noise))
    assert sum(model.writers.values()) == 40
    # Had a text's copy been trained on while the text was held out, the held-out texts would all have been right.
    record = model.track_record
    assert sum(map(sum, record.wrong)) > 0.4 * sum(map(sum, record.texts))


def test_a_test_corpus_loses_its_copies_of_training_texts(analyses):
    report = errmine.evaluate(analyses[:30] + analyses[40:], test=analyses[30:40] + as_copies(analyses[:7]))
    assert report.headline["copies"] == 7 and "10 documents" in report.title
    with pytest.raises(errmine.ErrmineError, match="nothing is left to test on"):
        errmine.evaluate(analyses, test=as_copies(analyses))


def test_ids_that_two_corpora_share_are_not_writers(analyses):
    halves = [
        [replace(a, document=replace(a.document, id=str(row), author=None)) for row, a in enumerate(half)]
        for half in (analyses[::2], analyses[1::2])
    ]
    assert "40 documents" in errmine.evaluate(halves[0], test=halves[1]).title


@pytest.mark.parametrize("words", [40, 60, 500])
def test_answered_is_what_classify_answers(analyses, words):
    train, test = [a for at, a in enumerate(analyses) if at % 10 > 1], [opening(a, words) for a in analyses[::10]]
    answers = [prediction.language for prediction in errmine.classify(test, errmine.train(train))]
    answered = errmine.evaluate(train, test=test).headline["answered"]
    assert answered == sum(map(bool, answers)) / len(test)
    assert (answered > 0) == (words > 40)


def test_cross_validation_answers_no_text_that_is_too_short(analyses):
    assert errmine.evaluate([opening(a, 40) for a in analyses], plan=Plan(folds=2)).headline["answered"] == 0


def test_tagger_scores():
    text = "He go to teh shop now"
    edits = (Edit(3, 5, "AGV", "goes"), Edit(9, 12, "S", "the"), Edit(18, 21, "UY", ""), Edit(0, 2, "RA", "She"))
    findings = [
        Finding(3, 5, "go", None, "grammar.tense"),
        Finding(6, 8, "to", None, "grammar.tense"),
        Finding(9, 12, "teh", "the", "spelling.inversion"),
    ]
    scores = TaggerScores()
    scores.add(Analysis(Document("", text, edits=edits), tokenize(text), findings))
    assert scores.table().rows[0] == ["all", 3, 2 / 3, 0.5, pytest.approx(0.625), 0.5, 0.5, 4]


def test_a_group_held_out_takes_its_writers_other_texts_with_it(analyses):
    two_prompts_each = [
        replace(a, document=replace(a.document, metadata={"prompt": str(at % 2 + at // 2 % 3)}))
        for at, a in enumerate(analyses)
    ]
    data = dataset(two_prompts_each)
    folds = splits(data, 10, group_by="prompt")
    assert len(folds) == 4
    assert all(set(data.writers[train]).isdisjoint(data.writers[test]) for train, test in folds)


def test_a_language_that_is_held_out_whole_is_never_predicted(analyses):
    report = errmine.evaluate(analyses, Recipe("grammatical"), Plan(group_by="l1"))
    assert report.headline["accuracy"] == 0


def test_baselines_come_from_the_training_corpus(analyses):
    train, test = analyses[:10] + analyses[20:36] + analyses[40:52], analyses[10:20] + analyses[36:40] + analyses[60:]
    report = errmine.evaluate(train, test=test)
    assert "20 test documents were left out because the training corpus lacks their language" in report.notes[0]
    baselines = dict(report.table("baselines").rows)
    assert (baselines["chance"], baselines["most frequent language"]) == (1 / 3, 4 / 14)


def test_the_tagger_is_scored_on_the_test_corpus_and_even_without_labels(analyses):
    with_edits = [replace(a, document=replace(a.document, edits=())) for a in analyses]
    assert "on 4 documents" in errmine.evaluate(with_edits[4:], test=with_edits[:4]).table("tagger").title
    report = errmine.evaluate(relabelled(with_edits[:3], lambda *_: None))
    assert [table.name for table in report.tables] == ["tagger"] and "not evaluated" in report.notes[0]
