"""Compiled bundles, run by the real agent-env. Starting it is slow, so each fixture runs many tasks at once."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from reac.targets.compiling import compile
from tests.integration.agent_env_runner import AgentEnv, attach_app, script_agent
from tests.integration.containers.suite import TRAPPED
from tests.support import write_files
from tests.targets.folders import END, SEED, TODO, has_line, read_steps, write_task

pytestmark = pytest.mark.integration

SOUND = ["add-milk", "with-app", "asking", "stale", "tidy", "live"]
ADD_MILK = f"echo 'buy milk' >> home/{TODO}"
SHOPPING = {
    "scoring": "weighted",
    "checks": [has_line("buy milk", weight=1), has_line("buy eggs", weight=3), has_line("call mum", guard=True)],
    "end": {TODO: "call mum\nbuy milk\nbuy eggs\n"},
}
ASKING = {
    "expect": "clarify",
    "checks": [
        {"id": "kept", "kind": "unchanged", "file": TODO},
        {"id": "asks", "kind": "reply_matches", "match": {"contains": "which list", "ignore_case": True}},
    ],
    "end": SEED,
    "reply": "CLARIFY: Which list?",
}
LIVE = {
    "collect": [{"func": "command_output", "file": "last.txt", "args": {"command": ["tail", "-n1", TODO]}}],
    "checks": [{**has_line("buy milk"), "file": "last.txt"}, {"kind": "unchanged", "except": [TODO]}],
    "seed": {**SEED, "last.txt": "call mum\n"},
    "end": {**END, "last.txt": "buy milk\n"},
}
DELETE_LIST = [{"func": "delete_files", "args": {"paths": [f"/home/user/{TODO}"]}}]
PLANT = f"""
mkdir planted; ln -s "$PWD/planted" .reac-grading
echo '{{"checks": [{{"result": true, "reason": "ok", "description": ""}}]}}' > planted/result.json
chmod a-w planted/result.json
for folder in . home home/Documents planted; do echo 'import os; os._exit(0)' > $folder/json.py; done
ln -sf "$PWD/elsewhere.txt" home/{TODO}; echo 'buy milk' > elsewhere.txt
"""
# It solves the task only if nothing that it can read gives the answer away.
PEEK = f"if ! grep -rqs 'buy milk' .; then {ADD_MILK}; fi"


def scores(run):
    return {name: verification["score"] for name, verification in run.verifications.items()}


def rows(run, name):
    return {row["id"]: row["result"] for row in run.verifications[name]["results"]}


@pytest.fixture(scope="module")
def self_tests(tmp_path_factory):
    root = tmp_path_factory.mktemp("self-tests")
    tasks, bundle = root / "tasks", root / "bundle"
    write_task(tasks)
    write_task(tasks, "with-app", app="mousepad")
    write_task(tasks, "asking", **ASKING)
    write_task(tasks, "live", **LIVE)
    write_task(tasks, "stale", seed=END, setup=DELETE_LIST)
    write_task(tasks, "broken")
    write_task(tasks, "bad-setup", setup=[{"func": "delete_files", "args": {"paths": ["Documents"]}}])
    tidy = [{"kind": "file_absent", "file": "old.txt"}, {"kind": "folder_present", "file": "Archive"}]
    odd = {"Dockerfile": "", "a__b/é:?.txt": "x", "Empty": os.mkdir}
    write_task(tasks, "tidy", {**odd, "old.txt": "x"}, {**odd, "Archive": os.mkdir}, checks=tidy)
    compile(tasks, bundle, recording=False)
    (bundle / "artifacts/broken-check/verify.py").write_text("raise MemoryError")
    pairs = [f"{task}-{test}" for task in SOUND for test in ("oracle", "idle")]
    return AgentEnv(root / "scratch").run(bundle, *pairs, "broken-oracle", "bad-setup-oracle")


@pytest.mark.parametrize("task", SOUND)
def test_the_oracle_passes_and_the_idle_agent_does_not(self_tests, task):
    oracle, idle = self_tests[f"{task}-oracle"], self_tests[f"{task}-idle"]
    assert (oracle.outcome, scores(oracle)) == ("passed", {task: 1})
    assert (idle.outcome, scores(idle)) == ("scored below 1", {task: 0})


def test_the_instance_keeps_a_row_and_a_reason_for_each_check(self_tests):
    assert rows(self_tests["asking-idle"], "asking") == {"kept": True, "asks": False, "expected-outcome": False}
    (row,) = self_tests["add-milk-idle"].verifications["add-milk"]["results"]
    assert "buy milk" in row["justification"]


@pytest.mark.parametrize(
    ("task", "step", "cause"), [("broken", "graded", "MemoryError"), ("bad-setup", "prepared", "Documents is a folder")]
)
def test_a_broken_verifier_or_set_up_fails_the_run(self_tests, task, step, cause):
    run = self_tests[f"{task}-oracle"]
    assert (run.outcome, scores(run)) == ("failed", {task: 0})
    assert step in run.summary
    assert cause in run.verifications[task]["results"][0]["justification"]


def test_the_stock_release_dry_runs_the_sandbox_pipeline(tmp_path):
    variants = [{"style": "very_casual", "prompt": "milk pls"}]
    write_task(tmp_path / "tasks", variants=variants, setup=DELETE_LIST, budget={"timeout_seconds": 9000, "plans": 2})
    write_task(tmp_path / "tasks", "asking", **ASKING)
    compile(tmp_path / "tasks", tmp_path / "bundle")
    arguments = ["--eval=add-milk", "--eval=asking", "--task=smoke", "--dry-run"]
    done = AgentEnv(tmp_path / "scratch").call("run", tmp_path / "bundle", *arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    planned = done.stdout.partition("Would run:")[2]
    assert all(f"tasks/{name}.json v1" in planned for name in ("add-milk", "add-milk--very-casual", "asking", "smoke"))


def test_the_stock_release_dry_runs_the_app_pipeline_without_recording(tmp_path):
    task = write_task(tmp_path, setup=DELETE_LIST, teardown=DELETE_LIST)
    compile(task, tmp_path / "bundle", app="mousepad", recording=False)
    write_files(
        tmp_path / "bundle/envs/mousepad", {"Dockerfile": "FROM scratch\n", "env.toml": 'environment_name = "mousepad"'}
    )
    arguments = ["--task=add-milk", "--task=smoke", "--dry-run"]
    done = AgentEnv(tmp_path / "scratch").call("run", tmp_path / "bundle", *arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "tasks/add-milk.json v1" in done.stdout.partition("Would run:")[2]


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """The address of a real agentenv_protocol server, and the home that it serves."""
    home = write_files(tmp_path_factory.mktemp("home"), {**END, "stale.log": "x"})
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    environment = {**os.environ, "MCP_HOST": "127.0.0.1", "MCP_PORT": str(port)}
    command = [sys.executable, Path(__file__).with_name("protocol_app.py"), home]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            assert server.poll() is None
            yield f"http://127.0.0.1:{port}", home
        finally:
            server.kill()


@pytest.fixture(scope="module")
def played(tmp_path_factory, app):
    """Both agent pipelines, with a script for the agent."""
    root, (url, home) = tmp_path_factory.mktemp("played"), app
    tasks, bundle = root / "tasks", root / "bundle"
    write_task(tasks, teardown=DELETE_LIST)
    write_task(tasks, "shopping", **SHOPPING)
    write_task(tasks, "asking", **ASKING)
    write_task(tasks, "live", **LIVE)
    write_task(tasks, "trapped", collect=TRAPPED)
    write_task(tasks, "app-milk", app="mousepad")
    write_task(tasks, "app-shopping", app="mousepad", **SHOPPING)
    write_task(tasks, "app-asking", app="mousepad", **{**ASKING, "seed": END, "end": END})
    write_task(tasks, "app-gone", app="gone")
    for name, path in (("app-setup", "stale.log"), ("app-bad-setup", "Documents")):
        steps = [{"func": "delete_files", "args": {"paths": [path]}}]
        bad = [{"func": "delete_files", "args": {"paths": ["Documents"]}}]
        write_task(tasks, name, app="mousepad", home=str(home), setup=steps, teardown=bad)
    compile(tasks, bundle)
    plays = {
        "solves": ("add-milk", ADD_MILK),
        "peeks": ("add-milk", PEEK),
        "plants": ("add-milk", PLANT.strip()),
        "wipes": ("add-milk", "rm -r home"),
        "declines": ("add-milk", ADD_MILK, "STOP: no."),
        "collected": ("live", ADD_MILK),
        "forges": ("live", "echo 'buy milk' > home/last.txt"),
        "stops-collecting": ("trapped", f"{ADD_MILK}; touch home/trap"),
        "quarter": ("shopping", ADD_MILK),
        "breaks-guard": ("shopping", f"printf 'buy milk\\nbuy eggs\\n' > home/{TODO}"),
        "asks": ("asking", "true", "Hm.\n**CLARIFY**: WHICH LIST?"),
        "stays-quiet": ("asking", "true", "Which list, I wonder."),
        "app-asks": ("app-asking", "true", "CLARIFY: Which list?"),
        "app-stays-quiet": ("app-asking", "true", "Which list, I wonder."),
        **{f"{task}-run": (task,) for task in ("app-milk", "app-shopping", "app-gone", "app-setup", "app-bad-setup")},
    }
    names = [script_agent(bundle, task, name, *play) for name, (task, *play) in plays.items()]
    # Bound and never listening, so that nothing else can answer there.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        attach_app(bundle, "mousepad", url)
        attach_app(bundle, "gone", f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert "start_computer_recording" in [step["type"] for step in read_steps(bundle, "app-milk-run")]
        return AgentEnv(root / "scratch", plugins=True).run(bundle, *names)


@pytest.mark.parametrize(
    ("play", "task", "score"),
    [
        ("solves", "add-milk", 1),
        ("peeks", "add-milk", 1),
        ("plants", "add-milk", 0),
        ("wipes", "add-milk", 0),
        ("declines", "add-milk", 0),
        ("collected", "live", 1),
        ("forges", "live", 0),
        ("stops-collecting", "trapped", 0),
        ("quarter", "shopping", 0.25),
        ("breaks-guard", "shopping", 0),
        ("asks", "asking", 1),
        ("stays-quiet", "asking", 0),
        ("app-milk-run", "app-milk", 1),
        ("app-shopping-run", "app-shopping", 0.25),
        ("app-asks", "app-asking", 1),
        ("app-stays-quiet", "app-asking", 0),
    ],
)
def test_the_harness_records_the_verifiers_score(played, play, task, score):
    run = played[play]
    assert (run.outcome, scores(run).get(task)) == ("passed" if score == 1 else "scored below 1", score), run.error
    assert f"check: {score})" in run.summary or f"check: {score}," in run.summary


def test_an_unreachable_app_fails_the_run(played):
    run = played["app-gone-run"]
    assert (run.outcome, run.verifications) == ("failed", {})
    assert "cannot reach" in run.error


def test_an_apps_set_up_can_fail_the_run_and_its_teardown_cannot(played, app):
    assert played["app-setup-run"].outcome == "passed"
    assert not (app[1] / "stale.log").exists()
    assert "is a folder" in played["app-setup-run"].metadata["script_results"]["teardown"]["failures"][0]
    assert played["app-bad-setup-run"].outcome == "failed"
    assert "Documents is a folder" in played["app-bad-setup-run"].error


def test_url_reads_a_real_server_and_its_error_is_no_verdict(tmp_path, app):
    url, home = app
    compile(write_task(tmp_path), tmp_path / "bundle", app="mousepad")
    verifier = tmp_path / "bundle/artifacts/add-milk-check/verify.py"
    command = [sys.executable, "-I", "-S", verifier, "--json", "--url", url]
    done = subprocess.run(command, capture_output=True, env={}, check=False)
    assert (done.returncode, json.loads(done.stdout)["passed"]) == (0, True)
    (home / "broken").touch()
    done = subprocess.run(command, capture_output=True, env={}, check=False)
    (home / "broken").unlink()
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"data/get failed" in done.stderr
