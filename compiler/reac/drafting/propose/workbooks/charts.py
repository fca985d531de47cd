"""Charts: what they draw, and each thing that may have been asked of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from reac.drafting.choices import Choice, Entry, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AllOf, AnyOf, Cue, Gives, Says, Unless
from reac.drafting.propose.generic import as_in_end, few_places, side_effect
from reac.drafting.propose.workbooks import colours
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.readings import (
    CLOSER,
    DELIBERATE,
    INCIDENTAL,
    NO_VALUE,
    SOME_VALUE,
    Demand,
    absent,
    each_fits,
    fits,
    not_asked,
    same_as,
    same_words,
    says_any,
)


@dataclass(frozen=True)
class Facet:
    """A part of a chart that programs set by themselves, unless words of `word_class` ask for it."""

    path: str
    noun: str
    word_class: str

    def values(self, chart: Json) -> list[Any]:
        """One for the chart, or one for each series. None where it is not set."""
        holders = chart["series"] if self.path.startswith("series/") else [chart]
        for key in self.path.removeprefix("series/*/").split("/"):
            holders = [holder.get(key) if holder else None for holder in holders]
        return list(holders)


_FACETS = (
    Facet("title", "title", "sheet_chart_title"),
    Facet("x_title", "title of the x axis", "sheet_axis_title"),
    Facet("y_title", "title of the y axis", "sheet_axis_title"),
    Facet("legend", "legend", "sheet_legend"),
    Facet("three_d", "depth", "sheet_three_d"),
    Facet("series/*/name", "series names", "sheet_series_name"),
    Facet("series/*/labels", "data labels", "sheet_data_labels"),
    Facet("series/*/trend_lines", "trend line", "sheet_trend_line"),
    Facet("series/*/marker", "markers", "sheet_markers"),
    Facet("series/*/line", "lines", "sheet_line_style"),
    Facet("series/*/color", "colour", "sheet_series_colour"),
    Facet("series/*/error_bars", "error bars", "sheet_error_bars"),
    Facet("series/*/secondary", "secondary axis", "sheet_secondary_axis"),
    *(
        Facet(f"{axis}_axis/{key}", f"{key} of the {axis} axis", word_class)
        for axis in "xy"
        for key, word_class in {
            "min": "sheet_axis_scale",
            "max": "sheet_axis_scale",
            "step": "sheet_axis_scale",
            "log": "sheet_axis_scale",
            "reversed": "sheet_axis_scale",
            "hidden": "sheet_axis_hidden",
            "gridlines": "sheet_gridlines",
        }.items()
    ),
)
# What a request may want switched off.
_REMOVABLE = ("title", "legend", "series/*/marker", "series/*/line", "y_axis/gridlines")
_BARS = ("bar", "column")
_DRAWN = ("type", "stacking", "series/*/type", "series/*/categories", "series/*/values")


def charts(sheet: Sheet) -> Iterator[Choice]:
    edits = sheet.edits_of("charts")
    added = [edit for edit in edits if edit.kind == "added" and len(edit.path) == 4]
    if added or (sheet.is_added and "charts" in sheet.after):
        new = [edit.after for edit in added] or sheet.after["charts"]
        yield replace(_drawn(sheet, new, is_only_change=len(added) == len(edits)), edits=edits)
        yield from filter(None, (_facet(sheet, facet, new) for facet in _FACETS))
    else:
        yield from _restyled(sheet)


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
    unstacked = [fits(pointer, {"every": _lacking("stacking")}, id="not stacked")] if could_stack else []
    exact = Reading(name="exact", text="that type of chart, of that data", excepts=[room])
    is_typed = says_any("sheet_chart_type", "sheet_bar_chart", weight=SIGN)
    readings = [replace(exact, checks=[same_as(only), *unstacked], cues=[Says("sheet_chart", SIGN), is_typed])]
    bars = [kind for kind in _BARS if any(chart["type"] == kind for chart in every)]
    if bars:
        either_way = [{"pointer": f"{pointer}/[type={kind}]/type", "match": {"one_of": _BARS}} for kind in bars]
        cue = AllOf((Says("sheet_bar_chart"), Unless(Says("sheet_bar_direction"))), CLOSER)
        checks = [same_as(only, compare=either_way), *unstacked]
        readings.append(replace(exact, name="bars", text="bars of that data, either way up", checks=checks, cues=[cue]))
    data = [same_as([part for part in only if part.endswith(("/categories", "/values"))])]
    cue = AllOf((Says("sheet_chart"), Unless(is_typed)), SIGN + HINT)
    readings.append(replace(exact, name="any-type", text="any chart of that data", checks=data, cues=[cue]))
    if "charts" not in sheet.before:
        optional = [{"kind": "any_of", "checks": [absent(pointer), same_as(only)]}]
        text = "not asked for: that chart, or none"
        readings.append(
            replace(exact, name="optional", text=text, checks=optional, prior=DELIBERATE, frees="not asked for")
        )
    return sheet.book.choice("chart", f'What chart must "{sheet.name}" have?', readings, topic="charts")


def _asked(sheet: Sheet, facet: Facet, values: list[Any]) -> Cue:
    words: list[Cue] = [Says(facet.word_class)]
    if facet.path.endswith("title"):
        # A title that repeats a heading of the data may be a program's own, even if the prompt names that column.
        own = [value for value in values if value and value not in sheet.values.values()]
        words += [Gives(value, verbatim=True) for value in own if value not in sheet.book.old_values]
    if facet.path.endswith("color"):
        words += [colours.gives_colour(value) for value in values if value]
    if facet.path == "series/*/labels" and any("percent" in value for value in values if value):
        words.append(Says("sheet_percentage"))
    return AnyOf(tuple(words), PROOF)


def _facet(sheet: Sheet, facet: Facet, new: list[Json]) -> Choice | None:
    values = [value for chart in new for value in facet.values(chart)]
    pattern = f"{sheet.pointer}/charts/*/{facet.path}"
    asked = _asked(sheet, facet, values)
    is_uniform = len(new) == len(sheet.after["charts"]) and all(value == values[0] for value in values)
    if not any(value is not None for value in values):
        if facet.path not in _REMOVABLE or not is_uniform or not values:
            return None
        removal = AllOf((Says(facet.word_class), Says("sheet_removal", about=facet.noun.split()[0])), PROOF)
        check = fits(f"{sheet.pointer}/charts", {"every": _lacking(facet.path)})
        readings = [Reading(name="exact", text="none", checks=[check], cues=[removal])]
    elif is_uniform:
        demands = _demands(sheet, facet, values[0], asked)
        readings = [each.reading([each_fits(pattern, each.match)]) for each in demands]
    else:
        # The type and the data say which chart is which.
        only = [f"{sheet.pointer}/charts/*/series/*/values", pattern]
        readings = [Reading(name="exact", text="as in the end state", checks=[same_as(only)], cues=[asked])]
    free = not_asked([]) if any(values) else Reading(name="free", text="anything", prior=INCIDENTAL)
    question = f"What is required of the chart's {facet.noun}?"
    return sheet.book.choice(facet.noun, question, [*readings, free], topic=f"chart {facet.noun}")


def _lacking(path: str) -> Json:
    """A matcher for a chart."""
    if path.startswith("series/*/"):
        return {"where": {"series": {"every": _lacking(path.removeprefix("series/*/"))}}}
    return {"where": {f"/{path}" if "/" in path else path: NO_VALUE}}


def _demands(sheet: Sheet, facet: Facet, value: Any, asked: Cue) -> Iterator[Demand]:
    key = facet.path.rpartition("/")[2]
    if key.endswith("title"):
        is_heading = value in sheet.book.old_values
        given = AnyOf((Gives(value), Says("sheet_heading")) if is_heading else (Gives(value),))
        cues: list[Cue] = [AllOf((asked, given), CLOSER)]
        if is_heading:
            # It is in doubt whether the heading's words are wanted, or, for an axis that is spoken of, any title.
            cues.append(AllOf((asked, Unless(given)), PROOF))
            is_labelled = AllOf((Says("sheet_axis"), Says("sheet_label")))
            if key != "title":
                cues.append(AllOf((Unless(asked), is_labelled, Unless(Says("sheet_axis_data"))), SIGN))
        yield Demand("exact", f'"{value}"', same_words(value), cues)
        yield Demand("any", "any title", SOME_VALUE, [asked])
    elif key == "legend":
        yield Demand("exact", f"at the {value}", value, [AllOf((asked, Gives(value)), CLOSER)])
        yield Demand("any", "anywhere", SOME_VALUE, [asked])
    elif key == "marker":
        yield Demand("exact", value, value, [AllOf((asked, Gives(value)), CLOSER)])
        yield Demand("any", "any", SOME_VALUE, [asked])
    elif key == "color":
        yield Demand("named", value, colours.colour_match(value), [asked])
    elif key == "labels":
        figures = [{"contains": label} for label in _figures(value)]
        yield Demand("exact", " and ".join(value), {"all_of": figures}, [asked])
    elif key == "trend_lines":
        # A second line of the same kind lies on the first, and adds only what it displays.
        fullest = {line["type"]: line for line in sorted(value, key=len)}.values()
        yield Demand("exact", "of that kind", {"all_of": [{"some": {"where": line}} for line in fullest]}, [asked])
    elif key == "name":
        yield Demand("exact", "that name", {"where": {"data": value.get("data")}}, [asked])
    else:
        yield Demand("exact", "as in the end state", value, [asked])


def _figures(labels: list[str]) -> list[str]:
    """Whether a label repeats its category is the program's choice."""
    return [label for label in labels if label in ("value", "percent")] or labels


def _restyled(sheet: Sheet) -> Iterator[Choice]:
    """Edits of the seed's charts. What no facet holds is left to be as in the end state."""
    for facet in _FACETS:
        keys = [key for key in facet.path.split("/") if key != "*"]
        edits = []
        for edit in sheet.edits_of("charts"):
            own = [key for key in edit.path[4:] if isinstance(key, str)]
            if own[: len(keys)] == keys:
                edits.append(edit)
        if edits:
            places = few_places(edits)
            asked = _asked(sheet, facet, [edit.after for edit in edits if isinstance(edit.after, str)])
            prior = DELIBERATE if facet.path.endswith(("title", "trend_lines")) else INCIDENTAL
            readings = [as_in_end(places, cues=[asked]), side_effect(places, prior)]
            question = f"What is required of the chart's {facet.noun}?"
            yield sheet.book.choice(facet.noun, question, readings, edits, topic=f"edited chart {facet.noun}")
