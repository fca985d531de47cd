"""Pointers, selectors and patterns that name, or nearly name, the places of a view."""

import json
from typing import Any

from reac.reference.places import collapsed, is_element, selects, whole_text
from reac.runtime.failure import Fail
from reac.task.pointers import escape, parse_selector
from tests.differential.dice import Dice, places


def pointer_to(dice: Dice, view: Any, path: tuple[Any, ...], *, is_pattern: bool = False) -> str:
    segments = []
    for key in path:
        segment = escape(_segment(dice, view, key))
        if is_pattern:
            segment = segment.replace("*", "~2")
            segment = dice.pick("*", "*", escape(str(key)[:1]) + "*") if dice.chance(0.15) else segment
        segments.append(segment)
        view = view[key]
    if is_pattern and len(segments) > 1 and dice.chance(0.12):
        segments[: dice.randrange(1, len(segments))] = ["**"]
    if segments and dice.chance(0.04):
        segments[dice.randrange(len(segments))] = stray_segment(dice)
    return "".join("/" + segment for segment in segments)


def as_record(member: Any) -> Any:
    """A table's row, by its columns' names."""
    return dict(zip(member.places, member, strict=False)) if hasattr(member, "places") else member


def stray_segment(dice: Dice) -> str:
    return escape(dice.pick(dice.key(), dice.key(), "9", "01", "-", "", "view", f"[{dice.key()}={dice.word()}]"))


def _segment(dice: Dice, parent: Any, key: Any) -> Any:
    if hasattr(parent, "places") and key < len(parent.places) and dice.chance(0.8):
        return list(parent.places)[key]
    if not isinstance(parent, list) or dice.chance(0.4):
        return key
    text = selector_for(dice, parent[key])
    selector = parse_selector(text)
    try:
        is_apt = selector is not None and sum(selects(selector, member) for member in parent) == 1
    except Fail:
        is_apt = False
    return text if is_apt or dice.chance(0.3) else key


def selector_for(dice: Dice, member: Any) -> str:
    return "".join(_condition(dice, member) for _ in range(dice.pick(1, 1, 2)))


def _condition(dice: Dice, member: Any) -> str:
    name, value = dice.choice(_descriptions(dice, member) or [("id", "a")])
    negation = "!" if dice.chance(0.1) else ""
    if negation or dice.chance(0.06):
        value = dice.pick(dice.near(value), dice.scalar())
    return f"[{name}{negation}={value}]" if isinstance(value, str) else f"[{name}:{negation}={json.dumps(value)}]"


def _descriptions(dice: Dice, member: Any) -> list[tuple[str, Any]]:
    """Each left side of a condition, with the value that makes it hold."""
    if is_element(member):
        own = [("@" + name, value) for name, value in member["attributes"].items()]
        return [("name", member["name"]), *own, *dice.some(_descendants(member, ">"), 3, 2)]
    member = as_record(member)
    leaves = [(path, value) for path, value in places(member) if len(path) < 4 and not isinstance(value, dict | list)]
    return [
        ((">" if path[1:] or (path and dice.chance(0.1)) else "") + "/".join(map(str, path)), v) for path, v in leaves
    ]


def _descendants(element: Any, way: str) -> list[tuple[str, Any]]:
    found = []
    for child in filter(is_element, element["children"]):
        here = way + child["name"]
        found += [(here, collapsed(whole_text(child))), *_descendants(child, here + "/")]
        found += [(f"{here}@{name}", value) for name, value in child["attributes"].items()]
    return found
