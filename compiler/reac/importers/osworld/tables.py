"""`compare_table`, rule by rule."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from reac.importers.osworld.example import Json
from reac.importers.osworld.metric import Metric, Translation, compared, looked_up, matcher, text_options
from reac.importers.osworld.sheet import Sheet, find_sheet
from reac.importers.osworld.validation import validation_rule
from reac.reference.matching import fits
from reac.runtime.reading.cell_address import column_letters, split_address, split_range
from reac.task.matchers import read_matcher
from reac.task.pointers import escape
from reac.task.problems import Problems

# The key in a view, by OSWorld's name for the property.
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
    "type": "type",
    "direction": "type",
    "title": "title",
    "xtitle": "x_title",
    "ytitle": "y_title",
    "legend": "legend",
}
_ROWS = {"hidden": "hidden_rows", "height": "row_heights", "collapsed": "grouped_rows"}
_COLUMNS = {"hidden": "hidden_columns", "width": "column_widths", "collapsed": "grouped_columns"}
# People size columns and rows, and zoom, as they work.
_VIEWING = ("column_widths", "row_heights", "default_width", "default_height", "zoom")
_DEFAULT_ZOOM = 100


def compare_table(metric: Metric) -> None:
    for rule in metric.options["rules"]:
        if rule["type"] == "sheet_name":
            metric.same("sheet-names", ["/sheets/*/name"])
            continue
        sheet = find_sheet(metric, rule)
        translate = looked_up(_RULES, rule["type"], "table rule")
        translate(metric, sheet, rule)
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
    seeded = [sheet["name"] for sheet in metric.seed_view["sheets"]]
    finished = [sheet["name"] for sheet in metric.gold_view["sheets"]]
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
    rows_by_column = defaultdict(list)
    for row, column in map(split_address, cells):
        rows_by_column[column_letters(column)].append(row)
    for letters, rows in sorted(rows_by_column.items()):
        yield f"{letters}{min(rows)}:{letters}{max(rows)}"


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
        values = [f"{place}/value" for place in places]
        is_loose = part["type"] == "fuzzy_match" or part.keys() & {"trim_leadings", "trim_trailings", "ignore_chars"}
        options = {"loose": True} if is_loose else text_options(part)
        if part["type"] == "includes" or part.get("normalization"):
            compare = list(_gold_texts(sheet, ranges, part, options))
        else:
            compare = [entry for value in values for entry in compared(value, options)]
        metric.same("cells", values, aspect="values", compare=compare)
        _allow_cells(metric, sheet, places)


def _gold_texts(sheet: Sheet, ranges: list[str], part: Json, options: Json) -> Iterator[Json]:
    """`compare` entries that hold each cell to the gold cell's text, in any of its spellings."""
    test = "contains" if part["type"] == "includes" else "equals"
    for address, cell in sheet.gold.get("cells", {}).items():
        if isinstance(cell.get("value"), str) and any(_is_within(address, cells) for cells in ranges):
            tests = [{test: text} for text in _spellings(cell["value"], part.get("normalization", ()))]
            yield from compared(f"{sheet.pointer}/cells/{address}/value", {"any_of": tests, **options})


def _spellings(text: str, synonyms: Iterable[list[str]]) -> list[str]:
    spellings = [text]
    for one, other in synonyms:
        for spelling in list(spellings):
            spellings += [spelling.replace(one, other), spelling.replace(other, one)]
        spellings = list(dict.fromkeys(spellings))
    return spellings


def _is_within(address: str, cells: str) -> bool:
    row, column = split_address(address)
    top, left, bottom, right = split_range(cells)
    return top <= row <= bottom and left <= column <= right


def _style(metric: Metric, sheet: Sheet, rule: Json) -> None:
    if "merge" in rule["props"]:
        _settings(metric, sheet, "merges", ["merges"])
    keys = _keys(_STYLES, [name for name in rule["props"] if name != "merge"], "style")
    if keys:
        places = metric.held(f"{sheet.pointer}/cells/*/{key}" for key in keys)
        if places:
            metric.same("style", places, aspect="look")
        _allow_cells(metric, sheet, [*places, f"{sheet.pointer}/conditional", f"{sheet.pointer}/conditional_rules"])


def _settings(metric: Metric, sheet: Sheet, id: str, keys: list[str]) -> None:
    """These keys of the sheet are as in the gold file."""
    places = [f"{sheet.pointer}/{key}" for key in keys if key in sheet.gold or key in sheet.seed]
    if places:
        metric.same(id, places)
    _allow_cells(metric, sheet, places)


def _keys(table: dict[str, str], names: list[str], what: str) -> list[str]:
    return list(dict.fromkeys(looked_up(table, name, what) for name in names))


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
    # A view leaves the default zoom out.
    if fits(_DEFAULT_ZOOM, read_matcher(match, (), Problems.ignored()), None):
        match = {"any_of": [match, {"empty": True}]}
    metric.check("zoom", "value_matches", pointer=f"{sheet.pointer}/zoom", match=match)


def _validation(metric: Metric, sheet: Sheet, rule: Json) -> None:
    pointer = f"{sheet.pointer}/validation_rules"
    wanted = [{"where": validation_rule(properties)} for properties in rule["dv_props"]]
    for match in wanted:
        metric.check("validation", "value_matches", pointer=pointer, match={"some": match})
    metric.check("no-other-validation", "value_matches", pointer=pointer, match={"every": {"any_of": wanted}})
    _allow_cells(metric, sheet, [pointer, f"{sheet.pointer}/validated"])


def _cell(metric: Metric, sheet: Sheet, rule: Json) -> None:
    address = rule["coordinate"]
    cell = f"{sheet.pointer}/cells/{address}"
    for name, test in rule["props"].items():
        if name == "value":
            metric.check(address.lower(), "cell_equals", sheet=sheet.name, cell=address, match=matcher(test))
            _allow_cells(metric, sheet, [cell])
        elif name == "merge":
            _settings(metric, sheet, "merges", ["merges"])
        else:
            key = looked_up(_STYLES, name, "style")
            pointer = f"{cell}/{key}"
            metric.check(f"{address.lower()}-{key}", "values_match", pointer=pointer, match=_style_matcher(key, test))
            if "value" not in rule["props"]:
                _allow_cells(metric, sheet, [pointer])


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


def _sparklines(metric: Metric, sheet: Sheet, rule: Json) -> None:
    _settings(metric, sheet, "sparklines", ["sparklines"])


def _freeze(metric: Metric, sheet: Sheet, rule: Json) -> None:
    _settings(metric, sheet, "frozen", ["frozen"])


def _filter(metric: Metric, sheet: Sheet, rule: Json) -> None:
    _settings(metric, sheet, "filter", ["filter", "filter_criteria", "hidden_rows"])


def _rows(metric: Metric, sheet: Sheet, rule: Json) -> None:
    _settings(metric, sheet, "rows", _keys(_ROWS, rule["props"], "row property"))


def _columns(metric: Metric, sheet: Sheet, rule: Json) -> None:
    _settings(metric, sheet, "columns", _keys(_COLUMNS, rule["props"], "column property"))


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
    "sparkline": _sparklines,
    "freeze": _freeze,
    "filter": _filter,
    "row_props": _rows,
    "col_props": _columns,
}
FUNCTIONS: dict[str, Translation] = {"compare_table": compare_table, "compare_conference_city_in_order": _cities}
