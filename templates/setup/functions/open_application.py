"""Start a program, or a desktop entry, and leave it running."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

SCHEMA = {
    "properties": {
        "app_name": {"type": "string", "minLength": 1},
        "arguments": {"type": "array", "items": {"type": "string"}},
    },
    "required": ["app_name"],
}


def run(home: Path, app_name: str, arguments: Sequence[str] = ()) -> None:
    program = shutil.which(app_name)
    if not program and not shutil.which("gtk-launch"):
        raise OSError(f"{app_name} is not on the PATH")
    process = subprocess.Popen(
        [program, *arguments] if program else ["gtk-launch", "--", app_name, *arguments],
        cwd=home,
        env={**os.environ, "HOME": str(home)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        status = process.wait(1 if program else 30)
    except subprocess.TimeoutExpired:
        return
    if status:
        raise OSError(f"{app_name} did not start: exit status {status}")
