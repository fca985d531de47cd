"""All the choices of one workbook."""

from collections.abc import Iterator

from reac.changes.grids import Cell
from reac.drafting.choices import Choice, Reading
from reac.drafting.cues import SIGN
from reac.drafting.example import Work
from reac.drafting.propose.workbooks import entries, layout, moves, new_files, rules, settings, sheets
from reac.drafting.propose.workbooks.book import Book, Sheet
from reac.drafting.propose.workbooks.charts import charts
from reac.drafting.propose.workbooks.highlights import highlights
from reac.drafting.propose.workbooks.looks import looks
from reac.drafting.propose.workbooks.pivots import pivots
from reac.drafting.propose.workbooks.readings import same_as
from reac.drafting.propose.workbooks.summaries import summaries

_FEATURES = (pivots, charts, rules.validation, rules.filters, layout.frozen_panes, layout.sizes, layout.zoom)


def workbook(work: Work) -> Iterator[Choice]:
    """Edits that none of these accounts for, such as a macro's, are left to be as in the end state."""
    if work.format.formulas is None:
        return
    if work.is_new:
        book = Book(new_files.as_edit(work), is_new=True)
        yield from new_files.for_new_file(book, _book_choices(book))
    else:
        yield from _book_choices(Book(work))


def _book_choices(book: Book) -> Iterator[Choice]:
    yield from sheets.sheet_list(book)
    for sheet in book.sheets:
        if sheet.edits or sheet.is_added:
            choices = list(_sheet_choices(sheet))
            yield from choices
            yield from settings.sheet_settings(sheet, {edit for choice in choices for edit in choice.edits})
    yield from settings.book_settings(book)
    yield layout.rest_of_layout(book)


def _sheet_choices(sheet: Sheet) -> Iterator[Choice]:
    if sheets.is_copy(sheet):
        yield sheets.copied_cells(sheet)
    else:
        yield from _cell_choices(sheet)
    for feature in _FEATURES:
        yield from feature(sheet)


def _cell_choices(sheet: Sheet) -> Iterator[Choice]:
    yield from moves.moved_lines(sheet)
    yield from moves.followers(sheet)
    apart: set[Cell] = set()
    for cells, choice in summaries(sheet):
        apart |= cells
        yield choice
    yield from entries.entries(sheet, sheet.written - apart)
    yield from entries.nothing_attached(sheet)
    yield from entries.no_percentages(sheet)
    yield from entries.cleared(sheet)
    if sheet.is_added and not apart and not {"pivots", "charts"} & set(sheet.after):
        yield _nothing_more(sheet)
    yield from looks(sheet)
    yield from highlights(sheet)


def _nothing_more(sheet: Sheet) -> Choice:
    """The guard leaves out a new sheet, where ten rows that were asked for might be twenty."""
    check = same_as([f"{sheet.pointer}/cells"], sheet.patterns(sheet.written), aspect="values")
    readings = [
        Reading(name="nothing", text="nothing", checks=[check], prior=SIGN),
        Reading(name="any", text="anything"),
    ]
    return sheet.book.choice("nothing more", f'What else may "{sheet.name}" hold?', readings)
