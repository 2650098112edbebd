"""Where a command's results go. A file is whole or untouched, and is never one of the inputs."""

import os
import shutil
import stat
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from errmine import ErrmineError
from errmine.files import OUTPUT_MARKER, replacing

if TYPE_CHECKING:
    from errmine.render.terminal import Terminal

# A file's name must not promise what it does not hold.
_UNWRITTEN = {"docx", "gz", "pdf", "xls", "xlsx", "zip"}
_NOT_PLAIN_TEXT = {"csv", "htm", "html", "json", "jsonl", "m2", "ndjson", "tsv", "xml"}


def chosen_format(given: str | None, output: Path | None, formats: object) -> str:
    suffix, offered = output.suffix.lower().lstrip(".") if output else "", get_args(formats)
    if suffix in _UNWRITTEN or (not given and suffix in _NOT_PLAIN_TEXT - set(offered)):
        raise ErrmineError(f"{output}: .{suffix} is not one of this command's formats: {', '.join(offered)}")
    return given or (suffix if suffix in offered else "text")


def terminal(output: Path | None) -> "Terminal":
    from errmine.render.terminal import Terminal

    if output or not sys.stdout.isatty():
        return Terminal()
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Terminal(colour, shutil.get_terminal_size().columns)


def refuse_overwriting(output: Path | None, inputs: Iterable[str | Path]) -> None:
    if output and not output.parent.is_dir():
        raise ErrmineError(f"{output}: there is no folder {output.parent}")
    if not (output and (output.is_file() or output.is_dir())):
        return
    from errmine.corpus.folders import is_own_output

    for path in map(Path, inputs):
        if str(path) == "-":
            is_input = os.path.samestat(os.fstat(0), output.stat())
        elif output.is_dir():
            is_input = path.resolve().is_relative_to(output.resolve())
        else:
            among = path.rglob("*") if path.is_dir() and not is_own_output(output) else [path]
            is_input = any(file.exists() and file.samefile(output) for file in among)
        if is_input:
            raise ErrmineError(f"{output}: is or holds an input, and will not be overwritten")


def check_folder(folder: Path) -> None:
    if folder.exists() and not (folder / OUTPUT_MARKER).exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ErrmineError(f"{folder}: is not errmine's to overwrite: name a new or empty folder")


def write(chunks: Iterable[str], output: Path | None, is_csv: bool = False) -> None:
    """Excel needs a byte-order mark to read CSV as UTF-8; a program at the end of a pipe is better without one."""
    if output:
        with (
            replacing(output) as partial,
            partial.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
        ):
            file.write("\ufeff" * is_csv)
            file.writelines(chunks)
        return
    if is_csv and stat.S_ISREG((status := os.fstat(sys.stdout.fileno())).st_mode) and not status.st_size:
        sys.stdout.write("\ufeff")
    for chunk in chunks:
        sys.stdout.write(chunk)
    sys.stdout.flush()


def write_folder(files: Iterable[tuple[str, str | bytes]], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    (folder / OUTPUT_MARKER).touch()
    for name, content in files:
        with replacing(folder / name) as partial:
            partial.write_bytes(content if isinstance(content, bytes) else content.encode(errors="backslashreplace"))
