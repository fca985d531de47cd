"""The definition of a pivot table in an .xlsx file."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import child_at
from reac.formats.sheets.reader.cell_values import cell_number
from reac.formats.sheets.reader.formulas.spelling import formula_sheet_prefix, spell_formula
from reac.formats.sheets.reader.pivots import PivotBuilder, grouped_field_name
from reac.formats.sheets.reader.xlsx.book import xlsx_text
from reac.formats.sheets.reader.xlsx.outline import xlsx_flag
from reac.formats.sheets.reader.xlsx.rules import xlsx_criterion
from reac.formats.sheets.reader.xlsx.styles import XlsxLooks
from reac.runtime.reading.cell_address import range_name, split_range, whole_number


def xlsx_pivot_item(item: Element) -> str:
    text = xlsx_text(item.get("v", ""))
    if item.tag == "n":
        return str(cell_number(text))
    return text.replace("T00:00:00", "") if item.tag == "d" else text


class XlsxPivotCache:
    """The source of some pivot tables, and the names and items of its fields."""

    def __init__(self, root: Element) -> None:
        self.fields = root.findall("cacheFields/cacheField")
        source = child_at(root, "cacheSource", "worksheetSource")
        box = split_range(source.get("ref", ""))
        if box[0]:
            self.source = formula_sheet_prefix(xlsx_text(source.get("sheet", ""))) + range_name(box)
        else:
            self.source = source.get("name") or child_at(root, "cacheSource").get("type", "")

    def field(self, index: str | None) -> Element:
        number = whole_number(index, len(self.fields))
        return self.fields[number] if number < len(self.fields) else Element("")

    def name(self, index: str | None) -> str:
        """Empty for what is no field, such as the -2 that stands for the values."""
        field = self.field(index)
        group = child_at(field, "fieldGroup")
        base_field = self.field(group.get("base")) if "base" in group.attrib else field
        base = xlsx_text(base_field.get("name", ""))
        steps = group.find("rangePr")
        if steps is not None:
            unit = steps.get("groupBy", "range")
            step = str(cell_number(steps.get("groupInterval", "1"))) if unit == "range" else unit
            return grouped_field_name(base, step)
        if group.find("discretePr") is not None:
            return grouped_field_name(base, "group")
        return xlsx_text(field.get("name", ""))

    def items(self, index: str | None) -> dict[str, str]:
        field = self.field(index)
        listed = field.findall("fieldGroup/groupItems/*") or field.findall("sharedItems/*")
        return {str(number): xlsx_pivot_item(item) for number, item in enumerate(listed)}

    def groups(self, index: str) -> list[list[str]]:
        """The items that somebody put together."""
        group = child_at(self.field(index), "fieldGroup")
        members: dict[str, list[str]] = {}
        for item, place in zip(self.items(group.get("base")).values(), child_at(group, "discretePr")):
            members.setdefault(place.get("v", "0"), []).append(item)
        return sorted(sorted(items) for items in members.values() if len(items) > 1)


def xlsx_pivot_field(pivot: PivotBuilder, cache: XlsxPivotCache, index: str, field: Element, page: str | None) -> None:
    """`page` is the one item that a page field shows, by its place among the field's items."""
    name, texts = cache.name(index), cache.items(index)
    items = []
    for number, item in enumerate(field.findall("items/item")):
        # The others are subtotals, and items that the source no longer has.
        if item.get("x", "") in texts and not xlsx_flag(item.attrib, "m"):
            is_shown = not xlsx_flag(item.attrib, "h") if page is None else page == str(number)
            items.append((texts[item.attrib["x"]], is_shown))
    pivot.add_items(name, items)
    order = field.get("sortType", "manual")
    pivot.add_order(name, order == "descending", order != "manual" and field.find("autoSortScope") is not None)
    groups = cache.groups(index)
    if groups:
        pivot.groups[name] = groups


def xlsx_pivot_value(pivot: PivotBuilder, cache: XlsxPivotCache, value: Element) -> None:
    field = cache.field(value.get("fld"))
    name, caption = xlsx_text(field.get("name", "")), xlsx_text(value.get("name", ""))
    newer = [each.attrib["pivotShowAs"] for each in value.iter() if "pivotShowAs" in each.attrib]
    shown_as = newer[0] if newer else value.get("showDataAs", "")
    pivot.add_value(name, value.get("subtotal", "sum"), shown_as, cache.name(value.get("baseField")), caption)
    if field.get("formula"):
        pivot.calculated[name] = "=" + spell_formula(field.attrib["formula"])


def xlsx_pivot(root: Element, cache: XlsxPivotCache, looks: XlsxLooks) -> dict[str, Any]:
    top, left, bottom, right = split_range(child_at(root, "location").get("ref", ""))
    pages = {page.get("fld", ""): page.get("item") for page in root.findall("pageFields/pageField")}
    if pages and top:
        # Page fields stand above the table, with an empty row between.
        top, right = max(1, top - len(pages) - 1), max(right, left + 1)
    pivot = PivotBuilder(xlsx_text(root.get("name", "")), (top, left, bottom, right), cache.source)
    fields = {str(number): field for number, field in enumerate(root.findall("pivotFields/pivotField"))}
    placed = {
        "rows": [field.get("x", "") for field in root.findall("rowFields/field")],
        "columns": [field.get("x", "") for field in root.findall("colFields/field")],
        "pages": list(pages),
    }
    for axis, indexes in placed.items():
        for index in dict.fromkeys(index for index in indexes if index in fields):
            pivot.fields[axis].append(cache.name(index))
            xlsx_pivot_field(pivot, cache, index, fields[index], pages.get(index))
    for value in root.findall("dataFields/dataField"):
        xlsx_pivot_value(pivot, cache, value)
    for condition in root.findall("filters/filter"):
        for criterion in condition.findall("autoFilter/filterColumn/*")[:1]:
            on_values = {"on_values": True} if "iMeasureFld" in condition.attrib else {}
            pivot.conditions[cache.name(condition.get("fld"))] = {**xlsx_criterion(criterion, looks), **on_values}
    pivot.has_total_row = root.get("colGrandTotals") not in ("0", "false")
    pivot.has_total_column = root.get("rowGrandTotals") not in ("0", "false")
    return pivot.view()
