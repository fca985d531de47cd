"""The file itself wiped or broken."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from reac.auditing.grammar import is_removable
from reac.auditing.harmless.packing import GZIP_MAGIC
from reac.auditing.harmless.plain import Text
from reac.auditing.rendering import TEXT_FORMATS
from reac.auditing.scene import Scene
from reac.auditing.trees import ancestors, updated
from reac.auditing.trial import Trial
from reac.auditing.work import Work
from reac.reference.places import Path, members
from reac.task.pointers import Key


def _left(scene: Scene) -> Iterator[tuple[str, str | None, bytes]]:
    """Each file that the work left, with its format and bytes."""
    for change in scene.sample:
        if (data := scene.bytes_of(change.path)) is not None:
            yield change.path, change.format, data


def wipe(scene: Scene) -> Iterator[Trial]:
    for work in scene.works:
        if (tree := _only_new(work)) is not None:
            yield work.trial("wipe/only-new", "", "all but the new content was wiped", tree)
        if (tree := _emptied(work.format, work.tree)) is not None:
            yield work.trial("wipe/emptied", "", "nothing is left, though it still opens", tree)
    for path, _, data in _left(scene):
        yield Trial("wipe/deleted", path, f"{path} was deleted", scene.replaced(path, None))
        if data:
            yield Trial("wipe/zero-bytes", path, f"{path} has zero bytes", scene.replaced(path, b""))


def _only_new(work: Work) -> Any:
    kept: dict[Path, set[Key]] = defaultdict(set)
    for edit in work.edits:
        for path in ancestors(edit.new_path):
            kept[path[:-1]].add(path[-1])
    tree = work.tree
    # A record keeps its other fields, and where nothing was added there is no new content.
    for holder in sorted(kept, key=len, reverse=True) if work.spots else ():
        if len(kept) < 500 or len(members(work.at(holder))) > 12:
            tree = updated(work.format, tree, holder, partial(_pruned, work, holder, kept[holder]))
    return None if tree is work.tree else tree


def _pruned(work: Work, holder: Path, keys: set[Key], node: Any) -> Any:
    left = [
        (key, member) for key, member in members(node) if key in keys or not is_removable(work.subject, (*holder, key))
    ]
    return dict(left) if isinstance(node, dict) else [member for _, member in left]


def _emptied(format: str, tree: Any) -> Any:
    match format:
        case "keyfile":
            return {"groups": {name: {} for name in tree["groups"] if name}} if any(tree["groups"]) else None
        case "xml":
            return {"root": {**tree["root"], "children": []}}
        case "csv":
            return {**tree, "rows": []}
        case "sqlite":
            return {**tree, "tables": {name: {**table, "rows": []} for name, table in tree["tables"].items()}}
        case "sheets":
            return {"sheets": [{"name": sheet["name"], "cells": {}} for sheet in tree["sheets"]]}
        case "document":
            return {"paragraphs": [{"runs": []}], **{key: tree[key] for key in tree.keys() & {"pages"}}}
        case "slides":
            return {**tree, "slides": [{"shapes": []}]}
        case "zip":
            return {"entries": []}
        case "json" | "jsonc" if isinstance(tree, dict | list):
            return type(tree)()
    return None


def corrupt(scene: Scene) -> Iterator[Trial]:
    for path, format, data in _left(scene):
        if len(data) > 1:
            yield Trial(
                "corrupt/truncated", path, f"{path} is cut off halfway", scene.replaced(path, data[: len(data) // 2])
            )
        if format not in TEXT_FORMATS or data.startswith(GZIP_MAGIC):
            text = f"{scene.task.prompt}\n".encode(errors="backslashreplace")
            yield Trial("corrupt/plain-text", path, f"{path} is plain text under that name", scene.replaced(path, text))
        elif format != "text":
            source = Text.of(data)
            broken = source.encode(f'{source.text}{source.newline}"<{{')
            yield Trial("corrupt/syntax", path, f"{path} no longer parses", scene.replaced(path, broken))
