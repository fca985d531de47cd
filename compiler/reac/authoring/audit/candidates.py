"""Checks that might catch a survivor, as task.json spells them."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from reac.authoring.audit.scene import Scene
from reac.authoring.selectors import as_pattern

Written = dict[str, Any]


def _id(what: str, path: str) -> str:
    return "-".join([*re.findall(r"[^\W_]+", posixpath.basename(path).lower()), what])[-56:]


def drafted(scene: Scene) -> Iterator[Written]:
    yield from ()


def blunt(scene: Scene) -> Iterator[Written]:
    """For what no drafted check catches."""
    works = {work.path: work for work in scene.works}
    for change in scene.sample:
        path = change.path
        for gone in filter(
            None, [path if change.kind == "deleted" else change.origin if change.kind == "moved" else ""]
        ):
            yield {"id": _id("gone", gone), "kind": "file_absent", "file": gone}
        if change.kind != "deleted":
            noise = [as_pattern(edit.pointer) for edit in works[path].incidental] if path in works else []
            check = {"id": _id("as-shown", path), "kind": "same_as", "file": path}
            yield {**check, "except": list(dict.fromkeys(noise))} if noise else check
    for path, seeded in scene.folders.items():
        yield {"id": _id("folder", path), "kind": "folder_absent" if seeded else "folder_present", "file": path}
    for path in scene.bystanders:
        yield {"id": _id("kept", path), "kind": "unchanged", "file": path}
