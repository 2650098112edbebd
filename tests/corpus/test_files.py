import io
import zipfile
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

import errmine
from errmine import Document, Failure
from errmine.corpus import limits

TEXT = "I don’t like the café in Genève.\r\nIt costs €5 – “too much”, I said.\r\n"


def read(*paths, **options):
    return list(errmine.read(*paths, **options))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(folder, encoding):
    folder({"a.txt": TEXT.encode(encoding)})
    assert read("a.txt") == [Document("a.txt", TEXT)]


def test_encoding_option(folder):
    folder({"a.txt": "The word καλό means good.".encode("cp1253")})
    assert read("a.txt", encoding="cp1253")[0].text == "The word καλό means good."
    assert read("a.txt", encoding="utf-8") == [Failure("a.txt", "is not in the encoding utf-8")]


def test_word_with_a_table_tracked_changes_and_hidden_text(folder):
    document = docx.Document()
    paragraph = document.add_paragraph("I ")._p
    paragraph.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>hate</w:delText><w:tab/></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>like tea.</w:t></w:r></w:ins>"))
    document.add_table(1, 1).cell(0, 0).text = "In a cell."
    ending = document.add_paragraph()
    for words, hidden in (("The ", None), ("hidden ", True), ("end.", False)):
        ending.add_run(words).font.hidden = hidden
    document.save("A.DOCX")
    assert read("A.DOCX")[0].text == "I like tea.\n\nIn a cell.\n\nThe end."


def test_pdf(folder):
    Figure().savefig("scan.pdf")
    figure = Figure()
    figure.text(0.1, 0.5, "My best frend\nlives here.")
    figure.savefig("essay.pdf")
    essay, scan = read("essay.pdf", "scan.pdf")
    assert essay.text.split() == ["My", "best", "frend", "lives", "here."]
    assert "no text layer" in scan.error


@pytest.mark.parametrize("footer", ["{}", "- {} -", "Page {} of 2"])
def test_pdf_loses_its_running_head_and_page_numbers_but_no_repeated_body_text(folder, footer):
    with PdfPages("essay.pdf") as pdf:
        for number, body in enumerate(["Dear Sir,\nI waited for", "20\nminutes.\nDear Sir,"], 1):
            figure = Figure(figsize=(8.3, 11.7))
            figure.text(0.1, 0.95, f"Class 4b, essay {number}")
            figure.text(0.1, 0.9, body, va="top")
            figure.text(0.5, 0.1, footer.format(number))
            pdf.savefig(figure)
    assert read("essay.pdf")[0].text == "Dear Sir,\nI waited for\n20\nminutes.\nDear Sir,"


def test_a_bad_file_costs_only_itself(folder):
    bad = {
        "empty.txt": "",
        "blank.txt": " \n",
        "binary.txt": bytes(range(256)) * 9,
        "a.docx": "x",
        "a.pdf": "x",
        "a.jsonl.gz": "x",
    }
    folder(bad | {"old.rtf": "{\\rtf1 Hi}", "good.txt": "Hello."})
    *failures, good = read(*bad, "old.rtf", "missing.txt", "good.txt")
    assert [(type(item), item.id) for item in failures] == [
        (Failure, name) for name in [*bad, "old.rtf", "missing.txt"]
    ]
    assert good == Document("good.txt", "Hello.")


def test_limits(folder):
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(limits.ARCHIVE_XML_BYTES + 1))
    folder(
        {
            "bomb.docx": bomb.getvalue(),
            "bomb.xlsx": bomb.getvalue(),
            "long.txt": "a " * (limits.DOCUMENT_CHARACTERS // 2 + 1),
        }
    )
    assert ["over the limit" in item.error for item in read("bomb.docx", "bomb.xlsx", "long.txt")] == [True] * 3


def test_folders_as_people_keep_them(folder, caplog):
    hidden = [".hidden.txt", "~$lock.docx", ".git/a.txt", "Thumbs.db"]
    folder({f"in/{name}": "Text." for name in ["set 1/es/José.TXT", "french/deep/b.md", "photo.jpg", *hidden]})
    Path("in/loop").symlink_to(".")
    assert [(item.id, item.l1) for item in read("in/")] == [
        ("in/french/deep/b.md", "French"),
        ("in/set 1/es/José.TXT", "Spanish"),
    ]
    assert "photo.jpg" in caplog.text
    assert not any(name in caplog.text for name in hidden)
