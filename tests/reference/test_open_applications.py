"""An application that is still open leaves lock links and sockets in its profile."""

import os

import pytest

from tests.support import reason

ANY_HIDDEN = {"file": ".*", "added": {"at_least": 0}}


def lock(path):
    path.symlink_to("host-123")


@pytest.mark.parametrize(
    ("allowances", "new", "expected"),
    [
        ([ANY_HIDDEN], {".config/chromium/SingletonLock": lock, ".app/pipe": os.mkfifo}, "ok"),
        ([], {".app/lock": lock}, "changed"),
        ([{"file": "Out/*", "added": {"at_least": 0}}], {"Out/report.pdf": lock}, "changed"),
        ([{"file": ".app/*.conf", "added": 1}, ANY_HIDDEN], {".app/wanted.conf": lock}, "changed"),
    ],
)
def test_a_lock_is_let_be_and_stands_for_no_file(allowances, new, expected, tmp_path):
    seed = {"a.txt": "a"}
    assert reason(tmp_path, {"kind": "unchanged", "except": allowances}, seed | new, {"seed": seed}) == expected
