import json
import os
import shutil
import tarfile

from reac import label, review
from reac.reviewing import comparing
from tests.cli.running import reac
from tests.grading.stores import SEED, SOLVED, write_home, write_task
from tests.reviewing import orders
from tests.reviewing.homes import names, reviewed, write_case

MILK = {"kind": "lines_present", "file": "todo.txt", "lines": ["buy milk"]}
TODO = {"seed": {"todo.txt": SEED}, "end": {"todo.txt": SOLVED}}


def test_failures_come_nearest_first_then_new_passes_then_the_rest(tmp_path):
    rollouts = {
        "idle": {"todo.txt": SEED},
        "right-1": {"todo.txt": SOLVED},
        "right-2": {"todo.txt": SOLVED.replace("\n", "\r\n"), "todo.txt~": "an editor's", ".cache/x": "x"},
        "careless": {"todo.txt": "buy milk\n"},
        "far": {"todo.txt": "a\nb\nc\nd\n"},
        "near": {"todo.txt": "eggs\nBuy milk\n"},
    }
    found = json.loads(reac("review", *write_case(tmp_path, [MILK], TODO, rollouts), "--json").stdout)
    assert [(group["rollouts"], group["passed"], group["new"], group["idle"]) for group in found["groups"]] == [
        (["near"], False, False, False),
        (["far"], False, False, False),
        (["careless"], True, True, False),
        (["right-1", "right-2"], True, False, False),
        (["idle"], False, False, True),
    ]
    assert found["groups"][0]["differences"] == [
        {"file": "todo.txt", "pointer": "/lines/1", "kind": "changed", "description": 'is "Buy milk", not "buy milk"'}
    ]
    assert len({group["id"] for group in found["groups"]}) == 5
    assert (found["rollouts"], found["passed"], found["failed"]) == (6, 3, 3)


def test_a_formula_that_was_filled_down_is_one_step_from_right(tmp_path):
    orders.write_home(tmp_path / "rollouts/two-empty", cells={"D8": None, "D9": None})
    orders.write_home(tmp_path / "rollouts/turned", total="=C{row}*B{row}")
    orders.write_home(tmp_path / "rollouts/crosses", total="x")
    found = review(orders.write_task(tmp_path / "task"), tmp_path / "rollouts", jobs=1)
    assert names(found) == ["turned", "two-empty", "crosses"]


def test_whole_files_differ_in_every_way(tmp_path):
    both = {"data.json": {"a": 1}, "blob": b"\0\1"}
    states = {name: {**files, **both} for name, files in TODO.items()}
    kinds = ["gone", "broken", "blob", "mode", "link", "pipe", "folder", "copy"]
    task, rollouts = write_case(tmp_path, [MILK], states, dict.fromkeys(kinds, states["end"]))
    for name in ("gone", "link", "pipe"):
        (rollouts / name / "data.json").unlink()
    (rollouts / "broken/data.json").write_text("{")
    (rollouts / "blob/blob").write_bytes(b"\0\2")
    (rollouts / "mode/blob").chmod(0o755)
    (rollouts / "link/data.json").symlink_to(task / "end/data.json")
    os.mkfifo(rollouts / "pipe/data.json")
    (rollouts / "folder/New").mkdir()
    shutil.copy(rollouts / "copy/blob", rollouts / "copy/blob-2")
    found = {group.rollouts[0]: str(*group.differences) for group in review(task, rollouts, jobs=1).groups}
    assert found == {
        "gone": "data.json is missing",
        "broken": "data.json is not valid JSON",
        "blob": "blob has other bytes",
        "mode": "blob is executable",
        "link": f"data.json is a link to {task}/end/data.json, not a file",
        "pipe": "data.json is something unreadable, not a file",
        "folder": "New is extra: an empty folder",
        "copy": "blob-2 is extra, with the bytes of blob",
    }


def test_equal_bytes_are_parsed_once(tmp_path, monkeypatch):
    parsed = []
    parse = comparing.parse

    def recording(state, source):
        parsed.append(state)
        return parse(state, source)

    monkeypatch.setattr(comparing, "parse", recording)
    rollouts = {f"r{number}": {"todo.txt": [SOLVED, SEED, "x\n"][number % 3]} for number in range(12)}
    assert len(reviewed(tmp_path, [MILK], TODO, rollouts).groups) == 3 and len(parsed) == 2


def test_a_label_marks_its_group_even_while_the_task_is_wrong_about_it(tmp_path):
    rollouts = {"a": {"todo.txt": "eggs\nBuy milk\n"}, "b": {"todo.txt": "buy milk\neggs\n"}}
    task, folder = write_case(tmp_path, [MILK], TODO, rollouts)
    before = review(task, folder, jobs=1).groups
    for name in rollouts:
        label(task, folder / name, "pass")
    after = review(task, folder, jobs=1).groups
    assert [(group.label, group.new) for group in before] == [(None, False), (None, True)]
    assert [(group.label, group.new) for group in after] == [("pass-a", False), ("pass-b", False)]
    assert [group.id for group in before] == [group.id for group in after]


def test_replies_are_grouped_by_their_numbers_and_outcomes_apart(tmp_path):
    check = {"kind": "reply_matches", "match": {"contains": "42"}}
    endings = {"a": "It is 42.", "b": "42, I think", "c": "It is 41.", "d": "41!", "e": "It is 7.", "f": None}
    home = {"todo.txt": SEED}
    task, rollouts = write_case(tmp_path, [check], {"seed": home, "end": home}, dict.fromkeys([*endings, "g"], home))
    (task / "end.reply.txt").write_text("There are 42.")
    for name, reply in endings.items():
        (rollouts / f"{name}.json").write_text(json.dumps({"reply": reply}))
    (rollouts / "g.json").write_text('{"reply": "42", "outcome": "stop"}')
    found = review(task, rollouts, jobs=1)
    assert names(found) == ["g", "c d", "e", "a b", "f"]
    assert [group.idle for group in found.groups] == [False] * 4 + [True]


def test_variants_tar_files_and_rollouts_that_cannot_be_graded(tmp_path):
    task = write_task(tmp_path / "task", variants=[{"style": "casual", "prompt": "milk pls"}])
    home = write_home(tmp_path / "rollouts/add-milk/a", SOLVED)
    (tmp_path / "rollouts/add-milk--casual").mkdir()
    with tarfile.open(tmp_path / "rollouts/add-milk--casual/a.tgz", "w:gz") as archive:
        archive.add(home, ".")
    (tmp_path / "rollouts/add-milk/b.tar").write_text("junk")
    found = review(task, tmp_path / "rollouts", jobs=1)
    assert names(found) == ["add-milk/a add-milk--casual/a"]
    assert [each.rollout for each in found.errors] == ["add-milk/b"] and found.rollouts == 3


def test_a_task_without_states_is_reviewed_with_a_warning(tmp_path):
    found = reviewed(tmp_path, [MILK], {}, {"a": TODO["end"], "b": TODO["end"], "c": TODO["seed"]})
    assert names(found) == ["c", "a b"] and "no end state" in found.warnings[0].message


def test_the_summary_shows_an_agents_text_as_text(tmp_path):
    rollouts = {"a\nPassed": {"todo.txt": SEED, "\x1b[2J": "x"}, os.fsdecode(b"caf\xe9"): TODO["end"]}
    printed = reac("review", *write_case(tmp_path, [MILK], TODO, rollouts)).stdout
    assert printed.startswith("case: 2 rollouts in 2 groups: 1 passed, 1 failed\n")
    assert "\x1b" not in printed
    assert "a\nPassed" not in printed
    assert "fails check-0" in printed


def test_wrong_use_is_explained(tmp_path):
    task = write_task(tmp_path / "task")
    (tmp_path / "empty").mkdir()
    for words, message in [
        ((task, tmp_path / "empty"), "holds no rollouts"),
        ((task, tmp_path / "nowhere"), "not a folder"),
        ((tmp_path, tmp_path), "one task at a time"),
        ((task, tmp_path, "--port", 80), "add --serve"),
    ]:
        done = reac("review", *words)
        assert done.exit_code == 2
        assert message in done.stderr
