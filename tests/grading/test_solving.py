"""Reruns and odd output, with a stand-in that prints what agent-env prints. The real one is in tests/integration."""

import json
import sys
from pathlib import Path

import pytest

from reac.errors import ReacError
from reac.grading.report import report
from reac.grading.solving import solve_rate
from reac.runtime.harness import agent_env_rows
from reac.targets.compiling import compile
from tests.cli.running import reac
from tests.grading.stores import plain_row, read_rows, write_task

STAND_IN = """
import json, pathlib, sys

script = pathlib.Path(__file__).with_name("script.json")
state = json.loads(script.read_text())
if sys.argv[1] == "task":
    sys.exit(print("Status: completed\\nContext:", json.dumps({"metadata": {"verifications": state["kept"]}})))
state["calls"].append(sys.argv[1:])
script.write_text(json.dumps(state))
outcome = state["outcomes"][len(state["calls"]) - 1]
if outcome.startswith("Error"):
    sys.exit(outcome)
print(f"\\nTasks:\\n  tasks/{sys.argv[4]}.json v1: {outcome}, 0.9s, instance @local/a b/run-{len(state['calls'])}")
sys.exit(outcome.startswith("failed"))
"""
PASSED, MISSED = "passed (check: 1)", "scored below 1 (check: 0.25)"
FAILED = "failed at step 'task': RuntimeError: it said\n  tasks/add-milk.json v1: passed (check: 1)"


@pytest.fixture
def bundle(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_task(tmp_path / "task", variants=[{"style": "very_short", "prompt": "milk"}])
    compile(["task"], "build")
    return tmp_path / "build"


@pytest.fixture
def agent_env(bundle, tmp_path, monkeypatch):
    """Set what each run ends in, and the verifications that are kept. Returns a reader of the calls made."""
    program, script = tmp_path / "agent-env", tmp_path / "script.json"
    program.write_text(f"#!{sys.executable} -IS\n{STAND_IN}")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))

    def play(*outcomes, kept=None):
        script.write_text(json.dumps({"outcomes": outcomes, "kept": kept, "calls": []}))
        return lambda: json.loads(script.read_text())["calls"]

    return play


def test_a_failed_run_is_run_again_and_not_counted(bundle, agent_env):
    calls = agent_env(FAILED, FAILED, PASSED, FAILED, MISSED, PASSED)
    result = reac("solve-rate", "build", "--task", "add-milk", "--", "--model", "a b")
    assert result.exit_code == 0
    assert "2 of 3 passed (95% interval 21% to 94%), and 3 did not finish" in result.stdout
    assert calls() == [["run", str(bundle), "--task", "add-milk", "--model", "a b"]] * 6
    assert "kept no results of checks" in result.stderr
    overall = report("solve-rate-add-milk.jsonl").files[0].overall
    assert (overall.passed, overall.graded, overall.errors, overall.mean_score) == (2, 3, 3, 0.75)


def test_reruns_are_bounded(agent_env):
    calls = agent_env(PASSED, *[FAILED] * 9)
    result = reac("solve-rate", "build", "--task", "add-milk", "--retries", 1, "--json")
    assert (result.exit_code, len(calls()), json.loads(result.stdout)["graded"]) == (2, 3, 1)


def test_a_weighted_apps_rows_become_the_verifiers_again(bundle, agent_env):
    result = plain_row("run-1", False, score=1 / 3)
    agent_env(MISSED, kept={"add-milk": {"score": 1 / 3, "results": agent_env_rows(result, True)}})
    (row,) = read_rows(Path(solve_rate(bundle, "add-milk--very-short", k=1).output))
    assert {key: row[key] for key in result} == result
    assert (row["wording"], row["style"]) == ("add-milk--very-short", "very_short")


def test_an_aggregate_gives_the_score_and_its_parts_the_checks(bundle, agent_env):
    kept = {
        "files": {"score": 0, "results": [{"id": "a", "result": False, "justification": "exit=1; stderr=count: 2\n"}]},
        "reply": {"score": 1, "results": [{"id": "b", "result": True, "justification": "pattern matched"}]},
        "add-milk": {"score": 0.5, "source_verifier_ids": ["files", "reply"]},
    }
    agent_env(MISSED, kept=kept)
    (row,) = read_rows(Path(solve_rate(bundle, "add-milk", k=1).output))
    checks = [("a", False, "count", "2"), ("b", True, "ok", "pattern matched")]
    assert (row["score"], [tuple(check.values()) for check in row["checks"]]) == (0.5, checks)


def test_earlier_results_are_neither_lost_nor_mixed_in(bundle, agent_env):
    agent_env(*[PASSED] * 9)
    first, second = (solve_rate(bundle, "add-milk", k=1).output for _ in range(2))
    assert (first, second) == ("solve-rate-add-milk.jsonl", "solve-rate-add-milk-2.jsonl")
    assert solve_rate(bundle, "add-milk", first, k=1).graded == 1
    (bundle / "artifacts/add-milk-check/verify.py").write_text("# changed")
    with pytest.raises(ReacError, match="another verifier"):
        solve_rate(bundle, "add-milk", first)
    assert [row["rollout"] for row in read_rows(Path(first))] == ["run-1", "run-3"]


@pytest.mark.parametrize(
    ("outcome", "words", "message"),
    [
        ("Error: no agent named x", ["build", "--task", "add-milk"], "no agent named x"),
        ("unscored", ["build", "--task", "smoke"], "has no verifier"),
        (PASSED, ["build", "--task", "add-mlk"], "it has add-milk, "),
        (PASSED, ["task", "--task", "add-milk"], "not an agent-env bundle"),
        (PASSED, ["build", "--task", "add-milk", "--", "--keep"], "leave it out"),
    ],
)
def test_what_no_rerun_would_mend_is_an_error(agent_env, outcome, words, message):
    calls = agent_env(outcome)
    result = reac("solve-rate", *words)
    assert result.exit_code == 2
    assert message in result.stderr
    assert len(calls()) <= 1
    assert not list(Path().glob("*.jsonl"))
