"""Renew the README's three pictures: python -m recipes.pictures (needs Chromium, and FCE)."""

import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

import errmine
from errmine.render import text_findings
from errmine.render.terminal import Terminal
from recipes import corpora

ESSAY = "examples/essays/holiday.txt"
FINDINGS_SHOWN = 6
COLUMNS = 104
OFFLINE = ["--disable-background-networking", "--disable-component-update"]
TERMINAL_PAGE = """<body style="margin: 0"><pre style="display: inline-block; margin: 0; padding: 20px 24px;
font: 14px/1.35 'DejaVu Sans Mono', monospace; color: #e6eaf0; background: #14181f">{code}</pre>"""


def terminal_picture(page: Page) -> None:
    """Draw the start and the end of what `errmine tag` prints for one essay."""
    results = errmine.analyze(errmine.read(ESSAY))
    *entries, _, total = text_findings.findings(results, Terminal(True, COLUMNS), hints=False, notes=False)
    shown = "".join([f"$ errmine tag {ESSAY}\n", *entries[:FINDINGS_SHOWN], "…\n", total])
    console = Console(record=True, file=io.StringIO(), width=2 * COLUMNS)
    console.print(Text.from_ansi(shown.rstrip()))
    page.set_content(console.export_html(theme=MONOKAI, inline_styles=True, code_format=TERMINAL_PAGE))
    page.locator("pre").screenshot(path="docs/terminal.png")


def class_picture(page: Page) -> None:
    """Draw one student's part of a class's report, with a finding opened."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "class.html")
        subprocess.run([sys.executable, "-m", "errmine", "tag", "examples/class", "-o", report], check=True)
        page.goto(report.as_uri())
        page.locator("#essay-2-1 .passage").last.locator("mark").first.click()
        page.evaluate("document.getElementById('student-2').scrollIntoView()")
        page.screenshot(path="docs/class.png")


def report_picture(page: Page) -> None:
    """Draw the top of FCE's profile page, which shows counts and none of the corpus's text."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "profiles.html")
        command = [sys.executable, "-m", "errmine", "profile", "fce.jsonl.gz", "-o", str(report)]
        subprocess.run(command, cwd=corpora.FOLDER, check=True)  # the page names its corpus as the command did
        page.set_viewport_size({"width": 1280, "height": 860})
        page.goto(report.as_uri())
        page.wait_for_selector("#heat-map")
        page.screenshot(path="docs/report.png")


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        for draw in (terminal_picture, class_picture, report_picture):
            draw(browser.new_page(viewport={"width": 1280, "height": 1130}))


if __name__ == "__main__":
    main()
