import json

import pytest
from openpyxl.comments import Comment
from openpyxl.worksheet.formula import ArrayFormula

from tests.drafting.workbooks.books import (
    PATH,
    ROWS,
    asked,
    book,
    column,
    font,
    grade,
    on_new_sheet,
    put,
    setting,
    style,
)
from tests.support import ROOT

TOTALS = column("E", "Total", "=C{}*D{}")
TYPED_TOTALS = column("E", "Total", lambda row: row[2] * row[3])
BY_REGION = [["Region", "Units"], ["North", 11], ["South", 15], ["East", 21]]


def test_a_result_may_be_computed_in_any_way_or_typed(tmp_path):
    draft = grade(
        tmp_path,
        'Add a column "Total" with units times price.',
        book(TOTALS),
        passes=[
            book(column("E", "total", "=PRODUCT(C{}:D{})")),
            book(TYPED_TOTALS, font("E1", bold=True), style("E2:E7", number_format="0.00")),
            book(TOTALS, setting("column_dimensions.A.width", 30), setting("sheet_view.zoomScale", 150)),
        ],
        fails=[
            book(column("E", "Sum", "=C{}*D{}")),
            book(TOTALS, put(E7=None)),
            book(TOTALS, put(E8=1)),
            book(TOTALS, font("E2:E7", color="FFFFFF")),
            book(TOTALS, style("E4", number_format=";;;")),
            book(TOTALS, setting("column_dimensions.A.width", 0.2)),
            book(TOTALS, put(A2="Lump")),
        ],
    )
    assert asked(draft) == {}


def test_the_example_of_the_docs(tmp_path):
    page = (ROOT / "docs/draft-workbooks.md").read_text(encoding="utf-8")
    shown = json.loads(page.split("```json")[1].split("```")[0])
    draft = grade(tmp_path, 'Add a column "Total" with units times price.', book(TOTALS, font("E1", bold=True)))
    assert [check for check in draft.task["checks"] if check.get("file") == PATH] == [
        {**check, "file": PATH} for check in shown
    ]


def test_a_formula_that_was_asked_for_may_not_be_typed(tmp_path):
    grade(tmp_path, 'Add a column "Total", using formulas.', book(TOTALS), fails=[book(TYPED_TOTALS)])


def test_a_formula_that_the_prompt_only_states_may_be_typed(tmp_path):
    prompt = 'The formula is units times price. Add a column "Total".'
    grade(tmp_path, prompt, book(TOTALS), passes=[book(TYPED_TOTALS)])


def test_a_function_that_was_asked_for_is_required(tmp_path):
    end, by_sign = book(column("E", "Total", "=PRODUCT(C{}:D{})")), book(TOTALS)
    grade(tmp_path / "named", 'Add a column "Total" with PRODUCT.', end, fails=[by_sign, book(TYPED_TOTALS)])
    grade(tmp_path / "offered", 'Add a column "Total" with PRODUCT or similar.', end, passes=[by_sign])


def test_new_records_have_no_order_unless_one_is_asked_for(tmp_path):
    sofa, bed = ["Sofa", "East", 1, 300], ["Bed", "East", 2, 250]
    end, swapped, mixed = (book(rows=[*ROWS, *rows]) for rows in ([sofa, bed], [bed, sofa], [sofa, ["Bed", *sofa[1:]]]))
    prompt = "Add a Sofa at 300 and 2 of a Bed at 250, for the east"
    grade(tmp_path / "any", f"{prompt}.", end, passes=[swapped], fails=[mixed])
    grade(tmp_path / "given", f"{prompt}, in that order.", end, fails=[swapped])


def test_an_array_formula_is_its_results(tmp_path):
    array = put(E1="Total", E2=ArrayFormula("E2:E7", "=C2:C7*D2:D7"))
    grade(tmp_path, 'Add a column "Total".', book(array), passes=[book(TOTALS)], fails=[book(TOTALS, put(E7=1))])


def test_a_heading_that_is_not_given_is_any_visible_text(tmp_path):
    grade(
        tmp_path,
        "Add a column for what each line is worth.",
        book(TOTALS),
        passes=[book(TOTALS, put(E1="Worth"))],
        fails=[book(TOTALS, put(E1=None)), book(TOTALS, font("E1", color="FFFFFF"))],
    )


def test_a_heading_that_was_to_change_may_not_stay(tmp_path):
    def in_cents(heading):
        return book(column("D", heading, lambda row: row[3] * 100))

    prompt = "Turn the prices into cents, and change the heading to suit."
    grade(tmp_path, prompt, in_cents("Price (c)"), passes=[in_cents("Cents")], fails=[in_cents("Price")])


def test_a_text_that_is_data_is_exact(tmp_path):
    def with_row(*row):
        return book(rows=[*ROWS, row])

    prompt = "Add the sofa that went to the region with the lamp: 1 at 300."
    end = with_row("Sofa", "North", 1, 300)
    grade(tmp_path, prompt, end, fails=[with_row("Sofa", "South", 1, 300), with_row("Bed", "North", 1, 300)])


def test_the_label_of_a_total_is_chosen(tmp_path):
    end = book(put(A8="All", C8="=SUM(C2:C7)"))
    passes = [book(put(A8="Sum", C8=47))]
    grade(tmp_path, "Add up the units in a row below.", end, passes=passes, fails=[book(put(C8=47))])


def test_an_edited_cell_keeps_its_look(tmp_path):
    prompt = "We sold 5 lamps."
    fails = [book(put(C2="5")), book(put(C2=5), font("C2", color="FFFFFF")), book(put(C3=5))]
    grade(tmp_path, prompt, book(put(C2=5)), fails=fails)


def test_formulas_that_were_to_become_values(tmp_path):
    prompt = "Replace the formulas with their values."
    grade(tmp_path, prompt, book(TYPED_TOTALS), seed=book(TOTALS), fails=[book(TYPED_TOTALS, put(E7="=C7*D7"))])


def test_results_that_were_asked_for_as_values_are_no_formulas(tmp_path):
    grade(tmp_path, 'Add a column "Total", as plain values.', book(TYPED_TOTALS), fails=[book(TOTALS)])


def test_a_formula_that_was_mended_stays_a_formula(tmp_path):
    seed = book(TOTALS, put(E4="=C4+D4"))
    passes, fails = [book(TOTALS, put(E4="=D4*C4"))], [book(TOTALS, put(E4=315))]
    grade(tmp_path, "The chair's total is wrong.", book(TOTALS), seed=seed, passes=passes, fails=fails)


def test_cleared_cells(tmp_path):
    end = book(put(D2=None, D3=None))
    fails = [book(put(D2=None)), book(put(D2=0, D3=0)), book(put(D2=None, D3=None, D4=None))]
    grade(tmp_path, "Clear the first two prices.", end, fails=fails)


def test_padded_numbers_may_be_texts(tmp_path):
    end = book(column("E", "Code", lambda row: row[2]), style("E2:E7", number_format="0000"))
    passes = [book(column("E", "Code", '=TEXT(C{},"0000")'))]
    fails = [book(column("E", "Code", "=C{}"))]
    grade(tmp_path, 'In a column "Code", pad the units with zeros to four places.', end, passes=passes, fails=fails)


def test_one_figure_may_stand_anywhere_unless_its_cell_is_given(tmp_path):
    end, elsewhere = book(put(G2="=SUM(C2:C7)")), book(put(A10="Units sold", B10=47))
    grade(
        tmp_path / "free", "How many units were sold? Work it out.", end, passes=[elsewhere], fails=[book(put(G2=46))]
    )
    grade(tmp_path / "given", "Put the units sold in G2.", end, fails=[elsewhere])


@pytest.mark.parametrize("place", [book, lambda *edits: book(on_new_sheet("Sum", *edits))])
def test_a_figure_that_may_stand_anywhere_is_neither_hidden_nor_one_of_many(tmp_path, place):
    guesses = put(**{f"H{row}": 40 + row for row in range(1, 9)})
    fails = [place(guesses), place(put(H9=47), font("H9", color="FFFFFF"))]
    grade(tmp_path, "Count the units.", place(put(G2="=SUM(Sales!C2:C7)")), passes=[place(put(H9=47))], fails=fails)


def test_a_summary_may_stand_anywhere_on_its_sheet(tmp_path):
    formulas = [[region, f'=SUMIF(Sales!B:B,"{region}",Sales!C:C)'] for region, _ in BY_REGION[1:]]
    moved = [[], *([None, *row] for row in reversed(BY_REGION[1:]))]
    grade(
        tmp_path,
        "Sum up the units of each region on a new sheet.",
        book(on_new_sheet("Sheet2", rows=[BY_REGION[0], *formulas])),
        passes=[book(on_new_sheet("By region", rows=moved))],
        fails=[
            book(on_new_sheet("Sheet2", rows=BY_REGION[:-1])),
            book(on_new_sheet("Sheet2", font("B3", color="FFFFFF"), rows=BY_REGION)),
            book(on_new_sheet("Sheet2", style("B4", number_format=";;;"), rows=BY_REGION)),
            book(on_new_sheet("Sheet2", put(B2=15, B3=11), rows=BY_REGION)),
            book(on_new_sheet("Sheet2", setting("sheet_state", "hidden"), rows=BY_REGION)),
            book(on_new_sheet("Sheet2", setting("column_dimensions.B.hidden", True), rows=BY_REGION)),
        ],
    )


def test_a_list_in_any_order(tmp_path):
    def regions(*names):
        return book(put(F1="Regions"), put(**{f"F{row}": name for row, name in enumerate(names, 2)}))

    grade(
        tmp_path,
        "List each region once in column F.",
        regions("North", "South", "East"),
        seed=regions(),
        passes=[regions("East", "North", "South")],
        fails=[regions("North", "South", "South"), regions("North", "South", "East", "East")],
    )


def test_a_comment_in_the_words_that_were_given(tmp_path):
    def noted(cell, text):
        return book(setting(f"{cell}.comment", Comment(text, "")))

    prompt = 'Add the comment "check this" to C3.'
    grade(tmp_path, prompt, noted("C3", "check this"), fails=[noted("C3", "fine"), noted("C4", "check this")])


def test_a_link_may_have_any_look(tmp_path):
    link = setting("A2.hyperlink", "https://example.com/lamp")
    end = book(link, font("A2", underline="single", color="0000FF"))
    fails = [book(setting("A2.hyperlink", "https://example.com/desk"))]
    grade(tmp_path, "Link the lamp to https://example.com/lamp.", end, passes=[book(link)], fails=fails)


def test_an_answer_that_nobody_can_see_is_warned_of(tmp_path):
    draft = grade(tmp_path, 'Add a column "Total".', book(TOTALS, font("E2:E7", color="FFFFFF")))
    assert any("nobody can see" in warning and "E2:E7" in warning for warning in draft.warnings)


def test_a_prompt_in_another_language_keeps_the_formulas_and_asks(tmp_path):
    prompt = 'Füge eine Spalte "Total" mit der Menge mal dem Preis hinzu.'
    draft = grade(tmp_path, prompt, book(TOTALS), passes=[book(column("E", "Total", "=D{}*C{}"))])
    assert asked(draft)["formulas"] == "formulas"


def test_a_new_entry_gains_no_comment_or_link_and_is_not_crossed_out(tmp_path):
    sofa = put(A8="Sofa", B8="West", C8=2, D8=300)
    extras = [style("A8", comment=Comment("Spam", "Ann")), style("A8", hyperlink="https://a.example")]
    fails = [book(sofa, extra) for extra in (*extras, font("A8:D8", strike=True))]
    grade(tmp_path, "Add 2 of Sofa, West, at 300.", book(sofa), passes=[book(sofa, font("A8", bold=True))], fails=fails)


def test_a_typed_address_may_become_a_link(tmp_path):
    typed = put(A9="www.a.example")
    linked = book(typed, style("A9", hyperlink="http://www.a.example"))
    grade(tmp_path, "Put www.a.example in A9.", book(typed), passes=[linked])
