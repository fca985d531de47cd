"""What keeps a new picture fit to be looked at."""

import math
from collections.abc import Iterator
from typing import Any

from reac.changes.edits import Edit
from reac.drafting.choices import Json
from reac.drafting.cues import If, Says, Unless
from reac.drafting.example import Work
from reac.states.state import State

# In points: a picture that is smaller cannot be made out.
_SMALLEST = 12
# As shares of its proportions: what rounding does to them, and what a person takes for squashed.
_ROUNDING = 0.03
_DISTORTION = 0.15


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
    is_wanted = Unless(Says("prose_stretching")) if is_as_its_file else Says("prose_proportions")
    yield If(is_wanted, {"id": "not squashed", **check, "match": match})


def _ratio_of_file(seed: State, digest: str) -> float:
    """The height over the width of the seed's picture with these bytes, or 0 if there is none."""
    path = next((path for path in seed.files() if seed.digest_if_readable(path) == digest), None)
    for document in seed.formats(path).values() if path else ():
        if "width" in document.view and "height" in document.view:
            return float(document.view["height"] / max(document.view["width"], 1))
    return 0
