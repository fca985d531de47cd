"""Run a program in the home, without a shell, and give what it prints."""

from __future__ import annotations

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO

SCHEMA = {
    "properties": {
        "command": {"type": "array", "items": {"type": "string"}, "minItems": 1},
        "exit_statuses": {"type": "array", "items": {"type": "integer"}, "minItems": 1},
        "timeout_seconds": {"type": "number", "minimum": 0, "maximum": 500},
    },
    "required": ["command"],
}
# No check reads more of a file.
SIZE_LIMIT = 64 << 20


def wait(process: subprocess.Popen[bytes], outputs: Sequence[IO[bytes]], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while True:
        has_ended = process.poll() is not None
        if any(os.fstat(output.fileno()).st_size > SIZE_LIMIT for output in outputs):
            raise OSError("it printed more than 64 MiB")
        if has_ended:
            return
        if time.monotonic() > deadline:
            raise OSError(f"it did not end within {seconds:g} s")
        time.sleep(0.01)


def run(home: Path, command: list[str], exit_statuses: Sequence[int] = (0,), timeout_seconds: float = 30) -> bytes:
    # Not pipes, which a program that the command leaves running would hold open.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            command,
            cwd=home,
            env={**os.environ, "HOME": str(home)},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            start_new_session=True,
        )
        try:
            wait(process, (output, errors), timeout_seconds)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
        if process.returncode not in exit_statuses:
            errors.seek(0)
            complaint = errors.read(500).decode(errors="replace").strip()
            raise OSError(f"it ended with status {process.returncode}: {complaint}")
        output.seek(0)
        return output.read(SIZE_LIMIT)
