import itertools
import json
import os
import signal
import stat
import subprocess
from concurrent.futures import BrokenExecutor, Future
from pathlib import Path

import psutil
import pytest
from support import COMMAND, wait_for

import errmine
from errmine import Resources, Settings
from errmine.batch import batches, cluster, runner, workers
from errmine.batch.cache import default_folder


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(batches, "_MAX_DOCUMENTS", 2)


@pytest.fixture
def analysed(monkeypatch):
    """The texts that reach a detector in this process."""
    seen, real = [], workers.analyze_texts
    monkeypatch.setattr(workers, "analyze_texts", lambda *a, **k: (seen.extend(p.text for p in a[2]), real(*a, **k))[1])
    return seen


def test_a_pool_gives_one_cores_results_though_a_worker_is_killed(corpus, small_chunks):
    before = set(psutil.Process().children())
    results = errmine.analyze(corpus, resources=Resources(jobs=2))
    found = [next(results)]
    next(
        child for child in set(psutil.Process().children()) - before if "popen_loky" in " ".join(child.cmdline())
    ).kill()
    assert [*found, *results] == list(errmine.analyze(corpus, resources=Resources(jobs=1)))


def test_a_cluster_loses_and_doubles_nothing_though_a_worker_is_killed(corpus, analyses, small_chunks):
    from distributed import LocalCluster

    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as local:
        results = errmine.analyze(corpus, resources=Resources(scheduler=local.scheduler_address))
        found = list(itertools.islice(results, 10))
        os.kill(local.workers[0].pid, signal.SIGKILL)
        assert [*found, *results] == analyses


@pytest.fixture
def deadly(monkeypatch):
    """A function that makes the worker die on any text that holds the given word."""

    def die_on(word):
        class Mortal(workers.InProcess):
            deaths = (BrokenExecutor,)

            def submit(self, texts):
                if not any(word in prose.text for prose in texts):
                    return super().submit(texts)
                (future := Future()).set_exception(BrokenExecutor())
                return future

        monkeypatch.setattr(runner, "InProcess", Mortal)

    return die_on


def test_a_text_that_kills_workers_costs_only_itself(deadly):
    deadly("poison")
    results = errmine.analyze(["One.", "Some poison.", "Three."], Settings(only="spelling"))
    assert [type(result) for result in results] == [errmine.Analysis, errmine.Failure, errmine.Analysis]


def test_workers_that_always_die_stop_the_run(deadly):
    deadly("")
    with pytest.raises(errmine.ErrmineError, match="lack of memory"):
        next(errmine.analyze(itertools.repeat("Any text."), Settings(only="spelling"), Resources(jobs=1)))


def test_results_stream():
    endless = errmine.analyze(itertools.repeat("My frend."), Settings(only="spelling"), Resources(jobs=1))
    assert next(endless).findings[0].suggestion == "friend"


def test_the_cache_is_keyed_by_text_and_settings_and_is_private(analysed):
    def suggestions(settings, cache=True):
        return [
            f.suggestion for f in next(errmine.analyze(["A colour frend."], settings, Resources(cache=cache))).errors
        ]

    assert suggestions(Settings()) == suggestions(Settings(ignore="style")) == ["friend"]
    assert len(analysed) == 1
    assert suggestions(Settings(dialect="us")) == ["color", "friend"]
    assert suggestions(Settings(), cache=False) == ["friend"]
    assert len(analysed) == 3
    assert stat.S_IMODE(default_folder().stat().st_mode) == 0o700


def test_an_interrupted_batch_resumes(corpus, analyses, small_chunks, analysed, tmp_path):
    resources = Resources(jobs=1, checkpoint=tmp_path)
    interrupted = errmine.analyze(corpus[:12], resources=resources)
    assert list(itertools.islice(interrupted, 6)) == analyses[:6]
    interrupted.close()
    assert list(errmine.analyze(corpus[:12], resources=resources)) == analyses[:12]
    assert analysed == [document.text for document in corpus[:12]]


def test_a_scheduler_without_workers_says_so(monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0)
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as empty,
        pytest.raises(errmine.ErrmineError, match="has no workers"),
    ):
        list(errmine.analyze("My frend.", resources=Resources(scheduler=empty.scheduler_address)))


def test_the_default_number_of_jobs_respects_a_containers_quota(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda _: 3)
    assert (Resources().cores, Resources(jobs=8).cores) == (3, 8)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_leaves_the_old_file_and_no_process(folder, corpus, stop):
    folder({"big.jsonl": "".join(json.dumps({"text": d.text * 10}) + "\n" for d in corpus * 20), "out.jsonl": "old"})
    process = subprocess.Popen(
        [*COMMAND, "tag", "big.jsonl", "-o", "out.jsonl", "-j", "2", "--no-cache", "--force"], stderr=subprocess.PIPE
    )
    wait_for(lambda: any(path.stat().st_size for path in Path().glob(".*.part")))
    children = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(stop)
    assert b"Traceback" not in process.communicate(timeout=60)[1]
    wait_for(lambda: not any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children))
    assert children and Path("out.jsonl").read_text() == "old"
    assert stop == signal.SIGKILL or sorted(map(str, Path().iterdir())) == ["big.jsonl", "out.jsonl"]
