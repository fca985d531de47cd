"""Real Harbor trials, in a chroot in place of Docker. REAC_HARBOR names the `harbor` program."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from reac.targets.compiling import compile
from reac.targets.wordings import ABSTENTION
from tests.integration.containers.suite import (
    APP_TASK,
    AWKWARD_PROMPT,
    HAS_MILK,
    SCORES,
    SUITE,
    TODO,
    serving_app,
    write_suite,
    write_task,
)

pytestmark = pytest.mark.integration

PLUGINS = "tests.integration.containers.harbor_plugins"
SOUND = sorted(SUITE.keys() - {"bad-setup", "live", "trapped"})


def harbor(scratch, *arguments, **variables):
    program = os.environ.get("REAC_HARBOR") or shutil.which("harbor")
    assert program, "install harbor in a Python 3.12 environment, and name its program in REAC_HARBOR"
    env = {**os.environ, "HOME": str(scratch), "PYTHONPATH": str(Path(__file__).parents[2]), **variables}
    done = subprocess.run([program, *arguments], cwd=scratch, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def run_trials(bundle, job, agent, names=(), **variables):
    """Each trial's folder, by its task's name."""
    chosen = [word for name in names for word in ("-i", name)]
    options = ["-a", agent, "-e", f"{PLUGINS}:ChrootEnvironment", "--job-name", job, "-y", "-q"]
    harbor(bundle.parent, "run", "-p", bundle, *options, *chosen, **variables)
    trials = [path.parent for path in (bundle.parent / "jobs" / job).glob("*/result.json")]
    return {read(trial / "result.json")["task_name"].removeprefix("reac/"): trial for trial in trials}


def read(path):
    return json.loads(path.read_bytes())


def outcome(trial):
    """The reward, or the name of the error."""
    result = read(trial / "result.json")
    error = result["exception_info"]
    return error["exception_type"] if error else result["verifier_result"]["rewards"]["reward"]


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("harbor")
    tasks, functions = write_suite(folder)
    compile(tasks, folder / "build", target="harbor", functions=functions)
    return folder / "build"


@pytest.fixture(scope="module")
def shell_trials(bundle):
    return run_trials(bundle, "shell", f"{PLUGINS}:ShellAgent", ["*--*", "add"])


def test_lint_is_clean(bundle):
    harbor(bundle.parent, "lint", *bundle.glob("[!.]*"))


@pytest.mark.parametrize(("agent", "reward"), [("oracle", 1.0), ("nop", 0.0)])
def test_the_oracle_scores_1_and_nop_0(bundle, agent, reward):
    trials = run_trials(bundle, agent, agent, SOUND)
    assert {name: outcome(trial) for name, trial in trials.items()} == dict.fromkeys(SOUND, reward)


@pytest.mark.parametrize("name", SCORES)
def test_what_an_agent_does_gets_its_reward(shell_trials, name):
    assert outcome(shell_trials[name]) == ("HealthcheckError" if SCORES[name] is None else SCORES[name])


def test_the_agent_is_told_the_prompt_as_written(shell_trials):
    told = read(shell_trials["add"] / "agent/trajectory.json")["steps"][0]["message"]
    assert told == f"{AWKWARD_PROMPT}\n\n{ABSTENTION}"


def test_the_logs_say_why(shell_trials):
    report = read(shell_trials["partial--most"] / "verifier/ctrf.json")["results"]
    assert [test["status"] for test in report["tests"]] == ["passed", "failed", "passed"]
    assert (report["summary"]["passed"], report["summary"]["failed"]) == (2, 1)
    assert "no proxy" in (shell_trials["bad-setup--solved"] / "verifier/setup.txt").read_text()


def test_a_stored_trial_is_regraded_only_on_what_it_kept(tmp_path):
    def compile_with(check):
        shutil.rmtree(tmp_path / "add", ignore_errors=True)
        fields = {"checks": [HAS_MILK, check]}
        compile(write_task(tmp_path / "add", fields, TODO), tmp_path / "build", target="harbor")

    def regrade(job):
        options = ["-p", "build/add", "-e", f"{PLUGINS}:ChrootEnvironment", "-o", tmp_path / job]
        harbor(tmp_path, "job", "regrade", "jobs/first", *options)
        [result] = (tmp_path / job).glob("*/*/result.json")
        return outcome(result.parent)

    compile_with({**HAS_MILK, "id": "eggs", "lines": ["eggs"]})
    run_trials(tmp_path / "build", "first", "oracle")
    compile_with({"kind": "lines_absent", "file": "todo.txt", "lines": ["ham"]})
    assert regrade("same-file") == 1
    compile_with({"kind": "file_absent", "file": "other.txt"})
    assert regrade("other-file") == "RewardFileNotFoundError"


def test_endpoints_are_read_from_the_app_and_a_broken_grader_gives_no_reward(tmp_path):
    bundle = tmp_path / "build"
    tasks = [write_task(tmp_path / name, APP_TASK) for name in ("done", "idle", "down", "broken")]
    compile(tasks, bundle, target="harbor")
    (bundle / "broken/tests/verify.py").write_text("raise RuntimeError")
    # Each task gets an app of its own, under one server.
    for name, route in {"done": "done", "idle": "idle", "down": "down", "broken": "done"}.items():
        config = bundle / name / "task.toml"
        config.write_text(config.read_text().replace("${REAC_APP_URL}", f"${{{route.upper()}_URL}}"))
    with serving_app() as url:
        urls = {f"{route.upper()}_URL": f"{url}/{route}" for route in ("done", "idle", "down")}
        outcomes = {name: outcome(trial) for name, trial in run_trials(bundle, "app", "nop", **urls).items()}
    assert outcomes == {"done": 1, "idle": 0, "down": "RewardFileNotFoundError", "broken": "RewardFileNotFoundError"}
