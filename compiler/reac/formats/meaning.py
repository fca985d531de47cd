"""What `unchanged` and `same_as` compare: a view, less what only reflects how the file was written."""

import importlib
import itertools
from collections.abc import Mapping
from typing import Any

from reac.runtime.meaning import csv_meaning
from reac.task.matchers import Matcher, Options
from reac.task.model import Rule
from reac.task.pointers import parse_pointer


def meaning(format: str, view: Any) -> Any:
    """Pointers into a view also name the same places here, where a table's rows are objects."""
    if format == "text":
        return {"lines": view["lines"]}
    if format == "xml":
        return {"root": _element(view["root"])}
    if format == "sqlite":
        tables = {name: _table(table) for name, table in view["tables"].items()}
        return {"tables": tables, "schema": dict(view).get("schema", {})}
    if format == "zip":
        return {"entries": [_entry(entry) for entry in view["entries"]]}
    if format == "csv":
        return csv_meaning(view)
    if format == "sheets":
        return importlib.import_module("reac.formats.sheets.reader.workbook").sheets_meaning(view)
    return view


def _element(element: Mapping[str, Any]) -> dict[str, Any]:
    children: list[Any] = []
    for is_text, run in itertools.groupby(element["children"], lambda child: isinstance(child, str)):
        members = list(run)
        children += ["".join(members)] if is_text else map(_element, members)
    attributes = {k: v for k, v in element["attributes"].items() if k != "xmlns" and not k.startswith("xmlns:")}
    return {"name": element["name"], "attributes": attributes, "children": children}


def _table(table: Mapping[str, Any]) -> dict[str, Any]:
    rows = [dict(zip(table["columns"], row, strict=False)) for row in table["rows"]]
    return {"columns": table["columns"], "primary_key": table["primary_key"], "rows": rows}


def _entry(entry: Mapping[str, Any]) -> dict[str, Any]:
    if entry["view"] is None:
        return {"name": entry["name"], "sha256": entry["sha256"]}
    return {"name": entry["name"], "format": entry["format"], "view": meaning(entry["format"], entry["view"])}


def built_in_rules(format: str) -> tuple[Rule, ...]:
    """What the format itself gives no meaning to. They go before a task's own rules."""
    if format in ("sqlite", "zip"):
        pattern = "/tables/*/rows" if format == "sqlite" else "/entries"
        return (Rule("unordered", (), pointer=parse_pointer(pattern, is_pattern=True)),)
    if format in ("document", "slides"):
        tolerances = getattr(
            importlib.import_module(f"reac.formats.{format}.reader.view"), f"{format.upper()}_TOLERANCE"
        )
        return tuple(
            Rule(
                "compare",
                (),
                pointer=parse_pointer(f"/**/{key}", is_pattern=True),
                matcher=Matcher((), Options(tolerance=tolerance), {"tolerance": tolerance}),
            )
            for key, tolerance in tolerances.items()
        )
    return ()
