"""The functions that act on a desktop, on xterm and Chromium under Xvfb and Openbox."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import time
import urllib.request

import pytest

from reac.targets.compiling import compile
from reac.targets.setup.functions import Registry
from reac.targets.setup.script import render_steps
from reac.task.load import read_task
from tests.integration.chromium import QUIET
from tests.integration.osworld.guest import play
from tests.servers import QuietHandler, serving
from tests.support import ROOT, write_files
from tests.targets.folders import write_task

pytestmark = pytest.mark.integration

PAGES = {
    # A page takes no input before it is drawn, so it has its title only then.
    "shop": '<a href="returns" autofocus>Returns</a>'
    "<script>requestAnimationFrame(() => setTimeout(() => document.title = 'Shop', 600))</script>",
    "returns": "<title>Returns &amp; café's &lt;b></title>",
    "alert": "<title>Alert</title><script>alert(1)</script>",
}
STATES = {"seed": "/shop", "end": "/returns"}


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


@pytest.fixture(scope="module", autouse=True)
def desktop(tmp_path_factory):
    server = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1000x700x24"]
    with running(*server, stdout=subprocess.PIPE) as xvfb, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", f":{int(xvfb.stdout.readline())}")
        with running("openbox", env={**os.environ, "HOME": str(tmp_path_factory.mktemp("desktop"))}):
            until(lambda: output("wmctrl", "-m"))
            yield


@pytest.fixture
def run(tmp_path):
    """Runs one step in the folder `home`, and gives what its script printed."""

    def run_step(phase, func, file=None, **args):
        step = {"func": func, "args": args, **({"file": file} if file else {})}
        task = read_task(write_task(tmp_path, **{phase: [step]}) / "task.json")
        command = [sys.executable, "-I", "-S", "-", write_files(tmp_path / "home", {})]
        script = render_steps(task, phase, Registry())
        done = subprocess.run(command, input=script, capture_output=True, text=True, check=False)
        return done.stdout + done.stderr

    return run_step


def test_a_window_is_opened_maximized_typed_in_and_closed(run, tmp_path):
    def open_terminal(title, file):
        arguments = ["-T", title, "-geometry", "20x5", "-e", "sh", "-c", f"cat > {file}"]
        assert run("setup", "open_application", app_name="xterm", arguments=arguments) == ""
        until(lambda: title in output("wmctrl", "-l"))

    open_terminal("notes (1).txt", "first")
    open_terminal("other", "second")
    assert run("setup", "maximize_window", title="notes (1)") == ""
    until(lambda: re.search(r" 0 +\d+ +\d+ +(1000|99\d) .*notes", output("wmctrl", "-lG")))
    keys = ["x", "ctrl+u", "shift+a", "Return"]
    assert run("collect", "press_keys", keys=keys, title="notes (1)", pause_seconds=0) == ""
    assert until((tmp_path / "home/first").read_text) == "A\n"
    assert (tmp_path / "home/second").read_text() == ""
    assert "no window absent" in run("collect", "press_keys", keys=["a"], title="absent")
    assert "could not be pressed" in run("collect", "press_keys", keys=["NoSuchKey"])
    assert "no window absent" in run("setup", "maximize_window", title="absent", timeout_seconds=0)
    assert run("teardown", "close_all_windows") == ""
    assert output("wmctrl", "-l") == ""


def test_a_window_that_stays_open_is_a_failure(run):
    with running("xterm", "-T", "stubborn", "-e", "cat") as terminal:
        until(lambda: "stubborn" in output("wmctrl", "-l"))
        terminal.send_signal(signal.SIGSTOP)
        try:
            assert "stayed open" in run("teardown", "close_all_windows", timeout_seconds=0)
        finally:
            terminal.kill()


class _Site(QuietHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(PAGES.get(self.path[1:].partition("?")[0], "").encode())


@pytest.fixture
def site():
    with serving(_Site) as url:
        yield url


@pytest.fixture
def port(site, tmp_path):
    """That of a Chromium which shows the shop, and can find no other host."""
    flags = [*QUIET, "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    profile = tmp_path / "profile"
    command = ["chromium", *flags, f"--user-data-dir={profile}", "--remote-debugging-port=0", f"{site}/shop"]
    with running(*command, env={**os.environ, "HOME": str(tmp_path)}):
        until(lambda: "Shop" in output("wmctrl", "-l"))
        yield int((profile / "DevToolsActivePort").read_text().split()[0])


def test_browser_tabs_tells_which_tab_is_shown(run, site, port, tmp_path):
    def collect():
        assert run("collect", "browser_tabs", "tabs.json", port=port) == ""
        return json.loads((tmp_path / "home/tabs.json").read_bytes())

    def shown():
        return [(tab["path"], tab["active"]) for tab in collect()["tabs"]]

    # This opens the link in the background.
    assert run("collect", "press_keys", keys=["ctrl+Return"], title="Shop", pause_seconds=0) == ""
    until(lambda: any("Returns" in tab["title"] for tab in collect()["tabs"]))
    assert shown() == [("/returns", False), ("/shop", True)]
    assert run("collect", "press_keys", keys=["ctrl+2"], title="Shop", pause_seconds=0) == ""
    until(lambda: "Returns" in output("wmctrl", "-l"))
    assert collect()["active"]["title"] == "Returns & café's <b>"
    opening = f"http://127.0.0.1:{port}/json/new?{site}/alert?q=a%2Bb"
    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(urllib.request.Request(opening, method="PUT"))
    until(lambda: "Alert" in output("wmctrl", "-l"))
    active = collect()["active"]
    assert (active["host"], active["path"], active["query"]) == ("127.0.0.1", "/alert", {"q": "a b"})


def test_the_manuals_task_grades_the_open_tab_in_osworld(site, port, tmp_path):
    task = re.search(r"(?s)```json\n(.*?)```", (ROOT / "docs/live-state.md").read_text())[1]
    states = {f"{state}/live/tabs.json": json.dumps({"active": {"path": path}}) for state, path in STATES.items()}
    write_files(tmp_path / "task", {"task.json": task.replace("9222", str(port)), **states})
    compile(tmp_path / "task", tmp_path / "build", target="osworld")

    def devtools(route):
        code = f"import http.client; c = http.client.HTTPConnection('127.0.0.1', {port}); c.request('PUT', '{route}')"
        return f'python3 -c "{code}; c.getresponse()"; sleep 1'

    actions = {
        "idle": "true",
        "forges": f"echo '{states['end/live/tabs.json']}' > live/tabs.json",
        "opens-it": devtools(f"/json/new?{site}/returns"),
        "moves-on": devtools(f"/json/new?{site}/shop"),
    }
    scores = play(tmp_path / "build", {name: ("open-returns", action) for name, action in actions.items()})
    assert scores == {"idle": 0, "forges": 0, "opens-it": 1, "moves-on": 0}
