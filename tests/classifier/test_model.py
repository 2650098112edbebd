import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from support import ESSAYS, SENTENCES, invented_corpus

import errmine
from errmine import ErrmineError, Failure, Recipe, Settings
from errmine.classifier import ridge
from errmine.estimators import Analyzer, FeatureCounter, NativeLanguageClassifier

DATA = Path(__file__).parents[1] / "data"
HOLIDAY = (ESSAYS / "holiday.txt").read_text()


@pytest.fixture(scope="module")
def unseen():
    return list(errmine.analyze(invented_corpus(writers=2, seed=1)))


def accuracy(model, analyses):
    return np.mean(
        [
            next(iter(p.probabilities)) == a.document.l1
            for p, a in zip(errmine.classify(analyses, model), analyses, strict=True)
        ]
    )


@pytest.mark.parametrize("preset", ["errmine", "koppel", "basic", "extended", "grammatical", "infogain"])
def test_each_preset_learns_and_survives_its_file(analyses, unseen, preset, tmp_path):
    model = errmine.train(analyses, Recipe(preset))
    errmine.save_model(model, tmp_path / "m")
    assert accuracy(model, unseen) >= 0.7
    loaded = errmine.load_model(tmp_path / "m")
    assert list(errmine.classify(unseen, loaded, explain=True)) == list(errmine.classify(unseen, model, explain=True))


def test_the_solver_for_large_corpora_learns_too(analyses, unseen, monkeypatch):
    monkeypatch.setattr(ridge, "EXACT_UP_TO", 40)
    assert accuracy(errmine.train(analyses), unseen) >= 0.9


@pytest.mark.parametrize("name", ["format-1-errmine", "format-1-extended"])
def test_files_of_released_formats_still_open(name, unseen):
    assert accuracy(errmine.load_model(DATA / f"{name}.errmine"), unseen) >= 0.85


def test_the_file_has_no_text_and_applies_its_own_settings(corpus, tmp_path):
    settings = Settings(dialect="us", allow=["cuality", "confortable"], min_confidence=0.2)
    errmine.save_model(errmine.train(corpus[::2], settings=settings), tmp_path / "m")
    with zipfile.ZipFile(tmp_path / "m") as archive:
        assert not any(b"restaurant" in archive.read(name) for name in archive.namelist())
    model = errmine.load_model(tmp_path / "m")
    texts = ["The neighbour gave us her favourite programme. " + corpus[1].text]
    own, default = (list(errmine.classify(errmine.analyze(texts, used), model)) for used in (settings, Settings()))
    assert model.settings == settings
    assert list(errmine.classify(texts, model)) == own != default


def test_wrong_and_damaged_files(model, tmp_path):
    path = tmp_path / "m"
    errmine.save_model(model, path)
    whole = path.read_bytes()
    middle = len(whole) // 2
    for content in (b"", pickle.dumps(model), whole[:middle], whole[:middle] + bytes(50) + whole[middle + 50 :]):
        path.write_bytes(content)
        with pytest.raises(ErrmineError, match="not an errmine model, or is damaged"):
            errmine.load_model(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("errmine.json", json.dumps({"format": 99, "errmine": "9.0"}))
    with pytest.raises(ErrmineError, match="newer errmine"):
        errmine.load_model(path)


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
        ("I like my town very much. " * 20, "unlike the training data"),
        (" ".join(f"{word}: ({n}) = [{word}];" for n, word in enumerate(HOLIDAY.split())), "unlike the training data"),
    ],
    ids=lambda value: value[:12],
)
def test_cannot_tell(text, reason):
    (prediction,) = errmine.classify([text])
    assert (prediction.language, prediction.family) == (None, None)
    assert prediction.reason.startswith(reason)
    assert sum(prediction.probabilities.values()) == pytest.approx(1, abs=1e-4)


def test_backs_off_to_the_family(model, unseen):
    spanish = unseen[0]
    (sure,) = errmine.classify([spanish], model)
    assert (sure.language, sure.family, sure.reason) == ("Spanish", "Romance", None)
    level = {"French": sure.probabilities["Spanish"] / sure.probabilities["French"]}
    (unsure,) = errmine.classify([spanish], model, priors=level)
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


def test_two_candidates_give_a_likelihood_ratio_and_quoted_evidence(model, unseen):
    (prediction,) = errmine.classify(unseen[:1], model, languages=["es", "Russian"], explain=True)
    chances, explanation = prediction.probabilities, prediction.explanation
    assert chances["French"] == chances["Japanese"] == 0
    assert explanation.likelihood_ratio == pytest.approx(chances["Spanish"] / chances["Russian"], rel=0.05)
    assert explanation.evidence[0].weight > 0
    assert all(evidence.quote in unseen[0].document.text for evidence in explanation.evidence)


def test_the_estimators_work_in_scikit_learn(corpus):
    pipeline = make_pipeline(
        Analyzer(resources=errmine.Resources(cache=True)), FeatureCounter(), NativeLanguageClassifier()
    )
    assert cross_val_score(pipeline, [d.text for d in corpus], [d.l1 for d in corpus], cv=2).mean() > 0.9


def test_an_estimator_says_when_it_is_not_fitted(analyses):
    with pytest.raises(NotFittedError):
        NativeLanguageClassifier().predict(FeatureCounter().transform(analyses[:1]))
