"""Text: the lines that came and went."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from reac.authoring.edits import Edit
from reac.authoring.file_draft import FileDraft, TangledError, slug
from reac.authoring.reading import is_settings

_HEADING = re.compile(r"\s*(#+ .*|\[.*\]|.*:|[=-]{3,}|.*[{}]|)\s*")
_LONGEST_SECTION = 12


def draft_lines(draft: FileDraft, edits: Sequence[Edit]) -> None:
    if any(edit.kind == "reordered" for edit in edits):
        raise TangledError
    halves = [(half, edit.kind == "changed") for edit in edits for half in _halves(edit) if _matters(draft, half)]
    _state(draft, [half for half, _ in halves])
    has_sections = _has_sections(draft)
    is_open = is_settings(draft.change.path) and not has_sections and not draft.keeps_places
    if is_open and not draft.prompt.orders_things:
        draft.unordered.append("/lines")
    for half, is_replaced in halves:
        is_free = not (is_replaced or has_sections or draft.keeps_places) and _is_telling(draft, half)
        if is_open or is_free:
            draft.allow(half)
        elif len(halves) > 1 or draft.keeps_places or not _allow_in_section(draft, half):
            draft.allow(half, placed=True, **({"match": half.value} if half.kind == "added" else {}))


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


def _has_sections(draft: FileDraft) -> bool:
    """Whether a line's meaning may depend on where it stands. A title over one list makes no sections."""
    lines = draft.change.after["lines"]
    if is_settings(draft.change.path):
        return any(re.match(r"\s+[^\s#;]|\[.*\]\s*$|.*\{\s*$", line) for line in lines)
    is_heading = [bool(_HEADING.fullmatch(line)) for line in lines]
    starts = sum(now and not before for before, now in zip(is_heading[1:], is_heading[2:-1], strict=False))
    return starts > 0 or any(line[:1].isspace() for line in lines)


def _allow_in_section(draft: FileDraft, half: Edit) -> bool:
    """Let one new line stand anywhere in its list."""
    lines, index = draft.change.after["lines"], int(half.path[-1])
    is_list = draft.change.path.endswith((".txt", ".md", ".org", ".rst")) or is_settings(draft.change.path)
    if half.kind != "added" or not is_list or _HEADING.fullmatch(half.value):
        return False

    def belongs(at: int) -> bool:
        is_inside = 0 <= at < len(lines) and abs(at - index) <= _LONGEST_SECTION
        return is_inside and not _HEADING.fullmatch(lines[at]) and _lead(lines[at]) == _lead(half.value)

    first = last = index
    while belongs(first - 1):
        first -= 1
    while belongs(last + 1):
        last += 1
    if first == last or last - first > _LONGEST_SECTION:
        return False
    line = half.value
    draft.checks.clear()
    draft.check(slug(line), "line_count", exact=line, equals=lines.count(line))
    draft.excepts += [
        {"pointer": "/lines", "added": {"at_most": 1}, "at": at, "match": line} for at in range(first, last + 1)
    ]
    return True


def _lead(line: str) -> str:
    """The indent and bullet."""
    return re.split(r"[^\s*+-]", line, maxsplit=1)[0]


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
