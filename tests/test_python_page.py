"""The examples of docs/python.md run, and classifying stays light to import."""

import pickle
import re
import subprocess
import sys

import pytest
from support import ROOT

import errmine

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
    exec(code.replace('"corpus.jsonl"', repr(str(corpus_file))), {})
    printed = capsys.readouterr().out
    assert printed and PRINTED.get(title, "") in printed


def test_the_page_names_every_function():
    functions = [name for name in errmine.__all__ if name.islower()]
    assert [name for name in functions if f"`{name}(" not in PAGE] == []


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
