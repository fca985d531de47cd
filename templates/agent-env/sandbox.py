"""Does reac's steps inside an agent-env sandbox, with the files that were loaded beside it.

    sandbox.py prepare [HOME]          unpack the seed, and run the set-up
    sandbox.py solve                   put the end state in the home's place
    sandbox.py grade OUTCOME [HOME]    collect, run verify.py, then the teardown
    sandbox.py row NUMBER              exit 0 if that check passed

Without HOME the run is a self-test. agent-env fails no run over a command, so each leaves a file when it has worked,
and the next step fails the run by collecting it.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path

HERE = Path(os.path.abspath(__file__)).parent
# The agent's working folder. A local sandbox is only a folder of this machine, which stands in for /app.
WORK = HERE.parent
IS_LOCAL = str(WORK) != "/app"
PYTHON = [sys.executable, "-I", "-S"]
SCRIPT_SECONDS = 600


def find_home(given: str | None) -> Path:
    """A local run must not touch this machine's own files."""
    return WORK / "home" if given is None or IS_LOCAL else Path(given)


def unpack(archive: Path, home: Path) -> None:
    home.mkdir(parents=True, exist_ok=True)
    if not archive.exists():
        return
    with tarfile.open(archive) as tar:
        for member in tar:
            place = home / member.name
            if member.isdir():
                place.mkdir(exist_ok=True)
                continue
            if os.path.lexists(place):
                place.unlink()
            if member.issym():
                place.symlink_to(member.linkname)
            else:
                with open(place, "wb") as file:
                    content = tar.extractfile(member)
                    assert content is not None
                    shutil.copyfileobj(content, file)
                place.chmod(member.mode)
    archive.unlink()


def run_steps(script: Path, home: Path, is_self_test: bool, timeout: float | None = None) -> str | None:
    """What went wrong, if anything did."""
    if not script.exists():
        return None
    command = [*PYTHON, str(script), str(home)]
    if is_self_test:
        command.append("--self-test")
    # Not a pipe, which a program that a step leaves running would hold open.
    with open(HERE / "steps.log", "w+b") as log:
        try:
            status = subprocess.run(command, stdout=log, stderr=log, timeout=timeout, check=False).returncode
        except subprocess.TimeoutExpired:
            return f"{script.name} ran out of time"
        log.seek(0)
        lines = log.read().decode(errors="replace").strip().splitlines()
    script.unlink()
    if status == 0:
        return None
    return lines[-1] if lines else f"{script.name} exited with {status}"


def prepare(given: str | None = None) -> str | None:
    home = find_home(given)
    unpack(HERE / "seed.tar", home)
    if home != WORK and not os.path.lexists(WORK / "home"):
        (WORK / "home").symlink_to(home)
    failure = run_steps(HERE / "setup.py", home, given is None)
    if failure is None:
        (HERE / "prepared").write_text("ok\n")
    return failure


def solve() -> None:
    home = find_home(None)
    shutil.rmtree(home)
    unpack(HERE / "end.tar", home)
    (HERE / "solved").write_text("ok\n")


def grade(outcome: str, given: str | None = None) -> str | None:
    home = find_home(given)
    if not os.path.isdir(home):
        # Removing the home must earn a verdict: a failed run would be left out of the mean.
        home = HERE / "no-home"
        home.mkdir()
    uncollected = run_steps(HERE / "collect.py", home, given is None, SCRIPT_SECONDS)
    reply = ["--reply", str(HERE / "reply.txt")] if (HERE / "reply.txt").exists() else []
    command = [*PYTHON, str(HERE / "verify.py"), str(home), "--json", "--outcome", outcome, *reply]
    verifier = subprocess.run(command, capture_output=True, check=False)
    if verifier.returncode not in (0, 1) or not verifier.stdout:
        return verifier.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "verify.py gave no result"
    result = json.loads(verifier.stdout)
    if uncollected:
        # What was graded may be the agent's own account of the live state.
        failed = {"result": False, "reason": "unreadable", "description": uncollected}
        result.update(passed=False, score=0.0, checks=[{"id": check["id"], **failed} for check in result["checks"]])
    failure = run_steps(HERE / "teardown.py", home, given is None, SCRIPT_SECONDS)
    (HERE / "result.json").write_text(json.dumps({**result, "teardown_failure": failure} if failure else result))
    return None


def row(number: str) -> int:
    check = json.loads((HERE / "result.json").read_bytes())["checks"][int(number) - 1]
    print(f"{check['reason']}: {check['description']}", file=sys.stderr)
    return 0 if check["result"] is True else 1


if __name__ == "__main__":
    commands: dict[str, Callable[..., str | int | None]]
    commands = {"prepare": prepare, "solve": solve, "grade": grade, "row": row}
    sys.exit(commands[sys.argv[1]](*sys.argv[2:]))
