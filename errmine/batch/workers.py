"""Where chunks of text are analysed: this process, a pool of processes, or a Dask cluster."""

import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from functools import cache, partial
from typing import Any

from errmine.batch.cache import pack
from errmine.records import ErrmineError, Prose
from errmine.settings import Settings

ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
Job = Callable[[list[Prose]], list[bytes]]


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

    def __init__(self, settings: Settings, server: str | None, threads: int = 1) -> None:
        self._job: Job = partial(analyze_texts, settings, server, threads=threads)

    def submit(self, texts: list[Prose]) -> Future[list[bytes]]:
        done = Future[list[bytes]]()
        with _libraries().limit(limits=1, user_api="blas"):  # its idle threads would spin on the network's cores
            done.set_result(self._job(texts))
        return done

    def close(self) -> None:
        """Stop whatever was started."""


class ProcessPool(InProcess):
    deaths = (BrokenExecutor,)

    def __init__(self, settings: Settings, server: str | None, width: int) -> None:
        super().__init__(settings, server)
        self.width = width
        self._pool: Any = None

    def submit(self, texts: list[Prose]) -> Future[list[bytes]]:
        from loky import ProcessPoolExecutor

        if self._pool is None:
            self._pool = ProcessPoolExecutor(self.width, initializer=_follow, initargs=[os.getpid()], env=ONE_THREAD)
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


class Cluster(InProcess):
    """Dask itself runs again whatever a lost worker had."""

    def __init__(self, settings: Settings, server: str | None, address: str) -> None:
        super().__init__(settings, server)
        try:
            from distributed import Client, KilledWorker

            self._client: Any = Client(address, timeout=10, set_as_default=False)
        except ImportError as error:
            raise ErrmineError("--scheduler needs Dask: install errmine with its `cluster` extra") from error
        except (OSError, ValueError) as error:
            raise ErrmineError(f"no Dask scheduler answers at {address}") from error
        self._executor: Executor = self._client.get_executor(pure=False)
        self.width = max(sum(self._client.nthreads().values()), 2)
        self.deaths = (KilledWorker,)

    def submit(self, texts: list[Prose]) -> Future[list[bytes]]:
        return self._executor.submit(self._job, texts)

    def close(self) -> None:
        self._client.close()
