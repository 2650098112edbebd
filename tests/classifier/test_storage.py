import json
import pickle
import zipfile
from pathlib import Path

import pytest
from classified import accuracy, hand_tagged

import errmine
from errmine import ErrmineError, Settings
from errmine.classifier.origin import tagger_version

DATA = Path(__file__).parents[1] / "data"
# What errmine 0.1.0 itself gave with these files: its accuracy on `unseen`, and its probabilities for `hand_tagged`.
RELEASED = {
    "format-1-errmine": (0.958, {"Spanish": 0.561, "Japanese": 0.203, "Russian": 0.1849, "French": 0.0511}),
    "format-1-extended": (0.917, {"Russian": 0.7359, "Japanese": 0.1448, "Spanish": 0.1186, "French": 0.0007}),
}


def rewritten(model, path, **fields):
    """The model's file, with some fields of its description replaced."""
    errmine.save_model(model, path)
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    entries["errmine.json"] = json.dumps(json.loads(entries["errmine.json"]) | fields)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_model_stays_as_accurate_under_todays_tagger(name, unseen):
    released_accuracy, _ = RELEASED[name]
    assert accuracy(errmine.load_model(DATA / f"{name}.errmine"), unseen) >= released_accuracy - 0.05


@pytest.mark.parametrize("name", RELEASED)
def test_format_1_opens_whole_and_can_be_saved_again(name, tmp_path):
    _, released_probabilities = RELEASED[name]
    model = errmine.load_model(DATA / f"{name}.errmine")
    assert model.writers == dict.fromkeys(["French", "Japanese", "Russian", "Spanish"], 10)
    (prediction,) = errmine.classify([hand_tagged()], model, explain=True)
    assert prediction.probabilities == pytest.approx(released_probabilities, abs=0.001)
    errmine.save_model(model, tmp_path / "m")
    again = errmine.load_model(tmp_path / "m")
    assert again.origin.errmine == "0.1.0"
    assert list(errmine.classify([hand_tagged()], again, explain=True)) == [prediction]


def test_a_saved_file_of_format_2_opens(unseen):
    model = errmine.load_model(DATA / "format-2-errmine.errmine")
    assert accuracy(model, unseen) >= 0.9
    assert model.track_record.held_out == "writer" and model.usage.writers["Spanish"] == 4


def test_the_description_names_the_groups_and_the_tagger(model, tmp_path):
    errmine.save_model(model, tmp_path / "m")
    with zipfile.ZipFile(tmp_path / "m") as archive:
        description = json.loads(archive.read("errmine.json"))
    assert (description["format"], description["tagger"]) == (2, tagger_version())
    assert list(description["feature_groups"]) == list(errmine.Recipe().groups)
    documented = (Path(__file__).parents[2] / "docs" / "model-format.md").read_text()
    parts = [description, *(description[part] for part in ("features", "hierarchy", "scope", "track_record", "usage"))]
    assert [field for part in parts for field in part if f"`{field}`" not in documented] == []


@pytest.mark.parametrize(("tagger", "warnings"), [("0123456789ab", 1), (tagger_version(), 0)], ids=["other", "same"])
def test_a_change_of_tagger_is_told_once(model, unseen, tmp_path, caplog, tagger, warnings):
    loaded = errmine.load_model(rewritten(model, tmp_path / "m", tagger=tagger))
    for _ in range(2):
        list(errmine.classify(unseen[:2], loaded))
    assert caplog.text.count("trained with another tagger") == warnings


def test_a_feature_group_that_this_errmine_lacks_is_named(model, tmp_path):
    with pytest.raises(ErrmineError, match=r"needs features that this errmine lacks \(rhymes\)"):
        errmine.load_model(rewritten(model, tmp_path / "m", feature_groups={"rhymes": 31}))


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
