"""Check a command's outputs before it starts: none may be an input, or without --force a file of the user's."""

import os
import stat
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from errmine import ErrmineError, ownership

_OUTPUT_OPTIONS = ("output", "matrix")
_PATHS_GIVEN_AS_STRINGS = ("paths", "test")  # a Path would drop the `./` from a document's id


@contextmanager
def guarded(options: Mapping[str, Any]) -> Iterator[None]:
    """Run a command with these options, if its outputs are safe to write."""
    force = options.get("force", False)
    outputs = [options[name] for name in _OUTPUT_OPTIONS if options.get(name)]
    if len({output.resolve() for output in outputs}) < len(outputs):
        raise ErrmineError("two outputs name the same file")
    for output in outputs:
        _check(output, _inputs(options), force)
    with _recording_redirection():
        yield


def _inputs(options: Mapping[str, Any]) -> list[Path]:
    """Every file and folder that the options name for reading."""
    inputs = []
    for name, given in options.items():
        if name in (*_OUTPUT_OPTIONS, "checkpoint"):
            continue
        for value in given if isinstance(given, list | tuple) else [given]:
            if isinstance(value, Path) or (value and name in _PATHS_GIVEN_AS_STRINGS):
                inputs.append(Path(value))
    return inputs


def _check(output: Path, inputs: Sequence[Path], force: bool) -> None:
    if output.is_dir():
        if any(_folder_holds_input(output, path) for path in inputs):
            raise ErrmineError(f"{output}: holds an input, and will not be overwritten")
        ownership.check_folder(output, force)
        return
    if output.is_file() and any(_file_is_input(output, path) for path in inputs):
        raise ErrmineError(f"{output}: is an input, and will not be overwritten, even with --force")
    if not ownership.is_standard_output(output):
        ownership.check_file(output, force)


def _file_is_input(output: Path, given: Path) -> bool:
    """Whether the output is the given input, or a file that would be read from the given folder."""
    if str(given) == "-":
        return sys.stdin is not None and os.path.samestat(os.fstat(0), output.stat())
    if not given.is_dir():
        return given.exists() and given.samefile(output)
    if ownership.is_own_output(output) or not output.stat().st_size:
        return False  # there is no document in it to lose
    return any(path.exists() and path.samefile(output) for path in given.rglob("*"))


def _folder_holds_input(output: Path, given: Path) -> bool:
    """Whether the output folder contains the given input, or lies inside it and holds documents."""
    if str(given) == "-":
        return False
    if given.resolve().is_relative_to(output.resolve()):
        return True
    if not output.resolve().is_relative_to(given.resolve()):
        return False
    is_empty = not any(output.iterdir())
    is_an_earlier_output = any(output.rglob(ownership.LEDGER))
    return not (is_empty or is_an_earlier_output)


@contextmanager
def _recording_redirection() -> Iterator[None]:
    """Record `errmine tag . > findings.txt` as errmine's, so that a later run does not take it for an essay."""
    path = _empty_file_behind_standard_output()
    try:
        yield
    finally:
        with suppress(OSError):
            # A file without an extension is never read from a folder, so it needs no record.
            if path and path.suffix and ownership.is_standard_output(path) and path.stat().st_size:
                ownership.Ledger(path.parent).record(path, path)


def _empty_file_behind_standard_output() -> Path | None:
    """The file that standard output goes to, if it is empty. One that is appended to may hold the user's own text."""
    with suppress(OSError):
        status = os.fstat(1)
        if stat.S_ISREG(status.st_mode) and not status.st_size:
            return _path_of_standard_output()
    return None


def _path_of_standard_output() -> Path:
    if sys.platform == "darwin":
        import fcntl

        return Path(os.fsdecode(fcntl.fcntl(1, fcntl.F_GETPATH, bytes(1024)).rstrip(b"\0")))
    return Path("/proc/self/fd/1").readlink()
