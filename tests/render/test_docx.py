import io
import re
import zipfile

import docx as python_docx
import pytest
from docx.oxml.ns import qn
from word_files import deleted, inserted, run, text_box, word

from errmine import Document, Failure
from errmine.corpus import formats
from errmine.corpus.loader import Loader
from errmine.detect.tokens import tokenize
from errmine.records import Analysis, Finding
from errmine.render import docx


def analysed(document, *more):
    """Every `frend` is an error."""
    found = [Finding(*m.span(), m[0], "friend", "spelling.omission", "i") for m in re.finditer("frend", document.text)]
    return Analysis(document, tokenize(document.text, document.markup), [*found, *more])


def returned(path, **options):
    (document,) = Loader().read([path])
    ((_, content),) = docx.files([analysed(document)], **options)
    return content


def comments(content):
    """The text under each comment, with the comment's own."""
    word_file, under, open_ids = python_docx.Document(io.BytesIO(content)), {}, set()
    for element in word_file.element.body.iter():
        if element.tag in (qn("w:commentRangeStart"), qn("w:commentRangeEnd")):
            open_ids ^= {int(element.get(qn("w:id")))}
        elif element.tag in (qn("w:t"), qn("w:delText")):
            under |= {number: under.get(number, "") + element.text for number in open_ids}
    assert len(word_file.element.xpath("//w:p/w:r/w:commentReference")) == len(word_file.comments)
    return [(under[comment.comment_id], comment.text) for comment in word_file.comments]


def text_of(content):
    return next(formats.read("a.docx", io.BytesIO(content))).text


def test_a_word_essay_keeps_its_formatting_even_in_a_zip(folder):
    several_parts = (
        "<w:r><w:rPr><w:i/></w:rPr><w:t>A</w:t><w:tab/><w:t>frend of a frend</w:t><w:br/><w:t>came</w:t></w:r>"
    )
    essay = word(run("My fr", "<w:b/>") + run("end is here."), several_parts)
    folder({})
    with zipfile.ZipFile("class.zip", "w") as archive:
        archive.writestr("Ana/essay.docx", essay)
    content = returned("class.zip")
    assert comments(content) == [("frend", 'Missing letter: i. Write "friend".')] * 3
    assert text_of(content) == text_of(essay)
    first, second = python_docx.Document(io.BytesIO(content)).paragraphs
    assert "".join(each.text for each in first.runs if each.bold) == "My fr"
    assert all(each.italic for each in second.runs if each.text)


def test_a_teachers_changes_and_comments_stay(folder):
    essay = python_docx.Document(
        io.BytesIO(word(run("I like my ") + deleted("old frend") + inserted("pal") + run(".")))
    )
    essay.add_comment(essay.paragraphs[0].runs[0], "Good start", author="Teacher")
    folder({})
    essay.save("a.docx")
    content = returned("a.docx", hints=True)
    (_, teachers), (under, hint) = comments(content)
    assert (teachers, under) == ("Good start", "frend")
    assert "friend" not in hint
    assert text_of(content) == "I like my old frend."


def test_an_error_in_a_text_box_is_quoted_where_the_box_stands(folder):
    folder({"a.docx": word(run("Write below.") + text_box("My frend is here."))})
    ((_, comment),) = comments(returned("a.docx"))
    assert comment.startswith('In the note or box, at "frend" (…My frend is here.…): ')


@pytest.mark.parametrize(
    ("name", "text", "shown"),
    [
        ("a.txt", "Dear Sir,\r\nMy frend \x1b.\r\n\r\nBye <b>", "Dear Sir,\nMy frend \\x1b.\n\nBye <b>"),
        ("a.html", "<h1>Hi</h1><p>My <b>frend</b>\ndidn&#39;t come.", "Hi\n\nMy frend didn't come."),
    ],
)
def test_any_other_essay_becomes_a_plain_file_of_its_prose(folder, name, text, shown):
    folder({name: text})
    content = returned(name)
    assert text_of(content) == shown
    assert [under for under, _ in comments(content)] == ["frend"]


def test_gaps_names_and_failures():
    gaps = Finding(4, 4, "", ",", "grammar.punctuation"), Finding(11, 11, "", "a", "grammar.article")
    essay = analysed(Document("../a.txt", "Well he is teacher."), *gaps)
    files = dict(docx.files([essay, essay, Failure("b.doc", "is old")]))
    assert list(files) == ["a.docx", "a-2.docx", "unread.txt"]
    places = [(under, comment.partition(":")[0]) for under, comment in comments(files["a.docx"])]
    assert places == [("Well", 'After "Well"'), ("teacher", 'Before "teacher"')]
