"""A new item of a list, which is an item as its neighbours are, and may stand anywhere among them."""

from dataclasses import replace
from typing import Any

from reac.changes.edits import Edit
from reac.drafting.choices import Json, Reading
from reac.drafting.cues import HINT, PROOF, AllOf, Says, Unless
from reac.drafting.example import Work
from reac.drafting.propose.prose.asking import repeating
from reac.reference.places import value_at
from reac.task.pointers import pointer_text

# The most places that are offered to a new item, the nearest to the example's first.
_MOST_PLACES = 12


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
            {"pointer": pointer_text(edit.old_path), "added": {"at_most": 1}},
            *(pointer_text(each.path) for each in repeating(work, edit)),
        ],
        prior=0,
        cues=[no_place, Says("anywhere", HINT)],
    )
