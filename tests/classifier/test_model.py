import pytest
from classified import accuracy
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from support import ESSAYS, SENTENCES

import errmine
from errmine import ErrmineError, Failure, Recipe
from errmine.estimators import Analyzer, FeatureCounter, NativeLanguageClassifier

HOLIDAY = (ESSAYS / "holiday.txt").read_text()


@pytest.mark.parametrize("preset", ["errmine", "koppel", "basic", "extended", "grammatical", "infogain"])
def test_each_preset_learns_and_survives_its_file(analyses, unseen, preset, tmp_path):
    model = errmine.train(analyses, Recipe(preset))
    errmine.save_model(model, tmp_path / "m")
    assert accuracy(model, unseen) >= 0.7
    loaded = errmine.load_model(tmp_path / "m")
    assert list(errmine.classify(unseen, loaded, explain=True)) == list(errmine.classify(unseen, model, explain=True))


def test_too_few_documents(analyses, caplog):
    assert errmine.train(analyses[:42]).languages == ["French", "Spanish"]
    assert "fewer than 5 writers: Russian (1)" in caplog.text
    with pytest.raises(ErrmineError, match=r"too few documents.*French \(1\), Spanish \(10\)"):
        errmine.train(analyses[:22])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("I like it.", "too short"),
        ("El verano pasado fuimos con mis primos a un pueblo pequeño cerca del mar. " * 6, "not English"),
        ("Вчера мы ходили в кино и смотрели очень интересный фильм. " * 8, "not English"),
        ("Wij zijn in de zomer met mijn ouders naar zee geweest, en het was er erg warm. " * 5, "not English"),
        ("去年夏天我和家人一起去了海边，我们在那里住了一个星期，每天都去游泳。" * 5, "not English"),
        ("I like my town very much. " * 20, "unlike the training data"),
        (" ".join(f"{word}: ({n}) = [{word}];" for n, word in enumerate(HOLIDAY.split())), "unlike the training data"),
    ],
    ids=lambda value: value[:12],
)
def test_cannot_tell(text, reason):
    (prediction,) = errmine.classify([text])
    assert (prediction.language, prediction.family) == (None, None)
    assert prediction.reason.startswith(reason) and not prediction.shortlist
    assert sum(prediction.probabilities.values()) == pytest.approx(1, abs=1e-4)


def test_backs_off_to_the_family(model, unseen):
    spanish = unseen[0]
    (sure,) = errmine.classify([spanish], model)
    assert (sure.language, sure.family, sure.reason) == ("Spanish", "Romance", None)
    level = {"French": sure.probabilities["Spanish"] / sure.probabilities["French"]}
    (unsure,) = errmine.classify([spanish], model, priors=level)
    assert sorted(unsure.shortlist) == ["French", "Spanish"]
    assert (unsure.language, unsure.family) == (None, "Romance")
    assert "too close to call" in unsure.reason


def test_names_and_the_batch_do_not_change_the_answer():
    story = HOLIDAY + " I live in {}, and my friend {} is a {} teacher in {}."
    (alone,) = errmine.classify([story.format("Madrid", "Pablo", "Spanish", "Spain")])
    other, *_ = errmine.classify([story.format("Warsaw", "Agnieszka", "Polish", "Turkey"), *SENTENCES])
    assert alone == other


@pytest.mark.parametrize("preset", ["errmine", "extended"])
def test_a_batch_gives_what_its_documents_do_alone(analyses, unseen, preset):
    model = errmine.train(analyses, Recipe(preset))
    items = [Failure("a", "bad"), *unseen[:9], *errmine.analyze(["?", "Pablo"]), Failure("b", "bad"), *unseen[9:]]
    assert list(errmine.classify(items, model)) == [next(errmine.classify([item], model)) for item in items]


def test_the_estimators_work_in_scikit_learn(corpus):
    pipeline = make_pipeline(
        Analyzer(resources=errmine.Resources(cache=True)), FeatureCounter(), NativeLanguageClassifier()
    )
    assert cross_val_score(pipeline, [d.text for d in corpus], [d.l1 for d in corpus], cv=2).mean() > 0.9


def test_an_estimator_says_when_it_is_not_fitted(analyses):
    with pytest.raises(NotFittedError):
        NativeLanguageClassifier().predict(FeatureCounter().transform(analyses[:1]))


def test_a_fitted_counter_suits_any_classifier_and_names_its_features(analyses, unseen):
    labels = [analysis.document.l1 for analysis in analyses]
    pipeline = make_pipeline(FeatureCounter(), LogisticRegression()).fit(analyses, labels)
    assert pipeline.score(unseen, [analysis.document.l1 for analysis in unseen]) > 0.9
    names = pipeline[0].get_feature_names_out().tolist()
    assert len(names) == pipeline[1].coef_.shape[1] and all(names)
    counts = pipeline[0].transform(errmine.analyze(["It is a hotel near the river, near the station."]))
    assert counts[0, names.index("phrases: near the")] == 2
    assert counts[0, names.index("length")] == 10


def test_rows_of_a_fitted_counters_matrix_still_suit_errmines_classifier(analyses):
    counts = FeatureCounter().fit_transform(analyses)
    labels = [analysis.document.l1 for analysis in analyses]
    assert cross_val_score(NativeLanguageClassifier(), counts, labels, cv=2, error_score="raise").mean() > 0.9
