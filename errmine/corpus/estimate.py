"""How many documents a run will have, for a progress bar."""

import gzip
import zlib
from collections.abc import Iterable
from pathlib import Path

_WORTH_COUNTING_BYTES = 50_000_000


def expected_documents(paths: Iterable[str]) -> int | None:
    """None where counting would mean reading everything twice."""
    total = 0
    for given in map(Path, paths):
        for path in given.rglob("[!.~]*.*") if given.is_dir() else [given]:
            name = path.name.lower()
            if (
                not path.is_file()
                or name.endswith((".csv", ".tsv", ".xlsx"))
                or path.stat().st_size > _WORTH_COUNTING_BYTES
            ):
                return None
            total += _lines(path) if ".jsonl" in name else 1
    return total


def _lines(path: Path) -> int:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            return file.read(4 * _WORTH_COUNTING_BYTES).count(b"\n")
    except (OSError, EOFError, zlib.error):
        return 1  # the reader will say what is wrong
