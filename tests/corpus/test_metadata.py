import pytest

import errmine
from errmine import ErrmineError

ESSAYS = {"in/a.txt": "One.", "in/Bé.txt": "Two."}


def labels(*paths, **options):
    return [(item.id, item.l1) for item in errmine.read(*paths, **options)]


@pytest.mark.parametrize(
    "sheet",
    [
        "id,l1\na.txt,Spanish\nBé.txt,French\n",
        "Class list, 2026\n\n File Name ; Native Language \r\n\r\nA.TXT; spanish. \r\n;\r\nbe\u0301;FRA\r\n",
        "\ufeffsep=;\nfile;L1;\nin/a.txt;es;\nin\\Bé.txt;fr;\n",
        "file\tlanguage\na\tSPA\nBé\tfr-CA\n".encode("utf-16"),
    ],
)
def test_sheets_as_people_save_them(folder, caplog, sheet):
    folder(ESSAYS | {"in/sheet.csv": sheet})
    assert labels("in", metadata="in/sheet.csv") == [("in/Bé.txt", "French"), ("in/a.txt", "Spanish")]
    assert caplog.text == ""


def test_mismatches_are_reported(folder, caplog):
    folder(ESSAYS | {"sheet.csv": "id,l1\na.txt,es\na.txt,es\ngone.txt,fr\n"})
    assert labels("in", metadata="sheet.csv") == [("in/Bé.txt", None), ("in/a.txt", "Spanish")]
    assert [message.split(": ")[1] for message in caplog.messages] == [
        "repeated rows for a.txt",
        "no row for in/Bé.txt",
        "no readable file for gone.txt",
    ]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("id,l1\na,es\na,fr\n", "two rows that disagree"),
        ("who,l1\na,es\n", "no `id` column"),
        ("id,l1\na,es\n", "fits both"),
    ],
)
def test_an_ambiguous_sheet_names_the_cause(folder, sheet, cause):
    folder({"in/x/a.txt": "One.", "in/y/a.txt": "Two.", "sheet.csv": sheet})
    with pytest.raises(ErrmineError, match=cause):
        labels("in", metadata="sheet.csv")


def test_a_sheet_may_have_a_row_for_each_student(folder, caplog):
    folder(
        {
            "in/Ana Ruiz/a.txt": "One.",
            "in/Ana Ruiz/b.txt": "Two.",
            "in/Luc Petit/a.txt": "Three.",
            "class.csv": 'Student,Mother tongue\n"RUIZ, Ana",es\nluc petit,fr\n',
        }
    )
    assert [l1 for _, l1 in labels("in", metadata="class.csv")] == ["Spanish", "Spanish", "French"]
    assert caplog.text == ""


def test_a_folder_that_can_not_be_one_writer_is_reported(folder, caplog):
    folder({"in/x/a.txt": "One.", "in/x/b.txt": "Two.", "in/y/c.txt": "Three.", "s.csv": "id,l1\na,es\nb,fr\nc,es\n"})
    labels("in", metadata="s.csv")
    assert "has two native languages: x." in caplog.text


def test_the_column_of_files_is_preferred_to_other_ids(folder):
    folder(ESSAYS | {"sheet.csv": "ID,File,L1\n1,a.txt,es\n2,Bé.txt,fr\n"})
    assert labels("in", metadata="sheet.csv") == [("in/Bé.txt", "French"), ("in/a.txt", "Spanish")]


def test_a_sheet_with_two_columns_of_languages_asks_which(folder):
    folder(ESSAYS | {"sheet.csv": "file,First language,Mother tongue\na,es,ca\nBé,fr,fr\n"})
    with pytest.raises(ErrmineError, match="--l1-column"):
        labels("in", metadata="sheet.csv")
    assert labels("in/a.txt", metadata="sheet.csv", l1_column="mother tongue") == [("in/a.txt", "Catalan")]


def test_users_extend_the_language_table(folder):
    folder({"more.csv": "Name;Family;Codes\nOccitan;Romance;oc oci\n", "t.csv": "text,l1\nHi.,OCI\n"})
    languages = errmine.read_languages("more.csv")
    assert labels("t.csv", languages=languages) == [("t.csv:2", "Occitan")]
    assert (languages.family("Occitan"), languages.family("Polish")) == ("Romance", "Slavic")


def test_an_empty_cell_keeps_the_documents_own_label_and_7_is_7_point_0(folder):
    folder({"a.csv": "id,text,level\n7,Hi.,B1\n", "sheet.csv": "id,l1,level\n7.0,es,N/A\n"})
    (document,) = errmine.read("a.csv", metadata="sheet.csv")
    assert (document.l1, document.label("level")) == ("Spanish", "B1")
