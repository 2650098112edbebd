import os
import signal
import socket
import subprocess

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import COMMAND, required, run, wait_for

import errmine
from errmine import Analysis, Document
from errmine.detect import languagetool
from errmine.detect.languagetool_matches import REQUEST_CHARACTERS, Match
from errmine.detect.languagetool_server import local_server
from errmine.detect.tokens import tokenize
from errmine.records import Markup


def untagged(text, markup=(), doubts=()):
    return Analysis(Document("", text, markup=markup), tokenize(text, markup), [], doubts=list(doubts))


def finding(text, matched, meant, markup=()):
    start = text.index(matched)
    match = Match("RULE", "GRAMMAR", start, start + len(matched), meant)
    return languagetool.finding_of(text, tokenize(text, markup), match)


@pytest.fixture(scope="module")
def url():
    required(os.environ.get("LTP_JAR_DIR_PATH"), "LanguageTool (recipes/languagetool.sh)")
    with local_server() as address:
        yield address


@pytest.mark.parametrize(
    ("text", "matched", "meant", "expected"),
    [
        ("We are agree now.", "are agree", "agree", (3, "are", "")),
        ("She have to went.", "to went", "to go", (12, "went", "go")),
        ("However he left.", "However", "However,", (7, "", ",")),
        ("It is best one.", "is best", "is the best", (6, "", "the")),
        ("See you soon", "soon", "soon.", (12, "", ".")),
        ("A well known man.", "well known man", "well-known man", (2, "well known", "well-known")),
        ("It’s a\r\nhour.", "It’s a\r\nhour", "It's an hour", (5, "a", "an")),
        ("It is odd.", "is odd", None, (3, "is odd", None)),
    ],
)
def test_a_match_is_cut_down_to_what_changes(text, matched, meant, expected):
    found = finding(text, matched, meant)
    assert (found.start, found.original, found.suggestion) == expected


@given(*[st.lists(st.sampled_from(["a", "cat", "is", ","]), min_size=least, max_size=5) for least in (1, 0)])
def test_applying_the_finding_gives_what_was_meant(written, meant):
    text = " ".join(written)
    if found := finding(text, text, " ".join(meant)):
        text = f"{text[: found.start]} {found.suggestion} {text[found.end :]}"
    assert text.split() == meant


def test_markup_is_never_replaced():
    assert finding("Run `ls` now.", "`ls`", "Jordan's") is None
    emphasis = (Markup(5, 6, "skip"), Markup(11, 12, "skip"))
    assert finding("Very *often* go.", "often* go", "go often", emphasis).suggestion is None


@pytest.mark.parametrize(
    ("category", "rule", "doubt", "expected"),
    [("MISC", "KNOWN", 0, 0.5), ("MISC", "NEW", 0, 0.269), ("NEW", "NEW", 0, 0.119), ("NEW", "NEW", 0.5, 0.5)],
)
def test_confidence_comes_from_the_rules_record_and_the_networks_doubt(monkeypatch, category, rule, doubt, expected):
    table = {("MISC", "KNOWN"): 0, ("MISC", "*"): -1, ("*", "*"): -2, languagetool.DOUBT: 4}
    monkeypatch.setattr(languagetool, "_log_odds", lambda: table)
    assert languagetool.confidence(Match(rule, category, 0, 0, None), doubt) == expected


def test_offsets_after_emoji_and_in_long_texts(url):
    text = "😀😀 The day was fine 😀.\r\n" * (REQUEST_CHARACTERS // 20) + "😀 She has a ﬁne cat. He go to school."
    (found,) = languagetool.server_findings(untagged(text), url)
    assert (found.start, found.original) == (text.index("go to"), "go")
    assert (found.code, found.suggestion, found.rule) == ("grammar.agreement", "goes", "HE_VERB_AGR")


def test_a_doubt_on_the_matched_word_raises_its_confidence(url):
    undoubted, elsewhere, doubted = (
        languagetool.server_findings(untagged("He go to school.", doubts=doubts), url)[0].confidence
        for doubts in ([], [(3, "unknown", 9)], [(1, "unknown", 9)])
    )
    assert undoubted == elsewhere < 0.5 < doubted


def test_matches_merge_with_errmines_own(url):
    text = "I recieve it. He go to school. We met on Monday, 7 October 2014."
    settings = errmine.Settings(languagetool=True, min_confidence=0.02)
    (analysis,) = errmine.analyze(text, settings, errmine.Resources(languagetool_url=f"{url}/v2/"))
    rules = {found.original: found.rule for found in analysis.errors}
    assert [found.original for found in analysis.errors].count("go") == 1
    assert rules["recieve"] is None and any(rules.values())


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_local_server_is_always_stopped(url, corpus_file, stop):
    process = subprocess.Popen(
        [*COMMAND, "tag", corpus_file, "--languagetool", "--no-cache"], stdout=subprocess.DEVNULL
    )

    def server():
        return [child for child in psutil.Process(process.pid).children() if child.net_connections()]

    (java,) = wait_for(server)
    process.send_signal(stop)
    assert process.wait(60) == 128 + stop
    assert not java.is_running()


def test_no_java_is_an_error():
    done = run("tag", "-", "--languagetool", stdin="Hello.", PATH="")
    assert (done.returncode, done.stdout) == (2, "")
    assert "needs Java" in done.stderr


@pytest.mark.parametrize("script", ["echo 'Some JVM, build zeta'", "exit 1", r"printf '\377'"])
def test_an_unknown_java_is_an_error(tmp_path, monkeypatch, script):
    (java := tmp_path / "java").write_text(f"#!/bin/sh\n{script}\n")
    java.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(errmine.ErrmineError, match="does not tell its version"), local_server():
        pass


def test_no_server_is_an_error():
    with socket.socket() as unanswering:
        unanswering.bind(("127.0.0.1", 0))
        done = run("tag", "-", "--languagetool-url", f"http://127.0.0.1:{unanswering.getsockname()[1]}", stdin="Hello.")
    assert (done.returncode, done.stdout) == (2, "")
    assert "no LanguageTool server answers" in done.stderr
