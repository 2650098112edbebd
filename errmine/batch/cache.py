"""Packed analyses on disk, keyed by text, settings and installation. They hold users' words, so they expire."""

import hashlib
import json
import logging
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

from errmine.batch import fingerprint, store
from errmine.records import ErrmineError, Prose
from errmine.settings import Resources

SIZE_LIMIT = 500_000_000
LIFETIME_DAYS = 7
_TROUBLE = (OSError, sqlite3.Error)
log = logging.getLogger("errmine")


def default_folder() -> Path:
    return Path(os.environ.get("ERRMINE_CACHE") or user_cache_path("errmine")) / "errmine-analyses"


class Cache:
    """Trouble with the cache costs time, never the run. A checkpoint is a cache that forgets nothing."""

    def __init__(self, resources: Resources, *depends_on: object) -> None:
        checkpoint = resources.checkpoint
        self._is_checkpoint = checkpoint is not None
        self._folder = default_folder() if checkpoint is None else Path(checkpoint, ".errmine-checkpoint")
        self._store: store.Store | None = None
        self._was_mended = False
        if not (resources.cache or self._is_checkpoint):
            return
        self._salt = json.dumps([fingerprint.own_files(), fingerprint.libraries(), *depends_on]).encode()
        with self._surviving():
            self._open()

    def get(self, prose: Prose) -> bytes | None:
        with self._surviving():
            if self._store:
                return self._store.get(self._key(prose))
        return None

    def put(self, packed: Mapping[Prose, bytes]) -> None:
        with self._surviving():
            if self._store and packed:
                self._store.put((self._key(prose), value) for prose, value in packed.items())
                if not self._is_checkpoint:
                    self._store.shrink_to(SIZE_LIMIT)

    def close(self) -> None:
        if self._store:
            self._store.close()
            self._store = None

    def _key(self, prose: Prose) -> bytes:
        return hashlib.sha256(self._salt + json.dumps(prose).encode()).digest()

    def _open(self) -> None:
        self._store = store.Store(self._folder)
        if not self._is_checkpoint:
            self._store.forget_older_than(LIFETIME_DAYS * 24 * 3600)
            _delete_pickled_cache()

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """Start a damaged store afresh, once. After other trouble go on without it, unless it is a checkpoint."""
        try:
            yield
        except _TROUBLE as error:
            self.close()
            reason = getattr(error, "strerror", None) or error
            if store.is_damage(error) and not self._was_mended:
                self._was_mended = True
                with self._surviving():
                    store.delete(self._folder)
                    self._open()
            elif self._is_checkpoint:
                raise ErrmineError(f"{self._folder}: can't keep a checkpoint there: {reason}") from error
            else:
                log.warning("going on without the cache in %s: %s", self._folder, reason)


def size() -> int:
    """The bytes in the cache, once what has expired is gone."""
    if store.files(default_folder()):
        Cache(Resources(cache=True)).close()
    return sum(path.lstat().st_size for path in store.files(default_folder()))


def clear() -> None:
    """Delete the cache's own files, and nothing else that may lie among them."""
    store.delete(default_folder())
    with suppress(OSError):  # it is not there, or not empty
        default_folder().rmdir()
    _delete_pickled_cache()


def _delete_pickled_cache() -> None:
    """Version 0.1 kept analyses for ever, with diskcache. Its size limit tells that cache from another program's."""
    folder = default_folder().with_name("analyses")
    index = folder / "cache.db"
    with suppress(*_TROUBLE):
        if not index.is_file():
            return
        with closing(sqlite3.connect(f"{index.absolute().as_uri()}?mode=rw", uri=True)) as database:
            settings = dict(database.execute("SELECT key, value FROM Settings"))
        if (settings.get("size_limit"), settings.get("eviction_policy")) != (500_000_000, "least-recently-stored"):
            return
        subfolder = "[0-9a-f]" * 2
        for path in [*folder.glob(f"{subfolder}/{subfolder}/{'[0-9a-f]' * 28}.val"), index]:
            path.unlink()
        for emptied in [*folder.glob(f"{subfolder}/{subfolder}"), *folder.glob(subfolder), folder]:
            emptied.rmdir()
