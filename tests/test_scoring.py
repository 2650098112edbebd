"""The scorers, on examples small enough to work out by hand."""

import io
import json

import pytest

from benchmarks import scoring
from benchmarks.scoring import score
from errmine import Analysis, Document, Edit, Finding
from errmine.detect.tokens import tokenize
from errmine.evaluation.tagger import TaggerScores

TEXT = "He go to teh well-known shop"
EDITS = [
    {"start": 3, "end": 5, "type": "AGV", "correction": "goes"},
    {"start": 9, "end": 12, "type": "S", "correction": "The "},
    {"start": 28, "end": 28, "type": "MP", "correction": "."},
]


def finding(start, end, code="grammar.other", suggestion=None, severity="error"):
    fields = {"code": code, "suggestion": suggestion, "severity": severity}
    return {"start": start, "end": end, "original": TEXT[start:end], **fields}


def scored(measure, findings, **document):
    return score(measure, [{"id": "a", "text": TEXT, **document}], [{"id": "a", "findings": findings}])


def test_detection_counts_tokens_and_leaves_out_notes_and_spacing():
    right, wrong, before_a_missing_mark = finding(3, 5), finding(13, 23), finding(24, 28)
    ignored = [finding(0, 2, severity="note"), finding(6, 8, "grammar.spacing")]
    assert scored("detection", [right, wrong, *ignored], edits=EDITS) == {
        "precision": 0.5,
        "recall": 0.3333,
        "f05": 0.4545,
    }
    assert scored("detection", [before_a_missing_mark], edits=EDITS)["precision"] == 1


def test_a_document_without_output_has_no_answer_and_one_without_edits_is_left_out():
    documents = [{"id": name, "text": TEXT, "edits": EDITS} for name in "ab"] + [{"id": "c", "text": TEXT}]
    outputs = [{"id": name, "findings": [finding(3, 5)]} for name in "ac"]
    assert score("detection", documents, outputs) == {"precision": 1, "recall": 0.1667, "f05": 0.5}


@pytest.mark.parametrize(
    ("found", "flagged", "corrected"),
    [(finding(9, 12, suggestion="the"), 1, 1), (finding(9, 12, suggestion="ten"), 1, 0), (finding(9, 11), 0, 0)],
)
def test_spelling_wants_the_very_span_and_the_word_in_any_case(found, flagged, corrected):
    two_words = {"start": 13, "end": 23, "type": "S", "correction": "well known"}
    figures = scored("spelling", [found], edits=[*EDITS, two_words])
    assert figures == {"misspellings": 1, "flagged": flagged, "corrected": corrected}


def test_alarms_count_a_span_once():
    findings = [finding(9, 12, "spelling.inversion"), finding(9, 12, "spelling.omission"), finding(3, 5), finding(0, 2)]
    assert scored("alarms", findings) == {"per_1000_words": 500, "spelling_per_1000_words": 166.6667}


@pytest.mark.parametrize(
    ("case", "passes"),
    [
        ({"must": [{"original": "teh", "code": "spelling."}]}, True),
        ({"must": [{"original": "teh", "code": "grammar."}]}, False),
        ({"must": [{"original": "teh"}, {"original": "go"}]}, False),
        ({"clean": True}, False),
        ({"never": ["grammar."]}, True),
        ({"never": ["spelling."]}, False),
        ({"text": "Another text altogether"}, False),
        ({"fixed": [TEXT]}, False),
    ],
)
def test_cases(case, passes):
    assert scored("cases", [finding(9, 12, "spelling.inversion")], **case)["failed"] == ([] if passes else ["a"])


def test_language():
    guesses = [
        ("Spanish", {"Spanish": 0.9, "French": 0.1, "Thai": 0}, "Spanish"),
        ("Spanish", {"Spanish": 0.7, "French": 0.3, "Thai": 0}, None),
        ("Spanish", {"Spanish": 0, "French": 1.0, "Thai": 0}, "French"),
        ("Thai", None, None),
        ("Welsh", {"Spanish": 1.0, "French": 0, "Thai": 0}, "Spanish"),
    ]
    documents = [{"id": at, "l1": actual} for at, (actual, _, _) in enumerate(guesses)]
    outputs = [{"id": at, "probabilities": chances, "language": said} for at, (_, chances, said) in enumerate(guesses)]
    assert score("language", documents, outputs) == {
        "documents": 4,
        "accuracy": 0.5,
        "balanced_accuracy": 0.3333,
        "family_accuracy": 0.75,
        "calibration_error": 0.3,
        "answered": 0.5,
        "accuracy_when_answered": 0.5,
    }


def test_the_command_reads_outputs_from_a_pipe(folder, monkeypatch, capsys):
    folder({"corpus.jsonl": json.dumps({"id": "a", "text": TEXT})})
    monkeypatch.setattr("sys.argv", ["scoring", "alarms", "corpus.jsonl"])
    monkeypatch.setattr("sys.stdin", io.StringIO(json.dumps({"id": "a", "findings": [finding(3, 5)]}) + "\n\n"))
    scoring.main()
    assert json.loads(capsys.readouterr().out)["per_1000_words"] == 166.6667


def test_the_taggers_codes_are_judged_as_finely_as_the_corpus_marks_them():
    text = "i came , he went hom now"
    edits = (Edit(0, 1, "RP", "I"), Edit(7, 8, "RP", ";"), Edit(17, 20, "S", "home"), Edit(21, 24, "R", "at once"))
    codes = ["grammar.punctuation", "grammar.run-on", "spelling.other", "grammar.tense"]
    findings = [Finding(edit.start, edit.end, "", None, code) for edit, code in zip(edits, codes, strict=True)]
    scores = TaggerScores()
    scores.add(Analysis(Document("marked", text, edits=edits), tokenize(text), findings))
    scores.add(Analysis(Document("unmarked", text), tokenize(text), findings))
    rows = {row["code"]: row for row in scores.table().records()}
    assert (rows["all"]["flagged"], rows["all"]["right_code"], rows["all"]["right_code_if_typed"]) == (4, 0.75, 1)
    assert (rows["grammar"]["flagged"], rows["grammar.tense"]["recall"]) == (3, None)


def test_a_mark_that_the_tagger_misses_lowers_its_recall():
    text, scores = "teh big dgo", TaggerScores()
    document = Document("", text, edits=(Edit(0, 3, "S", "the"), Edit(8, 11, "S", "dog")))
    scores.add(Analysis(document, tokenize(text), [Finding(0, 3, "teh", "the", "spelling.inversion")]))
    overall = scores.table().records()[0]
    assert (overall["precision"], overall["recall"], overall["f05"]) == (1, 0.5, pytest.approx(5 / 6))
