"""Checking conditional rules by what they do: the look of a range on the workbook as it is, and on probes.

`look_probes.py` makes the probes at compile time. Beside what `probe_calculators` reads, they hold

    box       the cells that are checked: the range, as far as the reference's sheet is in use
    looks     each different look that the reference has there, and whether its rules gave any of it
    runs      for each trial, the cells' looks in row order, as pairs of a place in `looks` and a count
    keys      what the reference's rules set
    exact     whether colours are compared as they are, and not by their everyday names
"""

from __future__ import annotations

from typing import Any

from reac.formats.sheets.reader.appearance.looks import SheetLooks, is_legible
from reac.formats.sheets.reader.calculation.probing import probe_calculators
from reac.formats.sheets.reader.places import place_address, places_in_box
from reac.formats.sheets.reader.workbook import refuse_partial_sheets
from reac.runtime.matching.colours import colour_name, is_colour_named
from reac.runtime.reading.cell_address import split_range

# Programs give formulas number formats of their own accord, so those count only where a rule sets them.
PROBED_LOOK_KEYS = ("bold", "italic", "underline", "strike", "color", "fill", "data_bar", "icon", "uncalculated_rule")
LOOK_COLOR_KEYS = ("color", "fill", "data_bar")


def look_words(look: dict[str, Any], keys: list[str]) -> str:
    words = [key if look[key] is True else f"{key.replace('_', ' ')} {look[key]}" for key in keys if key in look]
    return ", ".join(words) or "no " + " or ".join(key.replace("_", " ") for key in keys)


def is_same_look(key: str, found: Any, wanted: Any, is_exact: bool) -> bool:
    if found == wanted:
        return True
    if is_exact or key not in LOOK_COLOR_KEYS or found is None or wanted is None:
        return False
    return is_colour_named(found, colour_name(wanted) or "")


def look_fault(
    found: dict[str, Any], wanted: dict[str, Any], is_ruled: bool, probes: dict[str, Any], about: str
) -> str:
    """A cell that the reference's rules mark may be marked in more ways, as by a program's ready-made style."""
    keys = probes["keys"] if is_ruled else [*PROBED_LOOK_KEYS, *probes["keys"]]
    keys = list(dict.fromkeys([*keys, "uncalculated_rule"]))
    wrong = [key for key in keys if not is_same_look(key, found.get(key), wanted.get(key), probes["exact"])]
    if wrong:
        return f"has {look_words(found, wrong)}{about}; wanted {look_words(wanted, wrong)}"
    return f"has text that cannot be read{about}" if is_legible(wanted) and not is_legible(found) else ""


def mislooking_cells(view: dict[str, Any], sheet: str, probes: dict[str, Any]) -> tuple[int, list[str]]:
    """How many cells are checked, and how each wrong one looks."""
    refuse_partial_sheets(view, "incomplete")
    places = places_in_box(split_range(probes["box"]))
    wrong: dict[int, str] = {}
    for (about, calculator), runs in zip(probe_calculators(view, probes, sheet), probes["runs"]):
        looks = SheetLooks(calculator.sheet(sheet).view, calculator)
        faults: dict[Any, str] = {}
        wanted = [number for number, count in zip(runs[::2], runs[1::2]) for _ in range(count)]
        for place, number in zip(places, wanted):
            if place in wrong:
                continue
            found = looks.look(place)
            pair = number, tuple(found.items())
            if pair not in faults:
                look, is_ruled = probes["looks"][number]
                faults[pair] = look_fault(found, look, is_ruled, probes, f" {about}".rstrip())
            if faults[pair]:
                wrong[place] = faults[pair]
    return len(places), [f"{place_address(place)} {fault}" for place, fault in sorted(wrong.items())]
