"""The files in a folder or a zip, to any depth."""

import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from errmine import ownership
from errmine.corpus import kinds, limits
from errmine.corpus.archives import open_archive
from errmine.corpus.errors import UnreadableError, explaining_errors
from errmine.corpus.files import File, type_of
from errmine.records import Failure

log = logging.getLogger("errmine")

_SYSTEM_FILES = re.compile(
    r"\.(?!.+\.icloud$)|~\$|#.*#$|.*~$|(thumbs\.db|desktop\.ini|__macosx|errmine\.toml)$", re.IGNORECASE
)
_MAX_ARCHIVE_DEPTH = 2  # a student's own zip inside the class's


def is_container(given: str) -> bool:
    """Whether a path that the user named is a folder or a zip of files."""
    path = Path(given)
    return given != "-" and (_is_folder(path) or path.suffix.lower() == ".zip")


def natural_order(name: str) -> list[str | int]:
    """A key that sorts essay2 before essay10."""
    pieces = re.split(r"([0-9]{1,18})", name)
    return [int(piece) if number % 2 else piece for number, piece in enumerate(pieces)]


class Listing:
    """What a folder or a zip holds, in name order, less hidden files, lock files and errmine's own output."""

    def __init__(self, given: str) -> None:
        self.own_outputs = 0
        self._visited = set[Path]()
        self._growth = 0
        root = File(given.rstrip("/"), Path(given))
        self.entries = list(self._folder(root, was_named=True) if _is_folder(root.path) else self._archive(root))

    def _folder(self, folder: File, was_named: bool = False) -> Iterator[File | Failure]:
        if folder.path.resolve() in self._visited:
            log.warning("%s: skipped, a link to a folder that was read already", folder.name)
            return
        self._visited.add(folder.path.resolve())
        try:
            with explaining_errors():
                names = [path.name for path in folder.path.iterdir() if not _SYSTEM_FILES.match(path.name)]
        except UnreadableError as error:
            yield Failure(folder.name, str(error))
            return
        paths = [folder.path / name for name in sorted(names, key=natural_order)]
        own = ownership.outputs_among(paths, folder.path, was_named)
        self.own_outputs += len(own)
        for path in paths:
            name = f"{folder.name}/{path.name}"
            if _is_folder(path):
                yield from self._folder(File(name, path, folders=(*folder.folders, path.name)))
            elif path.suffix.lower() == ".zip" and type_of(path) == "file":
                yield from self._archive(File(name, path, folders=(*folder.folders, path.stem)))
            elif path not in own:
                yield File(name, path, folders=folder.folders)

    def _archive(self, file: File) -> Iterator[File | Failure]:
        try:
            with explaining_errors():
                names = self._member_names(file)
        except UnreadableError as error:
            yield Failure(file.name, str(error))
            return
        paths = [PurePosixPath(name) for name in names]
        first_folder = 1 if _is_wrapped(paths, file.base.stem) else 0
        for path in paths:
            is_archive = path.suffix.lower() == ".zip"
            folders = (*file.folders, *path.parts[first_folder:-1], *([path.stem] if is_archive else []))
            member = File(f"{file.name}/{path}", file.path, (*file.members, str(path)), folders)
            yield from self._archive(member) if is_archive else [member]

    def _member_names(self, file: File) -> list[str]:
        if len(file.members) >= _MAX_ARCHIVE_DEPTH:
            raise UnreadableError("is a zip in a zip in a zip: unpack it")
        archive = open_archive(file.path, file.members)
        growth = archive.growth + (self._growth if file.members else 0)  # inner archives share the outer one's limit
        limits.check_size(growth, limits.FILE_BYTES, "bytes that unpacking may add")
        self._growth = growth
        shown = (name for name in archive.members if not any(map(_SYSTEM_FILES.match, name.split("/"))))
        return sorted(shown, key=lambda name: [natural_order(part) for part in name.split("/")])


def _is_folder(path: Path) -> bool:
    """macOS keeps some documents as folders."""
    return type_of(path) == "folder" and path.suffix.lower() not in kinds.BUNDLES


def _is_wrapped(members: Iterable[PurePosixPath], archive_stem: str) -> bool:
    """Whether an archive holds one folder that says nothing of its files, as when a whole folder is zipped."""
    folders = {member.parts[:-1] for member in members}
    outermost = {folder[:1] for folder in folders}
    return len(outermost) == 1 and (outermost == {(archive_stem,)} or any(len(folder) > 1 for folder in folders))
