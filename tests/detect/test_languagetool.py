import os
import signal
import socket
import subprocess

import psutil
import pytest
from support import COMMAND, json_lines, required, run, wait_for

from errmine.detect.languagetool import REQUEST_CHARACTERS, matches
from errmine.detect.languagetool_server import local_server
from errmine.detect.tokens import tokenize


@pytest.fixture(scope="module")
def url():
    required(os.environ.get("LTP_JAR_DIR_PATH"), "LanguageTool (recipes/languagetool.sh)")
    with local_server() as address:
        yield address


def test_offsets_after_emoji_and_in_long_texts(url):
    text = "😀😀 The day was fine 😀.\r\n" * (REQUEST_CHARACTERS // 20) + "😀 She has a ﬁne cat. He go to school."
    (finding,) = matches(text, tokenize(text), url)
    assert (finding.start, finding.original) == (text.index("go to"), "go")
    assert (finding.code, finding.suggestion, finding.rule) == ("grammar.agreement", "goes", "HE_VERB_AGR")


def test_matches_merge_with_errmines_own(url):
    text = "I recieve it. He go to school. It has peaked my interest. We met on Monday, 7 October 2014."
    plain, merged = (
        json_lines(run("tag", "-", "-f", "jsonl", *more, stdin=text).stdout)[0]["findings"]
        for more in ([], ["--languagetool-url", f"{url}/v2/"])
    )
    assert [finding for finding in merged if "rule" not in finding] == plain
    assert [finding["original"] for finding in merged].count("go") == 1
    assert any("rule" in finding for finding in merged)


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


def test_no_server_is_an_error():
    with socket.socket() as unanswering:
        unanswering.bind(("127.0.0.1", 0))
        done = run("tag", "-", "--languagetool-url", f"http://127.0.0.1:{unanswering.getsockname()[1]}", stdin="Hello.")
    assert (done.returncode, done.stdout) == (2, "")
    assert "no LanguageTool server answers" in done.stderr
