"""Whatever an agent leaves is a named verdict, under a 1 GB memory cap, and the home stays as it was."""

import gzip
import json
import os
import resource
import sqlite3
import subprocess
import sys
import threading
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

import pytest

import reac
from tests.reference.test_rules import ROWS, database
from tests.support import reason, verifier_of, write_files, write_task

CHECKS = {
    "a.txt": {"kind": "lines_absent", "lines": ["x"], "format": "text"},
    "a.json": {"kind": "value_absent", "pointer": "/x", "format": "json"},
    "a.jsonc": {"kind": "value_absent", "pointer": "/x"},
    "a.jsonl": {"kind": "row_absent", "where": {"x": 1}},
    "a.toml": {"kind": "value_absent", "pointer": "/x"},
    "a.ini": {"kind": "value_absent", "pointer": "/groups/x", "format": "keyfile"},
    "a.xml": {"kind": "value_absent", "pointer": "/root/attributes/x", "format": "xml"},
    "a.zip": {"kind": "value_absent", "pointer": "/entries/[name=x]", "format": "zip"},
    "a.csv": {"kind": "row_absent", "where": {"x": 1}},
    "a.db": {"kind": "row_absent", "table": "t", "where": {"s": "x"}},
    "a.ods": {"kind": "cell_equals", "sheet": "S", "cell": "Z1", "value": None},
    "a.xlsx": {"kind": "cell_equals", "sheet": "S", "cell": "Z1", "value": None},
    "a.docx": {"kind": "text_absent", "pointer": "", "value": "x"},
    "a.pptx": {"kind": "text_absent", "pointer": "", "value": "x"},
    "any": {"kind": "value_absent", "pointer": "/x"},
}


@pytest.fixture(scope="module")
def verifier(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sabotage")
    checks = [{"id": name, "file": name, **check} for name, check in CHECKS.items()]
    reac.compile(write_task(folder, checks), folder / "out", target="verifier")
    return folder / "out" / "task" / "verify.py"


def listing(home):
    return {path: (path.lstat().st_size, path.lstat().st_mtime_ns) for path in home.rglob("*")}


def capped(verifier, home):
    """Each check's result by its file. The timeout only keeps a hang from stalling the suite."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    before = listing(home)
    command = [sys.executable, "-I", "-S", verifier, home, "--json"]
    done = subprocess.run(command, capture_output=True, preexec_fn=cap, timeout=120)
    assert (done.returncode, done.stderr) == (1, b"")
    assert listing(home) == before
    return {row["id"]: row for row in json.loads(done.stdout)["checks"]}


def sparse(size, start=b""):
    def make(path):
        path.write_bytes(start)
        os.truncate(path, size)

    return make


def repeated(piece, times, start=b"", end=b""):
    return lambda path: path.write_bytes(start + piece * times + end)


def zipped(**entries):
    def make(path):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, pieces in entries.items():
                with archive.open(name.replace("_", "."), "w") as entry:
                    entry.writelines(pieces)

    return make


def lying_zip(path):
    """An entry that unpacks to 100 MB and declares 10 bytes."""
    zipped(a_txt=[b"a" * 10**6] * 100)(path)
    path.write_bytes(path.read_bytes().replace((10**8).to_bytes(4, "little"), (10).to_bytes(4, "little")))


def link_out(path):
    path.symlink_to(write_files(path.parents[1], {"outside": "{}"}) / "outside")


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (os.mkfifo, "unreadable"),
        (os.mkdir, "unreadable"),
        (lambda path: path.symlink_to(path.name), "unreadable"),
        (lambda path: path.symlink_to("nowhere"), "unreadable"),
        (link_out, "unreadable"),
        (sparse(16 << 30), "limit"),
        (zlib.compress(b"noise") + b"\0\xff", "unreadable"),
    ],
    ids=["fifo", "folder", "link loop", "dangling link", "link out", "sparse", "noise"],
)
def test_in_place_of_every_format(make, expected, verifier, tmp_path):
    rows = capped(verifier, write_files(tmp_path / "home", dict.fromkeys(CHECKS, make)))
    assert {name: row["reason"] for name, row in rows.items()} == dict.fromkeys(CHECKS, expected)


ODS = (
    b'<o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0"'
    b' xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0"><o:body><o:spreadsheet><t:table t:name="S">'
    b'<t:table-row t:number-rows-repeated="1000000000">'
    b'<t:table-cell t:number-columns-repeated="9" o:value-type="float" o:value="1"/>'
    b"</t:table-row></t:table></o:spreadsheet></o:body></o:document-content>"
)
ENTITIES = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
ENDLESS = "WITH RECURSIVE c(s) AS (SELECT 1 UNION ALL SELECT s + 1 FROM c) SELECT s FROM c"
WIDE_NAMESPACE = b'<r xmlns:x="' + b"u" * 10**6 + b'" ' + b" ".join(b'x:a%d=""' % n for n in range(20_000)) + b"/>"

# The file, its content, the reason, and words of the description that name the cause.
CASES = {
    "deep JSON": ("a.json", repeated(b"[", 10**6), "limit", "200 levels"),
    "deep JSONC": ("a.jsonc", repeated(b"[", 10**6), "limit", "200 levels"),
    "deep JSON Lines": ("a.jsonl", repeated(b"[", 10**6), "limit", "200 levels"),
    "deep TOML": ("a.toml", repeated(b"[", 10**5, b"a = "), "limit", "200 levels"),
    "long TOML key": ("a.toml", repeated(b"a.", 10**6, end=b"a = 1"), "limit", "200 levels"),
    "deep XML": ("a.xml", repeated(b"<a>", 10**6), "limit", "200 levels"),
    "many arrays": ("a.json", repeated(b"[],", 3 * 10**6, b"[", b"0]"), "limit", "2,000,000"),
    "many lines": ("a.ini", repeated(b"\n", 60 << 20), "limit", "2,000,000"),
    "unclosed strings": ("a.jsonc", repeated(b'\\"/*', 10**6, b'"'), "unreadable", "not valid JSON"),
    "large JSON": ("a.json", sparse(65 << 20, b"{}"), "limit", "64 MiB"),
    "entities": ("a.xml", f'<!DOCTYPE r [<!ENTITY e0 "x">{ENTITIES}]><r>&e9;</r>', "unreadable", "DTD"),
    "wide namespace": ("a.xml", WIDE_NAMESPACE, "limit", "namespace"),
    "endless line": ("a.txt", sparse(1 << 30, b"a" * 10_000), "limit", "line over the limit"),
    "endless record": ("a.jsonl", sparse(1 << 30, b" " * 10_000), "limit", "line over the limit"),
    "wide CSV": ("a.csv", repeated(b"a,", 10**6), "limit", "columns"),
    "gzip bomb": ("any", lambda path: path.write_bytes(gzip.compress(b" " * 10**7) * 200), "limit", "64 MiB"),
    "zip bomb": ("a.zip", zipped(a_txt=[bytes(1 << 20)] * 513), "limit", "512 MiB unpacked"),
    "lying zip": ("a.zip", lying_zip, "unreadable", "checksum"),
    "repeated row": ("a.ods", zipped(content_xml=[ODS]), "limit", "limit"),
    "encrypted": ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "unreadable", "encrypted"),
    "costly column": ("a.db", database("CREATE TABLE t (a, s AS (hex(zeroblob(a))))"), "limit", "computed column"),
}


@pytest.mark.parametrize(("name", "content", "expected", "words"), CASES.values(), ids=CASES)
def test_past_a_limit(name, content, expected, words, verifier, tmp_path):
    row = capped(verifier, write_files(tmp_path, {name: content}))[name]
    assert row["reason"] == expected, row
    assert words in row["description"]


def test_an_endless_view_in_a_tables_place_is_no_table(tmp_path):
    check = {"id": "row", "kind": "row_present", "file": "a.db", "table": "t", "where": {"s": "x"}}
    reac.compile(write_task(tmp_path, [check]), tmp_path / "out", target="verifier")
    home = write_files(tmp_path / "home", {"a.db": database(f"CREATE VIEW t AS {ENDLESS}")})
    assert capped(tmp_path / "out/task/verify.py", home)["row"]["reason"] == "missing"


def test_a_fifo_in_a_logs_place(verifier, tmp_path):
    home = write_files(tmp_path, {"a.db": database(ROWS + "(1, 'a')"), "a.db-journal": os.mkfifo})
    assert capped(verifier, home)["a.db"]["reason"] == "unreadable"


def test_a_linked_folder_does_not_lead_out_of_the_home(tmp_path):
    loaded = reac.load(write_task(tmp_path, [{"kind": "file_absent", "file": "Docs/a"}]))
    write_files(tmp_path / "home2", {})
    home = write_files(tmp_path / "home", {"Docs": lambda path: path.symlink_to("../home2")})
    assert verifier_of(loaded)["grade"](home)["checks"][0]["reason"] == "unreadable"


@pytest.mark.parametrize("mode", ["WAL", "DELETE"])
def test_a_database_that_is_being_written_never_shows_an_uncommitted_row(mode, tmp_path):
    check = {"kind": "row_absent", "file": "a.db", "table": "t", "where": {"s": "x"}}
    grade = verifier_of(reac.load(write_task(tmp_path, [check])))["grade"]
    home = write_files(tmp_path / "home", {"a.db": database(f"PRAGMA journal_mode = {mode}; {ROWS} (1, 'a')")})
    stop = threading.Event()

    def write():
        with closing(sqlite3.connect(home / "a.db", isolation_level=None)) as connection:
            connection.execute("PRAGMA cache_size = 1")
            while not stop.wait(0.002):
                connection.execute("BEGIN")
                connection.executemany("INSERT INTO t VALUES (zeroblob(3000), 'x')", [()] * 30)
                connection.execute("UPDATE t SET s = 'y'")
                connection.execute("DELETE FROM t WHERE rowid > 1")
                connection.execute("COMMIT")

    writer = threading.Thread(target=write)
    writer.start()
    try:
        rows = [grade(home)["checks"][0] for _ in range(20)]
    finally:
        stop.set()
        writer.join()
    assert {row["reason"] for row in rows} <= {"ok", "unreadable"}
    assert grade(home)["passed"]


def test_a_file_that_can_be_listed_and_not_looked_at_is_not_taken_for_a_plain_one(tmp_path, monkeypatch):
    """Its path is too long. A folder that may be read and not entered does the same, but not to root."""
    check = {"kind": "unchanged", "except": [{"file": "**", "added": {"at_most": 3}}]}
    home = write_files(tmp_path / "home", {"kept.txt": "kept\n"})
    monkeypatch.chdir(home)
    while len(os.getcwd()) < 3900:
        os.mkdir("d" * 100)
        os.chdir("d" * 100)
    Path("f" * 250).write_text("hidden\n")
    assert reason(tmp_path, check, {}, {"seed": {"kept.txt": "kept\n"}}) == "changed"
