"""List the files in a folder or a zip, to any depth."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from errmine import ownership
from errmine.corpus import limits
from errmine.corpus.archives import open_archive
from errmine.corpus.errors import UnreadableError, explaining_errors
from errmine.corpus.files import File, is_folder, type_of
from errmine.records import Failure

log = logging.getLogger("errmine")

_SYSTEM_FILES = re.compile(
    r"""
    \.(?!.+\.icloud$)      # hidden, unless it stands for a document that is still in iCloud
    | ~\$ | \#.*\#$ | .*~$  # Word's lock files, and editors' backups
    | (thumbs\.db | desktop\.ini | __macosx | errmine\.toml)$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = re.compile(r"([0-9]{1,18})")
_MAX_ARCHIVE_DEPTH = 2  # a student's own zip inside the class's


class Listing:
    """The files in a folder or a zip, in name order, without hidden files, lock files and errmine's own output."""

    def __init__(self, name: str) -> None:
        self.files: list[File] = []
        self.failures: list[Failure] = []  # folders and zips that could not be opened
        self.has_own_output = False
        self._visited: set[Path] = set()
        self._growth = 0  # the bytes that unpacking adds to the current zip on disk, with the zips inside it
        root = File(name.rstrip("/"), Path(name))
        if is_folder(root.path):
            self._add_folder(root, was_named=True)
        else:
            self._add_archive(root)

    def _add_folder(self, folder: File, was_named: bool = False) -> None:
        real_path = folder.path.resolve()
        if real_path in self._visited:
            log.warning("%s: skipped, a link to a folder that was read already", folder.name)
            return
        self._visited.add(real_path)
        try:
            with explaining_errors():
                paths = [path for path in folder.path.iterdir() if not _SYSTEM_FILES.match(path.name)]
        except UnreadableError as error:
            self.failures.append(Failure(folder.name, str(error)))
            return
        own_output = ownership.outputs_among(paths, folder.path, was_named)
        self.has_own_output |= bool(own_output)
        for path in sorted(paths, key=lambda path: _natural_order(path.name)):
            name = f"{folder.name}/{path.name}"
            if is_folder(path):
                self._add_folder(File(name, path, folders=(*folder.folders, path.name)))
            elif path.suffix.lower() == ".zip" and type_of(path) == "file":
                self._add_archive(File(name, path, folders=(*folder.folders, path.stem)))
            elif path not in own_output:
                self.files.append(File(name, path, folders=folder.folders))

    def _add_archive(self, archive: File) -> None:
        try:
            with explaining_errors():
                paths = [PurePosixPath(name) for name in self._member_names(archive)]
        except UnreadableError as error:
            self.failures.append(Failure(archive.name, str(error)))
            return
        first_folder = 1 if _has_a_wrapper_folder(paths, archive.base.stem) else 0
        for path in paths:
            name, members = f"{archive.name}/{path}", (*archive.members, str(path))
            folders = (*archive.folders, *path.parts[first_folder:-1])
            if path.suffix.lower() == ".zip":
                self._add_archive(File(name, archive.path, members, (*folders, path.stem)))
            else:
                self.files.append(File(name, archive.path, members, folders))

    def _member_names(self, file: File) -> list[str]:
        """The names in a zip, in order. Raises UnreadableError if the zip is past a limit."""
        if len(file.members) >= _MAX_ARCHIVE_DEPTH:
            raise UnreadableError("is a zip in a zip in a zip: unpack it")
        archive = open_archive(file.path, file.members)
        growth = archive.growth + (self._growth if file.members else 0)
        limits.check_size(growth, limits.FILE_BYTES, "bytes that unpacking may add")
        self._growth = growth
        names = [name for name in archive.members if not any(map(_SYSTEM_FILES.match, name.split("/")))]
        return sorted(names, key=lambda name: [_natural_order(part) for part in name.split("/")])


def _natural_order(name: str) -> list[str | int]:
    """A key that sorts essay2 before essay10."""
    pieces = _NUMBER.split(name)  # every second piece is a number
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]


def _has_a_wrapper_folder(members: Iterable[PurePosixPath], archive_stem: str) -> bool:
    """Whether everything in a zip lies in one folder that is no label, as when a whole folder is zipped."""
    folders = {member.parts[:-1] for member in members}
    outermost = {folder[:1] for folder in folders}
    if len(outermost) != 1:
        return False
    is_named_like_the_zip = outermost == {(archive_stem,)}
    has_subfolders = any(len(folder) > 1 for folder in folders)
    return is_named_like_the_zip or has_subfolders
