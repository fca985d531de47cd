"""How a chart is drawn: its legend and axes, and each series' labels, trend lines, markers, line and colour.

These keys go beside those of `charts.py`, series by series.
"""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.charts import CHART_TYPES, OOXML_CHART_PREFIXES, chart_point
from reac.formats.office.reader.drawingml import USUAL_COLOR_MAP, DrawingTheme
from reac.formats.office.reader.markup import NO_ELEMENT, child_at, first_present, hex_color
from reac.formats.office.reader.package import stated_members
from reac.runtime.reading.cell_address import whole_number

# Chart elements have no prefix, and those of DrawingML have the one that `DrawingTheme` reads.
CHART_DRAWING_PREFIXES = {name: "a" if name.endswith("main") else "" for name in OOXML_CHART_PREFIXES}
CHART_LEGEND_SIDES = {"l": "left", "start": "left", "t": "top", "top": "top", "b": "bottom", "bottom": "bottom"}
CHART_TRENDS = {"exp": "exponential", "log": "logarithmic", "poly": "polynomial", "movingAvg": "moving-average"}
CHART_KINDS_WITH_LINES = ("line", "scatter", "radar")
# What the first six series get when nobody chose: in LibreOffice, in the themes of Office and WPS, and as lines in
# Office 2007. LibreOffice saves a theme's colours without the theme.
CHART_STOCK_COLORS = (
    ("#004586", "#ff420e", "#ffd320", "#579d1c", "#7e0021", "#83caff"),
    ("#4a7ebb", "#be4b48", "#98b855", "#7d5fa0", "#46aac4", "#f59240"),
    ("#4f81bd", "#c0504d", "#9bbb59", "#8064a2", "#4bacc6", "#f79646"),
    ("#5b9bd5", "#ed7d31", "#a5a5a5", "#ffc000", "#4472c4", "#70ad47"),
    ("#4472c4", "#ed7d31", "#a5a5a5", "#ffc000", "#5b9bd5", "#70ad47"),
    ("#156082", "#e97132", "#196b24", "#0f9ed5", "#a02b93", "#4ea72e"),
    ("#4874cb", "#ee822f", "#f2ba02", "#75bd42", "#30c0b4", "#e54c5e"),
    ("#99ccff",) * 6,
)
ODF_MARKERS = {
    "arrow-up": "triangle",
    "arrow-down": "triangle",
    "arrow-left": "triangle",
    "arrow-right": "triangle",
    "asterisk": "star",
    "horizontal-bar": "dash",
}
OOXML_LABEL_TAGS = {"category": "showCatName", "percent": "showPercent", "series": "showSerName", "value": "showVal"}


def chart_setting(owner: Element, *tags: str) -> str:
    return child_at(owner, *tags).get("val", "")


def chart_flag(owner: Element, tag: str) -> bool:
    element = owner.find(tag)
    return element is not None and element.get("val", "1") in ("1", "true")


def has_chart_line(owner: Element) -> bool:
    return child_at(owner, "spPr", "a:ln", "a:noFill") is NO_ELEMENT


def chart_number(text: str) -> Any:
    point = chart_point(text)
    return None if isinstance(point, str) else point


def chosen_series_color(color: str | None, number: int, accent: str | None = None) -> str | None:
    """None if the series has the colour that a program gives it. Past the sixth, no two programs agree on that."""
    if number >= 6 or color == accent or any(color == palette[number] for palette in CHART_STOCK_COLORS):
        return None
    return color


def trend_line_view(kind: str, degree: str, period: str, equation: bool, r_squared: bool) -> dict[str, Any]:
    kind = CHART_TRENDS.get(kind, kind) or "linear"
    return stated_members(
        type=kind,
        degree=whole_number(degree, 2) if kind == "polynomial" else None,
        period=whole_number(period, 2) if kind == "moving-average" else None,
        equation=equation,
        r_squared=r_squared,
    )


def ooxml_plot_kind(plot: Element) -> str:
    kind = plot.tag[:-5].replace("3D", "").lower()
    return "column" if kind == "bar" and chart_setting(plot, "barDir") != "bar" else CHART_TYPES.get(kind, kind)


def ooxml_axis(axis: Element) -> dict[str, Any]:
    gridlines = child_at(axis, "majorGridlines")
    return stated_members(
        min=chart_number(chart_setting(axis, "scaling", "min")),
        max=chart_number(chart_setting(axis, "scaling", "max")),
        step=chart_number(chart_setting(axis, "majorUnit")) if axis.tag == "valAx" else None,
        log=bool(chart_setting(axis, "scaling", "logBase")),
        reversed=chart_setting(axis, "scaling", "orientation") == "maxMin",
        hidden=chart_flag(axis, "delete"),
        gridlines=gridlines is not NO_ELEMENT and has_chart_line(gridlines),
    )


def ooxml_labels(series: Element, plot: Element) -> list[str]:
    labels = first_present(child_at(series, "dLbls"), child_at(plot, "dLbls"))
    shown = [name for name, tag in OOXML_LABEL_TAGS.items() if chart_flag(labels, tag)]
    # Only a pie has percentages to show.
    return [name for name in shown if name != "percent" or ooxml_plot_kind(plot) in ("pie", "doughnut")]


def ooxml_cached_points(series: Element, *tags: str) -> list[Any]:
    source = first_present(*(child_at(series, tag) for tag in tags))
    return [chart_point(value.text or "") for value in source.iter("v")]


def ooxml_trend_line(trend: Element) -> dict[str, Any]:
    return trend_line_view(
        chart_setting(trend, "trendlineType"),
        chart_setting(trend, "order"),
        chart_setting(trend, "period"),
        chart_flag(trend, "dispEq"),
        chart_flag(trend, "dispRSqr"),
    )


def ooxml_series_details(
    series: Element, plot: Element, number: int, theme: DrawingTheme, is_smooth: bool
) -> dict[str, Any]:
    kind = ooxml_plot_kind(plot)
    marker = line = ""
    fill = child_at(series, "spPr", "a:solidFill")
    if kind in CHART_KINDS_WITH_LINES:
        marker = chart_setting(series, "marker", "symbol") or "auto"
        fill = child_at(series, "marker", "spPr", "a:solidFill")
        if has_chart_line(series):
            if series.find("smooth") is not None:
                is_smooth = chart_flag(series, "smooth")
            elif kind == "radar":
                is_smooth = False
            line = "smooth" if is_smooth else "straight"
            fill = child_at(series, "spPr", "a:ln", "a:solidFill")
    # A pie's slices have colours of their own.
    color = None if kind in ("pie", "doughnut") else theme.color(fill, USUAL_COLOR_MAP)
    return stated_members(
        labels=ooxml_labels(series, plot),
        trend_lines=[ooxml_trend_line(trend) for trend in series.findall("trendline")],
        marker="" if marker == "none" else marker,
        line=line,
        color=chosen_series_color(color, number, theme.colors.get(f"accent{number + 1}")),
        error_bars=series.find("errBars") is not None,
        data=stated_members(
            name=ooxml_cached_points(series, "tx"),
            categories=ooxml_cached_points(series, "cat", "xVal"),
            values=ooxml_cached_points(series, "val", "yVal"),
        ),
    )


def ooxml_chart_details(root: Element, theme: DrawingTheme, is_smooth: bool = False) -> dict[str, Any]:
    """`root` is parsed with CHART_DRAWING_PREFIXES. A series' `data` holds the points that the file stores.

    `is_smooth`: whether a line is, if its series does not say.
    """
    area = child_at(root, "chart", "plotArea")
    plots = [child for child in area if child.tag.endswith("Chart")] or [NO_ELEMENT]
    axes = {chart_setting(axis, "axId"): axis for axis in area if axis.tag.endswith("Ax")}
    axis_ids = [[each.get("val", "") for each in plot.findall("axId")[:2]] for plot in plots]
    all_series: list[Any] = []
    for plot, ids in zip(plots, axis_ids):
        kind = ooxml_plot_kind(plot)
        placing = stated_members(type=kind != ooxml_plot_kind(plots[0]) and kind, secondary=ids != axis_ids[0])
        for series in plot.findall("ser"):
            all_series.append({**placing, **ooxml_series_details(series, plot, len(all_series), theme, is_smooth)})
    legend = root.find("chart/legend")
    title, deleted = child_at(root, "chart", "title"), chart_setting(root, "chart", "autoTitleDeleted")
    is_titled = title is not NO_ELEMENT or deleted in ("0", "false")
    details = stated_members(
        # A title without words of its own shows the name of the only series.
        auto_title=is_titled and not "".join(title.itertext()).strip() and len(all_series) == 1,
        pivot_chart=root.find("pivotSource") is not None,
        three_d="3D" in plots[0].tag,
        legend=legend is not None and CHART_LEGEND_SIDES.get(chart_setting(legend, "legendPos"), "right"),
        **{key: ooxml_axis(axes.get(each, NO_ELEMENT)) for key, each in zip(("x_axis", "y_axis"), axis_ids[0])},
    )
    return {**details, "series": all_series}


class OdfChartDetails:
    """`root` is a chart's content.xml, with no prefixes."""

    def __init__(self, root: Element) -> None:
        self.chart = child_at(root, "body", "chart", "chart")
        self.area = child_at(self.chart, "plot-area")
        self.styles: dict[str | None, dict[str, str]] = {}
        for style in root.iter("style"):
            settings = self.styles[style.get("name")] = {}
            for properties in style[:5]:
                settings.update(properties.attrib)

    def style_of(self, element: Element) -> dict[str, str]:
        return self.styles.get(element.get("style-name", ""), {})

    def kind(self, element: Element) -> str:
        kind = element.get("class", self.chart.get("class", "")).rpartition(":")[2]
        is_upright = self.style_of(self.area).get("vertical") != "true"
        return "column" if kind == "bar" and is_upright else CHART_TYPES.get(kind, kind)

    def axis(self, dimension: str) -> dict[str, Any]:
        axis = self.area.find(f"axis[@dimension='{dimension}']")
        if axis is None or self.kind(self.chart) in ("pie", "doughnut"):
            return {}
        setting = self.style_of(axis).get
        return stated_members(
            min=chart_number(setting("minimum", "")),
            max=chart_number(setting("maximum", "")),
            step=chart_number(setting("interval-major", "")),
            log=setting("logarithmic") == "true",
            reversed=setting("reverse-direction") == "true",
            hidden=setting("visible") == "false",
            gridlines=any(grid.get("class", "major") == "major" for grid in axis.findall("grid")),
        )

    def trend_line(self, curve: Element) -> dict[str, Any]:
        setting, equation = self.style_of(curve).get, child_at(curve, "equation")
        return trend_line_view(
            setting("regression-type", ""),
            setting("regression-max-degree", ""),
            setting("regression-period", ""),
            equation.get("display-equation") == "true",
            equation.get("display-r-square") == "true",
        )

    def series(self, series: Element, number: int) -> dict[str, Any]:
        setting, kind = {**self.style_of(self.area), **self.style_of(series)}.get, self.kind(series)
        marker = line = ""
        if kind in CHART_KINDS_WITH_LINES:
            named = setting("symbol-name", "")
            markers = {"automatic": "auto", "named-symbol": ODF_MARKERS.get(named, named)}
            marker = markers.get(setting("symbol-type", ""), "")
            if setting("stroke") != "none":
                line = "smooth" if "spline" in setting("interpolation", "") else "straight"
        color = None if kind in ("pie", "doughnut") else hex_color(setting("stroke-color" if line else "fill-color"))
        labels = {
            "category": setting("data-label-text") == "true",
            "percent": "percentage" in setting("data-label-number", ""),
            "series": setting("data-label-series") == "true",
            "value": "value" in setting("data-label-number", ""),
        }
        return stated_members(
            type=kind != self.kind(self.chart) and kind,
            secondary=series.get("attached-axis") == "secondary-y",
            labels=[name for name, is_shown in labels.items() if is_shown],
            trend_lines=[self.trend_line(curve) for curve in series.findall("regression-curve")],
            marker=marker,
            line=line,
            color=chosen_series_color(color, number),
            error_bars=series.find("error-indicator") is not None,
        )

    def view(self) -> dict[str, Any]:
        legend = self.chart.find("legend")
        details = stated_members(
            pivot_chart=bool(self.chart.get("data-pilot-source")),
            three_d=self.style_of(self.area).get("three-dimensional") == "true",
            legend=legend is not None and CHART_LEGEND_SIDES.get(legend.get("legend-position", ""), "right"),
            x_axis=self.axis("x"),
            y_axis=self.axis("y"),
        )
        all_series = [self.series(series, number) for number, series in enumerate(self.area.findall("series"))]
        return {**details, "series": all_series}


def detailed_chart(chart: dict[str, Any], details: dict[str, Any]) -> dict[str, Any]:
    all_series = [{**series, **more} for series, more in zip(chart["series"], details["series"])]
    return {**chart, **details, "series": all_series}
