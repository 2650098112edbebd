"""Where chunks of text are analysed: in this process, or in a pool of processes."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from functools import cache, partial
from typing import Any

from errmine.batch.packing import pack
from errmine.records import Prose
from errmine.settings import ALLOCATIONS_BETWEEN_COLLECTIONS, Resources, Settings

ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_NO_CRASH_DUMP = {"PYTHONFAULTHANDLER": os.environ.get("PYTHONFAULTHANDLER", "")}  # loky's default is a traceback
_CHARACTERS_WORTH_THREADS = 2_000  # threads share out a text's windows, and a shorter text has too few


def analyze_texts(settings: Settings, server: str | None, texts: list[Prose], threads: int = 1) -> list[bytes]:
    """Each text's packed analysis. A worker is sent the texts alone, so no detector can see a label."""
    from errmine.detect.analyzer import analyze

    return list(map(pack, analyze(texts, settings, server, threads)))


@cache
def _thread_controller() -> Any:
    """The controller of the loaded numerical libraries' threads."""
    import numpy  # noqa: F401  # its BLAS must be loaded to be found
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


class InProcess:
    """Analyses texts in this process, as soon as they are submitted. The other kinds of worker extend it."""

    width = 1  # how many chunks can be analysed at once
    deaths: tuple[type[Exception], ...] = ()

    def __init__(self, settings: Settings, server: str | None, resources: Resources) -> None:
        self._job = partial(analyze_texts, settings, server)
        self._resources = resources

    def other_libraries(self) -> list[str]:
        """The versions of the workers' libraries, where they are not this process's."""
        return []

    def submit(self, texts: list[Prose]) -> Future[list[bytes]]:
        """Start analysing texts."""
        done = Future[list[bytes]]()
        is_long = any(len(prose.text) > _CHARACTERS_WORTH_THREADS for prose in texts)
        threads = self._resources.cores if is_long else 1
        # BLAS's idle threads would spin on the network's cores.
        with _thread_controller().limit(limits=1, user_api="blas"):
            done.set_result(self._job(texts, threads=threads))
        return done

    def result(self, future: Future[list[bytes]]) -> list[bytes]:
        """Wait for the packed analyses. Raises one of `deaths` if a worker died."""
        return future.result()

    def close(self) -> None:
        """Stop whatever was started."""


class ProcessPool(InProcess):
    """Analyses texts in a process for each core. The pool starts with the first texts, and again if it breaks."""

    deaths = (BrokenExecutor,)

    def __init__(self, settings: Settings, server: str | None, resources: Resources) -> None:
        super().__init__(settings, server, resources)
        self.width = resources.cores
        self._pool: Any = None

    def submit(self, texts: list[Prose]) -> Future[list[bytes]]:
        from loky import ProcessPoolExecutor

        if self._pool is None:
            environment = ONE_THREAD | _NO_CRASH_DUMP
            self._pool = ProcessPoolExecutor(
                self.width, initializer=_set_up_worker, initargs=[os.getpid()], env=environment
            )
        try:
            future: Future[list[bytes]] = self._pool.submit(_run_in_worker, self._job, texts)
        except BrokenExecutor:
            self.close()
            return self.submit(texts)
        return future

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
            self._pool = None


def _run_in_worker(job: Callable[[list[Prose]], list[bytes]], texts: list[Prose]) -> list[bytes]:
    packed = job(texts)
    _freeze_once()
    return packed


@cache
def _freeze_once() -> None:
    """Hide the loaded tables from the garbage collector, which loky runs every second unless psutil is installed."""
    gc.freeze()


def _set_up_worker(parent: int) -> None:
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    _end_with_parent(parent)


def _end_with_parent(parent: int) -> None:
    """Make this worker ignore Ctrl-C, which its parent handles, and end when the parent ends."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
