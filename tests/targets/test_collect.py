"""collect.py, and the collectors that need no desktop."""

import json
import os
import subprocess
import sys

import pytest

import reac
from tests.support import pythons, write_files
from tests.targets.folders import END, TODO, has_line, snapshot, write_task

FILE = "live/out.txt"
OWN = {
    "echo.py": "SCHEMA = {'properties': {'value': {}}}\ndef run(home, value=None):\n    return value",
    "unloadable.py": "import no_such_module\nSCHEMA = {}\ndef run(home): pass",
}


def command(*words, file=FILE, **args):
    return {"func": "command_output", "file": file, "args": {"command": words, **args}}


@pytest.fixture
def home(tmp_path):
    return write_files(tmp_path / "home", END)


@pytest.fixture
def build(tmp_path):
    def compile_steps(*steps, target="verifier", **fields):
        task = write_task(tmp_path, collect=steps, **fields)
        functions = write_files(tmp_path / "functions", OWN)
        return reac.compile(task, tmp_path / "build", target=target, functions=functions)

    return compile_steps


@pytest.fixture
def collect(tmp_path, home):
    def run(python=sys.executable):
        script = tmp_path / "build/add-milk/collect.py"
        return subprocess.run([python, "-I", "-S", script, home], capture_output=True, text=True, check=False)

    return run


def test_results_are_written_as_bytes_text_or_json_on_every_python(build, collect, home):
    echoes = [{"func": "echo", "file": name, "args": {"value": v}} for name, v in {"é": "é\n", "b": [1]}.items()]
    build(command("printf", "%s\\377", "$(id) *"), {"func": "processes", "file": "running"}, *echoes)
    for python in pythons().values() or [sys.executable]:
        assert (collect(python).returncode, (home / FILE).read_bytes()) == (0, b"$(id) *\xff")
        assert ((home / "é").read_bytes(), json.loads((home / "b").read_bytes())) == ("é\n".encode(), [1])
        assert (home / "running").is_file()


@pytest.mark.parametrize("path", [FILE, "live"])
@pytest.mark.parametrize("kind", ["file", "folder", "fifo", "link", "folder link", "broken link", "hard link"])
def test_whatever_lies_at_the_path_or_above_it_is_replaced(build, collect, home, tmp_path, kind, path):
    build(command("echo", "real"))
    outside = write_files(tmp_path / "outside", {"out.txt": "forged"})
    place = home / path
    place.parent.mkdir(exist_ok=True)
    {
        "file": lambda: place.write_text("forged"),
        "folder": lambda: write_files(place, {"out.txt/deep": "forged"}),
        "fifo": lambda: os.mkfifo(place),
        "link": lambda: place.symlink_to(outside / "out.txt"),
        "folder link": lambda: place.symlink_to(outside),
        "broken link": lambda: place.symlink_to(outside / "none"),
        "hard link": lambda: place.hardlink_to(outside / "out.txt"),
    }[kind]()
    assert collect().returncode == 0
    assert snapshot(home / "live") == {"out.txt": (b"real\n", False)}
    assert snapshot(outside) == {"out.txt": (b"forged", False)}


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (command("sh", "-c", "echo fine; echo broken >&2; exit 3"), "status 3: broken"),
        (command("no-such-program"), "FileNotFoundError"),
        (command("sleep", "60", timeout_seconds=0), "did not end"),
        (command("head", "-c", "70M", "/dev/zero"), "more than 64 MiB"),
    ],
)
def test_a_failed_step_fails_even_a_check_of_absence(build, collect, home, tmp_path, step, reason):
    absent = {"id": "absent", "kind": "lines_absent", "file": FILE, "lines": ["bad"]}
    build(step, command("false", file="next", exit_statuses=[1]), checks=[has_line("buy milk"), absent])
    write_files(home, {FILE: "forged"})
    assert collect().returncode == 0
    assert reason in (home / FILE / "error.txt").read_text()
    assert (home / "next").read_text() == ""
    result = reac.Rewards(tmp_path / "build", collected=True).result("add-milk", home)
    assert [row["reason"] for row in result["checks"]] == ["ok", "unreadable"]


def test_nothing_of_the_agents_is_left_if_the_script_is_killed(build, collect, home):
    build(command("sh", "-c", "kill -9 $PPID", file="first"), command("true"))
    write_files(home, {FILE: "forged"})
    assert collect().returncode != 0
    assert (home / FILE).is_dir()


def test_processes_lists_what_runs_by_its_whole_name_and_not_the_harness(build, collect, home, tmp_path):
    build({"func": "processes", "file": FILE})
    program = tmp_path / "a (long) name for a program"
    program.symlink_to("/bin/cat")
    wanted = {"name": program.name, "command": f"{program} -u"}
    with subprocess.Popen([program, "-u"], stdin=subprocess.PIPE):
        collect()
        running = json.loads((home / FILE).read_bytes())["processes"]
    assert wanted in running
    assert not any(str(tmp_path / "build") in process["command"] for process in running)
    collect()
    assert wanted not in json.loads((home / FILE).read_bytes())["processes"]


@pytest.mark.parametrize(
    ("step", "reason"),
    [({"func": "unloadable"}, "no_such_module"), ({"func": "press_keys", "args": {"keys": ["a"]}}, "needs xdotool")],
)
def test_a_collector_that_cannot_run_fails_the_set_up(build, home, tmp_path, step, reason):
    build(step, target="inspect")
    script = [sys.executable, tmp_path / "build/add-milk/setup.py", home]
    done = subprocess.run(script, env={"PATH": str(home)}, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert reason in done.stderr


@pytest.mark.parametrize(
    ("step", "options", "message"),
    [
        ({"func": "browser_tabs"}, {}, "nowhere to go"),
        ({"func": "press_keys", "file": FILE, "args": {"keys": ["a"]}}, {}, "returns nothing"),
        ({"func": "press_keys", "args": {"keys": ["ctrl s"]}}, {}, "wrong args"),
        ({"func": "tabs"}, {}, "unknown function"),
        (command("true", file="Documents"), {}, "a folder of the seed"),
        (command("true"), {"target": "agent-env", "app": "mousepad"}, "`collect` cannot run"),
    ],
)
def test_refusals(build, step, options, message):
    with pytest.raises(reac.Refusal, match=message):
        build(step, **options)


def test_a_verifier_alone_warns_and_cannot_be_printed(build, tmp_path):
    [warning] = build(command("true")).warnings
    assert "add-milk/collect.py" in warning.fix
    printing = [sys.executable, "-c", "from reac.cli import main; main()", "compile", "--target", "verifier", "-o", "-"]
    done = subprocess.run([*printing, tmp_path / "add-milk"], capture_output=True, text=True, check=False)
    assert done.stdout == ""
    assert "`collect` needs a script" in done.stderr


def test_harbor_has_no_oracle_for_live_state_and_ships_no_collected_file(build, tmp_path):
    build(command("true"), target="harbor", seed={TODO: "", FILE: "stale"})
    assert not (tmp_path / "build/add-milk/solution").exists()
    assert b"stale" not in (tmp_path / "build/add-milk/environment/seed.tar").read_bytes()
