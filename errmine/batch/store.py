"""Bytes by key in one SQLite file, in a folder that only the user can read."""

import os
import sqlite3
import stat
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_FILE = "analyses.sqlite"
_COMPANIONS = ("", "-wal", "-shm", "-journal")  # the file itself, and those that SQLite keeps beside it
_WAIT_SECONDS = 5
_SCHEMA = """
    PRAGMA auto_vacuum = FULL;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, stored REAL, checksum INTEGER, value BLOB);
    CREATE INDEX IF NOT EXISTS by_age ON entries (stored);
"""
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}


class Store:
    """A table of bytes by key. Its methods raise OSError or sqlite3.Error; see `is_damage`."""

    def __init__(self, folder: Path) -> None:
        _make_private(folder)
        self._database = sqlite3.connect(folder / _FILE, timeout=_WAIT_SECONDS, check_same_thread=False)
        try:
            self._create_table()
        except sqlite3.Error:
            self.close()
            raise

    def get(self, key: bytes) -> bytes | None:
        """The value under a key. None if there is no such entry, or if it is damaged."""
        query = "SELECT CAST(value AS BLOB), checksum FROM entries WHERE key = ?"
        value, checksum = self._database.execute(query, [key]).fetchone() or (None, None)
        return value if value is not None and zlib.crc32(key + value) == checksum else None

    def put(self, entries: Iterable[tuple[bytes, bytes]]) -> None:
        """Store pairs of key and value, replacing any with the same key."""
        rows = [(key, time.time(), zlib.crc32(key + value), value) for key, value in entries]
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)

    def forget_older_than(self, seconds: float) -> None:
        """Delete the entries that were stored more than so many seconds ago."""
        oldest = time.time() - seconds
        # Looking first spares the usual run a wait for the write lock.
        if self._database.execute("SELECT 1 FROM entries WHERE stored < ?", [oldest]).fetchone():
            with self._database:
                self._database.execute("DELETE FROM entries WHERE stored < ?", [oldest])
            self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the log may hold the words too

    def shrink_to(self, size: int) -> None:
        """Forget the oldest entries until the file is no larger than this."""
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        oldest = "SELECT rowid FROM entries ORDER BY stored LIMIT 50"
        while self._database.execute(query).fetchone()[0] > size:
            with self._database:
                if not self._database.execute(f"DELETE FROM entries WHERE rowid IN ({oldest})").rowcount:
                    return

    def close(self) -> None:
        """Close the file."""
        self._database.close()

    def _create_table(self) -> None:
        """Create the table, with retries: SQLite does not wait when two commands create one file at once."""
        for _attempt in range(3):
            with suppress(sqlite3.OperationalError):
                self._database.executescript(_SCHEMA)
                return
            time.sleep(0.05)
        self._database.executescript(_SCHEMA)


def is_damage(error: Exception) -> bool:
    """Whether the file is at fault, as opposed to a full disk or another command's lock."""
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in _DAMAGE


def files(folder: Path) -> list[Path]:
    """The store's own files. Anything else in its folder is someone else's."""
    return [path for ending in _COMPANIONS if os.path.lexists(path := folder / f"{_FILE}{ending}")]


def delete(folder: Path) -> None:
    """Delete the store's own files."""
    for path in files(folder):
        path.unlink(missing_ok=True)


def _make_private(folder: Path) -> None:
    """Refuse another user's folder, even to root; and drop files that another user might have written."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if not hasattr(os, "geteuid"):
        return  # on Windows, a user's folders are private already
    user, status = os.geteuid(), folder.stat()
    if {status.st_uid, folder.lstat().st_uid} != {user}:
        raise PermissionError("it belongs to another user")
    if stat.S_IMODE(status.st_mode) != 0o700:
        folder.chmod(0o700)
    with suppress(FileNotFoundError):  # another command has just closed the store, and its log is gone
        held = [path.lstat() for path in files(folder)]
        if any(file.st_uid != user or not stat.S_ISREG(file.st_mode) for file in held):
            delete(folder)
