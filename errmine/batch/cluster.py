"""Analyses texts on a Dask cluster."""

import logging
import time
from concurrent.futures import CancelledError, Executor, Future, wait
from typing import Any

from errmine.batch import fingerprint
from errmine.batch.workers import InProcess
from errmine.records import ErrmineError, Prose
from errmine.settings import Resources, Settings

PATIENCE_SECONDS = 30  # for a worker to join, as one does after a restart or on a cluster that scales with its load
_LOST = "the connection to the cluster was lost; run the command again to go on"
log = logging.getLogger("errmine")


class Cluster(InProcess):
    """Analyses texts on a Dask cluster's workers. Dask itself reruns the work of one that is lost."""

    def __init__(self, settings: Settings, server: str | None, resources: Resources) -> None:
        super().__init__(settings, server, resources)
        self._address = resources.scheduler
        try:
            from distributed import Client, KilledWorker

            self._client: Any = Client(self._address, timeout=10, set_as_default=False)
        except ImportError as error:
            raise ErrmineError("--scheduler needs Dask: install errmine with its `cluster` extra") from error
        except (OSError, ValueError) as error:
            raise ErrmineError(f"no Dask scheduler answers at {self._address}") from error
        self._executor: Executor = self._client.get_executor(pure=False)
        self.width = max(self._threads(), 2)
        self.deaths = (KilledWorker,)

    def other_libraries(self) -> list[str]:
        answers = self._client.run(_libraries_of_worker, on_error="ignore").values()
        return sorted(set(answers) - {_libraries_of_worker()})

    def submit(self, texts: list[Prose]) -> Future[list[bytes]]:
        return self._executor.submit(self._job, texts)

    def result(self, future: Future[list[bytes]]) -> list[bytes]:
        """Wait for a result, but give up if the scheduler has no workers: Dask would wait for ever."""
        give_up_at = None
        while not (future.cancelled() or wait([future], timeout=1).done):
            if threads := self._threads():
                self.width, give_up_at = max(threads, 2), None
            elif give_up_at is None:
                log.warning("the Dask scheduler has no workers: waiting %d seconds for one", PATIENCE_SECONDS)
                give_up_at = time.monotonic() + PATIENCE_SECONDS
            elif time.monotonic() > give_up_at:
                start_one = f"dask worker {self._address}"
                raise ErrmineError(f"the Dask scheduler at {self._address} has no workers: run `{start_one}`")
        try:
            return future.result()
        except CancelledError as error:
            raise ErrmineError(_LOST) from error

    def close(self) -> None:
        self._client.close()

    def _threads(self) -> int:
        if self._client.status != "running":
            raise ErrmineError(_LOST)
        try:
            return sum(self._client.nthreads().values())
        except OSError as error:
            raise ErrmineError(_LOST) from error


def _libraries_of_worker() -> str:
    return repr(fingerprint.libraries())
