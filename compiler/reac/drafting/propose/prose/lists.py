"""Lists: a new item may stand anywhere among its neighbours, and a list may be made with a style or without."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.drafting.choices import AT_MOST_ONE, Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AllOf, Says, Unless
from reac.drafting.example import Work
from reac.drafting.patterns import parent_pointer, places_of
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.prose.asking import asks_for, has_prose, repeating
from reac.reference.places import value_at
from reac.task.pointers import pointer_text

# The most places that are offered to a new item, the nearest to the example's first.
_MOST_PLACES = 12
_MOST_ITEMS = 40
_LIST_STYLE = "List"


def list_styles(work: Work) -> Iterator[Choice]:
    """A style such as List Number is only one way to make paragraphs a list."""
    if work.is_new or not has_prose(work.format):
        return
    listed = [edit for edit in work.edits if edit.path[0] == "paragraphs" and edit.path[2:] == ("list",)]
    listed = [edit for edit in listed if edit.kind == "added"]
    items = {edit.holder_path for edit in listed}
    restyled = [edit for edit in work.edits if edit.path[2:] == ("style",) and edit.holder_path in items]
    # Any other style, such as a numbered heading's, is the work, and brings the list with it.
    if not 0 < len(listed) <= _MOST_ITEMS or not all(str(edit.after).startswith(_LIST_STYLE) for edit in restyled):
        return
    compare = []
    for edit in listed:
        old = value_at(work.diff.before, edit.old_path).get("style")
        match = {"any_of": [{"equals": old} if old else {"empty": True}, {"starts_with": _LIST_STYLE}]}
        compare.append({"pointer": f"{as_pattern(parent_pointer(edit.old_pointer))}/style", "match": match})
    readings = [Reading(name="any", text="no: the old style, or any for lists", compare=compare, prior=SIGN)]
    if restyled:
        readings.insert(0, as_in_end(places_of(restyled), cues=[asks_for("style", restyled[0].after, PROOF)]))
    question = f"Must the new list of {work.path} have the end state's style?"
    yield Choice(file=work.path, name="style", question=question, readings=readings, edits=restyled)


def list_around(work: Work, edit: Edit) -> range:
    """The indexes of the items of one kind and level among which a new paragraph stands. Empty if there are none."""
    if not isinstance(edit.value, dict) or "list" not in edit.value:
        return range(0)
    paragraphs = value_at(work.diff.after, edit.holder_path)

    def is_alike(index: int) -> bool:
        return all(paragraphs[index].get(key) == edit.value.get(key) for key in ("list", "level"))

    start = stop = int(edit.path[-1])
    while start > 0 and is_alike(start - 1):
        start -= 1
    while stop < len(paragraphs) and is_alike(stop):
        stop += 1
    return range(start, stop) if stop - start > 1 else range(0)


def is_item(edit: Edit) -> Json:
    return {"id": "list item", "kind": "value_equals", "pointer": f"{edit.pointer}/list", "value": edit.value["list"]}


def anywhere_in_list(work: Work, edit: Edit, in_place: Reading, looks: list[Any]) -> Reading:
    array, at = pointer_text(edit.holder_path), int(edit.path[-1])
    nearest = sorted(list_around(work, edit), key=lambda index: abs(index - at))[:_MOST_PLACES]
    places = [
        {"kind": "value_equals", "aspect": "text", "pointer": f"{array}/{index}/text", "value": edit.value["text"]}
        for index in sorted(nearest)
    ]
    no_place = AllOf((Unless(Says("position")), Unless(Says("order")), Unless(Says("prose_likeness"))), PROOF)
    return replace(
        in_place,
        name="in-list",
        text="what it says, anywhere in its list",
        checks=[{"kind": "any_of", "checks": places}, *looks],
        excepts=[
            {"pointer": pointer_text(edit.old_path), "added": AT_MOST_ONE},
            *(pointer_text(each.path) for each in repeating(work, edit)),
        ],
        prior=0,
        cues=[no_place, Says("anywhere", HINT)],
    )
