"""Follow each walk-through as its reader would: run the page's own commands, and check what it says that they give."""

import csv
import hashlib
import shutil
from pathlib import Path

import docx
import pytest
from browsers import browser, show  # noqa: F401
from pages import assert_shows, code_blocks, commands, run_command, run_python
from support import ROOT, json_lines


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def follow(name, by_hand=None):
    """Run a page's blocks in order, and return the names that its Python defines.

    `by_hand` has a function for each file that the reader works on. It is called once a command has written that file.
    """
    namespace, waiting = {}, dict(by_hand or {})
    for language, block in code_blocks(f"docs/walkthroughs/{name}.md", "console", "python"):
        if language == "python":
            run_python(block, namespace)
            continue
        for command, shown in commands(block):
            assert_shows(run_command(command), shown)
            for file in [file for file in waiting if Path(file).exists()]:
                waiting.pop(file)(Path(file).resolve())
    assert not waiting
    return namespace


def text_of(file):
    return Path(file).read_text(encoding="utf-8-sig")


def rows_of(file):
    with Path(file).open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def test_the_teacher(show):
    def dismiss_a_mark(class_page):
        page = show(class_page)
        for words in ("What the class finds hard", "What to work on", "Error rate over time", "Print all"):
            assert words.lower() in page.locator("body").inner_text().lower()
        page.locator("mark", has_text="confortable").first.click()
        page.get_by_role("button", name="Dismiss").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Download review sheet").click()
        download.value.save_as(download.value.suggested_filename)

    follow("teacher", {"class.html": dismiss_a_mark})

    assert len(list(Path("sheets").glob("*.html"))) == 4
    sheet = text_of("sheets/Ana Ruiz.html")
    assert "tourists" in sheet and "comfortable" not in sheet and "Kenji" not in sheet
    exercise = text_of("exercises/Ana Ruiz.html")
    assert "turists" in exercise and "tourists" not in exercise

    essays = list(Path("commented").rglob("*.docx"))
    (first_essay,) = [essay for essay in essays if "Ana Ruiz" in str(essay) and "home town" in essay.name]
    comments = " ".join(comment.text for comment in docx.Document(first_essay).comments)
    assert len(essays) == 12 and "tourists" in comments and "comfortable" not in comments


def test_the_researcher():
    def call_four_wrong(sample):
        rows = [row | {"verdict": "wrong" if at < 4 else "right"} for at, row in enumerate(rows_of(sample))]
        with sample.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)

    follow("researcher", {"sample.csv": call_four_wrong})

    rates = {(row["group"], row["code"]): row for row in rows_of("rates.csv") if row["level"] == "code"}
    undoubled = rates["Spanish", "spelling.undoubled"]
    assert float(undoubled["q"]) < 0.05
    assert float(undoubled["comparison_per_1000_words"]) < float(undoubled["low"]) < float(undoubled["high"])
    assert float(rates["Russian", "grammar.article"]["precision"]) == 0.8
    assert len(rows_of("counts.csv")) == 80
    assert all("Settings:" in text_of(file) for file in ("profiles.html", "figure.svg"))


def test_the_forensic_linguist():
    follow("forensic")

    report = text_of("report.html")
    assert "necesary" in report and "weak evidence" in report
    assert hashlib.sha256(Path("examples/case/emails/first.txt").read_bytes()).hexdigest() in report


def test_the_engineer():
    namespace = follow("engineer")

    ids = [row["id"] for row in rows_of("examples/corpus.csv")]
    findings, corrections = (json_lines(text_of(file)) for file in ("findings.jsonl", "parallel.jsonl"))
    assert [line["id"] for line in findings] == [line["id"] for line in corrections] == ids
    assert all(line["corrected"] != line["text"] for line in corrections)
    assert namespace["scores"].mean() > 0.5


def test_a_line_that_is_not_printed_is_noticed():
    output = "Spanish  ███▌ 12.5%\nPolish <1%\n"
    assert_shows(output, ["Spanish ██ 9%", "Pol…"])
    for shown in (["French 9%"], ["Spanish"], ["Polish 1%", "Spanish 9%"]):
        with pytest.raises(AssertionError):
            assert_shows(output, shown)
