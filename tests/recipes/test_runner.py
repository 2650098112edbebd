"""The command that runs the recipes, on toy steps, and the table of real steps."""

import re
import tomllib
from pathlib import Path

import pytest
from support import ROOT
from typer.testing import CliRunner

from recipes import __main__ as command
from recipes import fingerprints, readmes, runner
from recipes.fingerprints import Folders
from recipes.runner import Step
from recipes.steps import STEPS

TOY_STEPS = [
    Step("shout", "", 0, reads=("corpora/text", "lists"), writes=("lists/loud",), resumes_from=("work/check*",)),
    Step("last.count", "", 0, reads=("lists/loud",), writes=("work/count",), packages=("pytest",)),
]
# `shout` keeps its result as a checkpoint before it may fail, and trusts a checkpoint that it finds.
FILES = {
    "data/text": "abc",
    "lists/other": "",
    "recipes/__init__.py": "",
    "recipes/helper.py": "from pathlib import Path",
    "recipes/shout.py": """
from recipes.helper import Path
checkpoint = Path("build/checkpoints/first")
if not checkpoint.exists():
    checkpoint.parent.mkdir(exist_ok=True)
    checkpoint.write_text(Path("data/text").read_text().upper())
if Path("fail").exists():
    raise SystemExit(3)
Path("lists/loud").write_text(checkpoint.read_text())
""",
    "recipes/last/count.py": "open('build/count', 'w').write(str(len(open('lists/loud').read())))",
}


@pytest.fixture
def recipes(folder, tmp_path, monkeypatch):
    """A function that runs the command in a toy project."""
    folder(FILES)
    monkeypatch.setattr(command, "STEPS", list(TOY_STEPS))
    monkeypatch.setattr(command, "FOLDERS", Folders(tmp_path, tmp_path / "build", tmp_path / "data"))
    return lambda *arguments: CliRunner().invoke(command.app, arguments)


def ran(result):
    return re.findall(r"^(\S+): running", result.output, re.MULTILINE)


def loud():
    return Path("lists/loud").read_text()


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"data/text": "abc", "lists/README.md": "Notes"}, []),
        ({"data/text": "abcd"}, ["shout", "last.count"]),
        ({"data/text": "ABC"}, ["shout"]),
        ({"lists/new": ""}, ["shout"]),
        ({"recipes/helper.py": "from pathlib import Path, PurePath"}, ["shout"]),
        ({"build/count": "edited"}, ["last.count"]),
    ],
)
def test_only_the_steps_that_a_change_of_content_reaches_run_again(recipes, folder, change, expected):
    assert ran(recipes()) == ["shout", "last.count"]
    folder(change)
    assert ran(recipes()) == expected
    assert loud() == Path("data/text").read_text().upper()
    assert ran(recipes()) == []


def test_a_deleted_output_and_a_new_version_of_a_package_are_changes(recipes, monkeypatch):
    recipes()
    Path("lists/loud").unlink()
    assert ran(recipes()) == ["shout"]
    monkeypatch.setattr(runner, "installed_version", lambda package: "0.0")
    assert ran(recipes()) == ["last.count"]


@pytest.mark.parametrize(
    ("text", "arguments", "expected"), [("abc", [], "KEPT"), ("new", [], "NEW"), ("abc", ["--force"], "ABC")]
)
def test_a_failed_step_resumes_only_with_the_same_inputs(recipes, folder, text, arguments, expected):
    folder({"fail": "", "lists/loud": "OLD"})
    result = recipes()
    assert (result.exit_code, ran(result)) == (1, ["shout"])
    Path("fail").unlink()
    folder({"build/checkpoints/first": "KEPT", "data/text": text})
    assert ran(recipes(*arguments)) == ["shout", "last.count"]
    assert loud() == expected


def test_work_files_of_unknown_origin_are_neither_used_nor_deleted_unasked(recipes, folder):
    folder({"build/checkpoints/first": "HOURS OF WORK", "lists/loud": "BY HAND"})
    assert "unknown inputs" in recipes().output
    assert Path("build/checkpoints/first").exists()
    assert recipes("shout", "--assume-done").exit_code == 0
    assert (ran(recipes()), loud()) == (["last.count"], "BY HAND")


def test_a_dry_run_says_why_and_changes_nothing(recipes, folder):
    assert recipes("--list").output.count("it has not been run") == 2
    assert not Path("build").exists()
    recipes()
    folder({"data/text": "new"})
    assert recipes("--dry-run").output.splitlines() == [
        "shout: would run, as its input corpora/text has changed",
        "last.count: would run if an earlier step changes lists/loud",
    ]
    assert loud() == "ABC"


def test_choosing_steps(recipes):
    assert "last.count needs lists/loud" in recipes("last").output
    assert ran(recipes("shout")) == ["shout"]
    assert ran(recipes("last.count", "shout", "--force")) == ["shout", "last.count"]
    assert recipes("shoot").exit_code == 2


def test_a_step_that_writes_nothing_is_not_done(recipes, folder):
    folder({"recipes/last/count.py": ""})
    assert "has not written work/count" in recipes().output
    assert ran(recipes()) == ["last.count"]


def test_an_input_that_changed_while_its_step_ran_is_still_a_change(recipes, folder):
    folder({"recipes/shout.py": FILES["recipes/shout.py"] + "Path('data/text').write_text('edited meanwhile')"})
    recipes("shout")
    assert ran(recipes("shout")) == ["shout"]


def test_a_large_file_is_read_again_once_it_is_written_to(recipes, folder, monkeypatch):
    monkeypatch.setattr(fingerprints, "_LARGE_FILE_BYTES", 0)
    recipes("shout")
    folder({"data/text": "xyz"})
    assert ran(recipes("shout")) == ["shout"]


def test_a_later_step_may_rewrite_an_earlier_ones_file(recipes, folder):
    folder({"recipes/tune.py": "open('build/count', 'a').write(' letters')"})
    command.STEPS.append(Step("tune", "", 0, reads=("work/count",), writes=("work/count",)))
    recipes()
    assert ran(recipes()) == []
    folder({"data/text": "abcd"})
    assert (len(ran(recipes())), Path("build/count").read_text()) == (3, "4 letters")


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.name)
def test_a_real_step_names_files_that_exist_or_that_an_earlier_step_makes(step):
    made = {pattern for earlier in STEPS[: STEPS.index(step)] for pattern in earlier.writes}
    assert {pattern for pattern in step.reads if pattern.startswith("work/")} <= made
    in_repository = [name for name in step.reads + step.writes if not name.startswith(("work/", "corpora/", "/"))]
    assert [pattern for pattern in in_repository if not command.FOLDERS.paths(pattern)] == []
    assert all(pattern.startswith("work/") for pattern in step.resumes_from)
    assert f"recipes/{step.name.replace('.', '/')}.py" in command.FOLDERS.source_files(f"recipes.{step.name}")


def test_every_package_that_shapes_a_result_is_pinned():
    training = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]["training"]
    pinned = {requirement.partition("==")[0] for requirement in training if "==" in requirement}
    assert {package for step in STEPS for package in step.packages} - pinned == {"en_core_web_sm"}  # not on PyPI


@pytest.mark.parametrize("page", readmes.TABLES, ids=lambda page: page.parent.name)
def test_the_readmes_tables_are_current(page):
    assert page.read_text(encoding="utf-8") == readmes.current_text(page), "run `python -m recipes.readmes`"
