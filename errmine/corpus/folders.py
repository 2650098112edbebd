"""Which files in a folder are the user's documents."""

import logging
import os
import re
from collections.abc import Iterator
from pathlib import Path

from errmine.files import OUTPUT_MARKER

log = logging.getLogger("errmine")

_SYSTEM_FILES = re.compile(r"\.|~\$|#.*#$|.*~$|(thumbs\.db|desktop\.ini|__macosx)$", re.IGNORECASE)
# How each of errmine's formats begins or, for text, ends.
_OWN_OPENING = re.compile(
    rb"""(\xef\xbb\xbf)?(
        id,line,column,start,end, | id,language,family,reason, | level,group,code,detail, | id,group,writer,words,
        | \{"id":\ ".*",\ "(findings|language|error)": | \{"level":\ "[a-z-]+",\ "group": | \{"errmine":
        | <!doctype\ html>\s*<!--\ errmine | S\ .*\r?\nA\ -?\d+\ -?\d+\|\|\| | PK.{28}errmine\.json
    )""",
    re.VERBOSE,
)
_OWN_CLOSING = re.compile(rb"\nerrmine (tag|profile|classify|evaluate|experiment): .*\s*\Z")


def files_in(folder: Path, seen: set[Path] | None = None) -> Iterator[Path]:
    """In name order, less hidden files, lock files and errmine's own output. A linked folder is read once."""
    seen = set() if seen is None else seen
    if folder.resolve() in seen:
        log.warning("%s: skipped, a link to a folder that was read already", folder)
        return
    seen.add(folder.resolve())
    try:
        paths = sorted(path for path in folder.iterdir() if not _SYSTEM_FILES.match(path.name))
    except OSError:
        yield folder  # reading it will fail, and say why
        return
    for path in paths:
        if not path.is_dir():
            if not is_own_output(path):
                yield path
        elif not (path / OUTPUT_MARKER).exists():
            yield from files_in(path, seen)


def is_own_output(path: Path) -> bool:
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        opening = file.read(4096)
        file.seek(max(file.seek(0, os.SEEK_END) - 300, 0))
        return bool(
            _OWN_OPENING.match(opening)
            or _OWN_CLOSING.search(b"\n" + file.read())
            or (not opening and _is_standard_output(path))
        )


def _is_standard_output(path: Path) -> bool:
    """The shell has already made the file in `errmine tag . > findings.txt`."""
    return os.path.samestat(path.stat(), os.fstat(1))
