"""The programs that are running, from Linux's /proc."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

SCHEMA: dict[str, Any] = {}


def own_chain() -> set[str]:
    """This process and those that started it, which are the harness's."""
    chain = set()
    number = os.readlink("/proc/self")
    while number != "0":
        chain.add(number)
        # The name, in brackets, may itself hold spaces and brackets.
        number = Path("/proc", number, "stat").read_bytes().rpartition(b")")[2].split()[1].decode()
    return chain


def describe(folder: Path) -> dict[str, str] | None:
    """None for a kernel thread, and for a process that has ended."""
    try:
        name = (folder / "comm").read_bytes().decode(errors="replace").rstrip("\n")
        words = (folder / "cmdline").read_bytes().decode(errors="replace").rstrip("\0").split("\0")
    except (FileNotFoundError, ProcessLookupError):
        return None
    if words == [""]:
        return None
    # The kernel keeps 15 bytes of a name. A script's whole name comes after its interpreter's.
    whole_names = [os.path.basename(word) for word in words[:2] if os.path.basename(word).startswith(name)]
    if len(name.encode()) >= 15 and whole_names:
        name = whole_names[0]
    return {"name": name, "command": " ".join(words)}


def run(home: Path) -> dict[str, Any]:
    ours = own_chain()
    found = [describe(folder) for folder in Path("/proc").glob("[0-9]*") if folder.name not in ours]
    running = [process for process in found if process]
    return {"processes": sorted(running, key=lambda process: (process["name"], process["command"]))}
