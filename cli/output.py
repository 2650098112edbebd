"""Writes a command's results: to standard output, a file or a folder. A file is whole or untouched."""

import os
import shutil
import stat
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from errmine import ErrmineError, extensions, ownership

from .guard import forced

if TYPE_CHECKING:
    from errmine.render.terminal import Terminal

_BYTE_ORDER_MARK = "\ufeff"
_LISTS_OF_UNREAD = ("unread.txt", "unread.log")  # an earlier run's would be false once all its documents are read


def chosen_format(given: str | None, output: Path | None, formats: object, text_as: Collection[str] = ()) -> str:
    """The format to write: the one given, else the one that the output's name promises, else text.

    `formats` is the Literal type of those on offer. `text_as` lists extensions that the text format may also have, as
    a corrected `.tex` file does. Raises if the output's name would lie about its content.
    """
    offered = get_args(formats)
    if output is None or output.is_dir():
        return given or "text"
    if given in (None, "text") and extensions.extension(output) in text_as:
        return "text"
    promised = extensions.promised_format(output)
    if promised and promised not in offered:
        raise ErrmineError(f"{output}: {output.suffix} is not one of this command's formats: {', '.join(offered)}")
    chosen = given or promised or "text"
    extensions.check_extension(output, chosen)
    return chosen


def terminal(output: Path | None) -> "Terminal":
    from errmine.render.terminal import Terminal

    if output or not sys.stdout.isatty():
        return Terminal()
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Terminal(colour, shutil.get_terminal_size().columns)


def write(content: Iterable[str] | bytes, output: Path | None, is_csv: bool = False) -> None:
    """Write pieces of text, or the bytes of a binary format, to a file or else to standard output.

    Excel needs a byte-order mark to read CSV as UTF-8; a program at the end of a pipe is better without one.
    """
    if output is None or ownership.is_standard_output(output):
        _write_standard_output(content, is_csv)
        return
    with ownership.writing(output, forced.get()) as partial:
        if isinstance(content, bytes):
            partial.write_bytes(content)
            return
        with partial.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.writelines(chain([_BYTE_ORDER_MARK] if is_csv else [], content))


def is_folder(output: Path) -> bool:
    """A name that is new means a folder, unless it has a file's extension."""
    return output.is_dir() if output.exists() else not extensions.names_a_file(output)


def check_folder(folder: Path) -> None:
    """Raise unless `write_folder` may write here. Call it first if the files are computed before they are written."""
    if not folder.exists() and extensions.names_a_file(folder):
        raise ErrmineError(f"{folder}: this output is a folder of files: give a name without {folder.suffix}")
    ownership.check_folder(folder, forced.get())


def write_folder(files: Iterable[tuple[str, str | bytes]], folder: Path) -> None:
    """Write each (name, content) into the folder. A name may have subfolders. Other files there are left alone."""
    check_folder(folder)
    ledgers: dict[Path, ownership.Ledger] = {}
    outdated = set(_LISTS_OF_UNREAD)
    for name, content in files:
        outdated.discard(name)
        path = folder / name
        if not path.parent.resolve().is_relative_to(folder.resolve()):
            raise ErrmineError(f"{path}: would lie outside the folder {folder}")
        path.parent.mkdir(parents=True, exist_ok=True)
        real_folder = path.resolve().parent
        if real_folder not in ledgers:
            ledgers[real_folder] = ownership.Ledger(real_folder)
        with ownership.writing(path, forced.get(), export=ledgers[real_folder]) as partial:
            partial.write_bytes(content if isinstance(content, bytes) else content.encode(errors="backslashreplace"))
    for name in outdated:
        if ownership.is_own_output(folder / name):
            (folder / name).unlink()


def _write_standard_output(content: Iterable[str] | bytes, is_csv: bool) -> None:
    if isinstance(content, bytes):
        if sys.stdout.isatty():
            raise ErrmineError("this format can't be shown in a terminal: name a file with -o")
        sys.stdout.buffer.write(content)
    else:
        if is_csv and _is_start_of_a_file():
            sys.stdout.write(_BYTE_ORDER_MARK)
        sys.stdout.writelines(content)
    sys.stdout.flush()


def _is_start_of_a_file() -> bool:
    with suppress(OSError):  # a stream in memory has no descriptor
        status = os.fstat(sys.stdout.fileno())
        return stat.S_ISREG(status.st_mode) and not status.st_size
    return False
