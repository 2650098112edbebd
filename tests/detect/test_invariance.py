"""How a text was saved changes its offsets and nothing else."""

import re
import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ESSAYS

import errmine
from errmine import Settings
from errmine.detect.tokens import normalize, tokenize

CLEAN = "\n\n".join(path.read_text().strip() for path in sorted(ESSAYS.iterdir())) + " The café was well-known."
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "wrapped": lambda text: "\n".join(textwrap.fill(line, 60) for line in text.split("\n")),
    "wrapped-narrow": lambda text: "\n".join(textwrap.fill(line, 35) for line in text.split("\n")),
    "hyphenated": lambda text: re.sub(r"(?<=[a-z]{3})(?=(?:ing|tion|ment|ful|day)\b)", "-\n", text),
    "ligatures": lambda text: text.replace("fi", "ﬁ").replace("ff", "ﬀ"),
    "soft-hyphens": lambda text: text.replace("ll", "l\u00adl").replace("ort", "or\u00adt"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "controls": lambda text: f"\x1b[32m{text}\x1b[0m\0",
    "curly": lambda text: text.replace("'", "’"),
    "spaces": lambda text: text.replace(". ", ".  ").replace(" the ", "\u00a0the "),
}
PIECES = [*"a I teh dont . , - ' ’ \" * 😀 é ß İ ﬁ 's _ ² ¨ wel-knwon my self Mr".split(), *"  \r\n\u00ad"]
AWKWARD = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map("".join)


def essence(text):
    return [(normalize(f.original or "_"), f.code, f.detail, f.suggestion, f.confidence) for f in errmine.tag(text)]


@pytest.mark.parametrize("way", SAVED)
def test_same_findings_as_the_clean_text(way):
    assert essence(SAVED[way](CLEAN)) == essence(CLEAN)


@given(AWKWARD)
def test_offsets_index_the_original_and_spelling_alone_agrees(text):
    findings = errmine.tag(text)
    assert all(0 <= f.start <= f.end <= len(text) and text[f.start : f.end] == f.original for f in findings)
    assert errmine.tag(text, Settings(only="spelling")) == [f for f in findings if f.code.startswith("spelling.")]


@pytest.mark.parametrize("between_paragraphs", ["\n\n", "\n"])
def test_no_wrapping_width_changes_the_tokens(between_paragraphs):
    paragraphs = [line for line in CLEAN.splitlines() if line.endswith(".")]
    clean = tokenize("\n\n".join(paragraphs))
    for width in range(20, 400, 3):
        wrapped = tokenize(between_paragraphs.join(textwrap.fill(paragraph, width) for paragraph in paragraphs))
        assert (wrapped.forms, wrapped.sentence_starts) == (clean.forms, clean.sentence_starts), width
