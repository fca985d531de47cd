"""What may have been asked of a chart besides its data: titles, legend, labels, trend lines and the like."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from reac.changes.edits import Edit
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AllOf, AnyOf, Cue, Gives, If, Mentions, Plainly, Says, Unless
from reac.drafting.propose.generic import as_in_end, few_places, side_effect
from reac.drafting.propose.values import Demand
from reac.drafting.propose.workbooks import colours
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.readings import (
    CLOSER,
    DELIBERATE,
    INCIDENTAL,
    NO_VALUE,
    SOME_VALUE,
    each_fits,
    fits,
    not_asked,
    same_as,
    same_words,
)


@dataclass(frozen=True)
class Facet:
    """A part of a chart that programs set by themselves, unless words of `word_class` ask for it."""

    path: str
    noun: str
    word_class: str


def chart_values(chart: Json, path: str) -> list[Any]:
    """One for the chart, or one for each series. None where it is not set."""
    values: list[Any] = chart["series"] if path.startswith("series/") else [chart]
    for key in path.removeprefix("series/*/").split("/"):
        values = [holder.get(key) if holder else None for holder in values]
    return values


_AXIS_WORDS = {
    "min": "sheet_axis_scale",
    "max": "sheet_axis_scale",
    "step": "sheet_axis_scale",
    "log": "sheet_axis_scale",
    "reversed": "sheet_axis_scale",
    "hidden": "sheet_axis_hidden",
    "gridlines": "sheet_gridlines",
}


FACETS = (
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
        for key, word_class in _AXIS_WORDS.items()
    ),
)
# What programs give a chart unasked. It raises no doubt in a prompt that cannot be read.
_DEFAULTS = (("legend", "right"), ("line", "straight"), ("marker", "circle"), ("gridlines", True))
_TREND_WORDS = {
    "equation": "sheet_trend_equation",
    "r_squared": "sheet_trend_fit",
    "degree": "sheet_trend_degree",
    "period": "sheet_trend_degree",
}
# What a request may want switched off.
_REMOVABLE = ("title", "legend", "series/*/marker", "series/*/line", "y_axis/gridlines")


def _asked(sheet: Sheet, facet: Facet, values: list[Any]) -> Cue:
    words: list[Cue] = [Says(facet.word_class)]
    if facet.path.endswith("title"):
        # A title that repeats a heading of the data may be a program's own, even if the prompt names that column.
        own = [value for value in values if value and value not in sheet.values.all_values()]
        words += [Gives(value, verbatim=True) for value in own if value not in sheet.book.old_values]
    if facet.path.endswith("color"):
        words += [colours.gives_colour(value) for value in values if value]
    if facet.path == "series/*/labels" and any("percent" in value for value in values if value):
        words.append(Says("sheet_percentage"))
    return AnyOf(tuple(words), PROOF)


def new_facets(sheet: Sheet, new: list[Json]) -> Iterator[Choice]:
    """`new` holds the charts that were added."""
    every = sheet.after["charts"]
    for facet in FACETS:
        values = [value for chart in new for value in chart_values(chart, facet.path)]
        pattern = f"{sheet.pointer}/charts/*/{facet.path}"
        if all(value is None for value in values):
            if facet.path in _REMOVABLE and len(new) == len(every):
                yield _left_off(sheet, facet)
        elif len(new) == len(every) and all(value == values[0] for value in values):
            yield _set_to(sheet, facet, pattern, values[0])
        elif len(every) == 1:
            for index, value in enumerate(values):
                if value is not None:
                    yield _set_to(sheet, facet, pattern.replace("/series/*/", f"/series/{index}/"), value)
        else:
            # The data says which chart is which.
            check = same_as([f"{sheet.pointer}/charts/*/series/*/values", pattern])
            exact = Reading(
                name="exact", text="as in the end state", checks=[check], cues=[_asked(sheet, facet, values)]
            )
            yield _choice(sheet, facet, [exact, not_asked([])])


def _choice(sheet: Sheet, facet: Facet, readings: list[Reading], edits: Sequence[Edit] = ()) -> Choice:
    question = f"What is required of the chart's {facet.noun}?"
    return sheet.book.choice(facet.noun, question, readings, edits, topic=f"chart {facet.noun}")


def _asks_to_remove(facet: Facet) -> Cue:
    return AllOf((Says(facet.word_class), Says("sheet_removal", about=facet.noun.split()[0])), PROOF)


def _left_off(sheet: Sheet, facet: Facet) -> Choice:
    check = fits(f"{sheet.pointer}/charts", {"every": lacking(facet.path)})
    asked = _asks_to_remove(facet) if facet.path == "legend" else Plainly(_asks_to_remove(facet), PROOF)
    none = Reading(name="none", text="it has none", checks=[check], cues=[asked])
    return _choice(sheet, facet, [none, Reading(name="free", text="not asked for: anything", prior=INCIDENTAL)])


def _set_to(sheet: Sheet, facet: Facet, pattern: str, value: Any) -> Choice:
    asked = _asked(sheet, facet, [value])
    is_name = facet.path.endswith("/name")
    if is_name or (facet.path.rpartition("/")[2], value) in _DEFAULTS:
        asked = Plainly(asked, PROOF)
    if is_name:
        readings = [Reading(name="exact", text="as in the end state", checks=[same_as([pattern])], cues=[asked])]
    else:
        readings = [each.reading([each_fits(pattern, each.match)]) for each in _demands(sheet, facet, value, asked)]
    # An example that still has what the prompt wants gone is a doubt.
    doubts = [Plainly(_asks_to_remove(facet), SIGN + HINT)] if facet.path == "legend" else []
    return _choice(sheet, facet, [*readings, not_asked([], cues=doubts)])


def lacking(path: str) -> Json:
    """A matcher for a chart."""
    if path.startswith("series/*/"):
        return {"where": {"series": {"every": lacking(path.removeprefix("series/*/"))}}}
    return {"where": {f"/{path}" if "/" in path else path: NO_VALUE}}


def _demands(sheet: Sheet, facet: Facet, value: Any, asked: Cue) -> Iterator[Demand]:
    key = facet.path.rpartition("/")[2]
    if key.endswith("title"):
        yield Demand("exact", f'"{value}"', same_words(value), _asks_for_title(sheet, key, value, asked))
        yield Demand("any", "any title", SOME_VALUE, [asked])
    elif key == "legend":
        is_placed = AnyOf((Gives(value), Says("sheet_legend_side", about="legend")))
        yield Demand("exact", f"at the {value}", value, [AllOf((asked, is_placed), CLOSER)])
        yield Demand("any", "anywhere", SOME_VALUE, [asked])
    elif key == "marker":
        yield Demand("exact", value, value, [AllOf((asked, Mentions(value)), CLOSER)])
        yield Demand("any", "any", SOME_VALUE, [asked])
    elif key == "color":
        yield Demand("named", value, colours.colour_match(value), [asked])
    elif key == "labels":
        figures = [{"contains": label} for label in _figures(value)]
        yield Demand("exact", " and ".join(value), {"all_of": figures}, [asked])
    elif key == "trend_lines":
        # A second line of the same kind lies on the first, and adds only what it displays.
        fullest = {line["type"]: line for line in sorted(value, key=len)}.values()
        has_each = [{"some": {"where": _as_asked(line)}} for line in fullest]
        yield Demand("exact", "of that kind", {"all_of": has_each}, [asked])
    else:
        yield Demand("exact", "as in the end state", value, [asked])


def _asks_for_title(sheet: Sheet, key: str, title: str, asked: Cue) -> list[Cue]:
    """What speaks for just these words."""
    if title not in sheet.book.old_values:
        return [AllOf((asked, Gives(title)), CLOSER)]
    # It repeats a heading of the data. Unless the prompt says so, it is in doubt whether those words are wanted.
    is_given = AnyOf((Gives(title), Says("sheet_heading")))
    cues: list[Cue] = [AllOf((asked, is_given), CLOSER), AllOf((asked, Unless(is_given)), PROOF)]
    if key != "title":
        is_labelled = AllOf((Says("sheet_axis"), Says("sheet_label"), Unless(Says("sheet_axis_data"))))
        cues.append(AllOf((Unless(asked), is_labelled), SIGN))
    return cues


def _as_asked(trend_line: Json) -> Json:
    return {key: If(Says(_TREND_WORDS[key]), part) if key in _TREND_WORDS else part for key, part in trend_line.items()}


def _figures(labels: list[str]) -> list[str]:
    """Whether a label repeats its category is the program's choice."""
    return [label for label in labels if label in ("value", "percent")] or labels


def edited_facets(sheet: Sheet) -> Iterator[Choice]:
    """Edits of the seed's charts. What no facet holds is left to be as in the end state."""
    for facet in FACETS:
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
            yield _choice(sheet, facet, readings, edits)
