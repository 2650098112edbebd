"""PELIC, the University of Pittsburgh's corpus: a compiled table, beside the tables that it was compiled from."""

import re

from errmine.corpus.files import File
from errmine.corpus.layouts import OPENING_BYTES, Layout

_ANSWERS = "answer.csv"  # repeats the essays of the compiled table, without their writers' languages
_COMPILED_COLUMNS = {b"answer_id", b"anon_id", b"L1"}


def recognize(files: list[File]) -> Layout | None:
    """Take only the compiled table."""
    tables = [file for file in files if file.suffix == ".csv"]
    if not any(table.base.name == _ANSWERS for table in tables):
        return None
    for table in tables:
        header = table.first_bytes(OPENING_BYTES).partition(b"\n")[0]
        if table.base.name != _ANSWERS and _COMPILED_COLUMNS.issubset(re.findall(rb"\w+", header)):
            return Layout([table])
    return None
