"""The manual, the lists and the packaging stay in step with the code."""

import re
import tomllib

import pytest
import spacy
import typer
from support import ROOT

from errmine import lexicons
from errmine.cli.app import app
from errmine.detect.style import rare_pairs
from recipes import codes_page


def test_every_command_and_option_is_in_the_manual():
    manual = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    for name, command in typer.main.get_command(app).commands.items():
        assert f"errmine {name}" in manual
        for parameter in command.params:
            spellings = [option for option in parameter.opts + parameter.secondary_opts if option.startswith("--")]
            assert not spellings or any(option in manual for option in spellings), spellings


def test_the_page_of_codes_is_current():
    assert (ROOT / "docs" / "codes.md").read_text() == codes_page.page()


def test_every_bundled_file_has_its_source_stated():
    readme = (lexicons.FOLDER / "README.md").read_text()
    files = [path for path in lexicons.FOLDER.rglob("[!.]*.*") if path.suffix not in (".py", ".pyc", ".md")]
    assert [path.name for path in files if re.sub(r"-(keys|levels)\.npy", "-*.npy", path.name) not in readme] == []
    assert max(path.stat().st_size for path in files) < 50_000_000


@pytest.mark.parametrize(
    "name", ["abbreviations.txt", "affixes.txt", "function-words.txt", "homophones.txt", "modern-words.txt"]
)
def test_word_lists_are_tidy(name):
    words = lexicons.words(name)
    assert len(words) == len(set(words))
    assert all(word.islower() for word in words)


def test_there_are_250_rare_pairs():
    assert len(rare_pairs()) == 250


def test_every_package_is_in_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "errmine").rglob("__init__.py")}
    assert set(listed) == found | {"errmine.cli", "errmine.cli.options", "errmine.lexicons"}


def test_the_spacy_component():
    nlp = spacy.blank("en")
    nlp.add_pipe("errmine", config={"settings": {"ignore": ["style"]}})
    doc = nlp("I dont know why he is very good teacher.")
    assert [(span.text, span.label_) for span in doc.spans["errmine"]] == [
        ("dont", "spelling.apostrophe"),
        ("very", "grammar.article"),
    ]
    assert (
        spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes()).spans["errmine"].attrs["findings"][0]["suggestion"]
        == "don't"
    )
