"""Charts, by what survives a save by another program: type, stacking, titles and series.

A chart in a workbook draws from its cells, so a series is its ranges, spelled by the `spell` given. One in a document
or a slide carries its own data, whose ranges each program renames, so without `spell` a series is its values.
"""

from __future__ import annotations

import math
from typing import Any, Callable
from xml.etree.ElementTree import Element

from reac.formats.office.reader.package import parse_elements
from reac.runtime.failure import Fail
from reac.runtime.reading.archive import Archive
from reac.runtime.reading.cell_address import split_range, whole_number

CHART_POINT_LIMIT = 1_000_000
OOXML_CHART_PREFIXES = {
    "http://schemas.openxmlformats.org/drawingml/2006/chart": "",
    "http://purl.oclc.org/ooxml/drawingml/chart": "",
    "http://schemas.openxmlformats.org/drawingml/2006/main": "",
    "http://purl.oclc.org/ooxml/drawingml/main": "",
}
ODF_CHART_PREFIXES = {
    f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0": "" for name in ("chart", "office", "style", "table", "text")
}
CHART_TYPES = {"circle": "pie", "ofpie": "pie", "ring": "doughnut", "filled-radar": "radar", "xy": "scatter"}


def chart_view(kind: str, sideways: bool, stacking: str, titles: list[str], series: list[Any]) -> dict[str, Any]:
    """`titles` are those of the chart, its category axis and its value axis."""
    kind = CHART_TYPES.get(kind, kind)
    chart: dict[str, Any] = {"type": "column" if kind == "bar" and not sideways else kind}
    if stacking and kind in ("bar", "line", "area"):
        chart["stacking"] = stacking
    keys = ("title",) if kind in ("pie", "doughnut") else ("title", "x_title", "y_title")
    chart.update({key: " ".join(title.split()) for key, title in zip(keys, titles) if title.strip()})
    chart["series"] = [chart_series(*parts) for parts in series]
    return chart


def chart_series(name: Any, categories: Any, values: Any) -> dict[str, Any]:
    parts = {"name": name, "categories": categories, "values": values}
    return {key: part for key, part in parts.items() if part}


def chart_point(text: str) -> Any:
    """A label or a number. Programs do not agree on which of the two a label such as 2024 is."""
    try:
        number = float(f"{float(text):.15g}")
    except ValueError:
        return text or None
    if not math.isfinite(number):
        return None
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def chart_points(texts: list[str]) -> list[Any]:
    return [point for point in map(chart_point, texts) if point is not None]


def ooxml_chart_title(owner: Element | None) -> str:
    title = None if owner is None else owner.find("title/tx")
    if title is None:
        return ""
    lines = []
    for line in title.iter("p"):
        lines.append("".join(" " if run.tag == "br" else run.findtext("t", "") for run in line))
    return " ".join(lines or [value.text or "" for value in title.iter("v")])


def ooxml_series(series: Element, spell: Callable[[str], str] | None) -> list[Any]:
    parts: list[Any] = []
    for tags in (("tx",), ("cat", "xVal"), ("val", "yVal")):
        source = next((child for child in series if child.tag in tags), Element(""))
        formula = source.findtext("*/f")
        points = chart_points([value.text or "" for value in source.iter("v")])
        if spell and formula:
            parts.append(spell(formula))
        else:
            parts.append(" ".join(map(str, points)) if tags == ("tx",) else points)
    return parts


def ooxml_chart(package: Archive, part: str, spell: Callable[[str], str] | None = None) -> dict[str, Any]:
    root = parse_elements(package.chunks(part), OOXML_CHART_PREFIXES)
    area = root.findall("chart/plotArea/*")
    plots = [child for child in area if child.tag.endswith("Chart")] or [Element("unknownChart")]
    axes = {}
    for axis in area:
        if axis.tag.endswith("Ax"):
            axes.update({axis_id.get("val"): axis for axis_id in axis.findall("axId")})
    owners = [root.find("chart")] + [axes.get(axis_id.get("val")) for axis_id in plots[0].findall("axId")[:2]]
    settings = {child.tag: child.get("val", "") for child in plots[0]}
    titles = [ooxml_chart_title(owner) for owner in owners]
    all_series = [series for plot in plots for series in plot.findall("ser")]
    if len(all_series) == 1 and root.find("chart/title") is not None:
        # A title with no text of its own shows the name of the only series.
        titles[0] = titles[0] or ooxml_series(all_series[0], None)[0]
    return chart_view(
        plots[0].tag[:-5].replace("3D", "").lower(),
        settings.get("barDir") == "bar",
        {"stacked": "stacked", "percentStacked": "percent"}.get(settings.get("grouping", ""), ""),
        titles,
        [ooxml_series(series, spell) for series in all_series],
    )


def odf_chart_text(owner: Element, path: str) -> str:
    lines = owner.findall(path)
    for line in lines:
        for space in [*line.iter("s"), *line.iter("line-break")]:
            space.text = " "
    return " ".join("".join(line.itertext()) for line in lines)


def odf_chart_data(chart: Element) -> Callable[[str], list[Any]]:
    """A function from a range of the chart's own table to its points."""
    rows = []
    left_to_read = CHART_POINT_LIMIT

    def spend(count: int) -> int:
        nonlocal left_to_read
        left_to_read -= count
        if left_to_read < 0:
            raise Fail("limit", "holds a chart over the limit of 1,000,000 points")
        return count

    for row in chart.iter("table-row"):
        rows.append([""])
        for cell in row:
            text = cell.get("value") or odf_chart_text(cell, "p")
            rows[-1] += [text] * spend(whole_number(cell.get("number-columns-repeated"), 1))

    def points(address: str) -> list[Any]:
        top, left, bottom, right = split_range(":".join(end.rpartition(".")[2] for end in address.split(":")))
        chosen = [row[left : right + 1] for row in rows[top - 1 : bottom]] if top else []
        spend(sum(map(len, chosen)) + len(chosen))
        return chart_points([text for row in chosen for text in row])

    return points


def odf_chart(package: Archive, folder: str, spell: Callable[[str], str] | None = None) -> dict[str, Any]:
    """The chart in an embedded object's folder ("./Object 1"); {} if the object is something else."""
    part = (folder[2:] if folder.startswith("./") else folder).strip("/") + "/content.xml"
    root = parse_elements(package.chunks(part), ODF_CHART_PREFIXES) if part in package.sizes else Element("")
    chart, area = root.find("body/chart/chart"), root.find("body/chart/chart/plot-area")
    if chart is None or area is None:
        return {}
    style: dict[str, str] = {}
    for candidate in root.iter("style"):
        properties = candidate.find("chart-properties")
        if properties is not None and candidate.get("name") == area.get("style-name"):
            style = properties.attrib
    stacking = "stacked" if style.get("stacked") == "true" else ""
    if style.get("percentage") == "true":
        stacking = "percent"
    axes = [area.find(f"axis[@dimension='{dimension}']") for dimension in "xy"]
    return chart_view(
        chart.get("class", "").rpartition(":")[2],
        style.get("vertical") == "true",
        stacking,
        ["" if owner is None else odf_chart_text(owner, "title/p") for owner in [chart, *axes]],
        odf_all_series(chart, area, spell),
    )


def odf_all_series(chart: Element, area: Element, spell: Callable[[str], str] | None) -> list[Any]:
    """A scatter series has a domain in place of categories, and passes it on to those that follow."""
    read = spell or odf_chart_data(chart)
    categories = area.find("axis/categories")
    all_series = []
    for series in area.findall("series"):
        domains = series.findall("domain")
        if domains:
            categories = domains[-1]
        addresses = (
            series.get("label-cell-address"),
            "" if categories is None else categories.get("cell-range-address"),
            series.get("values-cell-range-address"),
        )
        name, labels, values = (read(address) if address else "" for address in addresses)
        all_series.append([name if spell else " ".join(map(str, name)), labels, values])
    return all_series
