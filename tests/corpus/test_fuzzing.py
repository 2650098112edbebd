"""Whatever a file holds, it gives documents whose spans lie in their text, or a failure that names the cause.

ERRMINE_FUZZ=100 makes the search a hundred times as long.
"""

import os
import random
from contextlib import suppress

import fuzzing
import pytest
from fuzzing import HUGE, PARSERS
from hypothesis import given, settings
from hypothesis import strategies as st

import errmine
from errmine import Document, ErrmineError, Failure, dates
from errmine.filters import filtered, parse_filter
from errmine.languages import bundled_languages

EFFORT = int(os.environ.get("ERRMINE_FUZZ", 1))


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzzing")


@pytest.mark.parametrize("name", PARSERS)
@settings(max_examples=30 * EFFORT)
@given(data=st.data())
def test_files_of_fragments_in_any_order(scratch, name, data):
    parser = PARSERS[name]
    fragments = data.draw(st.lists(st.sampled_from(parser.fragments), min_size=1, max_size=25))
    fuzzing.check(fuzzing.read(name, parser.build(fragments), scratch))


@pytest.mark.parametrize("name", PARSERS)
def test_damaged_files(scratch, name):
    chance = random.Random(0)
    is_large = name in ("a.docx", "a.odt", "a.rtf")
    for _ in range((6 if is_large else 40) * EFFORT):
        fuzzing.check(fuzzing.read(name, fuzzing.damaged(name, chance), scratch))


@settings(max_examples=100 * EFFORT)
@given(st.lists(st.sampled_from(fuzzing.FILTER_FRAGMENTS), max_size=4).map("".join))
def test_any_text_as_a_filter_a_label_or_a_date(text):
    assert dates.parse(dates.standard(text)) == dates.parse(text)
    document = Document("a", "Hi.", metadata={"x": text})
    for where in (text, f"x={text}", f"x>{text}", "x>1", "x>B1", "x>2024-01-01"):
        with suppress(ErrmineError):
            assert list(filtered([document], [parse_filter(where)], bundled_languages())) in ([], [document])


def built(name, *fragments):
    return name, PARSERS[name].build(list(fragments))


ENORMOUS = f"{'9' * 38}.0 0 0 {'9' * 38}.0 0 0 cm"
NOTE = '<w:footnote w:id="{}"><w:p><w:footnoteReference w:id="{}"/></w:p></w:footnote>'
# Each file broke a reader once. It must give a text with these words, or a failure with them.
FOUND = {
    "line end in unclosed code": (*built("a.md", "So<code>\nfar"), "far"),
    "huge entity": (*built("a.html", f"A &#{HUGE};"), "A &#9"),
    "huge entity in pre": (*built("a.html", f"A<pre>&#{HUGE};"), "A<pre>"),
    "command without its argument": (*built("a.tex", "So \\sqrt"), "So"),
    "count of spaces is no number": (*built("a.odt", "<text:p>", "a", '<text:s text:c="x"/>', "b"), "a b"),
    "ODT without a body": ("a.odt", fuzzing.zipped({"content.xml": "<a/>"}), "has no body"),
    "place overflows": (*built("a.pdf", ENORMOUS, ENORMOUS, "(1)Tj"), "no text layer"),
    "negative count of stand-ins": (*built("a.rtf", "\\uc-1\\u233 tude"), "étude"),
    "boxes in boxes": (*built("a.rtf", "\\shptxt a" * 2000), "too many text boxes"),
    "notes in notes": (
        "a.docx",
        fuzzing.docx('<w:footnoteReference w:id="0"/>', notes="".join(NOTE.format(n, n + 1) for n in range(500))),
        "nested too deeply",
    ),
    "errors in errors": (*built("a.xml", *["<NS>"] * 5000), "nested too deeply"),
    "M2 without words": ("a.m2", "S", "is empty"),
    "huge M2 offset": ("a.m2", f"S a\nA 0 {HUGE}|||R|||b|||R|||-|||0", "not an edit"),
    "huge brat offset": ("a.ann", f"T1\tS 0 {HUGE}\tMy", "My frend"),
    "huge JSON number": ("a.json", HUGE, "too many digits"),
    "true as an offset": ("a.jsonl", '{"text": "Hi.", "edits": [{"start": 0, "end": true}]}', "does not fit"),
    "half a character in a label": ("a.jsonl", r'{"text": "\ud83d\ude00\ud800", "author": "\udc00"}', "😀\ufffd"),
    "half a character in an id": ("a.json", r'{"text": "Hi.", "userid": 4, "id": "\ud800"}', "Hi."),
}


@pytest.mark.parametrize("case", FOUND)
def test_files_that_broke_a_reader(scratch, case):
    name, content, expected = FOUND[case]
    (item,) = items = fuzzing.read(name, content, scratch)
    fuzzing.check(items)
    assert expected in (item.error if isinstance(item, Failure) else item.text)


FIELD = '<w:fldChar w:fldCharType="begin"/><w:fldChar w:fldCharType="separate"/><w:t>a </w:t>'
STYLE = '<style:style style:name="{}" style:parent-style-name="{}"/>'
# Each takes a fraction of a second, and would take minutes if a reader's time grew with the square of the length.
REPETITIVE = {
    "blank lines after a rule": ("a.md", "---" + "\n" * 200_000 + "."),
    "words after a price": ("a.md", "$1" + " aaa bb" * 60_000 + "_$"),
    "blank lines in pre": ("a.html", "<pre>It is a thing." + "\n" * 200_000 + "a</pre>"),
    "spaces after an accent": ("a.tex", "\\'" + " " * 100_000 + "{ab}"),
    "results of one field": built("a.rtf", "{\\fldinst", " " * 200_000, "}", "{\\fldrslt a}" * 10_000),
    "open fields": ("a.docx", fuzzing.docx(f"<w:p>{FIELD * 15_000}</w:p>")),
    "chain of styles": (
        "a.odt",
        fuzzing.odt("<text:p>a</text:p>", "".join(STYLE.format(n, n + 1) for n in range(5000))),
    ),
    "brackets in a key": ("a.jsonl", '{"text": "Hi.", "' + "(" * 100_000 + '": 1}'),
}


@pytest.mark.parametrize("case", REPETITIVE)
def test_repetitive_files_are_read(scratch, case):
    (document,) = fuzzing.read(*REPETITIVE[case], scratch)
    assert isinstance(document, Document)


@pytest.mark.parametrize("encoding", ["no-such", "base64", "rot13"])
def test_a_codec_that_gives_no_text_is_no_encoding(encoding):
    with pytest.raises(ErrmineError, match="no encoding called"):
        errmine.read("a.txt", encoding=encoding)
