"""A compile that fails, or is killed, at each of its file operations in turn."""

import errno
import itertools
import os
import shutil
import signal
import sys

import pytest

from reac.targets.base import File
from reac.targets.bundle.manifest import TargetRecord, TaskRecord, read_manifest
from reac.targets.bundle.planning import digests, plan_changes
from reac.targets.bundle.staging import staging_in
from reac.targets.bundle.writing import apply_plan, locked
from tests.support import write_files
from tests.targets.folders import snapshot

THEIRS = {"evals/e.toml": '# mine\ntasks = ["theirs"]\n', "tasks/theirs.json": "[]"}
VERSIONS = {
    "old": {"tasks/a.json": File(b"1"), "gone/deep/x": File(b"1"), "to-folder": File(b"1"), "to-file/x": File(b"1")},
    "new": {
        "tasks/a.json": File(b"2", True),
        "new/deep/x": File(b"2"),
        "to-folder/x": File(b"2"),
        "to-file": File(b""),
    },
    "third": {"tasks/a.json": File(b"3")},
}
OPERATIONS = {"open", "os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.chmod", "os.utime"}
FINISHED, INTERRUPTED = 0, 1


def write(folder, version):
    files = VERSIONS[version]
    record = TargetRecord({"task": TaskRecord(digests(files), {"evals/e.toml": [version], f"{version}.toml": ["t"]})})
    with locked(folder, create=True), staging_in(folder) as staging:
        apply_plan(plan_changes(folder, read_manifest(folder), "target", record, files), staging)


def interrupted_writes(tmp_path, start, interrupt):
    """The folder after each write of the new version that was interrupted one operation later than the last."""
    for moment in itertools.count():
        folder = shutil.copytree(start, tmp_path / str(moment))
        if (child := os.fork()) == 0:
            write_until(folder, moment, interrupt)
        if os.waitpid(child, 0)[1] == FINISHED:
            assert moment > 20
            return
        yield folder


def write_until(folder, moment, interrupt):
    operations = itertools.count()

    def count_operation(event, arguments):
        if event in OPERATIONS and next(operations) == moment:
            interrupt()

    sys.addaudithook(count_operation)
    try:
        write(folder, "new")
    finally:
        os._exit(INTERRUPTED if next(operations) > moment else FINISHED)


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def terminate():
    signal.raise_signal(signal.SIGTERM)


def fill_disk():
    raise OSError(errno.ENOSPC, "No space left on device")


def press_control_c():
    raise KeyboardInterrupt


@pytest.fixture
def clean(tmp_path):
    """Their folder as each version leaves it, and with none."""
    folders = {version: write_files(tmp_path / f"clean-{version}", THEIRS) for version in (*VERSIONS, "none")}
    for version in VERSIONS:
        write(folders[version], version)
    return folders


@pytest.mark.parametrize(("start", "mending"), [("none", "third"), ("old", "old"), ("old", "new"), ("old", "third")])
def test_any_next_compile_mends_a_kill(tmp_path, clean, start, mending):
    for folder in interrupted_writes(tmp_path, clean[start], kill):
        write(folder, mending)
        assert snapshot(folder) == snapshot(clean[mending]), folder


@pytest.mark.parametrize(("start", "interrupt"), [("none", press_control_c), ("old", fill_disk), ("old", terminate)])
def test_a_failure_leaves_the_folder_as_it_was_unless_the_work_was_done(tmp_path, clean, start, interrupt):
    before, after = snapshot(clean[start]), snapshot(clean["new"])
    for folder in interrupted_writes(tmp_path, clean[start], interrupt):
        left = snapshot(folder)
        assert left == before or {path: left[path] for path in left if "staging" not in path} == after, folder


def test_a_new_stream_is_read_once_for_its_digest_and_its_file(tmp_path):
    passes = []

    def blocks():
        passes.append(True)
        yield from (b"a", b"b")

    files = {"state.tar": File(blocks)}
    with staging_in(tmp_path) as staging:
        staging.write_early(files)
        record = TargetRecord({"task": TaskRecord(digests(files))})
        apply_plan(plan_changes(tmp_path, read_manifest(tmp_path), "target", record, files), staging)
    assert len(passes) == 1
    assert (tmp_path / "state.tar").read_bytes() == b"ab"
    assert read_manifest(tmp_path).targets["target"].digests() == {"state.tar": File(b"ab").digest}
