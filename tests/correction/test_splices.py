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
