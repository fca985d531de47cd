"""Measuring whole processes, side by side."""

import os
import statistics
import subprocess
import sys
from pathlib import Path

from tests.support import write_task

REAC = Path(sys.executable).with_name("reac")
# The real interpreter: a virtual environment's would look for its configuration first.
BARE = [os.path.realpath(sys.executable), "-I", "-S"]
# An installed program has its bytecode cached.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
# Started from a small process, since a child's peak memory starts at its parent's.
_LAUNCHER = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


def usage(command):
    """CPU seconds and peak MB of a command that must succeed, with the processes that it waits for."""
    done = subprocess.run([*BARE, "-c", _LAUNCHER, *map(str, command)], capture_output=True, text=True, env=ENVIRONMENT)
    status, seconds, megabytes = done.stdout.split()
    if status != "0":
        raise RuntimeError(f"failed: {' '.join(map(str, command))}")
    return float(seconds), float(megabytes)


def cpu(*commands, runs=11):
    """Each command's median CPU seconds. They take turns, after one run to warm the caches.

    A command that must differ each time is a function that gives it.
    """
    rounds = [[usage(c() if callable(c) else c)[0] for c in commands] for _ in range(runs + (runs > 1))]
    return [statistics.median(times) for times in zip(*rounds[runs > 1 :], strict=True)]


def compiled(folder, checks, home, *options):
    """The command that grades `home` with a verifier of these checks."""
    task = write_task(folder, checks)
    usage([REAC, "compile", task, "--target", "verifier", "-o", folder / "out", *options])
    return [*BARE, folder / "out" / "task" / "verify.py", home]


def at_most(what, limit, ratio):
    return what, f"at most {limit}", ratio, ratio <= limit


def at_least(what, limit, ratio):
    return what, f"at least {limit}", ratio, ratio >= limit
