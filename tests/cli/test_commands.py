import csv
import io
import json
import os
import pty
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, ESSAYS, json_lines, run


def test_text_output(folder):
    folder({"a.txt": "Hello.\r\nMy best frend is here."})
    assert run("tag", "a.txt").stdout.splitlines()[:3] == [
        "a.txt:2:9: Missing letter: i [spelling.omission]",
        "    My best frend is here.",
        "            ^^^^^ friend",
    ]


def test_standard_input_as_text_or_json_lines():
    (plain,) = json_lines(run("tag", "-", "-f", "jsonl", "--only", "spelling", stdin="My frend.").stdout)
    (row,) = json_lines(
        run("tag", "-", "-f", "jsonl", "--only", "omission", stdin='{"id": "x", "text": "My frend."}').stdout
    )
    assert (plain["id"], row["id"]) == ("-", "x")
    expected = {
        "start": 3,
        "end": 8,
        "original": "frend",
        "suggestion": "friend",
        "code": "spelling.omission",
        "detail": "i",
        "severity": "error",
    }
    assert plain["findings"] == row["findings"]
    assert expected.items() <= row["findings"][0].items()


@pytest.mark.parametrize("command", ["tag", "classify"])
def test_exit_statuses(folder, command):
    folder({"a.txt": "Fine.", "empty.txt": ""})
    some = run(command, "missing.txt", "a.txt", "empty.txt", "-f", "jsonl")
    assert some.returncode == 1
    assert [("error" in line, line["id"]) for line in json_lines(some.stdout)] == [
        (True, "missing.txt"),
        (False, "a.txt"),
        (True, "empty.txt"),
    ]
    assert some.stderr == "errmine: missing.txt: does not exist\nerrmine: empty.txt: is empty\n"
    assert run(command, "missing.txt").returncode == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tag in --only speling", "did you mean spelling?"),
        ("tag in --encoding nope", "no encoding called"),
        ("tag in --where l1=Thai", "no document has a value for `l1`"),
        ("tag in/a.txt -o in/a.txt", "will not be overwritten"),
        ("tag in -o in/a.txt", "will not be overwritten"),
        ("tag in --allow words.txt -o words.txt", "will not be overwritten"),
        ("tag in -f brat -o in", "will not be overwritten"),
        ("tag in -o nowhere/out.txt", "there is no folder"),
        ("tag in -o /dev/full", "No space left"),
        ("tag in -o out.xlsx", "not one of this command's formats"),
        ("tag in -f jsonl -o out.jsonl.gz", "not one of this command's formats"),
        ("classify in -o out.docx", "not one of this command's formats"),
        ("profile in --against native", "no native writers"),
        ("profile in --by level", "no document has a value"),
        ("train in -o words.txt", "not written by errmine"),
        ("train in -o thesis.docx", "not a .docx file"),
        ("profile in --matrix words.txt", "not written by errmine"),
        ("profile in --matrix matrix.png", "not a .png file"),
        ("profile in --matrix out.csv -o out.csv", "the same file"),
        ("evaluate in --group-by topik", "no document has a value"),
        ("train in -o model", "no document has a native language"),
        ("classify in --model words.txt", "not an errmine model"),
        ("classify in --languages Klingon", "does not know"),
    ],
)
def test_refusals_are_one_line_and_lose_nothing(folder, arguments, message):
    folder({"in/a.txt": "Fine.", "words.txt": "word"})
    done = run(*arguments.split())
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert message in done.stderr
    assert {str(p): p.read_text() for p in Path().rglob("*") if p.is_file()} == {
        "in/a.txt": "Fine.",
        "words.txt": "word",
    }


def test_own_output_is_not_read_back(folder):
    folder({"in/a.txt": "My frend."})
    for name in ("out.txt", "out.csv", "out.jsonl", "out.html", "out.m2", "out.txt"):
        assert run("tag", "in", "-o", f"in/{name}").stderr == ""
    run("tag", "in", "-f", "brat", "-o", "in/brat")
    run("profile", "in", "-o", "in/profile.csv", "--matrix", "in/matrix.csv")
    done = run("tag", "in", "-f", "jsonl")
    assert ([line["id"] for line in json_lines(done.stdout)], done.stderr) == (["in/a.txt"], "")


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "sklearn", "onnxruntime", "spacy"}),
        (["explain", "grammar"], {"numpy", "sklearn", "onnxruntime", "spacy"}),
        (["tag", ESSAYS, "--only", "spelling", "--no-cache"], {"onnxruntime", "tokenizers", "sklearn", "spacy"}),
        (["tag", ESSAYS, "--no-cache"], {"sklearn", "spacy", "torch", "language_tool_python"}),
        (["classify", ESSAYS, "--explain"], {"sklearn", "spacy"}),
    ],
)
def test_commands_import_only_what_they_need(arguments, unwanted):
    imported = {
        line.split("|")[-1].strip() for line in run(*arguments, PYTHONPROFILEIMPORTTIME="1").stderr.splitlines()
    }
    assert "typer" in imported
    assert imported & unwanted == set()


def test_the_hash_seed_changes_nothing():
    first, second = (
        run("classify", ESSAYS, "--explain", "-f", "jsonl", "--no-cache", PYTHONHASHSEED=seed).stdout for seed in "12"
    )
    assert first == second != ""


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_progress_and_colour_unless_told_not_to(no_color):
    ours, theirs = pty.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    process = subprocess.Popen([*COMMAND, "tag", ESSAYS], stdout=theirs, stderr=theirs, env=environment)
    os.close(theirs)
    shown = b""
    while b"errmine tag:" not in shown:
        shown += os.read(ours, 65536)
    process.wait(60)
    os.close(ours)
    assert b"Analysing" in shown
    assert (b"\x1b[1;31m" in shown) == (not no_color)


def test_from_a_corpus_to_a_model_to_answers(folder, corpus_file, corpus):
    assert run("train", corpus_file, "-o", "m.errmine", "--where", "l1!=ja").returncode == 0
    rows = list(csv.DictReader(io.StringIO(run("classify", corpus_file, "--model", "m.errmine", "-f", "csv").stdout)))
    assert list(rows[0])[5:] == ["French", "Russian", "Spanish"]
    assert [row["language"] for row in rows[:60]] == [document.l1 for document in corpus[:60]]


def test_profile_evaluate_and_experiment(folder, corpus_file):
    screens = run("profile", corpus_file).stdout.split("\n\n")[:-1]
    assert len(screens) == 4 and max(len(screen.splitlines()) for screen in screens) <= 24
    assert json.loads(run("evaluate", corpus_file, "--folds", "2", "-f", "json").stdout)["accuracy"] > 0.9
    assert "Figure 1" in run("experiment", "koppel", corpus_file, "--folds", "2").stdout
    assert {"figure-1.csv", "figure-1.png", "table-1.png", "table-2.csv", "the.csv"} <= {
        path.name for path in Path("errmine-koppel").iterdir()
    }


def test_version_completion_and_cache(tmp_path):
    assert run("--version").stdout.startswith("errmine 0.")
    assert "--install-completion" in run("--help", COLUMNS="200").stdout
    run("tag", ESSAYS, "--only", "spelling", ERRMINE_CACHE=str(tmp_path))
    assert list(tmp_path.iterdir())
    run("cache", "--clear", ERRMINE_CACHE=str(tmp_path))
    assert not list(tmp_path.iterdir())
