"""The profile and the findings as text, CSV and images, and the evaluation in words."""

import csv as csv_module
import io
import json
from xml.etree import ElementTree

import pytest
from marked_corpora import marked, three_languages
from matplotlib.image import imread

import errmine
from errmine import Design, Failure, Settings
from errmine.api.exporting import to_records
from errmine.evaluation.report import Report, Table
from errmine.render import csv, jsonl, profile_figure, reports, text_profile
from errmine.render.provenance import Provenance
from errmine.render.report_words import conclusions
from errmine.render.terminal import Terminal

PROVENANCE = Provenance(["essays.csv"], ["level>A1"], Settings(dialect="uk"))


def text_of(documents, *extra, **design):
    profile = errmine.profile([*errmine.gold(documents), *extra], Design(**design))
    return "".join(text_profile.profile(profile, PROVENANCE, Terminal()))


def read(lines):
    return list(csv_module.DictReader(lines))


def test_the_text_says_what_it_shows():
    text = text_of(
        three_languages(), Failure("lost.doc", "is locked"), against="Russian", per="errors", control="level"
    )
    screens = {screen.split()[0]: screen for screen in text.split("\n\n")}
    assert "Less than Russian" in screens["Spanish"] and "than" not in screens["Russian"]
    assert "0.00% of errors, against 75.00" in screens["Spanish"] and "[efect]{effect}" in screens["Spanish"]
    assert screens["Spanish"].count("per 1,000") == 1  # the group's total
    for fact in (
        "essays.csv",
        "level>A1",
        "dialect: uk",
        "within each level (A, B)",
        "Not read: lost.doc",
        "errmine 0.",
    ):
        assert fact in text


def test_an_unlabelled_corpus_is_not_said_to_be_compared():
    text = text_of([marked("a", errors={"article": 1})])
    assert "Nothing was compared" in text and " than " not in text


def test_the_csvs_carry_labels_sentences_and_unread_documents():
    documents = [
        marked("a", "Thai", "Nok", errors={"undoubled": 1}),
        marked("b", errors={"article": 1}, line="7", words="x"),
    ]
    analyses = list(errmine.gold(documents))
    first, second, unread = read(csv.findings([*analyses, Failure("c", "is locked")]))
    assert (first["l1"], first["author"], first["sentence"]) == ("Thai", "Nok", "It had no efect on me.")
    assert (second["line"], second["label_line"], first["label_line"]) == ("1", "7", "")
    assert (unread["id"], unread["error"], unread["code"]) == ("c", "is locked", "")
    first, second = read(csv.matrix(errmine.profile(analyses)))
    assert (first["l1"], first["spelling.undoubled"], second["label_words"], second["errors"]) == (
        "Thai",
        "1",
        "x",
        "1",
    )


def test_records_have_the_csvs_fields():
    profile = errmine.profile(errmine.gold(three_languages()))
    records, rows = to_records(profile), read(csv.profile_rows(profile))
    assert len(records) == len(rows) and list(records[0]) == list(rows[0])


def test_json_lines_hold_exactly_the_rows():
    documents = [*three_languages(), marked("x", 'A "[\n%s]', errors={"article": 1})]
    profile = errmine.profile(errmine.gold(documents), Design(per="errors"))
    assert list(jsonl.profile_rows(profile)) == [json.dumps(row._asdict()) + "\n" for row in profile.rows]


def test_the_overview_is_a_real_image():
    documents = [*three_languages(), *(marked(f"x{n}", "$\\frac <&\x1b", errors={"article": 1}) for n in range(10))]
    profile = errmine.profile(errmine.gold(documents), examples=False)
    assert imread(io.BytesIO(profile_figure.overview(profile, PROVENANCE, "png"))).shape[1] > 600
    words = " ".join(ElementTree.fromstring(profile_figure.overview(profile, PROVENANCE, "svg")).itertext())
    assert all(part in words for part in ("Spanish", "Article", "▼", "essays.csv", "Errors per 1,000 words"))


def evaluation(accuracy, balanced, bins):
    summary = [
        [name, value, value - 0.05, value + 0.05]
        for name, value in (("accuracy", accuracy), ("balanced_accuracy", balanced))
    ]
    tables = [
        Table("summary", "Classifier", ["measure", "value", "low", "high"], summary),
        Table(
            "baselines", "Baselines", ["classifier", "accuracy"], [["chance", 0.25], ["most frequent language", 0.5]]
        ),
        Table("calibration", "Calibration", ["confidence", "accuracy", "documents"], bins),
    ]
    return Report("a test", tables)


@pytest.mark.parametrize(
    ("report", "on_chance", "on_trust"),
    [
        (evaluation(0.8, 0.7, [[0.8, 0.79, 500]]), "The classifier beats chance.", "can be trusted, on texts"),
        (evaluation(0.52, 0.45, [[0.9, 0.52, 500]]), "not shown to beat always naming", "too high"),
        (evaluation(0.5, 0.26, [[0.3, 0.5, 500]]), "does not beat chance", "too low"),
        (evaluation(0.8, 0.7, [[0.7, 0.8, 20]]), "The classifier beats chance.", "too few texts"),
    ],
)
def test_an_evaluation_says_what_it_comes_to(report, on_chance, on_trust):
    chance, trust = conclusions(report)
    assert on_chance in chance and on_trust in trust
    text = "".join(reports.as_text(report, Terminal(), "evaluate"))
    assert chance in text and "_" not in text
