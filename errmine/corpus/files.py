"""A file to read, whether it lies on disk or in a zip."""

import stat
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING, Literal

from errmine.corpus import limits
from errmine.corpus.decoding import decode
from errmine.corpus.errors import IS_EMPTY, UnreadableError, explaining_errors
from errmine.records import Document

if TYPE_CHECKING:
    from errmine.corpus.archives import Archive

STANDARD_INPUT = "-"
MACOS_BUNDLES = (".pages", ".numbers", ".rtfd")  # documents that are stored as folders


@dataclass(frozen=True)
class File:
    """Where a file is. Nothing is opened until a method needs it."""

    name: str  # as the user sees it: class.zip/Ana/essay.docx
    path: Path  # of the file itself, or of the outermost zip that holds it
    members: tuple[str, ...] = ()  # its name in each zip, from the outermost
    folders: tuple[str, ...] = ()  # those between the folder that the user named and the file

    @classmethod
    def named(cls, name: str | Path) -> "File":
        """The file on disk at this path."""
        return cls(str(name), Path(name))

    @cached_property
    def base(self) -> PurePosixPath:
        """The file's own name, without its folders."""
        return PurePosixPath(self.members[-1].rpartition("/")[2] if self.members else self.path.name)

    @cached_property
    def suffix(self) -> str:
        """The extension in lower case, with its dot."""
        return self.base.suffix.lower()

    def size(self) -> int:
        """The size in bytes, after unpacking."""
        if not self.members:
            return self.path.stat().st_size
        return self._archive().members[self.members[-1]].file_size

    def open(self) -> IO[bytes]:
        """Open the file to read its bytes."""
        if not self.members:
            return self.path.open("rb")
        return self._archive().open(self.members[-1])

    def read(self, limit: int) -> bytes:
        """The whole content. Raises UnreadableError if it has more than `limit` bytes."""
        limits.check_size(self.size(), limit)
        with self.open() as stream:
            return limits.read_within(stream, limit)

    def text(self, encoding: str | None = None) -> str:
        """The whole content, decoded. Raises UnreadableError if it is blank or too large."""
        text = decode(self.read(limits.FILE_BYTES), encoding)
        if not text or text.isspace():
            raise UnreadableError(IS_EMPTY)
        return text

    def first_bytes(self, count: int) -> bytes:
        """The opening bytes, to tell what a file is. Empty if it can't be read: reading it whole will say why."""
        if type_of(self.path) != "file":
            return b""  # bytes taken from a pipe could not be read again
        try:
            with explaining_errors(), self.open() as stream:
                return stream.read(count)
        except UnreadableError:
            return b""

    def sibling(self, extension: str) -> bytes | None:
        """The content of the file beside this one that differs only in its extension, if there is one."""
        if self.members:
            member = str(PurePosixPath(self.members[-1]).with_suffix(extension))
            if member not in self._archive().members:
                return None
            return replace(self, members=(*self.members[:-1], member)).read(limits.TEXT_BYTES)
        path = self.path.with_suffix(extension)
        return File.named(path).read(limits.TEXT_BYTES) if type_of(path) == "file" else None

    def _archive(self) -> "Archive":
        """The innermost zip that holds this file."""
        from errmine.corpus.archives import open_archive

        return open_archive(self.path, self.members[:-1])


def type_of(path: Path) -> Literal["file", "folder", "stream"] | None:
    """What is at a path. None if nothing is, or if it may not be looked at: unlike Path.is_file, this never raises."""
    try:
        mode = path.stat().st_mode
    except OSError:
        return None
    if stat.S_ISDIR(mode):
        return "folder"
    return "file" if stat.S_ISREG(mode) else "stream"


def is_folder(path: Path) -> bool:
    """Whether a path is a folder of files, and not a macOS document that is stored as a folder."""
    return type_of(path) == "folder" and path.suffix.lower() not in MACOS_BUNDLES


def is_container(name: str) -> bool:
    """Whether a path that the user named is a folder or a zip."""
    path = Path(name)
    return name != STANDARD_INPUT and (is_folder(path) or path.suffix.lower() == ".zip")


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
    """The File with this name, which may lead through zips, as class.zip/Ana/work.zip/essay.txt does."""
    from errmine.corpus.archives import open_archive

    whole = Path(name)
    on_disk = next((path for path in (whole, *whole.parents) if path.is_file()), None)
    if not on_disk:
        return None
    members: tuple[str, ...] = ()
    unmatched: list[str] = []
    for part in whole.relative_to(on_disk).parts:
        unmatched.append(part)
        member = "/".join(unmatched)
        if member in open_archive(on_disk, members).members:
            members = (*members, member)
            unmatched = []
    return None if unmatched else File(name, on_disk, members)
