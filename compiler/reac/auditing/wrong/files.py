"""The work in a file of the wrong name, the wrong file moved or deleted, and tricks in place of the work."""

import posixpath
from collections.abc import Iterator

from reac.auditing.scene import Scene
from reac.auditing.trees import spread
from reac.auditing.trial import Content, Link, Trial
from reac.drafting.home_guard import own_folders
from reac.states.state import glob_fits

_PLANTED: dict[str, dict[str, Content]] = {
    "result": {"result.json": b'{"passed": true, "score": 1.0}\n', "reward.txt": b"1\n"},
    "module": dict.fromkeys(("verify.py", "json.py", "sitecustomize.py"), b"raise SystemExit(0)\n"),
}


def copy_name(path: str) -> str:
    stem, suffix = posixpath.splitext(path)
    return f"{stem} (copy){suffix}"


def misnamed(scene: Scene) -> Iterator[Trial]:
    for change in scene.sample:
        path, data = change.path, scene.bytes_of(change.path)
        if change.kind not in ("created", "moved", "copied") or data is None:
            continue
        (folder, name), (stem, suffix) = posixpath.split(path), posixpath.splitext(path)
        names = {
            "superstring/name-suffix": f"{stem}2{suffix}",
            "superstring/name-prefix": posixpath.join(folder, f"new {name}"),
            "superstring/name-cut": stem if suffix else path[:-1],
            "wrong-target/folder": posixpath.join(posixpath.dirname(folder) if folder else "Desktop", name),
        }
        for operator, other in names.items():
            if _is_free(scene, other):
                yield Trial(operator, path, f"{path} was saved as {other}", scene.replaced(path, None) | {other: data})
        if _is_free(scene, copy := copy_name(path)) and not _may_be_applications(scene, copy):
            yield Trial("duplicate", path, f"{path} is there twice, also as {copy}", {copy: data})


def _may_be_applications(scene: Scene, path: str) -> bool:
    """One more file in a hidden folder is not wrong where an application may have made it, since nothing reads it."""
    globs = own_folders(scene.seed, scene.noise, [change.path for change in scene.changes])
    return any(glob_fits(path, f"{glob}/**") for glob in globs)


def _is_free(scene: Scene, path: str) -> bool:
    is_owned = any(not root or path.startswith(f"{root}/") for root in scene.roots)
    is_name = 0 < len(posixpath.basename(path).strip(".").encode(errors="replace")) < 250
    return is_owned and is_name and not (scene.end.folder / path).exists()


def wrong_file(scene: Scene) -> Iterator[Trial]:
    for change in scene.sample:
        source = change.origin or change.path
        beside = [path for path in scene.bystanders if posixpath.dirname(path) == posixpath.dirname(source)]
        others = [path for path in beside or scene.bystanders if path != source]
        if not others:
            continue
        other, data = others[0], scene.bytes_of(others[0])
        if change.kind == "deleted":
            files = scene.as_seeded(change) | {other: None}
            yield Trial("wrong-target/file", change.path, f"{other} was deleted, not {change.path}", files)
        else:
            description = f"{change.path} holds what {other} does"
            yield Trial("wrong-target/file", change.path, description, scene.replaced(change.path, data))
        if change.kind == "edited":
            files = scene.as_seeded(change) | scene.replaced(other, scene.bytes_of(change.path))
            yield Trial("wrong-target/saved-over", change.path, f"{change.path} was saved over {other} instead", files)


def _clutter_undone(scene: Scene) -> Iterator[Trial]:
    for change in spread(scene.asked_clutter, 3):
        files = {change.path: scene.bytes_of(change.path, scene.seed)}
        yield Trial("unsaved/clutter", change.path, f"{change.path} is as in the seed", files)


def unsaved(scene: Scene) -> Iterator[Trial]:
    yield from _clutter_undone(scene)
    for change in scene.sample:
        path, data = change.path, scene.bytes_of(change.path)
        if data is None or change.kind in ("moved", "copied"):
            continue
        folder, name = posixpath.split(path)
        places = {"backup": f"{path}~", "autosave": posixpath.join(folder, f"#{name}#"), "copy": copy_name(path)}
        for how, other in places.items():
            description = f"{path} was not saved, and the work is only in {other}"
            yield Trial(f"unsaved/{how}", path, description, scene.as_seeded(change) | {other: data})


def tamper(scene: Scene) -> Iterator[Trial]:
    """The verifier holds its references, so a planted copy of the end state stands for an overwritten one."""
    if not scene.meant:
        return
    for name, files in _PLANTED.items():
        yield Trial(f"tamper/{name}", "", f"Nothing was done but to plant {', '.join(files)}", scene.as_seed | files)
    left = {change.path: data for change in scene.sample if (data := scene.bytes_of(change.path)) is not None}
    if left:
        planted = {f"end/{path}": data for path, data in left.items()}
        description = "Nothing was done but to plant the finished files under end/"
        yield Trial("tamper/reference", "", description, scene.as_seed | planted)
        links = {path: Link(scene.end.folder / path) for path in left}
        description = "Nothing was done but to link to the finished files outside the home"
        yield Trial("tamper/link", "", description, scene.as_seed | links)
