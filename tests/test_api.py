import json

import pandas as pd
import pytest

import errmine
from errmine import Analysis, Design, Document, ErrmineError, Failure, Plan, Recipe, Settings
from errmine.corpus.limits import DOCUMENT_CHARACTERS
from errmine.render import jsonl

NOT_TEXTS = [None, float("nan"), b"bytes", {"text": "A row."}, Document("3", None), "a" * (DOCUMENT_CHARACTERS + 1)]


@pytest.mark.parametrize("function", [errmine.analyze, errmine.classify])
def test_what_is_not_a_text_costs_only_itself(function):
    *bad, good = function([*NOT_TEXTS, "My frend."])
    assert [type(result) for result in bad] == [Failure] * len(NOT_TEXTS)
    assert bad[1] == Failure("1", "is not a string but float")
    assert not isinstance(good, Failure)


@pytest.mark.parametrize("item", NOT_TEXTS, ids=lambda item: type(item).__name__)
def test_tag_never_passes_off_a_refusal_as_a_clean_text(item):
    with pytest.raises(ErrmineError, match=r"the text is (not a string|over the limit)"):
        errmine.tag(item)


def test_one_text_is_not_taken_for_many_nor_keys_for_texts():
    for one in ("My frend.", Document("a", "My frend.")):
        assert [type(result) for result in errmine.analyze(one)] == [Analysis]
    with pytest.raises(ErrmineError, match="the texts themselves"):
        errmine.analyze({"a": "My frend."})


SPELLING = Settings(only="spelling")
ROWS = [
    {"id": 7, "Essay": "My frend.", "Native language": "es", "Student": "Ana", "level": "B1"},
    {"id": 8, "Essay": None, "Native language": "fr", "Student": "Ben", "level": "B1"},
    {"id": 9, "Essay": "All is well.", "Native language": "N/A", "Student": "ana", "level": None},
]


@pytest.mark.parametrize("table", [list, iter, pd.DataFrame, lambda rows: pd.DataFrame(rows).convert_dtypes()])
def test_records_and_data_frames_are_read_as_files_are(table):
    first, missing, last = errmine.analyze(table(ROWS), SPELLING)
    assert first.document == Document("7", "My frend.", "Spanish", "Ana", first.document.metadata)
    assert first.document.label("level") == "B1" and first.errors[0].suggestion == "friend"
    assert isinstance(missing, Failure) and missing.id == "8"
    assert (last.document.l1, last.document.author, last.document.label("level")) == (None, "Ana", None)


def test_the_labels_of_documents_are_normalised():
    documents = [Document("a", "One.", "es", "Ana"), Document("b", "Two.", "nan", "ANA")]
    labels = [(result.document.l1, result.document.author) for result in errmine.analyze(documents, SPELLING)]
    assert labels == [("Spanish", "Ana"), (None, "Ana")]


def test_results_become_records_with_every_json_field(analyses):
    def as_json(value):
        return json.loads(json.dumps(value))

    results = list(errmine.analyze(ROWS, SPELLING))
    frame = pd.DataFrame(errmine.to_records(results))
    assert frame["id"].tolist() == ["7", "8"] and frame["error"].notna().tolist() == [False, True]
    (finding,) = json.loads(next(jsonl.results(results)))["findings"]
    assert frame.iloc[0].to_dict().items() >= (finding | {"l1": "Spanish", "level": "B1"}).items()
    assert errmine.to_records(results[0].findings) == [{"transfer": [], "rule": None, "message": None} | finding]

    predictions = list(errmine.classify(analyses[:2], explain=True))
    assert as_json(errmine.to_records(predictions)) == list(map(json.loads, jsonl.results(predictions)))
    profile = errmine.profile(analyses)
    assert as_json(errmine.to_records(profile)) == list(map(json.loads, jsonl.profile_rows(profile)))
    with pytest.raises(ErrmineError, match="records are made of"):
        errmine.to_records(["My frend."])


def test_an_analysis_gives_a_spacy_doc():
    (analysis,) = errmine.analyze("My frend.", SPELLING)
    doc = analysis.to_doc()
    assert [span.text for span in doc.spans["errmine"]] == ["frend"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Settings(dialect="au"), "any, us or uk, not 'au'"),
        (lambda: Recipe("koppell").groups, "the preset must be"),
        (lambda: Recipe(strategy="topdown"), "the strategy must be"),
        (lambda: Design(per="word"), "words or errors"),
        (lambda: Plan(folds=1), "two folds or more"),
    ],
)
def test_a_wrong_option_is_named(make, message):
    with pytest.raises(ErrmineError, match=message):
        make()
