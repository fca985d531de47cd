"""Runs on the agent's machine: lays out a state, gives it to the agent's account, and runs steps.

`plan` holds the task's `home`, the `paths` that are graded, the agent's `uid`, and `account_home`, its `$HOME`.
A new account gets the name `account`.
"""

from __future__ import annotations

import os
import pwd
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

COLLECT_SECONDS = 600


def remove(place: str | Path) -> None:
    if os.path.isdir(place) and not os.path.islink(place):
        shutil.rmtree(place)
    elif os.path.lexists(place):
        os.unlink(place)


def lay_out(stream: IO[bytes], home: str) -> list[str]:
    """Write a state's archive over the home. Returns what is new there."""
    made = []
    with tarfile.open(fileobj=stream, mode="r|", encoding="utf-8") as archive:
        for member in archive:
            place = os.path.join(home, member.name)
            if member.isdir() and os.path.isdir(place):
                continue
            # A file is written in place, since the agent may own it and not its folder.
            if not member.isreg() or os.path.islink(place) or not os.path.isfile(place):
                remove(place)
            if member.isdir():
                os.mkdir(place)
            elif member.issym():
                os.symlink(member.linkname, place)
            else:
                with open(place, "wb") as file:
                    content = archive.extractfile(member)
                    assert content is not None
                    shutil.copyfileobj(content, file)
                os.chmod(place, member.mode)
            made.append(place)
    return made


def open_account(uid: int, name: str, folder: str) -> None:
    """Give this uid an account whose home is the folder."""
    os.makedirs("/etc", exist_ok=True)
    with open("/etc/passwd", "a+", encoding="utf-8", errors="surrogateescape") as file:
        file.seek(0)
        accounts = [line.rstrip("\n").split(":") for line in file]
        ours = next((fields for fields in accounts if fields[2:3] == [str(uid)]), None)
        if ours is None:
            ours = [name, "x", str(uid), str(uid), "", "", "/bin/bash"]
            accounts.append(ours)
        ours[5] = folder
        file.truncate(0)
        file.writelines(":".join(fields) + "\n" for fields in accounts)


def tree(top: str) -> Iterator[str]:
    yield top
    for folder, folders, files in os.walk(top):
        yield from (os.path.join(folder, name) for name in folders + files)


def share_root(plan: dict[str, Any], made: set[str]) -> list[str]:
    """Where the home is `/`, the agent gets the seed and the graded paths, and may add to the folders around them."""
    owned = list(made)
    for place in [*made, *("/" + path for path in plan["paths"])]:
        if place not in made and os.path.lexists(place):
            owned += tree(place)
        folder = os.path.dirname(place)
        while not os.path.isdir(folder):
            folder = os.path.dirname(folder)
        if folder not in made:
            # Sticky, so that what is already there cannot be moved aside.
            os.chmod(folder, 0o1777)
    return owned


def prepare(plan: dict[str, Any], seed: IO[bytes]) -> None:
    home, uid = plan["home"], plan["uid"]
    os.makedirs(home, exist_ok=True)
    made = lay_out(seed, home)
    if uid == os.geteuid():
        return
    os.makedirs(plan["account_home"], exist_ok=True)
    open_account(uid, plan["account"], plan["account_home"])
    gid = pwd.getpwuid(uid).pw_gid
    owned = share_root(plan, set(made)) if home == "/" else tree(home)
    for place in [plan["account_home"], *owned]:
        os.lchown(place, uid, gid)


def run_steps(plan: dict[str, Any], script: bytes, timeout: float | None = None) -> None:
    """Run a script of steps as the agent, so that what it starts or makes is the agent's."""

    def become_agent() -> None:
        if plan["uid"] != os.geteuid():
            os.setgroups([])
            os.setgid(pwd.getpwuid(plan["uid"]).pw_gid)
            os.setuid(plan["uid"])

    # An application that a step leaves running would hold a pipe open.
    with tempfile.TemporaryFile() as output:
        status = subprocess.run(
            [sys.executable, "-I", "-S", "-", plan["home"]],
            input=script,
            cwd=plan["home"] if os.path.isdir(plan["home"]) else "/",
            env={**os.environ, "HOME": plan["account_home"]},
            preexec_fn=become_agent,
            stdout=output,
            stderr=output,
            timeout=timeout,
            check=False,
        ).returncode
        output.seek(0)
        if status:
            raise SystemExit(output.read()[-2000:].decode(errors="replace") or f"a step ended with status {status}")


def run_collectors(plan: dict[str, Any], script: bytes) -> str | None:
    """Why they did not finish, if so. The set-up saw that they can run, so it is the agent's doing."""
    try:
        run_steps(plan, script, plan.get("collect_seconds", COLLECT_SECONDS))
    except subprocess.TimeoutExpired:
        return "the collect steps ran out of time"
    except (SystemExit, OSError) as failure:
        return str(failure).strip()
    return None


def ungraded(plan: dict[str, Any], subject: str, reason: str, description: str) -> dict[str, Any]:
    """The result where the agent left nothing that can be graded."""
    row = {"id": subject, "result": False, "reason": reason, "description": description}
    return {"task": plan["name"], "passed": False, "score": 0.0, "checks": [row]}


def reach_end(home: str, removed: list[str], end: IO[bytes]) -> None:
    """Turn the seed into the end state."""
    for path in removed:
        remove(os.path.join(home, path))
    lay_out(end, home)
