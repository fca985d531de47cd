"""Ask every application's window to close, and wait until they have. Needs X11 and wmctrl."""

from __future__ import annotations

import subprocess
import time
from pathlib import Path

SCHEMA = {"properties": {"timeout_seconds": {"type": "number", "minimum": 0, "maximum": 500}}}


def wmctrl(*arguments: str, check: bool = True) -> bytes:
    return subprocess.run(["wmctrl", *arguments], stdout=subprocess.PIPE, check=check).stdout


def windows() -> list[str]:
    # Panels and the desktop itself are on every workspace, which is listed as -1.
    rows = [line.split() for line in wmctrl("-l").decode(errors="replace").split("\n")]
    return [row[0] for row in rows if len(row) > 1 and row[0].startswith("0x") and row[1] != "-1"]


def run(home: Path, timeout_seconds: float = 10) -> None:
    for window in windows():
        # Closing one window may have closed another.
        wmctrl("-i", "-c", window, check=False)
    deadline = time.monotonic() + timeout_seconds
    while windows():
        if time.monotonic() > deadline:
            raise OSError("a window stayed open; it may be asking to save")
        time.sleep(0.2)
