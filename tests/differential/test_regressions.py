"""Cases on which verify.py and the evaluator once disagreed, or one crashed, each with the right answer."""

import gzip
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest

from reac.emit.verifier import emit_verifiers
from reac.errors import Refusal
from reac.validate.loading import load
from tests.differential.agreement import imported, on_folder, verdicts
from tests.differential.homes import write_files
from tests.differential.planted_bugs import BUGS, ROOT
from tests.differential.subjects import Files
from tests.differential.writers import zipped
from tests.support import graded, write_task


def reason(folder: Path, check: dict[str, Any], home: Files | Path, seed: Files | None = None) -> str:
    (folder / "task.json").write_text(json.dumps({"name": "case", "prompt": "Do it.", "checks": [check]}))
    if seed:
        write_files(folder / "seed", seed)
    task = load(folder, validate=False).task
    verifier = imported(emit_verifiers([task], formatted=False)[0])
    compiled, reference = on_folder(task, verifier, home if isinstance(home, Path) else write_files(folder / "h", home))
    assert verdicts(compiled) == verdicts(reference)
    return str(compiled["checks"][0]["reason"])


@pytest.mark.parametrize("options", [{}, {"ignore_case": True}])
def test_an_entry_with_no_view_is_still_a_value(tmp_path: Path, options: dict[str, Any]) -> None:
    digest = "6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d"
    entry = {"name": "a", "size": 1, "sha256": digest, "format": "binary", "view": None}
    check = {"kind": "value_matches", "file": "a.zip", "pointer": "/entries/0", "match": {"equals": entry, **options}}
    assert reason(tmp_path, check, {"a.zip": zipped({"a": b"\0"})}) == "ok"


@pytest.mark.parametrize("match", [{"value_at": "/b/[=x]"}, {"not": {"value_at": "/b/[=x]"}}])
def test_a_matcher_that_cannot_be_decided_allows_no_member(tmp_path: Path, match: Any) -> None:
    check = {"kind": "unchanged", "file": "a.json", "except": [{"pointer": "/a", "added": 1, "match": match}]}
    seed, home = b'{"a": [], "b": ["x", "x"]}', b'{"a": ["x"], "b": ["x", "x"]}'
    assert reason(tmp_path, check, {"a.json": home}, {"a.json": seed}) == "changed"


@pytest.mark.parametrize(("price", "wanted"), [("1,500", "ok"), ("1,501", "changed")])
def test_an_ambiguous_number_is_compared_as_it_is_written(tmp_path: Path, price: str, wanted: str) -> None:
    check = {"kind": "unchanged", "file": "a.csv", "compare": [{"pointer": "/rows", "match": {"tolerance": 1}}]}
    table = "title;price\nlamp;{}\n".format
    assert reason(tmp_path, check, {"a.csv": table(price).encode()}, {"a.csv": table("1,500").encode()}) == wanted


def test_a_packed_file_is_detected_by_its_inner_name(tmp_path: Path) -> None:
    check = {"kind": "lines_present", "file": "a.json.gz", "lines": ["1"]}
    assert reason(tmp_path, check, {"a.json.gz": gzip.compress(b"1")}) == "format"


@pytest.mark.parametrize(
    ("xml", "wanted"),
    [
        ('<g xmlns:q="a b}" q:a="1"/>', "ok"),
        ('<g xml:id="1"><g xml:id="1"/></g>', "ok"),
        ('<g xmlns:xml="http://www.w3.org/XML/1998/namespace"/>', "ok"),
        ('<!DOCTYPE g SYSTEM "g"><g a="&lt;&#9;"><!-- &nbsp; --><![CDATA[&nbsp;]]></g>', "ok"),
        ('<!DOCTYPE g SYSTEM "g"><g a="&nbsp;"/>', "unreadable"),
        ('<g q:a="1"><g xml:space="odd"/></g>', "unreadable"),
        ('<g xml:id="1"/>"', "unreadable"),
        ('<g a🥛="1"/>', "unreadable"),
    ],
)
def test_which_xml_has_a_view(tmp_path: Path, xml: str, wanted: str) -> None:
    check = {"kind": "value_absent", "file": "a.xml", "format": "xml", "pointer": "/root/attributes/xmlns:xml"}
    assert reason(tmp_path, check, {"a.xml": xml.encode()}) == wanted


def test_a_public_id_has_its_spaces_collapsed(tmp_path: Path) -> None:
    check = {"kind": "value_equals", "file": "a.xml", "pointer": "/doctype/public_id", "value": "a b"}
    assert reason(tmp_path, check, {"a.xml": b'<!DOCTYPE g PUBLIC " a  b" "g"><g/>'}) == "ok"


@pytest.mark.parametrize("key", ["id", "/id", "/0"])
@pytest.mark.parametrize(("table", "wanted"), [("plain", "ok"), ("computed", "unreadable")])
def test_only_the_table_that_needs_its_application_is_unreadable(
    tmp_path: Path, key: str, table: str, wanted: str
) -> None:
    with closing(sqlite3.connect(":memory:")) as database:
        database.create_function("app", 0, lambda: 1, deterministic=True)
        database.executescript(
            "CREATE TABLE plain (id); CREATE TABLE computed (id, own AS (app()));"
            "INSERT INTO plain VALUES (1); INSERT INTO computed VALUES (1)"
        )
        home = {"a.db": database.serialize()}
    assert reason(tmp_path, {"kind": "row_present", "file": "a.db", "table": table, "where": {key: 1}}, home) == wanted


def test_a_table_that_quick_check_cannot_vouch_for_is_read_whole(tmp_path: Path) -> None:
    with closing(sqlite3.connect(":memory:")) as database:
        database.create_collation("APP", lambda a, b: 0)
        database.executescript(
            "CREATE TABLE items (id, note); CREATE INDEX own ON items (id COLLATE APP);"
            "INSERT INTO items VALUES (7, 'milk')"
        )
        whole = database.serialize()
    # The record now says that its text is longer than the record.
    damaged = whole.replace(b"\x15\x07milk", b"\x7f\x07milk")
    check = {"kind": "row_count", "file": "a.db", "table": "items", "equals": 1}
    assert reason(tmp_path, check, {"a.db": damaged}) == "unreadable"


def test_the_limit_on_a_file_is_in_bytes_whatever_it_holds(tmp_path: Path) -> None:
    home = write_files(tmp_path / "home", {"a.json": b""})
    os.truncate(home / "a.json", (64 << 20) + 1)
    assert (
        reason(tmp_path, {"kind": "value_absent", "file": "a.json", "format": "json", "pointer": "/a"}, home) == "limit"
    )


def test_the_docstring_holds_no_lone_surrogate_which_python_3_13_refuses(tmp_path: Path) -> None:
    checks = [{"kind": "file_present", "file": "a"}]
    (tmp_path / "task.json").write_text(json.dumps({"name": "case", "prompt": "Do \ud83e", "checks": checks}))
    verifier = imported(emit_verifiers([load(tmp_path).task])[0], whole=True)
    assert r"Do \ud83e" in verifier["__doc__"]


@pytest.mark.parametrize("name", BUGS)
def test_each_planted_bug_still_has_its_place(name: str) -> None:
    assert (ROOT / BUGS[name].file).read_text().count(BUGS[name].right) == 1


def test_added_past_a_place_that_the_seed_cannot_have_is_refused(tmp_path: Path) -> None:
    check = {
        "kind": "value_equals",
        "file": "a.zip",
        "pointer": "/entries/[>view~1root=x]/view/lines/[added]",
        "value": "a",
    }
    (tmp_path / "task.json").write_text(
        json.dumps({"version": 2, "name": "case", "prompt": "Do it.", "checks": [check]})
    )
    write_files(tmp_path / "seed", {"a.zip": zipped({"a.txt": b"words\n"})})
    with pytest.raises(Refusal, match="cannot go into"):
        load(tmp_path, validate=False)


def test_any_depth_does_not_pass_over_an_entry_with_no_view(tmp_path: Path) -> None:
    check = {"kind": "values_match", "file": "a.zip", "format": "zip", "pointer": "/**/view/lines/*", "match": "words"}
    task = {"version": 2, "name": "case", "prompt": "Do it.", "checks": [check]}
    (tmp_path / "task.json").write_text(json.dumps(task))
    home = write_files(tmp_path / "home", {"a.zip": zipped({"a.txt": b"words\n", "b.bin": b"\0\1\xff"})})
    assert graded(load(tmp_path, validate=False), home)["checks"][0]["reason"] == "unreadable"


def test_no_allowance_applies_where_only_names_nothing_of_the_other_state(tmp_path: Path) -> None:
    allowance = {"pointer": "/list", "added": {"at_least": 1}, "removed": {"at_least": 1}}
    check = {"kind": "same_as", "file": "a.json", "only": ["/list/1/a"], "either": [""], "except": [allowance]}
    seed, end = {"a.json": b'{"list": [{"a": 1}]}'}, {"a.json": b'{"list": [{"a": 1}, {"a": 2}]}'}
    task = load(write_task(tmp_path, [check], {"seed": seed, "end": end}, version=2), validate=False)
    assert not graded(task, tmp_path / "end")["passed"]
