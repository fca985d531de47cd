"""What an agent has closed to reading is never taken for harmless."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

import reac
from tests.support import graded, verifier_of, write_files, write_task

NOBODY = 65534


@contextmanager
def without_privileges():
    """Root reads everything."""
    is_root = os.geteuid() == 0
    if is_root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)


@pytest.mark.parametrize(
    ("closed", "mode", "reason"),
    [("kept/copy", 0o000, "unreadable"), ("kept", 0o444, "unreadable"), ("longer", 0o000, "present")],
)
def test_a_copy_of_what_was_deleted_cannot_hide_behind_its_mode(closed, mode, reason, tmp_path):
    check = {"kind": "file_absent", "file": "secret.txt", "no_copies": True}
    states = {"seed": {"secret.txt": "s"}, "end": {"other": ""}}
    loaded = reac.load(write_task(tmp_path, [check], states, version=2))
    verifier = verifier_of(loaded)
    # pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory() as folder:
        home = write_files(Path(folder), {"kept/copy": "s", "longer": "no copy"})
        assert graded(loaded, home, verifier)["checks"][0]["reason"] == "present"
        home.chmod(0o755)
        (home / closed).chmod(mode)
        with without_privileges():
            result = graded(loaded, home, verifier)
    assert result["checks"][0]["reason"] == reason
