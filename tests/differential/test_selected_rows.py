"""SQL finds the row that a selector names, and its looser equality changes no verdict."""

import sqlite3
from contextlib import closing

import pytest

import reac
from tests.support import graded, verifier_of, write_task

TABLE = "CREATE TABLE t (name TEXT COLLATE NOCASE, done);"


@pytest.mark.parametrize(
    ("selector", "script", "reason"),
    [
        ("[name=a]", TABLE + "INSERT INTO t VALUES ('b', 0), ('A', 0), ('a', 1)", "ok"),
        ("[name=a]", TABLE + "INSERT INTO t VALUES ('a', 0), ('b', 1)", "differs"),
        ("[name=a]", TABLE + "INSERT INTO t VALUES ('a', 1), ('a', 1)", "ambiguous"),
        ("[name=a]", TABLE + "INSERT INTO t VALUES ('A', 1)", "missing"),
        ("[name=7]", "CREATE TABLE t (name INTEGER, done); INSERT INTO t VALUES (7, 1)", "missing"),
        ("[name:=7]", TABLE + "INSERT INTO t VALUES ('7', 1)", "missing"),
        ("[name:=7]", "CREATE TABLE t (name REAL, done); INSERT INTO t VALUES (7.0, 1)", "ok"),
        ("[name=a]", "CREATE TABLE t (title, done); INSERT INTO t VALUES ('a', 1)", "missing"),
        ("[name=a]", "CREATE TABLE other (name, done); INSERT INTO other VALUES ('a', 1)", "missing"),
    ],
)
def test_both_evaluators_give_the_reason(selector, script, reason, tmp_path):
    check = {"kind": "value_equals", "file": "a.db", "format": "sqlite", "value": 1}
    check["pointer"] = f"/tables/t/rows/{selector}/done"
    loaded = reac.load(write_task(tmp_path / "task", [check], {}, version=2), validate=False)
    (tmp_path / "home").mkdir()
    with closing(sqlite3.connect(tmp_path / "home/a.db")) as database:
        database.executescript(script)
    verifier = verifier_of(loaded)
    assert "narrowed_sqlite_view" in verifier
    assert graded(loaded, tmp_path / "home", verifier)["checks"][0]["reason"] == reason
