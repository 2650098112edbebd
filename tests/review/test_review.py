import csv
import shutil
import subprocess
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from marked import marked
from support import required

from errmine import ErrmineError, Failure
from errmine.api.reviewing import read_review
from errmine.excerpts import one_line
from errmine.records import Markup
from errmine.render.csv import table
from errmine.review.sheet import Verdict
from errmine.review.verdicts import Review

SOURCE = (
    "- My {frend|friend|spelling.omission} is {|a|grammar.article}doctor; she earns 1,000 złoty.\n"
    '"{True|Truly|grammar.word-form}", she said{,||grammar.punctuation} that = {-|,|grammar.punctuation} '
    "a {visiter|visitors|spelling.substitution+spelling.omission} came. 2.50 {is|are|grammar.agreement} 007"
)
ESSAY = marked(SOURCE, "essays/a.txt")
HEADER = ["id", "start", "end", "left", "match", "right", "code", "detail", "suggestion", "verdict"]


def row(analysis, at, verdict):
    finding = analysis.findings[at]
    name, sentence = analysis.document.id, one_line(analysis, finding.start, finding.end)
    return [name, finding.start, finding.end, *sentence, finding.code, finding.detail, finding.suggestion, verdict]


def verdict(analysis, at, is_right=False):
    name, start, end, left, match, right, code, *_ = row(analysis, at, "")
    return Verdict(name, start, end, is_right, code, left=left, match=match, right=right)


def sheet(path, rows):
    path.write_text("".join(table(HEADER, rows)), encoding="utf-8-sig", newline="")
    return path


def kept(review, analysis):
    (result,) = review.apply([analysis])
    return [finding.original for finding in result.findings]


def test_wrong_findings_go_and_the_rest_stay(tmp_path, caplog):
    rows = [row(ESSAY, 0, " Wrong "), row(ESSAY, 1, "right"), row(ESSAY, 2, ""), row(ESSAY, 3, "wrong")]
    review = read_review(sheet(tmp_path / "review.csv", rows))
    result, failure = review.apply([ESSAY, Failure("b.doc", "is unread")])
    assert result.findings == [ESSAY.findings[at] for at in (1, 2, 4, 5, 6, 7)]
    assert failure == Failure("b.doc", "is unread")
    assert [(judged.finding.original, judged.is_right) for judged in review.judged] == [
        ("frend", False),
        ("", True),
        (",", False),
    ]
    assert caplog.messages == []


def test_rejecting_one_slip_rejects_the_word_unless_the_other_is_confirmed():
    assert kept(Review([verdict(ESSAY, 5)]), ESSAY).count("visiter") == 0
    assert kept(Review([verdict(ESSAY, 5), verdict(ESSAY, 6, True)]), ESSAY).count("visiter") == 1


def test_a_later_row_stands():
    assert "frend" in kept(Review([verdict(ESSAY, 0), verdict(ESSAY, 0, True)]), ESSAY)


def by_hand(path, rows):
    """Semicolons, trimmed cells, a title row and an old encoding."""
    with path.open("w", encoding="cp1252", errors="replace", newline="") as file:
        trimmed = ([str(cell or "").strip() for cell in cells] for cells in rows)
        csv.writer(file, delimiter=";").writerows([["Checked in May"], map(str.title, HEADER), *trimmed])
    return path


def in_excel(path, rows):
    book = openpyxl.Workbook()
    for cells in [HEADER, *rows]:
        book.active.append([True if cell == "True" else cell for cell in cells])
    book.save(path.with_suffix(".xlsx"))
    return path.with_suffix(".xlsx")


def through_libreoffice(path, rows):
    program = required(shutil.which("soffice"), "LibreOffice")
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = [program, profile, "--headless", "--infilter=CSV:44,34,76", "--convert-to", "xlsx", sheet(path, rows)]
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True)
    return path.with_suffix(".xlsx")


@pytest.mark.parametrize("save", [sheet, by_hand, in_excel, through_libreoffice])
def test_a_sheet_survives_a_spreadsheet(save, tmp_path, caplog):
    essays = [marked(SOURCE, name) for name in ("007", "-a.txt")]
    rows = [row(essay, at, "wrong") for essay in essays for at in range(len(essay.findings))]
    review = read_review(save(tmp_path / "review.csv", rows))
    assert [result.findings for result in review.apply(essays)] == [[], []]
    assert len(review.judged) == len(rows)
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("name", "applies"),
    [
        ("./essays/a.txt", True),
        ("/home/essays/a.txt", True),
        ("a.txt", True),
        ("essays\\a.txt", True),
        ("old/a.txt", False),
    ],
)
def test_a_run_from_another_folder(name, applies, caplog):
    assert ("frend" not in kept(Review([verdict(ESSAY, 0)]), marked(SOURCE, name))) == applies
    assert ("not in this run" in caplog.text) != applies


def test_a_row_stays_with_the_document_of_its_very_name(caplog):
    essays = [marked(SOURCE, name) for name in ("essays/a.txt", "old/essays/a.txt")]
    review = Review([verdict(essays[0], 0, True), verdict(essays[1], 0)])
    assert [len(result.findings) for result in review.apply(essays)] == [8, 7]
    assert caplog.messages == []


def test_a_row_whose_sentence_changed_is_reported_and_not_applied(caplog):
    review = Review([verdict(ESSAY, 0)])
    assert "frend" in kept(review, marked(SOURCE.replace("My", "An"), "essays/a.txt"))
    assert review.unfitting == review.verdicts
    assert 'no longer fit their text were not applied: essays/a.txt "frend" at 5' in caplog.text


@given(st.sampled_from(["Hello. ", "\n\n", "1. ", "A new first paragraph.\r\n\r\n"]), st.integers(0, 4))
def test_a_row_follows_its_sentence(opening, at):
    moved = marked(opening + SOURCE, "essays/a.txt")
    (result,) = Review([verdict(ESSAY, at)]).apply([moved])
    assert result.findings == moved.findings[:at] + moved.findings[at + 1 :]


def test_a_row_that_meets_no_finding_is_reported(caplog):
    assert len(kept(Review([Verdict("a.txt", 4, 9, False)]), ESSAY)) == len(ESSAY.findings)
    assert "no finding of this run" in caplog.text


def test_one_of_two_equal_sentences():
    twice = marked("My {frend|friend|spelling.omission} came. " * 2)
    (result,) = Review([verdict(twice, 1)]).apply([twice])
    assert result.findings == twice.findings[:1]
    review = Review([verdict(twice, 1)])
    assert len(kept(review, marked("So. " + "My {frend|friend|spelling.omission} came. " * 2))) == 2
    assert review.unfitting


def test_a_sentence_quoted_without_its_markup():
    essay = marked("My <em>{frend|friend|spelling.omission}</em> came.")
    essay = replace(essay, document=replace(essay.document, markup=(Markup(3, 7, "skip"), Markup(12, 17, "skip"))))
    assert kept(Review([Verdict("a.txt", 7, 12, False, left="My ", match="frend", right=" came.")]), essay) == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,start,end,verdict\na.txt,1,2,maybe\n", "the row for a.txt at 1 has the verdict 'maybe'"),
        ("id,start,end,verdict\na.txt,x,2,wrong\n", "no place in a text"),
        ("id,start,end,verdict\na.txt,3,2,wrong\n", "no place in a text"),
        pytest.param(f"id,start,end,verdict\na.txt,1,{'9' * 5000},wrong\n", "no place in a text", id="endless"),
        ("id,end,verdict\na.txt,2,wrong\n", "has no `start`"),
        ("id,start,end\na.txt,1,2\n", "`verdict`"),
    ],
)
def test_a_sheet_that_is_not_understood_stops_the_run(content, message, tmp_path):
    (tmp_path / "review.csv").write_text(content)
    with pytest.raises(ErrmineError, match=message):
        read_review(tmp_path / "review.csv")


def test_a_row_without_its_sentence_is_not_applied_elsewhere():
    assert "frend" in kept(Review([Verdict("a.txt", 0, 4, False, match="frend")]), ESSAY)


def test_a_moved_row_tells_a_gap_from_a_mark_at_the_same_place():
    source = "He said{,||grammar.punctuation} {|that|grammar.missing-word}we left."
    review = Review([replace(verdict(marked(source), 0), code="")])
    assert kept(review, marked(f"Hello. {source}")) == [""]


def test_control_characters_that_the_sheet_spells_out_are_no_change(tmp_path):
    essay = marked("My\x1b\u202e {frend|friend|spelling.omission} came.")
    assert kept(read_review(sheet(tmp_path / "review.csv", [row(essay, 0, "wrong")])), essay) == []


def test_which_finding_at_a_place_a_row_judges():
    essay = marked("My {frend|friend|spelling.omission+style.informal} came.")
    recoded = Verdict("a.txt", 3, 8, False, "spelling.older-code", suggestion="friend")
    assert kept(Review([recoded]), essay) == []
    (result,) = Review([Verdict("a.txt", 3, 8, False)]).apply([essay])
    assert [finding.code for finding in result.findings] == ["style.informal"]


CELLS = st.sampled_from(
    [
        "",
        "a.txt",
        "0",
        "5",
        "10",
        "10.0",
        "-1",
        "²",
        "٥",
        "9" * 5000,
        "wrong",
        "RIGHT",
        "frend",
        "'=",
        '"',
        "/",
        "\0",
        "..",
    ]
)


@given(st.lists(st.fixed_dictionaries({}, optional=dict.fromkeys(HEADER, CELLS | st.text(max_size=4))), max_size=3))
def test_any_sheet_is_applied_or_refused_with_a_message(tmp_path_factory, changes):
    good = dict(zip(HEADER, row(ESSAY, 0, "wrong"), strict=True))
    path = sheet(tmp_path_factory.mktemp("sheet") / "review.csv", [list((good | cells).values()) for cells in changes])
    try:
        review = read_review(path)
    except ErrmineError as error:
        assert "review.csv" in str(error)
    else:
        (result,) = review.apply([ESSAY])
        assert set(result.findings) <= set(ESSAY.findings)
