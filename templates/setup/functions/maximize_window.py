"""Maximize the window whose title holds `title`, or else the active one. Needs X11 and wmctrl."""

import subprocess
import time
from pathlib import Path

SCHEMA = {
    "properties": {
        "title": {"type": "string", "minLength": 1},
        "timeout_seconds": {"type": "number", "minimum": 0, "maximum": 500},
    }
}


def run(home: Path, title: str = ":ACTIVE:", timeout_seconds: float = 10) -> None:
    command = ["wmctrl", "-r", title, "-b", "add,maximized_vert,maximized_horz"]
    deadline = time.monotonic() + timeout_seconds
    # An application that was just opened may not have its window yet.
    while subprocess.run(command, check=False).returncode:
        if time.monotonic() > deadline:
            raise OSError(f"there is no window {title}")
        time.sleep(0.2)
