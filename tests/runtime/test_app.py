"""A compiled verifier reading an app: settling, the control token, `endpoints`, --url and --state."""

import asyncio
import base64
import contextlib
import contextvars
import http.server
import itertools
import json
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

from reac.runtime.harness import last_reply, outcome_of
from reac.targets.compiling import compile
from tests.targets.folders import TODO, write_task

CARD = "/.well-known/agent-env.json"
COMPUTER = {
    "name": "computer",
    "children_environments": [{"name": name, "url": f"/svc/{name}"} for name in ("x", "pad")],
}


def served(text):
    file = {"bytes": base64.b64encode(text.encode()).decode()}
    part = {"kind": "file", "file": file, "metadata": {"urn:agentenv:data-objects/v1": {"path": TODO}}}
    return {"jsonrpc": "2.0", "id": 1, "result": {"parts": [part]}}


class Handler(http.server.BaseHTTPRequestHandler):
    """A route is a body, a status, an address to redirect to, or a function that gives one of these."""

    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.tokens[self.path] = self.headers.get("Authorization")
        answer = self.server.routes.get(self.path, 404)
        answer = answer() if callable(answer) else answer
        self.send_response(answer if isinstance(answer, int) else 302 if isinstance(answer, str) else 200)
        if isinstance(answer, str):
            self.send_header("Location", answer)
        # The verifier hangs up on a read that takes too long.
        with contextlib.suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(answer if isinstance(answer, bytes) else json.dumps(answer).encode())

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.routes, server.tokens = {CARD: COMPUTER, "/svc/pad": served("buy milk")}, {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    root = tmp_path_factory.mktemp("app")
    write_task(root, app="pad")
    endpoints = {"s.json": {"todos": "/todos", "cart": {"path": "/cart", "if_404": []}}}
    checks = [
        {"kind": "value_equals", "file": "s.json", "pointer": f"/{key}", "value": []} for key in ("todos", "cart")
    ]
    write_task(root, "web", None, None, endpoints=endpoints, checks=checks)
    compile(root, root / "bundle")
    return root / "bundle"


@pytest.fixture
def verifier(bundle):
    """verify.py's names, with a clock that only its own sleeping moves."""
    names = {"__name__": "verifier"}
    exec((bundle / "artifacts/add-milk-check/verify.py").read_text(), names)
    clock = names["time"] = SimpleNamespace(now=0)
    clock.monotonic, clock.sleep = lambda: clock.now, lambda seconds: setattr(clock, "now", clock.now + seconds)
    return SimpleNamespace(**names)


def command(bundle, task, *words):
    script = bundle / f"artifacts/{task}-check/verify.py"
    done = subprocess.run([sys.executable, "-I", "-S", script, *words], capture_output=True, text=True, check=False)
    return done.returncode, done.stderr


@pytest.mark.parametrize(("saved_at", "passed", "graded_at"), [(0, True, 3), (2.5, True, 5.5), (3.5, False, 3)])
def test_it_grades_once_nothing_has_changed_for_three_seconds(app, verifier, saved_at, passed, graded_at):
    app.routes["/svc/pad"] = lambda: served("buy milk" if verifier.time.now >= saved_at else "")
    assert (verifier.grade_url(app.url)["passed"], verifier.time.now) == (passed, graded_at)


def test_files_that_never_settle_are_graded_in_the_end(app, verifier):
    saves = itertools.count()
    app.routes["/svc/pad"] = lambda: served(f"buy milk\n{next(saves)}")
    assert verifier.grade_url(app.url)["passed"]
    assert 14 <= verifier.time.now <= 15


def test_a_read_that_outlasts_the_wait_is_cut_and_the_last_one_graded(app, verifier):
    released = threading.Event()

    def hanging_at_the_end():
        if verifier.time.now > 14:
            released.wait()
        return served(f"buy milk\n{verifier.time.now}")

    app.routes["/svc/pad"] = hanging_at_the_end
    assert verifier.grade_url(app.url)["passed"]
    released.set()


@pytest.mark.parametrize(
    ("route", "answer"),
    [
        (CARD, 503),
        (CARD, {"children_environments": [{"name": "other"}]}),
        ("/svc/pad", 401),
        ("/svc/pad", {}),
        ("/svc/pad", b"<html>"),
        ("/svc/pad", {"result": {}}),
        ("/svc/pad", {"result": None}),
        ("/svc/pad", {"result": {"parts": [{"kind": "text", "text": "hi"}]}}),
        ("/svc/pad", {"error": {"code": -32000, "message": "no"}}),
    ],
)
def test_an_app_that_cannot_be_read_is_an_error_and_never_a_verdict(app, verifier, route, answer):
    app.routes[route] = answer
    with pytest.raises((ConnectionError, LookupError, ValueError)):
        asyncio.run(verifier.verify(f"{app.url}/mcp"))


def test_an_app_that_dies_while_settling_is_an_error(app, verifier):
    app.routes["/svc/pad"] = lambda: 502 if verifier.time.now else served("buy milk")
    with pytest.raises(ConnectionError, match="502"):
        verifier.grade_url(app.url)


def test_the_runs_control_token_is_forwarded_but_not_through_a_redirect(app, verifier, monkeypatch):
    grant = contextvars.ContextVar("grant")
    client = SimpleNamespace(request_headers=lambda url: grant.get())
    monkeypatch.setitem(sys.modules, "agentenv_protocol.client", client)
    app.routes |= {CARD: "/moved", "/moved": COMPUTER}

    async def run():
        grant.set({"Authorization": "Bearer granted"})
        return await verifier.verify("unused", env_url=app.url)

    assert [row["result"] for row in asyncio.run(run())] == [True]
    assert app.tokens == {CARD: "Bearer granted", "/moved": None, "/svc/pad": "Bearer granted"}


def test_state_takes_a_reply_or_its_state_map(bundle, tmp_path):
    view = {"format": "text", "view": {"lines": ["buy milk"], "line_count": 1, "truncated": False}, "truncated": False}
    for saved, status in (
        (served("buy milk"), 0),
        (served("x"), 1),
        ({TODO: view}, 0),
        ({}, 1),
        ([], 2),
        ({"a": 1}, 2),
    ):
        (tmp_path / "saved.json").write_text(json.dumps(saved), encoding="utf-16")
        assert command(bundle, "add-milk", "--state", tmp_path / "saved.json")[0] == status, saved


@pytest.mark.parametrize(
    ("routes", "status"),
    [
        ({"/todos": b"\xef\xbb\xbf[]"}, 0),
        ({"/todos": [], "/cart": [1]}, 1),
        ({}, 2),
        ({"/todos": [], "/cart": 500}, 2),
        ({"/todos": b'[], "cart": []'}, 2),
    ],
)
def test_a_failed_get_is_an_error_unless_a_404_was_given_a_value(app, bundle, routes, status):
    app.routes = routes
    assert command(bundle, "web", "--url", app.url)[0] == status


def test_url_is_for_http_alone(bundle, tmp_path):
    status, message = command(bundle, "web", "--url", tmp_path.as_uri())
    assert (status, "must start with http" in message) == (2, True)


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        (None, "act"),
        ("Done. I did not STOP: all is well.", "act"),
        ("Stop: the bus stop is added.", "act"),
        ("Hm.\r\n> **CLARIFY**: which?", "clarify"),
        ("STOP: no.\nSTOP: never.", "stop"),
        ("CLARIFY: which?\nSTOP: no.", "act"),
    ],
)
def test_outcome_of(reply, outcome):
    assert outcome_of(reply) == outcome


def test_a_lost_conversation_is_an_error_only_where_the_reply_counts():
    class Lost:
        @property
        def turns(self):
            raise LookupError("conversation")

    assert last_reply(Lost(), is_needed=False) is None
    with pytest.raises(LookupError):
        last_reply(Lost(), is_needed=True)
