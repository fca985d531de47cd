"""A new picture: how a check names it, and what keeps it fit to be looked at."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reac.changes.edits import Edit
from reac.drafting.choices import Json
from reac.drafting.cues import ALWAYS, If, Says
from reac.drafting.example import Work
from reac.drafting.patterns import parent_pointer
from reac.reference.places import value_at
from reac.states.state import State

# In points: a picture that is smaller cannot be made out.
_SMALLEST = 12
# As shares of its proportions: what rounding does to them, and what a person takes for squashed.
_ROUNDING = 0.03
_DISTORTION = 0.15


def named_by_content(work: Work, edit: Edit) -> Edit:
    """Each program gives a new picture another alternative text, or none, so its pointer must not hold that."""
    if edit.kind != "added" or not edit.pointer.rpartition("/")[2].startswith("[description="):
        return edit
    members = value_at(work.diff.after, edit.holder_path)
    keys = [key for key in ("kind", "sha256") if key in edit.value]
    telling = [key for key in keys if sum(member.get(key) == edit.value[key] for member in members) == 1]
    last = f"[{telling[0]}={edit.value[telling[0]]}]" if telling else edit.path[-1]
    return replace(
        edit,
        pointer=f"{parent_pointer(edit.pointer)}/{last}",
        old_pointer=f"{parent_pointer(edit.old_pointer)}/{last}",
    )


def picture_checks(work: Work, edit: Edit) -> Iterator[Any]:
    picture = edit.value
    if "sha256" not in picture or min(picture.get("width", 0), picture.get("height", 0)) < _SMALLEST:
        return
    check = {"kind": "value_matches", "pointer": edit.pointer}
    where = {key: {"at_least": _SMALLEST} for key in ("width", "height")}
    yield {"id": "picture can be seen", **check, "match": {"where": where}}
    ratio = picture["height"] / picture["width"]
    height = {"value_at": f"{edit.pointer}/width", "times": round(ratio, 3), "relative_tolerance": _DISTORTION}
    match: Json = {"any_of": [{"where": {"height": height}}, {"where": {"cropped": {"empty": False}}}]}
    is_as_its_file = math.isclose(ratio, _ratio_of_file(work.example.seed, picture["sha256"]), rel_tol=_ROUNDING)
    yield If(ALWAYS if is_as_its_file else Says("prose_proportions"), {"id": "not squashed", **check, "match": match})


def _ratio_of_file(seed: State, digest: str) -> float:
    """The height over the width of the seed's picture with these bytes, or 0 if there is none."""
    path = next((path for path in seed.files() if seed.digest_if_readable(path) == digest), None)
    for document in seed.formats(path).values() if path else ():
        if "width" in document.view and "height" in document.view:
            return float(document.view["height"] / max(document.view["width"], 1))
    return 0
