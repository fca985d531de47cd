"""Cells that the example filled with formulas."""

from collections.abc import Collection, Iterator

from reac.changes.grids import Cell, boxes, cells_in
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import PROOF, SIGN, AllOf, AnyOf, Cue, Gives, Plainly, Says, Unless
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.ranges import few_boxes
from reac.drafting.propose.workbooks.readings import MOST_CHECKS, each_fits
from reac.formats.sheets.reader.formulas.tokens import formula_tokens
from reac.runtime.reading.cell_address import range_name


def computing(sheet: Sheet, cells: Collection[Cell], *, may_be_typed: bool) -> list[Json]:
    checks = []
    for box in few_boxes(cells, MOST_CHECKS):
        check = {"id": sheet.heading_of(box), "kind": "cells_compute", "sheet": sheet.name, "range": range_name(box)}
        checks.append({**check, "typed": True} if may_be_typed else check)
    return checks


def _function_names(sheet: Sheet, cells: Collection[Cell]) -> list[str]:
    """Those in the first formula that the prompt could not give as a heading or a label instead."""
    tokens = formula_tokens(sheet.new[min(cells)]["formula"])
    names = dict.fromkeys(token[:-1] for kind, token in tokens if kind == "name" and token.endswith("("))
    if not names:
        return []
    texts = {value.upper() for value in sheet.values.all_values() if isinstance(value, str)}
    return [name for name in names if name not in texts]


def asks_for_formulas(sheet: Sheet, cells: Collection[Cell]) -> Cue:
    named = (Gives(name, verbatim=True) for name in _function_names(sheet, cells))
    return AnyOf((Says("sheet_formula"), *named), PROOF)


def functions(sheet: Sheet, cells: list[Cell]) -> Iterator[Choice]:
    """A request for a VLOOKUP is not met by another way of looking up."""
    first = next(boxes(cells))
    cells = list(cells_in(first))
    for name in _function_names(sheet, cells):
        if "array" in sheet.new[cells[0]] or not all(name in sheet.new[cell]["formula"] for cell in cells):
            continue
        check = each_fits(sheet.at(first, "formula"), {"contains": name})
        cue = AllOf((Gives(name, verbatim=True), Unless(Says("sheet_alternative"))), PROOF)
        readings = [
            Reading(name="required", text="yes", checks=[check], cues=[Plainly(cue, PROOF)]),
            Reading(name="any", text="no: any formula that computes the same", prior=SIGN),
        ]
        yield sheet.book.choice(f"uses {name}", f"Must {sheet.named(cells)} use {name}?", readings)


def formula_readings(sheet: Sheet, cells: Collection[Cell], seen: list[Json]) -> list[Reading]:
    """`seen` checks that they are visible."""
    were_formulas = any("formula" in sheet.old.get(cell, {}) for cell in cells)
    return [
        Reading(
            name="formulas",
            text="formulas that compute the same",
            checks=[*computing(sheet, cells, may_be_typed=False), *seen],
            prior=PROOF if were_formulas else 0,
            cues=[asks_for_formulas(sheet, cells)],
        ),
        Reading(
            name="results",
            text="the right results, computed or typed",
            checks=[*computing(sheet, cells, may_be_typed=True), *seen],
            prior=SIGN,
        ),
    ]
