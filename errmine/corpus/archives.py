"""Zip archives, read in place: nothing is unpacked to disk."""

import io
import zipfile
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO

from errmine.corpus import limits
from errmine.corpus.errors import UnreadableError

MAX_MEMBERS = 100_000
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # bits of an entry's flags


class Archive:
    """A zip file's members, under names that are safe to show and to use as relative paths."""

    def __init__(self, file: Path | IO[bytes]) -> None:
        self._zip = zipfile.ZipFile(file)
        entries = [entry for entry in self._zip.infolist() if not entry.filename.endswith(("/", "\\"))]
        if len(entries) > MAX_MEMBERS:
            raise UnreadableError(f"is over the limit of {MAX_MEMBERS:,} files in an archive: unpack it")
        self.members = dict[str, zipfile.ZipInfo]()
        for number, entry in enumerate(entries, 1):
            path = _path(entry)
            name = str(path.with_stem(f"{path.stem} ({number})") if str(path) in self.members else path)
            self.members[name] = entry

    @property
    def growth(self) -> int:
        """How many bytes unpacking adds. zipfile never yields more than an entry declares."""
        packed = min(sum(entry.compress_size for entry in self.members.values()), self._zip.start_dir)
        return sum(entry.file_size for entry in self.members.values()) - packed

    def open(self, name: str) -> IO[bytes]:
        entry = self.members[name]
        if entry.flag_bits & _ENCRYPTED:
            raise UnreadableError("is locked with a password: unpack the archive first")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile lacks some methods, and unpacks the others without a bound on memory.
            raise UnreadableError("is packed by a method that errmine does not read: unpack the archive first")
        return self._zip.open(entry)


def open_archive(path: Path, members: tuple[str, ...] = ()) -> Archive:
    """The archive at `path`, or the one inside it that `members` lead to. The last few stay open."""
    status = path.stat()
    return _opened(path.resolve(), (status.st_mtime_ns, status.st_size), members)


def close_archives() -> None:
    _opened.cache_clear()


@lru_cache(4)
def _opened(path: Path, version: tuple[int, int], members: tuple[str, ...]) -> Archive:
    if not members:
        return Archive(path)
    with _opened(path, version, members[:-1]).open(members[-1]) as stream:
        return Archive(io.BytesIO(limits.read_within(stream, limits.FILE_BYTES)))


def _path(entry: zipfile.ZipInfo) -> PurePosixPath:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
    return PurePosixPath(*parts or ["unnamed"])
