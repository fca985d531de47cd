"""The right place with the wrong value."""

import json
import re
from collections.abc import Iterator
from typing import Any

from reac.auditing.grammar import TYPED_FORMATS, innermost
from reac.auditing.misspelling import is_numeral, near_misses, new_span
from reac.auditing.scene import Scene
from reac.auditing.tolerances import tolerance_for
from reac.auditing.trial import Trial
from reac.auditing.work import Spot, Work
from reac.reference.places import value_at
from reac.runtime.values import ABSENT, shown


def spots(scene: Scene) -> Iterator[tuple[Work, Spot]]:
    return ((work, spot) for work in scene.works for spot in work.spots)


def instead(work: Work, spot: Spot, name: str, value: Any) -> Trial:
    description = f"{{}} is {shown(value)}" + ("" if work.format == "text" else f", not {shown(spot.value)}")
    return work.trial(name, spot.path, description, work.with_value(spot.path, value))


def is_formula(work: Work, spot: Spot) -> bool:
    return work.format == "sheets" and spot.path[-1] == "formula"


def is_wording(work: Work, spot: Spot) -> bool:
    is_text = spot.typed and isinstance(spot.value, str) and bool(spot.value.strip())
    return is_text and not is_numeral(spot.value) and not is_formula(work, spot)


def wrong_value(scene: Scene) -> Iterator[Trial]:
    later = []
    for work, spot in spots(scene):
        if spot.typed or isinstance(spot.value, str):
            misses = list(near_misses(spot.value, spot.before, tolerance_for(scene.task, work.path, spot.value)))
        else:
            # Formatting that is off is left out, and a length may be a point off.
            misses = [] if isinstance(spot.value, bool) else [("digit", spot.value + 10)]
        misses = [(how, value) for how, value in misses if value != spot.before and (spot.typed or how != "letter")]
        yield from (instead(work, spot, f"wrong-value/{how}", value) for how, value in misses[:1])
        later += [(work, spot, f"wrong-value/{how}", value) for how, value in misses[1:]]
    yield from (instead(*each) for each in later)


def superstring(scene: Scene) -> Iterator[Trial]:
    for work, spot in spots(scene):
        if is_formula(work, spot):
            yield instead(work, spot, "superstring/suffix", f"{spot.value}+1")
        if not is_wording(work, spot):
            continue
        text = spot.value
        start, end = new_span(text, spot.before)
        yield instead(work, spot, "superstring/suffix", f"{text[:end]} too{text[end:]}")
        yield instead(work, spot, "superstring/prefix", f"{text[:start]}not {text[start:]}")
        if len(kept := text[start : start + (end - start) * 2 // 3].rstrip()) > 1:
            yield instead(work, spot, "superstring/cut", text[:start] + kept + text[end:])


def wrong_type(scene: Scene) -> Iterator[Trial]:
    for work, spot in spots(scene):
        value = spot.value
        if innermost(work.subject, spot.path)[0] not in TYPED_FORMATS or not spot.typed or spot.path[-1:] == ("name",):
            continue
        if isinstance(value, bool):
            yield instead(work, spot, "wrong-type/number", int(value))
        if isinstance(value, bool | int | float):
            yield instead(work, spot, "wrong-type/text", json.dumps(value))
        elif isinstance(value, str) and re.fullmatch(r"true|false|-?[1-9][0-9]{0,14}", value):
            yield instead(work, spot, "wrong-type/bare", json.loads(value))
        elif is_formula(work, spot) and wants_formula(scene, value):
            yield from typed_result(work, spot, "wrong-type/typed-result")


def wants_formula(scene: Scene, formula: str) -> bool:
    return "formula" in scene.task.prompt.lower() or any(
        f in scene.task.prompt for f in re.findall(r"(\w+)\(", formula)
    )


def typed_result(work: Work, spot: Spot, name: str) -> Iterator[Trial]:
    cell = value_at(work.subject.view, spot.path[:-1])
    if "value" in cell:
        typed = {key: part for key, part in cell.items() if key not in ("formula", "array")}
        description = f"{{}} holds {shown(cell['value'])}, typed in, not the formula {spot.value}"
        yield work.trial(name, spot.path[:-1], description, work.with_value(spot.path[:-1], typed))


def hollow(scene: Scene) -> Iterator[Trial]:
    for work, spot in spots(scene):
        if not spot.typed or spot.value in ("", None):
            continue
        format = innermost(work.subject, spot.path)[0]
        labelled = re.match(r"(\s*\w[^:=]{0,40}[:=])\s*\S", spot.value) if is_wording(work, spot) else None
        if labelled:
            yield instead(work, spot, "hollow/label", labelled[1])
        if is_wording(work, spot) and (rest := _without_new_item(spot)):
            yield instead(work, spot, "hollow/item", rest)
        if format == "sheets" and spot.path[-1] != "name":
            tree = work.with_value(spot.path[:-1], ABSENT)
            yield work.trial("hollow/value", spot.path[:-1], "{} is empty", tree)
        elif format != "sheets":
            is_nullable = not isinstance(spot.value, str) and format != "toml"
            yield instead(work, spot, "hollow/value", None if is_nullable else "")


def _without_new_item(spot: Spot) -> str:
    """Of a list in one string, as `fill:red;stroke:none` is, the items that were there before."""
    if not isinstance(spot.before, str) or ";" not in spot.value:
        return ""
    items = spot.value.split(";")
    kept = [item for item in items if item in spot.before.split(";")]
    return ";".join(kept) if len(kept) < len(items) else ""
