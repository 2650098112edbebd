"""How many documents a run will have, for a progress bar."""

import gzip
import zlib
from collections.abc import Iterable
from pathlib import Path

from errmine.corpus import formats, tables
from errmine.corpus.files import File

_WORTH_COUNTING_BYTES = 50_000_000


def expected_documents(paths: Iterable[str]) -> int | None:
    """None where counting would mean reading everything twice."""
    total = 0
    for given in map(Path, paths):
        for path in given.rglob("[!.~]*.*") if given.is_dir() else [given]:
            file = File.named(path)
            is_lines = tables.is_json_lines(file)
            holds_many = file.suffix in (".zip", ".m2") or (tables.is_table(file) and not is_lines)
            if holds_many or not path.exists() or path.stat().st_size > _WORTH_COUNTING_BYTES:
                return None
            if is_lines and path.is_file():
                total += _lines(path)
            elif path == given or formats.format_of(path.name):
                total += 1
    return total


def _lines(path: Path) -> int:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            return file.read(4 * _WORTH_COUNTING_BYTES).count(b"\n")
    except (OSError, EOFError, zlib.error):
        return 1  # the reader will say what is wrong
