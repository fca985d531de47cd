"""Recording how a range looks in the reference, on probes, as `reader/appearance/probing.py` reads it."""

import itertools
import json
from typing import Any

from reac.formats.sheets.probes import make_rule_probes
from reac.formats.sheets.reader.appearance.looks import SheetLooks
from reac.formats.sheets.reader.appearance.probing import PROBED_LOOK_KEYS
from reac.formats.sheets.reader.calculation.book import CALCULATION_STEP_LIMIT, FormulaBook
from reac.formats.sheets.reader.calculation.calculator import Calculator
from reac.formats.sheets.reader.calculation.probing import probe_calculators
from reac.formats.sheets.reader.cell_values import SheetBudget
from reac.formats.sheets.reader.places import place_address, places_in_box
from reac.formats.sheets.reader.rules import boxes_meet
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import cell_place, range_name, split_address, split_range

_Box = tuple[int, int, int, int]
_MOST_CELLS = 100_000
_GRADED_KEYS = {"color_scale": "fill", "data_bar": "data_bar", "icon_set": "icon"}
# How many times the reference's steps another rule may take.
_LEEWAY = 10


def make_look_probes(
    reference_view: dict[str, Any],
    sheet: str,
    cell_range: str,
    seed_view: dict[str, Any] | None = None,
    exact_colors: bool = False,
) -> dict[str, Any]:
    """What `mislooking_cells` needs to tell whether a range is formatted as by the reference's rules."""
    shown = Calculator(FormulaBook(reference_view)).sheet(sheet).view
    box = _used_part(split_range(cell_range), shown)
    rules = [rule for rule in shown.get("conditional_rules", ()) if _meets(rule["range"], box)]
    if not rules:
        raise Fail("missing", f'has no conditional rule in {cell_range} of the sheet "{sheet}"')
    conditions = [(_condition(rule), rule["range"]) for rule in rules]
    probes = make_rule_probes(reference_view, sheet, cell_range, conditions, seed_view)
    keys = sorted({key for rule in rules for key in _keys_set_by(rule)})
    numbers: dict[str, int] = {}
    all_runs = []
    steps = _LEEWAY * probes["steps"]
    for _, calculator in probe_calculators(reference_view, {**probes, "steps": steps}):
        looks = SheetLooks(shown, calculator)
        found = [_recorded_look(looks, place, keys) for place in places_in_box(box)]
        all_runs.append(_run_lengths([numbers.setdefault(look, len(numbers)) for look in found]))
        spent = steps - calculator.budget.steps
    return {
        **probes,
        "steps": max(probes["steps"], CALCULATION_STEP_LIMIT + _LEEWAY * spent // 10**6 * 10**6),
        "box": range_name(box),
        "looks": [json.loads(look) for look in numbers],
        "runs": all_runs,
        "keys": keys,
        "exact": exact_colors,
    }


def _keys_set_by(rule: dict[str, Any]) -> list[str]:
    if rule.get("type") in _GRADED_KEYS:
        return [_GRADED_KEYS[rule["type"]]]
    return list(rule.get("look", ()))


def _recorded_look(looks: SheetLooks, place: int, keys: list[str]) -> str:
    """As JSON: the cell's look, and whether a rule has a part in it."""
    ruled = looks.ruled_look(place)
    look = {key: part for key, part in looks.look(place, ruled).items() if key in PROBED_LOOK_KEYS or key in keys}
    return json.dumps([look, bool(ruled)], sort_keys=True)


def _run_lengths(numbers: list[int]) -> list[int]:
    """Each number, then how many times running it comes."""
    runs = []
    for number, run in itertools.groupby(numbers):
        runs += [number, len(list(run))]
    return runs


def _used_part(box: _Box, sheet: dict[str, Any]) -> _Box:
    top, left, bottom, right = box
    used = [split_address(address) for address in sheet["cells"]]
    bottom = min(bottom, max([top, *(row for row, _ in used)]))
    right = min(right, max([left, *(column for _, column in used)]))
    if (bottom - top + 1) * (right - left + 1) > _MOST_CELLS:
        raise Fail("limit", f"is over the limit of 100,000 cells whose look is probed, in {range_name(box)}")
    return top, left, bottom, right


def _meets(ranges: str, box: _Box) -> bool:
    return boxes_meet([split_range(each) for each in ranges.split()], [box], SheetBudget())


def _condition(rule: dict[str, Any]) -> str:
    """A rule that ranks its cells reads each one's own value."""
    top, left, _, _ = split_range(rule["range"].split()[0])
    return str(rule.get("formula", "=" + place_address(cell_place(top, left))))
