"""The edit is in the file, but has no effect or cannot be seen."""

import re
from collections.abc import Iterator

from reac.auditing.grammar import innermost
from reac.auditing.harmless.plain import Text
from reac.auditing.scene import Scene
from reac.auditing.trial import Trial
from reac.auditing.work import Spot, Work
from reac.auditing.wrong.values import instead, is_wording, spots
from reac.formats.documents import gunzipped
from reac.reference.places import Path, is_element
from reac.runtime.reading.cell_address import split_address
from reac.runtime.values import ABSENT, shown

_COMMENT_MARKS = {"keyfile": "#", "toml": "#", "jsonc": "//"}


def inactive(scene: Scene) -> Iterator[Trial]:
    seen = set()
    for work, spot in spots(scene):
        for trial in (*_commented(scene, work, spot), *_overridden(scene, work, spot), *_hidden(work, spot)):
            if trial.id not in seen:
                seen.add(trial.id)
                yield trial


def _source(scene: Scene, work: Work) -> Text:
    return Text.of(gunzipped(scene.bytes_of(work.path) or b""))


def _commented(scene: Scene, work: Work, spot: Spot) -> Iterator[Trial]:
    if innermost(work.subject, spot.path)[0] == "text" and is_wording(work, spot) and spot.value.lstrip()[0] != "#":
        yield instead(work, spot, "inactive/commented", f"# {spot.value}")
    elif work.format in _COMMENT_MARKS and spot.path:
        source = _source(scene, work)
        line = rf"""(?m)^(?=[ \t]*["']?{re.escape(str(spot.path[-1]))}["']?[ \t]*[=:])"""
        text, count = re.subn(line, _COMMENT_MARKS[work.format] + " ", source.text)
        if count == 1:
            place = work.pointer(spot.path)
            description = f"In {work.path}, {place} is commented out"
            yield Trial("inactive/commented", work.path, description, {work.path: source.encode(text)}, place)


def _overridden(scene: Scene, work: Work, spot: Spot) -> Iterator[Trial]:
    if not isinstance(spot.before, str):
        return
    place = work.pointer(spot.path)
    description = f"In {work.path}, a later line sets {place} back to {shown(spot.before)}"
    if work.format == "keyfile" and spot.path[1]:
        source = _source(scene, work)
        lines = ["", f"[{spot.path[1]}]", f"{spot.path[2]}={spot.before}", ""]
        data = source.encode(source.text + source.newline.join(lines))
        yield Trial("inactive/overridden", work.path, description, {work.path: data}, place)
    elif work.format == "text":
        tree = {"lines": [*work.tree["lines"], spot.before]}
        yield work.trial("inactive/overridden", place, f"{{}} is right, but {shown(spot.before)} comes later", tree)


def _hidden(work: Work, spot: Spot) -> Iterator[Trial]:
    def flagged(name: str, holder: Path, key: Path, value: object, how: str) -> Iterator[Trial]:
        if work.at((*holder, *key)) is ABSENT:
            yield work.trial(f"inactive/{name}", holder, f"{{}} is {how}", work.with_value((*holder, *key), value))

    path = spot.path
    if work.format == "slides" or (work.format == "sheets" and len(work.tree["sheets"]) > 1):
        yield from flagged("hidden", path[:2], ("hidden",), True, "hidden") if len(path) > 2 else ()
    if work.format == "sheets" and len(path) > 3 and path[2] == "cells":
        row = split_address(str(path[3]))[0]
        yield from flagged(
            f"hidden-row-{row}",
            path[:2],
            ("hidden_rows",),
            [f"{row}:{row}"],
            f"shown without row {row}, which is hidden",
        )
    if work.format == "xml" and work.tree["root"]["name"] == "svg" and len(path) > 3 and is_element(work.at(path[:-2])):
        yield from flagged("hidden", path[:-2], ("attributes", "display"), "none", "hidden")
