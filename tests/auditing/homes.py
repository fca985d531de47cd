"""Task folders for the audit's tests: small changes in every format, each with a check that is too weak for it."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from reac.changes.files import diff_states
from reac.changes.grouping import changes_of
from reac.formats.zip.writer import zipped
from reac.mutants.example import Example
from reac.states.state import State

CASES = Path(__file__).parents[1] / "corpus" / "cases"
TODO = "Documents/todo.txt"
MILK = {"id": "milk", "kind": "lines_present", "file": TODO, "lines": ["buy milk"]}


def write_task(folder: Path, checks: list[Any], prompt: str = "Do it.", **fields: Any) -> Path:
    task = {"name": "task", "prompt": prompt, "checks": checks, **fields}
    (folder / "task.json").write_text(json.dumps(task, indent=2) + "\n")
    return folder


def write_state(folder: Path, files: dict[str, str | bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)


def make(folder: Path, seed: Any, end: Any, checks: list[Any], prompt: str = "Do it.", **fields: Any) -> Path:
    write_state(folder / "seed", seed)
    write_state(folder / "end", end)
    return write_task(folder, checks, prompt, **fields)


def add_milk(folder: Path, checks: list[Any] | None = None, **fields: Any) -> Path:
    before = "call Ann\npay rent\nwater plants\n"
    prompt = "Add buy milk to my to-do list in Mousepad and save it."
    return make(folder, {TODO: before}, {TODO: before + "buy milk\n"}, checks or [MILK], prompt, **fields)


def corpus_task(folder: Path, name: str, checks: list[Any]) -> Path:
    for state in ("seed", "end"):
        shutil.copytree(CASES / name / state, folder / state)
    return write_task(folder, checks, json.loads((CASES / name / "case.json").read_text())["prompt"])


def example_of(folder: Path, prompt: str = "Do it.") -> Example:
    """With every difference taken for work."""
    seed, end = State(folder / "seed"), State(folder / "end")
    diffs = diff_states(seed, end)
    return Example(seed, end, diffs, changes_of(diffs), prompt)


def names(findings: Any) -> set[str]:
    return {finding.id.partition(":")[0] for finding in findings}


def database(script: str) -> bytes:
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(script)
        return connection.serialize()


def value(pointer: str, wanted: Any) -> dict[str, Any]:
    return {"kind": "value_equals", "pointer": pointer, "value": wanted}


def text(wanted: str) -> dict[str, Any]:
    return {"kind": "text_contains", "pointer": "", "value": wanted}


_PEOPLE = "CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, town TEXT); CREATE TABLE tags (tag);"
_PEOPLE += "INSERT INTO people VALUES (1, 'Ann', 'Leeds'), (2, 'Bo', 'York'); INSERT INTO tags VALUES ('a'), ('b');"
_BOOKS = '<s xmlns:b="urn:b"><b:book id="a" lang="en"><t>Emma</t><lent/></b:book><b:book id="z"><t>%s</t></b:book></s>'
_LOG = '{"item": "tea", "n": 1}\n{"item": "jam", "n": 2}\n'

# The file, its content before and after (None if it is absent), and the weak check.
SMALL: dict[str, tuple[str, Any, Any, dict[str, Any]]] = {
    "line-removed": ("a.txt", "one\ntwo\nthree\n", "one\nthree\n", {"kind": "lines_absent", "lines": ["two"]}),
    "line-changed": (
        "a.txt",
        "x: 1\nhost: old\n",
        "x: 1\nhost: new\n",
        {"kind": "lines_present", "lines": ["host: new"]},
    ),
    "utf-16": (
        "a.txt",
        "one\r\n".encode("utf-16"),
        "one\r\ntwo".encode("utf-16"),
        {"kind": "lines_present", "lines": ["two"]},
    ),
    "text-created": ("a.txt", None, "Dear Ann\nsee you\n", {"kind": "file_present"}),
    "binary-created": ("a.png", None, b"\x89PNG\0\1\2\3", {"kind": "file_present"}),
    "json": (
        "a.json",
        '{"on": false, "size": 3, "tags": ["x"]}',
        '{"on": true, "size": 4, "tags": ["x"]}\n',
        value("/on", True),
    ),
    "json-sorted": (
        "a.json",
        '["pear", "apple", "fig", "kiwi"]',
        '["apple", "fig", "kiwi", "pear"]',
        value("/0", "apple"),
    ),
    "json-gzip": (
        "a.json.gz",
        gzip.compress(b'{"a": 1, "b": 2}'),
        gzip.compress(b'{"a": 5, "b": 2}\n'),
        value("/a", 5),
    ),
    "jsonc": ("a.jsonc", '{\n// c\n"a": 1,\n"b": 2,\n}', '{\n// c\n"a": 7,\n"b": 2,\n}', value("/a", 7)),
    "jsonl": ("a.jsonl", _LOG, _LOG + '{"item": "oats", "n": 3}\n', {"kind": "row_present", "where": {"item": "oats"}}),
    "toml": (
        "a.toml",
        'a = 1\n[t]\nb = "x"\nc = 2020-01-02\n',
        'a = 1\n[t]\nb = "yes please"\nc = 2020-01-02\n',
        value("/t/b", "yes please"),
    ),
    "keyfile": ("a.desktop", "[A]\nx=1\ny=2\n[B]\nx=1\n", "[A]\nx=5\ny=2\n[B]\nx=1\n", value("/groups/A/x", "5")),
    "csv-row-removed": (
        "a.csv",
        "n,v\na,1\nb,2\nc,3\n",
        "n,v\na,1\nc,3\n",
        {"kind": "row_absent", "where": {"n": "b"}},
    ),
    "xml": ("a.xml", _BOOKS % "Dune", _BOOKS % "Dune Messiah", {**text("Messiah"), "pointer": "/root"}),
    "sqlite-row-added": (
        "a.db",
        database(_PEOPLE),
        database(_PEOPLE + "INSERT INTO people VALUES (3, 'Cy', 'Hull');"),
        {"kind": "row_present", "table": "people", "where": {"name": "Cy"}},
    ),
    "sqlite-row-removed": (
        "a.db",
        database(_PEOPLE),
        database(_PEOPLE + "DELETE FROM people WHERE id = 2;"),
        {"kind": "row_absent", "table": "people", "where": {"name": "Bo"}},
    ),
    "zip": (
        "a.zip",
        zipped({"a.json": b'{"a": 1, "b": 2}', "b.txt": b"hi\n", "c.bin": b"\0\1"}),
        zipped({"a.json": b'{"a": 9, "b": 2}', "b.txt": b"hi\n", "c.bin": b"\0\1"}),
        value("/entries/[name=a.json]/view/a", 9),
    ),
}

WEAK_ON_CORPUS = {
    "abw-change-word": ("club-letter.abw", text("Thursday")),
    "gnumeric-update-cell": ("pantry.gnumeric", value("/sheets/0/cells/B4/value", 12)),
    "odt-heading-and-bold": ("minutes.odt", value("/paragraphs/[text=Next steps]/style", "Heading 2")),
    "docx-replace-name": ("quote.docx", text("Quillon Foods")),
    "pptx-retitle-slide": ("open-day.pptx", text("Autumn timetable")),
    "xlsx-new-sheet": ("sales.xlsx", value("/sheets/[name=Q3]/cells/A1/value", "Region")),
    "xlsx-total-formula": ("budget.xlsx", value("/sheets/0/cells/B8/value", 1276.34)),
    "files-move-rename-delete": ("Receipts/boiler-service.pdf", {"kind": "file_present"}),
}


def weak_task(folder: Path, name: str) -> Path:
    if name in WEAK_ON_CORPUS:
        path, check = WEAK_ON_CORPUS[name]
        return corpus_task(folder, name, [{**check, "file": f"Documents/{path}"}])
    path, before, after, check = SMALL[name]
    return make(folder, {} if before is None else {path: before}, {path: after}, [{**check, "file": path}])
