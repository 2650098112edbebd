"""Analyses on disk, keyed by text, settings and errmine's own files; bounded, and readable only by the user."""

import hashlib
import json
import logging
import os
import pickle
import sqlite3
import zlib
from contextlib import suppress
from dataclasses import fields
from functools import cache
from itertools import starmap
from operator import attrgetter
from pathlib import Path

import diskcache
from platformdirs import user_cache_path

from errmine import lexicons
from errmine.records import Analysis, Document, ErrmineError, Finding, Prose, Tokens
from errmine.settings import Resources

SIZE_LIMIT = 500_000_000
_TROUBLE = (OSError, sqlite3.Error, diskcache.Timeout)
_finding_values = attrgetter(*(column.name for column in fields(Finding)))
log = logging.getLogger("errmine")


def default_folder() -> Path:
    return Path(os.environ.get("ERRMINE_CACHE") or user_cache_path("errmine")) / "analyses"


def pack(analysis: Analysis) -> bytes:
    """As plain lists, which load far faster than records do. Equal words are stored once, and load as one string."""
    tokens, shared = analysis.tokens, dict[str, str]().setdefault
    words = (tokens.forms, analysis.reading, analysis.tags, analysis.roles)
    places = (tokens.starts, tokens.ends, tokens.sentence_starts, tokens.headings, tokens.stand_ins)
    findings = list(map(_finding_values, analysis.findings))
    parts = ([list(map(shared, column, column)) for column in words], places, findings, analysis.doubts)
    return zlib.compress(pickle.dumps(parts), 1)


def unpack(document: Document, packed: bytes) -> Analysis:
    (forms, reading, tags, roles), places, findings, doubts = pickle.loads(zlib.decompress(packed))
    return Analysis(document, Tokens(forms, *places), list(starmap(Finding, findings)), reading, tags, roles, doubts)


class Cache:
    """Trouble with the cache costs time, never the run. A checkpoint is a cache that forgets nothing."""

    def __init__(self, resources: Resources, *depends_on: object) -> None:
        is_checkpoint = resources.checkpoint is not None
        folder = resources.checkpoint / ".errmine-checkpoint" if resources.checkpoint else default_folder()
        self._store = None
        if not (resources.cache or is_checkpoint):
            return
        self._salt = json.dumps([_installation(), *depends_on]).encode()
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            folder.chmod(0o700)  # fails on another user's folder, whose pickles must not be loaded
            policy = "none" if is_checkpoint else "least-recently-stored"
            self._store = diskcache.Cache(folder, timeout=5, size_limit=SIZE_LIMIT, eviction_policy=policy)
        except _TROUBLE as error:
            if is_checkpoint:
                raise ErrmineError(f"{folder}: can't keep a checkpoint there: {error}") from error
            log.warning("going on without the cache in %s: %s", folder, error)

    def get(self, prose: Prose) -> bytes | None:
        with suppress(*_TROUBLE):
            if self._store is not None:
                packed, checksum = self._store.get(self._key(prose), b"", tag=True)
                return bytes(packed) if zlib.crc32(packed) == checksum else None
        return None

    def put(self, prose: Prose, packed: bytes) -> None:
        with suppress(*_TROUBLE):
            if self._store is not None:
                self._store.set(self._key(prose), packed, tag=zlib.crc32(packed))

    def close(self) -> None:
        if self._store is not None:
            self._store.close()

    def _key(self, prose: Prose) -> str:
        return hashlib.sha256(self._salt + json.dumps(prose).encode()).hexdigest()


@cache
def _installation() -> str:
    """Changes whenever a detector, list or model does, released or not."""
    code = Path(__file__).parents[1]
    sources = [path for part in ("*", "batch/*", "detect/**/*") for path in code.glob(f"{part}.py")]
    data = [path for path in lexicons.FOLDER.rglob("*.*") if path.suffix not in (".errmine", ".md", ".pyc")]
    stamps = sorted((path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in sources + data)
    return hashlib.sha256(repr(stamps).encode()).hexdigest()
