"""Workbooks: cells by address, and sheets by name."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from reac.drafting.drafters.prose import RESTYLED
from reac.drafting.edits import Edit
from reac.drafting.file_draft import FileDraft, TangledError, slug
from reac.drafting.prompt import words
from reac.drafting.selectors import as_pattern
from reac.formats.sheets.reader.sheet_table import sheet_table
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import split_address
from reac.runtime.values import ABSENT

_CONTENT = ("value", "formula", "array", "comment", "link")
_LOOKS = ("number_format", *words("bold italic underline strike wrap color fill font size align valign border"))
_MOST_CELLS = 10


def draft_sheets(draft: FileDraft, edits: Sequence[Edit]) -> None:
    by_sheet: dict[Any, list[Edit]] = defaultdict(list)
    for edit in edits:
        if edit.kind == "reordered" and len(edit.path) == 1:
            raise TangledError
        if len(edit.path) == 2:
            _sheet(draft, edit)
        else:
            by_sheet[edit.new_path[1]].append(edit)
    has_content = any(_is_content(edit) for edit in edits)
    minds_looks = draft.strict or not has_content or not draft.prompt.text or draft.prompt.styles_things
    for own in by_sheet.values():
        sheet = draft.above(own[0], 2)
        cells = {edit.path[3] for edit in own if edit.path[2] == "cells" and (minds_looks or _is_content(edit))}
        if len(cells) > _MOST_CELLS or len(own) > 4 * _MOST_CELLS or _has_shifted(own):
            _rearranged(draft, sheet, own, minds_looks)
        else:
            for edit in own:
                _edit(draft, sheet.after, edit, minds_looks)


def _is_content(edit: Edit) -> bool:
    if len(edit.path) < 4 or edit.path[2] != "cells":
        return edit.path[2:3] != ("formats",)
    return any(key in _CONTENT for key in (edit.value if len(edit.path) == 4 else edit.path[4:]))


def _has_shifted(edits: Sequence[Edit]) -> bool:
    """Whether several values only went to other cells."""
    sides = [Counter[Any](), Counter[Any]()]
    for edit in edits:
        for side, value in zip(sides, (edit.before, edit.after), strict=True):
            if edit.path[2] == "cells" and edit.path[4:] in ((), ("value",)) and value is not ABSENT:
                side[value.get("value") if isinstance(value, dict) else value] += 1
    return sum(count for value, count in (sides[0] & sides[1]).items() if value is not None) >= 3


def _state_cell(draft: FileDraft, sheet: Any, address: str) -> None:
    cell = sheet["cells"].get(address, {})
    held = {"formula": cell["formula"]} if "formula" in cell else {"value": cell.get("value")}
    beside = sheet["cells"].get(f"A{split_address(address)[0]}", {}).get("value")
    label = beside if isinstance(beside, str) and split_address(address)[0] > 1 else cell.get("value", "")
    draft.check(slug(label, address), "cell_equals", sheet=sheet["name"], cell=address, **held)


def _edit(draft: FileDraft, sheet: Any, edit: Edit, minds_looks: bool) -> None:
    is_cell = edit.path[2] == "cells"
    address = str(edit.path[3]) if is_cell else ""
    if not minds_looks and not _is_content(edit):
        draft.either(edit, RESTYLED)
        return
    if edit.path[2] == "frozen":
        draft.state_value(draft.above(edit, 3) if len(edit.path) > 3 else edit, f"{sheet['name']} frozen")
        return
    if edit.is_member or edit.kind == "reordered" or (not is_cell and len(edit.path) > 3):
        draft.pin(slug(sheet["name"], edit.path[2]), draft.above(edit, 3))
        return
    if is_cell and len(edit.path) == 4:
        _whole_cell(draft, sheet, edit, minds_looks)
    elif is_cell and edit.path[4] in ("value", "formula"):
        _state_cell(draft, sheet, address)
        _formula_or_value(draft, sheet["cells"][address], edit)
    else:
        draft.state_value(edit, f"{address or sheet['name']} {edit.path[-1]}")
    draft.free(edit)


def _formula_or_value(draft: FileDraft, cell: Any, edit: Edit) -> None:
    """A formula that was to go must be gone, while a number that had to be worked out may come from one."""
    is_number = type(cell.get("value")) in (int, float) and "formula" not in draft.above(edit, 4).before | cell
    if edit.path[4] == "formula" and edit.kind == "removed":
        draft.state_value(edit, f"{edit.path[3]} formula")
    elif is_number and not (draft.strict or draft.prompt.minds_formulas or draft.prompt.has_value(cell["value"])):
        draft.free(draft.above(edit, 4), "/formula")


def _whole_cell(draft: FileDraft, sheet: Any, edit: Edit, minds_looks: bool) -> None:
    """A cell that was empty, or is now."""
    address = str(edit.path[3])
    if "value" in edit.value or "formula" in edit.value:
        _state_cell(draft, sheet, address)
    for key, value in edit.value.items():
        if key not in ("value", "formula") and (minds_looks or key in _CONTENT):
            held = {"value": value} if edit.kind == "added" else {}
            draft.check(
                slug(address, key), "value_equals" if held else "value_absent", pointer=f"{edit.pointer}/{key}", **held
            )


def _lines(sheet: Any) -> dict[int, dict[str, Any]]:
    """The typed values of each row, by address."""
    rows: dict[int, dict[str, Any]] = defaultdict(dict)
    for address, cell in sheet["cells"].items():
        if "value" in cell:
            rows[split_address(address)[0]][address] = cell["value"]
    return rows


def _state_rows_gone(draft: FileDraft, sheet: Edit) -> bool:
    """Name deleted rows by their first column, if it tells them from the others."""
    tables = [sheet_table({"sheets": [side]}, side["name"]) for side in (sheet.before, sheet.after)]
    columns = tables[1][0] or ()
    try:
        old, new = ({row.get(columns[0]): None for row in rows} if columns else {} for _, rows in tables)
    except Fail:
        return False
    gone = [value for value in old if value not in new and value is not None][:_MOST_CELLS]
    if gone:
        where = {columns[0]: gone[0] if len(gone) == 1 else {"one_of": gone}}
        draft.check(slug("no", *gone[:2]), "row_absent", table=sheet.after["name"], where=where)
    return bool(gone)


def _rearranged(draft: FileDraft, sheet: Edit, edits: Sequence[Edit], minds_looks: bool) -> None:
    """Rows that shift have no plainer check than the whole sheet; a few new cells are said by themselves."""
    old, new = _lines(sheet.before), _lines(sheet.after)
    known = {tuple(row.values()) for row in old.values()}
    fresh = [address for row in new.values() if tuple(row.values()) not in known for address in row]
    cells = as_pattern(sheet.pointer) + "/cells"
    is_few = len(fresh) <= _MOST_CELLS and len(new) > len(old)
    changed = [str(edit.path[3]) for edit in edits if edit.path[2] == "cells" and _is_content(edit)]
    is_sort = not fresh and len(old) == len(new) and not any(edit.kind == "added" for edit in edits)
    if len(new) >= len(old) or not _state_rows_gone(draft, sheet):
        for address in fresh if is_few else changed[: 1 if is_sort else 2]:
            _state_cell(draft, sheet.after, address)
    if not changed and len(edits[0].path) == 5:
        draft.state_value(edits[0], f"{edits[0].path[3]} {edits[0].path[4]}")
    loose = [f"{cells}/{address}" for address in fresh] if is_few and not minds_looks else []
    if not minds_looks and all(edit.kind == "added" and len(edit.path) == 4 for edit in edits):
        columns = {address.rstrip("0123456789") for address in changed}
        if not columns & {address.rstrip("0123456789") for address in sheet.before["cells"]}:
            loose += [f"{cells}/{column}*/{key}" for column in sorted(columns)[:2] for key in _LOOKS]
    draft.pin(slug(sheet.after["name"], "sorted" if is_sort and changed else "cells"), sheet, loose)


def _sheet(draft: FileDraft, edit: Edit) -> None:
    name = edit.value["name"]
    if edit.kind == "removed":
        draft.check(slug("no", name), "row_absent", pointer="/sheets", where={"name": name})
        draft.allow(edit)
        return
    draft.check(slug(name, "added"), "row_present", pointer="/sheets", where={"name": name})
    filled = [address for address, cell in edit.after["cells"].items() if "value" in cell or "formula" in cell]
    for address in filled if len(filled) <= 4 else filled[:2]:
        _state_cell(draft, edit.after, address)
    minds_looks = draft.strict or draft.prompt.styles_things
    loose = [] if minds_looks else [f"{as_pattern(edit.pointer)}/cells/*/{key}" for key in _LOOKS]
    bare = {
        "added": {"at_least": 0},
        "removed": {"at_least": 0},
        "where": {key: {"empty": True} for key in _CONTENT[:2]},
    }
    blanks = [] if minds_looks else [{"pointer": f"{as_pattern(edit.pointer)}/cells", **bare}]
    draft.same_as(slug("nothing else in", name), edit.pointer, [*loose, *blanks])
    draft.allow(edit, placed=draft.keeps_places, where={"name": name})
