import os
import sqlite3
import stat
import time
from contextlib import closing
from dataclasses import fields
from importlib import metadata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import errmine
from errmine import Analysis, Document, ErrmineError, Finding, Resources, Settings
from errmine.batch import cache, fingerprint, store, workers
from errmine.batch.packing import pack, unpack
from errmine.records import Prose, Tokens

ESSAY = "My frend saw a quokka."


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ERRMINE_CACHE", str(tmp_path))


@pytest.fixture
def is_analysed(monkeypatch):
    """A function that tags the essay, and tells whether it took a detector to do so."""
    calls, real = [], workers.analyze_texts
    monkeypatch.setattr(workers, "analyze_texts", lambda *a, **k: calls.append(1) or real(*a, **k))

    def tag(**resources):
        calls.clear()
        (analysis,) = errmine.analyze(ESSAY, Settings(only="spelling"), Resources(1, cache=True, **resources))
        assert analysis.findings[0].suggestion == "friend"
        return bool(calls)

    return tag


def database():
    return store.files(cache.default_folder())[0]


def days_later(monkeypatch, days):
    then = time.time() + days * 24 * 3600
    monkeypatch.setattr(store.time, "time", lambda: then)


def filled(record, **given_values):
    """Records with a random value in every field, so that a field added later is tested too."""
    offsets = st.lists(st.integers(0, 2**31 - 1))
    plain = {list[int]: offsets, float: st.floats(0, 1)}
    values = {f.name: plain[f.type] if f.type in plain else st.from_type(f.type) for f in fields(record)}
    return st.builds(record, **values | given_values)


AS_DETECTED = {"document": st.just(Document("", "")), "user_codes": st.just([]), "displaced": st.just([])}


@given(filled(Analysis, **AS_DETECTED, tokens=filled(Tokens), findings=st.lists(filled(Finding))))
def test_packing_loses_nothing(analysis):
    assert unpack(analysis.document, pack(analysis)) == analysis


def test_an_entry_expires_after_a_week_and_leaves_no_trace(is_analysed, monkeypatch):
    with closing(cache.Cache(Resources(cache=True))) as kept:
        kept.put({Prose("other"): b"a student's words"})
    assert is_analysed()
    days_later(monkeypatch, 6)
    assert not is_analysed() and b"student's words" in database().read_bytes()
    days_later(monkeypatch, 2)
    assert is_analysed() and b"student's words" not in database().read_bytes()


def test_a_checkpoint_does_not_expire(is_analysed, monkeypatch, tmp_path):
    assert is_analysed(checkpoint=tmp_path)
    days_later(monkeypatch, 100)
    assert not is_analysed(checkpoint=tmp_path)


def test_past_its_limit_the_oldest_entries_go(monkeypatch):
    monkeypatch.setattr(cache, "SIZE_LIMIT", 300_000)
    with closing(cache.Cache(Resources(cache=True))) as kept:
        for number in range(400):
            kept.put({Prose(str(number)): bytes(2000)})
        assert kept.get(Prose("0")) is None and kept.get(Prose("399"))
    assert cache.size() <= 300_000


@pytest.mark.parametrize("library", ["onnxruntime", "pyspellchecker"])
def test_another_version_of_a_library_starts_afresh(is_analysed, monkeypatch, library):
    assert is_analysed()
    monkeypatch.setattr(fingerprint, "libraries", fingerprint.libraries.__wrapped__)
    assert not is_analysed()
    real = metadata.version
    monkeypatch.setattr(metadata, "version", lambda name: "99" if name == library else real(name))
    assert is_analysed()


def execute(statement):
    with closing(sqlite3.connect(database())) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    "damage",
    [
        lambda: database().write_bytes(b"not a database" * 500),
        lambda: os.truncate(database(), 5000),
        lambda: database().write_bytes(database().read_bytes()[:8192] + b"\xff" * (database().stat().st_size - 8192)),
        lambda: execute("UPDATE entries SET value = substr(value, 1, 20)"),
        lambda: execute("UPDATE entries SET value = 7"),
        lambda: execute("ALTER TABLE entries DROP COLUMN checksum"),
    ],
)
def test_a_damaged_cache_mends_itself(is_analysed, damage, caplog):
    is_analysed()
    damage()
    assert is_analysed() and not is_analysed()
    assert not caplog.messages


def test_a_cache_that_cannot_be_made_costs_only_time(is_analysed, caplog):
    cache.default_folder().write_text("mine")
    assert is_analysed()
    assert "going on without the cache" in caplog.text and cache.default_folder().read_text() == "mine"


def test_a_folder_that_others_could_read_is_made_private(is_analysed):
    cache.default_folder().mkdir()
    cache.default_folder().chmod(0o777)
    is_analysed()
    assert stat.S_IMODE(cache.default_folder().stat().st_mode) == 0o700


def test_another_users_folder_is_not_used(is_analysed, monkeypatch, tmp_path, caplog):
    is_analysed()
    is_analysed(checkpoint=tmp_path)
    someone_else = os.geteuid() + 1
    monkeypatch.setattr(os, "geteuid", lambda: someone_else)
    assert is_analysed() and "belongs to another user" in caplog.text
    with pytest.raises(ErrmineError, match="belongs to another user"):
        is_analysed(checkpoint=tmp_path)


def test_a_link_in_the_stores_place_is_not_followed(is_analysed, tmp_path):
    is_analysed()
    path = database()
    moved = path.rename(tmp_path / "planted")
    path.symlink_to(moved)
    assert is_analysed() and moved.exists()


def test_clearing_deletes_only_the_cache(is_analysed, tmp_path):
    is_analysed()
    (tmp_path / "analyses").mkdir()
    mine = [tmp_path / "analyses" / "cache.db", tmp_path / "results.csv", cache.default_folder() / "notes.txt"]
    for path in mine:
        path.write_text("mine")
    cache.clear()
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == set(mine)


@pytest.mark.parametrize(("size_limit", "is_kept"), [(500_000_000, False), (2**30, True)])
def test_the_pickled_cache_of_the_first_release_is_deleted(is_analysed, tmp_path, size_limit, is_kept):
    (entry := tmp_path / "analyses" / "0a" / "1b" / f"{'c' * 28}.val").parent.mkdir(parents=True)
    entry.touch()
    with closing(sqlite3.connect(tmp_path / "analyses" / "cache.db")) as index, index:
        index.execute("CREATE TABLE Settings (key, value)")
        settings = {"size_limit": size_limit, "eviction_policy": "least-recently-stored"}
        index.executemany("INSERT INTO Settings VALUES (?, ?)", settings.items())
    is_analysed()
    assert entry.exists() == (tmp_path / "analyses").exists() == is_kept
