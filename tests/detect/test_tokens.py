import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from errmine.detect.tokens import tokenize
from errmine.records import Markup


def sentences(text, markup=()):
    tokens = tokenize(text, markup)
    return [" ".join(tokens.forms[span.start : span.stop]) for span in tokens.sentences()]


def marked(text, **patterns):
    spans = [Markup(*m.span(), kind.rstrip("_")) for kind, p in patterns.items() for m in re.finditer(p, text)]
    return sorted(spans)


def test_sentences():
    text = 'Dear Sir\n\nMr. Lee paid 3.50 e.g. today. "Why?" she asked. Go!\nNow.'
    assert sentences(text) == ["Dear Sir", "Mr . Lee paid 3.50 e.g. today .", '" Why ? " she asked .', "Go !", "Now ."]


def test_an_abbreviation_ends_a_sentence_only_before_a_capital():
    text = "Add 2 tsp. of salt and wait 5 min. Then see no. 4. He said no. we left."
    assert sentences(text) == ["Add 2 tsp . of salt and wait 5 min .", "Then see no . 4 .", "He said no .", "we left ."]


def test_skipped_markup_may_fall_inside_a_word_or_before_its_mark():
    text = "It is <b>un</b>fair<sup></sup>. Go <i>home</i>."
    tokens = tokenize(text, marked(text, skip="<.*?>"))
    assert tokens.forms == ["It", "is", "unfair", ".", "Go", "home", "."]
    written = [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]
    assert written == ["It", "is", "un</b>fair", ".", "Go", "home", "."]


def test_a_name_is_one_token():
    text = "Let $a. B$ be $c$'s root."
    tokens = tokenize(text, marked(text, name=r"\$.*?\$"))
    assert tokens.forms == ["Let", "Jordan", "be", "Jordan's", "root", "."]
    assert (tokens.stand_ins, tokens.sentence_starts, tokens.starts[1], tokens.ends[1]) == ([1, 3], [0], 4, 10)


def test_breaks_and_headings_end_sentences_and_line_breaks_then_do_not():
    text = "<h>Our trip</h> we met\nAnna<p>and left"
    markup = marked(text, heading="<h>.*</h>", skip="</?h>", break_="<p>")
    assert sentences(text, markup) == ["Our trip", "we met Anna", "and left"]
    assert tokenize(text, markup).headings == [0]


@pytest.mark.parametrize(
    "name",
    r"""`git add .`|notes.md|src/app.js|example.co.uk|https://example.com/a?b=1|ann@example.com|/usr/local/bin|~/work
    |C:\Users\ann|json.decoder.scan|np.mean|.gitignore|caf�s|close()|max_length|@ann""".split("|"),
)
def test_code_and_addresses_in_plain_text_are_names(name):
    tokens = tokenize(f"Try {name.strip()}, please.")
    assert (tokens.forms, tokens.stand_ins) == (["Try", "Jordan", ",", "please", "."], [1])


@pytest.mark.parametrize("text", ["I don`t know, she won`t say.", "We left.it was late", "tea and/or milk", "5 p.m."])
def test_what_only_looks_like_code_is_prose(text):
    assert tokenize(text).stand_ins == []


@pytest.mark.parametrize(
    ("broken", "word"),
    [
        ("govern-\nment", "government"),
        ("Parlia- \r\n  ment's", "Parliament's"),
        ("car-\npet", "carpet"),
        ("enviro-\nment", "enviroment"),
        ("well-\nknown", "well-known"),
        ("well-\nknwon", "well-knwon"),
        ("sister-in-\nlaw", "sister-in-law"),
        ("pro-\nEuropean", "pro-European"),
        ("20-\nyear", "20-year"),
    ],
)
def test_a_word_hyphenated_at_a_line_end_is_one_word(broken, word):
    assert tokenize(f"the {broken} here").forms == ["the", word, "here"]


def test_a_lone_unreadable_byte_is_dropped():
    assert tokenize("one \ufffd two").forms == ["one", "two"]


def test_list_items_are_headings():
    text = "Pack these:\ni. a tent\nii. two maps. Both new.\n- some food\n\nThen go."
    assert sentences(text) == [
        "Pack these :",
        "i . a tent",
        "ii . two maps .",
        "Both new .",
        "- some food",
        "Then go .",
    ]
    assert tokenize(text).headings == [3, 7, 12, 15]


@given(st.text("ab .\n-`'<", max_size=30), st.data())
def test_tokens_keep_their_order_under_any_markup(text, data):
    places = st.integers(0, len(text))
    spans = st.tuples(places, places, st.sampled_from(["skip", "name", "break", "heading"]))
    markup = sorted(Markup(min(a, b), max(a, b), kind) for a, b, kind in data.draw(st.lists(spans, max_size=4)))
    tokens = tokenize(text, markup)
    edges = [edge for span in zip(tokens.starts, tokens.ends, strict=True) for edge in span]
    assert edges == sorted(edges) and all(0 <= edge <= len(text) for edge in edges)
    assert set(tokens.headings) <= set(tokens.sentence_starts) <= set(range(len(tokens)))
    assert all(tokens.sentences())


AWKWARD = [
    "a",
    "Z",
    " ",
    ".",
    "'",
    "-",
    "`",
    "\n",
    "\r",
    "\u00ad",
    "\u0301",
    "\ufffd",
    "\ud800",
    "\x1b[1m",
    "ﬁ",
    "¨",
    "…",
]


@given(st.lists(st.sampled_from(AWKWARD), max_size=12).map("".join))
def test_every_form_is_one_word_that_can_be_written_to_a_file(text):
    assert all(form.split() == [form] and form.encode() for form in tokenize(text).forms)
