"""From an edited meaning back to the view of a workbook that has it."""

import copy
from typing import Any

from reac.formats.sheets.reader.chart_data import CHART_SERIES_PARTS, resolve_charts
from reac.formats.sheets.reader.formulas.tokens import formula_reads, formula_tokens
from reac.formats.sheets.reader.meaning import workbook_meaning
from reac.formats.sheets.reader.renaming import rename_sheets
from reac.runtime.reading.cell_address import split_address

# Past this many changed cells, no formula keeps its stored result.
_TRACED_CELLS = 50


def sheets_view_of(meaning: Any, like: Any) -> Any:
    """What the edit left alone keeps what the meaning leaves out of it."""
    before = workbook_meaning(like)
    view = dict(_restored({**meaning, "sheets": []}, {**before, "sheets": []}, {**like, "sheets": []}))
    origins = _origins(meaning["sheets"], before["sheets"])
    changed = {(old["name"].lower(), None) for index, old in enumerate(before["sheets"]) if index not in origins}
    view["sheets"], renamed = [], {}
    for sheet, origin in zip(meaning["sheets"], origins, strict=True):
        old, shown = (before["sheets"][origin], like["sheets"][origin]) if origin is not None else ({}, {})
        built = _sheet_view(sheet, old, shown)
        if old and old["name"] != sheet["name"]:
            renamed[old["name"]], built["name"] = sheet["name"], old["name"]
        changed |= {(built["name"].lower(), cell) for cell in _changed_cells(built["cells"], shown.get("cells", {}))}
        view["sheets"].append(built)
    _forget_stale_results(view["sheets"], changed, every=_names(view) != _names(like))
    resolve_charts(view["sheets"])
    return rename_sheets(view, renamed) if renamed else view


def is_possible_workbook(data: bytes, meaning: Any, edited: Any) -> bool:
    """Sheets have names of their own, and one at least is shown."""
    names = [str(sheet.get("name", "")).lower() for sheet in edited["sheets"]]
    return all(names) and len(set(names)) == len(names) and any("hidden" not in sheet for sheet in edited["sheets"])


def _origins(sheets: list[Any], before: list[Any]) -> list[int | None]:
    """For each sheet, the one that it was: that of its name, or the one at its place whose name is gone."""
    indexes = {sheet["name"]: index for index, sheet in enumerate(before)}
    gone = set(indexes.values()) - {indexes.get(sheet["name"]) for sheet in sheets}
    return [indexes.get(sheet["name"], index if index in gone else None) for index, sheet in enumerate(sheets)]


def _restored(edited: Any, before: Any, shown: Any) -> Any:
    """`before` is the meaning of `shown`."""
    if edited is before or (type(edited) is type(before) and edited == before):
        return shown
    if all(isinstance(each, dict) for each in (edited, before, shown)):
        left_out = {key: part for key, part in shown.items() if key not in before}
        parts = {
            key: _restored(part, before[key], shown[key]) if key in before and key in shown else part
            for key, part in edited.items()
        }
        return left_out | parts
    if all(isinstance(each, list) for each in (edited, before, shown)) and len(before) == len(shown):
        if len(edited) == len(before) and sum(a != b for a, b in zip(edited, before, strict=True)) == 1:
            return [_restored(*members) for members in zip(edited, before, shown, strict=True)]
        return [shown[before.index(member)] if member in before else member for member in edited]
    return edited


def _sheet_view(edited: Any, before: Any, shown: Any) -> Any:
    sheet = dict(_restored(edited, before, shown))
    cells = sheet.get("cells", {})
    sheet["cells"] = {address: cells[address] for address in sorted(cells, key=split_address)}
    for address, cell in edited.get("cells", {}).items():
        old = before.get("cells", {}).get(address, {})
        if cell.get("formula") != old.get("formula") and "value" not in cell:
            sheet["cells"][address] = {key: part for key, part in cells[address].items() if key != "value"}
    for rules, ranges in (("conditional_rules", "conditional"), ("validation_rules", "validated")):
        if edited.get(rules) != before.get(rules):
            sheet[ranges] = [each for rule in sheet.get(rules, ()) for each in rule.get("range", "").split()]
    if "pivots" in sheet:
        sheet["pivots"] = [{key: part for key, part in pivot.items() if key != "results"} for pivot in sheet["pivots"]]
    if "charts" in sheet:
        sheet["charts"] = copy.deepcopy(sheet["charts"])
        for chart in sheet["charts"]:
            for series in chart.setdefault("series", []):
                _unfold_series(series)
    return {key: part for key, part in sheet.items() if part or key in ("name", "cells")}


def _unfold_series(series: Any) -> None:
    """An edited part is as the meaning has it, and the points that the chart stored for it are stale."""
    for part in CHART_SERIES_PARTS:
        if isinstance(series.get(part), dict):
            series[part] = series[part].get("range", series[part].get("data"))
            series.get("data", {}).pop(part, None)


def _names(view: Any) -> list[Any]:
    return [view.get("names"), *(sheet["names"] for sheet in view["sheets"] if "names" in sheet)]


def _changed_cells(cells: Any, before: Any) -> list[Any]:
    def content(cell: Any) -> tuple[Any, Any]:
        return cell.get("value"), cell.get("formula")

    addresses = cells.keys() | before.keys()
    return [split_address(at) for at in addresses if content(cells.get(at, {})) != content(before.get(at, {}))]


def _forget_stale_results(sheets: list[Any], changed: set[Any], every: bool) -> None:
    """A program would work these out again, so a check must not find the old ones.

    `changed` holds a sheet's name in lower case with a row and a column, or with None for all its cells.
    """
    pending = [(s, at) for s in sheets for at, cell in s["cells"].items() if "formula" in cell and "value" in cell]
    while (changed or every) and pending:
        kept = []
        for sheet, address in pending:
            cell, name = sheet["cells"][address], sheet["name"].lower()
            if every or len(changed) > _TRACED_CELLS or _may_read(cell["formula"], name, changed):
                sheet["cells"][address] = {key: part for key, part in cell.items() if key != "value"}
                changed.add((name, split_address(address)))
            else:
                kept.append((sheet, address))
        pending = kept if len(kept) < len(pending) else []


def _may_read(formula: str, own_sheet: str, changed: set[Any]) -> bool:
    # What a name, a table or a worked-out reference stands for is not spelled out.
    names = [token for kind, token in formula_tokens(formula) if kind == "name"]
    if any(not name.endswith("(") or name in ("INDIRECT(", "OFFSET(") for name in names):
        return True
    for sheet, (top, left, bottom, right) in formula_reads(formula):
        for name, cell in changed:
            is_inside = cell is None or (top <= cell[0] <= bottom and left <= cell[1] <= right)
            if is_inside and name == (sheet or own_sheet).lower():
                return True
    return False
