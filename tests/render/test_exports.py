import csv
import io
import re
import subprocess
import sys
from pathlib import Path

from support import run

import errmine
from errmine import Document, Edit
from errmine.render import brat, m2

HOSTILE = "=cmd|[/end] :smile: \x1b[31m <b>leter</b> \x1b]0;title\x07 is in the leter."


def test_users_text_stays_text_in_the_terminal(folder):
    folder({"[red]\x1b[2J.txt": HOSTILE})
    for arguments in (["tag"], ["profile"], ["classify", "--explain"], ["tag", "gone\x1b[2J"]):
        done = run(*arguments, ".")
        assert not re.search("[\x1b\x07]", done.stdout + done.stderr)
    assert "[/end] :smile: \\x1b[31m" in done.stdout


def test_csv_opens_in_excel_and_runs_no_formula(folder):
    folder(
        {"t.jsonl": '{"id": "=1+1", "text": "My frend has a café.", "l1": "@É"}\n{"id": "b", "text": "Hi.", "l1": "x"}'}
    )
    run("tag", "t.jsonl", "-o", "tag.csv")
    run("profile", "t.jsonl", "-o", "profile.csv", "--matrix", "matrix.csv")
    files = {name: Path(f"{name}.csv").read_bytes() for name in ("tag", "profile", "matrix")}
    assert all(content.startswith(b"\xef\xbb\xbf") for content in files.values())
    tag, profile, matrix = (list(csv.DictReader(io.StringIO(c.decode("utf-8-sig")))) for c in files.values())
    assert (tag[0]["id"], profile[0]["group"], matrix[0]["spelling.omission"]) == ("'=1+1", "'@É", "1")
    assert min(float(row["log_ratio"]) for row in profile) < 0  # a number keeps its sign
    assert {
        "group",
        "code",
        "detail",
        "count",
        "writers",
        "per_1000_words",
        "share_of_errors",
        "log_ratio",
        "q",
    } <= set(profile[0])


def test_errant_compare_reads_the_m2(folder):
    text = "My frend is well-knwon. He is very good teacher. It was late."
    edits = (
        Edit(3, 8, "S", "friend"),
        Edit(12, 22, "S", "well-known"),
        Edit(30, 30, "MD", "a"),
        Edit(56, 60, "RJ", "dark"),
    )
    documents = [Document("a", text, edits=edits)]
    folder(
        {
            "ours.m2": "".join(m2.findings(errmine.analyze(documents))),
            "gold.m2": "".join(m2.findings(errmine.gold(documents))),
        }
    )
    compare = [Path(sys.executable).with_name("errant_compare"), "-hyp", "ours.m2", "-ref", "gold.m2"]
    assert "\n3\t0\t1\t1.0\t0.75\t" in subprocess.run(compare, capture_output=True, text=True, check=True).stdout


def test_brat_offsets_index_the_text():
    text = "😀 I made it my\r\nself. He is very good teacher."
    files = dict(brat.files(errmine.analyze([Document("../a.txt", text), Document("a.md", "Hi.")])))
    assert sorted(files) == ["a-1.ann", "a-1.txt", "a.ann", "a.txt", "annotation.conf"]
    spans = re.findall(r"^T\d+\t(\S+) ([\d ;]+)\t(.*)$", files["a.ann"], re.MULTILINE)
    assert [(kind, quoted) for kind, _, quoted in spans] == [("spelling_split", "my self"), ("grammar_article", "very")]
    for _, offsets, quoted in spans:
        assert " ".join(files["a.txt"][slice(*map(int, pair.split()))] for pair in offsets.split(";")) == quoted
