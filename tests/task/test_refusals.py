"""What is refused with no state, and how it is told."""

import pytest

import reac
from tests.support import write_files, write_task

THERE = {"kind": "file_present", "file": "a"}
VALUE = {"kind": "value_equals", "file": "a.json", "pointer": "/a", "value": 1}
COUNT = {"kind": "line_count", "file": "a", "exact": "x", "equals": 1}


def refusal(path):
    with pytest.raises(reac.Refusal) as caught:
        reac.load(path)
    assert all(found.line and found.column and found.fix for found in caught.value.diagnostics)
    return caught.value


def group(check, depth):
    return group({"kind": "any_of", "checks": [check]}, depth - 1) if depth else check


@pytest.mark.parametrize(
    ("check", "words"),
    [
        ({**THERE, "kind": "line_present"}, "did you mean `lines_present`?"),
        ({**THERE, "fil": "a"}, 'unknown field "fil"'),
        ({"kind": "file_present"}, "`file` is missing"),
        ({"file": "a"}, "`kind` is missing"),
        ("a", "must be an object"),
        ({"kind": "cell_equals", "file": "a.csv", "cell": "b3", "value": 1}, "in capitals"),
        *[
            ({**THERE, "file": path}, "must be given from the home")
            for path in ("/a", "./a", "a/../b", "a//b", "a/", "a\\b", "~/a")
        ],
        ({**THERE, "file": "a\0"}, "no file name can"),
        ({"kind": "file_count", "glob": "a/*.{png,jpg}", "equals": 0}, "only `*` and `**` are special"),
        ({"kind": "file_count", "glob": "a/**.png", "equals": 0}, "a whole name"),
        ({"kind": "unchanged", "file": "a", "except": ["a/**"]}, "excepts everything"),
        ({**THERE, "id": "x" * 65}, "at most 64"),
        ({**THERE, "id": "expected-outcome"}, "reserved"),
        ({**THERE, "weight": 0}, "at least"),
        ({**THERE, "guard": True, "weight": 2}, "a guard earns nothing"),
        ({**THERE, "kind": "lines_present", "lines": []}, "at least 1"),
        ({**THERE, "kind": "lines_present", "lines": ["a", "a"]}, "twice"),
        ({**THERE, "kind": "lines_present", "lines": ["a\n"]}, "line break"),
        ({**COUNT, "contains": "x"}, "exactly one of `exact`"),
        ({**COUNT, "at_least": 1}, "exactly one of `equals`"),
        ({**COUNT, "equals": -1}, "at least 0"),
        ({**COUNT, "equals": True}, "a whole number"),
        ({**COUNT, "format": "json"}, "needs text"),
        ({**VALUE, "pointer": ""}, "the empty pointer"),
        ({**VALUE, "pointer": "a"}, 'write "/a"'),
        ({**VALUE, "pointer": "/a~"}, "~0 or ~1"),
        ({**VALUE, "format": "text"}, "reads as text"),
        ({**VALUE, "format": "keyfile", "pointer": "/group/a"}, "did you mean `groups`?"),
        ({**VALUE, "value": "2031-04-09T10:00"}, "looks like a time"),
        ({**VALUE, "value": "Fri Apr  9 10:00:00 2031"}, "looks like a time"),
        ({**VALUE, "value": "1", "tolerance": 1}, "needs a number"),
        ({**VALUE, "kind": "text_contains", "value": " ", "normalize_whitespace": True}, "empty `value`"),
        ({**VALUE, "kind": "text_equals", "pointer": "/root/name", "value": "a"}, "names no XML element"),
        ({**THERE, "kind": "member_count", "pointer": "", "matching": "name=a", "equals": 1}, "is no selector"),
        ({**THERE, "kind": "row_present", "table": "t", "where": {}}, "must not be empty"),
        ({**THERE, "kind": "row_absent", "table": "t", "where": {"at": "2031-04-09 10:00:00"}}, "looks like a time"),
        ({**THERE, "kind": "row_absent", "table": "t", "where": {"a": {"contians": "x"}}}, "did you mean `contains`?"),
        ({"kind": "reply_matches", "match": {"loose": True}}, "cannot fail"),
        ({"kind": "reply_matches", "match": {"contains": "!", "loose": True}}, "nothing to look for"),
        ({"kind": "cell_equals", "file": "a.xlsx", "cell": "A1", "value": 1}, "`sheet` is missing"),
        ({"kind": "unchanged", "file": "a"}, "needs the seed state"),
        ({"kind": "unchanged", "file": "a", "except": ["/**"]}, "cannot fail"),
        ({"kind": "same_as", "file": "a", "reference": "../a"}, "the task's folder"),
        (group(THERE, 4), "at most 3 deep"),
    ],
)
def test_a_bad_check(check, words, tmp_path):
    found = refusal(write_task(tmp_path, [check]))
    assert words in str(found)
    assert found.diagnostics[0].check == (check.get("id", "check-1") if isinstance(check, dict) else "check-1")


@pytest.mark.parametrize(
    ("checks", "fields", "words"),
    [
        ([], {}, "at least 1"),
        ([THERE] * 33, {}, "at most 32"),
        ([{"kind": "all_of", "checks": [THERE] * 130}] * 2, {}, "limit of 256"),
        ([{**THERE, "id": "check-2"}, THERE], {}, "used by another check"),
        *[([THERE], {"name": name}, "name") for name in ("smoke", "Add_Milk", "a\n", "")],
        ([THERE], {"prompt": " \n"}, "blank"),
        ([THERE], {"prompt": "REPLACE: this"}, "placeholder"),
        ([THERE], {"owned_paths": ["ab"]}, "outside the owned paths"),
        ([THERE], {"endpoints": {"state.json": {"todo": "/todo"}}}, "not among the files"),
        ([{"kind": "unchanged"}], {"app": "notes"}, "needs `owned_paths`"),
    ],
)
def test_a_bad_task(checks, fields, words, tmp_path):
    assert words in str(refusal(write_task(tmp_path, checks, **fields)))


TASK = """{
  "name": "a", "name": "b",
  "prompt": "Café",
  "checks": [
    {"id": "milk", "kind": "line_present", "file": "a"},
    {"kind": "value_equals", "file": "/a", "pointer": "/a", "value": NaN}
  ]
}"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_problem_is_told_at_once_with_its_place_however_the_file_was_saved(encoding, line_end, tmp_path):
    write_files(tmp_path, {"task.json": TASK.replace("\n", line_end).encode(encoding)})
    found = refusal(tmp_path).diagnostics
    assert [(d.line, d.column, d.check) for d in found] == [
        (2, 16, None),
        (5, 28, "milk"),
        (6, 38, "check-2"),
        (6, 70, "check-2"),
    ]
    assert str(found[1]).splitlines() == [
        f'{tmp_path / "task.json"}:5:28: error: check "milk": unknown kind "line_present"',
        '        {"id": "milk", "kind": "line_present", "file": "a"},',
        "                               ^",
        "    fix: did you mean `lines_present`?",
    ]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "the file is empty"),
        (b'{"name": "a",}', "not valid JSON"),
        (b"[]", "must be an object"),
        (b'{"prompt": "caf\xe9"}', "neither UTF-8"),
        (b'{"checks": [{"value": 1e999}]}', "not a finite number"),
        (b"[" * 100_000, "limit of 64 levels"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_task(data, words, tmp_path):
    assert words in str(refusal(write_files(tmp_path, {"task.json": data})))


def test_a_task_over_the_size_limit(tmp_path):
    with pytest.raises(reac.Refusal, match="4 MiB"):
        reac.load(write_task(tmp_path, [THERE], prompt="x" * (4 << 20)))


def test_a_time_is_allowed_when_the_check_says_so(tmp_path):
    check = {**VALUE, "value": "2031-04-09T10:00", "allow_volatile": True}
    assert reac.load(write_task(tmp_path, [check])).name == "task"
