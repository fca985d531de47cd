"""New charts, by their type and what they draw."""

from collections.abc import Iterator
from dataclasses import replace

from reac.drafting.choices import Choice, Entry, Json, Reading
from reac.drafting.cues import HINT, SIGN, AllOf, Says, Unless
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.chart_facets import chart_values, edited_facets, lacking, new_facets
from reac.drafting.propose.workbooks.readings import (
    CLOSER,
    DELIBERATE,
    absent,
    each_fits,
    fits,
    same_as,
    says_any,
)

_IS_TYPED = says_any("sheet_chart_type", "sheet_bar_chart", weight=SIGN)
_BARS = ("bar", "column")
_DRAWN = ("type", "stacking", "series/*/type", "series/*/categories", "series/*/values")


def charts(sheet: Sheet) -> Iterator[Choice]:
    edits = sheet.edits_of("charts")
    added = [edit for edit in edits if edit.kind == "added" and len(edit.path) == 4]
    if added or (sheet.is_added and "charts" in sheet.after):
        new = [edit.after for edit in added] or sheet.after["charts"]
        yield replace(_drawn(sheet, new, is_only_change=len(added) == len(edits)), edits=edits)
        yield from new_facets(sheet, new)
    else:
        yield from edited_facets(sheet)


def _drawn(sheet: Sheet, new: list[Json], *, is_only_change: bool) -> Choice:
    pointer = f"{sheet.pointer}/charts"
    every = sheet.after["charts"]
    parts = [part for part in _DRAWN if any(any(chart_values(chart, part)) for chart in every)]
    only = [f"{pointer}/*/{part}" for part in parts]
    # A key that no chart has cannot be compared, so its absence is a check of its own.
    could_stack = "stacking" not in parts and any(len(chart["series"]) > 1 for chart in new)
    unstacked = [fits(pointer, {"every": lacking("stacking")}, id="not stacked")] if could_stack else []
    exact = Reading(
        name="exact",
        text="that type of chart, of that data",
        checks=[same_as(only), *unstacked],
        cues=[Says("sheet_chart", SIGN), _IS_TYPED],
    )
    readings = [exact, *_bars_either_way(pointer, every, only, unstacked), *_other_types(pointer, every, only)]
    if "charts" not in sheet.before:
        optional = [{"kind": "any_of", "checks": [absent(pointer), same_as(only)]}]
        text = "not asked for: that chart, or none"
        readings.append(Reading(name="optional", text=text, checks=optional, prior=DELIBERATE, frees="not asked for"))
    room: Entry = pointer
    if "charts" in sheet.before and is_only_change:
        room = {"pointer": pointer, "added": {"at_most": len(new)}}
    readings = [replace(reading, excepts=[room]) for reading in readings]
    return sheet.book.choice("chart", f'What chart must "{sheet.name}" have?', readings, topic="charts")


def _bars_either_way(pointer: str, every: list[Json], only: list[str], more: list[Json]) -> Iterator[Reading]:
    types = {chart["type"] for chart in every}
    if types.isdisjoint(_BARS):
        return
    selectors = ["*"] if types.issubset(_BARS) else [f"[type={kind}]" for kind in _BARS if kind in types]
    either_way = [{"pointer": f"{pointer}/{selector}/type", "match": {"one_of": _BARS}} for selector in selectors]
    checks = [same_as(only, compare=either_way), *more]
    cue = AllOf((Says("sheet_bar_chart"), Unless(Says("sheet_bar_direction"))), CLOSER)
    yield Reading(name="bars", text="bars of that data, either way up", checks=checks, cues=[cue])


def _other_types(pointer: str, every: list[Json], only: list[str]) -> Iterator[Reading]:
    # A line chart has categories for its first series only, and a scatter chart for each.
    data = [part for part in only if part.endswith(("/categories", "/values"))]
    same_data = same_as([part.replace("/*/categories", "/0/categories") for part in data])
    if all(chart["type"] == "scatter" and all("line" in series for series in chart["series"]) for chart in every):
        checks = [same_data, each_fits(f"{pointer}/*/type", {"one_of": ["scatter", "line"]}, id="type of chart")]
        cue = AllOf((Says("sheet_line_chart"), Unless(Says("sheet_scatter_chart"))), CLOSER)
        yield Reading(name="lines", text="lines through that data", checks=checks, cues=[cue])
    cue = AllOf((Says("sheet_chart"), Unless(_IS_TYPED)), SIGN + HINT)
    yield Reading(name="any-type", text="any chart of that data", checks=[same_data], cues=[cue])
