"""Real `vf-eval` rollouts with a scripted model, and `vf-validate`. REAC_VERIFIERS names their Python.

By default they use Prime Intellect's sandboxes and models, and upload the run. Every command here turns all three off.
"""

import json
import shutil

import pytest

from reac.targets.compiling import compile
from tests.integration.containers.suite import (
    APP_TASK,
    HAS_MILK,
    LIVE,
    LIVE_STATES,
    MILK,
    SCORES,
    SUITE,
    TODO,
    serving_app,
    write_suite,
    write_task,
)
from tests.integration.environments import python_of, run_in
from tests.integration.scripted_model import serving_model

pytestmark = pytest.mark.integration

# Each style of the task `partial`: what the agent runs, in the runtime's scratch folder, and its reward.
STYLES = {
    "solved": (f"{MILK}; rm old.txt", 1),
    "part-done": (MILK, 0.75),
    "idle": ("true", 0),
    "declines": (f"{MILK}; rm old.txt; echo FAIL", 0),
    "no-home": ('rm todo.txt old.txt; rmdir "$PWD"', 0),
}


def run_tool(site, name, *arguments, **variables):
    assert shutil.which("uv"), "put uv on the PATH, or verifiers' bash harness would download an installer"
    command = [python_of("REAC_VERIFIERS").with_name(name), "chores", "--no-rich", "-o", name, *arguments]
    return run_in(site.parent, *command, path=[site], PRIME_RUNS_MODE="disabled", DISPLAY=":1", **variables)


def read_rows(site, pattern):
    [path] = site.parent.glob(pattern)
    return [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The folder into which the bundle was installed, as a package."""
    folder = tmp_path_factory.mktemp("verifiers")
    fields, files, _ = SUITE["partial"]
    prompts = [{"style": style, "prompt": command} for style, (command, _) in STYLES.items()]
    own = {"home": "/home/user", "prompt": "true", "variants": prompts, "outcome_words": {"stop": ["FAIL"]}}
    write_task(folder / "tasks/partial", fields | own, files)
    write_task(folder / "tasks/live", {**LIVE, "prompt": MILK}, LIVE_STATES)
    write_task(folder / "tasks/turns", {"prompt": MILK, "checks": [HAS_MILK], "budget": {"max_turns": 1}}, TODO)
    write_task(folder / "tasks/broken", {"prompt": MILK, "checks": [HAS_MILK]}, TODO)
    write_task(folder / "tasks/app", {**APP_TASK, "prompt": "true"})
    compile(folder / "tasks", folder / "build", target="verifiers", suite="chores")
    (folder / "build/chores/tasks/broken/verify.py").write_text("raise RuntimeError('out of order')")
    python = python_of("REAC_VERIFIERS")
    run_in(folder, "uv", "pip", "install", "--python", python, "--no-deps", "--target", "site", "./build")
    return folder / "site"


@pytest.fixture(scope="module")
def traces(site):
    local = ["--no-push", "--env.agent.runtime.type", "subprocess", "--env.agent.harness.id", "bash"]
    with serving_model() as model, serving_app() as app:
        client = ["-m", "scripted", "--client.base-url", model, "--client.api-key-var", "NO_KEY"]
        run_tool(site, "vf-eval", *local, *client, "-c", "3", NO_KEY="unused", REAC_APP_URL=f"{app}/done")
    found = [trace for episode in read_rows(site, "vf-eval/*/traces.jsonl") for trace in episode["traces"]]
    return {trace["task"]["data"]["name"]: trace for trace in found}


def reward(trace):
    assert not trace["errors"]
    return trace["rewards"]["verify"]["score"]


@pytest.mark.parametrize("style", STYLES)
def test_what_an_agent_does_gets_its_reward(traces, style):
    assert reward(traces[f"partial--{style}"]) == STYLES[style][1]


def test_the_trace_has_each_check(traces):
    trace = traces["partial--part-done"]
    assert trace["metrics"] == {"check/milk": 1, "check/check-2": 0, "check/check-3": 1}
    assert trace["info"]["reac"]["checks"][1]["reason"] == "present"


def test_live_state_and_an_app_are_read(traces):
    assert (reward(traces["live"]), reward(traces["app"])) == (1, 1)


def test_an_agent_is_stopped_at_its_budget_and_graded(traces):
    assert (traces["turns"]["stop_condition"], reward(traces["turns"])) == ("max_turns", 1)


def test_a_broken_grader_is_an_error_and_no_reward(traces):
    [error] = traces["broken"]["errors"]
    assert "out of order" in error["message"]
    assert not any(traces["broken"]["rewards"].values())


def test_vf_validate_passes_the_sound_tasks(site):
    chosen = ["--select.include.names", "partial", "live", "turns"]
    run_tool(site, "vf-validate", "--runtime.type", "subprocess", *chosen)
    rows = read_rows(site, "vf-validate/*/results.jsonl")
    assert {row["name"]: row["reason"] for row in rows} == dict.fromkeys(chosen[1:], "valid")


def test_in_a_container_the_agent_has_an_account_of_its_own(tmp_path):
    """The hooks, on a chroot in place of Docker, with the tasks that Harbor and Inspect run."""
    tasks, functions = write_suite(tmp_path)
    # Its home is in /tmp.
    shutil.rmtree(tasks / "partial")
    compile(tasks, tmp_path / "build", target="verifiers", functions=functions)
    command = [python_of("REAC_VERIFIERS"), "-m", "tests.integration.containers.verifiers_plugins"]
    rewards = json.loads(run_in(tmp_path, *command, path=[tmp_path / "build"], PRIME_RUNS_MODE="disabled"))
    assert rewards == {name: score for name, score in SCORES.items() if not name.startswith("partial")}
