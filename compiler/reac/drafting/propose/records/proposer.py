"""A choice for each member that came or went, or one for its whole array if there are many."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.drafting.choices import Choice, Reading
from reac.drafting.cues import SIGN, Says
from reac.drafting.example import Work
from reac.drafting.nodes import node_at
from reac.drafting.patterns import parent_pointer
from reac.drafting.propose.generated import GENERATED, generated_patterns
from reac.drafting.propose.generic import as_in_end, few_places, last_name
from reac.drafting.propose.mappings import MOST_NAMED
from reac.drafting.propose.records.added import AddedMember
from reac.drafting.propose.records.order import inner_order, positions
from reac.drafting.propose.records.removed import RemovedMember
from reac.drafting.propose.side_effects import FLOOD, SideEffects
from reac.drafting.shapes import has_lines, is_office
from reac.formats.shape import Keys, Role
from reac.reference.places import value_at

# Of many new members, these first ones show which fields are generated.
_SAMPLE = 50


def members(work: Work) -> Iterator[Choice]:
    if work.is_new or is_office(work.format) or has_lines(work.format):
        return
    effects = SideEffects(work)
    # Among an application's settings each may be a side effect, so more of them get a choice of their own.
    most_named = 5 * MOST_NAMED if effects.are_possible else MOST_NAMED
    for edits in _by_array(work):
        if len(edits) > 1 and not value_at(work.diff.after, edits[0].holder_path):
            yield _emptied(work, edits)
        elif len(edits) > most_named:
            yield _many(work, edits)
        else:
            yield from _one_by_one(work, edits, effects)


def _by_array(work: Work) -> list[list[Edit]]:
    arrays: dict[Keys, list[Edit]] = defaultdict(list)
    for edit in work.edits:
        is_listed = edit.holder.role in (Role.SEQUENCE, Role.RECORDS) and not edit.site.is_derived
        if edit.is_member and is_listed and edit.site.format is work.format:
            arrays[edit.holder_path].append(edit)
    return list(arrays.values())


def _one_by_one(work: Work, edits: Sequence[Edit], effects: SideEffects) -> Iterator[Choice]:
    added = [edit for edit in edits if edit.kind == "added"]
    is_flood = len(added) > FLOOD
    for edit in edits:
        if edit.kind == "added":
            member = AddedMember(work, edit)
            if choice := member.choice(effects, is_in_flood=is_flood):
                yield choice
                yield from inner_order(member)
        elif choice := RemovedMember(work, edit).choice():
            yield choice
    if len(added) > 1:
        yield from positions([AddedMember(work, edit) for edit in added])


def _emptied(work: Work, edits: Sequence[Edit]) -> Choice:
    pointer = parent_pointer(edits[0].pointer)
    check = {"kind": "member_count", "pointer": pointer, "equals": 0}
    reading = Reading(name="exact", text="it is empty", checks=[check], excepts=few_places(edits))
    return Choice(file=work.path, name=f"no {last_name(pointer)}", readings=[reading], edits=edits)


def _many(work: Work, edits: Sequence[Edit]) -> Choice:
    places = few_places(edits)
    generated = []
    for edit in edits[:_SAMPLE]:
        if edit.kind == "added":
            any_member = f"{as_pattern(parent_pointer(edit.pointer))}/*"
            generated += generated_patterns(node_at(work.diff, edit), any_member)
    exact = replace(as_in_end(places), excepts=list(dict.fromkeys(generated)), frees=GENERATED if generated else "")
    readings = [exact]
    if edits[0].holder.role is Role.SEQUENCE and all(edit.kind == "added" for edit in edits):
        loose = replace(exact, name="any-order", text="the same members, in any order", unordered=places)
        readings.append(replace(loose, prior=-SIGN, cues=[Says("any_order", 2 * SIGN)]))
    array = places[0] or "the file"
    question = f"In {work.path}, {len(edits)} members of {array} came or went. Does their order matter?"
    return Choice(file=work.path, name=last_name(places[0]), question=question, readings=readings, edits=edits)
