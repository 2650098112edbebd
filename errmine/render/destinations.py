"""Put rendered content in a file, in a folder or on standard output. A file is written whole or left untouched."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from errmine import ownership
from errmine.records import ErrmineError
from errmine.render.folder import UNREAD_LISTS
from errmine.render.formats import names_a_file

BYTE_ORDER_MARK = "\ufeff"


def write_file(
    content: Iterable[str] | bytes, path: Path | None, force: bool = False, with_byte_order_mark: bool = False
) -> None:
    """Write bytes or pieces of text to a file, or to standard output if there is no path.

    The byte-order mark goes only at the start of a file. A program at the end of a pipe does not expect one.
    """
    if path is None or ownership.is_standard_output(path):
        _write_standard_output(content, with_byte_order_mark)
        return
    with ownership.writing(path, force) as partial:
        if isinstance(content, bytes):
            partial.write_bytes(content)
            return
        with partial.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            if with_byte_order_mark:
                file.write(BYTE_ORDER_MARK)
            file.writelines(content)


def is_folder(path: Path) -> bool:
    """Whether an output's name means a folder. A new name does, unless it has a file's extension."""
    return path.is_dir() if path.exists() else not names_a_file(path)


def check_folder(folder: Path, force: bool = False) -> None:
    """Raise unless `write_folder` may write here. Call it first if the files are computed before they are written."""
    if not folder.exists() and names_a_file(folder):
        raise ErrmineError(f"{folder}: this output is a folder of files: give a name without {folder.suffix}")
    ownership.check_folder(folder, force)


def write_folder(files: Iterable[tuple[str, str | bytes]], folder: Path, force: bool = False) -> None:
    """Write each (name, content) into the folder. A name may have subfolders. Other files there are left alone."""
    check_folder(folder, force)
    ledgers: dict[Path, ownership.Ledger] = {}
    outdated_lists = set(UNREAD_LISTS)  # an earlier run's list is wrong if this run read every document
    for name, content in files:
        outdated_lists.discard(name)
        path = folder / name
        if not path.parent.resolve().is_relative_to(folder.resolve()):
            raise ErrmineError(f"{path}: would lie outside the folder {folder}")
        path.parent.mkdir(parents=True, exist_ok=True)
        real_folder = path.resolve().parent
        if real_folder not in ledgers:
            ledgers[real_folder] = ownership.Ledger(real_folder)
        with ownership.writing(path, force, export=ledgers[real_folder]) as partial:
            partial.write_bytes(content if isinstance(content, bytes) else content.encode(errors="backslashreplace"))
    for name in outdated_lists:
        if ownership.is_own_output(folder / name):
            (folder / name).unlink()


def _write_standard_output(content: Iterable[str] | bytes, with_byte_order_mark: bool) -> None:
    if isinstance(content, bytes):
        if sys.stdout.isatty():
            raise ErrmineError("this format can't be shown in a terminal: name a file with -o")
        sys.stdout.buffer.write(content)
    else:
        if with_byte_order_mark and _standard_output_is_an_empty_file():
            sys.stdout.write(BYTE_ORDER_MARK)
        sys.stdout.writelines(content)
    sys.stdout.flush()


def _standard_output_is_an_empty_file() -> bool:
    with suppress(OSError):  # a stream in memory has no descriptor
        status = os.fstat(sys.stdout.fileno())
        return stat.S_ISREG(status.st_mode) and not status.st_size
    return False
