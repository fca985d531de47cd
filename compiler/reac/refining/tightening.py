"""Checks that might catch a wrong state, from how it differs from the end state."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from reac.changes.edits import Edit
from reac.changes.files import FileDiff
from reac.changes.parsing import parse
from reac.drafting.assembly import slug
from reac.drafting.patterns import parent_pointer, places_of
from reac.drafting.shapes import has_lines
from reac.formats.shape import Role
from reac.reference.places import resolve
from reac.refining.judging import Json, Known
from reac.refining.matchers import covering
from reac.refining.redraft import Redraft
from reac.refining.wordings import common_wording, excluding, has, shared_terms, terms
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.task.pointers import parse_pointer

_MOST_EDITS = 12


def reply_checks(wrong: Known, correct: Sequence[Known], prompt: str) -> Iterator[Json]:
    """A number first, then what the prompt does not give away, then the rest of what correct replies share."""
    replies = [known.reply or "" for known in correct]
    if wrong.reply in replies or not all(replies):
        return
    given, asked = terms(wrong.reply or ""), terms(prompt)
    lacking = [term for term in shared_terms(replies) if term not in given]
    lacking.sort(key=lambda term: (term in asked, isinstance(term, str)))
    matchers = [has(term) | {"ignore_case": True} if isinstance(term, str) else has(term) for term in lacking]
    if most := (common_wording(replies) or {}).get("numbers_at_most"):
        # Where only the wrong reply has a number, that is a likelier fault than a word that it lacks.
        numbers = sum(not isinstance(term, str) for term in lacking)
        matchers.insert(numbers, {"numbers_at_most": most})
    if against_it := excluding({}, replies, [wrong.reply or ""]):
        matchers.append(against_it)
    yield from ({"id": "reply", "kind": "reply_matches", "match": matcher} for matcher in matchers)


def file_checks(diff: FileDiff, wrong: Known, correct: Sequence[Known], redraft: Redraft) -> Iterator[Json]:
    """None rests on noise, or on the bytes of a file that means the same."""
    path = diff.path
    if redraft.is_churn(path):
        return
    name = slug(PurePosixPath(path).stem)
    is_worked = any(path in (each.path, each.origin) for each in redraft.work())
    whole = {"id": f"{name}-as-shown" if is_worked else f"{name}-kept", "file": path}
    whole["kind"] = "same_as" if is_worked else "unchanged"
    if diff.changes_mode and diff.old_entry:
        bit = {"format": "file", "pointer": "/executable", "value": diff.old_entry.is_executable}
        yield {"id": f"{name}-mode", "kind": "value_equals", "file": path, **bit}
    if diff.kind == "moved" and diff.origin:
        yield {"id": f"{name}-in-place", "kind": "file_present", "file": diff.origin}
    if diff.old_entry is None or diff.origin:
        yield {"id": f"no-{name}", "kind": "folder_absent" if diff.is_folder else "file_absent", "file": path}
    elif diff.kind == "deleted":
        if not is_worked:
            yield whole
        yield {"id": f"{name}-present", "kind": "folder_present" if diff.is_folder else "file_present", "file": path}
    elif diff.kind in ("replaced", "relinked", "unreadable"):
        yield whole
    edits = [edit for edit in redraft.signal(diff) if edit.site.role not in (Role.ID, Role.TIME)]
    edits.sort(key=lambda edit: edit.site.is_look)
    if edits and not is_worked:
        yield whole
    for edit in edits[:_MOST_EDITS]:
        with suppress(Fail):
            for check in _at_edit(diff, edit, wrong, correct):
                yield {"id": slug(f"{name} {_last_key(edit)}"), "kind": check["kind"], "file": path, **check}


def _at_edit(diff: FileDiff, edit: Edit, wrong: Known, correct: Sequence[Known]) -> Iterator[Json]:
    assert diff.old
    source = diff.old.source

    def found(known: Known, pointer: str) -> Any:
        return resolve(parse(known.state, source).view, parse_pointer(pointer).steps)

    if has_lines(diff.old.format) and isinstance(edit.value, str):
        yield from _at_line(edit, [found(known, "/lines") for known in correct], found(wrong, "/lines"))
    elif edit.is_member:
        array = parent_pointer(edit.old_pointer)
        arrays = [found(known, array) for known in correct]
        counts = [len(members) for members in arrays if isinstance(members, list)]
        bound = {"at_most": max(counts, default=0)} if edit.kind == "added" else {"at_least": min(counts, default=0)}
        yield {"kind": "member_count", "pointer": array, **bound}
    elif edit.kind != "reordered" and edit.site.role is not Role.DIGEST:
        right = [found(known, edit.old_pointer) for known in correct]
        if all(value is ABSENT for value in right):
            yield {"kind": "value_absent", "pointer": edit.old_pointer}
        for matcher in covering(right, [found(wrong, edit.pointer)]):
            yield {"kind": "value_matches", "pointer": edit.old_pointer, "match": matcher}
    yield {"kind": "same_as", "only": places_of([edit])}


def _at_line(edit: Edit, right: Sequence[list[str]], wrong: list[str]) -> Iterator[Json]:
    if isinstance(edit.before, str):
        yield {"kind": "lines_present", "lines": [edit.before]}
        # The line of each correct state that stands where this one does.
        index = int(edit.old_path[-1])
        lines = [own[index] for own in right if index < len(own)]
        for matcher in covering(lines, wrong):
            yield {"kind": "line_count", "match": matcher, "at_least": 1}
    if isinstance(edit.after, str):
        yield {"kind": "line_count", "exact": edit.after, "at_most": max(own.count(edit.after) for own in right)}


def _last_key(edit: Edit) -> str:
    return next((key for key in reversed(edit.path) if isinstance(key, str)), "")
