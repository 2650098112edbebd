"""Settings files: which one is found, what it may say, and what the command line does to it."""

import json
import re
import shlex
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, json_lines, run
from typer.testing import CliRunner

from errmine import ErrmineError, Settings, configuration
from errmine.cli.app import app

ESSAY = "My frend likes this colour and that center."
US, UK = 'dialect = "us"', 'dialect = "uk"'


def flagged(*arguments):
    command = ["tag", *arguments, "--only", "spelling", "--format", "jsonl", "--jobs", "1"]
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    return [found["original"] for line in json_lines(result.stdout) for found in line["findings"]]


def test_every_setting(folder):
    table = 'only = ["spelling", "grammar"]\nignore = "split, fragment"\ndialect = "uk"\nmin-confidence = 1\n'
    folder({"pyproject.toml": f'\ufeff[tool.errmine]\n{table}allow = ["Frend", "sine die"]'})
    expected = Settings(("spelling", "grammar"), ("split", "fragment"), "uk", ("Frend", "sine", "die"), 1)
    assert configuration.load(configuration.find(Path())) == expected


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({"errmine.toml": US, "a/b/errmine.toml": UK}, "a/b/errmine.toml"),
        ({"errmine.toml": US, "a/pyproject.toml": f"[tool.errmine]\n{UK}"}, "a/pyproject.toml"),
        ({"a/errmine.toml": US, "a/pyproject.toml": f"[tool.errmine]\n{UK}"}, "a/errmine.toml"),
        ({"a/errmine.toml": US, "a/.errmine.toml": UK}, "a/.errmine.toml"),
        ({"errmine.toml": US, "a/pyproject.toml": '[project]\ndependencies = ["errmine"]'}, "errmine.toml"),
        ({"errmine.toml": US, "a/pyproject.toml": "[broken"}, "errmine.toml"),
        ({"errmine.toml": US, "a/errmine.toml/notes.txt": ""}, "errmine.toml"),
    ],
)
def test_the_nearest_file_is_found(folder, files, found):
    folder({**files, "a/b/essay.txt": ESSAY})
    assert configuration.find(Path("a/b")) == Path(found).resolve()


def test_a_path_takes_its_own_file_or_else_the_working_folders(folder, monkeypatch):
    folder({"here/errmine.toml": US, "there/errmine.toml": UK, "there/a/1.txt": ESSAY, "loose/2.txt": ESSAY})
    monkeypatch.chdir("here")
    assert flagged("../there/a/1.txt") == flagged("../there") == ["frend", "center"]
    assert flagged("../loose/2.txt") == ["frend", "colour"]
    (piped,) = json_lines(run("tag", "-", "--only", "spelling", "--format", "jsonl", stdin=ESSAY).stdout)
    assert [found["original"] for found in piped["findings"]] == ["frend", "colour"]


def test_a_file_within_the_named_folder_hides_nothing(folder):
    folder({"class/ana/errmine.toml": 'allow = ["frend"]', "class/ana/essay.txt": ESSAY})
    assert flagged("class") == ["frend"]


def test_paths_must_agree(folder):
    folder({"a/errmine.toml": US, "a/1.txt": ESSAY, "b/errmine.toml": UK, "b/2.txt": ESSAY})
    with pytest.raises(ErrmineError, match=r"different settings, from .*a.errmine.toml and .*b.errmine.toml"):
        flagged("a/1.txt", "b/2.txt")
    assert flagged("a/1.txt", "b/2.txt", "--dialect", "any") == ["frend", "frend"]


def test_the_command_line_wins(folder):
    settings = f'{US}\nallow = ["frend"]\nignore = ["spelling"]'
    folder({"errmine.toml": settings, "other.toml": UK, "words.txt": "colour", "essay.txt": ESSAY})
    assert flagged("essay.txt") == ["colour"]
    assert flagged("essay.txt", "--dialect", "any") == []
    assert flagged("essay.txt", "--allow", "words.txt") == ["frend"]
    assert flagged("essay.txt", "--config", "other.toml") == ["frend", "center"]
    assert flagged("essay.txt", "--isolated") == ["frend"]


def test_a_word_list_is_relative_to_the_file(folder):
    folder({"a/errmine.toml": 'allow = "lists/words.txt"', "a/lists/words.txt": "frend\n", "a/b/essay.txt": ESSAY})
    assert flagged("a/b/essay.txt") == []


@pytest.mark.parametrize("name", ["../private.txt", "link.txt"])
def test_only_a_named_file_reads_a_word_list_outside_its_folder(folder, name):
    folder({"a/errmine.toml": f'allow = "{name}"', "private.txt": "frend", "a/essay.txt": ESSAY})
    Path("a/link.txt").symlink_to("../private.txt")
    with pytest.raises(ErrmineError, match="outside this file's folder"):
        flagged("a/essay.txt")
    assert flagged("a/essay.txt", "--config", "a/errmine.toml") == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('dialet = "uk"', "unknown setting 'dialet': did you mean dialect?"),
        ("colour = true", "the settings are only, ignore"),
        ("[tool.errmine]", "under no heading"),
        ("dialect = 1", "dialect must be a string, not 1"),
        ('dialect = "scots"', "the dialect must be any, us or uk"),
        ("only = [1]", "only must be a list of codes"),
        ('ignore = ["speling"]', "did you mean spelling?"),
        ('min-confidence = "high"', "must be a number"),
        ("min-confidence = true", "must be a number"),
        ("min-confidence = nan", "between 0 and 1"),
        ('allow = "missing.txt"', "no file"),
        ('allow = ["words.txt"]', 'write allow = "words.txt"'),
        ("dialect = uk", "not valid TOML"),
        ("only = " + "[" * 5_000, "not valid TOML"),
        (US.encode("utf-16"), "not in UTF-8"),
        ("#" * (configuration.MAX_BYTES + 1), "too large"),
        ("languagetool = true", "give --languagetool instead"),
        ('languagetool_url = "somewhere"', "give --languagetool-url instead"),
        ('scheduler = "somewhere"', "give --scheduler instead"),
        ('output = "essay.txt"', "give --output instead"),
        ("in-place = true", "give --in-place instead"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_named_with_the_cause(folder, content, message):
    folder({"errmine.toml": content})
    with pytest.raises(ErrmineError, match=rf"^errmine\.toml: .*{re.escape(message)}"):
        configuration.load(Path("errmine.toml"))


VALUES = st.recursive(st.booleans() | st.integers(-2, 2) | st.text("us, .\0/", max_size=5), st.lists, max_leaves=3)


@given(key=st.sampled_from(["only", "ignore", "dialect", "allow", "min-confidence"]), value=VALUES)
def test_any_value_gives_settings_or_a_message(tmp_path_factory, key, value):
    path = tmp_path_factory.getbasetemp() / "any-value.toml"
    path.write_text(f"{key} = {json.dumps(value)}")
    try:
        assert configuration.load(path).codes
    except ErrmineError as error:
        assert str(error).startswith(f"{path}: ")


def test_the_hook_fails_on_an_error_and_says_whose_settings_it_used(folder):
    hook = dict(re.findall(r"^[- ] (\w+): (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text(), re.MULTILINE))
    names = ["README.md", "paper/intro.tex", "notes.txt", "requirements-dev.txt", "src/CMakeLists.txt", "main.py"]
    assert [name for name in names if re.search(hook["files"], name) and not re.search(hook["exclude"], name)] == names[
        :3
    ]
    folder({"pyproject.toml": '[tool.errmine]\nonly = ["spelling"]', "README.md": ESSAY})
    done = run(*shlex.split(hook["entry"])[1:], "README.md")
    assert done.returncode == 3
    assert "friend" in done.stdout
    assert f"settings from {Path('pyproject.toml').resolve()}" in done.stderr
