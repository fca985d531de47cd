"""What the agent-env target writes. tests/integration/test_agent_env.py runs it."""

import pytest

from reac.errors import Refusal
from reac.targets.compiling import compile
from reac.targets.wordings import ABSTENTION
from tests.targets.folders import SEED, TODO, has_line, read_steps, snapshot, write_task

WAIT = [{"func": "wait_time", "args": {"seconds": 1}}]
STOPPING = {"expect": "stop", "checks": [{"kind": "unchanged", "file": TODO}], "end": SEED}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "bundle"


def steps_by_id(out, name="add-milk"):
    return {step["id"]: step for step in read_steps(out, name)}


def test_a_task_without_states_gets_no_self_tests(tmp_path, out):
    done = compile(write_task(tmp_path, seed=None, end=None), out, app="mousepad")
    assert {path for path, held in snapshot(out).items() if held} == {
        ".reac.json",
        "README.md",
        "artifacts/add-milk-check/verify.py",
        "evals/mousepad.toml",
        "sources/add-milk.json",
        "tasks/add-milk.json",
        "tasks/smoke.json",
    }
    assert "not validated" in done.warnings[0].message
    assert [step["type"] for step in read_steps(out, "smoke")] == ["deploy_env", "deploy_agent"]
    assert "--no-recording" in (out / "README.md").read_text()


@pytest.mark.parametrize(
    ("recording", "order"),
    [
        (True, {"setup": ["env"], "record": ["setup"], "task": ["skills", "setup", "record"], "end": ["task"]}),
        (False, {"setup": ["env"], "task": ["skills", "setup"]}),
    ],
)
def test_set_up_comes_before_the_agent_and_teardown_after_grading(tmp_path, out, recording, order):
    compile(write_task(tmp_path, app="pad", setup=WAIT, teardown=WAIT), out, recording=recording)
    waits = {name: step["depends_on"] for name, step in steps_by_id(out).items() if "depends_on" in step}
    assert waits == {**order, "check": ["task"], "teardown": ["check", "end"] if recording else ["check"]}


@pytest.mark.parametrize("app", [None, "pad"])
def test_the_agent_is_told_the_prompt_within_the_budget(tmp_path, out, app):
    budget = {"timeout_seconds": 9000, "max_turns": 7, "max_plans": 2}
    compile(write_task(tmp_path, budget=budget, variants=[{"style": "terse", "prompt": "milk"}]), out, app=app)
    deploy, *steps = read_steps(out, "add-milk--terse")
    (prompt,) = [step for step in steps if step["type"] == "prompt_agent"]
    assert (prompt["prompt"], prompt["timeout_seconds"], prompt["max_turns"]) == ("milk", 9000, 7)
    assert prompt["metadata"] == {"task": "add-milk", "style": "terse", "budget": {"max_plans": 2}}
    assert deploy["ttl_seconds"] > 9000


def test_the_agents_sandbox_gets_the_verifier_after_the_agent_and_never_the_end_state(tmp_path, out):
    compile(write_task(tmp_path), out)
    before, _, after = (out / "tasks/add-milk.json").read_text().partition("prompt_agent")
    assert "add-milk-seed" in before
    assert "add-milk-check" not in before
    assert "add-milk-check" in after
    assert "add-milk-end" not in before + after


def test_every_task_of_a_bundle_is_told_how_to_decline_or_none_is(tmp_path, out):
    acting, stopping = write_task(tmp_path), write_task(tmp_path, "stopping", **STOPPING)
    compile(acting, out)
    with pytest.raises(Refusal, match="give the answer away"):
        compile(stopping, out)
    compile([acting, stopping], out)
    compile(write_task(tmp_path, "later", app="pad"), out)
    prompts = {steps_by_id(out, name)["task"]["prompt"] for name in ("add-milk", "stopping", "later")}
    assert prompts == {f"Add buy milk to my list.\n\n{ABSTENTION}"}


def test_the_exact_task_travels_and_its_text_stays_text(tmp_path, out):
    prompt, check = "```\n# {{ 1 }} \ud83d", "a|`b` /app $(id)\n"
    task = write_task(tmp_path, prompt=prompt, home="/home/it's", checks=[has_line("buy milk", id=check)]) / "task.json"
    task.write_bytes(task.read_text().replace("\n", "\r\n").encode("utf-16"))
    compile(task, out)
    steps, readme = steps_by_id(out), (out / "README.md").read_text()
    assert (out / "sources/add-milk.json").read_bytes() == task.read_bytes()
    assert (steps["task"]["prompt"], steps["check"]["criteria"][0]["id"]) == (prompt, check)
    assert "$(id)" not in steps["check"]["criteria"][0]["bash_cmd"]
    assert steps["grade"]["criteria"][0]["bash_cmd"].endswith("""grade act '/home/it'"'"'s'""")
    assert "````text\n```\n# {{ 1 }}" in readme and "| `` a\\|`b` /app $(id)  `` |" in readme


REPLY = {"kind": "reply_matches", "match": {"contains": "done"}}


@pytest.mark.parametrize(
    ("check", "fields", "options", "complaint"),
    [
        ({**REPLY, "match": {"contains": "done", "loose": True}}, {}, {}, "only for plain text"),
        ({"kind": "all_of", "checks": [REPLY, {"kind": "file_present", "file": TODO}]}, {}, {}, "a group cannot"),
        ({"kind": "unchanged", "except": [TODO]}, {"home": "/app"}, {}, "sandbox's own files"),
        ({"kind": "unchanged", "except": [TODO]}, {}, {"app": "pad"}, "needs `owned_paths`"),
    ],
)
def test_what_a_pipeline_would_grade_wrongly_is_refused(tmp_path, out, check, fields, options, complaint):
    task = write_task(tmp_path, reply="done", checks=[has_line("buy milk"), check], **fields)
    with pytest.raises(Refusal, match=complaint):
        compile(task, out, **options)
    assert compile(task, out, target="verifier").written == (".reac.json", "add-milk/verify.py")


@pytest.mark.parametrize(
    ("fields", "doubt"),
    [
        ({"home": "C:\\Users\\me"}, "runs Linux"),
        ({"endpoints": {TODO: {"todos": "/todos"}}}, "no app for `endpoints`"),
        ({"app": "pad", "home": "/", "setup": WAIT}, "environment's host"),
        ({"app": "pad", "checks": [{"kind": "folder_absent", "file": "Old"}]}, "empty folder"),
    ],
)
def test_what_a_pipeline_may_not_carry_is_a_warning(tmp_path, out, fields, doubt):
    assert doubt in compile(write_task(tmp_path, seed=None, end=None, **fields), out).warnings[-1].message
