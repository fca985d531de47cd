"""Ask every application's window to close, and wait until they have. Needs X11 and wmctrl."""

from __future__ import annotations

import subprocess
import time
from pathlib import Path

SCHEMA = {"properties": {"timeout_seconds": {"type": "number", "minimum": 0, "maximum": 500}}}
TRIES = 5


def listing() -> bytes:
    """wmctrl fails if a window closes while it is listing them."""
    for _ in range(TRIES):
        listed = subprocess.run(["wmctrl", "-l"], capture_output=True, check=False)
        if not listed.returncode:
            return listed.stdout
        time.sleep(0.1)
    raise OSError(f"wmctrl cannot list the windows: {listed.stderr.decode(errors='replace').strip()}")


def windows() -> list[str]:
    # Panels and the desktop itself are on every workspace, which is listed as -1.
    rows = [line.split() for line in listing().decode(errors="replace").split("\n")]
    return [row[0] for row in rows if len(row) > 1 and row[0].startswith("0x") and row[1] != "-1"]


def run(home: Path, timeout_seconds: float = 10) -> None:
    for window in windows():
        # Closing one window may have closed another.
        subprocess.run(["wmctrl", "-i", "-c", window], capture_output=True, check=False)
    deadline = time.monotonic() + timeout_seconds
    while windows():
        if time.monotonic() > deadline:
            raise OSError("a window stayed open; it may be asking to save")
        time.sleep(0.2)
