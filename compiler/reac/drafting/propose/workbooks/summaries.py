"""Answers that stand apart from the data, and so may stand anywhere: one figure, or a table of labels and figures."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from reac.changes.grids import Cell, address
from reac.drafting.choices import Choice, Entry, Json, Reading
from reac.drafting.cues import PROOF, SIGN, AnyOf, Cue, Gives, If, Says
from reac.drafting.propose.values import FLOAT_NOISE
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.captions import is_beside_headings, is_text
from reac.drafting.propose.workbooks.cells import has_entry
from reac.drafting.propose.workbooks.entries import by_kind, cell_fits, freed, same_values
from reac.drafting.propose.workbooks.formulas import asks_for_formulas, computing
from reac.drafting.propose.workbooks.looks import asks_for_look
from reac.drafting.propose.workbooks.ranges import bounds, islands, neighbours
from reac.drafting.propose.workbooks.readings import CLOSEST, fits, same_as, same_words, visible, weighted, wording
from reac.formats.sheets.reader.formulas.tokens import formula_reads
from reac.knowledge.values import is_number
from reac.runtime.reading.cell_address import column_letters

_MOST_LABELS = 60
_MOST_CELLS = 400
# Another person's table may have a title, headings and a total that the example's lacks.
_SPARE_CELLS = 6


def summaries(sheet: Sheet) -> Iterator[tuple[set[Cell], Choice]]:
    """Each such answer's cells, and its choice."""
    if len(sheet.fresh) > _MOST_CELLS:
        return
    for cells in islands(sheet.fresh):
        if _stands_apart(sheet, cells) and (checks := _found_anywhere(sheet, cells)):
            yield cells, _choice(sheet, cells, checks)


def _stands_apart(sheet: Sheet, cells: set[Cell]) -> bool:
    touching = {each for cell in cells for each in neighbours(cell) if has_entry(sheet.old.get(each))}
    if len(cells) == 1 and len(touching) == 1 and is_beside_headings(sheet, min(cells)):
        # One figure right after the headings belongs to no column.
        ((row, _),), ((touching_row, _),) = cells, touching
        return row == touching_row
    # A label of the seed may wait further along the row.
    top, left, _, _ = bounds(cells)
    starts_with_figure = not isinstance(sheet.values.get((top, left)), str)
    to_the_left = ((top, column) for column in range(left - 1, 0, -1))
    nearest = next((cell for cell in to_the_left if has_entry(sheet.new.get(cell))), None)
    is_in_row = nearest is not None and is_text(sheet, nearest)
    return not touching and not (starts_with_figure and is_in_row) and not any(map(sheet.is_moved, cells))


def figure(value: Any) -> Any:
    return {"equals": value, **FLOAT_NOISE} if isinstance(value, float) else value


def _somewhere(sheet: Sheet, match: Any, aspect: str, name: str) -> Json:
    return fits(f"{sheet.pointer}/cells", {"some": {"where": {"value": match}}}, aspect=aspect, id=name)


def _found_anywhere(sheet: Sheet, cells: set[Cell]) -> list[Any]:
    """Checks that find the answer wherever it is. There are none if it is no such answer."""
    captions, formulas, typed = by_kind(sheet, cells)
    texts = [sheet.new[cell]["value"] for cell in captions]
    named = [If(Gives(text, verbatim=True), _somewhere(sheet, same_words(text), "text", text)) for text in texts]
    if len(formulas) == 1 and not typed:
        value = sheet.values.get(formulas[0])
        is_telling = value is not None and sheet.values.all_values().count(value) == 1
        found = [_somewhere(sheet, figure(value), "values", "answer")] if is_telling else []
    else:
        table = grouped_figures(sheet, cells)
        found = [labelled(sheet, table)] if table and not _is_copied(sheet, table, formulas) else []
    return [*found, *_little_more(sheet), *named, *all_legible(sheet)] if found else []


def _room(sheet: Sheet, cells: Collection[Cell]) -> Json:
    """One figure may gain a label, and no more, or a list of guesses would pass."""
    is_one_figure = sum(not is_text(sheet, cell) for cell in cells) == 1
    return {
        "pointer": f"{sheet.pointer}/cells",
        "added": {"at_most": 2 if is_one_figure else len(cells) + _SPARE_CELLS},
    }


def _little_more(sheet: Sheet) -> list[Json]:
    """A new sheet may hold no list of guesses or heap of leftovers. On the seed's sheets the guard sees to that."""
    excepts = [*sheet.patterns(sheet.written), _room(sheet, sheet.written)]
    check = same_as([f"{sheet.pointer}/cells"], excepts, aspect="values", id="nothing more")
    return [check] if sheet.is_added else []


def all_legible(sheet: Sheet) -> list[Json]:
    if any("illegible" in look for look in sheet.looks.all_values()):
        return []
    match = {"not": {"some": {"where": {"illegible": True}}}}
    return [fits(f"{sheet.pointer}/cells", match, aspect="look", id="visible")]


def _is_copied(sheet: Sheet, table: Mapping[Any, list[Any]], formulas: Collection[Cell]) -> bool:
    """Whether it has a row for each of the seed's rows, and sums none up."""
    reads = (box for cell in formulas for _, box in formula_reads(sheet.new[cell]["formula"]))
    if any(top < bottom for top, _, bottom, _ in reads):
        return False
    return not any(len(column) > len(set(column)) and set(table) <= set(column) for column in sheet.book.old_columns)


def grouped_figures(sheet: Sheet, cells: Collection[Cell]) -> dict[Any, list[Any]]:
    """The figures by their labels, if those are all that a column of the seed holds. Headings and totals are left."""
    top, left, bottom, right = bounds(cells)
    table = {}
    for row in range(top, bottom + 1):
        label, *figures = (sheet.values.get((row, column)) for column in range(left, right + 1))
        if figures and all(map(is_number, figures)) and label in sheet.book.old_values:
            table[label] = figures
    is_all_but_captions = 1 < len(table) <= _MOST_LABELS and bottom - top <= len(table) + 2
    is_complete = is_all_but_captions and any(_holds_just(column, table) for column in sheet.book.old_columns)
    return table if is_complete else {}


def _holds_just(column: list[Any], labels: Collection[Any]) -> bool:
    """Whether a column has these values and no others, but for a title, a heading and a total."""
    places = [index for index, value in enumerate(column) if value in labels]
    if not places or places[0] > 2 or places[-1] < len(column) - 2:
        return False
    return set(column[places[0] : places[-1] + 1]) == set(labels)


def labelled(sheet: Sheet, table: Mapping[Any, list[Any]]) -> Json:
    values = {}
    for label, figures in table.items():
        matchers = list(map(figure, figures))
        values[str(label)] = matchers if len(matchers) > 1 else matchers[0]
    return {"id": "summary", "kind": "labelled_values", "table": sheet.name, "values": values}


def _has_total(sheet: Sheet, cells: set[Cell]) -> bool:
    """Whether it has figures besides those of its groups. Found anywhere, they would go unchecked."""
    table = grouped_figures(sheet, cells)
    _, left, _, _ = bounds(cells)
    figures = [(row, column) for row, column in cells if column > left and is_number(sheet.values.get((row, column)))]
    return bool(table) and len(figures) > sum(map(len, table.values()))


def _gives_place(sheet: Sheet, cells: set[Cell]) -> Cue:
    top, left, bottom, right = bounds(cells)
    spelled = [*map(address, sorted(cells)[:8]), address((bottom, right)), f"row {top}", f"row {bottom}"]
    spelled += [f"column {column_letters(column)}" for column in range(left, right + 1)]
    layout = (Says("sheet_cell_place"), Says("order"), Says("sheet_grand_total"), asks_for_look(sheet, cells))
    return AnyOf((*map(Gives, spelled), *layout), PROOF)


def _choice(sheet: Sheet, cells: set[Cell], anywhere: list[Any]) -> Choice:
    captions, formulas, typed = by_kind(sheet, cells)
    rest = [same_values(sheet, typed)] if typed else []
    rest += [{**cell_fits(sheet, cell, wording(sheet.new[cell]["value"])), "id": "heading"} for cell in captions]
    rest += [*visible(sheet, [*formulas, *typed]), *_little_more(sheet)]
    placed = _gives_place(sheet, cells)
    excepts: list[Entry] = [*freed(sheet, cells)]
    results = Reading(
        name="results",
        text="the right results, in those cells",
        checks=[*computing(sheet, formulas, may_be_typed=True), *rest],
        excepts=excepts,
        prior=SIGN if _has_total(sheet, cells) else 0,
        cues=[placed],
    )
    text = "the right results, anywhere on the sheet"
    excepts = [*excepts, _room(sheet, cells)]
    readings = [results, Reading(name="anywhere", text=text, checks=anywhere, excepts=excepts, prior=SIGN)]
    if formulas:
        checks = [*computing(sheet, formulas, may_be_typed=False), *rest]
        text = "formulas that compute the same, in those cells"
        cues = [weighted(asks_for_formulas(sheet, formulas), CLOSEST)]
        readings.insert(0, replace(results, name="formulas", text=text, checks=checks, prior=0, cues=cues))
    question = f"What is required of {sheet.named(cells)}?"
    return sheet.book.choice("summary", question, readings, sheet.edits_at(cells), topic="summaries")
