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
_STORAGE_ERRORS = (OSError, sqlite3.Error)
log = logging.getLogger("errmine")


def default_folder() -> Path:
    """Where the cache is kept: under ERRMINE_CACHE, or the user's own cache folder."""
    return Path(os.environ.get("ERRMINE_CACHE") or user_cache_path("errmine")) / "errmine-analyses"


class Cache:
    """Analyses that were made before, by text. If it cannot be used, the run goes on without it.

    With `resources.checkpoint` it is kept in that folder, nothing in it expires, and a fault in it stops the run.
    `depends_on` is whatever else decides the findings.
    """

    def __init__(self, resources: Resources, *depends_on: object) -> None:
        self._store: store.Store | None = None
        if not resources.keeps_analyses:
            return
        checkpoint = resources.checkpoint
        self._is_checkpoint = checkpoint is not None
        self._folder = default_folder() if checkpoint is None else Path(checkpoint, ".errmine-checkpoint")
        self._was_replaced = False
        self._salt = json.dumps([fingerprint.own_files(), fingerprint.libraries(), *depends_on]).encode()
        with self._handling_storage_errors():
            self._open()

    def get(self, prose: Prose) -> bytes | None:
        """A text's packed analysis, or None if it has not been kept."""
        if self._store:
            with self._handling_storage_errors():
                return self._store.get(self._key(prose))
        return None

    def put(self, packed: Mapping[Prose, bytes]) -> None:
        """Keep packed analyses."""
        if self._store and packed:
            with self._handling_storage_errors():
                self._store.put((self._key(prose), value) for prose, value in packed.items())
                if not self._is_checkpoint:
                    self._store.shrink_to(SIZE_LIMIT)

    def close(self) -> None:
        """Close the file. Afterwards nothing is found or kept."""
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
    def _handling_storage_errors(self) -> Iterator[None]:
        """Catch storage errors. Replace a damaged store once; otherwise warn, or fail if it is a checkpoint."""
        try:
            yield
        except _STORAGE_ERRORS as error:
            self.close()
            reason = getattr(error, "strerror", None) or error
            if store.is_damage(error) and not self._was_replaced:
                self._was_replaced = True
                with self._handling_storage_errors():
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
    """Delete the cache of version 0.1, whose analyses never expire. It is recognised by its settings."""
    folder = default_folder().with_name("analyses")
    index = folder / "cache.db"
    with suppress(*_STORAGE_ERRORS):
        if not index.is_file():
            return
        with closing(sqlite3.connect(f"{index.absolute().as_uri()}?mode=rw", uri=True)) as database:
            settings = dict(database.execute("SELECT key, value FROM Settings"))
        if (settings.get("size_limit"), settings.get("eviction_policy")) != (500_000_000, "least-recently-stored"):
            return
        subfolder = "[0-9a-f]" * 2
        value_file = "[0-9a-f]" * 28 + ".val"
        for path in [*folder.glob(f"{subfolder}/{subfolder}/{value_file}"), index]:
            path.unlink()
        for emptied in [*folder.glob(f"{subfolder}/{subfolder}"), *folder.glob(subfolder), folder]:
            emptied.rmdir()
