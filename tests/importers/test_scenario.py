"""Scenario files: steps, paths, the evaluator, rewards and what files cannot decide."""

import json

import pytest

from reac.errors import ReacError, Refusal
from reac.importers.scenario.importing import import_scenario
from reac.reference.evaluate import evaluate
from reac.states.state import State
from reac.validate.loading import load
from tests.importers.apps import written
from tests.support import snapshot, write_files

LOG = "/var/app/events.log"


def teams(*names, log=LOG):
    return {"evaluator": "teams_scenarios", "scenarios": list(names), "telemetry_file": log}


def scenario(*items, **fields):
    start = [{"func": "close_all_windows", "args": None}, {"func": "delete_files", "args": {"paths": [LOG]}}]
    end = [{"func": "stop_capture"}, {"func": "get_evaluation_results", "args": {"evaluation": list(items)}}]
    base = {"instruction": "Sign in with hunter2.", "workflow": {"params": {"max_plan_versions": 6}}, "evaluation": {}}
    return base | {"environment": {"start": start, "end": end}} | fields


def exists(path, expected=True):
    return {"func": "file_exists", "args": {"path": path}, "expected_result": expected}


def reward(name, points, *conditions):
    return {"name": name, "points": points, "conditions": list(conditions)}


def run(place, content, encoding="utf-8", app="chat", **options):
    (place / app).mkdir(exist_ok=True)
    (place / app / "Case_1.json").write_text(json.dumps(content), encoding=encoding)
    return import_scenario(place / app / "Case_1.json", place / "out", **options)


def grade(place, files):
    home = write_files(place / "home", files)
    return evaluate(load(place / "out/case-1").task, State(home))


def log(*events):
    records = [{"data": {"Scenario": {"Name": name, "Step": step}}} for name, step in events]
    return {LOG[1:]: "\n".join(map(json.dumps, [{"data": {"Action": {"Scenario": "call"}}}, *records]))}


ON_SCREEN = reward("seen", 9, exists("/b"), {"func": "is_on_screen", "args": {"text": "x"}, "expected_result": True})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_scenario_keeps_its_instruction_budget_and_steps(tmp_path, encoding):
    assert run(tmp_path, scenario(teams("call")), encoding).diagnostics == ()
    task = written(tmp_path, "case-1")
    assert {key: value for key, value in task.items() if key != "checks"} == {
        "version": 2,
        "name": "case-1",
        "prompt": "Sign in with hunter2.",
        "home": "/",
        "budget": {"max_plan_versions": 6},
        "setup": [{"func": "close_all_windows"}, {"func": "delete_files", "args": {"paths": [LOG[1:]]}}],
        "teardown": [{"func": "stop_capture"}],
    }
    assert load(tmp_path / "out/case-1").warnings == ()


@pytest.mark.parametrize(
    ("events", "passed"),
    [
        ([("call", "stop"), ("mute", "stop")], True),
        ([("mute", "stop"), ("meet", "stop")], True),
        ([("call", "stop")], False),
        ([("call", "start"), ("mute", "stop")], False),
        ([("Call", "stop"), ("call_back", "stop"), ("mute", "stop")], False),
    ],
)
def test_an_item_wants_any_of_its_names_and_every_item_counts(tmp_path, events, passed):
    run(tmp_path, scenario(teams("call", "meet"), teams("mute")))
    assert grade(tmp_path, log(*events))["passed"] == passed


@pytest.mark.parametrize(
    ("files", "score"),
    [([], 0), (["Out/a.txt"], 0.25), (["Out/a.txt", "Out/b.txt"], 1), (["Out/a.txt", "Out/b.txt", "copy"], 0.75)],
)
def test_rewards_are_weighted_groups_on_a_windows_drive(tmp_path, files, score):
    first = reward("draft", 10, exists("c:\\Out\\a.txt"), exists("C:/x/../copy", False))
    run(tmp_path, scenario(rewards=[first, reward("final", 30, exists("C:\\Out\\b.txt"), exists("C:\\OUT\\B.TXT"))]))
    assert written(tmp_path, "case-1")["home"] == "C:\\"
    assert grade(tmp_path, dict.fromkeys(files, ""))["score"] == score


def test_a_reward_that_an_idle_agent_meets_is_a_guard(tmp_path):
    rewards = [reward("tidy", 50, exists("/junk", False)), reward("saved", 5, exists("/a"))]
    (warning,) = run(tmp_path, scenario(teams("call"), rewards=rewards)).diagnostics
    assert "is a guard" in warning.message
    # Each is added to the same home.
    additions = [{}, {"a": ""}, log(("call", "stop")), {"junk": ""}]
    assert [grade(tmp_path, files)["score"] for files in additions] == [0, 0.5, 1, 0]


def test_rewards_that_exclude_each_other_give_no_end_state(tmp_path):
    rewards = [reward("r", 1, exists("/a")), reward("r", 1, exists("/b"), exists("/a", False))]
    (warning,) = run(tmp_path, scenario(rewards=rewards)).diagnostics
    assert "no end state" in warning.message
    assert sorted(snapshot(tmp_path / "out/case-1")) == [".reac-import.json", "seed", "task.json"]


def test_the_flag_drops_whole_rewards_and_says_which(tmp_path):
    content = scenario({"func": "shell"}, rewards=[reward("saved", 1, exists("/a")), ON_SCREEN])
    result = run(tmp_path, content, drop_undecidable=True)
    assert result.dropped == ("an unnamed evaluator", 'reward "seen"')
    assert [check["id"] for check in written(tmp_path, "case-1")["checks"]] == ["saved"]
    with pytest.raises(Refusal, match="no grading"):
        run(tmp_path, scenario(rewards=[ON_SCREEN]), drop_undecidable=True)


def test_a_stale_log_and_an_unknown_key_are_warned_of(tmp_path):
    result = run(tmp_path, scenario(teams("call", log="/other.log"), reward=[]))
    assert [warning.fix for warning in result.diagnostics] == [
        "did you mean `rewards`?",
        "add a `delete_files` step to `start`",
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (scenario(rewards=[ON_SCREEN]), 'reward "seen": files cannot decide `is_on_screen`'),
        (scenario(), 'task "case-1" has no grading'),
        (scenario(teams()), "no log can pass"),
        (scenario({"evaluator": "teams_scenarios", "scenarios": ["a"]}), "lacks `telemetry_file`"),
        (scenario({"evaluator": "pixels"}), 'evaluator "pixels"'),
        (scenario(teams("a"), evaluation={"a": 1}), "top-level"),
        (scenario(teams("a", log="logs/a.log")), "absolute path"),
        (scenario(teams("a", log="\\\\server\\share\\a.log")), "absolute path"),
        (scenario(teams("a", log="C:\\a"), teams("a", log="D:\\a")), "one drive"),
        (scenario(rewards=[reward("r", 1, exists("/a", False))]), "does not validate"),
        (scenario(rewards=[reward("r", 0, exists("/a"))]), "no points"),
        (scenario(rewards=[reward("r", -1, exists("/a"))]), "from 0 to"),
        (scenario(environment={"start": [{"args": None}]}), "lacks `func`"),
        (scenario(teams("a"), instruction=["hunter2"]), "a string"),
        (scenario(teams("a"), instruction=" "), "blank"),
        ([], "an object"),
    ],
)
def test_a_refusal_names_its_cause_and_never_shows_the_instruction(tmp_path, content, words):
    with pytest.raises(Refusal) as refusal:
        run(tmp_path, content)
    assert words in str(refusal.value)
    assert "hunter2" not in repr(refusal.value.diagnostics)
    assert not (tmp_path / "out").exists()


def test_another_apps_file_of_the_same_name_needs_another_name(tmp_path):
    run(tmp_path, scenario(teams("call")))
    with pytest.raises(Refusal, match="imported from chat/Case_1.json"):
        run(tmp_path, scenario(teams("open")), app="mail")
    assert run(tmp_path, scenario(teams("open")), app="mail", name="mail-1").imported[0].name == "mail-1"
    with pytest.raises(ReacError, match="cannot name a task"):
        run(tmp_path, scenario(teams("open")), name="../up")
