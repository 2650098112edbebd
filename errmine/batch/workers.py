"""Where chunks of text are analysed: in this process, or in a pool of processes."""

import os
import signal
import threading
import time
from concurrent.futures import BrokenExecutor, Future
from functools import cache, partial
from typing import Any

from errmine.batch.packing import pack
from errmine.records import Prose
from errmine.settings import Resources, Settings

ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_NO_CRASH_DUMP = {"PYTHONFAULTHANDLER": os.environ.get("PYTHONFAULTHANDLER", "")}  # loky's default is a traceback
_CHARACTERS_WORTH_THREADS = 2_000  # threads share one text's passages, and a shorter text has only one


def analyze_texts(settings: Settings, server: str | None, texts: list[Prose], threads: int = 1) -> list[bytes]:
    """Workers are sent the texts alone: no detector can see a label."""
    from errmine.detect.analyzer import analyze

    return list(map(pack, analyze(texts, settings, server, threads)))


@cache
def _libraries() -> Any:
    import numpy  # noqa: F401  # its BLAS must be loaded to be found
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


class InProcess:
    width = 1
    deaths: tuple[type[Exception], ...] = ()

    def __init__(self, settings: Settings, server: str | None, resources: Resources) -> None:
        self._job = partial(analyze_texts, settings, server)
        self._resources = resources

    def other_libraries(self) -> list[str]:
        """The versions of the workers' libraries, where they are not this process's."""
        return []

    def submit(self, texts: list[Prose]) -> Future[list[bytes]]:
        done = Future[list[bytes]]()
        is_long = any(len(prose.text) > _CHARACTERS_WORTH_THREADS for prose in texts)
        threads = self._resources.cores if is_long else 1
        with _libraries().limit(limits=1, user_api="blas"):  # its idle threads would spin on the network's cores
            done.set_result(self._job(texts, threads=threads))
        return done

    def result(self, future: Future[list[bytes]]) -> list[bytes]:
        return future.result()

    def close(self) -> None:
        """Stop whatever was started."""


class ProcessPool(InProcess):
    deaths = (BrokenExecutor,)

    def __init__(self, settings: Settings, server: str | None, resources: Resources) -> None:
        super().__init__(settings, server, resources)
        self.width = resources.cores
        self._pool: Any = None

    def submit(self, texts: list[Prose]) -> Future[list[bytes]]:
        from loky import ProcessPoolExecutor

        if self._pool is None:
            environment = ONE_THREAD | _NO_CRASH_DUMP
            self._pool = ProcessPoolExecutor(self.width, initializer=_follow, initargs=[os.getpid()], env=environment)
        try:
            future: Future[list[bytes]] = self._pool.submit(self._job, texts)
        except BrokenExecutor:
            self.close()
            return self.submit(texts)
        return future

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
            self._pool = None


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
