"""What the targets with a container write and refuse. tests/integration runs it in the harnesses."""

import ast
import shutil
import subprocess
import tomllib

import pytest
import yaml
from ruff import find_ruff_bin

from reac.emit.formatting import RUFF_OPTIONS
from reac.errors import ReacError, Refusal
from reac.targets.compiling import compile
from tests.integration.containers.suite import APP_TASK, AWKWARD_HOME, HAS_MILK, TODO, write_suite, write_task

both = pytest.mark.parametrize("target", ["harbor", "inspect"])


def build(folder, target, fields=(), files=TODO, **options):
    """The task's folder in the bundle, and the warnings."""
    task = write_task(folder / "task", {"checks": [HAS_MILK], **dict(fields)}, files)
    return folder / "build/task", compile(task, folder / "build", target=target, **options).warnings


@both
@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"home": "C:\\Users\\me"}, "Linux containers"),
        ({"home": "/usr/local"}, "/usr/local/bin"),
        ({"home": "/home/../tests/"}, "/tests"),
        ({"home": "/logs"}, "/logs/agent"),
        ({"home": "/", "checks": [{**HAS_MILK, "file": "etc/todo.txt"}]}, "/etc"),
        ({"home": "/", "checks": [{"kind": "file_count", "glob": "**/*.txt", "equals": 1}]}, "must not own"),
        ({"setup": [{"func": "start_proxy"}]}, "unknown function"),
        ({"teardown": [{"func": "stop_proxy"}]}, "unknown function"),
        ({**APP_TASK, "checks": [*APP_TASK["checks"], HAS_MILK]}, "endpoints"),
    ],
)
def test_what_cannot_be_carried_is_refused(tmp_path, target, fields, message):
    with pytest.raises(Refusal, match=message):
        build(tmp_path, target, fields, {})
    assert not (tmp_path / "build").exists()


@both
def test_an_image_cannot_add_instructions(tmp_path, target):
    with pytest.raises(ReacError, match="cannot name an image"):
        build(tmp_path, target, image="python\nRUN id")


@both
def test_the_bundle_has_the_exact_task_and_the_same_bytes_every_time(tmp_path, target):
    task = write_task(tmp_path / "task", {"checks": [HAS_MILK]}, TODO) / "task.json"
    task.write_bytes(task.read_text().encode("utf-16"))
    compile(task, tmp_path / "build", target=target)
    assert (tmp_path / "build/task/task.json").read_bytes() == task.read_bytes()
    moved = task.parent.rename(tmp_path / "moved")
    assert compile(moved, tmp_path / "build", target=target, check=True).written == ()


@pytest.mark.parametrize("target", ["harbor", "inspect", "verifiers"])
def test_the_python_passes_ruff_and_parses_as_3_8(tmp_path, target):
    tasks, functions = write_suite(tmp_path)
    write_task(tasks / "1-app", APP_TASK)
    # verifiers refuses its home.
    shutil.rmtree(tasks / "partial")
    compile(tasks, tmp_path / "build", target=target, functions=functions)
    command = [find_ruff_bin(), "check", *RUFF_OPTIONS, tmp_path / "build"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
    for source in {path.read_bytes() for path in (tmp_path / "build").rglob("*.py")}:
        ast.parse(source, feature_version=(3, 8))


@both
def test_an_app_that_the_default_image_lacks_is_warned_of(tmp_path, target):
    fields = {"app": "notes"}
    assert "no app" in str(build(tmp_path / "default", target, fields)[1])
    assert build(tmp_path / "own", target, fields, image="notes:1")[1] == ()


def test_harbor_maps_the_budget_and_says_what_it_cannot(tmp_path):
    budget = {"timeout_seconds": 90, "max_turns": 7, 'a "b"\n[c]': 1}
    folder, [warning] = build(tmp_path, "harbor", {"budget": budget})
    config = tomllib.loads((folder / "task.toml").read_text())
    assert (config["agent"]["timeout_sec"], config["metadata"]["budget"]) == (90, budget)
    assert "--ak max_turns=7" in warning.fix


def test_harbor_warns_that_a_reply_needs_a_trajectory(tmp_path):
    checks = [HAS_MILK, {"kind": "reply_matches", "match": {"contains": "done"}}]
    _, [warning] = build(tmp_path, "harbor", {"checks": checks}, {**TODO, "end.reply.txt": "done"})
    assert "trajectory" in warning.message


def test_harbor_keeps_the_answer_out_of_the_agents_image(tmp_path):
    folder, _ = build(tmp_path, "harbor", image="notes:1")
    held = b"".join(path.read_bytes() for path in (folder / "environment").iterdir())
    assert b"eggs" in held
    assert b"milk" not in held
    for name in ("environment", "tests"):
        assert (folder / name / "Dockerfile").read_text().startswith("FROM notes:1\n")


def test_harbor_has_no_solution_without_an_end_state(tmp_path):
    folder, _ = build(tmp_path, "harbor", files={"seed/todo.txt": ""})
    assert not (folder / "solution").exists()


def test_a_home_stays_text_in_a_dockerfile(tmp_path):
    folder, _ = build(tmp_path, "harbor", {"home": AWKWARD_HOME})
    last_line = (folder / "environment/Dockerfile").read_text(encoding="utf-8").splitlines()[-1]
    assert last_line == r'''WORKDIR "/srv/it's a \"\$HOME\" `id` \\é"'''


def test_inspects_container_is_not_root_and_is_offline_unless_it_reads_an_app(tmp_path):
    def service(folder):
        return yaml.safe_load((folder / "compose.yaml").read_text())["services"]["default"]

    plain = service(build(tmp_path / "plain", "inspect", {"home": "/srv/$a: b"}, image="notes:1")[0])
    assert [plain[key] for key in ("image", "user", "working_dir")] == ["notes:1", "1000", "/srv/$$a: b"]
    assert plain["network_mode"] == "none"
    assert "network_mode" not in service(build(tmp_path / "app", "inspect", APP_TASK, {})[0])


@pytest.mark.parametrize(
    ("target", "fields", "pointer", "value", "message"),
    [
        ("harbor", {}, "/link", "/home/user/todo.txt", "check `/leads_to`"),
        ("agent-env", {"app": "files"}, "/executable", True, "no executable bits"),
        ("verifiers", {"home": "/tmp/work"}, "/size", 1, "outside /tmp"),
    ],
)
def test_what_one_harness_would_grade_wrongly_is_refused_there(tmp_path, target, fields, pointer, value, message):
    check = {"kind": "value_equals", "file": "a", "format": "file", "pointer": pointer, "value": value}
    with pytest.raises(Refusal) as refusal:
        build(tmp_path, target, {"version": 2, "checks": [check], **fields}, {})
    assert message in str(refusal.value)
    compile(tmp_path / "task", tmp_path / "other", target="inspect")


@pytest.mark.parametrize(("suite", "message"), [("../up", "cannot name a suite"), ("json", "already has a module")])
def test_a_suites_name_must_be_free_and_plain(tmp_path, suite, message):
    with pytest.raises(ReacError, match=message):
        build(tmp_path, "verifiers", suite=suite)
