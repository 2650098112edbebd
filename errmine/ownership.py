"""Which files errmine wrote, and so may replace.

Each folder that errmine writes into gets a hidden ledger, with a hash of the name and a hash of the content of every
file written there. A file is errmine's only while both match: once edited or renamed, it is the user's.
The ledger lies beside the files so that it moves with them, and lines are only ever added, so that commands which run
at once cannot lose each other's.
"""

import hashlib
import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from errmine.atomic import is_stream, replacing
from errmine.records import ErrmineError

LEDGER = ".errmine-written"
_HEADING = "# Hashes of the files that errmine wrote here. It replaces no others without --force.\n"
log = logging.getLogger("errmine")


class Ledger:
    """The record of what errmine wrote in one folder. Reading it once serves for all of the folder's files."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / LEDGER
        self._contents = defaultdict[str, set[str]](set)  # by a name's hash, the hashes of what was written under it
        self._exports = set[str]()  # the hashes of the names that were written as part of a folder of output
        for line in self._lines():
            match line.split():
                case [name, content, "single"]:
                    self._contents[name].add(content)
                case [name, content, "export"]:
                    self._contents[name].add(content)
                    self._exports.add(name)

    @property
    def holds_an_export(self) -> bool:
        """Whether the folder as a whole was a command's output, as it is for brat."""
        return bool(self._exports)

    def lists(self, path: Path) -> bool:
        """Whether errmine ever wrote a file of this name here, whatever it holds now."""
        return _name_hash(path) in self._contents

    def wrote(self, path: Path) -> bool:
        """Whether errmine wrote this file, and it is unchanged since."""
        if not (self.lists(path) and path.is_file()):
            return False
        try:
            return _content_hash(path) in self._contents[_name_hash(path)]
        except OSError:
            return False

    def exported(self, path: Path) -> bool:
        """Whether this name was written as part of a whole folder of output, rather than on its own."""
        return _name_hash(path) in self._exports

    def record(self, path: Path, content: Path, is_export: bool = False) -> None:
        """Note that errmine is putting the bytes of `content` at `path`."""
        name, digest = _name_hash(path), _content_hash(content)
        if digest in self._contents.get(name, ()):
            return
        heading = "" if self._file.exists() else _HEADING
        with open(self._file, "a", encoding="ascii", opener=_open_plain_file) as file:
            file.write(f"{heading}{name} {digest} {'export' if is_export else 'single'}\n")
        self._contents[name].add(digest)

    def _lines(self) -> list[str]:
        with suppress(OSError):
            if self._file.is_file():
                return self._file.read_text("ascii", errors="replace").splitlines()
        return []


def is_own_output(path: Path) -> bool:
    """Whether errmine wrote this file, and it is unchanged since."""
    target = path.resolve()
    return Ledger(target.parent).wrote(target)


def outputs_among(paths: Iterable[Path], folder: Path, was_named: bool) -> set[Path]:
    """Those of one folder's files that are errmine's results, and so are not documents to read.

    A folder of exports, such as brat files or corrected texts, is read if the user named that very folder.
    """
    ledger = Ledger(folder)
    candidates = (path for path in paths if not (was_named and ledger.exported(path)))
    return {path for path in candidates if ledger.wrote(path) or is_standard_output(path)}


def is_standard_output(path: Path) -> bool:
    """Whether the shell has sent this process's output there, as in `errmine tag . > findings.txt`."""
    try:
        return os.path.samestat(path.stat(), os.fstat(1))
    except OSError:
        return False


def check_file(path: Path, force: bool = False, ledger: Ledger | None = None) -> None:
    """Raise unless a result can be written here without destroying anyone's work."""
    if is_stream(path):
        return
    if path.is_dir():
        raise ErrmineError(f"{path}: is a folder, and this output is one file")
    target = path.resolve()
    _check_parent(path, target.parent)
    if force or not target.exists() or not target.stat().st_size:
        return
    ledger = ledger or Ledger(target.parent)
    if not ledger.wrote(target):
        history = "was changed after errmine wrote it" if ledger.lists(target) else "was not written by errmine"
        raise ErrmineError(f"{path}: {history}, and will not be overwritten: choose another name, or give --force")


def check_folder(folder: Path, force: bool = False) -> None:
    """Raise unless a folder of results can be written here: it is new, empty, or errmine's with no file edited."""
    if not folder.exists():
        _check_parent(folder, folder.parent)
        return
    if not folder.is_dir():
        raise ErrmineError(f"{folder}: is a file, and this output is a folder")
    if force:
        return
    ledger = Ledger(folder)
    entries = [path for path in sorted(folder.iterdir()) if not path.name.startswith(".")]
    own_subfolders = [path for path in entries if path.is_dir() and _holds_an_export_at_any_depth(path)]
    is_errmines = ledger.holds_an_export or all(path in own_subfolders or ledger.wrote(path) for path in entries)
    if not is_errmines:
        raise ErrmineError(
            f"{folder}: holds files that errmine did not write: name a new or empty folder, or give --force"
        )
    for path in filter(ledger.exported, entries):
        check_file(path, ledger=ledger)
    for subfolder in own_subfolders:
        check_folder(subfolder)


@contextmanager
def writing(path: Path, force: bool = False, export: Ledger | None = None) -> Iterator[Path]:
    """Yield a hidden file to write. It then replaces `path`, if errmine may, and is recorded as errmine's.

    For the files of a whole folder of output, `export` is that folder's ledger.
    """
    check_file(path, force, export)
    with replacing(path) as partial:
        yield partial
        if is_stream(path):
            return
        target = path.resolve()
        ledger = export or Ledger(target.parent)
        check_file(path, force, ledger)  # the user may have saved a file there while the work went on
        try:
            ledger.record(target, partial, is_export=export is not None)
        except OSError as error:
            log.warning("%s: can't be recorded as errmine's, so a rerun will need --force: %s", path, error.strerror)


def _holds_an_export_at_any_depth(folder: Path) -> bool:
    return not folder.is_symlink() and any(Ledger(file.parent).holds_an_export for file in folder.rglob(LEDGER))


def _check_parent(path: Path, parent: Path) -> None:
    """Raise unless `parent`, the folder that `path` really lies in, exists and can be written to."""
    if not parent.is_dir():
        raise ErrmineError(f"{path}: there is no folder {path.parent}")
    if not os.access(parent, os.W_OK | os.X_OK):
        raise ErrmineError(f"{path}: you may not write in the folder {path.parent}")


def _open_plain_file(path: str, flags: int) -> int:
    """Open without following a link or waiting on a pipe. In a shared folder, someone may have put either there."""
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0), 0o666)


def _name_hash(path: Path) -> str:
    """What the ledger holds in place of a file's name, which is often a student's name."""
    return hashlib.sha256(os.fsencode(path.name)).hexdigest()[:16]


def _content_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]
