import openpyxl
import pytest

import errmine
from errmine import ErrmineError, Failure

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


def test_every_kind_of_table_gives_the_same_documents(folder):
    folder(
        {
            "t.csv": 'id,text,l1,level\n7,"Hi, ""you"";\nbye.",es,B1\n',
            "t.tsv": 'ID\tText\tL1\tLevel\n7\t"Hi, ""you"";\nbye."\tSpanish\tB1\n',
            "t.jsonl": '\n{"id": 7, "text": "Hi, \\"you\\";\\nbye.", "l1": "SPA", "level": "B1"}\n'.encode("utf-16"),
        }
    )
    book = openpyxl.Workbook()
    for row in (["Essays"], [], ["id", "text", "l1", "level"], [7.0, 'Hi, "you";\nbye.', "spanish", "B1"]):
        book.active.append(row)
    book.save("t.xlsx")
    expected = errmine.Document("7", 'Hi, "you";\nbye.', "Spanish", None, {"level": "B1"})
    assert list(errmine.read("t.csv", "t.tsv", "t.jsonl", "t.xlsx")) == [expected] * 4


def test_a_bad_row_costs_only_itself(folder, caplog):
    lines = [
        "{oops",
        "[1]",
        '{"text": 5}',
        '{"text": "a", "edits": [{"start": 0, "end": 9}]}',
        *['{"id": "x", "text": "Hi."}'] * 2,
    ]
    folder({"t.jsonl": "\n".join(lines), "t.csv": 'id,text\n1,Hello, world\n2,Fine\n3,"never closed\n4,Lost\n'})
    assert [isinstance(item, Failure) for item in errmine.read("t.jsonl")] == [True] * 4 + [False] * 2
    assert "more than one document has the id x" in caplog.text
    extra, fine, unclosed = errmine.read("t.csv")
    assert ("more cells" in extra.error, fine.text, "unmatched quote" in unclosed.error) == (True, "Fine", True)


def test_users_extend_the_language_table(folder):
    folder({"more.csv": "Name;Family;Codes\nOccitan;Romance;oc oci\n", "t.csv": "text,l1\nHi.,OCI\n"})
    languages = errmine.read_languages("more.csv")
    assert labels("t.csv", languages=languages) == [("t.csv:2", "Occitan")]
    assert (languages.family("Occitan"), languages.family("Polish")) == ("Romance", "Slavic")
