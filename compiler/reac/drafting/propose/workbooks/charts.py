"""New charts, by their type and what they draw."""

from collections.abc import Iterator
from dataclasses import replace

from reac.drafting.choices import Choice, Entry, Json, Reading
from reac.drafting.cues import HINT, SIGN, AllOf, Says, Unless
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.chart_facets import Facet, edited_facets, lacking, new_facets
from reac.drafting.propose.workbooks.readings import (
    CLOSER,
    DELIBERATE,
    absent,
    each_fits,
    fits,
    same_as,
    says_any,
)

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
    parts = [part for part in _DRAWN if any(any(Facet(part, "", "").values(chart)) for chart in every)]
    only = [f"{pointer}/*/{part}" for part in parts]
    room: Entry = pointer
    if "charts" in sheet.before and is_only_change:
        room = {"pointer": pointer, "added": {"at_most": len(new)}}
    # A key that no chart has cannot be compared, so its absence is a check of its own.
    could_stack = "stacking" not in parts and any(len(chart["series"]) > 1 for chart in new)
    unstacked = [fits(pointer, {"every": lacking("stacking")}, id="not stacked")] if could_stack else []
    exact = Reading(name="exact", text="that type of chart, of that data", excepts=[room])
    is_typed = says_any("sheet_chart_type", "sheet_bar_chart", weight=SIGN)
    readings = [replace(exact, checks=[same_as(only), *unstacked], cues=[Says("sheet_chart", SIGN), is_typed])]
    bars = [kind for kind in _BARS if any(chart["type"] == kind for chart in every)]
    if bars:
        selectors = ["*"] if all(chart["type"] in _BARS for chart in every) else [f"[type={kind}]" for kind in bars]
        either_way = [{"pointer": f"{pointer}/{each}/type", "match": {"one_of": _BARS}} for each in selectors]
        cue = AllOf((Says("sheet_bar_chart"), Unless(Says("sheet_bar_direction"))), CLOSER)
        checks = [same_as(only, compare=either_way), *unstacked]
        readings.append(replace(exact, name="bars", text="bars of that data, either way up", checks=checks, cues=[cue]))
    # A line chart has categories for its first series only, and a scatter chart for each.
    drawn = [
        part.replace("/*/categories", "/0/categories") for part in only if part.endswith(("/categories", "/values"))
    ]
    data = [same_as(drawn)]
    if all(chart["type"] == "scatter" and all("line" in each for each in chart["series"]) for chart in every):
        checks = [*data, each_fits(f"{pointer}/*/type", {"one_of": ["scatter", "line"]}, id="type of chart")]
        cue = AllOf((Says("sheet_line_chart"), Unless(Says("sheet_scatter_chart"))), CLOSER)
        readings.append(replace(exact, name="lines", text="lines through that data", checks=checks, cues=[cue]))
    cue = AllOf((Says("sheet_chart"), Unless(is_typed)), SIGN + HINT)
    readings.append(replace(exact, name="any-type", text="any chart of that data", checks=data, cues=[cue]))
    if "charts" not in sheet.before:
        optional = [{"kind": "any_of", "checks": [absent(pointer), same_as(only)]}]
        text = "not asked for: that chart, or none"
        readings.append(
            replace(exact, name="optional", text=text, checks=optional, prior=DELIBERATE, frees="not asked for")
        )
    return sheet.book.choice("chart", f'What chart must "{sheet.name}" have?', readings, topic="charts")
