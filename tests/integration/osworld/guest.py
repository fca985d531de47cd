"""A stand-in for the server on OSWorld's guest. It listens on 127.0.0.1, and runs commands as `user` in a chroot."""

import asyncio
import contextlib
import http.server
import json
import os
import threading
from urllib.parse import parse_qs

from tests.integration.containers.chroot import Chroot
from tests.integration.environments import python_of, run_in
from tests.servers import QuietHandler

UID = 1000
IMAGE_FILES = (".bashrc", "Desktop/trash.desktop")


def new_machine():
    box = Chroot()
    with box.on_host("etc/passwd").open("a") as accounts:
        accounts.write(f"user:x:{UID}:{UID}::/home/user:/bin/bash\n")
    home = box.on_host("home/user")
    for path in IMAGE_FILES:
        (home / path).parent.mkdir(exist_ok=True)
        (home / path).touch()
    for place in (home, *home.rglob("*")):
        os.chown(place, UID, UID)
    return box


class _Guest(QuietHandler):
    def do_GET(self):
        self.answer(200, b"\x89PNG\r\n\x1a\n")

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/revert":
            self.server.box.remove()
            self.server.box = new_machine()
            self.answer(200, b"")
        elif self.path == "/file":
            place = self.server.box.on_host(parse_qs(body.decode())["file_path"][0])
            self.answer(*((200, place.read_bytes()) if place.is_file() else (404, b"")))
        else:
            request = json.loads(body)
            result = self.execute(request["command"], request["shell"])
            test = request.get("verification", {}).get("command_success")
            has_failed = test and self.execute(test, shell=True)["returncode"]
            self.answer(500 if has_failed else 200, json.dumps(result).encode())

    def execute(self, command, shell):
        running = self.server.box.run(["sh", "-c", command] if shell else command, cwd="/home/user", user=UID)
        status, output, error = asyncio.run(running)
        return {"status": "success", "output": output, "error": error, "returncode": status}

    def answer(self, status, body):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body)


@contextlib.contextmanager
def serving_guest():
    with http.server.HTTPServer(("127.0.0.1", 0), _Guest) as server:
        server.box = new_machine()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
            server.box.remove()


def play(bundle, runs):
    """Each run's score or error, by name. A run is an example's id, and the agent's action."""
    files = {name: [str(next(bundle.glob(f"examples/*/{id}.json"))), action] for name, (id, action) in runs.items()}
    with serving_guest() as port:
        command = [python_of("REAC_OSWORLD"), "-m", "tests.integration.osworld.runner", str(port)]
        return json.loads(run_in(bundle.parent, *command, stdin=json.dumps(files)))
