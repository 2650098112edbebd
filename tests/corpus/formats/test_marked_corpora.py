"""brat, M2, Write & Improve and FCE, and errmine's own exports read back."""

import json

import pytest

from errmine import Document, Edit, Failure
from errmine.detect.gold import gold_analysis
from errmine.detect.tokens import tokenize
from errmine.records import Analysis, Finding
from errmine.render import brat, m2


def marked(document):
    return [(f.original, f.suggestion, f.code) for f in gold_analysis(document).findings]


@pytest.mark.parametrize(("line_end", "counted_as"), [("\n", 1), ("\r\n", 2), ("\r\n", 1), ("\n", 2)])
def test_brat_however_its_line_ends_were_counted(read, line_end, counted_as):
    start = 3 + counted_as
    annotations = (
        f"T1\tSpelling {start + 3} {start + 8}\tfrend\n#1\tAnnotatorNotes T1\tfriend\n"
        f"T2\tRedundant_comp {start + 9} {start + 11}\the\nA1\tDelete T2\n"
        "T3\tpos_UH 0 2\tHi\nR1\tDependent_change Arg1:T1 Arg2:T2\n"
    )
    (document,) = read("a.txt", f"Hi.{line_end}My frend he came.", {".ann": annotations.encode()})
    assert marked(document) == [("frend", "friend", "spelling.omission"), ("he", "", "grammar.other")]


def test_annotations_of_another_text_are_not_used(read, caplog):
    (document,) = read("a.txt", "My best frend.", {".ann": b"T1\tSpelling 3 8\tfrend\n"})
    assert document.edits is None
    assert "quotes 'frend' in T1" in caplog.text


def test_m2(read):
    lines = [
        'S She do n\'t like " green " apple .',
        "A 1 2|||R:VERB:SVA|||does|||REQUIRED|||-NONE-|||0",
        "A 7 8|||Nn|||apples||pears|||REQUIRED|||-NONE-|||0",
        "A 0 1|||R:PRON|||They|||REQUIRED|||-NONE-|||1",
        "",
        "S Short .",
        "A 5 6|||U:DET||||||REQUIRED|||-NONE-|||0",
        "",
        "S Fine .",
        "A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0",
    ]
    first, second, third = read("a.m2", "\r\n".join(lines))
    assert first.text == 'She don\'t like "green" apple.'
    assert marked(first) == [("do", "does", "grammar.agreement"), ("apple", "apples", "grammar.number")]
    assert second == Failure("a.m2:6", "has an edit at words 5 to 6, outside the sentence")
    assert third == Document("a.m2:9", "Fine.", edits=())


def test_write_and_improve(read):
    essay = {"text": "My frend.", "id": "1-7", "userid": 42, "cefr": "A2.i", "edits": [[0, [[3, 8, "friend"]]]]}
    lines = [json.dumps(essay), "{broken", json.dumps(essay | {"edits": [[0, [[3, 80, None]]]]})]
    first, *failures = read("a.json", "\n".join(lines))
    assert first == Document("1-7", "My frend.", None, "42", {"level": "A2.i"}, (Edit(3, 8, None, "friend"),))
    assert [(type(failure), failure.id) for failure in failures] == [(Failure, "a.json:2"), (Failure, "a.json:3")]
    assert read("a.json", json.dumps([essay], indent=2)) == [first]


def test_fce_closes_the_gap_of_a_missing_word(read):
    answer = 'I am <NS type="MD"><c>a</c></NS> <NS type="S"><i>techer</i><c>teacher</c></NS>.'
    script = f"<learner><language>Thai</language><coded_answer><p>{answer}</p></coded_answer></learner>"
    (document,) = read("a.xml", script)
    assert (document.text, document.l1) == ("I am techer.", "Thai")
    assert document.edits == (Edit(5, 5, "MD", "a"), Edit(5, 11, "S", "teacher"))


TEXT = "Well they dissapear , and is teacher.\nI like very much the the colour. Because it is red"


def finding(words, suggestion, code, gap=None):
    start = TEXT.index(words)
    start, end = {None: (start, start + len(words)), "before": (start, start), "after": (start + len(words),) * 2}[gap]
    return Finding(start, end, TEXT[start:end], suggestion, code)


FINDINGS = [
    finding("Well", ",", "grammar.punctuation", "after"),
    finding("dissapear", "disappear", "spelling.doubled"),
    finding("dissapear", "disappear", "spelling.undoubled"),
    finding("is teacher", None, "grammar.missing-word", "before"),
    finding("teacher", "a", "grammar.article", "before"),
    finding("like very much", "very much like", "grammar.word-order"),
    Finding(55, 58, "the", "", "grammar.repeated-word"),
    finding(". Because", "because", "grammar.fragment"),
    finding("red", ".", "grammar.punctuation", "after"),
]


def analysis(findings):
    return Analysis(Document("a", TEXT), tokenize(TEXT), sorted(findings, key=lambda f: (f.start, f.end)))


def test_brat_export_reads_back_with_its_codes_and_places(read):
    exported = analysis([*FINDINGS, finding("colour", "color", "style.variant")])
    files = dict(brat.files([exported]))
    (document,) = read("a.txt", files["a.txt"], {".ann": files["a.ann"].encode()})
    again = gold_analysis(document).findings
    assert [(f.start, f.end, f.suggestion, f.code) for f in again] == [
        (f.start, f.end, f.suggestion, f.code) for f in exported.findings
    ]


def test_m2_export_reads_back_with_its_codes(read):
    exported = "".join(m2.findings([analysis(FINDINGS)]))
    assert [mark for document in read("a.m2", exported) for mark in marked(document)] == [
        (f.original, f.suggestion, f.code) for f in FINDINGS
    ]
    assert exported.count("disappear") == 1


def test_a_wrong_space_is_shown_with_its_words_in_brat_and_is_no_edit_in_m2():
    spaced = analysis([Finding(19, 20, " ", "", "grammar.spacing")])
    assert (
        dict(brat.files([spaced]))["a.ann"]
        == "T1\tgrammar_spacing 10 21\tdissapear ,\n#1\tAnnotatorNotes T1\tdissapear,\n"
    )
    assert "spacing" not in "".join(m2.findings([spaced]))


def test_brat_export_hides_corpus_marks_and_lists_failures(read):
    (document,) = read("a.txt", "<ICLE-BG-SUN-0001.1>\nWe agree <R with it <*>.")
    files = dict(
        brat.files([Analysis(document, tokenize(document.text, document.markup), []), Failure("b", "is empty")])
    )
    assert files["a.txt"].split() == ["We", "agree", "with", "it", "."]
    assert files["a.txt"].index("with") == document.text.index("with")
    assert files["unread.log"] == "b: is empty\n"


def test_fce_corrects_an_error_that_is_marked_inside_a_correction(read):
    answer = '<NS type="R"><i>fare</i><c>weekend <NS type="RN"><i>price</i><c>ticket</c></NS></c></NS>'
    (document,) = read(
        "a.xml", f"<learner><language>Thai</language><coded_answer><p>{answer}</p></coded_answer></learner>"
    )
    assert document.edits == (Edit(0, 4, "R", "weekend ticket"),)


@pytest.mark.parametrize(("text", "start"), [("😀😀 My frend.", 8), ("\ufeffMy frend.", 4)])
def test_brat_offsets_that_count_an_emoji_twice_or_a_byte_order_mark(read, text, start):
    (document,) = read("a.txt", text, {".ann": f"T1\tSpelling {start} {start + 5}\tfrend\n".encode()})
    assert [document.text[edit.start : edit.end] for edit in document.edits] == ["frend"]


def test_a_deletion_has_an_empty_correction_in_m2_and_in_fce(read):
    (in_m2,) = read("a.m2", "S The the end\nA 1 2|||U:DET|||-NONE-|||REQUIRED|||-NONE-|||0")
    answer = "<coded_answer><p>The <NS><i>the</i></NS> end</p></coded_answer>"
    (in_fce,) = read("a.xml", f"<learner><language>Thai</language>{answer}</learner>")
    assert [edit.correction for edit in in_m2.edits + in_fce.edits] == ["", ""]


def test_the_answers_of_one_fce_script_in_json_share_their_writer(read):
    lines = (json.dumps({"id": "s1", "q": question, "text": "Hi.", "edits": [[0, []]]}) for question in "12")
    documents = read("a.json", "\n".join(lines))
    assert [(document.id, document.author) for document in documents] == [("s1-1", "s1"), ("s1-2", "s1")]
