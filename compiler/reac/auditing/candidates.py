"""Checks that might catch a survivor, as task.json spells them."""

from collections.abc import Iterator

from reac.auditing.scene import Scene
from reac.drafting.composing import Pair, compose
from reac.drafting.file_draft import Json, file_stem, slug
from reac.drafting.refining import loosened
from reac.drafting.selectors import as_pattern


def _id(what: str, path: str) -> str:
    return slug(file_stem(path), what)


def drafted(scene: Scene) -> Iterator[Json]:
    """What `reac draft` writes for the same change."""
    pair = Pair(scene.seed, scene.end, tuple(filter(None, scene.roots)), scene.changes, scene.noise.prompt)
    made = compose(pair, scene.noise, {})
    passing = {name: state for name, state in scene.states.outcomes.items() if name.startswith("pass-")}
    yield from loosened(made, pair, passing).checks if made.checks else ()


def blunt(scene: Scene) -> Iterator[Json]:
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
    for path in scene.bystanders:
        yield {"id": _id("kept", path), "kind": "unchanged", "file": path}
