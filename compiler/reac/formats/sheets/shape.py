"""What each place of a workbook's meaning is."""

from typing import Any

from reac.formats.office.places import choice, colour, switch
from reac.formats.shape import Place, Role, Shape
from reac.formats.sheets.reader.chart_meaning import draws_the_same
from reac.formats.sheets.reader.pivot_meaning import shows_the_same_results

_SHEET = "/sheets/*"
_CELL = f"{_SHEET}/cells/*"
_RULE = f"{_SHEET}/conditional_rules/*"
_VALIDATION = f"{_SHEET}/validation_rules/*"
_CRITERION = f"{_SHEET}/filter_criteria/*"
_PIVOT = f"{_SHEET}/pivots/*"
_CHART = f"{_SHEET}/charts/*"
_SERIES = f"{_CHART}/series/*"
_PRINT = f"{_SHEET}/print"

_OPERATORS = ("=", "<>", "<", "<=", ">", ">=")
_CHART_TYPES = ("column", "bar", "line", "pie", "scatter", "area", "doughnut", "radar", "bubble")
_RULE_TYPES = ("top", "bottom", "above_average", "below_average", "duplicates", "unique")
_NUMBER_FORMATS = ("0", "0.00", "#,##0.00", "0%", "$#,##0.00", "yyyy-mm-dd")


def _setting(pattern: str, noun: str, *choices: Any) -> Place:
    """A `choice` that is no part of the look."""
    return Place(pattern, Role.SETTING, noun, choices=choices)


def _length(pattern: str, noun: str, tolerance: float) -> Place:
    """The tolerance is what a save by another program moves it by."""
    return Place(pattern, Role.MEASURE, noun, is_look=True, options={"tolerance": tolerance}, since=2)


def _look(owner: str) -> tuple[Place, ...]:
    """What both a cell and a conditional rule may set."""
    return (
        *(switch(f"{owner}/{key}", key) for key in ("bold", "italic", "underline", "strike")),
        colour(f"{owner}/color", "text colour"),
        colour(f"{owner}/fill", "fill"),
        choice(f"{owner}/number_format", "number format", *_NUMBER_FORMATS),
        choice(f"{owner}/border", "border", "left right top bottom", "top", "bottom"),
    )


def _series_part(part: str) -> tuple[Place, ...]:
    return (
        Place(f"{_SERIES}/{part}", Role.STRUCTURE, part, judge=draws_the_same, since=2),
        Place(f"{_SERIES}/{part}/range", Role.FORMULA, "range"),
        Place(f"{_SERIES}/{part}/data/**", Role.DERIVED, "points"),
    )


_WORKBOOK = (
    Place("/sheets", Role.SEQUENCE, "sheet", key=("name",)),
    Place("/names", Role.MAPPING, "name"),
    Place("/names/*", Role.FORMULA, "name"),
    switch("/protected", "protection", is_look=False),
    Place("/macros", Role.DIGEST, "macros"),
    Place(f"{_SHEET}/name", Role.CONTENT, "name"),
    switch(f"{_SHEET}/hidden", "hiding", is_look=False),
    Place(f"{_SHEET}/names", Role.MAPPING, "name"),
    Place(f"{_SHEET}/names/*", Role.FORMULA, "name"),
    switch(f"{_SHEET}/protected", "protection", is_look=False),
    Place(f"{_SHEET}/password", Role.SETTING, "password"),
    Place(f"{_SHEET}/unlocked", Role.SEQUENCE, "unlocked range"),
    Place(f"{_SHEET}/pictures", Role.RECORDS, "picture", since=2),
    Place(f"{_SHEET}/pictures/*/sha256", Role.DIGEST, "picture"),
    Place(f"{_SHEET}/text_boxes", Role.RECORDS, "text box", since=2),
    Place(f"{_SHEET}/text_boxes/*", Role.CONTENT, "text"),
    Place(f"{_SHEET}/tables", Role.RECORDS, "table", key=("name",), since=2),
    Place(f"{_SHEET}/tables/*/name", Role.CONTENT, "name"),
    Place(f"{_SHEET}/tables/*/range", Role.FORMULA, "range"),
    Place(f"{_SHEET}/tables/*/columns", Role.DERIVED, "headings"),
    Place(f"{_SHEET}/sparklines", Role.GRID, "sparkline"),
    _setting(f"{_SHEET}/sparklines/*/type", "type", "line", "column", "stacked"),
    Place(f"{_SHEET}/sparklines/*/data", Role.FORMULA, "range"),
)
_CELLS = (
    # The cells inherit the tolerance. One on each value would triple the time of a large comparison.
    Place(f"{_SHEET}/cells", Role.GRID, "cell", options={"relative_tolerance": 1e-9}, since=2),
    Place(f"{_CELL}/value", Role.CONTENT, "value"),
    Place(f"{_CELL}/formula", Role.FORMULA, "formula"),
    Place(f"{_CELL}/comment", Role.CONTENT, "comment"),
    Place(f"{_CELL}/link", Role.CONTENT, "link"),
    *_look(_CELL),
    switch(f"{_CELL}/wrap", "wrapping"),
    choice(f"{_CELL}/font", "font", "Times New Roman", "Courier New"),
    Place(f"{_CELL}/size", Role.MEASURE, "font size", is_look=True),
    choice(f"{_CELL}/align", "alignment", "left", "center", "right"),
    choice(f"{_CELL}/valign", "vertical alignment", "top", "center"),
    Place(f"{_SHEET}/formats", Role.MAPPING, "formatted range", is_look=True),
    colour(f"{_SHEET}/formats/*/fill", "fill"),
    Place(f"{_SHEET}/formats/*/border", Role.SETTING, "border", is_look=True),
    Place(f"{_SHEET}/merges", Role.SEQUENCE, "merged range"),
)
_LAYOUT = (
    Place(f"{_SHEET}/hidden_rows", Role.SEQUENCE, "hidden rows"),
    Place(f"{_SHEET}/hidden_columns", Role.SEQUENCE, "hidden columns"),
    Place(f"{_SHEET}/grouped_rows", Role.SEQUENCE, "group of rows"),
    Place(f"{_SHEET}/grouped_columns", Role.SEQUENCE, "group of columns"),
    Place(f"{_SHEET}/column_widths", Role.MAPPING, "column width", is_look=True),
    _length(f"{_SHEET}/column_widths/*", "column width", 0.5),
    _length(f"{_SHEET}/default_width", "column width", 0.5),
    Place(f"{_SHEET}/row_heights", Role.MAPPING, "row height", is_look=True),
    _length(f"{_SHEET}/row_heights/*", "row height", 1),
    _length(f"{_SHEET}/default_height", "row height", 1),
    Place(f"{_SHEET}/frozen", Role.MAPPING, "frozen pane"),
    Place(f"{_SHEET}/frozen/*", Role.MEASURE, "frozen pane"),
    Place(f"{_SHEET}/zoom", Role.MEASURE, "zoom", is_look=True),
    colour(f"{_SHEET}/tab_color", "tab colour"),
    switch(f"{_SHEET}/no_gridlines", "gridlines"),
    Place(_PRINT, Role.MAPPING, "print setting"),
    *(Place(f"{_PRINT}/{key}", Role.FORMULA, "range") for key in ("area", "title_rows", "title_columns")),
    _setting(f"{_PRINT}/orientation", "orientation", "landscape"),
    _setting(f"{_PRINT}/paper", "paper", "A3", "A5", "Legal"),
    *(Place(f"{_PRINT}/{key}", Role.MEASURE, "scaling") for key in ("scale", "pages_wide", "pages_tall")),
    Place(f"{_PRINT}/margins", Role.MAPPING, "margin", is_look=True),
    _length(f"{_PRINT}/margins/*", "margin", 0.02),
    *(Place(f"{_PRINT}/{key}", Role.MAPPING, key) for key in ("header", "footer")),
    *(Place(f"{_PRINT}/{key}/*", Role.CONTENT, key) for key in ("header", "footer")),
    *(Place(f"{_PRINT}/{key}", Role.SEQUENCE, "page break") for key in ("row_breaks", "column_breaks")),
)
_RULES = (
    Place(f"{_SHEET}/conditional_rules", Role.SEQUENCE, "conditional rule"),
    Place(f"{_RULE}/range", Role.FORMULA, "range"),
    Place(f"{_RULE}/formula", Role.FORMULA, "condition"),
    _setting(f"{_RULE}/type", "condition", *_RULE_TYPES),
    Place(f"{_RULE}/count", Role.MEASURE, "count"),
    Place(f"{_RULE}/look", Role.MAPPING, "look", is_look=True),
    *_look(f"{_RULE}/look"),
    colour(f"{_RULE}/**/color", "colour"),
    Place(f"{_RULE}/points/*/value", Role.CONTENT, "threshold"),
    Place(f"{_SHEET}/validation_rules", Role.RECORDS, "validation rule", key=("range",), since=2),
    Place(f"{_VALIDATION}/range", Role.FORMULA, "range"),
    _setting(f"{_VALIDATION}/type", "type", "list", "whole", "decimal", "date", "time", "text_length", "custom"),
    _setting(f"{_VALIDATION}/operator", "operator", "between", "not_between", *_OPERATORS),
    _setting(f"{_VALIDATION}/alert", "alert", "stop", "warning", "information", "none"),
    Place(f"{_VALIDATION}/choices", Role.SEQUENCE, "choice"),
    Place(f"{_VALIDATION}/choices/*", Role.CONTENT, "choice"),
    Place(f"{_VALIDATION}/values/*", Role.FORMULA, "limit"),
    *(Place(f"{_VALIDATION}/{key}", Role.CONTENT, key) for key in ("prompt", "message")),
    Place(f"{_SHEET}/filter", Role.FORMULA, "filter"),
    Place(f"{_SHEET}/filter_criteria", Role.MAPPING, "filter criterion"),
    Place(f"{_CRITERION}/values", Role.RECORDS, "shown value", since=2),
    Place(f"{_CRITERION}/values/*", Role.CONTENT, "shown value"),
    Place(f"{_CRITERION}/conditions", Role.RECORDS, "condition", since=2),
    _setting(f"{_CRITERION}/conditions/*/operator", "operator", *_OPERATORS),
    Place(f"{_CRITERION}/conditions/*/value", Role.CONTENT, "value"),
    Place(f"{_CRITERION}/count", Role.MEASURE, "count"),
)
_PIVOTS = (
    Place(f"{_SHEET}/pivots", Role.RECORDS, "pivot table", since=2),
    Place(f"{_PIVOT}/results", Role.DERIVED, "results", judge=shows_the_same_results, since=2),
    Place(f"{_PIVOT}/results/*", Role.DERIVED, "result"),
    Place(f"{_PIVOT}/source", Role.FORMULA, "source"),
    *(Place(f"{_PIVOT}/{axis}", Role.SEQUENCE, "field") for axis in ("rows", "columns", "pages")),
    *(Place(f"{_PIVOT}/{axis}/*", Role.CONTENT, "field") for axis in ("rows", "columns", "pages")),
    Place(f"{_PIVOT}/values", Role.RECORDS, "value field", since=2),
    Place(f"{_PIVOT}/values/*/field", Role.CONTENT, "field"),
    _setting(f"{_PIVOT}/values/*/aggregate", "aggregate", "sum", "average", "count", "max", "min"),
    _setting(f"{_PIVOT}/values/*/show_as", "way of showing", "percent_of_total", "percent_of_row", "running_total"),
    *(Place(f"{_PIVOT}/{key}", Role.MAPPING, "filter") for key in ("filters", "conditions")),
    Place(f"{_PIVOT}/filters/*", Role.RECORDS, "shown item", since=2),
    Place(f"{_PIVOT}/filters/*/*", Role.CONTENT, "shown item"),
    Place(f"{_PIVOT}/calculated/*", Role.FORMULA, "calculated field"),
    _setting(f"{_PIVOT}/order/*", "order", "descending", "ascending by value", "descending by value"),
)
_CHARTS = (
    Place(f"{_SHEET}/charts", Role.RECORDS, "chart", since=2),
    _setting(f"{_CHART}/type", "chart type", *_CHART_TYPES),
    _setting(f"{_CHART}/stacking", "stacking", "stacked", "percent"),
    *(Place(f"{_CHART}/{key}", Role.CONTENT, "title") for key in ("title", "x_title", "y_title")),
    choice(f"{_CHART}/legend", "legend", "right", "bottom", "left", "top"),
    *(Place(f"{_CHART}/{axis}_axis", Role.MAPPING, "axis setting", is_look=True) for axis in "xy"),
    *(Place(f"{_CHART}/*/{key}", Role.MEASURE, "axis scale", is_look=True) for key in ("min", "max", "step")),
    *(Place(f"{_CHART}/{axis}_axis/*", Role.SETTING, "axis setting", is_look=True) for axis in "xy"),
    Place(f"{_CHART}/series", Role.SEQUENCE, "series"),
    *_series_part("name"),
    *_series_part("categories"),
    *_series_part("values"),
    Place(f"{_SERIES}/labels", Role.RECORDS, "data label", since=2),
    _setting(f"{_SERIES}/labels/*", "data label", "value", "percent", "category", "series"),
    Place(f"{_SERIES}/trend_lines", Role.RECORDS, "trend line", since=2),
    _setting(f"{_SERIES}/trend_lines/*/type", "trend line", "linear", "polynomial", "exponential", "logarithmic"),
    choice(f"{_SERIES}/marker", "marker", "circle", "square", "diamond", "triangle"),
    choice(f"{_SERIES}/line", "line", "straight", "smooth"),
    colour(f"{_SERIES}/color", "colour"),
)

SHAPE = Shape(
    (*_CELLS, *_WORKBOOK, *_LAYOUT, *_RULES, *_PIVOTS, *_CHARTS),
    top=("sheets", "names", "epoch", "default_valign", "protected", "macros"),
    is_typed=True,
)
