"""Grading on a real Dask cluster, in which reac cannot be imported."""

import contextlib
import importlib
import json
import os
import socket
import subprocess
import sys
import time

import pytest

from reac.emit.verifier import emit_verifiers
from reac.errors import ReacError
from reac.grading import cluster
from reac.grading import grade as grading
from reac.grading.grade import grade
from tests.cli.running import reac
from tests.grading.stores import DEADLY, verdicts_in, write_rollouts, write_task

pytestmark = pytest.mark.integration

WITHOUT_REAC = "import sys; sys.modules['reac'] = None; from dask.cli import run_cli; run_cli()"
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
ROLLOUTS = 1500


class Dask:
    def __init__(self, folder, stack):
        from distributed import Client

        self._folder, self._stack = folder, stack
        file = folder / "scheduler.json"
        scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        while not (file.exists() and file.read_text().rstrip().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.1)
        self.address = json.loads(file.read_text())["address"]
        self.client = stack.enter_context(Client(self.address, set_as_default=False))
        self._workers = []

    def _start(self, *words):
        # With no failure allowed, Dask hands a dead worker's batches back at once.
        environment = os.environ | {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}
        command = [sys.executable, "-c", WITHOUT_REAC, *words, *LOOPBACK]
        process = self._stack.enter_context(subprocess.Popen(command, cwd=self._folder, env=environment))
        self._stack.callback(process.kill)
        return process

    def workers(self, count):
        self._workers = [worker for worker in self._workers if worker.poll() is None]
        while len(self._workers) < count:
            self._workers.append(self._start("worker", self.address, "--nthreads", "1", "--no-nanny"))
        self.client.wait_for_workers(count, timeout=180)
        return self._workers


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        yield Dask(tmp_path_factory.mktemp("dask"), stack)


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    """A task, its rollouts, and the pool's rows."""
    folder = tmp_path_factory.mktemp("job")
    task, rollouts = write_task(folder / "task"), folder / "rollouts"
    write_rollouts(rollouts, ROLLOUTS)
    (rollouts / "r00007.json").write_text("{")
    grade(task, rollouts, folder / "pool.jsonl")
    return task, rollouts, (folder / "pool.jsonl").read_bytes()


def test_two_workers_give_the_pools_rows(dask, job, tmp_path, monkeypatch):
    task, rollouts, wanted = job
    dask.workers(2)
    with pytest.raises(ImportError):
        dask.client.run(importlib.import_module, "reac")
    monkeypatch.chdir(rollouts.parent)
    assert reac("grade", task, rollouts.name, "-o", tmp_path / "out", "--scheduler", dask.address).exit_code == 0
    assert (tmp_path / "out").read_bytes() == wanted
    loaded = dask.client.run(eval, "sum(name.startswith('reac_verifier') for name in __import__('sys').modules)", {})
    assert list(loaded.values()) == [1, 1]


def test_a_worker_killed_part_way_changes_no_row(dask, job, tmp_path):
    task, rollouts, wanted = job
    victim = dask.workers(2)[0]

    def kill_part_way(done, total):
        if total / 10 < done < total:
            victim.kill()
            victim.wait()

    grade(task, rollouts, tmp_path / "out", scheduler=dask.address, progress=kill_part_way)
    assert victim.returncode == -9
    assert (tmp_path / "out").read_bytes() == wanted


def test_a_batch_that_dask_gives_up_on_is_graded_again(dask, job, tmp_path, monkeypatch):
    dask.workers(2)
    monkeypatch.setattr(grading, "emit_verifiers", lambda tasks: [emit_verifiers(tasks)[0] + DEADLY])
    wanted = write_rollouts(tmp_path / "rollouts", 40)
    (tmp_path / "rollouts/r00030/kills-once").touch()
    grade(job[0], tmp_path / "rollouts", tmp_path / "out", scheduler=dask.address)
    assert verdicts_in(tmp_path / "out") == wanted
    assert len(dask.client.nthreads()) == 1


def test_a_cluster_without_workers_is_an_error_and_not_a_hang(dask, job, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 2)
    for worker in dask.workers(1):
        worker.kill()
        worker.wait()
    with pytest.raises(ReacError, match="no worker"):
        grade(*job[:2], tmp_path / "out", scheduler=dask.address)


def test_no_scheduler_is_an_error(job, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(ReacError, match="no Dask scheduler answers"):
            grade(*job[:2], tmp_path / "out", scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert not (tmp_path / "out").exists()
