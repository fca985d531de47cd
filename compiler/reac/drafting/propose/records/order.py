"""The order of new members among themselves: by a column of positions, or in a list within a new record."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeGuard

from reac.changes.selectors import as_pattern
from reac.drafting.choices import Choice, Entry, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, Says
from reac.drafting.nodes import Node
from reac.drafting.propose.records.member import Member
from reac.drafting.propose.values import any_place_cues, ordering
from reac.formats.shape import Role
from reac.knowledge.names import is_position
from reac.reference.places import is_element
from reac.task.pointers import escape

_IN_ANY_ORDER = Says("any_order", PROOF)
_ORDER_MATTERS = Reading(name="exact", text="yes")


def positions(rows: Sequence[Member]) -> Iterator[Choice]:
    """For new rows that a column numbers. A position may be a fact, as in a race, so only the prompt frees it."""
    first = rows[0]
    column = _position_column(rows)
    if column is None:
        return
    shared = [field for field in first.fields if all(field.is_in(row.edit.value) for row in rows)]
    taken = [row.edit.value[column] for row in rows]
    is_filled = {"kind": "row_count", **first.table(), "equals": 1}
    free = Reading(
        name="any-order",
        text="no: they take these positions in any order",
        checks=[{**is_filled, "where": {**first.where(shared), column: position}} for position in taken],
        rewrite=partial(_in_any_position, first, column, taken),
        prior=-HINT,
        cues=[_IN_ANY_ORDER, *ordering(-PROOF)],
    )
    question = f"Does the order of the {len(rows)} new rows in {first.array_pointer} of {first.work.path} matter?"
    yield Choice(file=first.work.path, name=column, question=question, readings=[_ORDER_MATTERS, free])


def _position_column(rows: Sequence[Member]) -> str | None:
    """One in which they all differ, where each row is known without it."""
    for column in filter(is_position, rows[0].edit.value if rows[0].is_row else ()):
        taken = {row.edit.value[column] for row in rows if type(row.edit.value[column]) is int}
        checks = (row.check([field for field in row.fields if field.key != column]) for row in rows)
        if len(taken) == len(rows) and all(check and check["kind"] == "row_present" for check in checks):
            return str(column)
    return None


def _in_any_position(row: Member, column: str, taken: list[int], check: Json) -> Json:
    """Respells the checks that find the new rows, and the guard's entries for them."""

    def freed(holder: Json) -> Json:
        if column not in holder.get("where", ()):
            return holder
        return {**holder, "where": {**holder["where"], column: {"one_of": taken}}}

    def is_for_the_rows(entry: Entry) -> TypeGuard[Json]:
        return isinstance(entry, dict) and entry["pointer"] == row.array_in_seed and "added" in entry

    if check["kind"] == "row_present" and row.table().items() <= check.items():
        return freed(check)
    if check["kind"] == "unchanged" and "except" in check:
        return {**check, "except": [freed(entry) if is_for_the_rows(entry) else entry for entry in check["except"]]}
    return check


def inner_order(member: Member) -> Iterator[Choice]:
    """For each list of records within a new one. What was only gathered there, as into a folder, has no set order."""
    if not member.is_record or member.is_fixed:
        return
    for inner in filter(_is_list_of_records, member.node.children()):
        pattern = f"{as_pattern(member.array_pointer)}/*/{as_pattern(escape(inner.path[-1]))}"
        free = Reading(
            name="any-order",
            text="no",
            rewrite=partial(_unordered, as_pattern(member.edit.pointer), pattern),
            prior=SIGN if _were_moved(member, inner) else -HINT,
            cues=[_IN_ANY_ORDER, *any_place_cues(str(inner.path[-1]))],
        )
        question = f"Does the order within the new {member.label[:80]!r} of {member.work.path} matter?"
        readings = [_ORDER_MATTERS, free]
        yield Choice(file=member.work.path, name="order", question=question, readings=readings, topic="inner order")


def _is_list_of_records(node: Node) -> bool:
    """The order of elements is that in which they are drawn or read."""
    if node.site.role is not Role.SEQUENCE or len(node.value) < 2:
        return False
    return all(isinstance(each, dict) and not is_element(each) for each in node.value)


def _were_moved(member: Member, inner: Node) -> bool:
    work = member.work
    removed = [Member(work, edit) for edit in work.edits if edit.kind == "removed" and edit.is_member]
    named = [each for each in removed if each.fields]
    return all(any(all(field.is_in(new) for field in old.fields) for old in named) for new in inner.value)


def _unordered(record: str, pattern: str, check: Json) -> Json:
    if check.get("only") != [record]:
        return check
    return {**check, "unordered": [*check.get("unordered", ()), pattern]}
