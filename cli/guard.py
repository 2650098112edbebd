"""Checks a command's outputs before it starts work: none may be an input, or anyone's work without --force."""

import os
import stat
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from errmine import ErrmineError, ownership

OUTPUT_OPTIONS = ("output", "matrix", "figure")
_NAMES_AS_TEXT = ("paths", "test")  # these are not Paths, because `-` and a leading `./` must survive


@contextmanager
def guarded(options: Mapping[str, Any]) -> Iterator[None]:
    """Run a command with these options, if its outputs are safe to write."""
    force = options.get("force", False)
    outputs = [options[name] for name in OUTPUT_OPTIONS if options.get(name)]
    if len({output.resolve() for output in outputs}) < len(outputs):
        raise ErrmineError("two outputs name the same file")
    for output in outputs:
        _check(output, _inputs(options), force)
    with _recording_redirection():
        yield


def _inputs(options: Mapping[str, Any]) -> list[Path]:
    """Every file and folder that the options name for reading."""
    inputs = []
    for name, value in options.items():
        if name not in (*OUTPUT_OPTIONS, "checkpoint"):
            values = value if isinstance(value, list | tuple) else [value]
            inputs += [Path(one) for one in values if isinstance(one, Path) or (one and name in _NAMES_AS_TEXT)]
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
    if str(given) == "-":
        return sys.stdin is not None and os.path.samestat(os.fstat(0), output.stat())
    if not given.is_dir():
        return given.exists() and given.samefile(output)
    if ownership.is_own_output(output) or not output.stat().st_size:
        return False
    return any(path.exists() and path.samefile(output) for path in given.rglob("*"))


def _folder_holds_input(output: Path, given: Path) -> bool:
    if str(given) == "-":
        return False
    if given.resolve().is_relative_to(output.resolve()):
        return True
    is_among_inputs = output.resolve().is_relative_to(given.resolve())
    return is_among_inputs and any(output.iterdir()) and not any(output.rglob(ownership.LEDGER))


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
    """Only if the file starts empty is all that it holds afterwards errmine's."""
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
