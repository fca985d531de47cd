"""Sheets that were added, copied, removed, renamed or moved."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from reac.changes.edits import Edit
from reac.drafting.choices import AT_MOST_ONE, Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AllOf, AnyOf, Cue, Gives, Says
from reac.drafting.propose.workbooks.book import Book, Sheet, sheet_pointer
from reac.drafting.propose.workbooks.readings import CLOSER, NO_VALUE, absent, fits, same_as

# A copy of a sheet shares more than this share of its cells with it, and the other way round.
_LEAST_SHARED = 0.9
# A new sheet has none of these, unless the example's has.
_ONLY_AS_IN_EXAMPLE = ("hidden", "hidden_rows", "hidden_columns", "charts", "pictures", "text_boxes")
_ORDER = same_as(["/sheets/*/name"], id="order of sheets")


def sheet_list(book: Book) -> Iterator[Choice]:
    added = [sheet for sheet in book.sheets if sheet.is_added]
    for sheet in added:
        edits = [edit for edit in book.sheet_edits if edit.kind == "added" and edit.new_path[1] == sheet.index]
        yield _added(sheet, edits)
    if added:
        yield _names(book, added)
    yield from (_renamed(sheet) for sheet in book.sheets if sheet.is_renamed)
    for edit in book.sheet_edits:
        if edit.kind == "removed":
            yield _removed(book, edit)
        elif edit.kind == "reordered":
            reading = Reading(name="exact", text="that order", checks=[_ORDER], unordered=["/sheets"])
            yield book.choice("order of sheets", "In what order must the sheets be?", [reading], [edit])


def _added(sheet: Sheet, edits: list[Edit]) -> Choice:
    shown: Json = {key: NO_VALUE for key in _ONLY_AS_IN_EXAMPLE if key not in sheet.after}
    if "hidden" in sheet.after:
        shown["hidden"] = True
    is_there = fits(sheet.pointer, {"where": shown})
    placed = Reading(
        name="there",
        text=f"as sheet number {sheet.index + 1}",
        checks=[is_there, _ORDER],
        excepts=[sheet.pointer],
        cues=[AnyOf((Says("sheet_tab_place"), *_beside_a_neighbour(sheet)), PROOF)],
    )
    anywhere = Reading(name="anywhere", text="anywhere", checks=[is_there], excepts=[sheet.pointer], prior=SIGN)
    question = f'Where must the new sheet "{sheet.name}" stand?'
    return sheet.book.choice("new sheet", question, [placed, anywhere], edits, topic="place of a new sheet")


def _beside_a_neighbour(sheet: Sheet) -> list[Cue]:
    """Such as "right after February"."""
    nearby = sheet.book.after["sheets"][max(sheet.index - 1, 0) : sheet.index + 2]
    names = [other["name"] for other in nearby if other["name"] != sheet.name]
    return [AllOf((Gives(name, verbatim=True), Says("sheet_beside", about=name))) for name in names]


def _names(book: Book, added: list[Sheet]) -> Choice:
    """`[added]` counts every sheet whose name the seed lacks, so one choice settles them all."""
    names = [sheet.name for sheet in added]
    given = AnyOf(tuple(Gives(name, verbatim=True) for name in names), CLOSER)
    spelled = AnyOf(tuple(map(Gives, names)), HINT)
    called = AllOf((spelled, Says("sheet_naming")), PROOF)
    listed = ", ".join(f'"{name}"' for name in names)
    readings = [Reading(name="exact", text=listed, cues=[given, spelled, called])]
    is_saved_as = book.is_new and len(added) < len(book.sheets)
    if not is_saved_as and not any(sheet.is_renamed for sheet in book.sheets):
        aliases = {name: f"[added {number}]" if number > 1 else "[added]" for number, name in enumerate(names, 1)}
        rewrite = partial(_with_aliases, aliases)
        readings.append(
            Reading(name="any", text="any name", rewrite=rewrite, prior=SIGN, cues=[Says("any_name", PROOF)])
        )
    return book.choice("name of the new sheet", "What must a new sheet be called?", readings)


def _with_aliases(aliases: Mapping[str, str], check: Json) -> Json:
    def respelled(key: str, node: Any) -> Any:
        if isinstance(node, list):
            return [respelled(key, member) for member in node]
        if isinstance(node, dict):
            return _with_aliases(aliases, node)
        if key in ("sheet", "table"):
            return aliases.get(node, node)
        for name, alias in aliases.items():
            pointer = sheet_pointer(name)
            if isinstance(node, str) and f"{node}/".startswith(f"{pointer}/"):
                return f"/sheets/{alias}{node.removeprefix(pointer)}"
        return node

    return {key: node if key in ("match", "values") else respelled(key, node) for key, node in check.items()}


def _renamed(sheet: Sheet) -> Choice:
    """The guard holds the sheet in its place, with what it had."""
    name = f"{sheet.pointer}/name"
    reading = Reading(name="exact", text=f'"{sheet.name}"', as_end=[name])
    question = f'What must the sheet "{sheet.before["name"]}" be called?'
    return sheet.book.choice("name of the sheet", question, [reading], sheet.edits_of("name"))


def _removed(book: Book, edit: Edit) -> Choice:
    name = edit.before["name"]
    gone = {"pointer": "/sheets", "removed": AT_MOST_ONE, "where": {"name": name}}
    reading = Reading(name="exact", text="it is gone", checks=[absent(sheet_pointer(name))], excepts=[gone])
    return book.choice(f"no sheet {name}", f'What becomes of the sheet "{name}"?', [reading], [edit])


def is_copy(sheet: Sheet) -> bool:
    """Whether an added sheet has the cells of one of the seed's."""
    cells = sheet.after["cells"]
    if not sheet.is_added or not cells:
        return False
    for original in sheet.book.before["sheets"]:
        shared = sum(original["cells"].get(address) == cell for address, cell in cells.items())
        if shared > _LEAST_SHARED * max(len(cells), len(original["cells"])):
            return True
    return False


def copied_cells(sheet: Sheet) -> Choice:
    cells = f"{sheet.pointer}/cells"
    whole = Reading(name="exact", text="its formulas and formatting too", as_end=[cells], prior=SIGN)
    check = same_as([cells], aspect="values")
    values = Reading(name="values", text="its values", checks=[check], cues=[Says("sheet_data_only", PROOF)])
    return sheet.book.choice("copy", f'What must the copy "{sheet.name}" have of its original?', [whole, values])
