"""The definition of a pivot table in an .ods file."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import child_at
from reac.formats.office.reader.package import stated_members
from reac.formats.sheets.reader.ods.references import ods_chart_range, ods_sheet_and_box
from reac.formats.sheets.reader.pivots import PivotBuilder, grouped_field_name
from reac.runtime.reading.cell_address import whole_number

ODS_PIVOT_AXES = {"row": "rows", "column": "columns", "page": "pages"}


def ods_pivot_field_name(field: Element) -> str:
    name, groups = field.get("source-field-name", ""), field.find("data-pilot-groups")
    if groups is None:
        return name
    step = groups.get("grouped-by") or ("group" if len(groups) else groups.get("step", "1"))
    return grouped_field_name(groups.get("source-field-name", name), step)


def ods_pivot_field(pivot: PivotBuilder, field: Element) -> None:
    name, level = ods_pivot_field_name(field), child_at(field, "data-pilot-level")
    pivot.fields[ODS_PIVOT_AXES[field.attrib["orientation"]]].append(name)
    members = level.findall("data-pilot-members/*")
    pivot.add_items(name, [(member.get("name", ""), member.get("display") != "false") for member in members])
    if field.get("selected-page") and field.get("ignore-selected-page") != "true":
        pivot.filters[name] = [field.attrib["selected-page"]]
    order = child_at(level, "data-pilot-sort-info")
    if order.get("sort-mode") in ("name", "data"):
        pivot.add_order(name, order.get("order") == "descending", order.get("sort-mode") == "data")
    shown = child_at(level, "data-pilot-display-info")
    if shown.get("enabled") == "true":
        end = "bottom" if shown.get("display-member-mode") == "from-bottom" else "top"
        pivot.conditions[name] = stated_members(type=end, count=whole_number(shown.get("member-count")), on_values=True)
    groups = [sorted(item.get("name", "") for item in group) for group in field.findall("data-pilot-groups/*")]
    if groups:
        pivot.groups[name] = sorted(groups)


def ods_pivot(table: Element) -> dict[str, Any]:
    cells = child_at(table, "source-cell-range")
    source = cells.get("name") or ods_chart_range(cells.get("cell-range-address", ""))
    pivot = PivotBuilder(table.get("name", ""), ods_sheet_and_box(table.get("target-range-address", ""))[1], source)
    for field in table.findall("data-pilot-field"):
        if field.get("orientation") == "data":
            shown_as = child_at(field, "data-pilot-field-reference")
            pivot.add_value(
                field.get("source-field-name", ""),
                field.get("function", "sum"),
                shown_as.get("type", ""),
                shown_as.get("field-name", ""),
                field.get("display-name", ""),
            )
        elif field.get("orientation") in ODS_PIVOT_AXES and field.get("is-data-layout-field") != "true":
            ods_pivot_field(pivot, field)
    totals = table.get("grand-total", "both")
    # The totals of the columns make a row, and those of the rows a column.
    pivot.has_total_row, pivot.has_total_column = totals in ("both", "column"), totals in ("both", "row")
    return pivot.view()
