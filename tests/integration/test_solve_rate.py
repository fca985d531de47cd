"""`reac solve-rate` through the real agent-env."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from reac.grading.report import report
from reac.reference.evaluate import evaluate
from reac.targets.compiling import compile
from reac.validate.loading import load
from tests.grading.stores import read_rows, write_task
from tests.integration.agent_env_runner import AgentEnv, script_agent

pytestmark = pytest.mark.integration


def solve_rate(agent_env, bundle, *words):
    """The exit status, what was printed, and the results file."""
    command = [Path(sys.executable).with_name("reac"), "solve-rate", bundle, "--json", *words]
    done = subprocess.run(command, env=agent_env.environment, cwd=agent_env.scratch, capture_output=True, text=True)
    printed = json.loads(done.stdout)
    assert "output" in printed, done.stderr
    return done.returncode, printed, agent_env.scratch / printed["output"]


@pytest.mark.parametrize(("self_test", "state", "passes"), [("oracle", "end", 3), ("idle", "seed", 0)])
def test_the_self_tests(tmp_path, self_test, state, passes):
    compile(write_task(tmp_path / "task"), tmp_path / "my bundle")
    agent_env = AgentEnv(tmp_path / "scratch")
    status, rate, results = solve_rate(agent_env, tmp_path / "my bundle", "--task", f"add-milk-{self_test}")
    assert (status, rate["passed"], rate["graded"], rate["errors"]) == (0, passes, 3, 0)
    loaded = load(tmp_path / "task")
    wanted = evaluate(loaded.task, getattr(loaded.states, state), "act", None)
    assert [row["checks"] for row in read_rows(results)] == [wanted["checks"]] * 3
    found = report(results)
    assert found.files[0].overall.solve_rate == passes / 3 and not found.warnings


def test_a_broken_verifier_is_an_error_and_no_miss(tmp_path):
    compile(write_task(tmp_path / "task"), tmp_path / "bundle")
    (tmp_path / "bundle/artifacts/add-milk-check/verify.py").write_text("raise SystemExit(2)\n")
    words = "--task", "add-milk-oracle", "--retries", "1"
    status, rate, results = solve_rate(AgentEnv(tmp_path / "scratch"), tmp_path / "bundle", *words)
    assert (status, rate["graded"], rate["errors"]) == (2, 0, 2)
    assert all(row["error"].startswith("failed at step 'graded'") for row in read_rows(results))


def test_a_variant_keeps_its_style_and_partial_credit(tmp_path):
    checks = [
        {"id": "milk", "kind": "lines_present", "file": "todo.txt", "lines": ["buy milk"], "weight": 2},
        {"id": "said", "kind": "reply_matches", "match": {"contains": "milk"}},
    ]
    variants = [{"style": "casual", "prompt": "milk pls"}]
    task = write_task(tmp_path / "task", checks=checks, variants=variants, scoring="weighted")
    (task / "end.reply.txt").write_text("I added milk.")
    compile(task, tmp_path / "bundle")
    name = script_agent(tmp_path / "bundle", "add-milk--casual", "scripted", reply="I forgot the milk.")
    agent_env = AgentEnv(tmp_path / "scratch", plugins=True)
    (row,) = read_rows(solve_rate(agent_env, tmp_path / "bundle", "--task", name, "-k", "1")[2])
    assert (row["task"], row["style"], row["passed"]) == ("add-milk", "casual", False)
    assert row["score"] == pytest.approx(1 / 3)
    assert {check["id"]: check["result"] for check in row["checks"]} == {"milk": False, "said": True}
