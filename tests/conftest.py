"""Fixtures for every test: an invented corpus, its analyses, a model trained on them, and an empty folder."""

import json
import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings
from support import invented_corpus

import errmine

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """Restore Ctrl-C. In a shell's background job it is ignored, and the commands under test would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keep the tests away from the user's own cache."""
    os.environ["ERRMINE_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def corpus():
    return invented_corpus()


@pytest.fixture(scope="session")
def analyses(corpus, private_cache):
    return list(errmine.analyze(corpus, resources=errmine.Resources(cache=True)))


@pytest.fixture(scope="session")
def corpus_file(corpus, analyses, tmp_path_factory):
    """The corpus as JSON Lines. Asking for `analyses` puts them in the cache, so commands on this file are quick."""
    path = tmp_path_factory.mktemp("corpus") / "corpus.jsonl"
    rows = ({"id": d.id, "text": d.text, "l1": d.l1, "author": d.author, **d.metadata} for d in corpus)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture(scope="session")
def model(analyses):
    return errmine.train(analyses)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A function that writes files, in an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return write
