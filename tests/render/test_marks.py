"""A mark's wording, its place in the shown text, and the students that essays are grouped under."""

import re
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from marked import marked

from errmine import Finding
from errmine.detect.tokens import tokenize
from errmine.records import Markup
from errmine.render.folder import FileNames
from errmine.render.marks import marks, problem
from errmine.render.shown_text import ShownText
from errmine.render.students import students
from errmine.taxonomy import CODES

ERROR_CODES = [code for code in CODES if not code.startswith("style.")]


@pytest.mark.parametrize(
    ("source", "comment"),
    [
        ("It depends {of|on|grammar.preposition} you.", 'Preposition: "of". Write "on".'),
        ("He is {|a|grammar.article}doctor.", 'Article. Add "a".'),
        ("I think{,||grammar.punctuation} that.", "Punctuation. Delete the comma (,)."),
        ("We ate{ ,|, |grammar.spacing}then left.", "Spacing. Leave no space before and a space after the comma (,)."),
        (
            "We {make|?|grammar.word-choice} photos.",
            'Word choice: "make". No correction to offer: check this yourself.',
        ),
        (
            "A {visiter|visitors|spelling.substitution+spelling.omission}.",
            'Wrong letter; Missing letter. Write "visitors".',
        ),
    ],
)
def test_a_mark_says_what_is_wrong_and_what_is_right(source, comment):
    assert [mark.comment for mark in marks(marked(source))] == [comment]


@pytest.mark.parametrize("code", ERROR_CODES)
def test_no_hint_holds_the_answer_to_its_codes_own_example(code):
    def words(text):
        return set(re.findall(r"[\w']+", text.lower()))

    answers = (words(CODES[code].right) - words(CODES[code].wrong)) | {"a", "an", "the", "which", "who", "plural"}
    assert words(" ".join(problem(code, hints=True))).isdisjoint(answers)


def shown(analysis):
    paragraphs = ShownText(analysis).paragraphs(marks(analysis))
    return ["".join(piece.text for piece in paragraph.pieces).strip() for paragraph in paragraphs]


def test_paragraphs_are_kept_and_wrapping_is_not():
    assert shown(marked("Dear Sir,\r\n\r\nI write to\r\nyou.\r\nBye.")) == ["Dear Sir,", "I write to you. \nBye."]
    assert shown(marked("One line.\nAnother line.")) == ["One line.", "Another line."]


def test_markup_is_not_shown():
    text = "<p>It&rsquo;s me.</p><p>Bye.</p>"
    markup = (Markup(0, 3, "break"), Markup(5, 12, "skip", "’"), Markup(17, 24, "break"), Markup(28, 32, "break"))
    plain = marked(text)
    analysis = replace(plain, document=replace(plain.document, markup=markup), tokens=tokenize(text, markup))
    assert shown(analysis) == ["It’s me.", "Bye."]
    (mark,) = marks(replace(analysis, findings=[Finding(3, 13, text[3:13], "", "grammar.other")]))
    assert mark.what_is_right == 'Delete "It’s".'


TEXT = "We like very much this long and rather lovely song.\n\nIt is good,it is loud.\nBye"
SPANS = st.tuples(st.integers(0, len(TEXT)), st.integers(0, len(TEXT))).map(sorted)


@example([([3, 7], "grammar.other", ""), ([3, 7], "grammar.other", "x")])
@given(
    st.lists(
        st.tuples(
            SPANS, st.sampled_from(["grammar.other", "spelling.other", "style.variant"]), st.sampled_from(["", "x"])
        ),
        max_size=8,
    )
)
def test_however_marks_overlap_each_is_labelled_once_and_no_text_is_lost(spans):
    findings = [
        Finding(start, end, TEXT[start:end], suggestion, code) for (start, end), code, suggestion in sorted(spans)
    ]
    analysis = replace(marked(TEXT), findings=findings)
    all_marks = marks(analysis, notes=True)
    paragraphs = ShownText(analysis).paragraphs(all_marks)
    assert sum(mark.is_error for mark in all_marks) == len(analysis.distinct_errors)
    assert sorted(at for paragraph in paragraphs for at in paragraph.marks) == list(range(len(all_marks)))
    assert "".join("".join(piece.text for p in paragraphs for piece in p.pieces).split()) == "".join(TEXT.split())


def test_students_by_name_and_essays_by_date():
    essays = [
        marked("One.", "in/Zoe/late.txt", "Zoe", date="2025-03-01"),
        marked("Two.", "in/Zoe/notes.txt", "Zoe"),
        marked("Three.", "in/Zoe/2025-01-05 early.txt", "Zoe", date="2025-01-05"),
        marked("Four.", "week2/Émile.docx", "Émile", folder="week2"),
        marked("Eight.", "in/May/Bo/essay.txt", "Bo"),
        marked("Nine.", "in/June/Bo/essay.txt", "Bo"),
        marked("Five.", "a/essay 10.txt"),
        marked("Six.", "a/essay 2.txt"),
        marked("Seven.", "b/essay 2.txt"),
    ]
    assert [(student.name, [essay.title for essay in student.essays]) for student in students(essays)] == [
        ("Bo", ["essay (May)", "essay (June)"]),
        ("Émile", ["week2"]),
        ("essay 2 (a)", ["essay 2"]),
        ("essay 2 (b)", ["essay 2"]),
        ("essay 10", ["essay 10"]),
        ("Zoe", ["early", "late", "notes"]),
    ]


@given(st.lists(st.one_of(st.text(), st.sampled_from(["Ana", "ana", "Ana-2", "../x", "CON", "unread", "名" * 200]))))
def test_file_names_are_flat_short_and_distinct(wanted):
    names = FileNames()
    taken = [names.take(name) for name in wanted]
    assert len({name.casefold() for name in [*taken, "unread"]}) == len(wanted) + 1
    assert all(re.fullmatch(r"[^./\\][^/\\]*", name) and len(name.encode()) < 240 and name != "CON" for name in taken)
