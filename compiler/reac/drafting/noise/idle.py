"""The regions of noise that idle states show: what changes with no work done."""

from collections.abc import Sequence

from reac.changes.edits import Edit
from reac.changes.files import FileDiff
from reac.changes.selectors import as_pattern
from reac.drafting.assembly import distinct
from reac.drafting.choices import ANY_NUMBER, Entry
from reac.drafting.noise.regions import Firmness, Located, Region
from reac.drafting.patterns import parent_pointer
from reac.drafting.shapes import has_lines, setting_in
from reac.formats.shape import Role
from reac.task.pointers import parse_selector

IDLE = "it changes with no work done"


def idle_regions(idle: FileDiff, known: Sequence[Region]) -> list[Region]:
    """For each edit of an idle run that no firm rule explains."""
    firm = [Located(region, idle.before, idle.after) for region in known if region.firmness > Firmness.GUESSED]
    edits = [edit for edit in idle.edits if not any(region.holds(edit) for region in firm)]
    return [Region(IDLE, Firmness.KNOWN, [entry]) for entry in distinct(map(varying_entry, edits))]


def varying_entry(edit: Edit) -> Entry:
    """The entry of a guard that lets another run differ where this edit does."""
    holder = as_pattern(parent_pointer(edit.old_pointer))
    if has_lines(edit.site.format) and isinstance(edit.value, str):
        setting = setting_in(edit.value)
        match = {"starts_with": setting.start} if setting else {"equals": edit.value}
        return {"pointer": holder, "added": ANY_NUMBER, "removed": ANY_NUMBER, "match": match}
    if edit.is_member and not _is_named_record(edit):
        return {"pointer": holder, edit.kind: ANY_NUMBER}
    is_in_row = edit.site.format.tables and len(edit.path) > 2 and isinstance(edit.path[-2], int)
    if is_in_row:
        # What varies in one row of a table varies in its column.
        rows, _, column = edit.old_pointer.rsplit("/", 2)
        return f"{as_pattern(rows)}/*/{as_pattern(column)}"
    return as_pattern(edit.old_pointer)


def _is_named_record(edit: Edit) -> bool:
    has_selector = parse_selector(edit.pointer.rpartition("/")[2].replace("~1", "/")) is not None
    return has_selector and edit.holder.role is Role.SEQUENCE and isinstance(edit.value, dict)
