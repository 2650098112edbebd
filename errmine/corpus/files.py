"""A file to read, whether it lies on disk or in an archive."""

import stat
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO, Literal

from errmine.corpus import limits
from errmine.corpus.archives import open_archive
from errmine.corpus.errors import UnreadableError, explaining_errors
from errmine.records import Document


@dataclass(frozen=True)
class File:
    name: str  # as the user sees it: class.zip/Ana/essay.docx
    path: Path  # of the file itself, or of the outermost archive that holds it
    members: tuple[str, ...] = ()  # its name in each archive, from the outermost
    folders: tuple[str, ...] = ()  # those between the folder that the user named and the file

    @classmethod
    def named(cls, name: str | Path) -> "File":
        return cls(str(name), Path(name))

    @property
    def base(self) -> PurePosixPath:
        """The file's own name, without its folders."""
        return PurePosixPath(self.members[-1].rpartition("/")[2] if self.members else self.path.name)

    @property
    def suffix(self) -> str:
        return self.base.suffix.lower()

    def size(self) -> int:
        if not self.members:
            return self.path.stat().st_size
        return open_archive(self.path, self.members[:-1]).members[self.members[-1]].file_size

    def open(self) -> IO[bytes]:
        if not self.members:
            return self.path.open("rb")
        return open_archive(self.path, self.members[:-1]).open(self.members[-1])

    def read(self, limit: int) -> bytes:
        limits.check_size(self.size(), limit)
        with self.open() as stream:
            return limits.read_within(stream, limit)

    def opening(self, size: int) -> bytes:
        """The first bytes, to tell what a file is. Empty if it can't be read: reading it whole will say why."""
        if type_of(self.path) != "file":
            return b""  # what is taken from a pipe is gone
        try:
            with explaining_errors(), self.open() as stream:
                return stream.read(size)
        except UnreadableError:
            return b""

    def sibling(self, extension: str) -> bytes | None:
        """The content of the file beside this one that differs only in its extension, if there is one."""
        if self.members:
            other = str(PurePosixPath(self.members[-1]).with_suffix(extension))
            file = replace(self, members=(*self.members[:-1], other))
            exists = other in open_archive(self.path, self.members[:-1]).members
        else:
            file = replace(self, path=self.path.with_suffix(extension))
            exists = file.path.is_file()
        return file.read(limits.TEXT_BYTES) if exists else None


def type_of(path: Path) -> Literal["file", "folder", "stream"] | None:
    """What is at a path. None if nothing is, or if it can't be looked at, where Path.is_file would raise."""
    try:
        mode = path.stat().st_mode
    except OSError:
        return None
    if stat.S_ISDIR(mode):
        return "folder"
    return "file" if stat.S_ISREG(mode) else "stream"


def original_bytes(document: Document) -> bytes | None:
    """The content of the file that a document was read from, on disk or in a zip.

    None for a document without a file of its own, such as a table's row, and if the file can no longer be read.
    """
    try:
        with explaining_errors():
            file = _find(document.source) if document.source else None
            return file.read(limits.FILE_BYTES) if file else None
    except UnreadableError:
        return None


def _find(name: str) -> File | None:
    whole = Path(name)
    path = next((path for path in (whole, *whole.parents) if path.is_file()), None)
    if not path:
        return None
    members, steps = list[str](), list[str]()
    for part in whole.relative_to(path).parts:
        steps.append(part)
        if "/".join(steps) in open_archive(path, tuple(members)).members:
            members.append("/".join(steps))
            steps.clear()
    return None if steps else File(name, path, tuple(members))
