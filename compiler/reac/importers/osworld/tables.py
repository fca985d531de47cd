"""`compare_table`, rule by rule."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

from reac.importers.osworld.example import Json, untranslatable
from reac.importers.osworld.metric import Metric, Translation, compared, looked_up, matcher, text_options
from reac.importers.osworld.sheet import Sheet, find_sheet
from reac.task.pointers import escape

_STYLES = {
    "number_format": "number_format",
    "font_name": "font",
    "font_family": "font",
    "font_color": "color",
    "font_bold": "bold",
    "font_italic": "italic",
    "font_underline": "underline",
    "font_size": "size",
    "fill_type": "fill",
    "bgcolor": "fill",
    "fgcolor": "fill",
    "hyperlink": "link",
}
_CHART = {
    "type": ["type"],
    "direction": ["type"],
    "title": ["title"],
    "xtitle": ["x_title"],
    "ytitle": ["y_title"],
    "legend": ["legend"],
}
_ROWS = {"hidden": ["hidden_rows"], "height": ["row_heights"], "collapsed": ["grouped_rows"]}
_COLUMNS = {"hidden": ["hidden_columns"], "width": ["column_widths"], "collapsed": ["grouped_columns"]}
_VALIDATION_TYPES = {"textLength": "text_length"}
# People size columns and rows, and zoom, as they work.
_VIEWING = ("column_widths", "row_heights", "default_width", "default_height", "zoom")


def compare_table(metric: Metric) -> None:
    for rule in metric.options["rules"]:
        if rule["type"] == "sheet_name":
            metric.same("sheet-names", ["/sheets/*/name"])
            continue
        sheet = find_sheet(metric, rule)
        looked_up(_RULES, rule["type"], "table rule")(metric, sheet, rule)
        if not sheet.seed:
            _visible(metric, sheet)
    metric.allow(*(f"/sheets/*/{key}" for key in _VIEWING))
    if metric.gold is not None and metric.seed is not None:
        _allow_other_sheets(metric)


def _visible(metric: Metric, sheet: Sheet) -> None:
    """No guard covers a new sheet."""
    shown = {key: {"empty": True} for key in ("hidden", "hidden_rows", "hidden_columns") if key not in sheet.gold}
    if shown:
        metric.check("visible", "value_matches", pointer=sheet.pointer, match={"where": shown})


def _allow_other_sheets(metric: Metric) -> None:
    """Those that the work adds or removes. One that it only renames or moves is still compared."""
    seeded, finished = ([sheet["name"] for sheet in view["sheets"]] for view in (metric.seed_view, metric.gold_view))
    if seeded == finished:
        return
    if any("[added]" in str(check) for check in metric.checks):
        metric.allow("/sheets/[added]")
    elif len(seeded) != len(finished):
        metric.allow(*(f"/sheets/[name={escape(name)}]" for name in sorted({*seeded} ^ {*finished})))
    else:
        metric.free = None
        metric.same("other-sheets", aspect="values", either=[""])


def _changed_cells(sheet: Sheet, key: str) -> list[str]:
    before, after = sheet.seed.get("cells", {}), sheet.gold.get("cells", {})
    changed = [cell for cell in before | after if before.get(cell, {}).get(key) != after.get(cell, {}).get(key)]
    return [f"{sheet.pointer}/cells/{block}" for block in _blocks(changed)]


def _blocks(cells: Iterable[str]) -> Iterator[str]:
    """In each column, from the first of the cells to the last."""
    split = sorted((cell.rstrip("0123456789"), int(re.sub(r"\D", "", cell))) for cell in cells)
    for column, members in groupby(split, key=lambda cell: cell[0]):
        rows = [row for _, row in members]
        yield f"{column}{rows[0]}:{column}{rows[-1]}"


def _allow_cells(metric: Metric, sheet: Sheet, places: list[str]) -> None:
    if sheet.seed:
        metric.allow(*places)


def _data(metric: Metric, sheet: Sheet, rule: Json) -> None:
    values = f"{sheet.pointer}/cells/*/value"
    tolerance = 0.5 * 10 ** -rule.get("precision", 4)
    metric.same("values", [values], aspect="values", compare=compared(values, {"tolerance": tolerance}))
    _allow_cells(metric, sheet, _changed_cells(sheet, "value"))
    _allow_cells(metric, sheet, _changed_cells(sheet, "formula"))


def _print(metric: Metric, sheet: Sheet, rule: Json) -> None:
    shown = f"{sheet.pointer}/cells/*/value"
    metric.same("shown", [shown], aspect="text", compare=compared(shown, text_options(rule)))
    _allow_cells(metric, sheet, _changed_cells(sheet, "value"))
    _allow_cells(metric, sheet, [f"{cells}/number_format" for cells in _changed_cells(sheet, "number_format")])


def _fuzzy(metric: Metric, sheet: Sheet, rule: Json) -> None:
    for part in rule["rules"]:
        ranges = part["range"].split() if isinstance(part["range"], str) else part["range"]
        places = [f"{sheet.pointer}/cells/{cells}" for cells in ranges]
        is_loose = part["type"] == "fuzzy_match" or part.keys() & {"trim_leadings", "trim_trailings", "ignore_chars"}
        match = {"loose": True} if is_loose else text_options(part)
        _allow_cells(metric, sheet, places)
        if part["type"] == "includes" or part.get("normalization"):
            _fuzzy_cells(metric, sheet, part, match)
            continue
        compare = [entry for place in places for entry in compared(f"{place}/value", match)]
        metric.same("cells", [f"{place}/value" for place in places], aspect="values", compare=compare)


def _fuzzy_cells(metric: Metric, sheet: Sheet, part: Json, match: Json) -> None:
    """Each cell is held to the gold cell's text, or to one of its other spellings."""
    compare = []
    for cell, held in sheet.gold.get("cells", {}).items():
        if isinstance(held.get("value"), str) and any(_is_within(cell, cells) for cells in part["range"]):
            spellings = [held["value"]]
            for old, new in part.get("normalization", ()):
                spellings += [text.replace(*pair) for text in spellings for pair in ((old, new), (new, old))]
                spellings = list(dict.fromkeys(spellings))
            tests = [{"contains" if part["type"] == "includes" else "equals": text} for text in spellings]
            compare += compared(f"{sheet.pointer}/cells/{cell}/value", {"any_of": tests, **match})
    only = [f"{sheet.pointer}/cells/{cells}/value" for cells in part["range"]]
    metric.same("cells", only, aspect="values", compare=compare)


def _is_within(cell: str, cells: str) -> bool:
    def position(address: str) -> tuple[tuple[int, str], int]:
        column = address.rstrip("0123456789")
        return (len(column), column), int(address[len(column) :])

    corners = cells.split(":")
    (left, top), (right, bottom), (column, row) = map(position, (corners[0], corners[-1], cell))
    return left <= column <= right and top <= row <= bottom


def _style(metric: Metric, sheet: Sheet, rule: Json) -> None:
    if "merge" in rule["props"]:
        _settings(metric, sheet, "merges", ["merges"])
    keys = list(dict.fromkeys(looked_up(_STYLES, name, "style") for name in rule["props"] if name != "merge"))
    if keys:
        places = metric.held(f"{sheet.pointer}/cells/*/{key}" for key in keys)
        if places:
            metric.same("style", places, aspect="look")
        _allow_cells(metric, sheet, [*places, f"{sheet.pointer}/conditional", f"{sheet.pointer}/conditional_rules"])


def _settings(metric: Metric, sheet: Sheet, id: str, keys: list[str]) -> None:
    places = [f"{sheet.pointer}/{key}" for key in keys if key in sheet.gold or key in sheet.seed]
    if places:
        metric.same(id, places)
    _allow_cells(metric, sheet, places)


def _keys(table: dict[str, list[str]], names: list[str], what: str) -> list[str]:
    return list(dict.fromkeys(key for name in names for key in looked_up(table, name, what)))


def _chart(metric: Metric, sheet: Sheet, rule: Json) -> None:
    # A chart's size is a constant to the library that OSWorld reads it with.
    names = [name for name in rule.get("chart_props", ()) if name not in ("width", "height")]
    keys = ["series/*/values", "series/*/categories", *_keys(_CHART, names, "chart property")]
    metric.same("charts", metric.held(f"{sheet.pointer}/charts/*/{key}" for key in keys))
    _allow_cells(metric, sheet, [f"{sheet.pointer}/charts"])


def _pivot(metric: Metric, sheet: Sheet, rule: Json) -> None:
    pivots = f"{sheet.pointer}/pivots"
    unexamined = [f"{pivots}/*/{key}" for key in ("no_total_row", "no_total_column")]
    if "ordered" not in rule.get("pivot_props", ()):
        unexamined.append(f"{pivots}/*/order")
    metric.same("pivots", [pivots], but=unexamined, unordered=[pivots])
    _allow_cells(metric, sheet, [pivots, *_changed_cells(sheet, "value")])


def _zoom(metric: Metric, sheet: Sheet, rule: Json) -> None:
    match = matcher(rule)
    if _holds(100, rule):
        match = {"any_of": [match, {"empty": True}]}
    metric.check("zoom", "value_matches", pointer=f"{sheet.pointer}/zoom", match=match)


def _holds(number: float, rule: Json) -> bool:
    wanted = rule["ref"]
    signs = {"lt": "<", "le": "<=", "eq": "=", "ge": ">=", "gt": ">", "ne": "<>"}.get(rule["method"], "")
    return bool(signs) and ("<" if number < wanted else ">" if number > wanted else "=") in signs


def _validation(metric: Metric, sheet: Sheet, rule: Json) -> None:
    pointer = f"{sheet.pointer}/validation_rules"
    for wanted in rule["dv_props"]:
        where = dict(_validation_field(name, test) for name, test in wanted.items())
        metric.check("validation", "value_matches", pointer=pointer, match={"some": {"where": where}})
    _allow_cells(metric, sheet, [pointer, f"{sheet.pointer}/validated"])


def _validation_field(name: str, test: Json) -> tuple[str, Json]:
    if name == "type":
        return "type", matcher({**test, "ref": _VALIDATION_TYPES.get(test["ref"], test["ref"])})
    if name == "formula1" and test["method"] in ("str_list_eq", "str_set_eq"):
        return "choices", matcher(test)
    if name in ("ranges", "sqref") and test["method"] == "spreadsheet_range":
        least, most = (" ".join(cells) if isinstance(cells, list) else cells for cells in test["ref"])
        column, top, bottom, last = _column_span(least, most)
        fits = [f"{column}{row}:{column}{end}" for row in top for end in dict.fromkeys((bottom, last))]
        return "range", {"one_of": fits}
    raise untranslatable(f"the validation property `{name}`")


def _column_span(least: str, most: str) -> tuple[str, range, str, str]:
    spans = [re.fullmatch(r"([A-Z]+)(\d+):\1(\d+)", cells) for cells in (least, most)]
    if not (spans[0] and spans[1]):
        raise untranslatable("a validation of several columns")
    return spans[0][1], range(int(spans[1][2]), int(spans[0][2]) + 1), spans[0][3], spans[1][3]


def _cell(metric: Metric, sheet: Sheet, rule: Json) -> None:
    cell = rule["coordinate"]
    for name, test in rule["props"].items():
        if name == "value":
            metric.check(cell.lower(), "cell_equals", sheet=sheet.name, cell=cell, match=matcher(test))
        elif name == "merge":
            _settings(metric, sheet, "merges", ["merges"])
        else:
            key = looked_up(_STYLES, name, "style")
            pointer = f"{sheet.pointer}/cells/{cell}/{key}"
            metric.check(f"{cell.lower()}-{key}", "values_match", pointer=pointer, match=_style_matcher(key, test))
    _allow_cells(metric, sheet, [f"{sheet.pointer}/cells/{cell}"])


def _style_matcher(key: str, test: Json) -> Json:
    wanted: Any = test["ref"]
    if key in ("color", "fill"):
        wanted = "#" + wanted[-6:].lower()
    elif key == "underline":
        wanted = wanted not in (None, "none")
    is_default = wanted is False or (key, wanted) in (("color", "#000000"), ("fill", "#ffffff"))
    return {"empty": True} if is_default and test["method"] == "eq" else matcher({**test, "ref": wanted})


def _cities(metric: Metric) -> None:
    sheet = metric.seed_view["sheets"][0]["name"]
    cells = f"/sheets/[name={escape(sheet)}]/cells"
    for row, names in enumerate(metric.rules["expected"], 2):
        tests = [{"contains": name} for name in ([names] if isinstance(names, str) else names)]
        metric.check(f"c{row}", "cell_equals", sheet=sheet, cell=f"C{row}", match={"any_of": tests})
    metric.allow(f"{cells}/C2:C22", *(f"/sheets/*/{key}" for key in _VIEWING))


_RULES: dict[str, Callable[[Metric, Sheet, Json], None]] = {
    "sheet_data": _data,
    "sheet_print": _print,
    "sheet_fuzzy": _fuzzy,
    "style": _style,
    "chart": _chart,
    "pivot_table": _pivot,
    "zoom": _zoom,
    "data_validation": _validation,
    "check_cell": _cell,
    "sparkline": lambda metric, sheet, rule: _settings(metric, sheet, "sparklines", ["sparklines"]),
    "freeze": lambda metric, sheet, rule: _settings(metric, sheet, "frozen", ["frozen"]),
    "filter": lambda metric, sheet, rule: _settings(
        metric, sheet, "filter", ["filter", "filter_criteria", "hidden_rows"]
    ),
    "row_props": lambda metric, sheet, rule: _settings(
        metric, sheet, "rows", _keys(_ROWS, rule["props"], "row property")
    ),
    "col_props": lambda metric, sheet, rule: _settings(
        metric, sheet, "columns", _keys(_COLUMNS, rule["props"], "column property")
    ),
}
FUNCTIONS: dict[str, Translation] = {"compare_table": compare_table, "compare_conference_city_in_order": _cities}
