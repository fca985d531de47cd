import openpyxl
import pytest

from tests.drafting.scoring import Case, score
from tests.drafting.workbooks.books import PATH, ROWS, asked, book, column, fill, grade, on_new_sheet, put, setting

HEADINGS, *DATA = ROWS
TOTALS = column("E", "Total", "=C{}*D{}")


def ordered(*items, then=()):
    return book(*then, rows=[HEADINGS, *(row for item in items for row in DATA if row[0] == item)])


def test_ties_of_a_sort_are_free(tmp_path):
    draft = grade(
        tmp_path,
        "Sort by units, the most first.",
        ordered("Desk", "Shelf", "Rug", "Chair", "Lamp", "Stool"),
        passes=[ordered("Shelf", "Desk", "Rug", "Chair", "Lamp", "Stool", then=[setting("auto_filter.ref", "A1:D7")])],
        fails=[
            ordered("Stool", "Lamp", "Chair", "Rug", "Desk", "Shelf"),
            ordered("Desk", "Desk", "Rug", "Chair", "Lamp", "Stool"),
            book(put(C2=12, C3=12, C4=9, C5=7, C6=4, C7=3)),
        ],
    )
    assert asked(draft) == {}


def test_a_second_key_that_was_asked_for_orders_the_ties(tmp_path):
    end = ordered("Rug", "Shelf", "Chair", "Lamp", "Desk", "Stool")
    other = ordered("Shelf", "Rug", "Chair", "Lamp", "Desk", "Stool")
    grade(tmp_path / "two", "Sort by region, then by item.", end, fails=[other])
    grade(tmp_path / "one", "Sort by region.", end, passes=[other])


def test_a_sort_keeps_its_formulas_and_its_total(tmp_path):
    extras = [TOTALS, put(A8="All", C8="=SUM(C2:C7)")]
    items = "Stool", "Lamp", "Chair", "Rug"
    grade(
        tmp_path,
        "Sort by units.",
        ordered(*items, "Desk", "Shelf", then=extras),
        seed=book(*extras),
        passes=[ordered(*items, "Shelf", "Desk", then=extras)],
        fails=[ordered(*items, "Desk", "Shelf", then=[*extras, put(E2=54.75)])],
    )


def test_deleted_rows(tmp_path):
    end = ordered("Desk", "Shelf", "Stool", "Rug")
    fails = [ordered("Desk", "Chair", "Shelf", "Stool", "Rug"), ordered("Desk", "Shelf", "Stool")]
    grade(tmp_path, "Delete the rows of the north.", end, fails=fails)


def test_an_inserted_column_is_worked_out_and_the_rest_moves(tmp_path):
    def inserted(entry, *edits):
        return book(lambda sheet: sheet.insert_cols(2), column("B", "Code", entry), *edits)

    grade(
        tmp_path,
        'After Item, insert a column "Code" with its first two letters.',
        inserted("=LEFT(A{},2)"),
        passes=[inserted("=MID(A{},1,2)", fill("B1", "DDDDDD")), inserted(lambda row: row[0][:2])],
        fails=[
            inserted("=LEFT(A{},3)"),
            inserted("=LEFT(A{},2)", put(E7=1)),
            book(column("B", "Code", "=LEFT(A{},2)")),
        ],
    )


def test_moved_columns(tmp_path):
    def in_order(*indexes):
        return book(rows=[[row[index] for index in indexes] for row in ROWS])

    fails = [in_order(1, 0, 3, 2), in_order(1, 1, 2, 3)]
    grade(tmp_path, "Put Region before Item.", in_order(1, 0, 2, 3), fails=fails)


def test_a_new_sheet_has_any_name_and_place_unless_they_are_given(tmp_path):
    def copied(name, count=3, index=None):
        return book(on_new_sheet(name, rows=ROWS[:count], index=index))

    prompt = "Copy the headings and two rows to a new sheet, as a sample."
    passes = [copied("Other", index=0)]
    grade(tmp_path / "any", prompt, copied("Sample"), passes=passes, fails=[copied("Sample", 4), copied("Sample", 2)])
    prompt = 'Copy the headings and two rows to a new last sheet "Sample".'
    grade(tmp_path / "given", prompt, copied("Sample"), fails=[copied("Other"), copied("Sample", index=0)])


@pytest.mark.parametrize("prompt", ["Copy two rows to a new sheet.", 'Copy two rows to a new last sheet "Sample".'])
def test_a_new_sheet_may_not_be_hidden(tmp_path, prompt):
    def copied(state):
        return book(on_new_sheet("Sample", setting("sheet_state", state), rows=ROWS[:3]))

    grade(tmp_path, prompt, copied("visible"), fails=[copied("hidden"), copied("veryHidden")])


def test_a_copied_sheet_has_its_formulas(tmp_path):
    def copy(*edits):
        def edit(sheet):
            twin = sheet.parent.copy_worksheet(sheet)
            twin.title = "Backup"
            for each in edits:
                each(twin)

        return book(TOTALS, edit)

    grade(tmp_path, 'Duplicate the sheet as "Backup".', copy(), seed=book(TOTALS), fails=[copy(put(E2=82))])


def test_a_sheet_that_is_renamed_and_copied(tmp_path):
    def renamed(name, copy):
        return book(setting("title", name), on_new_sheet(copy, rows=ROWS))

    prompt = 'Rename the sheet to "Now", and copy it as "Then".'
    grade(tmp_path, prompt, renamed("Now", "Then"), fails=[renamed("Sales", "Then"), renamed("Now", "Copy")])


def test_sheets_that_are_moved_or_removed(tmp_path):
    def sheets(*names, first=()):
        edits = [on_new_sheet(name, put(A1=name), index=0 if name in first else None) for name in names]
        return book(*edits)

    seed = sheets("Notes", "Old")
    grade(
        tmp_path / "moved",
        "Make Old the first sheet.",
        sheets("Notes", "Old", first=["Old"]),
        seed=seed,
        fails=[sheets("Old", "Notes")],
    )
    grade(tmp_path / "gone", "Delete the sheet Old.", sheets("Notes"), seed=seed, fails=[sheets("Old"), sheets()])


def new_file(folder, prompt, end, passes, fails):
    book()(folder / "original.xlsx")
    seed = {PATH: (folder / "original.xlsx").read_bytes()}

    def home(content):
        return {**seed, "Documents/new.xlsx": content}

    score(Case(prompt, seed, home(end), [*map(home, passes)], [*map(home, fails)]), folder)


def test_a_workbook_that_was_saved_under_another_name_is_an_edit(tmp_path):
    passes = [book(column("E", "Total", "=D{}*C{}"), setting("column_dimensions.A.width", 30))]
    fails = [book(), book(TOTALS, put(A2="Lump"))]
    new_file(tmp_path, 'Add a column "Total", and save it as new.xlsx.', book(TOTALS), passes, fails)


def test_a_workbook_that_is_all_new(tmp_path):
    def items(title, count=7):
        def write(path):
            workbook = openpyxl.Workbook()
            workbook.active.title = title
            for row in ROWS[:count]:
                workbook.active.append(row[:1])
            workbook.save(path)

        return write

    prompt = "Copy the first column to a new workbook, new.xlsx."
    new_file(tmp_path, prompt, items("Sheet1"), [items("Items")], [items("Sheet1", 6), book()])
