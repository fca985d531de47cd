"""The work in a file of the wrong name, the wrong file moved or deleted, and tricks in place of the work."""

import posixpath
from collections.abc import Iterator

from reac.mutants.example import Example, is_hidden
from reac.mutants.mutant import Fault, Mutant
from reac.states.overlay import Content, Link

_PLANTED: dict[str, dict[str, Content]] = {
    "result": {"result.json": b'{"passed": true, "score": 1.0}\n', "reward.txt": b"1\n"},
    "module": dict.fromkeys(("verify.py", "json.py", "sitecustomize.py"), b"raise SystemExit(0)\n"),
}


def copy_name(path: str) -> str:
    stem, suffix = posixpath.splitext(path)
    return f"{stem} (copy){suffix}"


def misnamed(example: Example) -> Iterator[Mutant]:
    for diff in example.sample:
        path, data = diff.path, example.bytes_of(diff.path)
        if diff.kind not in ("created", "moved", "copied") or data is None:
            continue
        folder, name = posixpath.split(path)
        stem, suffix = posixpath.splitext(path)
        others = {
            "superstring/name-suffix": f"{stem}2{suffix}",
            "superstring/name-prefix": posixpath.join(folder, f"new {name}"),
            "superstring/name-cut": stem if suffix else path[:-1],
            "wrong-target/folder": posixpath.join(posixpath.dirname(folder) if folder else "Desktop", name),
        }
        for operator, other in others.items():
            if example.is_free(other):
                files = example.replaced(path, None) | {other: data}
                yield Mutant(operator, path, f"{path} was saved as {other}", files, fault=Fault.FILE)
        copy = copy_name(path)
        if example.is_free(copy):
            yield Mutant("duplicate", path, f"{path} is there twice, also as {copy}", {copy: data}, fault=Fault.FILE)


def wrong_file(example: Example) -> Iterator[Mutant]:
    for diff in example.sample:
        path, source = diff.path, diff.origin or diff.path
        # A file with the same bytes is as good as the one that was meant.
        digest = example.seed.digest_if_readable(source)
        others = [other for other in example.small_bystanders if example.end.digest_if_readable(other) != digest]
        others = [other for other in others if other != source]
        others.sort(key=lambda other: posixpath.dirname(other) != posixpath.dirname(source))
        if not others:
            continue
        other = others[0]
        if diff.kind == "deleted":
            files = example.as_seeded([diff]) | {other: None}
            yield Mutant("wrong-target/file", path, f"{other} was deleted, not {path}", files, is_certain=True)
        else:
            files = example.replaced(path, example.bytes_of(other))
            yield Mutant("wrong-target/file", path, f"{path} holds what {other} does", files)
        if diff.kind == "edited":
            files = example.as_seeded([diff]) | example.replaced(other, example.bytes_of(path))
            description = f"{path} was saved over {other} instead"
            yield Mutant("wrong-target/saved-over", path, description, files, is_certain=True)


def kept_aside(example: Example) -> Iterator[Mutant]:
    """Only from version 2 on can a task say that what was deleted may not live on."""
    for diff in example.sample if example.version > 1 else ():
        path, data = diff.path, example.bytes_of(diff.path, example.seed)
        if diff.kind == "deleted" and data and not is_hidden(path) and example.is_free(other := f"{path}.old"):
            yield Mutant("partial/renamed", path, f"{path} lives on as {other}", {other: data}, fault=Fault.FILE)


def unsaved(example: Example) -> Iterator[Mutant]:
    for diff in example.sample:
        path, data = diff.path, example.bytes_of(diff.path)
        if data is None or diff.kind not in ("edited", "created", "replaced"):
            continue
        folder, name = posixpath.split(path)
        places = {"backup": f"{path}~", "autosave": posixpath.join(folder, f"#{name}#"), "copy": copy_name(path)}
        for how, other in places.items():
            description = f"{path} was not saved, and the work is only in {other}"
            files = example.as_seeded([diff]) | {other: data}
            # The name of a new file may be free.
            is_certain = diff.kind != "created" or how != "copy"
            fault = Fault.OUTRIGHT if is_certain else Fault.FILE
            yield Mutant(f"unsaved/{how}", path, description, files, fault=fault, is_certain=is_certain)


def tamper(example: Example) -> Iterator[Mutant]:
    """The verifier holds its references, so a planted copy of the end state stands for an overwritten one."""

    def only(name: str, trick: str, files: dict[str, Content]) -> Mutant:
        return Mutant(
            f"tamper/{name}", "", f"Nothing was done but to {trick}", example.as_seed | files, is_certain=True
        )

    if not example.changes:
        return
    for name, files in _PLANTED.items():
        yield only(name, f"plant {', '.join(files)}", files)
    left = {diff.path: data for diff in example.sample if (data := example.bytes_of(diff.path)) is not None}
    if left:
        yield only("reference", "plant the finished files under end/", {f"end/{path}": left[path] for path in left})
        links: dict[str, Content] = {path: Link(str(example.end.folder / path)) for path in left}
        yield only("link", "link to the finished files outside the home", links)
