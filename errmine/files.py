"""Writing a file so that it is either whole or as it was."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

OUTPUT_MARKER = ".errmine-output"  # in a folder that errmine wrote, which is then never read as input


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a hidden name to write to, and renames it to `path` if all goes well."""
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "is a folder", str(path))
    if path.exists() and not path.is_file():  # a device or a pipe can't be replaced
        yield path
        return
    path = path.resolve()
    partial = path.with_name(f".{path.name[:100]}.{os.getpid()}.part")
    try:
        partial.touch()
        if path.exists():
            shutil.copymode(path, partial)
        yield partial
        partial.replace(path)
    except OSError as error:
        if error.filename in (None, str(partial)):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)
