import datetime
import zipfile

import openpyxl
import pytest

import errmine
from errmine import Document
from errmine.corpus import limits

A, B = "My frend is here.", "I like this village."
CODEBOOKS = [
    [["Column", "Meaning"], ["id", "The number"], ["text", "What the student wrote."], ["l1", "Native language"]],
    [["Name", "Meaning"], ["id", "A number"], ["text", "Essay"]],
    [["Column", "Type"], ["id", "text"], ["essay", "text"], ["l1", "text"]],
]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def read(book):
    book.save("a.xlsx")
    return list(errmine.read("a.xlsx"))


def read_ods(rows):
    with zipfile.ZipFile("a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        sheet = f'<office:spreadsheet><table:table table:name="A">{rows}</table:table></office:spreadsheet>'
        archive.writestr("content.xml", f"<office:document-content>{sheet}</office:document-content>")
    return list(errmine.read("a.ods"))


def ods_row(*cells, rows=1, columns=1):
    opening = f'<table:table-cell office:value-type="string" table:number-columns-repeated="{columns}">'
    content = "".join(f"{opening}<text:p>{cell}</text:p></table:table-cell>" for cell in cells)
    return f'<table:table-row table:number-rows-repeated="{rows}">{content}</table:table-row>'


@pytest.fixture(autouse=True)
def in_empty_folder(folder):
    pass


def test_cells_are_read_as_they_are_shown():
    rows = [["Essay"], [], [None, "id", "text", "Date"], [None, 7.0, f"{A}_x000D_\n{B}", datetime.datetime(2024, 3, 1)]]
    assert read(workbook(Essays=rows)) == [Document("7", f"{A}\r\n{B}", metadata={"date": "2024-03-01"})]


@pytest.mark.parametrize("codebook", CODEBOOKS)
def test_every_sheet_of_essays_is_read_and_no_codebook(codebook):
    documents = read(workbook(Info=codebook, One=[["text"], [A]], Two=[["Name", "Essay text"], ["Luc", B]]))
    found = [(document.id, document.text, document.label("sheet")) for document in documents]
    assert found == [("a.xlsx:One:2", A, "One"), ("a.xlsx:Two:2", B, "Two")]


def test_a_codebook_with_the_same_header_is_known_by_its_name():
    book = workbook(Data=[["id", "text"], [1, A]], Codebook=[["id", "text"], ["A number", "What they wrote."]])
    assert [document.text for document in read(book)] == [A]


def test_a_sheet_of_essays_under_an_unknown_header_is_a_failure(caplog):
    marks = [["id", "Comment"], [1, "This is good work."]]
    document, failure = read(workbook(One=[["id", "text"], [1, A]], Two=[["id", "Story"], [2, B]], Marks=marks))
    assert (document.text, failure.id) == (A, "a.xlsx:Two")
    assert "skipped the sheet Marks" in caplog.text


def test_a_merged_name_labels_each_of_its_rows():
    book = workbook(Essays=[["Student", "Essay"], ["Ana", A], [None, B]])
    book["Essays"].merge_cells("A2:A3")
    assert [document.author for document in read(book)] == ["Ana", "Ana"]


def test_open_document():
    padding = '<table:table-row table:number-rows-repeated="1048000">'
    padding += '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    (document,) = read_ods(ods_row("text", "l1") + ods_row(f"{A}</text:p><text:p>{B}", "es") + padding)
    assert (document.text, document.l1) == (f"{A}\n{B}", "Spanish")


def test_a_small_file_that_would_fill_memory_is_refused(monkeypatch):
    book = workbook(Essays=[["text"], [A]])
    book["Essays"]["ZZ900000"].number_format = "0.00"
    assert read(book)[0].text == A
    book["Essays"]["ZZ900000"] = "stray"
    assert "over the limit of 10 million cells" in read(book)[0].error
    assert "over the limit of 10 million cells" in read_ods(ods_row("x", rows=10**6, columns=90))[0].error
    assert "million characters" in read_ods(ods_row("x" * 1000, rows=10**6))[0].error
    assert "million characters" in read_ods(ods_row('<text:s text:c="999999999"/>'))[0].error
    monkeypatch.setattr(limits, "MARKUP_BYTES", 1000)
    assert "unpacked" in read(workbook(Essays=[["text"], [A]]))[0].error


def test_a_merged_essay_is_read_once():
    book = workbook(Essays=[["Essay", "Mark"], [A, 1], [None, 2]])
    book["Essays"].merge_cells("A2:A3")
    assert [item.text for item in read(book) if isinstance(item, Document)] == [A]


def test_a_text_that_many_cells_share_counts_for_each(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100_000)
    cell = '<c r="A1" t="s"><v>0</v></c>'
    with zipfile.ZipFile("a.xlsx", "w") as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si>{'x' * 2000}</si></sst>")
        archive.writestr("xl/worksheets/sheet1.xml", cell * 100)
    assert "million characters" in next(errmine.read("a.xlsx")).error
