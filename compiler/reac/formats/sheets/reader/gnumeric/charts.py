"""The charts of a .gnumeric file."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.charts import chart_view
from reac.formats.sheets.reader.formulas.spelling import spell_chart_range, spell_gnumeric_formula

GNUMERIC_STACKINGS = {"stacked": "stacked", "as_percentage": "percent"}
# Those of a series' name, categories and values.
GNUMERIC_DIMENSIONS = ("-1", "0", "1")


def gnumeric_chart_data(owner: Element | None, dimension: str) -> str:
    text = "" if owner is None else owner.findtext(f"data/dimension[@id='{dimension}']", "")
    return spell_chart_range(spell_gnumeric_formula(text))


def gnumeric_chart(graph: Element) -> dict[str, Any]:
    plots = graph.findall(".//GogObject[@role='Plot']") or [Element("")]
    # Types are named as `GogPiePlot` is.
    kind = plots[0].get("type", "")[len("Gog") : -len("Plot")].lower().replace("barcol", "bar")
    properties = {each.get("name"): each.text or "" for each in plots[0].findall("property")}
    sideways = properties.get("horizontal") == "TRUE"
    labels = [f"*[@role='{axis}-Axis']/*[@role='Label']" for axis in ("YX" if sideways else "XY")]
    titles = [gnumeric_chart_data(graph.find(".//" + path), "0") for path in ["*[@role='Title']", *labels]]
    all_series = []
    for plot in plots:
        for series in plot.findall("*[@role='Series']"):
            all_series.append([gnumeric_chart_data(series, dimension) for dimension in GNUMERIC_DIMENSIONS])
    chart = chart_view(kind, sideways, GNUMERIC_STACKINGS.get(properties.get("type", ""), ""), titles, all_series)
    legend = graph.find(".//*[@role='Legend']")
    if legend is not None:
        side = legend.findtext("property[@name='compass']", "right")
        chart["legend"] = side if side in ("left", "top", "bottom") else "right"
    return chart
