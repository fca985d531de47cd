"""The registry, and the scripts that it renders."""

import re
import subprocess
import sys
import time

import pytest

from reac.errors import ReacError
from reac.targets.compiling import compile
from reac.targets.setup.functions import Registry
from reac.targets.setup.script import render_steps, step_problems
from reac.task.load import read_task
from reac.validate.loading import load
from tests.support import ROOT, write_files
from tests.targets.folders import snapshot, write_task

NOTE = """
SCHEMA = {"properties": {"text": {"type": "string"}}, "required": ["text"]}

def run(home, text):
    with open(home / "notes", "a", encoding="utf-8") as file:
        file.write(text)
"""


def step(func, **args):
    return {"func": func, "args": args}


@pytest.fixture
def home(tmp_path):
    return write_files(tmp_path / "home", {"a.log": "a", "logs/b.log": "b"})


@pytest.fixture
def run(tmp_path, home):
    tools = write_files(tmp_path / "bin", {"pad": '#!/bin/sh\necho "$1" > "$HOME/opened"; exit $2'})
    (tools / "pad").chmod(0o755)
    registry = Registry(write_files(tmp_path / "functions", {"note.py": NOTE.replace("\n", "\r\n").encode("utf-16")}))

    def run_steps(*steps, phase="setup", flags=()):
        task = read_task(write_task(tmp_path, **{phase: steps}) / "task.json")
        (tmp_path / "script.py").write_text(render_steps(task, phase, registry), encoding="utf-8")
        command = [sys.executable, "-I", "-S", "script.py", home, *flags]
        done = subprocess.run(command, cwd=tmp_path, env={"PATH": tools}, capture_output=True, text=True, check=False)
        assert done.returncode == (1 if done.stderr else 0)
        return done.stderr

    return run_steps


def test_delete_files_takes_both_kinds_of_path_and_missing_files(run, home):
    assert run(step("delete_files", paths=["a.log", "/home/user/logs/b.log", "no/such", "*"])) == ""
    assert snapshot(home) == {"logs": None}


def test_delete_files_removes_a_link_and_does_not_go_through_one(run, home, tmp_path):
    outside = write_files(tmp_path / "outside", {"x": "x"})
    (home / "link").symlink_to(outside)
    assert "out of the home" in run(step("delete_files", paths=["link/x"]))
    assert run(step("delete_files", paths=["link"])) == ""
    assert (outside / "x").exists() and "link" not in snapshot(home)


@pytest.mark.parametrize(("phase", "goes_on"), [("setup", False), ("teardown", True)])
def test_set_up_stops_at_a_failure_and_a_teardown_goes_on(run, home, phase, goes_on):
    failure = run(step("delete_files", paths=["logs"]), step("note", text="x"), phase=phase)
    assert failure == f"{phase} step 1, delete_files, failed: OSError: logs is a folder\n"
    assert (home / "notes").exists() == goes_on


def test_args_stay_text(run, home):
    text = "'''\"\"\" {{ 1 }} \\n \N{COW} $(id)"
    assert run(step("note", text=text), step("note", text="!")) == ""
    assert (home / "notes").read_text(encoding="utf-8") == text + "!"


def test_a_self_test_runs_only_what_keeps_to_the_home(run, home):
    assert run(step("note", text="x"), step("delete_files", paths=["a.log"]), flags=["--self-test"]) == ""
    assert snapshot(home).keys() == {"logs", "logs/b.log"}


def test_wait_time_waits(run):
    began = time.monotonic()
    assert run(step("wait_time", seconds=0.4)) == ""
    assert time.monotonic() - began >= 0.4


def test_open_application(run, home):
    assert run(step("open_application", app_name="pad", arguments=["a b; c", "0"])) == ""
    assert (home / "opened").read_text() == "a b; c\n"
    assert "exit status 3" in run(step("open_application", app_name="pad", arguments=["", "3"]))
    assert "not on the PATH" in run(step("open_application", app_name="absent"))


def test_every_wrong_step_is_named_with_its_place(tmp_path):
    steps = [step("delete_file"), step("wait_time", seconds="1"), step("delete_files", paths=["/etc/x"])]
    task = load(write_task(tmp_path, setup=steps, teardown=[step("close_all_windows", all=1)]))
    unknown, mistyped, outside, extra = step_problems(task, Registry())
    assert (unknown.source_line.strip(), unknown.fix) == ('"func": "delete_file",', "did you mean `delete_files`?")
    assert mistyped.source_line.strip() == '"seconds": "1"'
    assert "not a path under the home" in outside.message
    assert 'unknown field "all"' in extra.message


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("def run(:", "not valid Python"),
        (b"\xff", "not valid Python"),
        ("SCHEMA = {}", "no `run`"),
        ("def run(home): pass", "`SCHEMA` is missing"),
        ("SCHEMA = dict()\ndef run(home): pass", "not a literal"),
        ("SCHEMA = {'type': 1}\ndef run(home): pass", "not a JSON Schema"),
        ("SCHEMA = {'$ref': 'other.json'}\ndef run(home): pass", "`$ref`"),
        ("SCHEMA = {}\ndef run(): pass", "first parameter"),
        ("SCHEMA = {}\ndef run(home, *, port): pass", "needs `port`"),
        ("SCHEMA = {'properties': {'port': {}}}\ndef run(home): pass", "allows `port`"),
    ],
)
def test_an_unsound_function_is_refused(tmp_path, source, complaint):
    registry = Registry(write_files(tmp_path / "functions", {"proxy.py": source}))
    (problem,) = step_problems(load(write_task(tmp_path, setup=[step("proxy")])), registry)
    assert problem.file.endswith("proxy.py") and complaint in problem.message


def test_a_missing_folder_of_functions_is_an_error(tmp_path):
    with pytest.raises(ReacError, match="no such folder"):
        Registry(tmp_path / "absent")


def test_the_manuals_examples_compile(tmp_path):
    page = (ROOT / "docs/setup.md").read_text()
    task, function = (re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1] for language in ("json", "python"))
    task = task.replace('"setup": [', '"setup": [{"func": "start_network_proxy", "args": {"port": 1}},')
    write_files(tmp_path, {"task.json": task, "functions/start_network_proxy.py": function})
    compile(tmp_path, tmp_path / "build", functions=tmp_path / "functions")
    assert "proxyctl" in (tmp_path / "build/artifacts/switch-chat-setup/setup.py").read_text()
