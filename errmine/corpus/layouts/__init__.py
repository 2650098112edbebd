"""Recognise published corpora from the way that their files are arranged."""

from importlib import import_module
from typing import NamedTuple

from errmine.corpus.files import File
from errmine.corpus.metadata import Metadata

# Modules in this package, tried in this order. Each has `recognize(files: list[File]) -> Layout | None`.
LAYOUTS = ["toefl11", "icle", "icnale", "pelic"]
OPENING_BYTES = 300  # enough of a file to see its header


class Layout(NamedTuple):
    """Which of a corpus's files to read, and their labels."""

    essays: list[File]  # without the copies that a corpus may also have
    metadata: Metadata | None = None
    warning: str | None = None


def find_layout(files: list[File]) -> Layout | None:
    """The layout of the corpus that these files make up. None if they are no corpus that errmine knows."""
    for name in LAYOUTS:
        layout: Layout | None = import_module(f"{__name__}.{name}").recognize(files)
        if layout:
            return layout
    return None
