import csv
import io
import subprocess
from pathlib import Path

import docx
import pytest
from support import COMMAND, json_lines, run

import errmine

WRONG, RIGHT = "My frend is here.", "My friend is here."


def fix(*arguments, **more):
    return run("fix", "--only", "spelling", *arguments, **more)


def word_file():
    document, stream = docx.Document(), io.BytesIO()
    document.add_paragraph(WRONG)
    document.save(stream)
    return stream.getvalue()


def test_the_api():
    assert errmine.correct("My sister work in a bank and have a frend.", passes=2) == (
        "My sister works in a bank and has a friend."
    )
    with pytest.raises(errmine.ErrmineError, match="passes"):
        errmine.correct(WRONG, passes=0)


def test_later_passes_keep_the_order_and_the_failures():
    results = list(errmine.corrections([RIGHT, None, WRONG], errmine.Settings(only="spelling"), passes=3))
    assert [getattr(result, "corrected", None) for result in results] == [RIGHT, None, RIGHT]
    assert results[2].applied == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_keeps_its_encoding_and_line_ends(folder, encoding):
    text = "It’s late, and I don’t know why.\r\n\r\n{}\r\n"
    right = text.format(RIGHT).encode(encoding)
    folder({"wrong.txt": text.format(WRONG).encode(encoding), "right.txt": right})
    assert subprocess.run([*COMMAND, "fix", "--only", "spelling", "wrong.txt"], capture_output=True).stdout == right
    assert fix("--in-place", "wrong.txt", "right.txt").returncode == 0
    assert Path("wrong.txt").read_bytes() == Path("right.txt").read_bytes() == right


def test_in_place_refuses_what_it_could_not_write_back(folder):
    kept = {"a.docx": word_file(), "b.csv": f"text\n{WRONG}\n".encode(), "c.txt": f"’’ {WRONG}".encode() + b"\xff"}
    folder(kept | {"d.md": f"**{WRONG}**"})
    done = fix("--in-place", ".")
    assert (done.returncode, done.stderr.count("was not corrected in place")) == (1, 3)
    assert {name: Path(name).read_bytes() for name in kept} == kept
    assert Path("d.md").read_text() == f"**{RIGHT}**"


def test_several_files_go_to_a_folder(folder):
    folder({"in/Ana/one.md": WRONG, "in/Ben/one.md": WRONG, "in/Ben/two.docx": word_file()})
    refused = fix("in")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert [fix("in", "-o", "out").returncode for _ in range(2)] == [0, 0]
    written = {path.as_posix(): path.read_text().strip() for path in Path("out").rglob("[!.]*.*")}
    assert written == dict.fromkeys(["out/Ana/one.md", "out/Ben/one.md", "out/Ben/two.txt"], RIGHT)


def test_an_output_is_named_truly_and_is_never_the_input(folder):
    folder({"a.tex": WRONG, "b.docx": word_file()})
    assert fix("a.tex", "-o", "c.tex").returncode == 0
    assert Path("c.tex").read_text() == RIGHT
    assert fix("a.tex", "-o", "a.tex").returncode == fix("b.docx", "-o", "c.docx").returncode == 2


def test_json_lines(folder):
    folder({"a.txt": WRONG})
    assert json_lines(fix("a.txt", "missing.txt", "-f", "jsonl").stdout) == [
        {"id": "a.txt", "corrected": RIGHT},
        {"id": "missing.txt", "error": "does not exist"},
    ]
    assert fix("-", stdin=WRONG).stdout == RIGHT


def test_a_table_gives_a_parallel_corpus_with_its_labels(folder):
    folder({"a.csv": f'id,essay,native language,level\n7,"Hello.\n\n{WRONG}",es,B1\n'})
    assert list(csv.DictReader(io.StringIO(fix("a.csv").stdout))) == [
        {"id": "7", "text": f"Hello.\n\n{WRONG}", "corrected": f"Hello.\n\n{RIGHT}", "l1": "Spanish", "level": "B1"}
    ]


def test_patch_applies_the_diff(folder):
    folder({"my essay.txt": f"Hello.\n\n{WRONG}"})
    subprocess.run(["patch", "-p0"], input=fix("my essay.txt", "-f", "diff").stdout, text=True, check=True)
    assert Path("my essay.txt").read_text() == f"Hello.\n\n{RIGHT}"


def test_a_review_holds_in_every_pass(folder):
    folder({"a.txt": f"I recomend it. {WRONG}"})
    header, row = run("search", "a.txt", "--only", "spelling", "--detail", "i", "-f", "csv").stdout.splitlines()
    verdict = next(csv.DictReader([header, row])) | {"verdict": "wrong"}
    with Path("sheet.csv").open("w", newline="") as sheet:
        csv.writer(sheet).writerows([verdict, verdict.values()])
    assert fix("a.txt", "--review", "sheet.csv", "--passes", "2").stdout == f"I recommend it. {WRONG}"
