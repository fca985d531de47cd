"""Workers on a Dask cluster. Neither they nor the scheduler need reac."""

import functools
import inspect
import time
import uuid
from collections.abc import Callable
from typing import Any

from reac.errors import ReacError
from reac.grading import worker
from reac.grading.batches import Answer, Batch, WorkerDied

CONNECT_SECONDS = 10
WORKERLESS_SECONDS = 60

# A function of ours would be pickled by its name, which the cluster cannot import. A built-in and text can travel.
_CALL = "exec(worker_source, scope) or scope['grade_batch'](*batch)"


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise ReacError("--scheduler needs Dask; install it with: pip install 'reac[dask]'") from None
        self._dask: Any = distributed
        self._address = address
        self._source = inspect.getsource(worker)
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ReacError(f"no Dask scheduler answers at {address} ({error}); give the address it printed") from None
        self._threads = 0
        self._counted_at = -float("inf")

    def count(self) -> int:
        return max(1, self._live_threads())

    def submit(self, batch: Batch) -> Callable[[], Answer]:
        names = {"worker_source": self._source, "scope": {"__name__": "reac_worker"}, "batch": tuple(batch)}
        try:
            future = self._client.submit(functools.partial(eval, _CALL, names), key=f"reac-{uuid.uuid4()}")
        except Exception as error:
            raise self._lost(error) from None
        return functools.partial(self._wait, future, batch.labels["task"])

    def close(self) -> None:
        self._client.close()

    def _live_threads(self) -> int:
        """Workers come and go, so this asks again, at most once a second."""
        if time.monotonic() - self._counted_at >= 1:
            try:
                self._threads = sum(self._client.nthreads().values())
            except Exception as error:
                raise self._lost(error) from None
            self._counted_at = time.monotonic()
        return self._threads

    def _wait(self, future: Any, task: str) -> Answer:
        last_seen = time.monotonic()
        while time.monotonic() - last_seen < WORKERLESS_SECONDS:
            try:
                return Answer(*future.result(timeout=1))
            except TimeoutError:
                if self._live_threads():
                    last_seen = time.monotonic()
            except self._dask.KilledWorker:
                raise WorkerDied("Dask gave up on it") from None
            except Exception as error:
                if future.status != "error":
                    raise self._lost(error) from None
                raise ReacError(f"a worker could not grade {task}: {type(error).__name__}: {error}") from None
        raise ReacError(
            f"the cluster has had no worker for {WORKERLESS_SECONDS} s; "
            f"start one with `dask worker {self._address}`, then run this again to resume"
        )

    def _lost(self, error: Exception) -> ReacError:
        return ReacError(f"lost the Dask scheduler at {self._address} ({type(error).__name__}); run again to resume")
