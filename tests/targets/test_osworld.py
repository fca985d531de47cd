"""What the OSWorld target writes and refuses. tests/integration runs it in OSWorld."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reac
from reac.targets.osworld.limits import folder_guards
from reac.targets.osworld.streaming import json_blocks
from tests.targets.folders import END, SEED, TODO, has_line, write_task

MILK = has_line("buy milk")
GUARD = {"kind": "unchanged", "except": [TODO]}
STOP = {"expect": "stop", "end": SEED, "checks": [{"kind": "unchanged"}]}


def build(task, **options):
    return reac.compile(task, task.parent / "build", target="osworld", **options)


def read(folder, path):
    return json.loads((folder / "build" / path).read_bytes())


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({**STOP, "expect": "clarify"}, "`clarify` cannot be graded"),
        ({"expect": "stop"}, "asks for a change"),
        ({"checks": [MILK, {"kind": "reply_matches", "match": {"contains": "a"}}], "reply": "a"}, "`reply_matches`"),
        ({"checks": [MILK, GUARD]}, "`unchanged` reads the whole home"),
        ({"checks": [MILK, {"kind": "file_count", "glob": "**/*.txt", "equals": 1}]}, "`file_count` reads the whole"),
        ({"home": "/home/username"}, "owns only /home/user"),
        ({"home": "C:\\Users\\me"}, "owns only /home/user"),
        ({"endpoints": {TODO: {"a": "/a"}}, "seed": None, "end": None}, "`endpoints` cannot be read"),
        ({"collect": [{"func": "wait_time", "args": {"seconds": 30}}] * 2}, "leaves `collect` 60 s"),
        ({"setup": [{"func": "start_proxy"}]}, "unknown function"),
        (
            {
                "checks": [{"kind": "value_equals", "file": "a.toml", "pointer": "/a", "value": 1}],
                "end": {"a.toml": "a = 1"},
            },
            "reads TOML",
        ),
    ],
)
def test_what_cannot_be_carried_is_refused(tmp_path, fields, message):
    with pytest.raises(reac.Refusal, match=message):
        build(write_task(tmp_path, **fields))
    assert not (tmp_path / "build").exists()


def test_a_seed_over_the_limit_is_refused(tmp_path):
    task = write_task(tmp_path)
    with open(task / "seed/video.mp4", "wb") as file:
        file.truncate(65 << 20)
    with pytest.raises(reac.Refusal, match="limit of 64 MiB"):
        build(task)


def test_the_index_and_the_rows_hold_every_wording_of_every_compile(tmp_path):
    prompt = 'Add "milk" {CLIENT_PASSWORD} é\u2028.'
    variants = [{"style": "odd", "prompt": prompt}]
    task = write_task(tmp_path, variants=variants, checks=[MILK, GUARD], owned_paths=["Documents"])
    assert build(task).warnings == ()
    [warning] = build(write_task(tmp_path, "refuse", **STOP), suite="other").warnings
    assert "checks are not run" in warning.message
    assert read(tmp_path, "index.json") == {"reac-tasks": ["add-milk", "add-milk--odd"], "other": ["refuse"]}
    refusing = read(tmp_path, "examples/other/refuse.json")
    assert (refusing["evaluator"], refusing["instruction"]) == ({"func": "infeasible"}, "Add buy milk to my list.")
    _, row = map(json.loads, (tmp_path / "build/nemo-gym/add-milk.jsonl").read_text().splitlines())
    example = read(tmp_path, "examples/reac-tasks/add-milk--odd.json")
    assert row["responses_create_params"] == {"input": [{"role": "user", "content": prompt}]}
    assert row["verifier_metadata"] == {"task_id": "add-milk--odd", "domain": "reac-tasks", "osworld_task": example}
    assert build(task, check=True).written == ()


def test_only_guards_that_can_hold_before_the_agent_are_tried_then(tmp_path):
    live = {"live/a.json": '{"a": 1}'}
    on_live = {"kind": "unchanged", "file": "live", "except": [{"file": "live/a.json", "pointer": "/b"}]}
    checks = [MILK, {"id": "rest", "file": "Documents", **GUARD}, {"kind": "same_as", "file": "Documents"}, on_live]
    collect = [{"func": "processes", "file": "live/a.json"}]
    task = write_task(tmp_path, seed=SEED | live, end=END | live, checks=checks, collect=collect)
    assert folder_guards(reac.load(task)) == ["rest"]


values = st.recursive(
    st.none() | st.text(), lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8
)


@given(st.lists(values, max_size=3), values, st.sampled_from(["", "  "]))
def test_streamed_json_is_the_same_value(array, other, indent):
    text = b"".join(json_blocks({"array": iter(array), "other": other}, indent))
    assert json.loads(text) == {"array": array, "other": other}
    assert (b"\n" in text) == bool(indent)
