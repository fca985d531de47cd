"""The language's rules, each with its right reason, in both evaluators."""

import gzip
import io
import os
import sqlite3
import zipfile
from contextlib import closing

import openpyxl
import pytest

from reac.validate.evaluating import evaluate
from reac.validate.loading import load
from tests.support import graded, reason, write_files, write_task


def database(script):
    def make(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.create_collation("APP", lambda a, b: (a > b) - (a < b))
            connection.executescript(script)

    return make


def archive(**entries):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as opened:
        for name, content in entries.items():
            opened.writestr(name, content)
    return data.getvalue()


def workbook(*rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def check(kind, **fields):
    return {"kind": kind, **{name.rstrip("_"): value for name, value in fields.items()}}


def value(pointer, wanted, **fields):
    return check("value_equals", pointer=pointer, value=wanted, **fields)


def row(kind="row_present", **where):
    return check(kind, table="t", where=where)


MILK, NO_MILK = check("lines_present", lines=["milk"]), check("lines_absent", lines=["milk"])
TABLE = database(
    "CREATE TABLE t (n INTEGER, s TEXT COLLATE NOCASE, x); CREATE INDEX i ON t (s COLLATE APP);"
    "INSERT INTO t VALUES (1, 'Milk', x'00ff'), (9007199254740993, '1', NULL), "
    "(2, 'b', 9e999), (3, 'c', CAST(x'ff' AS TEXT));"
)
XML = (
    '<r xmlns:t="u"><t:p id="a">one <b>two</b> three</t:p><t:p id="b"><n> Al  B </n></t:p><k CH="x"><k CH="y"/></k></r>'
)
PEOPLE = {"p": [{"id": 1, "name": "Al"}, {"id": 2, "name": "Bo"}, {"id": 3, "name": "Bo"}]}
PRICES = 'Price list\n\nItem;Price;Code\nOats;2,49;007\n"Oil; cold";1.200,50;\n'
ABSENT = None

# The file's name and content, the check, and the reason.
RULES = [
    ("a.txt", "eggs\nmilk", MILK, "ok"),
    ("a.txt", "\ufeffmilk\r\neggs\r\n", MILK, "ok"),
    ("a.txt", "milk\r\n".encode("utf-16"), MILK, "ok"),
    ("a.txt", "milk\n".encode("utf-16-le"), NO_MILK, "unreadable"),
    ("a.txt", "oat milk\nmilk \n", MILK, "missing"),
    ("a.txt", "eggs\rmilk\x0beggs\u2028milk\n", NO_MILK, "ok"),
    ("a.txt", b"caf\xe9\n", NO_MILK, "unreadable"),
    ("a.txt", ABSENT, NO_MILK, "ok"),
    ("a.txt", "[x]\n", NO_MILK, "format"),
    ("a.txt", "[x]\n", {**NO_MILK, "format": "text"}, "ok"),
    ("a.txt.gz", gzip.compress(b"milk\n", mtime=0), MILK, "ok"),
    ("a.txt", "a\n\n", check("line_count", contains="", equals=2), "ok"),
    ("a.txt", "a a\nb\n" * 100, check("line_count", contains="a", equals=100), "ok"),
    ("a.txt", "Milk!\nmilk\n", check("line_count", match={"equals": "MILK", "loose": True}, at_most=1), "count"),
    ("a.txt", b"\0", check("file_present"), "ok"),
    ("a.txt", "", check("file_absent"), "present"),
    ("a.txt", os.mkdir, check("file_absent"), "unreadable"),
    ("a.txt", os.mkdir, check("folder_present"), "ok"),
    ("a.txt", "abc", check("file_size", equals=3), "ok"),
    ("a.txt", ABSENT, check("file_size", at_most=3), "missing"),
    ("a.csv", ABSENT, check("row_absent", where={"a": 1}), "ok"),
    ("a.xlsx", ABSENT, check("row_count", table="S", equals=0), "ok"),
    ("a.xlsx", workbook(["a"]), check("row_count", table="S", equals=0), "missing"),
    ("a.zip", archive(a="<r><cut"), check("value_absent", pointer="/entries/0/view/root/attributes/x"), "format"),
    ("a.zip", archive(a="x"), check("value_absent", pointer="/entries/0/view/lines/1"), "ok"),
    ("a.json", {"a": 1.0}, value("/a", 1), "ok"),
    ("a.json", {"a": True}, value("/a", 1), "differs"),
    ("a.json", {"a": [{"b": 0}]}, value("/a", [{"b": False}]), "differs"),
    ("a.json", {"a": "1"}, value("/a", 1), "differs"),
    ("a.json", {"a": "1.10"}, value("/a", 1, tolerance=0.1), "ok"),
    ("a.json", {"a": 2**53 + 1}, value("/a", 2**53), "differs"),
    ("a.json", '{"a": 1, "b": ' + "9" * 5000 + "}", value("/a", 1), "ok"),
    ("a.json", {"a": None}, check("value_absent", pointer="/a"), "present"),
    ("a.json", {"a": [5, 6]}, check("value_absent", pointer="/a/01"), "ok"),
    ("a.json", {"a/b": {"~": 1}}, value("/a~1b/~0", 1), "ok"),
    ("a.json", '{"a": 1,}', check("value_absent", pointer="/b"), "format"),
    ("a.json", '{"a": NaN}', check("value_absent", pointer="/b", format="json"), "unreadable"),
    ("a.json", ABSENT, check("value_absent", pointer="/a/[id=1]/b"), "ok"),
    ("a.json", ABSENT, check("value_matches", pointer="/a", match={"empty": True}), "missing"),
    ("a.json", ABSENT, check("member_count", pointer="", equals=0), "missing"),
    ("a.json", PEOPLE, value("/p/[name=Al]/id", 1), "ok"),
    ("a.json", PEOPLE, value("/p/[name=Bo]/id", 2), "ambiguous"),
    ("a.json", PEOPLE, value("/p/[name=Bo][id!=2][id:=3]/id", 3), "ok"),
    ("a.json", PEOPLE, check("value_absent", pointer="/p/[id=1]"), "ok"),
    ("a.json", PEOPLE, check("value_absent", pointer="/p/[name=Cy]/id"), "missing"),
    ("a.json", {"[a=b]": 1}, value("/[a=b]", 1), "ok"),
    ("a.json", PEOPLE, check("member_count", pointer="/p", matching="[name=Bo]", equals=2), "ok"),
    ("a.json", PEOPLE, check("row_count", pointer="/p", where={"id": {"above": 1}}, equals=2), "ok"),
    ("a.json", PEOPLE, check("row_absent", where={"id": 9}), "format"),
    ("a.json", PEOPLE, row("row_absent", id=9), "unreadable"),
    (
        "a.json",
        {"root": {"name": "r", "attributes": {}, "children": []}},
        check("text_equals", pointer="/root", value=""),
        "format",
    ),
    (".vscode/settings.json", '{/* a */ "u": "x//y", // b\n "l": [1,],}', value("/u", "x//y"), "ok"),
    ("a.jsonc", "[,]", check("value_absent", pointer="/0"), "unreadable"),
    ("a.jsonl", '{"d": null}\n\n{"d": {"n": "x"}}\r\n', check("row_count", where={"/d/n": "x"}, equals=1), "ok"),
    ("a.jsonl", '{"n": "x"}\n{"n', check("row_present", where={"n": "x"}), "unreadable"),
    ("a.toml", "[a]\nday = 2031-04-09\n", value("/a/day", "2031-04-09"), "ok"),
    ("a.ini", "; c\n[A]\n k = v ; w \n[B]\n[A]\nj=1\n", value("/groups/A", {"k": "v ; w", "j": "1"}), "ok"),
    ("a.ini", "[A]\nk=v\nstray\n", check("value_absent", pointer="/groups/A/x"), "format"),
    ("a.ini", "", check("value_absent", pointer="/groups/A/x", format="keyfile"), "unreadable"),
    ("a.ini", "[A]\r\nk=é\r\n".encode("utf-16"), value("/groups/A/k", "é"), "ok"),
    ("a.xml", XML, check("text_equals", pointer="/root/children/[name=t:p][@id=a]", value="one two three"), "ok"),
    ("a.xml", XML, value("/root/children/[>n=Al B]/attributes/id", "b"), "ok"),
    ("a.xml", XML, value("/root/attributes/xmlns:t", "u"), "ok"),
    ("a.xml", XML, check("text_equals", pointer="/root/children/2", value="xy", text_attribute="CH"), "ok"),
    ("a.xml", XML, check("text_contains", pointer="/root", value="Al\nB", normalize_whitespace=True), "ok"),
    ("a.xml", XML, check("text_absent", pointer="/root", value="e two t"), "differs"),
    ("a.xml", "<r>a<![CDATA[<]]><!-- c -->b</r>", value("/root/children", ["a", "<", "b"]), "ok"),
    ("a.xml", "<x:r/>", check("value_absent", pointer="/root/children/0", format="xml"), "unreadable"),
    ("a.zip", archive(a='{"k": 1}'), value("/entries/[name=a]/view/k", 1), "ok"),
    ("a.zip", archive(a=b"\0"), check("value_absent", pointer="/entries/[name=a]/view/k"), "unreadable"),
    ("a.db", TABLE, row(n=1.0, s="Milk", x={"blob_hex": "00ff"}), "ok"),
    ("a.db", TABLE, row(s="milk"), "missing"),
    ("a.db", TABLE, row(n="1"), "missing"),
    ("a.db", TABLE, row(n=True), "missing"),
    ("a.db", TABLE, row(s=1), "missing"),
    ("a.db", TABLE, row(n={"integer": "9007199254740993"}, x=None), "ok"),
    ("a.db", TABLE, row(x={"text": "\ufffd", "bytes_hex": "ff"}), "ok"),
    ("a.db", TABLE, row(x="Infinity"), "ok"),
    ("a.db", TABLE, row("row_absent", N=1), "ok"),
    ("a.db", TABLE, row("row_absent", rowid=1), "ok"),
    ("a.db", TABLE, value("/tables/t/rows/1/0", {"integer": "9007199254740993"}), "ok"),
    ("a.db", TABLE, value("/tables/t/rows/[s=Milk]/n", 1), "ok"),
    ("a.db", database("CREATE TABLE u (a)"), row("row_absent", a=1), "ok"),
    ("a.db", database("CREATE TABLE t (a, b AS (a + 1)); INSERT INTO t VALUES (1)"), row(b=2), "ok"),
    ("a.db", "", row("row_absent", a=1), "unreadable"),
    ("a.csv", PRICES, check("row_present", where={"Item": "Oats", "Price": 2.49, "Code": "007"}), "ok"),
    ("a.csv", PRICES, check("row_present", where={"Price": "2,49"}), "ok"),
    ("a.csv", PRICES, check("row_present", where={"Code": 7}), "missing"),
    ("a.csv", PRICES, check("row_present", where={"Price": 1200.5, "Code": None}), "ok"),
    ("a.csv", PRICES, check("row_absent", where={"price": 1}), "missing"),
    ("a.csv", PRICES, check("cell_equals", cell="B4", value=2.49), "ok"),
    ("a.csv", "a;b\nx;1,234\n", check("row_absent", where={"b": 1234}), "ambiguous"),
    ("a.csv", "a\tb\ré\t2\r".encode("cp1252"), check("row_present", where={"a": "é", "b": 2}), "ok"),
    ("a.csv", "a,b\nмолоко,2\n".encode("cp1251"), check("row_absent", where={"a": "молоко"}), "unreadable"),
    ("a.csv", 'a,b\n"x,2\n', check("row_absent", where={"a": "x"}), "unreadable"),
    ("a.xlsx", workbook(["Title"], [], ["a", "b"], ["x", 2]), check("row_count", table="Sheet", equals=1), "ok"),
    ("a.xlsx", workbook(["=1+1"]), check("cell_equals", sheet="Sheet", cell="A1", value=None), "missing"),
    (
        "a.xlsx",
        workbook(["=SUM(B1:B2)"]),
        check("cell_equals", sheet="Sheet", cell="A1", formula="sum($B$1: B2)"),
        "ok",
    ),
    ("a.xlsx", workbook([1]), check("cell_equals", sheet="Sheet", cell="B1", value=None), "ok"),
    ("a.xlsx", workbook([1]), check("cell_equals", sheet="Other", cell="B1", value=None), "missing"),
    ("a.xlsx", "a,b\n", check("cell_equals", sheet="Sheet", cell="C1", value=None), "unreadable"),
]


@pytest.mark.parametrize(("name", "content", "written", "expected"), RULES, ids=range(len(RULES)))
def test_rule(name, content, written, expected, tmp_path):
    assert reason(tmp_path, {**written, "file": name}, {} if content is ABSENT else {name: content}) == expected


def loose(text):
    return {"equals": text, "loose": True}


MATCHES = [
    ("its HERE thanks!", loose("It's here, thanks"), True),
    ("Refund 9.750", loose("refund 9.75"), True),
    ("Refund 975", loose("refund 9.75"), False),
    ("Refund -9.75", loose("refund 9.75"), False),
    ("$1200", loose("$1,200.00"), True),
    ("130", loose("1:30"), False),
    ("5", loose("5%"), False),
    ("👎", loose("👍"), False),
    ("It cost $500.00.", {"has_number": 500}, True),
    ("1,500 or -500 or 500.5", {"has_number": 500}, False),
    (" mira ,OTTO,", {"equals": ["Otto", "Mira"], "as_set": True, "ignore_case": True}, True),
    ("Mira, Otto, Otto", {"equals": ["Otto", "Mira"], "as_set": True}, False),
    ("fill:#ff880000", {"contains": "fill:#ff8800", "as_set": ";"}, False),
    ("ERROR", {"not": {"contains": "error"}, "ignore_case": True}, False),
    ("b a", {"contains_in_order": ["a", "b"]}, False),
    ("\n a: \r  b\t\n", {"equals": "a:\n  b", "trim_lines": True}, True),
    ("Ghent, Belgium", {"equals": "Ghent, Flanders", "before": ","}, True),
    ([51.0, 3.7], {"equals": [51.08, 3.7], "within_km": 10}, True),
    ([51.0, 3.7], {"equals": [51.1, 3.7], "within_km": 10}, False),
    ("1", {"equals": True, "as_boolean": True}, True),
    (True, {"at_least": 0}, False),
    (0, {"empty": True}, False),
    ({"a": ""}, {"equals": {"b": None}, "empty_is_absent": True}, True),
    ("order 7", {"value_at": "/other", "prefix": "order "}, True),
    (3.5, {"value_at": "/other", "times": 0.5}, True),
    (4, {"value_at": "/other", "times": 0.5, "relative_tolerance": 0.1}, False),
    (0, {"value_at": "/none", "times": 0}, False),
    (2, {"one_of": [1, 3]}, False),
]


@pytest.mark.parametrize(("found", "match", "expected"), MATCHES, ids=range(len(MATCHES)))
def test_matcher(found, match, expected, tmp_path):
    written = check("value_matches", file="a.json", pointer="/v", match=match)
    assert reason(tmp_path, written, {"a.json": {"v": found, "other": "7"}}) == ("ok" if expected else "differs")


def adding(**fields):
    return {"except": [{"pointer": "/lines", **fields}]}


ROWS = "CREATE TABLE t (id, s); INSERT INTO t VALUES "
SVG = '<svg xmlns="s"><g a="1" b="2">x</g></svg>'

# The file's name, its content in the seed and in the home, the rules, and whether it counts as unchanged.
COMPARISONS = [
    ("a.txt", "é\nb\n", "\ufeffe\u0301\r\nb", {}, True),
    ("a.txt", "a\nb\n", "b\na\n", {}, False),
    ("a.txt", "a\nb\n", "b\na\n", {"unordered": ["/lines"]}, True),
    ("a.txt", "a\n\nb\n\n", "a\n\n\nb\n\n", adding(added=1), True),
    ("a.txt", "a\n", "a\n", adding(added=1), False),
    ("a.txt", "a\n", "a\nm\nm\n", adding(added=1), False),
    ("a.txt", "a\nb\n", "a\nm\n", adding(added=1), False),
    ("a.txt", "a\nb\n", "a\nm\n", adding(added=1, removed=1), True),
    ("a.txt", "a\n", "m\na\n", adding(added=1, at=-1), False),
    ("a.txt", "a\n", "a\na\n", adding(added=1, at=0), True),
    ("a.txt", "a\n", "a\nx\n", adding(added={"at_most": 1}, match="m"), False),
    ("a.json", {"a": 5, "b": 1}, '{"b": 1, "a": 5.0}', {}, True),
    ("a.json", {"a": 1}, {"a": True}, {}, False),
    ("a.json", {"a": 1}, {"a": 1, "win_x": 2}, {"except": ["/win_*"]}, True),
    ("a.json", {"a": {"t": 1, "u": 1}}, {"a": {"t": 2, "u": 2}}, {"except": ["/**/t"]}, False),
    (
        "a.json",
        [1.0, 1.2],
        [1.1, 0.9],
        {"unordered": [""], "compare": [{"pointer": "", "match": {"tolerance": 0.15}}]},
        True,
    ),
    ("a.json", {"n": 1}, {"n": 1}, {"compare": [{"pointer": "/n", "match": {"above": 1}}]}, False),
    ("a.csv", "a;b\nx;3,20\n", '"a";"b"\r\n"x";3,2\r\n\r\n', {}, True),
    ("a.csv", "a;b\nx;3\n", "a,b\nx,3\n", {}, False),
    ("a.csv", "a;b\nx;007\n", "a;b\nx;7\n", {}, False),
    ("a.svg", SVG, "<n:svg xmlns:n='s'>\n<n:g b='2' a='1'><![CDATA[x]]></n:g></n:svg>", {}, True),
    ("a.svg", SVG, SVG.replace('"s"', '"other"'), {}, False),
    ("a.db", database(ROWS + "(1, 'a'), (2, 'b')"), database(ROWS + "(2, 'b'), (1, 'a')"), {}, True),
    ("a.db", database(ROWS + "(1, 'a')"), database(ROWS + "(7, 'a')"), {"except": ["/tables/t/rows/*/id"]}, True),
    ("a.db", database(ROWS + "(1, 'a')"), database(ROWS + "(1, 'a'), (1, 'a')"), {}, False),
    ("a.zip", archive(a="1", b="x\n"), archive(b="x\r\n", a="1"), {}, True),
    ("a.png", b"\0a", b"\0b", {}, False),
    ("a.md", "# Plan\n[x]\n", "[x]\n", {}, False),
    ("a.service", "[s]\nEnv=a\nEnv=b\n", "[s]\nEnv=b\n", {}, False),
    ("a.ini", "[s]\na=1\nb=2\n", "[s]\nb = 2\na = 1\n", {}, True),
]


@pytest.mark.parametrize(("name", "before", "after", "rules", "is_same"), COMPARISONS, ids=range(len(COMPARISONS)))
def test_unchanged(name, before, after, rules, is_same, tmp_path):
    found = reason(tmp_path, {"kind": "unchanged", "file": name, **rules}, {name: after}, {"seed": {name: before}})
    assert found == ("ok" if is_same else "changed")


SEED = {"Docs/a.txt": "a\n", "Docs/b.bin": b"\0"}
CLUTTER = ("Docs/.~lock.a.txt#", "Docs/a.txt~", "Docs/a.txt.bak", ".cache/x", ".local/share/Trash/files/x")


@pytest.mark.parametrize(
    ("files", "excepted", "expected"),
    [
        ({**SEED, **dict.fromkeys(CLUTTER, "x")}, [], "ok"),
        ({**SEED, "Docs/travel-journal": "x"}, [], "changed"),
        ({**SEED, "Docs-journal": "x"}, [], "changed"),
        ({**SEED, "c.pdf": os.mkfifo}, [{"file": "*.pdf", "added": 1}], "changed"),
        ({"Docs/a.txt": "a\n"}, [], "changed"),
        ({**SEED, "New/c.pdf": "x"}, [{"file": "**/*.pdf", "added": 1}], "ok"),
        ({**SEED, "c.pdf": "x", "d.pdf": "x"}, [{"file": "*.pdf", "added": 1}], "changed"),
        ({**SEED, "Logs/deep/x": "x"}, ["Logs"], "ok"),
        ({**SEED, "Docs/a.txt": os.mkfifo}, [], "unreadable"),
    ],
)
def test_unchanged_on_everything(files, excepted, expected, tmp_path):
    assert reason(tmp_path, {"kind": "unchanged", "except": excepted}, files, {"seed": SEED}) == expected


@pytest.mark.parametrize(
    ("seed", "home", "expected"),
    [
        ({"a": "1", "a.bak": "0"}, {"a.bak": "0"}, "ok"),
        ({"a.bak": "0"}, {"a": "0", "a.bak": "0"}, "ok"),
        ({"a.bak": "0"}, {"a": "0", "a.bak": "1"}, "changed"),
    ],
)
def test_a_backup_is_judged_alike_whether_its_file_comes_or_goes(seed, home, expected, tmp_path):
    assert reason(tmp_path, {"kind": "unchanged", "except": ["a"]}, home, {"seed": seed}) == expected


def test_a_log_of_one_record_may_gain_another(tmp_path):
    log = {"a.log": '{"n": 1}\n{"n": 2}\n'}
    written = check("unchanged", file="a.log", except_=[{"pointer": "", "added": 1}])
    assert reason(tmp_path, written, log, {"seed": {"a.log": '{"n": 1}\n'}, "end": log}) == "ok"


def test_a_group_of_unchanged_checks_is_a_guard(tmp_path):
    checks = [check("all_of", checks=[check("unchanged", file="a")]), check("file_present", file="b")]
    loaded = load(write_task(tmp_path / "task", checks, {"seed": {"a": "x"}}, scoring="weighted"))
    assert graded(loaded, write_files(tmp_path / "home", {"b": ""}))["score"] == 0


@pytest.mark.parametrize(
    "home", [{"a.db": database("CREATE TABLE u (a)")}, {"a.db": database("CREATE TABLE t (id)")}, {}]
)
def test_a_table_or_column_that_the_end_state_holds_must_stay(home, tmp_path):
    end = {"a.db": database(ROWS + "(1, 'a')")}
    assert reason(tmp_path, {**row("row_absent", s="b"), "file": "a.db"}, home, {"end": end}) == "missing"


@pytest.mark.parametrize(("content", "expected"), [("[x]\n", "ok"), (gzip.compress(b"[x]\n", mtime=0), "unreadable")])
def test_the_states_fix_how_a_file_is_read(content, expected, tmp_path):
    written = check("lines_present", file="a.txt", lines=["[x]"])
    assert reason(tmp_path, written, {"a.txt": content}, {"end": {"a.txt": "to do\n[x]\n"}}) == expected


@pytest.mark.parametrize(
    ("names", "options", "score"),
    [
        ("abg", {}, 1),
        ("ag", {}, 0.75),
        ("g", {}, 0),
        ("ab", {}, 0),
        ("abg", {"outcome": "stop"}, 0),
        ("abg", {"outcome": "auto", "reply": "CLARIFY: which?"}, 0),
    ],
)
def test_a_failed_guard_or_another_outcome_takes_away_partial_credit(names, options, score, tmp_path):
    checks = [
        check("file_present", file="a", weight=3),
        check("file_present", file="b"),
        check("file_present", file="g", guard=True),
    ]
    loaded = load(write_task(tmp_path / "task", checks, scoring="weighted"))
    result = graded(loaded, write_files(tmp_path / "home", dict.fromkeys(names, "")), **options)
    assert (result["score"], result["passed"]) == (score, score == 1)


def test_a_failure_names_the_place_in_a_packed_reference(tmp_path):
    rows = [{"id": number, "note": f"note {number}"} for number in range(3000)]
    loaded = load(write_task(tmp_path, [check("unchanged", file="a.json")], {"seed": {"a.json": rows}}), validate=False)
    rows[1234]["note"] = "lost"
    (found,) = graded(loaded, write_files(tmp_path / "home", {"a.json": rows}))["checks"]
    assert found["description"] == 'a.json differs from the seed: /1234/note is "lost", not "note 1234"'


@pytest.mark.parametrize(
    ("check", "said"),
    [
        ({"kind": "line_count", "format": "text", "contains": "s", "equals": 1}, 'has 1 line holding "s"'),
        ({"kind": "line_count", "format": "text", "contains": "e", "equals": 1}, 'has 2 lines holding "e"'),
        ({"kind": "row_absent", "format": "csv", "where": {"name": "Jess"}}, "has 1 row in"),
    ],
)
def test_one_of_a_thing_is_singular(check, said, tmp_path):
    loaded = load(write_task(tmp_path / "task", [{"file": "a.csv", **check}]))
    home = write_files(tmp_path / "home", {"a.csv": "name\nJess\n"})
    for result in (graded(loaded, home), evaluate(loaded, home)):
        assert said in result["checks"][0]["description"]


@pytest.mark.parametrize(("row", "wanted"), [("Dan,12", "ok"), ("Dan,12,,", "ok"), ("Dan,12,500", "changed")])
def test_an_added_csv_row_may_not_run_past_the_header(row, wanted, tmp_path):
    seed = "Name,Amount\nAnn,10\nBob,20\nCy,30\n"
    check = {"kind": "unchanged", "file": "a.csv", "except": [{"pointer": "/rows", "added": 1}]}
    assert reason(tmp_path, check, {"a.csv": f"{seed}{row}\n"}, {"seed": {"a.csv": seed}}) == wanted
