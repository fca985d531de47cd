"""The checks and the guard for one changed file, and the guard for all the other files."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from reac.drafting.allowances import Allowance, allowances
from reac.drafting.drafters.files import draft_file
from reac.drafting.drafters.lines import draft_lines, is_handwritten
from reac.drafting.drafters.markup import draft_markup
from reac.drafting.drafters.prose import draft_prose
from reac.drafting.drafters.sheets import draft_sheets
from reac.drafting.drafters.tables import draft_tables, state_bulk_update, table_of
from reac.drafting.drafters.values import draft_values
from reac.drafting.edits import Edit, FileChange
from reac.drafting.file_draft import FileDraft, Json, TangledError, file_stem, parent_of, slug, subject
from reac.drafting.noise import Noise
from reac.drafting.reading import is_settings
from reac.drafting.selectors import as_pattern
from reac.reference.places import Path
from reac.states.state import State

DEFAULTS = "a default that the application wrote out, which may be absent"
RESPELLED = "the same value, as the application spells it"
REWRITTEN = "the order in which the application writes its settings"

_DRAFTERS: dict[str | None, Callable[[FileDraft, Sequence[Edit]], None]] = {
    "text": draft_lines,
    "xml": draft_markup,
    "sqlite": draft_tables,
    "csv": draft_tables,
    "sheets": draft_sheets,
    "document": draft_prose,
    "slides": draft_prose,
}
_MOVED_BY: dict[Path, str] = {("slides",): "title", ("paragraphs",): "text", ("sheets",): "name"}
# Past these, a list of checks says less to a person than one comparison.
_MOST_EDITS = 60
_MOST_CHECKS = 12


@dataclass(frozen=True)
class FileChecks:
    """As written in task.json. `left_out` holds pointers, each with the reason why it is not checked."""

    checks: list[Json]
    guards: list[Json] = field(default_factory=list)
    left_out: list[tuple[str, str]] = field(default_factory=list)


def checks_for(
    change: FileChange,
    end: State,
    noise: Noise,
    left: dict[int, str] | None = None,
    *,
    strict: bool = False,
    whole: bool = False,
) -> FileChecks:
    """What says that this change was made, and that nothing else in the file was.

    `left` holds the index of each edit that is noise, with the reason; by default each is judged alone. `strict` keeps
    order and formatting whatever the prompt says, and `whole` compares the file with the end state's.
    """
    if left is None:
        left = {index: reason for (_, index), reason in noise.sort([change]).items() if index is not None}
    kept = [edit for index, edit in enumerate(change.edits) if index not in left]
    allowed = allowances(change, noise, kept, [(change.edits[index], reason) for index, reason in left.items()])
    draft = FileDraft(change, noise, kept, strict)
    if change.kind != "edited":
        draft_file(draft, end)
        return _finished(draft, allowed, is_guarded=False)
    try:
        if whole or not kept:
            raise TangledError
        _edit_by_edit(draft)
    except TangledError:
        draft = FileDraft(change, noise, kept, strict)
        if kept and not _as_a_whole(draft, plainly=not whole):
            return _finished(draft, allowed, is_guarded=False)
    return _finished(draft, allowed, is_guarded=True)


def _edit_by_edit(draft: FileDraft) -> None:
    edits = list(draft.edits)
    is_saved = is_settings(draft.change.path) and draft.change.format not in ("sqlite", "zip")
    if is_saved and not draft.strict and not is_handwritten(draft):
        edits = _without_defaults(draft, _without_respelling(draft, _without_rewriting(draft, edits)))
    if len(edits) > _MOST_EDITS and draft.change.format != "sheets":
        raise TangledError
    _DRAFTERS.get(draft.change.format, draft_values)(draft, edits)
    if any(reason == DEFAULTS for _, reason in draft.left_out):
        draft.same_as("defaults-as-written", "", [{"pointer": "/**", "removed": {"at_least": 0}}])
    if len(draft.checks) > 2 * _MOST_CHECKS or (len(draft.checks) > _MOST_CHECKS and draft.change.format != "sheets"):
        raise TangledError


def _without_rewriting(draft: FileDraft, edits: list[Edit]) -> list[Edit]:
    others = [edit for edit in edits if edit.kind != "reordered"]
    if not others or draft.prompt.orders_things or draft.change.format not in ("xml", "text"):
        return edits
    for edit in edits:
        if edit.kind == "reordered":
            draft.unordered.append(as_pattern(edit.old_pointer))
            draft.left_out.append((edit.pointer, REWRITTEN))
    return others


def _without_respelling(draft: FileDraft, edits: list[Edit]) -> list[Edit]:
    def spelled(value: Any) -> str:
        text = re.sub(r"[\s'\"]|(?<=\d)\.0+\b", "", str(value).lower())
        return {"true": "1", "yes": "1", "false": "0", "no": "0"}.get(text, text)

    def is_respelled(edit: Edit) -> bool:
        is_field = edit.kind == "changed" and isinstance(edit.path[-1], str)
        return is_field and spelled(edit.before) == spelled(edit.after) and not draft.prompt.has_value(edit.after)

    others = [edit for edit in edits if not is_respelled(edit)]
    for edit in filter(is_respelled, edits) if others else ():
        draft.either(edit, RESPELLED)
    return others or edits


def _without_defaults(draft: FileDraft, edits: list[Edit]) -> list[Edit]:
    """An application that saves one setting may write out all the others. They may be absent, but not different."""
    weights = [draft.noise.evidence_of(draft.change, edit) for edit in edits]
    evident = [edit.value for edit, weight in zip(edits, weights, strict=True) if weight]
    ranked = sorted(weights, reverse=True)
    asked = draft.prompt.requests
    bar = ranked[min(asked, len(ranked)) - 1]
    if bar < 0.5 and len(edits) >= asked + 5:
        bar = min((weight for weight in ranked[:asked] if weight > 0), default=0)
    elif bar < 0.5 or (len(edits) < asked + 5 and draft.prompt.has_other_numbers(evident)):
        return edits
    extra = [
        edit
        for edit, weight in zip(edits, weights, strict=True)
        if edit.kind == "added" and (weight < min(bar, 1) if len(edits) >= asked + 5 else weight == 0)
    ]
    if not extra:
        return edits
    parents = list(dict.fromkeys(as_pattern(parent_of(edit.old_pointer)) for edit in extra))
    draft.excepts += [{"pointer": p, "added": {"at_least": 0}} for p in (parents if len(parents) <= 3 else ["/**"])]
    draft.left_out += [(edit.pointer, DEFAULTS) for edit in extra]
    optional = set(map(id, extra))
    return [edit for edit in edits if id(edit) not in optional]


def _as_a_whole(draft: FileDraft, *, plainly: bool) -> bool:
    """Compare the part that holds every edit. Says whether there is a rest of the file to guard."""
    change, edits = draft.change, draft.edits
    paths = [edit.new_path if edit.kind == "reordered" else edit.path[:-1] for edit in edits]
    depth = len(os.path.commonprefix(paths))
    depth = min(depth, {"text": 0, "csv": 0, "sqlite": 2}.get(change.format or "", depth)) if plainly else 0
    part = draft.above(edits[0], depth)
    while depth and part.old_pointer != part.pointer:
        part = draft.above(part, depth := depth - 1)
    if depth == 1 and len(change.after) == 1:
        part = draft.above(part, depth := 0)
    if plainly:
        _headlines(draft)
    added = [edit for edit in edits if edit.kind == "added" and edit.is_member]
    anew = [p for edit in added[:20] for p in draft.made_anew(edit, as_pattern(parent_of(edit.pointer)) + "/*")]
    is_sort = all(edit.kind == "reordered" for edit in edits)
    name = slug(subject(part.pointer) or file_stem(change.path), "order" if is_sort else "content")
    if depth:
        draft.pin(name, part, list(dict.fromkeys(anew)))
    else:
        draft.same_as(name, "", list(dict.fromkeys(anew)))
    return depth > 0


def _headlines(draft: FileDraft) -> None:
    """A few plain checks, so that a reader and a failed run are told what the comparison is about."""
    change = draft.change
    for edit in draft.edits[:1]:
        if change.format in ("sqlite", "csv") and edit.is_member and edit.path[-2] == "rows":
            rows = draft.above(edit, len(edit.path) - 1).after
            if len(rows) != len(draft.above(edit, len(edit.path) - 1).before):
                draft.check("row-count", "row_count", **table_of(draft, edit), equals=len(rows))
                return
        if (
            change.format in ("sqlite", "csv")
            and edit.kind == "changed"
            and edit.path[-3:-2] == ("rows",)
            and state_bulk_update(draft)
        ):
            return
        if edit.kind == "reordered" and (key := _MOVED_BY.get(edit.path)) and len(edit.moved) == 1:
            index = edit.moved[0][1]
            if label := edit.after[index].get(key):
                draft.check(slug(label, "moved"), "value_equals", pointer=f"{edit.pointer}/{index}/{key}", value=label)
                return
    sample = [edit for edit in draft.edits[:200] if edit.kind != "reordered"]
    for edit in sorted(sample, key=lambda edit: -draft.noise.evidence_of(change, edit))[:2]:
        scratch = FileDraft(change, draft.noise, draft.edits[:200])
        try:
            _DRAFTERS.get(change.format, draft_values)(scratch, [edit])
        except TangledError:
            continue
        draft.checks += [c for c in scratch.checks[:1] if c["kind"] != "same_as" and c not in draft.checks]


def _finished(draft: FileDraft, allowed: Sequence[Allowance], *, is_guarded: bool) -> FileChecks:
    entries = [_but_for(entry, draft.asked_lines) for entry, _ in allowed]
    for check in draft.lenient:
        check["except"] += map(_both_ways, entries)
        if not check["except"]:
            del check["except"]
    for check in draft.checks:
        if check["kind"] == "same_as" and not any(check is each for each in draft.lenient):
            part = check.get("pointer", "")
            check["except"] = [*(_both_ways(e) for e in entries if _may_reach(e, part)), *check["except"]]
            check["unordered"] = [] if part else draft.unordered
    guard: Json = {"id": slug("rest of", file_stem(draft.change.path)), "kind": "unchanged", "file": draft.change.path}
    # The first entry that a member fits takes it, so the narrow ones go first and the open ones last.
    own = sorted(draft.excepts, key=lambda entry: isinstance(entry, dict) and entry.get("added") == {"at_least": 0})
    plain = [entry for entry in own if isinstance(entry, str)]
    excepts = [*plain, *entries, *(entry for entry in own if entry not in plain)]
    guard |= {"except": excepts, "unordered": list(dict.fromkeys(draft.unordered)), "compare": draft.compare}
    places = [(entry if isinstance(entry, str) else entry["pointer"], reason) for entry, reason in allowed]
    checks, guards = ([_tidy(check) for check in each] for each in (draft.checks, [guard] if is_guarded else []))
    if draft.edits and guards and not checks:
        # What the guard requires to be added is all the work.
        checks, guards = [{**guards[0], "id": slug(file_stem(draft.change.path), "additions")}], []
    return FileChecks(checks, guards, list(dict.fromkeys([*draft.left_out, *places])))


def _both_ways(entry: Any) -> Any:
    """What the end state gained as noise, another run may lack."""
    return {**entry, "removed": entry["added"]} if isinstance(entry, dict) else entry


def _but_for(entry: Any, lines: list[str]) -> Any:
    if not lines or "match" not in entry:
        return entry
    return {**entry, "match": {"all_of": [entry["match"], {"not": {"one_of": lines}}]}}


def _may_reach(entry: Any, part: str) -> bool:
    pointer = entry if isinstance(entry, str) else entry["pointer"]
    return pointer.startswith(("/**", part))


def _tidy(check: Json) -> Json:
    return {key: value for key, value in check.items() if value != [] or key == "value"}
