"""Mutated sample files through every reader: always a verdict, the same on every Python, and the home unchanged."""

import json
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reac
from tests.limits.samples import SAMPLES, mutated, task_for
from tests.support import pythons, snapshot, verifier_of, write_files

GRADE_ALL = """
import json, runpy, sys
grade = runpy.run_path(sys.argv[1])["grade"]
print(json.dumps([grade(home) for home in sys.argv[2:]]))
"""


@pytest.fixture(scope="module")
def task(tmp_path_factory):
    return reac.load(task_for(tmp_path_factory.mktemp("fuzz")), validate=False)


@pytest.fixture(scope="module")
def grade(task):
    return verifier_of(task)["grade"]


def test_the_samples_are_read(grade, tmp_path):
    assert grade(write_files(tmp_path, SAMPLES))["passed"]


@given(seed=st.integers())
def test_a_mutated_file_gets_a_verdict(seed, grade, tmp_path_factory):
    rng = random.Random(seed)
    files = {name: mutated(SAMPLES[name], rng) for name in rng.sample(sorted(SAMPLES), 5)}
    home = write_files(tmp_path_factory.mktemp("home"), files)
    rows = grade(home)["checks"]
    assert [row["id"] for row in rows] == list(SAMPLES)
    assert not any(row["result"] for row in rows if row["id"] not in files)
    assert snapshot(home) == files


def test_the_oldest_and_the_newest_python_give_the_same_results(tmp_path):
    # TOML is the one format that needs a newer Python.
    samples = {name: data for name, data in SAMPLES.items() if not name.endswith(".toml")}
    reac.compile(task_for(tmp_path / "task", samples), tmp_path / "out", target="verifier")
    rng = random.Random(0)
    homes = [
        write_files(tmp_path / str(n), {name: mutated(data, rng) for name, data in samples.items()}) for n in range(25)
    ]
    found = list(pythons().values()) or [sys.executable]
    command = ["-I", "-S", "-c", GRADE_ALL, tmp_path / "out/task/verify.py", *homes]
    oldest, newest = (json.loads(subprocess.check_output([python, *command])) for python in (found[0], found[-1]))
    assert oldest == newest
    assert {row["reason"] for result in oldest for row in result["checks"]} >= {"ok", "changed", "unreadable"}
