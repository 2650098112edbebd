"""TOEFL11: a text file for each essay, in original and tokenized form, and an index of labels."""

import csv
import re
from collections.abc import Iterator

from errmine.corpus import limits
from errmine.corpus.decoding import decode
from errmine.corpus.files import File
from errmine.corpus.layouts import Layout
from errmine.corpus.metadata import Cells, Metadata, sheet_rows

_INDEX_NAME = re.compile(r"index(-\w+)?\.csv")
_INDEX_COLUMNS = ("id", "prompt", "l1", "level")  # of an index without a header


def recognize(files: list[File]) -> Layout | None:
    """Take the original essays if there are any, and otherwise the tokenized ones."""
    indexes = [file for file in files if _INDEX_NAME.fullmatch(file.base.name)]
    originals, tokenized = _texts_in("original", files), _texts_in("tokenized", files)
    has_toefl11s_folders = tokenized or any("responses" in file.folders for file in originals)
    if not (indexes and has_toefl11s_folders):
        return None
    # index.csv repeats the rows of the indexes of the parts.
    indexes = [file for file in indexes if file.base.name == "index.csv"] or indexes
    rows = (row for index in indexes for row in _rows(index))
    warning = None if originals else "has only tokenized essays, whose spacing is not the writers' own"
    return Layout(originals or tokenized, Metadata(indexes[0].name, rows), warning)


def _texts_in(folder: str, files: list[File]) -> list[File]:
    return [file for file in files if file.suffix == ".txt" and file.folders[-1:] == (folder,)]


def _rows(index: File) -> Iterator[Cells]:
    lines = decode(index.read(limits.TEXT_BYTES)).splitlines()
    rows = [cells for cells in csv.reader(lines) if cells]
    has_header = rows and not rows[0][0].endswith(".txt")
    if has_header:
        return sheet_rows(index, "id")
    return (dict(zip(_INDEX_COLUMNS, cells, strict=False)) for cells in rows)
