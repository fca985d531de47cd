import json

import pytest
import yaml

from reac.formats.documents import read_document
from reac.mutants.generating import wrong_states
from reac.mutants.work import EditedMeaning
from reac.reference.places import members
from reac.states.overlay import Overlay
from tests.auditing.homes import SMALL, database, example_of, make, names, weak_task
from tests.changes.homes import workbook


def mutants(folder, seed, end, prompt="Do it."):
    return list(wrong_states(example_of(make(folder, seed, end, []), prompt)))


def edited_files(folder):
    found = wrong_states(example_of(folder))
    return [each for mutant in found for each in mutant.files.values() if isinstance(each, EditedMeaning)]


def test_every_operator_builds_something(tmp_path):
    found = {m.operator for name in SMALL for m in wrong_states(example_of(weak_task(tmp_path / name, name)))}
    assert found >= {
        *("do-nothing", "partial", "wrong-value", "superstring", "wrong-type", "wrong-target", "duplicate", "shotgun"),
        *("inactive", "collateral", "over-delete", "wipe", "hollow", "corrupt", "wrong-order", "unsaved"),
        *("past-the-limit", "tamper"),
    }


def test_yaml_has_as_many_kinds_as_json(tmp_path):
    before = {"port": 80, "debug": False, "name": "web", "hosts": ["a.org", "b.org", "c.org"], "old": [{"id": 1}] * 2}
    after = {**before, "port": 8080, "debug": True, "name": "web shop", "hosts": ["c.org", "a.org", "d.org"]}
    in_json = mutants(tmp_path / "json", *({"a.json": json.dumps(each, indent=1)} for each in (before, after)))
    in_yaml = mutants(tmp_path / "yaml", *({"a.yaml": yaml.dump(each, sort_keys=False)} for each in (before, after)))
    assert len(names(in_json)) > 30
    assert names(in_yaml) >= names(in_json)


@pytest.mark.parametrize("name", ["line-changed", "json", "jsonl", "toml", "keyfile", "xml"])
def test_a_real_file_gives_each_edited_meaning(tmp_path, name):
    for edited in edited_files(weak_task(tmp_path, name)):
        if not edited.data():
            continue
        read = read_document(edited.data(), edited.source).view
        assert edited.source.meaning_of(read) == edited.source.meaning_of(edited.view())


def parts(node):
    yield from [node] if isinstance(node, dict) else []
    for _, member in members(node):
        yield from parts(member)


@pytest.mark.parametrize("name", ["docx-replace-name", "pptx-retitle-slide"])
def test_text_follows_runs(tmp_path, name):
    found = [part for edited in edited_files(weak_task(tmp_path, name)) for part in parts(edited.view())]
    paragraphs = [part for part in found if "runs" in part]
    assert paragraphs
    assert all(part.get("text", "") == "".join(run["text"] for run in part["runs"]) for part in paragraphs)


@pytest.mark.parametrize(
    ("path", "text", "kinds"),
    [
        ("a.desktop", "[A]\nx=%s\ny=2\n", {"inactive/commented", "inactive/overridden"}),
        ("a.toml", "x = %s\n", {"inactive/commented"}),
        ("prefs.js", 'user_pref("a.x", %s);\n', {"inactive/commented", "inactive/overridden"}),
        ("a.json", '{\n"x": %s\n}', set()),
    ],
)
def test_a_setting_is_disabled_in_the_ways_that_its_syntax_has(tmp_path, path, text, kinds):
    found = mutants(tmp_path, {path: text % 1}, {path: text % 5})
    assert {name for name in names(found) if name.startswith("inactive")} == kinds


def test_a_copy_of_a_row_is_one_that_the_database_would_take(tmp_path):
    table = "CREATE TABLE t (id INTEGER PRIMARY KEY, name TEXT UNIQUE, town); INSERT INTO t VALUES (1, 'a', 'Hull')"
    found = mutants(tmp_path, {"a.db": database(table)}, {"a.db": database(table + ", (2, 'b', 'York')")})
    (twice,) = [mutant for mutant in found if mutant.name == "duplicate"]
    assert twice.files["a.db"].tree["tables"]["t"]["rows"][2] == {"id": 3, "name": "b (2)", "town": "York"}


def test_what_is_wrong_under_any_reading_is_marked(tmp_path):
    others = {"notes.txt": "keep\n", ".config/app/state": "1\n"}
    seed, end = ({"a.xlsx": workbook([["n"], [2], [3], row]), **others} for row in ([], [5]))
    certain = {mutant.id for mutant in mutants(tmp_path, seed, end) if mutant.is_certain}
    answer = "a.xlsx:/sheets/[name=Sheet]/cells/A4/value"
    assert {"do-nothing/saved", "wipe/zero-bytes:a.xlsx", "collateral/deleted:notes.txt"} <= certain
    assert f"wrong-value/junk:{answer}" in certain
    assert not {f"wrong-value/digit:{answer}", "collateral/deleted:.config/app/state"} & certain


def test_the_values_of_an_inserted_row_are_mutated_among_those_that_shifted(tmp_path):
    rows = [[f"item {n}", n, 2 * n] for n in range(30)]
    found = mutants(tmp_path, {"a.xlsx": workbook(rows)}, {"a.xlsx": workbook([*rows[:9], ["new", 70, 80], *rows[9:]])})
    assert {"A10", "B10", "C10"} <= {mutant.path[-2] for mutant in found if mutant.operator == "wrong-value"}


def test_a_sort_is_broken_only_between_rows_that_do_not_tie(tmp_path):
    before, after = "n,v\nd,3\nb,1\nc,2\na,2\n", "n,v\nb,1\nc,2\na,2\nd,3\n"
    example = example_of(make(tmp_path, {"a.csv": before}, {"a.csv": after}, []))
    swaps = [mutant for mutant in wrong_states(example) if mutant.name == "wrong-order/swapped"]
    orders = [Overlay(example.end, mutant.files).data("a.csv").decode()[4::4] for mutant in swaps]
    assert orders == ["cbad", "bcda"]


def test_a_large_file_gets_few_mutants(tmp_path):
    def count(rows):
        before = "n,v\n" + "".join(f"item {n},{n}\n" for n in range(rows))
        found = mutants(tmp_path / str(rows), {"a.csv": before}, {"a.csv": before.replace("3,3\n", "3,77\n", 1)})
        assert "collateral/deleted" in names(found)
        return len(found)

    assert count(2600) < count(20)
