"""Checks that might catch a survivor, as task.json spells them."""

from collections.abc import Iterator

from reac.auditing.auditing import Audit
from reac.changes.selectors import as_pattern
from reac.drafting.composing import Pair, compose
from reac.drafting.edits import file_changes
from reac.drafting.file_draft import Json, file_stem, slug
from reac.drafting.noise import Noise
from reac.drafting.refining import loosened


def _id(what: str, path: str) -> str:
    return slug(file_stem(path), what)


def drafted(audit: Audit) -> Iterator[Json]:
    """What `reac draft` writes for the same change."""
    noise = Noise(audit.task.prompt)
    changes = [each for each in file_changes(audit.seed, audit.end, audit.roots) if each.kind != "unreadable"]
    pair = Pair(audit.seed, audit.end, tuple(filter(None, audit.roots)), changes, noise.prompt)
    made = compose(pair, noise, {})
    passing = {name: state for name, state in audit.states.outcomes.items() if name.startswith("pass-")}
    yield from loosened(made, pair, passing).checks if made.checks else ()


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
