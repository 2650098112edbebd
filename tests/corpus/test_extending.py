"""A new table format or corpus layout is one module and one line. CONTRIBUTING.md adds a document format."""

import sys

import pytest

import errmine
from errmine.corpus import layouts, tables

PIPES = """
from errmine.corpus.tables import grids


def read(file, wanted, encoding):
    cells = [line.split("|") for line in file.text(encoding).splitlines()]
    return grids.rows(file.name, cells, wanted)
"""
LANCASTER = """
from errmine.corpus.layouts import Layout
from errmine.corpus.metadata import Metadata


def recognize(files):
    essays = [file for file in files if file.base.match("LANC_*_*.txt")]
    rows = [{"id": file.name, "l1": file.base.name.split("_")[1]} for file in essays]
    return Layout(essays, Metadata("file names", rows)) if essays else None
"""


@pytest.fixture
def add_module(tmp_path_factory, monkeypatch):
    """A function that adds a module to a package for one test."""
    added = []

    def add(package, name, source):
        folder = tmp_path_factory.mktemp("modules")
        (folder / f"{name}.py").write_text(source)
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(folder)])
        added.append(f"{package.__name__}.{name}")

    yield add
    for name in added:
        sys.modules.pop(name, None)


def test_a_new_table_format_gets_headers_filters_and_sheets_of_labels(folder, add_module, monkeypatch):
    add_module(tables, "pipes", PIPES)
    monkeypatch.setitem(tables.TABLE_FORMATS, ".psv", "pipes")
    folder({"in/a.psv": "Class 7A\nID|Essay\na|My frend is here.\nb|It is me.\n", "l.psv": "id|l1\na|es\nb|fr\n"})
    assert [document.text for document in errmine.read("in", metadata="l.psv", where="l1=fr")] == ["It is me."]


def test_a_new_layout_chooses_and_labels_its_essays(folder, add_module, monkeypatch):
    add_module(layouts, "lancaster", LANCASTER)
    monkeypatch.setattr(layouts, "LAYOUTS", [*layouts.LAYOUTS, "lancaster"])
    folder({"in/LANC_pl_1.txt": "My frend is here.", "in/manual.txt": "About the corpus."})
    assert [(document.id, document.l1) for document in errmine.read("in")] == [("in/LANC_pl_1.txt", "Polish")]
