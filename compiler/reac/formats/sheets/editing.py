"""From an edited meaning back to the view of a workbook that has it."""

import copy
import itertools
from typing import Any

from reac.formats.sharing import differing_keys, is_copy
from reac.formats.sheets.reader.cell_values import CELL_LIMIT
from reac.formats.sheets.reader.chart_data import CHART_SERIES_PARTS, resolve_charts
from reac.formats.sheets.reader.places import address_place, in_row_order
from reac.formats.sheets.reader.renaming import rename_sheets
from reac.formats.sheets.reader.sheet_builder import cell_without
from reac.formats.sheets.stale_results import TRACED_CELLS, Changed, forget_all_results, forget_stale_results
from reac.formats.source import Source


def sheets_view_of(meaning: Any, like: Any) -> Any:
    """What the edit left alone keeps what the meaning leaves out of it."""
    before = Source("", "sheets").meaning_of(like)
    view = dict(_restored({**meaning, "sheets": []}, {**before, "sheets": []}, {**like, "sheets": []}))
    origins = _origins(meaning["sheets"], before["sheets"])
    deleted = [old for index, old in enumerate(before["sheets"]) if index not in origins]
    changed: Changed = {(old["name"].lower(), None) for old in deleted}
    view["sheets"], renamed = [], {}
    for sheet, origin in zip(meaning["sheets"], origins, strict=True):
        old = {} if origin is None else before["sheets"][origin]
        shown = {} if origin is None else like["sheets"][origin]
        built = _sheet_view(sheet, old, shown)
        if old and old["name"] != sheet["name"]:
            renamed[old["name"]], built["name"] = sheet["name"], old["name"]
        changed |= {(built["name"].lower(), place) for place in _changed_places(built["cells"], shown.get("cells", {}))}
        view["sheets"].append(built)
    if _names(view) == _names(like):
        forget_stale_results(view["sheets"], changed)
    else:
        forget_all_results(view["sheets"])
    resolve_charts(view["sheets"])
    return rename_sheets(view, renamed) if renamed else view


def is_possible_workbook(data: bytes, meaning: Any, edited: Any) -> bool:
    """Sheets have names of their own, one at least is shown, and there are no more cells than can be read."""
    sheets = edited["sheets"]
    names = [str(sheet.get("name", "")).lower() for sheet in sheets]
    if not all(names) or len(set(names)) < len(names) or all("hidden" in sheet for sheet in sheets):
        return False
    return sum(len(sheet.get("cells", ())) for sheet in sheets) <= CELL_LIMIT


def _origins(sheets: list[Any], before: list[Any]) -> list[int | None]:
    """For each sheet, the one that it was: that of its name, or the one at its place whose name is gone."""
    indexes = {sheet["name"]: index for index, sheet in enumerate(before)}
    gone = set(indexes.values()) - {indexes.get(sheet["name"]) for sheet in sheets}
    return [indexes.get(sheet["name"], index if index in gone else None) for index, sheet in enumerate(sheets)]


def _restored(edited: Any, before: Any, shown: Any) -> Any:
    """`before` is the meaning of `shown`."""
    if is_copy(edited, before):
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
    sheet = dict(_restored({**edited, "cells": {}}, {**before, "cells": {}}, {**shown, "cells": {}}))
    sheet["cells"] = _cells_view(edited.get("cells", {}), before.get("cells", {}), shown.get("cells", {}))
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


def _cells_view(edited: dict[str, Any], before: dict[str, Any], shown: dict[str, Any]) -> dict[str, Any]:
    cells = dict(shown)
    has_new_cells = False
    for address in differing_keys(edited, before):
        if address not in edited:
            del cells[address]
            continue
        has_new_cells |= address not in cells
        cell, old = edited[address], before.get(address)
        cells[address] = cell if old is None else _restored(cell, old, shown[address])
        if old and cell.get("formula") != old.get("formula") and "value" not in cell:
            cells[address] = cell_without(cells[address], "value")
    return in_row_order(cells) if has_new_cells else cells


def _unfold_series(series: Any) -> None:
    """An edited part is as the meaning has it, and the points that the chart stored for it are stale."""
    for part in CHART_SERIES_PARTS:
        if isinstance(series.get(part), dict):
            series[part] = series[part].get("range", series[part].get("data"))
            series.get("data", {}).pop(part, None)


def _names(view: Any) -> list[Any]:
    return [view.get("names"), *(sheet["names"] for sheet in view["sheets"] if "names" in sheet)]


def _changed_places(cells: dict[str, Any], before: dict[str, Any]) -> list[int]:
    """No more of them than it takes to make every result stale."""

    def content(cell: Any) -> tuple[Any, Any]:
        return cell.get("value"), cell.get("formula")

    addresses = differing_keys(cells, before)
    changed = (at for at in addresses if content(cells.get(at, {})) != content(before.get(at, {})))
    return [address_place(at) for at in itertools.islice(changed, TRACED_CELLS + 1)]
