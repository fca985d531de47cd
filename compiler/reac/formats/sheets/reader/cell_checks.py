"""Checks on one cell."""

from __future__ import annotations

from typing import Any

from reac.formats.sheets.reader.formulas.canonical import canonical_formula
from reac.runtime.failure import Fail
from reac.runtime.values import shown


def expect_formula(cell: dict[str, Any], place: str, formula: str) -> str:
    description = f"has {shown(cell.get('formula', cell.get('value')))} at {place}"
    if "formula" not in cell or canonical_formula(cell["formula"]) != canonical_formula(formula):
        raise Fail("differs", f"{description}; wanted the formula {formula}")
    if "unprefixed" in cell:
        name = cell["unprefixed"][0]
        raise Fail("differs", f"{description}, which opens as #NAME? since {name} is stored without _xlfn.")
    return description
