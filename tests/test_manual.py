"""The manual's links lead somewhere, and the files, commands and options that it names exist."""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest
import typer
from support import ROOT

from errmine.cli.app import app

FOLDERS = ("docs", "examples", "lexicons", "recipes", "tests/data")
PAGES = sorted(
    [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]
    + [page for folder in FOLDERS for page in (ROOT / folder).rglob("README.md")]
)
CURRENT_PAGES = [page for page in PAGES if page.name != "CHANGELOG.md"]  # it names what has since been removed
FENCED = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)


def each_of(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def links(page):
    """The file and the anchor of each of a page's links within the repository."""
    for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        if "://" not in target:
            file, _, anchor = unquote(target).partition("#")
            yield (page.parent / file).resolve() if file else page, anchor


def anchors(page):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_of(PAGES)
def test_links_and_anchors_exist(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_page_can_be_reached_from_the_readme():
    reached, waiting = set[Path](), [ROOT / "README.md"]
    while waiting:
        reached.add(page := waiting.pop())
        waiting += [file for file, _ in links(page) if file in PAGES and file not in reached]
    assert [page for page in PAGES if page not in reached and "tests" not in page.relative_to(ROOT).parts] == []


@each_of(CURRENT_PAGES)
def test_the_source_files_that_a_page_names_exist(page):
    named = re.findall(r"`((?:[a-z_]+/)*[a-z_\d]+\.py|(?:errmine|recipes|tests|lexicons)/[a-z_/.-]+)`", prose(page))
    bases = (ROOT, ROOT / "errmine", page.parent)
    assert [name for name in named if not any((base / name).exists() for base in bases)] == []


@each_of(CURRENT_PAGES)
def test_the_commands_that_a_page_shows_have_those_options(page):
    commands = typer.main.get_command(app).commands
    shown = re.findall(r"(?:^|`|\$ |\| )errmine (\w+) ([^`\n]*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    for name, arguments in shown:
        if name in commands:
            known = {
                option for parameter in commands[name].params for option in parameter.opts + parameter.secondary_opts
            }
            given = re.findall(r"(?<![\w-])--?[a-z][a-z\d-]*", arguments.partition(" # ")[0])
            assert set(given) <= known | {"--help"}, f"errmine {name} {arguments}"
