"""Press keys, such as ctrl+s, in the window whose title holds `title`, or else the active one. Needs X11."""

from __future__ import annotations

import re
import subprocess
import time
from pathlib import Path

SCHEMA = {
    "properties": {
        "keys": {
            "type": "array",
            "items": {
                "description": "X11's names of keys, joined by +, such as ctrl+s or Return.",
                "type": "string",
                "pattern": "^[A-Za-z0-9_]+([+][A-Za-z0-9_]+)*$",
            },
            "minItems": 1,
        },
        "title": {"type": "string", "minLength": 1},
        "pause_seconds": {"type": "number", "minimum": 0, "maximum": 30},
    },
    "required": ["keys"],
}
NEEDS = ["xdotool"]


def xdotool(failure: str, *arguments: str) -> None:
    done = subprocess.run(["xdotool", *arguments], capture_output=True, timeout=10, check=False)
    # A key that it does not know is only a warning to it.
    if done.returncode or b"No such key name" in done.stderr:
        raise OSError(f"{failure} {done.stderr.decode(errors='replace')}".strip())


def run(home: Path, keys: list[str], title: str | None = None, pause_seconds: float = 1) -> None:
    if title is not None:
        search = ["search", "--onlyvisible", "--limit", "1", "--name", re.escape(title)]
        xdotool(f"there is no window {title}", *search, "windowactivate", "--sync")
    for key in keys:
        xdotool(f"{key} could not be pressed", "key", "--clearmodifiers", key)
        # For the dialog that it opens, or the file that it saves.
        time.sleep(pause_seconds)
