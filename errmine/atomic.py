"""Replace a file in one step, so that a failed write leaves the old content in place."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_MAX_NAME_CHARACTERS = 50  # leaves room in the hidden file's name, even at four bytes a character


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a hidden file to write, and rename it to `path` if the block ends without an error.

    This replaces any file. For results, use `errmine.ownership.writing`, which spares files that errmine did not write.
    """
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "is a folder", str(path))
    if is_stream(path):
        with _errors_naming(path, path):
            yield path
        return
    target = path.resolve()  # a link stays a link, and the file that it leads to is replaced
    partial = target.with_name(f".{target.name[:_MAX_NAME_CHARACTERS]}.{os.urandom(4).hex()}.part")
    with _errors_naming(path, partial):
        partial.touch(exist_ok=False)
        try:
            if target.exists():
                partial.chmod(0o600)  # the old file may be private
            yield partial
            if target.exists():
                _prepare_to_replace(partial, target)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def is_stream(path: Path) -> bool:
    """Whether this is a device or a pipe, which is written to and cannot be replaced."""
    return path.exists() and not (path.is_file() or path.is_dir())


def _prepare_to_replace(partial: Path, old: Path) -> None:
    """Put the new file on the disk, so that a power cut cannot lose both, and give it the old one's owner and mode."""
    with partial.open("rb+") as file:
        os.fsync(file.fileno())
    if hasattr(os, "chown"):
        with suppress(OSError):  # only root may give a file away
            os.chown(partial, old.stat().st_uid, old.stat().st_gid)
    shutil.copymode(old, partial)


@contextmanager
def _errors_naming(path: Path, partial: Path) -> Iterator[None]:
    """Make an error in writing name the file that the user asked for."""
    try:
        yield
    except OSError as error:
        if error.filename in (None, str(partial)):
            error.filename = str(path)
        raise
