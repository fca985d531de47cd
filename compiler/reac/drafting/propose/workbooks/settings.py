"""The other settings of a sheet and of a workbook: printing, names, protection, merges, tables and the like."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from reac.changes.edits import Edit
from reac.drafting.choices import Choice, Reading
from reac.drafting.cues import PROOF, AnyOf, Cue, Gives, If, Says, Unless
from reac.drafting.propose.generic import as_in_end, side_effect
from reac.drafting.propose.workbooks import colours
from reac.drafting.propose.workbooks.book import Book, Sheet
from reac.drafting.propose.workbooks.readings import CLOSER, DELIBERATE, INCIDENTAL, fits, not_asked, same_as
from reac.drafting.propose.workbooks.rules import filter_buttons
from reac.runtime.reading.cell_address import split_range


@dataclass(frozen=True)
class Setting:
    """`prior` is that of the reading that it was not asked for."""

    word_class: str
    prior: float = DELIBERATE


_SETTINGS = {
    "merges": Setting("sheet_merge"),
    "hidden": Setting("sheet_hiding"),
    "hidden_rows": Setting("sheet_hiding"),
    "hidden_columns": Setting("sheet_hiding"),
    "grouped_rows": Setting("sheet_grouping"),
    "grouped_columns": Setting("sheet_grouping"),
    "protected": Setting("sheet_protection"),
    "password": Setting("sheet_protection"),
    "unlocked": Setting("sheet_protection"),
    "names": Setting("sheet_defined_name"),
    "sparklines": Setting("sheet_sparkline"),
    "tables": Setting("sheet_table"),
    "tab_color": Setting("sheet_colouring"),
    "no_gridlines": Setting("sheet_gridlines"),
    "formats": Setting("sheet_whole_line", INCIDENTAL),
    "print/area": Setting("sheet_printing"),
    "print/title_rows": Setting("sheet_printing"),
    "print/title_columns": Setting("sheet_printing"),
    "print/orientation": Setting("sheet_printing"),
    "print/pages_wide": Setting("sheet_printing"),
    "print/pages_tall": Setting("sheet_printing"),
    "print/scale": Setting("sheet_printing", INCIDENTAL),
    "print/paper": Setting("sheet_paper", INCIDENTAL),
    "print/margins": Setting("sheet_margin", INCIDENTAL),
    "print/header": Setting("sheet_page_text", INCIDENTAL),
    "print/footer": Setting("sheet_page_text", INCIDENTAL),
}


def sheet_settings(sheet: Sheet, taken: set[Edit]) -> Iterator[Choice]:
    """`taken` holds the edits that other choices account for."""
    edits: dict[str, list[Edit]] = defaultdict(list)
    for edit in sheet.edits:
        if edit not in taken:
            edits[_key_of(edit)].append(edit)
    if sheet.is_added:
        keys = [*sheet.after, *(f"print/{key}" for key in sheet.after.get("print", ()))]
        is_filtered = "filter_criteria" in sheet.after
        edits = {key: [] for key in keys if key != "hidden" and not (is_filtered and key == "hidden_rows")}
    yield from (_setting(sheet, key, own) for key, own in edits.items() if key in _SETTINGS)


def _key_of(edit: Edit) -> str:
    """Such as `merges` or `print/area`."""
    within_sheet = [str(key) for key in edit.path[2:]]
    return "/".join(within_sheet[:2]) if within_sheet[0] == "print" else within_sheet[0]


def _setting(sheet: Sheet, key: str, edits: list[Edit]) -> Choice:
    setting, pointer = _SETTINGS[key], f"{sheet.pointer}/{key}"
    asked = Says(setting.word_class, PROOF)
    exact = replace(as_in_end([pointer], cues=[asked]), excepts=_comes_with(sheet, key))
    readings = [exact, *_looser(sheet, key, asked)]
    # What refers to cells must follow them when they move.
    has_followed = sheet.book.is_restructured and key.partition("/")[0] in sheet.before and setting.prior < 0
    has_grown = key == "tables" and key in sheet.before and bool(sheet.fresh)
    if sheet.is_added:
        readings.append(not_asked([]))
    elif has_grown:
        readings.append(side_effect([pointer], INCIDENTAL))
    elif not has_followed:
        readings.append(side_effect([pointer], setting.prior))
    noun = key.replace("_", " ").replace("/", " ")
    return sheet.book.choice(noun, f'What is required of the {noun} of "{sheet.name}"?', readings, edits, topic=noun)


def _comes_with(sheet: Sheet, key: str) -> list[Any]:
    """What the usual way of making a setting also changes."""
    if key == "merges":
        merged = [each for each in sheet.after.get(key, ()) if each not in sheet.before.get(key, ())]
        corners = [split_range(each)[:2] for each in merged if not sheet.book.is_restructured]
        return sheet.patterns(corners, "align", "valign")
    if key == "hidden_rows" and "filter_criteria" not in sheet.before and "filter_criteria" not in sheet.after:
        filtering = [*filter_buttons(sheet), f"{sheet.pointer}/filter_criteria"]
        return [If(Unless(Says("sheet_any_filter")), each) for each in filtering]
    return []


def _looser(sheet: Sheet, key: str, asked: Cue) -> Iterator[Reading]:
    pointer = f"{sheet.pointer}/{key}"
    if key == "tab_color" and key in sheet.after:
        check = fits(pointer, colours.colour_match(sheet.after[key]))
        text = "that colour, as closely as the request gives it"
        yield Reading(name="named", text=text, checks=[check], excepts=[pointer], cues=[replace(asked, weight=CLOSER)])
    if key == "tables" and key in sheet.after and key not in sheet.before:
        names = AnyOf(tuple(Gives(table.get("name", ""), verbatim=True) for table in sheet.after[key]), -PROOF)
        check = same_as([pointer], [f"{pointer}/*/name"])
        cues = [replace(asked, weight=CLOSER), names]
        yield Reading(name="any-name", text="that table, by any name", checks=[check], excepts=[pointer], cues=cues)


def book_settings(book: Book) -> Iterator[Choice]:
    for key in ("names", "protected"):
        edits = [edit for edit in book.own_edits if edit.path[0] == key]
        if edits and not book.is_restructured:
            setting = _SETTINGS[key]
            given = (Gives(edit.path[-1], verbatim=True) for edit in edits if key == "names")
            asked = AnyOf((Says(setting.word_class), *given), PROOF)
            readings = [as_in_end([f"/{key}"], cues=[asked]), side_effect([f"/{key}"], setting.prior)]
            yield book.choice(key, f"What is required of the workbook's {key}?", readings, edits, topic=key)
