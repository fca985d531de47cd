"""The regions of noise that the states show: what changes with no work done, and logs that grow with any."""

from collections.abc import Iterator, Sequence

from reac.changes.edits import Edit
from reac.changes.files import FileDiff
from reac.changes.selectors import as_pattern
from reac.drafting.assembly import distinct
from reac.drafting.choices import Entry
from reac.drafting.cues import AnyOf, Cue, Gives, Says
from reac.drafting.mentions import MOST_SPOKEN
from reac.drafting.nodes import way_to
from reac.drafting.noise.regions import ANY_NUMBER, Firmness, Located, Region
from reac.drafting.shapes import has_lines, holds_data, setting_in
from reac.formats.shape import Role
from reac.knowledge.names import bookkeeping
from reac.reference.places import leaves, value_at
from reac.runtime.values import as_number
from reac.task.pointers import parse_selector

IDLE = "it changes with no work done"


def varying_entry(edit: Edit) -> Entry:
    """The entry of a guard that lets another run differ where this edit does."""
    holder = as_pattern(edit.old_pointer.rpartition("/")[0])
    if has_lines(edit.site.format) and isinstance(edit.value, str):
        start = (setting_in(edit.value) or ("",))[0]
        match = {"starts_with": start} if start else {"equals": edit.value}
        return {"pointer": holder, "added": ANY_NUMBER, "removed": ANY_NUMBER, "match": match}
    is_named = parse_selector(edit.pointer.rpartition("/")[2].replace("~1", "/")) and edit.holder.role is Role.SEQUENCE
    if edit.is_member and not (is_named and isinstance(edit.value, dict)):
        return {"pointer": holder, edit.kind: ANY_NUMBER}
    if edit.site.format.tables and len(edit.path) > 2 and isinstance(edit.path[-2], int):
        # What varies in one row of a table varies in its column.
        rows, _, column = edit.old_pointer.rsplit("/", 2)
        return f"{as_pattern(rows)}/*/{as_pattern(column)}"
    return as_pattern(edit.old_pointer)


def idle_regions(idle: FileDiff, known: Sequence[Region]) -> list[Region]:
    """For each edit of an idle run that no firm rule explains."""
    located = [Located(region, idle.before, idle.after) for region in known if region.firmness > Firmness.GUESSED]
    edits = [edit for edit in idle.edits if not any(each.holds(edit) for each in located)]
    return [Region(IDLE, Firmness.KNOWN, [entry]) for entry in distinct(map(varying_entry, edits))]


def logs(diff: FileDiff) -> Iterator[Region]:
    """Collections that are named as logs are, and that only gain records beside some other edit."""
    if diff.format is None or not holds_data(diff.format):
        return
    edits = diff.edits[:MOST_SPOKEN]
    holders: dict[str, list[Edit]] = {}
    for edit in edits:
        if edit.kind == "added" and isinstance(edit.value, dict):
            holder = way_to(diff, edit)[-2]
            if bookkeeping(holder.names, holder.value, "log") and value_at(diff.before, edit.old_path) is not None:
                holders.setdefault(as_pattern(edit.old_pointer.rpartition("/")[0]), []).append(edit)
    entered = {edit for own in holders.values() for edit in own}
    shown = {_amount(value) for edit in edits if edit not in entered for _, value in leaves(edit.after)}
    for pattern, own in holders.items():
        # An amount that the prompt gives, and that no other edit shows, makes it a ledger.
        amounts = {_amount(value) for edit in own for path, value in leaves(edit.value) if path[-1:] != ("id",)}
        cues: list[Cue] = [Gives(each / scale) for each in amounts - shown if each for scale in (1, 100)]
        asked = AnyOf((*cues, Says("record")))
        yield Region("a log", Firmness.GUESSED, [{"pointer": pattern, "added": ANY_NUMBER}], asked=asked)


def _amount(value: object) -> float:
    return abs(as_number(value) or 0) if type(value) in (int, float, str) and len(str(value)) < 20 else 0
