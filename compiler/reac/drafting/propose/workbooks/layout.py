"""Frozen panes, the sizes of columns and rows, and the zoom."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reac.changes.grids import address
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AllOf, AnyOf, Cue, Gives, If, Plainly, Says, Unless
from reac.drafting.propose.values import Demand
from reac.drafting.propose.workbooks.book import Book, Sheet
from reac.drafting.propose.workbooks.readings import CLOSER, CLOSEST, DELIBERATE, NO_VALUE, fits, not_asked, says_any
from reac.runtime.reading.cell_address import column_number

# Each kind of size: the words for it, and what it is where none is set.
_SIZES = {"column_widths": ("sheet_width", 9.0), "row_heights": ("sheet_height", 15.0)}
_VIEW_KEYS = (*_SIZES, "default_width", "default_height", "zoom")
# A save by another program moves a size by less than this share of it.
_DRIFT = 0.1
# Nothing can be read in a column of fewer characters, or a row of fewer points.
_LEAST_SIZE = {"column_widths": 2, "row_heights": 8}
_MOST_CHECKS = 4


def frozen_panes(sheet: Sheet) -> Iterator[Choice]:
    if not sheet.has_changed("frozen"):
        return
    pointer, frozen = f"{sheet.pointer}/frozen", sheet.after.get("frozen", {})
    asked = Says("sheet_freeze", PROOF)
    exact = Reading(
        name="exact",
        text="as in the end state",
        checks=[fits(pointer, {"equals": frozen} if frozen else NO_VALUE)],
        excepts=[pointer],
    )
    readings = [replace(exact, cues=[asked])]
    if len(frozen) == 2 and sheet.new:
        # Selecting the headings and freezing them also freezes all their columns, which is of no use.
        rows, columns = frozen["rows"], frozen["columns"]
        is_every_column = columns >= max(column for _, column in sheet.new)
        corners = address((rows, columns)), address((rows + 1, columns + 1))
        given = AnyOf((Says("sheet_frozen_columns"), *map(Gives, corners)))
        cue = AllOf((asked, Unless(given)), CLOSER if is_every_column else PROOF - HINT)
        checks = [fits(pointer, {"one_of": [frozen, {"rows": rows}]})]
        readings.append(
            replace(exact, name="rows", text="those rows, with or without the columns", checks=checks, cues=[cue])
        )
    readings.append(not_asked([pointer], SIGN if sheet.is_added else DELIBERATE))
    question = f'What must be frozen on "{sheet.name}"?'
    yield sheet.book.choice("frozen", question, readings, sheet.edits_of("frozen"), topic="frozen panes")


def sizes(sheet: Sheet) -> Iterator[Choice]:
    """Sizes that changed by more than a save would change them. `rest_of_layout` frees all."""
    for key, (word_class, plain) in _SIZES.items():
        if not sheet.has_changed(key):
            continue
        olds, news = sheet.before.get(key, {}), sheet.after.get(key, {})
        changed = {}
        for line in dict.fromkeys((*news, *olds)):
            old, new = olds.get(line, plain), news.get(line, plain)
            if abs(new - old) > _DRIFT * old:
                changed[line] = old, new
        if changed:
            yield _sizes(sheet, key, Says(word_class, PROOF), changed)


def _sizes(sheet: Sheet, key: str, asked: Cue, changed: dict[str, tuple[float, float]]) -> Choice:
    is_measured = AnyOf((Says("sheet_measure"), *(Gives(round(new)) for _, new in changed.values())))
    is_vague = AllOf((asked, says_any("more", "less"), Unless(Says("sheet_fitting"))), CLOSER)
    about, enough, further = {}, {}, {}
    for line, (old, new) in changed.items():
        about[line] = {"equals": new, "relative_tolerance": _DRIFT}
        if new > old:
            needed = _longest_text(sheet, line) if key == "column_widths" else 0
            least: Any = _scaled(new, -_DRIFT)
            if old < _scaled(needed, -_DRIFT) < least:
                least = If(Plainly(Says("sheet_fitting")), _scaled(needed, -_DRIFT), least)
            enough[line] = {"at_least": least}
            further[line] = {"above": _scaled(old, _DRIFT / 2)}
        else:
            enough[line] = {"at_most": _scaled(new, _DRIFT)}
            further[line] = {"below": _scaled(old, -_DRIFT / 2)}
    demands = [
        Demand("about", "about that size", about, [AllOf((asked, is_measured), CLOSEST)]),
        Demand("enough", "about that size, or beyond", enough, [asked]),
        Demand("further", "any change in that direction", further, [is_vague]),
    ]
    readings = [each.reading(_size_checks(sheet, key, each.match)) for each in demands]
    noun = key.replace("_", " ")
    question = f'What is required of the {noun} on "{sheet.name}"?'
    return sheet.book.choice(noun, question, [*readings, not_asked([])], topic=noun)


def _scaled(size: float, share: float) -> float:
    return round(size * (1 + share), 1)


def _longest_text(sheet: Sheet, letters: str) -> int:
    """A width is counted in characters."""
    wanted = column_number(letters)
    return max((len(sheet.texts[row, column]) for row, column in sheet.texts if column == wanted), default=0)


def _size_checks(sheet: Sheet, key: str, matchers: dict[str, Json]) -> list[Json]:
    """The view leaves out a size that is the plain one."""
    pointer = f"{sheet.pointer}/{key}"
    if key not in sheet.after:
        return [fits(pointer, NO_VALUE)]
    held = dict(matchers)
    for line in matchers.keys() - sheet.after[key].keys():
        held[line] = {"any_of": [NO_VALUE, matchers[line]]}
    if len(held) > _MOST_CHECKS:
        return [fits(pointer, {"where": held})]
    return [fits(f"{pointer}/{line}", match) for line, match in held.items()]


def zoom(sheet: Sheet) -> Iterator[Choice]:
    if not sheet.has_changed("zoom"):
        return
    old, new = sheet.before.get("zoom", 100), sheet.after.get("zoom", 100)
    asked = Says("sheet_zoom", PROOF)
    further: Json = {"above" if new > old else "below": old}
    heads_for_100 = old != 100 and (new > old) == (old < 100)
    if heads_for_100:
        # The view leaves out a zoom of 100%.
        further = {"any_of": [NO_VALUE, further]}
    is_measured = AllOf((asked, AnyOf((Gives(new), Says("amount")))), CLOSER)
    demands = [
        Demand("exact", f"{new}%", sheet.after.get("zoom", NO_VALUE), [is_measured]),
        Demand("further", "any change in that direction", further, [asked]),
    ]
    readings = [demand.reading([fits(f"{sheet.pointer}/zoom", demand.match)]) for demand in demands]
    question = f'What is required of the zoom of "{sheet.name}"?'
    yield sheet.book.choice("zoom", question, [*readings, not_asked([])], topic="zoom")


def rest_of_layout(book: Book) -> Choice:
    """Programs move sizes as they save, and people widen a column to read it. Neither is a change to the workbook."""
    sheets = [*book.before["sheets"], *book.after["sheets"]]
    held = [key for key in _VIEW_KEYS if key in ("zoom", *_SIZES) or any(key in sheet for sheet in sheets)]
    compare = []
    for key in (key for key in held if key in _SIZES):
        present = [size for sheet in sheets for size in sheet.get(key, {}).values()]
        least = min([_LEAST_SIZE[key], *(size * (1 - _DRIFT) for size in present)])
        compare.append({"pointer": f"/sheets/*/{key}", "match": {"any_of": [NO_VALUE, {"every": {"at_least": least}}]}})
    excepts = [f"/sheets/*/{key}" for key in held if key not in _SIZES]
    free = Reading(name="free", text="any that hide nothing", excepts=excepts, compare=compare, prior=SIGN)
    edits = [edit for sheet in book.sheets for key in _VIEW_KEYS for edit in sheet.edits_of(key)]
    readings = [free]
    if not edits:
        kept = Reading(
            name="kept",
            text="as they were",
            excepts=["/sheets/*/zoom"],
            cues=[Plainly(Says("sheet_keep_sizes"), PROOF)],
        )
        readings.insert(0, kept)
    return book.choice("sizes", "What may the widths of columns and the heights of rows be?", readings, edits)
