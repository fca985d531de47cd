"""Settings, fields and attributes: values under a key."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.drafting.choices import ANY_NUMBER, Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, Cue, If, Mentions, Plainly
from reac.drafting.example import Work
from reac.drafting.mentions import speaks_of
from reac.drafting.nodes import Node, node_at, way_to
from reac.drafting.patterns import parent_pointer, places_of
from reac.drafting.propose.generic import as_in_end, last_name
from reac.drafting.propose.indexes import new_index
from reac.drafting.propose.links import link_to_new_record, new_records
from reac.drafting.propose.side_effects import FLOOD, SIDE_EFFECT, SideEffects
from reac.drafting.propose.values import Demand, demands, equal, value_check
from reac.drafting.shapes import has_groups, is_office
from reac.formats.shape import Role
from reac.knowledge.names import run_tag
from reac.knowledge.spellings import spellings_of
from reac.knowledge.values import is_switch
from reac.reference.places import members, value_at
from reac.runtime.values import ABSENT
from reac.task.pointers import pointer_text

# A change of more edits than this, such as a filled column, is compared with the end state as one.
MOST_NAMED = 8
_MOST_IN_A_FILE = 60
# Of the defaults that an application writes out, the prompt is searched for so many.
MOST_DEFAULTS = 400


def values(work: Work) -> Iterator[Choice]:
    if work.is_new or is_office(work.format):
        return
    effects = SideEffects(work)
    named = [change for change in work.changes if len(change.edits) <= MOST_NAMED or effects.are_possible]
    edits = [edit for change in named for edit in change.edits if _is_keyed(work, edit)]
    is_flood = sum(len(_settings_in(work, edit)) for edit in edits if edit.kind == "added") > FLOOD
    if len(edits) > _MOST_IN_A_FILE and not is_flood:
        return
    for edit in edits:
        nodes = _settings_in(work, edit)
        if edit.kind == "added" and edit.holder.place.noun == "index":
            yield new_index(work, edit)
        elif len(nodes) > MOST_NAMED:
            yield _many_keys(work, edit, nodes)
        else:
            yield from (_value(work, edit, node, effects, is_flood) for node in nodes)


def _is_keyed(work: Work, edit: Edit) -> bool:
    is_plain = not (edit.is_member or edit.site.is_derived or edit.place.judge or edit.site.role is Role.DIGEST)
    return is_plain and edit.kind != "reordered" and edit.site.format is work.format and bool(edit.path)


def _settings_in(work: Work, edit: Edit) -> list[Node]:
    """A new group is as many settings as it has keys."""
    node = node_at(work.diff, edit)
    nodes = list(keyed_values(node)) if edit.kind == "added" else [node]
    return [node for node in nodes if not work.is_noise(edit, node.path)] or [node]


def keyed_values(node: Node) -> Iterator[Node]:
    if node.value and isinstance(node.value, dict) and (node.site.role is Role.MAPPING or not node.path):
        for inner in node.children():
            yield from keyed_values(inner)
    else:
        yield node


def _value(work: Work, edit: Edit, node: Node, effects: SideEffects, is_flood: bool) -> Choice:
    """`node` is the edit's place, or one key of the group that it adds."""
    below = pointer_text(node.path[len(edit.path) :])
    pointer = edit.pointer + below
    excepts = list(dict.fromkeys([as_pattern(edit.old_pointer + below), as_pattern(pointer)]))
    name = node.name or last_name(pointer)
    if edit.kind == "removed":
        name, said = f"no {name}", f"{pointer} was removed"
        gone = {"kind": "value_absent", "pointer": pointer}
        readings = [Reading(name="exact", text="it is gone", checks=[gone], excepts=excepts)]
    else:
        said = f"{pointer} is now {node.value!r}"[:200]
        readings = list(_value_readings(work, edit, node, pointer, excepts))
    if evidence := _incidental(work, edit, node, effects, is_flood):
        readings.append(_side_effect(edit, pointer, effects, *evidence))
    return Choice(
        file=work.path,
        name=name,
        question=f"In {work.path}, {said}. What does the request need there?",
        readings=readings,
        edits=[edit],
        topic="side effects" if evidence and len(readings) == 2 else "",
    )


def _value_readings(work: Work, edit: Edit, node: Node, pointer: str, excepts: list[str]) -> Iterator[Reading]:
    once = [_once(work, node.name)] if edit.kind == "added" and has_groups(work.format) else []
    exact, *looser = demands(node.value, edit.before, work.correct_values(pointer), node.site.place.options)
    is_field = len(node.path) > 1 and isinstance(node.path[-2], int)
    if is_field and (link := link_to_new_record(work, node, node.path[:-1], new_records(work, edit))):
        exact, looser = Demand("exact", "the id of the new record", {"value_at": link}), []
    for demand in [_in_any_spelling(work, edit, node, exact), *looser]:
        # What a program spells, such as a table's definition, is nobody's wording.
        if demand.name == "own-words" and node.site.role is not Role.CONTENT:
            continue
        if demand.name == "exact" and _is_whole_text(work, edit):
            yield _whole_text(work, edit, demand, excepts)
        else:
            yield demand.reading(checks=[value_check(pointer, demand.match), *once], excepts=excepts)


def _in_any_spelling(work: Work, edit: Edit, node: Node, exact: Demand) -> Demand:
    """Not where the work was to change the spelling."""
    ways = spellings_of(work.path, node.path, node.value)
    if len(ways) == 1 or edit.before in ways:
        return exact
    return replace(exact, match={"one_of": ways, "ignore_case": True} if is_switch(node.value) else {"one_of": ways})


def _is_whole_text(work: Work, edit: Edit) -> bool:
    """Whether the edit gives an element its only child, a text."""
    is_first_text = edit.path[-2:] == ("children", 0) and type(edit.after) is str
    return is_first_text and len(value_at(work.diff.after, edit.holder_path)) == 1


def _whole_text(work: Work, edit: Edit, demand: Demand, excepts: list[str]) -> Reading:
    """An element's text may come in several pieces, and in runs that have no look of their own."""
    children = parent_pointer(edit.pointer)
    checks: list[Json] = [{"kind": "text_equals", "pointer": parent_pointer(children), "value": edit.after}]
    if tag := run_tag(value_at(work.diff.after, edit.path[:-2])["name"]):
        text = {"not": {"where": {"name": {"empty": False}}}}
        plain_run = {"where": {"name": tag, "attributes": {"equals": {}}, "children": {"every": text}}}
        checks.append({"id": "plain text", **value_check(children, {"every": {"any_of": [text, plain_run]}})})
        excepts = list(map(parent_pointer, excepts))
    return demand.reading(checks=checks, excepts=excepts)


def _incidental(
    work: Work, edit: Edit, node: Node, effects: SideEffects, is_flood: bool
) -> tuple[float, list[Cue]] | None:
    """The prior and the cues for taking it as a side effect, if it can be one."""
    if _is_customary(work, edit, node):
        return HINT, [speaks_of([node], -PROOF)]
    if not effects.are_possible:
        return None
    if is_switch(edit.before) and str(edit.before).lower() == str(edit.after).lower():
        return PROOF, []
    return effects.evidence([node], is_in_flood=is_flood and edit.kind == "added")


def _once(work: Work, key: str) -> If:
    """A key file's view shows only the last of a repeated key, so one that is to be added is counted by its lines."""
    lines = (work.example.end.data(work.path) or b"").decode(errors="replace").lower().splitlines()
    count = sum(line.strip().startswith(key.lower()) for line in lines)
    match = {"starts_with": key, "ignore_case": True, "normalize_whitespace": True}
    check = {"id": f"{key} once", "kind": "line_count", "match": match, "at_most": count, "guard": True}
    return If(Plainly(Mentions("add")), check)


def _side_effect(edit: Edit, pointer: str, effects: SideEffects, prior: float, cues: list[Cue]) -> Reading:
    reading = Reading(name="either", text=SIDE_EFFECT, prior=prior, cues=cues, frees="a side effect")
    if effects.is_beside_a_document:
        return replace(reading, excepts=[as_pattern(pointer)])
    return replace(reading, either=places_of([edit]) if pointer == edit.pointer else [as_pattern(pointer)])


def _is_customary(work: Work, edit: Edit, node: Node) -> bool:
    """Whether all the neighbours of a new object, and at least two, have this member alike."""
    if len(node.path) != len(edit.path) + 1:
        return False
    key = node.path[-1]
    neighbours = [value for name, value in members(way_to(work.diff, edit)[-2].value) if name != edit.path[-1]]
    is_shared = all(isinstance(other, dict) and other.get(key, ABSENT) == node.value for other in neighbours)
    return len(neighbours) > 1 and is_shared and not is_switch(node.value)


def _many_keys(work: Work, edit: Edit, nodes: Sequence[Node]) -> Choice:
    pattern = as_pattern(edit.pointer)
    readings = [as_in_end([pattern])]
    if SideEffects(work).are_possible:
        readings.append(keys_that_are_named(edit.pointer, len(edit.path), nodes))
    question = f"{work.path} gained {len(nodes)} keys at {edit.pointer}. Which does the request need?"
    return Choice(file=work.path, name=last_name(edit.pointer), question=question, readings=readings, edits=[edit])


def keys_that_are_named(pointer: str, depth: int, nodes: Sequence[Node]) -> Reading:
    """An application wrote out its defaults beside what was set. They may be absent, but not different."""
    checks: list[Any] = []
    for node in nodes[:MOST_DEFAULTS]:
        own = pointer + pointer_text(node.path[depth:])
        checks.append(If(speaks_of([node]), {"id": node.name, **value_check(own, equal(node.value))}))
    absent: Json = {"pointer": f"{as_pattern(pointer)}/**", "removed": ANY_NUMBER}
    return Reading(
        name="named",
        text="those that the prompt names; the others are defaults",
        checks=checks,
        as_end=[as_pattern(pointer)],
        excepts=[absent],
        prior=-SIGN,
        cues=[speaks_of(nodes, SIGN + SIGN / 2)],
        frees="defaults written out",
    )
