"""Workers on this machine.

ProcessPoolExecutor does not serve: one death breaks all its workers, they outlive a parent that is killed,
and they either import the caller's script again or inherit its lock on the results.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from reac.errors import ReacError
from reac.grading import worker
from reac.grading.batches import Answer, Batch, WorkerDied


def usable_processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """Each thread feeds one worker process, and replaces it if it dies."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._threads = ThreadPoolExecutor(jobs)
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._starting = threading.Lock()
        self._is_closed = False

    def count(self) -> int:
        return self._jobs

    def submit(self, batch: Batch) -> Callable[[], Answer]:
        return self._threads.submit(self._grade, batch).result

    def close(self) -> None:
        with self._starting:
            self._is_closed = True
            for process in self._processes.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes.values():
            _reap(process)

    def _process(self) -> subprocess.Popen[bytes]:
        thread = threading.get_ident()
        with self._starting:
            if self._is_closed:
                raise WorkerDied("the run was stopped")
            if thread not in self._processes:
                # In a session of its own, a worker is spared the terminal's Ctrl-C, and prints no traceback.
                self._processes[thread] = subprocess.Popen(
                    [sys.executable, "-I", "-S", worker.__file__],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    start_new_session=True,
                )
            return self._processes[thread]

    def _grade(self, batch: Batch) -> Answer:
        process = self._process()
        assert process.stdin and process.stdout
        try:
            pickle.dump(tuple(batch), process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (BrokenPipeError, EOFError, pickle.UnpicklingError):
            with self._starting:
                del self._processes[threading.get_ident()]
            status = _reap(process)
            raise WorkerDied(f"signal {-status}" if status < 0 else f"exit status {status}") from None
        if isinstance(answer, str):
            raise ReacError(f"a worker could not grade {batch.labels['task']}: {answer}")
        return Answer(*answer)


def _reap(process: subprocess.Popen[bytes]) -> int:
    # Leaving the block closes the pipes and waits.
    with contextlib.suppress(BrokenPipeError), process:
        pass
    return process.wait()
