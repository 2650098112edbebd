"""Find the files that a step reads and writes, and take checksums of them."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

Checksums = dict[str, str]  # by a file's name as `Folders` gives it, or by a package's

_LARGE_FILE_BYTES = 100_000_000


class Folders(NamedTuple):
    """Where patterns are looked up. One that starts with `work/` or `corpora/` is in that folder, any other in `root`.

    A pattern may have wildcards in its last part. A folder stands for all its files but Markdown and Python's caches.
    """

    root: Path
    work: Path
    corpora: Path

    def paths(self, pattern: str) -> dict[str, Path]:
        """The files and folders that match, by names that stay the same wherever these three folders are."""
        parent, _, name_pattern = pattern.rpartition("/")
        first, _, rest = parent.partition("/")
        outside = {"work": self.work, "corpora": self.corpora}
        folder = outside[first] / rest if first in outside else self.root / parent
        return {Path(parent, path.name).as_posix(): path for path in sorted(folder.glob(name_pattern))}

    def files(self, patterns: Iterable[str]) -> dict[str, Path]:
        """The files that match, and those in the folders that match."""
        files = {}
        for pattern in patterns:
            for name, path in self.paths(pattern).items():
                if path.is_file():
                    files[name] = path
                else:
                    files |= {f"{name}/{file.relative_to(path).as_posix()}": file for file in _files_in(path)}
        return files

    def source_files(self, module: str) -> dict[str, Path]:
        """A module's file, and those that it imports at any remove from its own top-level package."""
        package = module.partition(".")[0]
        files, waiting = dict[str, Path](), [module]
        while waiting:
            stem = waiting.pop().replace(".", "/")
            for name in (f"{stem}.py", f"{stem}/__init__.py"):
                if name not in files and (self.root / name).is_file():
                    files[name] = self.root / name
                    waiting += [imported for imported in _imports(files[name]) if imported.startswith(f"{package}.")]
        return files


def checksums(files: dict[str, Path]) -> Checksums:
    """The SHA-256 of each file. A large one is read only once in a run, unless it is written to."""
    found = {}
    for name, path in files.items():
        status = path.stat()
        is_large = status.st_size >= _LARGE_FILE_BYTES
        found[name] = _remembered_checksum(path, status.st_mtime_ns) if is_large else _checksum(path)
    return found


def installed_version(package: str) -> str:
    """A package's version, which stands in for a checksum of it."""
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return "not installed"


def _files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("[!.]*")):
        if path.is_file() and path.suffix not in (".md", ".pyc"):
            yield path


def _imports(path: Path) -> Iterator[str]:
    """Every dotted name in a file's imports that could be a module's."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def _remembered_checksum(path: Path, modified: int) -> str:
    return _checksum(path)
