"""Zip archives, read in place: nothing is unpacked to disk."""

import io
import re
import zipfile
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO

from errmine.corpus import limits
from errmine.corpus.errors import UnreadableError

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # bits of an entry's flags
_PICTURES = re.compile("/media/|^Pictures/")  # Office's folder for them, and OpenDocument's
_OPEN_ARCHIVES = 4


class Archive:
    """A zip file's members, under names that are safe to show and to use as relative paths."""

    def __init__(self, file: Path | IO[bytes]) -> None:
        self._zip = zipfile.ZipFile(file)
        entries = [entry for entry in self._zip.infolist() if not entry.filename.endswith(("/", "\\"))]
        if len(entries) > limits.ARCHIVE_MEMBERS:
            raise UnreadableError(f"is over the limit of {limits.ARCHIVE_MEMBERS:,} files in an archive: unpack it")
        self.members: dict[str, zipfile.ZipInfo] = {}
        for number, entry in enumerate(entries, 1):
            path = _safe_path(entry)
            while str(path) in self.members:  # a zip may hold two files of one name
                path = path.with_stem(f"{path.stem} ({number})")
            self.members[str(path)] = entry

    @property
    def growth(self) -> int:
        """How many bytes unpacking adds. zipfile never yields more than an entry declares."""
        unpacked = sum(entry.file_size for entry in self.members.values())
        declared = sum(entry.compress_size for entry in self.members.values())
        packed = min(declared, self._zip.start_dir)  # entries may overlap, but all lie before the directory
        return unpacked - packed

    def open(self, name: str) -> IO[bytes]:
        """Open a member to read its bytes."""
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
    version = (status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size)  # a changed file is opened anew
    return _opened(path, version, members)


def close_archives() -> None:
    """Close the archives that `open_archive` kept open."""
    _opened.cache_clear()


def open_package(data: bytes) -> zipfile.ZipFile:
    """Open a Word file, an ODT file or a workbook as a zip. Raises UnreadableError if it would unpack to too much."""
    package = zipfile.ZipFile(io.BytesIO(data))
    entries = package.infolist()  # zipfile never yields more than an entry declares
    limits.check_size(sum(entry.file_size for entry in entries), limits.FILE_BYTES, "bytes unpacked")
    markup_bytes = sum(entry.file_size for entry in entries if not _PICTURES.search(entry.filename))
    limits.check_size(markup_bytes, limits.MARKUP_BYTES, "bytes of unpacked text")
    return package


@lru_cache(_OPEN_ARCHIVES)
def _opened(path: Path, version: tuple[int, ...], members: tuple[str, ...]) -> Archive:
    if not members:
        return Archive(path)
    with _opened(path, version, members[:-1]).open(members[-1]) as stream:
        return Archive(io.BytesIO(limits.read_within(stream, limits.FILE_BYTES)))


def _safe_path(entry: zipfile.ZipInfo) -> PurePosixPath:
    """An entry's name as a relative path that never leads upwards."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
    return PurePosixPath("/".join(parts) or "unnamed")
