"""Documents and slides: paragraphs by their whole text, and how they look."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from reac.drafting.drafters.list_indents import INDENTS, LIST_INDENT, list_indents
from reac.drafting.drafters.new_looks import BOX, UNASKED_LOOK, NewPart, names_font, readable
from reac.drafting.drafters.page_breaks import allow_holder, new_break, without_holder
from reac.drafting.edits import Edit
from reac.drafting.file_draft import (
    FileDraft,
    TangledError,
    as_where,
    count_fitting,
    parent_of,
    slug,
    subject,
)
from reac.drafting.selectors import Selectors, as_pattern
from reac.reference.places import Path, members, value_at
from reac.task.pointers import escape

RESTYLED = "formatting that the prompt does not ask for, which may be as before or as after"

_PARAGRAPHS = ("paragraphs", "headers", "footers")
_WORDS = ("text", "title", "notes", "footer")
# What programs fill in by themselves when they save another's file.
_DEFAULTED = ("font", "size", "space_before", "space_after", "line_spacing", "line_height", "color", "tab_stops")


def draft_prose(draft: FileDraft, edits: Sequence[Edit]) -> None:
    if any(edit.kind == "reordered" for edit in edits):
        raise TangledError
    index = None if draft.strict else new_break(edits)
    _draft_edits(draft, edits if index is None else without_holder(draft, edits, index))
    if index is not None:
        allow_holder(draft, index)


def _draft_edits(draft: FileDraft, edits: Sequence[Edit]) -> None:
    said = _texts(draft, edits)
    has_content = any(edit.is_member or edit.path[-1] in _WORDS for edit in edits)
    minds_looks = draft.strict or not has_content or not draft.prompt.text or draft.prompt.styles_things
    minds_looks = minds_looks or any(names_font(draft.prompt, {edit.path[-1]: edit.after}) for edit in edits)
    restyled = {edit.new_path[: len(edit.path) - 1] for edit in edits if edit.path[-1] in ("style", "list")}
    looks: dict[Path, list[Edit]] = defaultdict(list)
    for edit in edits:
        depth = _paragraph_depth(edit)
        if edit.path[-1] in _WORDS:
            continue
        if edit.is_member and edit.path[-2] in ("paragraphs", "runs") and not minds_looks and _is_within(edit, said):
            draft.free(draft.above(edit, len(edit.path) - 1))
            draft.left_out += [(edit.pointer, UNASKED_LOOK)] if edit.kind == "added" else []
        elif edit.is_member:
            _member(draft, edit)
        elif edit.path[-1] in ("paragraphs", "runs") and edit.kind != "changed" and not minds_looks:
            draft.free(edit)  # Of a cell or paragraph that was empty, or is now; its text is checked.
            draft.left_out += [(edit.pointer, UNASKED_LOOK)] if edit.kind == "added" else []
        elif not minds_looks and edit.path[-1] in _DEFAULTED and edit.new_path[:depth] not in restyled:
            draft.either(edit, RESTYLED)
        elif depth:
            looks[edit.new_path[:depth]].append(edit)
        else:
            _other(draft, edit)
    for path, own in looks.items():
        _looks(draft, draft.above(own[0], len(path)), own)


def _is_within(edit: Edit, holders: Sequence[Path]) -> bool:
    return any(edit.new_path[: len(path)] == path for path in holders)


def _paragraph_depth(edit: Edit) -> int:
    """How many keys lead to the paragraph that holds the edit; 0 if none does."""
    return max((n + 2 for n, key in enumerate(edit.path[:-2]) if key in _PARAGRAPHS), default=0)


def _texts(draft: FileDraft, edits: Sequence[Edit]) -> list[Path]:
    """One text shows as a title, a shape, a paragraph and its runs: it is checked once, where it reads best."""
    said: list[Path] = []
    titled = {edit.new_path[:2] for edit in edits if edit.path[-1] == "title" and len(edit.path) == 3}
    for edit in sorted((edit for edit in edits if edit.path[-1] in _WORDS), key=lambda edit: len(edit.path)):
        holder = draft.above(edit, len(edit.path) - 1)
        if _is_within(holder, said):
            continue
        sides = [len(side.get("paragraphs", ())) for side in (holder.before, holder.after)]
        if edit.path[-1] == "text" and min(sides) and max(sides) > 1:
            draft.free(edit)
            continue
        if not (holder.after.get("kind") == "title" and edit.new_path[:2] in titled):
            draft.state_value(edit, _name(edit))
        if edit.path[-1] == "text":
            said.append(holder.new_path)
        draft.free(*((holder, "/**/text") if edit.path[-1] == "text" else (edit,)))
    return said


def _name(edit: Edit) -> str:
    if edit.path[0] == "slides" and len(edit.path) == 3:
        return f"slide {int(edit.new_path[1]) + 1} {edit.path[-1]}"
    if edit.kind == "removed":
        return str(edit.before)
    old, new = set(str(edit.before).split()), edit.after.split()
    place = {"headers": "header", "footers": "footer", "tables": "table"}.get(str(edit.path[0]), "")
    return f"{place} {' '.join([word for word in new if word not in old][:3] or new[:3])}"


def _other(draft: FileDraft, edit: Edit) -> None:
    name = subject(edit.pointer, 2)
    if isinstance(edit.after, dict | list):
        for path, value in list(_wording(edit.after))[:3]:
            pointer = edit.pointer + "".join("/" + escape(key) for key in path)
            draft.check(slug(edit.path[-1], value), "value_equals", pointer=pointer, value=value)
        draft.same_as(slug(name), edit.pointer, [f"{edit.pointer}/*/author"] if edit.path[-1] == "comments" else [])
    elif edit.kind == "changed" and edit.path[-1] in ("left", "top", "width", "height", "center", "middle", "bottom"):
        draft.check(slug(name), "value_equals", pointer=edit.pointer, value=edit.after, tolerance=1)
    else:
        draft.state_value(edit, name)
    draft.free(edit)


def _looks(draft: FileDraft, paragraph: Edit, edits: list[Edit]) -> None:
    text = " ".join(paragraph.after.get("text", "paragraph").split()[:3])
    styles = [edit for edit in edits if edit.path[len(paragraph.path)] in ("style", "list")]
    if styles and len(edits) > 1:
        draft.state_value(styles[0], f"{text} {styles[0].path[-1]}")
        indents = [] if draft.strict else list_indents(edits, draft.prompt)
        free = [f"{as_pattern(paragraph.pointer)}/{key}" for key in INDENTS if indents]
        draft.pin(slug(text, "look"), paragraph, free)
        draft.left_out += [(edit.pointer, LIST_INDENT) for edit in indents]
        return
    for edit in edits:
        if edit.path[-1] == "runs" and edit.kind == "changed":
            _state_runs(draft, edit)
            draft.pin(slug(text, "runs"), edit)
        else:
            owner = value_at(draft.change.after, edit.new_path[: len(edit.path) - 1]).get("text", text)
            draft.state_value(edit, f"{' '.join(owner.split()[:3])} {edit.path[-1]}")
            draft.free(edit)


def _state_runs(draft: FileDraft, edit: Edit) -> None:
    for index, run in enumerate(edit.after):
        first: dict[str, Any] = edit.before[0] if edit.before else {}
        was = next((old for old in edit.before if run["text"] in old["text"]), first)
        selector = Selectors().own(edit.after, index)
        for key, value in run.items():
            if selector and key != "text" and was.get(key) != value:
                pointer = f"{edit.pointer}/{escape(selector)}/{key}"
                draft.check(slug(run["text"], key), "value_equals", pointer=pointer, value=value)


def _wording(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """The outermost texts and pictures within a part."""
    own = [key for key in (*_WORDS, "sha256") if isinstance(value, dict) and key in value]
    yield from (((*path, key), value[key]) for key in own)
    for key, member in () if own else members(value):
        yield from _wording(member, (*path, key))


def _member(draft: FileDraft, edit: Edit) -> None:
    depth, pointer = len(edit.path) - 1, parent_of(edit.pointer)
    old, new = value_at(draft.change.before, edit.old_path[:depth]), value_at(draft.change.after, edit.new_path[:depth])
    fields = dict(_wording(edit.value))
    if len(fields) > 40:
        raise TangledError
    label = next(iter(fields.values()), subject(pointer))
    if edit.kind == "removed":
        fields = dict(list(fields.items())[:1])
    elif isinstance(edit.after, dict):
        fields |= {(key,): edit.after[key] for key in ("list", "level", "hidden", "page_break") if key in edit.after}
        if edit.after.get("style", "").startswith(("Heading", "Title")):
            fields["style",] = edit.after["style"]
    name = slug("no", label) if edit.kind == "removed" else slug(label, "added")
    if fields:
        draft.count_rows(
            name, as_where(fields), count_fitting(new, fields), was=count_fitting(old, fields), pointer=pointer
        )
    else:
        draft.check(slug(subject(pointer), "count"), "member_count", pointer=pointer, equals=len(new))
    if edit.kind == "added":
        _contents(draft, edit, label, is_said=bool(fields))
    draft.allow(edit, placed=True, where=_plainness(edit) | as_where(fields) if edit.kind == "added" else {})


def _plainness(edit: Edit) -> dict[str, Any]:
    """Unless it is so in the end state, a new slide is not hidden, and a new paragraph is no heading or list item
    and starts no page, and no text is white."""
    if edit.path[:-1] == ("paragraphs",):
        styles = list(dict.fromkeys([edit.after.get("style", "Body Text"), "Body Text"]))
        style = {} if "list" in edit.after else {"style": {"any_of": [{"empty": True}, {"one_of": styles}]}}
        return {**style, "list": {"empty": True}, "page_break": {"empty": True}, **readable(edit.after)}
    if edit.path[-2] in ("shapes", "paragraphs"):
        return readable(edit.after)
    return {"hidden": {"empty": True}} if edit.path[:-1] == ("slides",) else {}


def _contents(draft: FileDraft, edit: Edit, label: Any, *, is_said: bool) -> None:
    """What else a new member holds. Programs lay out a new slide differently, so only its words and pictures count."""
    is_slide = edit.path[:-1] == ("slides",)
    is_mixed = isinstance(edit.after, dict) and len(edit.after.get("runs", ())) > 1
    if is_slide and not draft.strict and not draft.prompt.styles_things:
        shapes = edit.after.get("shapes", [])
        NewPart(draft, edit.pointer, edit.after, label).state_looks()
        for index, shape in enumerate(shapes):
            fields = dict(_wording(shape)) or {("kind",): shape["kind"]}
            if shape["kind"] != "title":
                name = slug(next(iter(fields.values())))
                draft.check(name, "row_present", pointer=f"{edit.pointer}/shapes", where=as_where(fields))
            pointer = f"{edit.pointer}/shapes/{escape(Selectors().own(shapes, index) or index)}"
            part = NewPart(draft, pointer, shape, next(iter(fields.values())), within=edit.after)
            part.state_looks()
            part.state_place(is_laid_out=True)
        if shapes:
            draft.check(slug(label, "shapes"), "member_count", pointer=f"{edit.pointer}/shapes", equals=len(shapes))
        if "tables" in edit.after:
            draft.same_as(slug(label, "tables"), f"{edit.pointer}/tables", ["/**/paragraphs"])
    elif draft.strict or draft.prompt.styles_things or is_mixed or not is_said:
        is_shape = edit.path[-2] == "shapes" and draft.change.format == "slides" and not draft.strict
        part = NewPart(draft, edit.pointer, edit.after, label)
        is_loose = is_shape and bool(draft.prompt.text) and not part.is_measured
        draft.same_as(slug(label, "look"), edit.pointer, [f"/slides/*/shapes/*/{key}" for key in BOX if is_loose])
        if is_loose:
            part.state_place()
    elif isinstance(edit.after, dict | list):
        part = NewPart(draft, edit.pointer, edit.after, label)
        part.state_looks()
        part.state_place()
