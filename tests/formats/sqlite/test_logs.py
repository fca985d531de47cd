"""A database that its application still has open shows what was committed, and nothing else."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support import reason


@pytest.mark.parametrize(("title", "expected"), [("committed", "ok"), ("pending", "missing")])
def test_the_write_ahead_log_counts_up_to_its_last_commit(title, expected, tmp_path):
    (tmp_path / "live").mkdir()
    with closing(sqlite3.connect(tmp_path / "live/a.db", isolation_level=None)) as database:
        database.executescript(
            """
            CREATE TABLE notes (title);
            PRAGMA journal_mode = WAL;
            INSERT INTO notes VALUES ('committed');
            BEGIN;
            INSERT INTO notes VALUES ('pending');
            """
        )
        shutil.copytree(tmp_path / "live", tmp_path / "home")
    check = {"kind": "row_present", "file": "a.db", "table": "notes", "where": {"title": title}}
    assert reason(tmp_path, check, {}) == expected
