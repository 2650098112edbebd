"""Whatever goes wrong around the program, it ends with the right status and no traceback."""

import os
import shlex
import subprocess
import sys

import pytest
from support import COMMAND, ROOT

from errmine.cli import endings
from errmine.render.plain import visible


def shell(arguments):
    done = subprocess.run(f"{shlex.join(COMMAND)} {arguments}", shell=True, capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("arguments", ["--help", "explain", "tag a.txt --only spelling"])
def test_a_closed_pipe_is_quiet_and_is_not_an_unread_document(folder, arguments):
    folder({"a.txt": "My frend."})
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, *arguments.split()], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_closed_standard_output_matters_only_if_it_is_needed(folder):
    folder({"a.txt": "My frend."})
    assert shell("explain >&-") == (2, "", "errmine: standard output is closed\n")
    assert shell("tag a.txt --only spelling -o out.csv >&- <&-") == (0, "", "")


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_messages_that_cannot_be_shown_change_no_result(folder, redirection):
    folder({"a.txt": "My frend."})
    status, output, _ = shell(f"tag missing.txt a.txt --only spelling -f jsonl {redirection}")
    assert (status, len(output.splitlines())) == (1, 2)


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        OSError(12, "Cannot allocate memory"),
        RuntimeError("[ONNXRuntimeError] : 6 : RUNTIME_EXCEPTION : std::bad_alloc"),
        ImportError("libopenblas.so: failed to map segment from shared object"),
    ],
)
def test_running_out_of_memory_is_one_line(error, caplog):
    with pytest.raises(SystemExit) as ending, endings.failures_reported():
        raise error
    assert ending.value.code == 2
    assert caplog.messages == ["ran out of memory: try a lower --jobs, or less text at a time"]


def test_a_bug_keeps_its_traceback():
    with pytest.raises(KeyError), endings.failures_reported():
        raise KeyError


@pytest.mark.parametrize("name", ["\x1b]0;title\x07\u202e.txt", "--\x1b[2J.txt"])
def test_a_files_name_cannot_command_the_terminal(name):
    _, output, messages = shell(f"tag {shlex.quote(name)}")
    assert ".txt" in messages
    assert set("\x1b\x07\u202e").isdisjoint(output + messages)


def test_control_characters_are_spelt_out():
    assert visible("a\x1b\tb\n\udcff") == "a\\x1b b \\udcff"
    assert visible("a\x00\tb\r\n\x0c\uffff", keep_lines=True) == "a\\x00\tb\r\n \\uffff"


def test_the_package_imports_from_the_root_of_a_clone():
    program = "import errmine.cli.app, errmine.lexicons; print(errmine.cli.app.__file__)"
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == str(ROOT / "cli" / "app.py")
