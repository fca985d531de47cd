"""Text: the lines that came and went."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from reac.drafting.drafters.blocks import are_items, are_linked, neighbours, runs_of
from reac.drafting.drafters.line_places import elsewhere, free_blanks, state_places
from reac.drafting.drafters.outline import Outline, is_comment
from reac.drafting.edits import Edit
from reac.drafting.file_draft import FileDraft, Json, TangledError, slug

DISABLED = "a line that was commented out, which may as well be deleted"

# A file with more new lines is compared whole.
_MOST_LINES = 120


def draft_lines(draft: FileDraft, edits: Sequence[Edit]) -> None:
    if any(edit.kind == "reordered" for edit in edits):
        raise TangledError
    halves = [(half, edit.kind == "changed") for edit in edits for half in _halves(edit) if _matters(draft, half)]
    text = _outline(draft)
    if not text.is_settings and _only_comments_out(draft, edits):
        return
    _state(draft, [half for half, _ in halves])
    _state_commented(draft, [half for half, _ in halves])
    blocks = _blocks(draft, text)
    is_flat = not (text.has_sections or blocks or draft.keeps_places)
    if is_flat and text.is_settings and not draft.prompt.orders_things:
        draft.unordered.append("/lines")
    if not is_flat and _place(draft, text, halves, blocks):
        return
    for half, is_replaced in halves:
        if is_flat and (text.is_settings or (not is_replaced and _is_telling(draft, half))):
            draft.allow(half)
        else:
            draft.allow(half, placed=True, **({"match": half.value} if half.kind == "added" else {}))


def is_handwritten(draft: FileDraft) -> bool:
    """Whether the text is a script or gains one block, so that no application chose its order or wrote defaults."""
    if draft.change.format != "text":
        return False
    text = _outline(draft)
    return text.is_script or (
        len(_new_runs(draft)) == 1 and len(draft.edits) <= _MOST_LINES and bool(_blocks(draft, text))
    )


def _outline(draft: FileDraft) -> Outline:
    return Outline(draft.change.path, draft.change.after["lines"])


def _new_runs(draft: FileDraft, kinds: Sequence[str] = ("added",)) -> list[range]:
    return runs_of(sorted(int(edit.path[-1]) for edit in draft.change.edits if edit.kind in kinds))


def _blocks(draft: FileDraft, text: Outline) -> list[range]:
    runs = _new_runs(draft)[:_MOST_LINES]
    return [run for run in runs if len(run) > _MOST_LINES or not are_items(text, run, draft.prompt)]


def _place(draft: FileDraft, text: Outline, halves: Sequence[tuple[Edit, bool]], blocks: Sequence[range]) -> bool:
    """Hold the new lines to the places where they mean the same. False if their indexes say that more simply."""
    added = [(half, is_replaced) for half, is_replaced in halves if half.kind == "added"]
    if not added or any(text.is_settings and not half.value.strip() for half, _ in added):
        return False
    draft.asked_lines += [half.value for half, _ in added if text.is_settings and is_comment(half.value)]
    is_tied = draft.keeps_places or any(text.is_idle(half.value) and half.value.strip() for half, _ in added)
    is_shebang = any(half.path[-1] == 0 and half.value.startswith("#!") for half, _ in added)
    is_tied = is_tied or is_shebang or (text.is_script and are_linked([half.value for half, _ in added]))
    passable: dict[str, set[str]] = {}
    for half, is_replaced in added:
        index = int(half.path[-1])
        if half.value.strip() and not is_tied and not blocks and (text.is_settings or not is_replaced):
            passable.setdefault(half.value, set()).update(neighbours(text, index))
    # Each item's check passes over its neighbours, so none of them may be a new line that must keep its place.
    fixed = {half.value for half, _ in added if not passable.get(half.value)}
    passable = {line: near - fixed for line, near in passable.items()}
    runs = _new_runs(draft, ("added", "changed"))
    is_whole = len(runs) == 1 and len(runs[0]) <= _MOST_LINES and any(text.lines[at].strip() for at in runs[0])
    may_move = (blocks or text.is_script) and (text.is_settings or not any(is_replaced for _, is_replaced in added))
    others = []
    if is_whole and may_move and not (draft.keeps_places or is_shebang or (is_tied and len(added) == 1)):
        others = elsewhere(draft, text, runs[0], _removals(draft), are_items=not blocks)
    if not (text.is_settings or others or any(passable.values())):
        return False
    for half, _ in halves:
        if half.kind == "removed":
            draft.allow(half, placed=True)
    state_places(draft, text, passable, others)
    counts = Counter(half.value for half, _ in added)
    draft.excepts += [{"pointer": "/lines", "added": count, "match": line} for line, count in counts.items()]
    draft.excepts += free_blanks(draft, text)
    return True


def _removals(draft: FileDraft) -> list[dict[str, object]]:
    gone = (edit.old_path[-1] for edit in draft.change.edits if edit.kind in ("removed", "changed"))
    return [{"pointer": "/lines", "removed": 1, "at": at} for at in gone]


def _halves(edit: Edit) -> list[Edit]:
    if edit.kind != "changed":
        return [edit]
    return [replace(edit, kind="removed", new_path=("lines",)), replace(edit, kind="added", old_path=("lines",))]


def _matters(draft: FileDraft, half: Edit) -> bool:
    """Of a line that was commented out, only its going matters; but a comment may be all that was asked for."""
    change = draft.change
    view = change.before if half.kind == "removed" else change.after
    is_noise = draft.noise.of_place(change.path, "text", view, half.path)
    return not is_noise or all(draft.noise.of_edit(change, edit) for edit in draft.edits)


def _is_telling(draft: FileDraft, half: Edit) -> bool:
    """Whether the line's text says which line is meant."""
    return bool(half.value.strip()) and (half.kind == "added" or half.value not in draft.change.after["lines"])


def _as_comment(line: object, gone: Collection[str]) -> tuple[str, Json] | None:
    """If this is one of the lines that went, commented out: that line, and a matcher for it with or without a space."""
    found = re.fullmatch(r"\s*(#|;|//|!)[#;]*\s*(\S.*)", line) if isinstance(line, str) else None
    if not found or (old := _squeezed(found[2])) not in gone:
        return None
    ways = [_squeezed(found[0]), *(found[1] * n + gap + old for n in (1, 2) for gap in (" ", ""))]
    return old, {"one_of": list(dict.fromkeys(ways)), "normalize_whitespace": True}


def _squeezed(line: str) -> str:
    return " ".join(line.split())


def _count_comment(draft: FileDraft, line: str, match: Json) -> None:
    count = sum(_squeezed(each) in match["one_of"] for each in draft.change.after["lines"])
    draft.check(slug(line, "commented"), "line_count", match=match, equals=count)


def _only_comments_out(draft: FileDraft, edits: Sequence[Edit]) -> bool:
    """Draft edits that all turn a line into a comment, where it stands."""
    halves = [half for edit in edits for half in _halves(edit)]
    removed, added = ([half for half in halves if half.kind == kind] for kind in ("removed", "added"))
    gone = {_squeezed(half.value) for half in removed}
    comments = [found for half in added if (found := _as_comment(half.value, gone))]
    if draft.strict or not draft.prompt.keeps_comments or not 0 < len(comments) == len(added) == len(removed):
        return False
    _state(draft, removed)
    for old, new, (line, match) in zip(removed, added, comments, strict=True):
        _count_comment(draft, line, match)
        draft.allow(old, placed=True)
        draft.allow(new, placed=True, match=match)
    return True


def _state_commented(draft: FileDraft, halves: Sequence[Edit]) -> None:
    """Among settings a comment is noise, but a line that the prompt wants commented out must still be there."""
    gone = {_squeezed(half.value) for half in halves if half.kind == "removed"}
    said = {half.value for half in halves}
    for edit in draft.change.edits:
        found = _as_comment(edit.after, gone)
        if not found or edit.after in said:
            continue
        if draft.strict or draft.prompt.keeps_comments or not draft.prompt.text:
            _count_comment(draft, *found)
        else:
            draft.left_out.append((edit.pointer, DISABLED))


def _state(draft: FileDraft, halves: Sequence[Edit]) -> None:
    before, after = Counter(draft.change.before["lines"]), Counter(draft.change.after["lines"])
    lines = list(dict.fromkeys(half.value for half in halves if half.value.strip()))
    new = [line for line in lines if (before[line], after[line]) == (0, 1)]
    gone = [line for line in lines if not after[line]]
    if new:
        draft.check(slug(new[0]) if len(new) == 1 else "new-lines", "lines_present", lines=new)
    if gone:
        draft.check(slug("no", gone[0]) if len(gone) == 1 else "old-lines-gone", "lines_absent", lines=gone)
    for line in lines:
        if line not in new and line not in gone:
            draft.check(slug(line, "count"), "line_count", exact=line, equals=after[line])
    if not lines:
        raise TangledError
