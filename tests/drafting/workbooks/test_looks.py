import pytest
from openpyxl.formatting.rule import CellIsRule, ColorScaleRule, FormulaRule
from openpyxl.styles import Alignment, Font

from tests.drafting.workbooks.books import asked, book, column, fill, font, grade, paint, put, setting, style

TOTALS = column("E", "Total", "=C{}*D{}")


def rule(cells, formula, colour="FF0000"):
    return lambda sheet: sheet.conditional_formatting.add(cells, FormulaRule(formula=[formula], fill=paint(colour)))


@pytest.mark.parametrize(
    ("words", "right", "wrong"),
    [("red", ["C9211E", "FF0000"], ["00B050"]), ("#FF0000", [], ["C9211E"]), ("a colour", ["00B050"], [])],
)
def test_a_colour_is_as_close_as_it_is_given(tmp_path, words, right, wrong):
    passes, fails = ([book(fill("A1:D1", colour)) for colour in colours] for colours in (right, wrong))
    fails += [book(fill("A1:C1", "FF0000")), book(fill("A1:D2", "FF0000"))]
    prompt = f"Give the headings a background of {words}."
    grade(tmp_path, prompt, book(fill("A1:D1", "FF0000")), passes=passes, fails=fails)


def test_bigger_is_more_than_before(tmp_path):
    end, passes = book(font("A1:D1", size=14)), [book(font("A1:D1", size=20))]
    grade(tmp_path / "vague", "Make the headings bigger.", end, passes=passes, fails=[book(font("A1:D1", size=8))])
    grade(tmp_path / "given", "Make the headings bigger: size 14.", end, fails=passes)


@pytest.mark.parametrize(
    ("words", "code", "right", "wrong"),
    [
        ("as currency", "$#,##0.00", ["$0", "#,##0.00 €"], ["0.00"]),
        ("in dollars with two decimals", "$#,##0.00", ["$0.00"], ["$0", "$0.000", "0.00 €"]),
        ("as percentages", "0.0%", ["0%"], ["0.0"]),
        ("as whole numbers with thousands separators", "#,##0", [], ["0", "#,##0.0", "$#,##0"]),
        ("in thousands with the suffix k", '0.0,"k"', ['#,##0.0,"k"'], ["0.0"]),
    ],
)
def test_a_number_format_goes_by_its_kind(tmp_path, words, code, right, wrong):
    end, *passes = (book(style("D2:D7", number_format=each)) for each in (code, *right))
    fails = [book(style("D2:D7", number_format=each)) for each in wrong]
    fails.append(book(style("D2:D6", number_format=code)))
    grade(tmp_path, f"Show the prices {words}.", end, passes=passes, fails=fails)


def test_the_look_of_new_cells_counts_only_if_it_is_asked_for(tmp_path):
    end = book(TOTALS, font("E1", bold=True), style("E2:E7", number_format="$0.00"))
    grade(tmp_path / "free", 'Add a column "Total".', end, passes=[book(TOTALS)])
    fails = [book(TOTALS, font("E1", bold=True)), book(TOTALS, style("E2:E7", number_format="$0.00"))]
    grade(tmp_path / "asked", 'Add a column "Total" as currency, with a bold heading.', end, fails=fails)


def test_a_format_that_may_be_meant_is_required_and_asked_about(tmp_path):
    end = book(TOTALS, style("E2:E7", number_format="$0.00"))
    draft = grade(tmp_path, 'Add a column "Total" in a fitting format.', end, fails=[book(TOTALS)])
    assert "number-format" in asked(draft)


def test_a_font_that_the_program_put_in_is_a_side_effect(tmp_path):
    end = book(put(C2=5), font("A1:D7", name="Noto Sans"))
    fails = [book(put(C2=5), font(cells, name="Wingdings")) for cells in ("A1:D7", "C2")]
    assert asked(grade(tmp_path, "We sold 5 lamps.", end, passes=[book(put(C2=5))], fails=fails)) == {}


def test_a_look_that_nobody_spoke_of_is_required_and_asked_about(tmp_path):
    draft = grade(tmp_path, "We sold 5 lamps.", book(put(C2=5), font("A1:D1", bold=True)), fails=[book(put(C2=5))])
    assert asked(draft) == {"bold": "exact"}


@pytest.mark.parametrize("end", [rule("C2:C7", "C2>10"), fill("C3 C5", "FF0000")], ids=["rule", "by hand"])
def test_cells_may_be_highlighted_by_a_rule_or_by_hand(tmp_path, end):
    in_red_text = font("C3 C5", color="C00000")
    grade(
        tmp_path,
        "Highlight the units above 10 in red.",
        book(end),
        passes=[book(fill("C3 C5", "C9211E")), book(rule("C2:C99", "$C2>=11")), book(in_red_text)],
        fails=[
            book(rule("C2:C7", "C2>8")),
            book(rule("C2:D7", "C2>10")),
            book(rule("C2:C7", "C2>10", "00B050")),
            book(fill("C3", "FF0000")),
            book(fill("C3 C5", "FF0000"), font("C3 C5", color="FF0000")),
        ],
    )


def test_a_rule_that_was_asked_for_must_hold_for_other_data(tmp_path):
    by_value = CellIsRule(operator="greaterThan", formula=["10"], fill=paint("C9211E"), font=Font(bold=True))
    grade(
        tmp_path,
        "Use conditional formatting to fill the units above 10 in red.",
        book(rule("C2:C7", "C2>10")),
        passes=[book(lambda sheet: sheet.conditional_formatting.add("C2:C7", by_value))],
        fails=[book(fill("C3 C5", "FF0000")), book(rule("C2:C7", "C2>=10")), book(rule("C2:D7", "C2>10"))],
    )


def test_the_seeds_rules_stay(tmp_path):
    old, new = rule("D2:D7", "D2>999", "00B050"), rule("C2:C7", "C2>10")
    grade(tmp_path, "Highlight the units above 10 in red.", book(old, new), seed=book(old), fails=[book(new)])


def test_a_colour_scale(tmp_path):
    def scale(cells, low, high):
        graded = ColorScaleRule(start_type="min", start_color=low, end_type="max", end_color=high)
        return book(lambda sheet: sheet.conditional_formatting.add(cells, graded))

    fails = [scale("D2:D7", "00FF00", "FF0000"), scale("C2:C7", "FF0000", "00FF00")]
    grade(tmp_path, "Put a red to green colour scale on the prices.", scale("D2:D7", "FF0000", "00FF00"), fails=fails)


def test_merged_cells_may_be_centred(tmp_path):
    title, centred = put(A9="Sales"), style("A9", alignment=Alignment(horizontal="center"))

    def merged(cells, *edits):
        return book(title, lambda sheet: sheet.merge_cells(cells), *edits)

    prompt, seed = "Merge A9:D9.", book(title)
    grade(
        tmp_path / "a", prompt, merged("A9:D9", centred), seed=seed, passes=[merged("A9:D9")], fails=[merged("A9:C9")]
    )
    grade(tmp_path / "b", prompt, merged("A9:D9"), seed=seed, passes=[merged("A9:D9", centred)])


@pytest.mark.parametrize(
    ("prompt", "right", "wrong"),
    [
        ("Widen the first column so that nothing is cut off.", [29, 50], [20]),
        ("Make the first column wider.", [16, 50], [5]),
        ("Set the width of the first column to 30.", [30.5], [20, 50]),
    ],
)
def test_a_width_is_as_close_as_it_is_given(tmp_path, prompt, right, wrong):
    end, *passes = (book(setting("column_dimensions.A.width", width)) for width in (30, *right))
    fails = [book(setting("column_dimensions.A.width", width)) for width in wrong]
    grade(tmp_path, prompt, end, passes=passes, fails=[*fails, book(setting("column_dimensions.B.width", 30))])


def test_wide_enough_is_as_wide_as_the_longest_text(tmp_path):
    long = put(A2="A lamp with a very long name")
    seed, end, fitted, short = (book(long, setting("column_dimensions.A.width", each)) for each in (14, 60, 28, 20))
    grade(tmp_path, "Widen the first column to fit its text.", end, seed=seed, passes=[fitted], fails=[short])


def test_zooming_out_is_any_smaller_zoom(tmp_path):
    seed, end, plain, closer = (book(setting("sheet_view.zoomScale", zoom)) for zoom in (200, 120, 100, 250))
    grade(tmp_path, "Zoom out a little.", end, seed=seed, passes=[plain], fails=[closer])
