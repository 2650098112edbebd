"""The examples of docs/python.md run, and classifying stays light to import."""

import inspect
import pickle
import re
import subprocess
import sys

import pytest
from support import ROOT

import errmine
from errmine.features.groups import GROUPS

PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
SECTIONS = {section.partition("\n")[0]: section for section in PAGE.split("\n## ") if "```python" in section}
PRINTED = {
    "# Python": "3 frend spelling.omission friend",
    "pandas": "friend",
    "scikit-learn": "French: ",
    "spaCy": "('dont', 'spelling.apostrophe')",
}


@pytest.mark.parametrize("title", SECTIONS)
def test_the_examples_run(title, corpus_file, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    code = "".join(re.findall(r"```python\n(.*?)```", SECTIONS[title], re.DOTALL))
    exec(code.replace('"examples/corpus.csv"', repr(str(corpus_file))), {})
    printed = capsys.readouterr().out
    assert printed and PRINTED.get(title, "") in printed


@pytest.mark.parametrize("name", [name for name in errmine.__all__ if name.islower()])
def test_the_page_gives_every_functions_parameters(name):
    shown = re.search(rf"`{name}\((.*?)\)`", PAGE)[1]
    assert re.findall(r"\w+", shown) == list(inspect.signature(getattr(errmine, name)).parameters)


def test_the_page_lists_every_feature_group():
    table = PAGE.partition("### Feature groups")[2].partition("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE))
    assert sorted(re.findall(r"`(.*?)`", first_cells)) == sorted(GROUPS)


def test_classifying_analyses_imports_neither_scikit_learn_nor_the_speller(analyses):
    script = """
import pickle, sys, errmine
(prediction,) = errmine.classify([pickle.load(sys.stdin.buffer)], explain=True)
print(*sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(analyses[0]), capture_output=True)
    modules = done.stdout.decode().split()
    assert "errmine.classifier.model" in modules, done.stderr
    unwanted = ("sklearn", "errmine.detect.spelling", "onnxruntime")
    assert [name for name in modules if name.startswith(unwanted)] == []
