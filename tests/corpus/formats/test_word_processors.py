"""Word, ODT and RTF."""

import io
import zipfile
from pathlib import Path

import fuzzing
import pytest
from word_files import deleted, inserted, run, text_box, word

from errmine.corpus import limits
from errmine.corpus.errors import UnreadableError

SAVED = Path(__file__).parent / "saved"


def field(instruction, result):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(result)}{end}"


def control(properties, text):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{run(text)}</w:sdtContent></w:sdt>"


RAISED = '<w:vertAlign w:val="superscript"/>'
RUBY = f"<w:r><w:ruby><w:rt>{run('tokio')}</w:rt><w:rubyBase>{run('東京')}</w:rubyBase></w:ruby></w:r>"
WORD = {
    "Write it below . | In a box .": run("Write it ") + text_box("In a box.") + run("below."),
    "So X holds .": run("So ") + "<m:oMath><m:r><m:t>x=y z</m:t></m:r></m:oMath>" + run(" holds."),
    "東京 is big": RUBY + run(" is big"),
    "left right": run("left") + "<w:r><w:ptab/></w:r>" + run("right"),
    "is seen": run("is ") + run("un", "<w:vanish/>") + run("seen", '<w:vanish w:val="off"/>'),
    "Name : Ana": run("Name: ") + control("<w:showingPlcHdr/>", "Click here") + control("", "Ana"),
    "The 1st was hard .": run("The 1") + run("st", RAISED) + run(" was hard") + run("2,3", RAISED) + run("."),
    "See X on this page": run("See ") + field("CITATION Lee", "(Lee, 2019)") + field("HYPERLINK x", " on this page"),
    "As X and X say": run("As ")
    + control("<w:citation/>", "Lee")
    + run(" and ")
    + f'<w:fldSimple w:instr="CITATION Kim">{run("Kim")}</w:fldSimple>'
    + run(" say"),
    "Body": field("TOC", "Intro").replace(run("Intro"), field("HYPERLINK x", "Intro")) + run("Body"),
    "Text": field("TOC \\o", "Intro 1") + run("Text"),
}


@pytest.mark.parametrize("expected", WORD)
def test_what_is_prose_in_word(prose, expected):
    assert prose("a.docx", word(WORD[expected])) == expected


def test_hidden_text_may_get_that_from_a_style_that_its_own_is_based_on(prose):
    styles = '<w:style w:styleId="A"><w:basedOn w:val="B"/></w:style>'
    styles += '<w:style w:styleId="B"><w:rPr><w:vanish/></w:rPr></w:style>'
    body = run("Seen") + run(" unseen", '<w:rStyle w:val="A"/>')
    assert prose("a.docx", fuzzing.docx(f"<w:p>{body}</w:p>", styles)) == "Seen"


def test_a_row_that_a_teacher_added_to_a_table_is_left_out(prose):
    row = f'<w:tr><w:trPr><w:ins w:author="T"/></w:trPr><w:p>{run("Added")}</w:p></w:tr>'
    assert prose("a.docx", fuzzing.docx(f"<w:p>{run('My own words')}</w:p>{row}")) == "My own words"


def test_a_teacher_who_wrote_three_quarters_is_not_yet_the_author(prose):
    assert prose("a.docx", word(run("My frend.") + inserted(" Please write much more now."))) == "My frend ."


def test_strict_open_xml(prose):
    strict = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(word(run("My frend.")))) as usual, zipfile.ZipFile(strict, "w") as package:
        for name in usual.namelist():
            content = usual.read(name)
            for part in (b"wordprocessingml", b"officeDocument"):
                content = content.replace(b"schemas.openxmlformats.org/%s/2006" % part, b"purl.oclc.org/ooxml/" + part)
            package.writestr(name, content)
    assert prose("a.docx", strict.getvalue()) == "My frend ."


@pytest.mark.parametrize("name", ["pandoc.docx", "pandoc.odt", "pandoc.html", "libreoffice.odt", "libreoffice.rtf"])
def test_an_essay_reads_alike_whatever_saved_it(prose, name):
    sentences = set(prose(name, (SAVED / name).read_bytes()).split(" | ")) - {"#My town"}
    assert sentences == {
        "#A walk by the rivver",
        "My frend didn't come to the café , so I read the table alone .",
        'We know that X is " true " & that X works - mostly .',
        "It was the 1st time , and it was dificult .",
        "It costs $ 5 , or 50 % of unreally little 😀 money .",
        *("#green apples", "#a long wakl", "#Prices in town", "#Name", "#Opinion", "#Ana", "#very confortable"),
        *("She said so and then she left .", "Dear Sir ,", "I am writting to you ."),
        *("#This is a footnot here .", "#See the second note ."),
    }


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_rtf_whose_spaces_became_no_break_spaces(prose, encoding):
    data = (SAVED / "libreoffice.rtf").read_bytes()
    assert prose("a.rtf", data.replace(b" ", "\xa0".encode(encoding))) == prose("a.rtf", data)


CORRECTED = {
    "a.docx": word(run("My ") + deleted("frend") + inserted("friend") + run(" is here today with us.")),
    "a.odt": (SAVED / "tracked.odt").read_bytes(),
    "a.rtf": r"{\rtf1{\*\revtbl{Unknown;}{Teacher;}}My {\deleted\revauthdel1 frend}{\revised\revauth1 friend} is here}",
}


@pytest.mark.parametrize("name", CORRECTED)
def test_a_teachers_corrections_are_left_out_unless_asked_for(prose, caplog, name):
    assert prose(name, CORRECTED[name]).startswith("My frend is here")
    assert "before the tracked changes by Teacher" in caplog.text
    assert prose(name, CORRECTED[name], tracked_changes="accepted").startswith("My friend is here")


def test_paragraphs_that_a_teacher_joined_or_split(prose):
    joined, split = (f'<w:pPr><w:rPr><w:{change} w:author="T"/></w:rPr></w:pPr>' for change in ("del", "ins"))
    data = word(joined + run("one "), split + run("two "), run("three"))
    assert prose("a.docx", data) == "one | two three"
    assert prose("a.docx", data, tracked_changes="accepted") == "one two | three"
    assert "First part ends . | Second part goes on . | One long paragraph" in prose("a.odt", CORRECTED["a.odt"])
    assert "First part part goes on" in prose("a.odt", CORRECTED["a.odt"], tracked_changes="accepted")


def test_an_essay_typed_with_tracking_on_is_its_authors(prose):
    typed = inserted("I have known my best ", "Ana") + f'<w:ins w:author="Ana">{deleted("frend")}</w:ins>'
    assert prose("a.docx", word(typed + inserted("friend") + inserted(" for years.", "Ana"))) == (
        "I have known my best frend for years ."
    )


RTF = {
    r"caf\'e9 \u321?\'f3d\u378? \u-10179?\u-8704?": "café Łódź 😀",
    r"{\fonttbl{\f0 A;}{\f1\fcharset128 B;}}{\f1 \'93\'8c\'8b\'9e} don\rquote t": "東京 don't",
    r'See {\field{\*\fldinst{HYPERLINK "http://x"}}{\fldrslt{this}}} {\v no }now.': "See this now .",
    r"It {\shp{\*\shpinst{\sp{\sn a}}{\shptxt Box.\par}}{\shprslt Box.}}goes on.": "It goes on . | Box .",
    r"{\header No\par}A{\pict\bin3 }}}} b\par\intbl c\cell d\cell\row\pard e": "A b | #c | #d | e",
    "TextEdit\\\n\\\nends lines so": "TextEdit | ends lines so",
    "One\\par\xa0{\\b\xa0fr}end\\u160\xa0is": "One | frend is",
    r"\ansicpg1251 \'e4\'e0": "да",
    r"As {\field{\*\fldinst CITATION Lee}{\fldrslt (Lee, 2019)}} says": "As X says",
    "raw café 😀 in UTF-8": "raw café 😀 in UTF-8",
}


@pytest.mark.parametrize("body", RTF)
def test_what_is_prose_in_rtf(prose, body):
    assert prose("a.rtf", r"{\rtf1\ansi " + body + "}") == RTF[body]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", b"\xd0\xcf\x11\xe0 and so on", "locked with a password"),
        ("a.docx", word("<w:r><w:drawing/></w:r>"), "has no text"),
        ("a.odt", fuzzing.zipped({"META-INF/manifest.xml": "<encryption-data/>"}), "locked with a password"),
        ("a.rtf", r"{\rtf1 My frend", "cut short"),
        ("a.rtf", "My frend", "is not RTF"),
    ],
    ids=["password", "picture", "odt password", "cut", "misnamed"],
)
def test_a_file_that_cannot_be_read_names_the_cause(read, name, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(name, content)


@pytest.mark.parametrize("name", ["a.docx", "a.odt"])
def test_the_unpacked_size_is_checked_first(read, monkeypatch, name):
    monkeypatch.setattr(limits, "MARKUP_BYTES", 1000)
    with pytest.raises(UnreadableError, match="over the limit"):
        read(name, CORRECTED[name])


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.tex", "a.rtf", "a.docx", "a.odt"])
def test_a_document_past_the_limit_is_refused(read, monkeypatch, name):
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 10)
    with pytest.raises(UnreadableError, match="over the limit"):
        read(name, CORRECTED.get(name, "Eleven long"))
