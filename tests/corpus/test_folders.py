"""Folders and zips: which files are read, and what their names say."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

import errmine
from errmine import Document, Failure, labels, ownership
from errmine.cli.app import app
from errmine.corpus import limits
from errmine.corpus.estimate import expected_documents
from errmine.corpus.files import original_bytes

TEXT = "My frend is here."


def read(*paths, **options):
    return list(errmine.read(*paths, **options))


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def test_a_bad_file_costs_only_itself(folder):
    bad = {"empty.txt": "", "blank.txt": " \n", "binary.txt": bytes(range(256)) * 9}
    bad |= dict.fromkeys(["a.docx", "a.pdf", "a.jsonl.gz", "a.xlsx", "a.ods", "a.xls", "a.zip", "a.json", "a.doc"], "x")
    folder(bad | {"good.txt": "Hello."})
    *failures, good = read(*bad, "missing.txt", "missing.zip", "good.txt")
    assert [(type(item), item.id) for item in failures] == [(Failure, n) for n in [*bad, "missing.txt", "missing.zip"]]
    assert good == Document("good.txt", "Hello.")


def test_folders_as_people_keep_them(folder, caplog):
    quiet = [".hidden.txt", "~$lock.docx", ".git/a.txt", "Thumbs.db"]
    essays = ["french/deep/b2.md", "french/deep/b10.md", "set 1/es/José.TXT"]
    folder({f"in/{name}": "Text." for name in [*essays, "photo.jpg", "LICENSE", *quiet]})
    Path("in/loop").symlink_to(".")
    documents = read("in/")
    assert [document.id for document in documents] == [f"in/{name}" for name in essays]
    assert [document.l1 for document in documents] == ["French", "French", "Spanish"]
    assert "LICENSE, photo.jpg" in caplog.text
    assert not any(name in caplog.text for name in quiet)


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("a.doc", "save it as .docx"),
        ("a.PAGES/Index.zip", "save it as .docx"),
        (".a.docx.icloud", "download it"),
        ("a.7z", "unpack it"),
        ("a.xml", "save its text"),
        ("J. Smith", "has no extension"),
    ],
)
def test_what_looks_like_a_document_and_is_not_read_is_a_failure(folder, name, advice):
    folder({f"in/{name}": TEXT, "in/z.txt": TEXT})
    failure, document = read("in")
    assert (advice in failure.error, document.text) == (True, TEXT)


def test_tables_of_other_things_are_only_reported(folder, caplog):
    review = f"id,start,end,left,verdict\na.txt,1,2,{TEXT},wrong\n"
    folder({"in/a.txt": TEXT, "in/marks.csv": "file,mark\na.txt,7\n", "in/review.csv": review, "in/x.json": '{"a": 1}'})
    assert read("in") == [Document("in/a.txt", TEXT)]
    assert [message.split(":")[0] for message in caplog.messages] == ["in/marks.csv", "in/review.csv", "in/x.json"]


def test_essays_with_times_under_start_and_end_are_not_taken_for_annotations(folder):
    folder({"in/a.csv": f"start,end,story\n10:00,10:45,{TEXT}\n"})
    assert "--text-column" in read("in")[0].error


def test_an_empty_file_fails_a_run_but_not_a_check(folder):
    folder({"empty.md": "", "blank.txt": "\n"})
    statuses = [CliRunner().invoke(app, ["tag", *check, "empty.md", "blank.txt"]) for check in ([], ["--check"])]
    assert [status.exit_code for status in statuses] == [1, 0]


def test_only_what_errmine_wrote_is_passed_over(folder):
    folder({"in/a.jsonl": json.dumps({"id": "1", "text": TEXT, "language": "Spanish"})})
    with ownership.writing(Path("in/findings.txt")) as partial:
        partial.write_text(TEXT)
    assert read("in") == [Document("1", TEXT, "Spanish")]
    Path("in/a.jsonl").unlink()
    assert "only errmine's own output" in read("in")[0].error


@pytest.mark.parametrize(
    ("folders", "languages", "writers"),
    [
        ("Ben Dan Maria", "- - -", "Ben Dan Maria"),
        ("Ben Dan", "- -", "Ben Dan"),
        ("ben dan", "- -", "ben dan"),
        ("Ben German", "- -", None),
        ("German Maria Ana", "- - -", "German Maria Ana"),
        ("ben spa", "Bengali Spanish", "- -"),
        ("Ben Hun Kor", "- - -", None),
        ("Lao Thai", "Lao Thai", "- -"),
        ("L1_Spanish french-essays native", "Spanish French English", "- - -"),
        ("train/es test/es train/fr", "Spanish Spanish French", "- - -"),
        ("Spanish French Occitan", "- - -", "- - -"),
        ("es/Ben es/Dan fr/Luc", "Spanish Spanish French", "Ben Dan Luc"),
        ("es/travel es/food fr/travel fr/food", "Spanish Spanish French French", "- - - -"),
        ("es/01 es/02 fr/01", "Spanish Spanish French", "01 (es),02,01 (fr)"),
        ("B1 B2", "- -", "- -"),
        ("week1 week2", "- -", "- -"),
        ("native learners", "- -", "- -"),
        ("stuff", "-", "-"),
        ("student1 student2", "- -", "student1 student2"),
        ("7A/Ana 7A/Ben 7B/Ana", "- - -", "Ana (7A),Ben,Ana (7B)"),
        ("term1/Ana term1/Ben term2/ana", "- - -", "Ana Ben Ana"),
        ("Ana/holiday Ana/pets Ben/holiday Ben/pets", "- - - -", "Ana Ana Ben Ben"),
        ("Ana Ana/drafts Ben", "- - -", "Ana Ana Ben"),
    ],
)
def test_what_subfolders_say(folder, folders, languages, writers):
    folder({f"in/{name}/a.txt": TEXT for name in folders.split()})
    by_folder = {document.label("folder"): document for document in read("in")}
    documents = [by_folder[name] for name in folders.split()]
    assert [document.l1 or "-" for document in documents] == languages.split()
    if writers:
        assert [document.author or "-" for document in documents] == writers.split("," if "," in writers else " ")
    assert [labels.outer_folder(document) for document in documents] == [n.split("/")[0] for n in folders.split()]


def test_large_folders_are_groups_unless_the_user_says_otherwise(folder):
    folder({f"in/{place}/{number}.txt": TEXT for place in ("north", "south") for number in range(21)})
    assert {document.author for document in read("in")} == {None}
    assert {document.author for document in read("in", author_column="folder")} == {"north", "south"}
    assert {document.l1 for document in read("in", l1_column="folder")} == {"North", "South"}


def test_each_file_can_be_made_its_own_writer(folder):
    folder(dict.fromkeys(("in/Ana/a.txt", "in/Ana/b.txt", "in/Ben/a.txt"), TEXT))
    assert len({document.writer for document in read("in", author_column="id")}) == 3


def test_folders_that_are_partly_languages_are_explained(folder, caplog):
    folder({"in/Spanish/a.txt": TEXT, "in/Occitan/a.txt": TEXT})
    read("in")
    assert "these name none: Occitan" in caplog.text


def test_a_folder_of_tables_does_not_count_against_languages(folder):
    folder({"in/es/a.txt": TEXT, "in/fr/b.csv": f"text\n{TEXT}", "in/lists/marks.csv": "file,mark\na.txt,7"})
    assert [document.l1 for document in read("in")] == ["Spanish", "French"]


def test_a_date_in_a_name(folder):
    folder({"in/Ana/2024-03-01 pets.txt": TEXT})
    assert str(labels.date(read("in")[0])) == "2024-03-01"


def test_a_zip_is_read_as_a_folder(folder):
    inner = zipped({"b.txt": "Two."})
    files = {"class/Ana/a.txt": "One.", "class\\Ben\\work.zip": inner, "__MACOSX/class/._a.txt": "x"}
    folder({"c.zip": zipped(files | {"../class/Dan/t.csv": "text\nThree."})})
    documents = read("c.zip")
    assert [(document.id, document.author, original_bytes(document)) for document in documents] == [
        ("c.zip/class/Ana/a.txt", "Ana", b"One."),
        ("c.zip/class/Ben/work.zip/b.txt", "Ben", b"Two."),
        ("c.zip/class/Dan/t.csv:2", None, None),
    ]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_members_with_one_name_are_both_read(folder):
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("a.txt", "One.")
        archive.writestr("a.txt", "Two.")
    assert {original_bytes(document) for document in read("a.zip")} == {b"One.", b"Two."}


def test_names_in_utf8_that_do_not_say_so(folder):
    folder({"a.zip": zipped({"JosXX.txt": TEXT}).replace(b"JosXX", "José".encode())})
    assert read("a.zip")[0].id == "a.zip/José.txt"


def test_limits_on_archives(folder, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)
    monkeypatch.setattr(limits, "ARCHIVE_MEMBERS", 5)
    half = zipped({"a.txt": "a " * 3000})
    folder(
        {
            "large.zip": zipped({"a.txt": "a " * 6000}),
            "halves.zip": zipped({"1.zip": half, "2.zip": half}),
            "many.zip": zipped({f"{number}.txt": TEXT for number in range(6)}),
            "deep.zip": zipped({"a.zip": zipped({"b.zip": half})}),
        }
    )
    large, first_half, second_half, many, deep = read("large.zip", "halves.zip", "many.zip", "deep.zip")
    assert isinstance(first_half, Document)
    assert all("over the limit" in failure.error for failure in (large, second_half, many))
    assert "unpack it" in deep.error


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (
            ["Ana Ruiz_101_assignsubmission_file_/a.txt", "Luc Petit_102_assignsubmission_onlinetext/b/c.txt"],
            ["Ana Ruiz", "Luc Petit"],
        ),
        (["Ben_7_assignsubmission_file_a.txt", "Ben_7_assignsubmission_file_b.txt"], ["Ben", "Ben"]),
        (
            ["Participant_1_assignsubmission_file/a.txt", "Participant_2_assignsubmission_file/a.txt"],
            ["Participant (1)", "Participant (2)"],
        ),
        (["1/Ana_1_assignsubmission_file/a.txt", "2/Ana_9_assignsubmission_file/a.txt"], ["Ana", "Ana"]),
        (["petitluc_LATE_102_5002_My_essay-1.txt", "ruizana_101_5001_a.txt"], ["petitluc", "ruizana"]),
        (["LATE_anon_x7Kq2_5001_a.txt", "anon_b3Zp1_5002_a.txt"], ["anon_x7Kq2", "anon_b3Zp1"]),
        (["essay_2024_101_final.txt", "essay_2024_102_final.txt"], [None, None]),
        (["es_1_101_a.txt", "es_2_102_a.txt", "fr_1_103_a.txt"], [None, None, None]),
    ],
)
def test_moodle_and_canvas_name_the_students(folder, names, students):
    folder({"a.zip": zipped(dict.fromkeys(names, TEXT))} | {f"in/{name}": TEXT for name in names})
    for paths in (["a.zip"], ["in"], [f"in/{name}" for name in names]):
        assert [document.author for document in read(*paths)] == students


def test_members_that_are_locked_or_packed_by_another_method_say_so(folder):
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("a.txt", TEXT)
        archive.writestr("b.txt", TEXT, zipfile.ZIP_BZIP2)
        archive.getinfo("a.txt").flag_bits |= 1
    locked, packed = read("a.zip")
    assert ("unpack the archive" in locked.error, "packed by a method" in packed.error) == (True, True)


def test_a_zipped_folder_is_no_label_and_its_annotations_are_read_quietly(folder, caplog):
    folder({"class.zip": zipped({"class/a.txt": TEXT, "class/a.ann": "T1\tSpelling 3 8\tfrend\n"})})
    (document,) = read("class.zip")
    assert (document.metadata, len(document.edits), caplog.text) == ({}, 1, "")


def test_the_rows_of_a_table_are_not_its_folders_writers(folder):
    folder({f"in/{name}/a.csv": f"text\n{TEXT}\n" for name in ("Ana", "Luc")})
    assert [document.author for document in read("in")] == [None, None]


def test_documents_are_counted_for_the_progress_bar_where_that_is_quick(folder):
    folder({"in/a.txt": TEXT, "in/photo.jpg": "x", "in/b.jsonl": "{}\n" * 3, "c.csv": "text"})
    assert (expected_documents(["in"]), expected_documents(["in", "c.csv"])) == (4, None)


def test_no_submission_goes_missing(folder):
    page = f"<html><head><title>Pets: Wen Li</title></head><body>\n<h1>Pets: Wen Li</h1><div>{TEXT}</div></body></html>"
    files = {
        "liwen_103_text.html": page,
        "liwen_103_5003_cat.jpg": "x",
        "petitluc_102_link.html": "<p>Go there.</p>",
        "ruizana_101_5001_scan.jpg": "x",
    }
    folder({"submissions.zip": zipped(files)})
    typed, link, photograph = read("submissions.zip")
    assert (typed.author, typed.markup[0][:2]) == ("liwen", (0, page.index("<div>")))
    assert ("only a link" in link.error, "(.jpg)" in photograph.error) == (True, True)
