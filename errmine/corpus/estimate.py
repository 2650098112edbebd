"""Estimate how many documents a run will have, for a progress bar."""

import gzip
import zlib
from collections.abc import Iterable
from pathlib import Path

from errmine.corpus import formats, tables
from errmine.corpus.files import File

_MAX_COUNTED_BYTES = 50_000_000
_MAX_UNPACKED_BYTES = 4 * _MAX_COUNTED_BYTES


def expected_documents(paths: Iterable[str]) -> int | None:
    """Roughly how many documents these paths hold. None if finding out would mean reading everything twice."""
    total = 0
    for named in map(Path, paths):
        found = named.rglob("[!.~]*.*") if named.is_dir() else [named]
        for path in found:
            count = _documents_in(File.named(path), was_named=path == named)
            if count is None:
                return None
            total += count
    return total


def _documents_in(file: File, was_named: bool) -> int | None:
    if not file.path.exists() or file.size() > _MAX_COUNTED_BYTES:
        return None
    if tables.is_json_lines(file):
        return _line_count(file) if file.path.is_file() else None
    file_format = formats.FORMATS.get(file.suffix)
    if file.suffix == ".zip" or tables.is_table(file) or (file_format and file_format.holds_many):
        return None
    return 1 if was_named or file_format else 0


def _line_count(file: File) -> int:
    try:
        with gzip.open(file.path) if file.suffix == ".gz" else file.open() as stream:
            return stream.read(_MAX_UNPACKED_BYTES).count(b"\n")
    except (OSError, EOFError, zlib.error):
        return 1  # the reader will say what is wrong
