"""Real Inspect evals with its mock model: in its local sandbox, and in a chroot in place of Docker."""

import pytest

from reac.targets.compiling import compile
from reac.targets.wordings import ABSTENTION
from tests.integration.containers.suite import (
    APP_TASK,
    AWKWARD_PROMPT,
    HAS_MILK,
    MILK,
    SCORES,
    SUITE,
    TODO,
    serving_app,
    write_suite,
    write_task,
)

pytestmark = pytest.mark.integration


def run_eval(bundle, sandbox, inside="", **options):
    """Each sample by its id. Inspect is imported here, so that the unit tests do not need it."""
    from tests.integration.containers.inspect_plugins import evaluate

    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(bundle.parent)
        for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):
            patch.setenv(name, str(bundle.parent / "inspect"))
        logs = evaluate(bundle.name + inside, sandbox, **options)
        assert len(logs) == 1 or not inside
        return {sample.id: sample for log in logs for sample in log.samples}


def score(sample):
    return None if sample.error else sample.scores["verify"].value


def compile_one(folder, fields, files=TODO, **options):
    compile(write_task(folder / "task", fields, files), folder / "build", target="inspect", **options)
    return folder / "build"


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inspect")
    tasks, functions = write_suite(folder)
    compile(tasks, folder / "build", target="inspect", functions=functions)
    return run_eval(folder / "build", "chroot")


@pytest.mark.parametrize("name", SCORES)
def test_what_an_agent_does_gets_its_score(samples, name):
    assert score(samples[name]) == SCORES[name]


def test_an_idle_agent_scores_0(samples):
    assert {score(samples[name]) for name in SUITE.keys() - {"bad-setup"}} == {0}


def test_the_agent_is_told_the_prompt_alone(samples):
    assert samples["add"].messages[0].text == f"{AWKWARD_PROMPT}\n\n{ABSTENTION}"
    assert samples["add--solved"].metadata == {"style": "solved"}


def test_the_log_says_why(samples):
    lines = samples["partial--most"].scores["verify"].explanation.splitlines()
    assert [line.split()[0] for line in lines] == ["ok", "FAIL", "ok"]
    assert "no proxy" in samples["bad-setup--solved"].error.message


def test_in_the_local_sandbox_the_home_is_its_folder_and_teardown_follows_grading(tmp_path):
    (tmp_path / "functions").mkdir()
    (tmp_path / "functions/take.py").write_text(
        "SCHEMA = {}\ndef run(home):\n"
        f"    with open({str(tmp_path / 'taken')!r}, 'a') as file:\n"
        "        file.write((home / 'todo.txt').read_text())\n"
        "    (home / 'todo.txt').unlink()\n"
    )
    variants = [{"style": "solved", "prompt": MILK}]
    fields = {"checks": [HAS_MILK], "variants": variants, "teardown": [{"func": "take"}]}
    samples = run_eval(compile_one(tmp_path, fields, functions=tmp_path / "functions"), "local")
    assert {name: score(sample) for name, sample in samples.items()} == {"task": 0, "task--solved": 1}
    assert sorted((tmp_path / "taken").read_text().split()) == ["eggs", "eggs", "milk"]


def test_an_agent_is_stopped_at_its_budget_and_graded(tmp_path):
    fields = {"prompt": MILK, "checks": [HAS_MILK], "budget": {"max_turns": 2, "timeout_seconds": 600}}
    sample = run_eval(compile_one(tmp_path, fields), "local", repeats=5)["task"]
    assert (sample.limit.type, sample.limit.limit, score(sample)) == ("turn", 2, 1)


@pytest.mark.parametrize(("route", "wanted"), [("done", 1), ("idle", 0), ("down", None)])
def test_endpoints_are_read_from_the_app(tmp_path, route, wanted):
    with serving_app() as url:
        samples = run_eval(compile_one(tmp_path, APP_TASK, {}), "local", task_args={"url": f"{url}/{route}"})
    assert score(samples["task"]) == wanted


def test_a_broken_grader_is_an_error(tmp_path):
    bundle = compile_one(tmp_path, {"checks": [HAS_MILK]})
    (bundle / "task/verify.py").write_text("raise RuntimeError('broken')")
    assert "broken" in run_eval(bundle, "local")["task"].error.message


def test_a_suite_is_one_eval_in_which_each_task_keeps_its_home_and_budget(tmp_path):
    fields, files, _ = SUITE["partial"]
    write_task(tmp_path / "tasks/partial", {**fields, "prompt": MILK}, files)
    write_task(tmp_path / "tasks/turns", {"prompt": MILK, "checks": [HAS_MILK], "budget": {"max_turns": 1}}, TODO)
    compile(tmp_path / "tasks", tmp_path / "build", target="inspect")
    slow = {"prompt": "sleep 5", "checks": [HAS_MILK], "budget": {"timeout_seconds": 1}}
    compile(write_task(tmp_path / "time", slow, TODO), tmp_path / "build", target="inspect")
    samples = run_eval(tmp_path / "build", "chroot", "/_suite.py@suite", repeats=3)
    seen = {name: (score(sample), sample.limit and sample.limit.type) for name, sample in samples.items()}
    assert seen == {"partial": (0.75, None), "turns": (1, "turn"), "time": (0, "time")}
    assert samples["turns"].metadata == {"task": "turns", "style": "base"}
