"""Checks that might catch a survivor, as task.json spells them."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace

from reac.auditing.auditing import Audit
from reac.changes.selectors import as_pattern
from reac.drafting.assembly import slug
from reac.drafting.choices import Json
from reac.drafting.drafting import example_of
from reac.drafting.noise.sifting import Sifted
from reac.drafting.request import Request
from reac.drafting.trials import Trials
from reac.drafting.weighing import Weighing
from reac.formats.signature import LATEST_VERSION


def _id(what: str, path: str) -> str:
    return slug(f"{posixpath.basename(path).lstrip('.').partition('.')[0]} {what}")


def drafted(audit: Audit) -> Iterator[Json]:
    """What `reac draft` writes for the same change."""
    task = audit.task
    states = replace(audit.states, seed=audit.seed, owned_paths=tuple(filter(None, audit.roots)))
    head: Json = {"version": LATEST_VERSION, "name": task.name, "prompt": task.prompt}
    head |= {"owned_paths": list(states.owned_paths)} if states.owned_paths else {}
    trials = Trials(task.origin.path.parent, states, head)
    weighing = Weighing(Sifted(example_of(states), Request(task.prompt)), trials, {}, task.written.get("answers", {}))
    yield from weighing.run().selection.checks()


def blunt(audit: Audit) -> Iterator[Json]:
    """For what no drafted check catches."""
    example = audit.example
    work = {edit for change in example.changes for edit in change.edits}
    for diff in example.sample:
        if diff.kind in ("deleted", "moved"):
            gone = diff.origin or diff.path
            yield {"id": _id("gone", gone), "kind": "file_absent", "file": gone}
        if diff.kind != "deleted":
            free = dict.fromkeys(as_pattern(edit.pointer) for edit in diff.edits if edit not in work)
            check = {"id": _id("as-shown", diff.path), "kind": "same_as", "file": diff.path}
            yield {**check, "except": list(free)} if free else check
        if diff.changes_mode and diff.new_entry:
            bit = {"format": "file", "pointer": "/executable", "value": diff.new_entry.is_executable}
            yield {"id": _id("mode", diff.path), "kind": "value_equals", "file": diff.path, **bit}
    for path in example.bystanders:
        yield {"id": _id("kept", path), "kind": "unchanged", "file": path}
