"""`errmine tag`'s own options, through the command line."""

import zipfile
import zlib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from errmine import ErrmineError
from errmine.cli.app import app

ESSAYS = {"in/Ana/a.txt": "My frend is here.", "in/Ana/b.txt": "All is well.", "in/Ben/a.txt": "A butifull day."}


def tag(*arguments):
    return CliRunner().invoke(app, ["tag", "--only", "spelling", "-j", "1", *arguments], catch_exceptions=False)


def test_check(folder):
    folder(ESSAYS | {"broken.docx": "no", "review.csv": "id,start,end,verdict\nin/Ana/a.txt,3,8,wrong\n"})
    assert tag("in").exit_code == 0
    assert tag("in", "--check", "-f", "jsonl").exit_code == 3
    assert tag("in/Ana/b.txt", "--check").exit_code == 0
    assert tag("in/Ana", "--check", "--review", "review.csv").exit_code == 0
    assert tag("in", "broken.docx", "--check").exit_code == 1


@pytest.mark.parametrize("output", ["out.txt", "out.jsonl", "out.html", "out.conllu", "out.spacy"])
def test_every_format_names_what_was_not_read(output, folder):
    folder(ESSAYS | {"in/broken.docx": "no"})
    assert tag("in", "-o", output).exit_code == 1
    content = Path(output).read_bytes()
    assert b"broken.docx" in (zlib.decompress(content) if output.endswith(".spacy") else content)


@pytest.mark.parametrize(("chosen", "names"), [("html", {"Ana.html", "Ben.html"}), ("docx", None)])
def test_a_folder_of_files_to_hand_back(chosen, names, folder):
    folder(ESSAYS)
    for _ in ("once", "and again onto its own output"):
        assert tag("in", "-f", chosen, "-o", "back").exit_code == 0
    written = {path.name for path in Path("back").rglob(f"*.{chosen}")}
    assert written == names if names else len(written) == 3


def test_one_word_file_takes_one_document(folder):
    folder(ESSAYS)
    assert tag("in/Ana/a.txt", "-o", "marked.docx").exit_code == 0
    assert b"friend" in zipfile.ZipFile("marked.docx").read("word/comments.xml")
    with pytest.raises(ErrmineError, match="name a folder"):
        tag("in", "-o", "all.docx")


def test_the_terminal_counts_a_word_once_and_hints_hide_codes(folder):
    folder({"a.txt": "We saw the goverrment and a comitee."})
    plain, hinted = tag("a.txt").stdout, tag("a.txt", "--hints").stdout
    assert plain.count("[spelling.") > 2 and "2 errors and 0 notes" in plain
    assert "committee" in plain and "committee" not in hinted and "letter" not in hinted and "spelling." not in hinted
    with pytest.raises(ErrmineError, match="formats that students read"):
        tag("a.txt", "--hints", "-f", "csv")
