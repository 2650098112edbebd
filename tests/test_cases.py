"""Short texts and small files, each of a kind that checkers get wrong, taken from the reader to the findings."""

import io
import zipfile

import pytest
from support import ROOT
from word_files import deleted, inserted, run, text_box, word

import errmine
from benchmarks.scoring import score
from errmine.render.jsonl import result_json
from recipes.corpora import read_rows

CASES = ROOT / "tests" / "data" / "cases"
ESSAY = "My frend is here."
WITH_APOSTROPHES = "My frend didn’t come. It’s a pity, and I don’t know why."
FOOTNOTE_MARK = run("1", '<w:vertAlign w:val="superscript"/>')


def judged(name):
    cases = read_rows(CASES / name)
    documents = [errmine.Document(case["id"], case["text"]) for case in cases]
    outputs = [
        result_json(analysis) | {"corrected": correction.corrected}
        for analysis, correction in zip(errmine.analyze(documents), errmine.corrections(documents), strict=True)
    ]
    return score("cases", cases, outputs)


def test_the_tagging_cases():
    assert judged("tagging.jsonl")["failed"] == []


def test_the_prose_cases():
    figures = judged("prose.jsonl")
    assert figures["passed"] >= 0.95, figures["failed"]  # a few hang on the grammar network's close calls


def equation(letter):
    return f"<m:oMath><m:r><m:t>{letter}</m:t></m:r></m:oMath>"


def moodle_download():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        page = f"<!DOCTYPE html><body><p>{ESSAY}</p><p><a href='x'>Here</a> is a map.<br></p></body>"
        archive.writestr("Luc Petit_102_assignsubmission_onlinetext_/onlinetext.html", page)
    return saved.getvalue()


# Each has one error, which is the same. The readers' own tests cover tables, labels and PDFs.
FILES = {
    "hyphens-at-line-ends.txt": f"The govern-\nment paid for a well-\nknown painter. {ESSAY}\n",
    "icle-marks.txt": f"<ICLE-BG-SUN-0001.1>\n{ESSAY} We agree with this <R and with the rest <*>.",
    "gbk.txt": WITH_APOSTROPHES.encode("gbk"),
    "shift-jis.txt": WITH_APOSTROPHES.encode("shift_jis"),
    "text-box.docx": word(run("Write your essay in the box below."), text_box(ESSAY)),
    "equations.docx": word(
        run("We know that ") + equation("x") + run(" is larger than ") + equation("y") + run("."), run(ESSAY)
    ),
    "footnote-mark.docx": word(run("She is my best frend") + FOOTNOTE_MARK + run(".")),
    "corrected-by-a-teacher.docx": word(run("My ") + deleted("frend") + inserted("friend") + run(" is here.")),
    "code-and-links.md": "---\nlang: en\n---\n\nRun `mkdir newdir`. Read [this](tbl.csv).\n\nShe _is_ my _frend_.",
    "citations.tex": "\\begin{document}\nMy \\emph{frend} showed it in \\cite{lee}.\nWe use $x$.\\end{document}",
    "font-table.rtf": r"{\rtf1\ansi\ansicpg1252{\fonttbl\f0\fswiss Helvetica;}\pard\f0\fs24 " + ESSAY + "}",
    "moodle.zip": moodle_download(),
}


@pytest.mark.parametrize("name", FILES)
def test_the_way_a_file_was_saved_neither_adds_an_error_nor_hides_one(folder, name):
    folder({name: FILES[name]})
    (analysis,) = errmine.analyze(errmine.read(name))
    assert [finding.original for finding in analysis.errors] == ["frend"]
