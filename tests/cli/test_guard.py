"""What the guard refuses before a command starts, and the exit status of --check."""

import os
from pathlib import Path

import pytest
from typer.testing import CliRunner

from errmine import ErrmineError
from errmine.cli.app import app
from errmine.cli.guard import guarded


def check(**options):
    with guarded(options):
        pass


def test_an_output_is_refused_before_any_work(folder):
    folder({"in/a.txt": "Hello.", "mine.csv": "Mine.", "mine/notes.txt": "Mine."})
    with pytest.raises(ErrmineError, match="two outputs name the same file"):
        check(paths=["in"], output=Path("out.csv"), matrix=Path("in/../out.csv"))
    with pytest.raises(ErrmineError, match="not written by errmine"):
        check(paths=["in"], output=Path("out.csv"), matrix=Path("mine.csv"))
    with pytest.raises(ErrmineError, match="holds files that errmine did not write"):
        check(paths=["in"], output=Path("mine"))


def test_the_file_behind_standard_input_is_an_input(folder):
    folder({"a.txt": "Hello."})
    own_input = os.dup(0)
    try:
        with Path("a.txt").open() as file:
            os.dup2(file.fileno(), 0)
        with pytest.raises(ErrmineError, match="is an input"):
            check(paths=["-"], output=Path("a.txt"), force=True)
    finally:
        os.dup2(own_input, 0)
        os.close(own_input)


def tag(arguments):
    return CliRunner().invoke(app, ["tag", "-j", "1", *arguments.split()], catch_exceptions=False)


def test_results_may_go_in_a_folder_among_the_inputs_again_and_again(folder):
    folder({"in/a.txt": "My frend."})
    Path("in/marked").mkdir()
    assert [tag("in --only spelling -f brat -o in/marked").exit_code for _ in range(2)] == [0, 0]


def test_check_fails_on_an_error_in_any_document_and_on_no_note(folder):
    folder({"a.txt": "My frend is here.", "b.txt": "I met Mr Smith, etc."})
    assert tag("a.txt b.txt --only spelling --check").exit_code == 3
    notes_alone = tag("b.txt --only style --check")
    assert notes_alone.exit_code == 0 and "[style." in notes_alone.stdout  # asking for notes shows them


def test_the_matrix_is_not_given_another_formats_name(folder):
    folder({"a.txt": "Hello."})
    result = CliRunner().invoke(app, ["profile", "a.txt", "--matrix", "counts.xlsx"])
    assert "end its name with .csv" in str(result.exception)
