"""What a `where` would not notice of a new record: a field that the example's lacks, or an id that is taken."""

import itertools
from collections.abc import Iterator, Sequence

from reac.changes.selectors import Selectors, as_pattern, candidates
from reac.drafting.choices import Json
from reac.drafting.patterns import reaches_into
from reac.drafting.propose.generated import is_generated
from reac.drafting.propose.records.fields import Field
from reac.drafting.propose.records.member import Member
from reac.formats.shape import Role
from reac.knowledge.applications import places_in
from reac.knowledge.names import filled_in_fields
from reac.reference.places import is_element
from reac.task.pointers import escape

# How many of a record's neighbours are read for the fields that their application stamps.
_NEIGHBOURS = 20
_ID_FIELDS = ("id", "uid", "uuid", "guid")


def no_other_fields(member: Member, reworded: Sequence[Field] = ()) -> list[Json]:
    """A comparison with the end state's record, less all that may vary. A table's row has no other columns to gain."""
    if member.is_row:
        return []
    varying = _varying(member, reworded)
    selectors = _selectors(member, varying)
    if not selectors:
        return []
    unique = _first_unique(member, selectors)
    array = as_pattern(member.array_pointer)
    record = f"{array}/{escape(unique or selectors[0])}"
    within = [as_pattern(field.pointer) for field in varying]
    excepts = [f"{array}/*{pointer}" for pointer in (*within, *_filled_in(member))]
    excepts += [pointer for pointer in _noise_of_application(member) if reaches_into(pointer, record)]
    check: Json = {"id": f"nothing else in {member.label}", "kind": "same_as", "only": [record]}
    if excepts:
        check["except"] = list(dict.fromkeys(excepts))
    if not unique and member.array.site.role is Role.SEQUENCE:
        check["unordered"] = [array]
    if member.work.format.shape.is_typed:
        # A form saves the fields that were left blank, and a script leaves them out.
        check["compare"] = [{"pointer": record, "match": {"empty_is_absent": True}}]
    return [check]


def own_id(member: Member, reworded: Sequence[Field] = ()) -> Iterator[Json]:
    """A new record's id may be any but another's: a calendar takes two events with one id for one event."""
    if member.is_row:
        return
    selector = selector_without(member, reworded) if reworded else member.selector
    if not (selector and selector.startswith("[")):
        return
    for field in member.all_fields:
        is_id = field.is_free and field.path[-1] in _ID_FIELDS and field.path[:-1] in ((), ("attributes",))
        is_unique = is_id and sum(map(field.is_in, member.array.value)) == 1
        if is_unique and member.other_side and f"={field.node.value}]" not in selector:
            same_id = {field.key: {"value_at": f"{member.array_pointer}/{escape(selector)}{field.pointer}"}}
            # A contact or a shape does without one, but a program that numbers all its records does not.
            is_needed = field.key == "id" and all(isinstance(old, dict) and "id" in old for old in member.other_side)
            count = {"equals" if is_needed else "at_most": 1}
            yield {"id": "own id", "kind": "row_count", **member.table(), "where": same_id, **count}


def selector_without(member: Member, reworded: Sequence[Field]) -> str | None:
    """One that finds the record alone, whatever these fields hold."""
    return _first_unique(member, _selectors(member, _varying(member, reworded)))


def _varying(member: Member, reworded: Sequence[Field]) -> list[Field]:
    return [field for field in member.all_fields if field in reworded or not field.is_literal]


def _first_unique(member: Member, selectors: Sequence[str]) -> str | None:
    counts = Selectors()
    return next((each for each in selectors if counts.matches(each, member.array.value) == 1), None)


def _selectors(member: Member, varying: Sequence[Field]) -> list[str]:
    """Those that name the record in every correct run."""
    endings = [f"={field.node.value}]" for field in varying]
    found = candidates(member.array.site, member.array.value, int(member.edit.path[-1]))
    return [selector for selector in found if not any(ending in selector for ending in endings)]


def _filled_in(member: Member) -> Iterator[str]:
    """Pointers into the record, to what a program may add by itself."""
    yield from (f"/{field}" for field in filled_in_fields(member.array.site.place.noun))
    if is_element(member.edit.value):
        # An editor gives each shape an id, and a person who types one does not.
        yield "/attributes/id"
        return
    for neighbour in itertools.islice(member.array.children(), _NEIGHBOURS):
        for field in neighbour.children() if isinstance(neighbour.value, dict) else ():
            is_stamped = is_generated(field) or member.work.is_noise(member.edit, field.path)
            if is_stamped and field.path[-1] not in member.edit.value:
                yield as_pattern(f"/{escape(field.path[-1])}")


def _noise_of_application(member: Member) -> list[str]:
    return [pointer for rule in places_in(member.work.path) for pointer in rule.pointers]
