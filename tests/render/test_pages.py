import shutil

import pytest
from playwright.sync_api import sync_playwright
from support import ESSAYS, required, run

import errmine
from errmine import Document, Settings
from errmine.render import html_profile

SCRIPT = '</script><IMG src=x onerror="document.title=1"><!--'
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]


@pytest.fixture(scope="module")
def browser():
    chromium = required(shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def show(browser):
    """Opens a file, and afterwards checks that it logged no error and asked for nothing else."""
    page, trouble = browser.new_page(), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or trouble.append(request.url))
    yield lambda path: (page.goto(path.as_uri()), page)[1]
    page.close()
    assert trouble == []


def test_profile_page(show, analyses, tmp_path):
    hostile = Document(SCRIPT, f"😀 {SCRIPT} is a frend.", SCRIPT)
    path = tmp_path / "profile.html"
    path.write_text("".join(html_profile.report(errmine.profile([*analyses, hostile]), Settings(), gold=False)))
    page = show(path)
    assert page.locator("#heat-map th.family").all_inner_texts() == ["", "Japonic", "Romance", "Slavic"]
    page.get_by_title(f"{SCRIPT}, Missing letter").click()
    assert page.locator("dialog mark").all_inner_texts() == ["frend"]
    assert SCRIPT in page.locator("dialog tbody").inner_text()
    page.keyboard.press("Escape")

    page.get_by_title("c for q").focus()
    page.keyboard.press("Enter")
    assert set(page.locator("dialog mark").all_inner_texts()) == {"cuality"}
    page.get_by_role("button", name="Close").click()

    page.locator("nav").get_by_text("Spanish").click()
    page.get_by_text("All rates").wait_for()
    page.get_by_label("Level").select_option("function-word")
    table = page.locator("table.rates").last
    for descending in (True, False):
        table.get_by_role("button", name="Writers").click()
        writers = list(map(int, table.locator("tbody td:nth-child(4)").all_inner_texts()))
        assert writers == sorted(writers, reverse=descending) and len(set(writers)) > 1
    assert "precision is 0." in page.locator("#methods").inner_text()
    assert page.locator("img").count() == 0


def test_class_page(show, folder, tmp_path):
    folder({"in/a.txt": f"{SCRIPT} My frend is here.", "in/b.txt": (ESSAYS / "holiday.txt").read_text()})
    run("tag", "in", "-o", "class.html")
    run("tag", "in", "-o", "hints.html", "--hints")
    page = show(tmp_path / "class.html")
    assert page.locator("#summary tbody td").first.inner_text() == "2"
    assert page.locator("#essay-2 li").count() == 3
    assert "comfortable" in page.locator("#essay-2 rt").all_inner_texts()
    assert page.locator("img").count() == 0
    hints = (tmp_path / "hints.html").read_text()
    assert "confortable" in hints and "comfortable" not in hints and "n for m" not in hints


def test_evaluation_page(show, corpus_file, tmp_path):
    run("evaluate", corpus_file, "--folds", "2", "-o", tmp_path / "evaluation.html")
    widths = show(tmp_path / "evaluation.html").locator("img").evaluate_all("images => images.map(i => i.naturalWidth)")
    assert len(widths) == 5 and all(widths)
