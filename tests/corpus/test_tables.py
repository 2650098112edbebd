"""CSV, TSV, JSON and records in memory."""

import csv
import gzip
import io
import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import errmine
from errmine import Document, ErrmineError, Failure
from errmine.api.reading import from_records
from errmine.corpus import limits
from errmine.corpus.tables import WantedColumns, delimited

A, B, C = "My frend is here.", "I like this village.", "The house was very warm."


def texts(*paths, **options):
    """Each document's text, and None for each failure."""
    return [getattr(item, "text", None) for item in errmine.read(*paths, **options)]


def test_every_kind_of_table_gives_the_same_documents(folder):
    record = {"id": 7, "text": 'Hi, "you";\nbye.', "l1": "SPA", "level": "B1"}
    files = {
        "t.csv": 'id,text,l1,level\n7,"Hi, ""you"";\nbye.",es,B1\n',
        "t.tsv": 'ID\tText\tL1\tLevel\n7\t"Hi, ""you"";\nbye."\tSpanish\tB1\n',
        "r.tsv": '"id"\t"text"\t"l1"\t"level"\n7\t"Hi, \\"you\\";\nbye."\t"es"\t"B1"\n',
        "t.jsonl": f"\n{json.dumps(record)}\n".encode("utf-16"),
        "t.jsonl.gz": gzip.compress(json.dumps(record).encode()),
        "array.jsonl": json.dumps([record], indent=2),
        "t.json": json.dumps([record], indent=2),
    }
    folder(files)
    expected = Document("7", record["text"], "Spanish", None, {"level": "B1"})
    assert [*errmine.read(*files), *from_records([record])] == [expected] * 8


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.tsv", f'id\ttext\n1\t"{A}\n2\t{B}\n3\tI said "no" to it.\n', [f'"{A}', B, 'I said "no" to it.']),
        ("a.tsv", f'id\ttext\n1\t"{A}\n2\t{B}\n3\tI said no."\n', [f'"{A}', B, 'I said no."']),
        ("a.tsv", f'text\tl1\n"{A}\tes\n{B}"\tfr\n', [f'"{A}', f'{B}"']),
        ("a.tsv", f'id\ttext\n1\t"Stop," I said.\n2\t"{A}\n\t{B}"\n', ['"Stop," I said.', f"{A}\n\t{B}"]),
        ("a.tsv", f'id\ttext\n1\t"My list\n1.\t{A}"\n', [f"My list\n1.\t{A}"]),
        ("a.csv", f'id,text\n1,{A}\n2,"Hello," he said\n3,{B}\n', [A, None, B]),
        ("a.csv", f'id,text\n1,"{A}\n2,{B}\n3,"{C}"\n', [None, B, C]),
        ("a.csv", f'id,text\n1,"{A}\n2,{B}\n3,I am 6 feet 2"\n', [None, B, 'I am 6 feet 2"']),
        (
            "a.csv",
            f'id,text,l1\n1,"{A}\nI said "no".\nThen, sadly, I left.",es\n2,"{B}\n{C}",fr\n',
            [None, f"{B}\n{C}"],
        ),
        ("a.csv", f'name,text\nAna,"{A}\nI said "no".\nThen, I left."\nLuc Petit,{B}\n', [None, B]),
        ("a.csv", f'text,l1\n"{A},es\n{B},fr\n"{C}",de\n', [None, B, C]),
        ("a.tsv", f'id\ttext\nana\t"{A}\ne2\t{B}"\n', [f'"{A}', f'{B}"']),
        ("a.csv", f'id,text,l1\n1, "Yes, ""{A}""" , es\n', [f'Yes, "{A}" ']),
        ("a.csv", f"Essay\nText\n{A}\n", [A]),
        ("a.csv", f"id,text\n1,Hello, world\n2,{B}\n", [None, B]),
        ("a.csv", f'id,text\n1,"{A}\n2,000 people came."\n', [f"{A}\n2,000 people came."]),
        ("a.csv", f'text\nYes, I do.\n"No, I do not."\n"Well\n{B}\n', ["Yes, I do.", "No, I do not.", '"Well', B]),
        ("a.csv", f'id,text\n1,"{A}_x000D_\n{B}"\n2,N/A\n', [f"{A}\r\n{B}", None]),
    ],
)
def test_a_stray_quote_costs_at_most_its_row(folder, name, content, expected):
    folder({name: content})
    assert texts(name) == expected


@given(
    st.lists(st.text('ab ,;\t"\n\r.', min_size=1).map(lambda text: f"It is {text}."), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_a_csv_writer_wrote_is_read_back(essays, delimiter, quoting):
    content = io.StringIO()
    rows = [("id", "text"), *enumerate(essays)]
    csv.writer(content, delimiter=delimiter, quoting=quoting).writerows(rows)
    assert [row.cells["text"] for row in delimited.rows("t", content.getvalue(), WantedColumns())] == essays


@given(st.lists(st.text('ab ,".', min_size=1).map(lambda text: f"{text}b"), min_size=1, max_size=6))
def test_an_unquoted_tsv_is_read_back(essays):
    assume(not any(essay.startswith('""') for essay in essays))
    content = "id\ttext\n" + "".join(f"{number}\t{essay}\n" for number, essay in enumerate(essays))
    assert [row.cells["text"] for row in delimited.rows("t", content, WantedColumns())] == essays


def test_endless_quotes_are_refused_without_reading_the_file_again_for_each(folder):
    folder({"a.tsv": "id\ttext\n" + '1"\t"b\n' * 5000})
    assert "too many unmatched quotes" in list(errmine.read("a.tsv"))[-1].error


def test_a_bad_line_of_json_costs_only_itself(folder, caplog, monkeypatch):
    monkeypatch.setattr(limits, "JSON_LINE_CHARACTERS", 100)
    bad = ["{oops", "[1]", '{"text": 5}', '{"text": "a", "edits": [{"start": 0, "end": 9}]}', "[" * 1000]
    folder({"t.jsonl": "\n".join([*bad, *['{"id": "x", "text": "Hi."}'] * 2])})
    assert texts("t.jsonl") == [None] * 5 + ["Hi."] * 2
    assert "more than one document has the id x" in caplog.text


@pytest.mark.parametrize(
    "above",
    [
        "Essay\n",
        "Essay,Spring term\n",
        "Text,,\n\n",
        "Essay collection 2026\n",
        "Class list\nThese are the essays.\n",
        "Student,Ana\n",
    ],
)
def test_a_title_is_not_the_header(folder, above):
    folder({"a.csv": f"{above}id,text,genre\n1,{A},essay\n2,{B},answer\n"})
    assert texts("a.csv") == [A, B]


@pytest.mark.parametrize(
    "header",
    ["Essay text,x", "essayText,x", "Text (original),x", "Student's essay,Essay title", "content,essay", "text,answer"],
)
def test_the_column_of_texts_is_found(folder, header):
    folder({"a.csv": f"{header}\n{A},E1\n{B},E2\n"})
    assert texts("a.csv") == [A, B]


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("essay,content", "two columns that could be the text, `essay` and `content`: choose with --text-column"),
        ("text,essay", "two columns that could be the text"),
        ("Essay 1,Essay 2", "two columns that could be the text"),
        ("story,sequel", "no `text` column, only story, sequel: name the texts' column with --text-column"),
    ],
)
def test_a_doubtful_column_of_texts_is_asked_for(folder, header, cause):
    folder({"in/a.csv": f"{header}\n{A},{B}\n"})
    (failure,) = errmine.read("in")
    assert cause in failure.error
    assert texts("in", text_column=header.split(",")[1].upper()) == [B]


def test_a_value_is_not_taken_for_a_header(folder):
    folder({"a.csv": f"id,story,genre\n1,{A},essay\n2,{B},essay\n"})
    (failure,) = errmine.read("a.csv")
    assert "only id, story, genre" in failure.error


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("language,L1 (native language)", "en,es", "Spanish"),
        ("language,nativeLang", "en,es", "Spanish"),
        ("l1,native language", "SPA,Spanish", "Spanish"),
        ("What is your first language?,l1_confidence", "Spanish,high", "Spanish"),
        ("predicted_l1,native", "Spanish,no", None),
        ("language,Speaker's L1", "en,es", "--l1-column"),
        ("first language,mother tongue", "ca,es", "--l1-column"),
    ],
)
def test_the_column_of_languages_is_found_or_asked_for(folder, header, cells, expected):
    folder({"a.csv": f"text,{header}\n{A},{cells}\n"})
    (item,) = errmine.read("a.csv")
    if expected == "--l1-column":
        assert expected in item.error
        (item,) = errmine.read("a.csv", l1_column=header.split(",")[1])
        expected = "Spanish"
    assert item.l1 == expected


def test_a_chosen_column_that_no_table_has_is_an_error(folder):
    folder({"a.csv": f"text,l1,Class\n{A},es,7A\n"})
    assert "no `story` column, only text, l1, Class" in next(errmine.read("a.csv", text_column="story")).error
    with pytest.raises(ErrmineError, match=r"`tongue`.*columns are id, l1, family, class"):
        list(errmine.read("a.csv", l1_column="tongue"))
    assert next(errmine.read("a.csv", author_column="class")).author == "7A"


def test_row_numbers_in_two_tables_are_different_writers(folder):
    folder({"a.csv": f"id,text\n1,{A}\n", "b.csv": f"id,text\n1,{B}\n"})
    assert len({document.writer for document in errmine.read("a.csv", "b.csv")}) == 2


def test_a_column_of_dates_shows_its_own_order(folder, caplog):
    folder({"a.csv": f"text,Submitted\n{A},01/02/2024\n{B},13/02/2024\n", "b.csv": f"text,date\n{A},01/02/2024\n"})
    days = [document.label("date") for document in errmine.read("a.csv", "b.csv")]
    assert days == ["2024-02-01", "2024-02-13", "01/02/2024"]
    assert "b.csv:2: the date 01/02/2024 could have its day or its month first" in caplog.text


def test_a_data_frame_is_read_as_its_file_would_be():
    import pandas as pd

    frame = pd.DataFrame(
        {
            "Essay": [A, B, None],
            "Student": ["Ana", "ANA", "Luc"],
            "Native language": ["es", pd.NA, "fr"],
            "Level": [4, None, 5],
            "Date": pd.to_datetime(["2024-03-01", None, None]),
        },
        index=[3, 5, 8],
    )
    assert list(from_records(frame)) == [
        Document("3", A, "Spanish", "Ana", {"level": "4", "date": "2024-03-01"}),
        Document("5", B, None, "Ana"),
        Failure("8", "has no text"),
    ]
    assert next(from_records(frame.set_index("Student"))).author == "Ana"
    with pytest.raises(ErrmineError, match="the table has two columns that could be the text"):
        list(from_records([{"essay": A, "content": B}]))


def test_a_repeated_header_a_short_row_and_a_long_cell(folder):
    folder({"a.csv": f"id,text,tokens\n1,{A},{'x' * 501}\nid,text,tokens\n2,{B}\n"})
    assert list(errmine.read("a.csv")) == [Document("1", A), Document("2", B)]


def test_two_columns_of_one_name_must_agree(folder):
    folder({"same.csv": f"text,level,Level\n{A},B1,B1\n", "other.csv": f"text,level,Level\n{A},B1,C1\n"})
    same, other = errmine.read("same.csv", "other.csv")
    assert (same.label("level"), other.error) == ("B1", "has two `level` columns: rename one")


def test_a_line_of_json_in_another_encoding_is_reported(folder):
    folder({"a.jsonl": '{"text": "A café."}\n{"text": "Hi."}\n'.encode("cp1252")})
    assert "give --encoding" in next(errmine.read("a.jsonl")).error
    assert texts("a.jsonl", encoding="cp1252") == ["A café.", "Hi."]


@pytest.mark.parametrize(("content", "expected"), [(b' {"text": "Hi."}\n', "Hi."), (b"{Hi.}", "{Hi.}")])
def test_standard_input_is_json_lines_or_plain_text(monkeypatch, content, expected):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(content))))
    assert texts("-") == [expected]
