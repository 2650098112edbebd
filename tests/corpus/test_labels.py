"""Column names, missing values, dates and filters."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import errmine
from errmine import Document, ErrmineError, columns, dates, labels, required_labels
from errmine.required_labels import require_labels

SHEET = """ID,Essay,Native language,Student,Title,Topic,CEFR,Age,Date,Band
a,One.,Spanish,Ana,My trip,travel,B1_2,9,1 March 2024,low
b,Two.,fr,"Petit, Luc",Soup,,b1+,17.5,2024-03-02 10:00,high
c,Three.,N/A,ANA,Bread,Food,C1.ii,100,45335,medium
d,Four.,pl,-,Cake,food,native,,,
"""


@pytest.fixture
def kept(folder):
    folder({"a.csv": SHEET})
    return lambda *where: "".join(document.id for document in errmine.read("a.csv", where=where))


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("student!=Ana", "bd"),
        ('writer="petit, luc"', "b"),
        ("Native language=es,FRA", "ab"),
        ("language != French", "acd"),
        ("Family=romance", "ab"),
        ("l1=N/A", "c"),
        ("l1!=", "abd"),
        ("topic!=food", "ab"),
        ("topic=", "b"),
        ("prompt==Soup", "b"),
        ("age>10", "bc"),
        ("age<=17,5", "ab"),
        ("level>=B1", "abc"),
        ("cefr>B1", "bc"),
        ("level<B2", "ab"),
        ("level>B1_1", "abc"),
        ("date<2024-03-02", "ac"),
        ("date>=2 Mar 2024", "b"),
        ("band>low", "bc"),
    ],
)
def test_filters(kept, where, expected):
    assert kept(where) == expected


def test_filters_combine_and_say_what_they_could_not_compare(kept, caplog):
    assert kept("level>A2", "student=ana") == "ac"
    assert "not a CEFR level: documents with native" in caplog.text


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ("topik!=food", r"did you mean `topic`\?\): the columns are id, l1, family, author, prompt, topic"),
        ("student!=Anna", 'the values are Ana, "Petit, Luc"'),
        ("l1=es,de", "no document has 'de' as its `l1`: the values are French, Polish, Spanish"),
        ("student>5", "no document's `student` is a number"),
        ("level>good", "compare with a number, a date"),
        ("date>01/02/2024", "day or its month first"),
        ("level", "a filter looks like"),
        ("age=>5", "a filter looks like"),
    ],
)
def test_a_filter_that_can_not_be_meant_is_an_error(kept, where, cause):
    with pytest.raises(ErrmineError, match=cause):
        kept(where)


@pytest.mark.parametrize(
    ("numbers", "unclear"),
    [
        ("1400 1.4e3 1,400.0 1.400,0 1\xa0400 \uff11\uff14\uff10\uff10", None),
        ("1,400", "1,400"),
        ("1.400 12,5", "1.400"),
    ],
)
def test_numbers_as_people_write_them(folder, numbers, unclear):
    cells = numbers.split(" ")
    folder({"a.csv": "text;words\n" + "".join(f"Hi.;{cell}\n" for cell in cells)})
    documents = errmine.read("a.csv", where=["words>1399", "words<1401"])
    if unclear:
        with pytest.raises(ErrmineError, match=f"{unclear} could hold thousands or decimals"):
            list(documents)
    else:
        assert len(list(documents)) == len(cells)


def test_an_unknown_column_is_reported_before_any_document_is_passed_on():
    with pytest.raises(ErrmineError, match="the columns are id"):
        next(require_labels([Document("a", "One.")], {"student": ()}))


def test_the_error_tells_of_unread_files_that_may_hold_the_value(folder):
    folder({"in/es/a.txt": "One.", "in/fr/b.doc": "Two."})
    with pytest.raises(ErrmineError, match=r"the values are Spanish\. Unread: 1; in/fr/b\.doc is in a format"):
        list(errmine.read("in", where="l1=fr"))


def test_documents_stream_once_their_columns_are_seen():
    documents = iter([Document("a", "One.", "Thai"), Document("b", "Two.")])
    assert next(require_labels(documents, {"language": ["th"]})).id == "a"
    assert next(documents).id == "b"


@pytest.mark.parametrize(
    "missing", ["N/A", "n/a", "NA", "-", "—", "nan", "NaN", "#N/A", "?", "null", " ", float("nan")]
)
def test_missing_values(missing):
    assert labels.Normalizer()(Document("a", "x", missing, missing, {"level": missing})) == Document("a", "x")


def test_a_built_document_gets_the_labels_of_one_that_was_read():
    normalize = labels.Normalizer()
    first = normalize(Document("a", "x", " SPA", "Nan  Li", {"Exam Year": 2024.0, "feedback": "None"}))
    second = normalize(Document("b", "x", "unknown", "NAN LI"))
    assert first == Document("a", "x", "Spanish", "Nan Li", {"exam_year": "2024", "feedback": "None"})
    assert (second.l1, second.author, normalize(first)) == (None, "Nan Li", first)


def test_each_name_of_a_column_means_only_that_column():
    for column, aliases in columns.ALIASES.items():
        assert {columns.resolve(alias.replace("_", " ").title()) for alias in aliases} == {column}


@given(
    st.dates(datetime.date(1970, 1, 1), datetime.date(2068, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%Y/%m/%d %H:%M", "%d.%m.%y", "%d-%b-%Y", "%B %d, %Y", "%A, %d %B %Y, %I:%M %p"]),
)
def test_dates_with_one_reading(day, form):
    assert dates.parse(day.strftime(form)) == day == dates.parse(dates.standard(day.strftime(form)))


@given(st.dates(datetime.date(1970, 1, 1)), st.sampled_from(["%d/%m/%Y", "%m/%d/%Y"]))
def test_a_date_with_two_readings_is_never_guessed(day, form):
    is_ambiguous = day.day <= 12 and day.day != day.month
    assert dates.parse(day.strftime(form)) == (None if is_ambiguous else day)


def test_a_corpus_too_large_to_hold_streams_and_fails_at_its_end(monkeypatch):
    monkeypatch.setattr(required_labels, "_MAX_HELD_CHARACTERS", 0)
    documents = require_labels([Document("a", "One.")], {"student": ()})
    assert next(documents).id == "a"
    with pytest.raises(ErrmineError):
        next(documents)


def test_a_name_that_looks_like_a_missing_value_is_kept():
    assert [labels.name_in(cell) for cell in ("Nan", "NaN")] == ["Nan", None]


def test_dates_that_disagree_show_no_order():
    assert dates.order_of(["13/02/2024", "02/13/2024"]) is None


def test_a_spreadsheets_count_of_days():
    assert dates.from_day_count("45352.5") == "2024-03-01"
