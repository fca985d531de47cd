"""The work not done, or done in part."""

from collections.abc import Iterator, Sequence

from reac.auditing.scene import Scene
from reac.auditing.subject import Edited
from reac.auditing.trees import spread
from reac.auditing.trial import Content, Trial
from reac.auditing.work import Work
from reac.drafting.edits import Edit, FileChange, file_change
from reac.runtime.values import shown

_EDITS = 48


def do_nothing(scene: Scene) -> Iterator[Trial]:
    if not scene.meant and not scene.folders:
        return
    yield Trial("do-nothing/seed", "", "Nothing was done", scene.as_seed)
    if any(change.kind == "edited" for change in scene.meant):
        yield Trial("do-nothing/saved", "", "The files were only opened and saved again", _all_undone(scene))


def shown_wrong(scene: Scene) -> Iterator[Trial]:
    """The author's own `fail-*` states."""
    for name, state in scene.states.outcomes.items():
        if name.startswith("fail-"):
            paths = {path for root in scene.roots for each in (scene.end, state) for path in each.files(root)}
            files: dict[str, Content] = {}
            for path in sorted(path for path in paths if file_change(scene.end, state, path)):
                files |= scene.as_in(state, path)
            yield Trial(f"example/{name}", "", f"The state {name} passes", files, reply=scene.states.replies.get(name))


def partial(scene: Scene) -> Iterator[Trial]:
    edits = [(work, edit) for work in scene.works for edit in work.steps]
    whole = [change for change in scene.sample if change.kind != "edited"]
    count = len(edits) + len(whole) + len(scene.folders)
    for change in whole:
        yield from _file_steps(scene, change, is_alone=count == 1)
    if count == 1:
        return
    for path, content in scene.folders.items():
        yield Trial("partial/undone", path, f"The folder {path} is as it was in the seed", {path: content})
    for work, edit in spread(edits, _EDITS):
        yield work.trial(f"partial/not-{edit.kind}", edit.pointer, _not_done(edit), work.without([edit]))
    for work, edit in spread(edits, 2) if count > 2 else ():
        others = [other for other in work.steps if other is not edit]
        files = _all_undone(scene) | _edited(work, others)
        description = f"Of all the work, only that at {edit.pointer} in {work.path} was done"
        yield Trial("partial/only", work.path, description, files, edit.pointer)


def _file_steps(scene: Scene, change: FileChange, *, is_alone: bool) -> Iterator[Trial]:
    if not is_alone:
        verb = change.kind if change.kind in ("created", "deleted", "moved", "copied") else "changed"
        yield Trial("partial/undone", change.path, f"{change.path} was not {verb}", scene.as_seeded(change))
    if change.kind == "moved" and change.origin:
        description = f"{change.origin} was copied to {change.path}, not moved"
        yield Trial("partial/copied", change.path, description, {change.origin: scene.bytes_of(change.path)})
        description = f"{change.origin} was deleted, not moved to {change.path}"
        yield Trial("partial/lost", change.path, description, {change.path: None})


def _not_done(edit: Edit) -> str:
    return {
        "added": "{} was not added",
        "removed": "{} was not removed",
        "reordered": "{} is still in its old order",
        "changed": f"{{}} is still {shown(edit.before)}",
    }[edit.kind]


def _edited(work: Work, edits: Sequence[Edit]) -> dict[str, Content]:
    return {work.path: Edited(work.subject, work.without(edits))}


def _all_undone(scene: Scene) -> dict[str, Content]:
    """What only follows from saving stays."""
    edited = {work.path: work for work in scene.works if work.edits}
    files = dict(scene.folders)
    for change in scene.meant:
        work = edited.get(change.path)
        files |= _edited(work, work.steps) if work else scene.as_seeded(change)
    return files
