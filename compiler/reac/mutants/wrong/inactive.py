"""The edit is in the file, but has no effect or cannot be seen."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reac.formats.documents import read_document
from reac.formats.text.respellings import Text
from reac.mutants.example import Example
from reac.mutants.mutant import Fault, Mutant
from reac.mutants.neighbours import switches
from reac.mutants.spots import Spot
from reac.mutants.trees import ancestors, inserted, put
from reac.mutants.work import Work
from reac.mutants.wrong.values import instead, spots
from reac.reference.places import is_element, value_at
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import split_address
from reac.runtime.values import ABSENT, shown

_COMMENT_MARKS = ("#", "//", ";")


def inactive(example: Example) -> Iterator[Mutant]:
    for work, spot in spots(example):
        if spot.is_line:
            yield from _in_lines(work, spot)
        elif work.format.is_text and spot.path and not work.file.source.gzip:
            yield from _in_source(example, work, spot)
        if spot.is_content:
            yield from _hidden(work, spot)


def _in_lines(work: Work, spot: Spot) -> Iterator[Mutant]:
    if spot.is_wording and not spot.value.lstrip().startswith("#"):
        yield instead(work, spot, "inactive/commented", f"# {spot.value}")
    if isinstance(spot.before, str):
        tree = inserted(work.tree, (*spot.path[:-1], len(work.at(spot.path[:-1]))), [spot.before])
        description = f"{{}} is right, but {shown(spot.before)} comes later"
        yield work.mutant("inactive/overridden", work.pointer(spot.path), description, tree, Fault.EXTRA, spot)


def _in_source(example: Example, work: Work, spot: Spot) -> Iterator[Mutant]:
    """Whatever the syntax is, the reader tells which way of writing has the effect that is wanted."""
    source, place = Text.of(work.data), work.pointer(spot.path)
    key = re.escape(str(spot.path[-1]))
    lines = list(re.finditer(rf"""(?m)^[ \t]*(\w+\()?["']?{key}["']?[ \t]*[=:,]""", source.text))
    mutant = Mutant("inactive/commented", work.path, "", place=place, fault=Fault.VALUE, path=spot.path, spot=spot)
    for mark in _COMMENT_MARKS if len(lines) == 1 else ():
        at = lines[0].start()
        data = source.encode(f"{source.text[:at]}{mark} {source.text[at:]}")
        if _reads_as(work, data, spot, ABSENT):
            yield replace(mutant, description=f"In {work.path}, {place} is commented out", files={work.path: data})
            break
    if spot.before is not ABSENT and len(lines) == 1:
        seeded = Text.of(example.bytes_of(work.path, example.seed) or b"").text
        data = source.encode(source.text + source.newline + seeded)
        if _reads_as(work, data, spot, spot.before):
            description = f"In {work.path}, a later line sets {place} back to {shown(spot.before)}"
            yield replace(mutant, name="inactive/overridden", description=description, files={work.path: data})


def _reads_as(work: Work, data: bytes, spot: Spot, value: Any) -> bool:
    source = work.file.source
    try:
        return bool(value_at(source.meaning_of(read_document(data, source).view), spot.path) == value)
    except Fail:
        return False


def _hidden(work: Work, spot: Spot) -> Iterator[Mutant]:
    def hiding(name: str, path: Any, value: Any, how: str) -> Mutant:
        tree = put(work.tree, path, value)
        holder = path[:-2] if path[-2] == "attributes" else path[:-1]
        mutant = work.mutant(name, holder, f"{{}} is {how}", tree, Fault.COLLATERAL)
        # What was there before is a guard's to keep, as far as the guard goes.
        is_new = work.is_created or (spot.edit is not None and len(holder) >= len(spot.edit.new_path))
        return replace(mutant, fault=Fault.OUTRIGHT, is_certain=True) if is_new else mutant

    for holder in work.members_above(spot.path[:-1]):
        for path, place in switches(work, holder):
            # A workbook shows at least one sheet.
            if path[-1] == "hidden" and "**" not in place.segments and len(work.at(holder[:-1])) > 1:
                yield hiding("inactive/hidden", path, True, "hidden")
    if work.is_cell(spot.path[:-1]):
        path, row = (*spot.path[:-3], "hidden_rows"), split_address(str(spot.path[-2]))[0]
        if work.at(path) is ABSENT:
            yield hiding(f"inactive/hidden-row-{row}", path, [f"{row}:{row}"], f"shown without row {row}")
    element = next((path for path in ancestors(spot.path) if is_element(work.at(path))), ())
    if len(element) > 1 and work.at((*element[:1], "name")) == "svg":
        path = (*element, "attributes", "display")
        if work.at(path) is ABSENT:
            yield hiding("inactive/hidden", path, "none", "hidden")
