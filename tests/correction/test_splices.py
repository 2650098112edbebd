"""Applying findings, given by hand, keeps everything around them."""

import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SENTENCES

import errmine
from errmine import Analysis, Document, Finding
from errmine.corpus import formats
from errmine.correction.drafts import Draft
from errmine.correction.splices import Splicer
from errmine.detect.tokens import tokenize


def analysed(text, *edits, name="a.txt"):
    """An edit is the words written and the suggestion; or, for a gap, the words before it, `|`, and the suggestion."""
    (document,) = formats.read(name, io.BytesIO(text.encode()))
    findings = []
    for written, suggestion in edits:
        start = text.index(written.rstrip("|"))
        end = start + len(written.rstrip("|"))
        start = end if written.endswith("|") else start
        findings.append(Finding(start, end, text[start:end], suggestion, "grammar.other"))
    return Analysis(document, tokenize(text, document.markup), findings)


def fixed(text, *edits, name="a.txt"):
    return Draft.first(analysed(text, *edits, name=name)).finished().corrected


@pytest.mark.parametrize(
    ("text", "edits", "meant"),
    [
        ("I saw  cat.", [("saw  |", "a")], "I saw  a cat."),
        ("I saw\r\ncat.", [("saw\r\n|", "a")], "I saw\r\na cat."),
        ("Well\nwe left.", [("Well|", ",")], "Well,\nwe left."),
        ("I told her about.", [("about|", "it")], "I told her about it."),
        ("We like the music.", [("the", "")], "We like music."),
        ("We like the\nmusic.", [("the", "")], "We like\nmusic."),
        ("We like\n  the music.", [("the", "")], "We like\n  music."),
        ("We like\nthe\nmusic.", [("the", "")], "We like\nmusic."),
        ("Where is he at?", [("at", "")], "Where is he?"),
        ("I know, that he left.", [(",", "")], "I know that he left."),
        ("I know,that he left.", [(",", "")], "I know that he left."),
        ("Go to to the the end.", [("to to", "to"), ("the the", "the")], "Go to the end."),
        ("He went of to home.", [("of", ""), ("to", "")], "He went home."),
        ("He went home of to.", [("of", ""), ("to", "")], "He went home."),
        ("It rained,\nwe left.", [(",\nwe", ". We")], "It rained.\nWe left."),
        ("It is more\neasy to do.", [("more\neasy", "easier")], "It is easier\nto do."),
        ("It is more\neasy.", [("more\neasy", "easier")], "It is\neasier."),
        ("It’s late. I dont know.", [("dont", "don't")], "It’s late. I don’t know."),
        ("It's late. I dont know.", [("dont", "don't")], "It's late. I don't know."),
        ("It's Al's. He don’t know.", [("don’t", "doesn't")], "It's Al's. He doesn’t know."),
        ("Never it’s late.", [("Never it’s", "it's never")], "it’s never late."),
        ("The goverr-\nment fell.", [("goverr-\nment", "government")], "The govern-\nment fell."),
        ("A wel-\nknown song.", [("wel-\nknown", "well-known")], "A well-\nknown song."),
        ("I do，he does not.", [("，", ", ")], "I do, he does not."),
        ("He said “no”. I dont know.", [("dont", "don't")], "He said “no”. I don’t know."),
        ("I said “no”and left.", [("”|", ",")], "I said “no”, and left."),
        ("It is more\neasy so do it.", [("more\neasy", "easier"), ("so", "")], "It is easier\ndo it."),
        ("Is it far？", [("？", "?")], "Is it far?"),
    ],
)
def test_spaces_line_ends_and_quotes_are_kept(text, edits, meant):
    assert fixed(text, *edits) == meant


@pytest.mark.parametrize(
    ("name", "text", "edit", "meant"),
    [
        ("a.md", "I saw **cat** there.", ("saw **|", "a"), "I saw a **cat** there."),
        ("a.md", "See [this](a.md) and go.", ("this|", ","), "See [this](a.md), and go."),
        ("a.md", "# Cat\n", ("# |", "A"), "# A Cat\n"),
        ("a.md", "It rained, *we* left.", (", *we", ". We"), "It rained. *We* left."),
        ("a.md", "> It rained,\n> we left.", (",\n> we", ". We"), "> It rained.\n> We left."),
        ("a.md", "We like *the* music.", ("the", ""), "We like *the* music."),
        ("a.md", "It is more *easy* now.", ("more *easy", "easier"), "It is more *easy* now."),
        ("a.html", "<p>My <b>f</b>rend.</p>", ("f</b>rend", "friend"), "<p>My <b>f</b>riend.</p>"),
        ("a.html", "<p>He don&rsquo;t go.</p>", ("don&rsquo;t", "doesn't"), "<p>He doesn&rsquo;t go.</p>"),
        ("a.tex", "We saw \\emph{cat} there.", ("\\emph{|", "a"), "We saw a \\emph{cat} there."),
        ("a.html", "<p>A <b>m</b>ore big one.</p>", ("m</b>ore big", "bigger"), "<p>A <b>m</b>ore big one.</p>"),
        ("a.tex", "We like\\footnote{the} it.", ("like\\footnote{the", "like"), "We like\\footnote{the} it."),
        ("a.tex", "It is \\emph{ten} percent.", ("percent", "%"), "It is \\emph{ten} percent."),
    ],
)
def test_markup_is_kept_or_the_edit_is_left_out(name, text, edit, meant):
    assert fixed(text, edit, name=name) == meant


def test_markup_follows_the_text_into_the_next_draft():
    text = "# My frend\n\nI saw **cat** and `x`, the [end](a.md).\n"
    draft = Draft.first(analysed(text, ("frend", "friend"), ("saw **|", "a"), ("the", ""), name="a.md"))
    read_anew = analysed(draft.current.text, name="a.md")
    assert tokenize(draft.current.text, draft.current.markup) == read_anew.tokens


def test_what_the_user_dismissed_is_left_alone_in_later_passes():
    analysis = analysed("Teh cat saw a frend.", ("Teh", "Then the"), ("frend", "friend"))
    draft = Draft.first(replace(analysis, findings=analysis.findings[:1]), dismissed=analysis.findings[1:])
    again = draft.revised(analysed(draft.current.text, ("cat", "dog"), ("frend", "friend")))
    assert again.current.text == "Then the dog saw a frend."


@given(st.text())
def test_a_text_without_findings_comes_back_as_it_was(text):
    analysis = Analysis(Document("a", text), tokenize(text), [])
    assert next(errmine.corrections([analysis])).corrected == text


@given(st.lists(st.tuples(st.sampled_from(SENTENCES), st.sampled_from([" ", "  ", "\r\n\r\n", "\n\n\t"])), min_size=1))
def test_only_the_misspelt_words_change(parts):
    right = "".join(sentence + gap for sentence, gap in parts)
    wrong = right.replace("comfortable", "confortable").replace("different", "diferent").replace("really", "realy")
    assert errmine.correct(wrong, errmine.Settings(only="spelling")) == right


def test_two_edits_that_claim_one_space_do_not_overlap():
    analysis = analysed("It is the more\neasy.", ("the", ""), ("more\neasy", "easier"))
    (deletion, replacement), _ = Splicer(analysis).splices(analysis.findings)
    assert deletion.end == replacement.start


def test_neighbouring_deletions_are_each_counted_as_made():
    draft = Draft.first(analysed("He went of to home soon.", ("of", ""), ("to", ""), ("soon", None)))
    assert (draft.applied, draft.left, draft.is_settled) == (2, 1, False)
    assert draft.revised(analysed(draft.current.text, ("soon", None))).is_settled


@pytest.mark.parametrize(
    ("name", "text", "edit"),
    [
        ("a.md", "It rained, *we* left.", (", *we", "; and we")),
        ("a.html", "<p>It&rsquo;s late, and I dont know.</p>", ("dont", "don't")),
        ("a.html", "<p>He don&rsquo;t go.</p>", ("don&rsquo;t", "doesn't")),
    ],
)
def test_the_next_pass_sees_markup_that_an_edit_moved_or_added(name, text, edit):
    analysis = analysed(text, edit, name=name)
    draft = Draft.first(replace(analysis, document=replace(analysis.document, source=name)))
    assert draft.applied == 1
    assert draft.for_next_pass().markup == analysed(draft.current.text, name=name).document.markup


WORDS = st.sampled_from(["the", "cat", "don't", "well-known", "goverr-\nment", "**bold**", "[a link](a.md)", "`code`"])
GAPS = st.sampled_from([" ", " ", "  ", "\n", "\r\n", "\n\n", ", ", ",", "\n> "])
EDITS = st.tuples(st.integers(0, 2), st.sampled_from(["", "new", "x y z", ". We", ",", None]))


@given(st.lists(st.tuples(WORDS, GAPS), min_size=1, max_size=6), st.lists(EDITS, max_size=5))
def test_no_edits_lose_markup_or_leave_it_outside_the_text(parts, edits):
    """An edit is how many tokens it covers, and its suggestion. Each starts where the last one ended."""
    analysis = analysed("".join(word + gap for word, gap in parts), name="a.md")
    text, tokens, at = analysis.document.text, analysis.tokens, 0
    for length, suggestion in edits:
        if at + length < len(tokens):
            start = tokens.starts[at]
            end = tokens.ends[at + length - 1] if length else start
            analysis.findings.append(Finding(start, end, text[start:end], suggestion, "grammar.other"))
            at += max(length, 1)
    draft = Draft.first(analysis)
    assert draft.applied + draft.left == len(analysis.findings)
    assert all(draft.current.text.count(mark) == text.count(mark) for mark in "*[]()`")
    assert all(0 <= span.start <= span.end <= len(draft.current.text) for span in draft.current.markup)
