"""Task folders for the tests of targets."""

import json
import os
from pathlib import Path

from tests.support import write_files

TODO = "Documents/todo.txt"
SEED = {TODO: "call mum\n"}
END = {TODO: "call mum\nbuy milk\n"}


def has_line(line, **fields):
    return {"id": line.split()[-1], "kind": "lines_present", "file": TODO, "lines": [line], **fields}


def write_task(parent, name="add-milk", seed=SEED, end=END, reply=None, **fields):
    task = {"name": name, "prompt": "Add buy milk to my list.", "checks": [has_line("buy milk")], **fields}
    folder = write_files(parent / name, {"task.json": json.dumps(task, indent=2)})
    for state, files in (("seed", seed), ("end", end)):
        if files is not None:
            write_files(folder / state, files)
    if reply is not None:
        (folder / "end.reply.txt").write_text(reply)
    return folder


def snapshot(folder):
    """Each file's bytes and exec bit, each link's target, and None for each folder."""

    def held(place):
        if place.is_symlink():
            return os.readlink(place)
        return None if place.is_dir() else (place.read_bytes(), bool(place.stat().st_mode & 0o100))

    return {place.relative_to(folder).as_posix(): held(place) for place in Path(folder).rglob("*")}


def read_steps(bundle, name):
    return json.loads((bundle / "tasks" / f"{name}.json").read_bytes())
