import io

import pytest
import xlsxwriter
from openpyxl.chart import BarChart, LineChart, Reference, ScatterChart, Series
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.trendline import Trendline
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table

from tests.drafting.workbooks.books import asked, book, grade, put, setting
from tests.formats.sheets.featured import sales_sheet
from tests.formats.sheets.pivoted import OUTPUT, pivot_workbook


def chart(kind="col", title=None, legend="r", column=3, last=7, at="G2", labels=False, trend=None, y_title=None):
    def edit(sheet):
        drawn = LineChart() if kind == "line" else BarChart(barDir=kind)
        drawn.add_data(Reference(sheet, min_col=column, min_row=1, max_row=last), titles_from_data=True)
        drawn.set_categories(Reference(sheet, min_col=1, min_row=2, max_row=last))
        drawn.title, drawn.y_axis.title = title, y_title
        drawn.legend.position = legend or "r"
        drawn.legend = legend and drawn.legend
        drawn.series[0].dLbls = DataLabelList(showVal=True) if labels else None
        drawn.series[0].trendline = trend and Trendline(trendlineType=trend)
        sheet.add_chart(drawn, at)

    return edit


def test_a_chart_is_its_type_and_what_it_draws(tmp_path):
    draft = grade(
        tmp_path,
        "Make a column chart of the units of each item.",
        book(chart(title="Sold")),
        passes=[book(chart(legend=None, at="A12", labels=True))],
        fails=[book(chart("bar")), book(chart(column=4)), book(chart(last=6)), book(chart(), chart())],
    )
    assert asked(draft) == {}


def test_bars_may_stand_or_lie_unless_that_is_said(tmp_path):
    end, standing = book(chart("bar")), book(chart())
    grade(tmp_path / "any", "Make a bar chart of the units.", end, passes=[standing], fails=[book(chart("line"))])
    grade(tmp_path / "given", "Make a horizontal bar chart of the units.", end, fails=[standing])


def test_clustered_columns_are_not_stacked(tmp_path):
    def two_series(grouping):
        def edit(sheet):
            drawn = BarChart(grouping=grouping)
            drawn.add_data(Reference(sheet, range_string="Sales!C1:D7"), titles_from_data=True)
            sheet.add_chart(drawn, "G2")

        return book(edit)

    grade(tmp_path, "Make a column chart of units and prices.", two_series("clustered"), fails=[two_series("stacked")])


def scatter(*markers, trends=(None, None), kind=ScatterChart):
    def edit(sheet):
        drawn, prices = kind(), Reference(sheet, range_string="Sales!D2:D7")
        for cells, marker, trend in zip(("C2:C7", "D2:D7"), markers, trends, strict=True):
            values = Reference(sheet, range_string=f"Sales!{cells}")
            series = Series(values, prices) if kind is ScatterChart else Series(values)
            series.marker.symbol, series.trendline = marker, trend
            drawn.series.append(series)
        if kind is LineChart:
            drawn.set_categories(prices)
        sheet.add_chart(drawn, "G2")

    return book(edit)


def test_each_series_is_as_it_was_asked_for(tmp_path):
    linear, curved = Trendline(trendlineType="linear", dispEq=True), Trendline(trendlineType="poly", order=2)
    plain = Trendline(trendlineType="linear", dispEq=False, dispRSqr=True)
    grade(
        tmp_path,
        "Draw a scatter chart with squares and triangles as markers, a linear trend line and a polynomial one.",
        scatter("square", "triangle", trends=(linear, curved)),
        passes=[scatter("square", "triangle", trends=(plain, curved))],
        fails=[
            scatter("circle", "triangle", trends=(linear, curved)),
            scatter("square", "triangle", trends=(curved, linear)),
        ],
    )


def test_a_scatter_chart_with_lines_may_be_the_line_chart_that_was_asked_for(tmp_path):
    end, line = scatter("square", "square"), scatter("square", "square", kind=LineChart)
    grade(tmp_path / "line", "Draw a line chart against the price.", end, passes=[line])
    grade(tmp_path / "scatter", "Draw a scatter chart against the price.", end, fails=[line])


def test_a_chart_of_no_given_type_is_a_question(tmp_path):
    draft = grade(
        tmp_path, "Plot the units.", book(chart()), passes=[book(chart("line"))], fails=[book(chart(column=4))]
    )
    assert asked(draft) == {"charts": "any-type"}


@pytest.mark.parametrize(
    ("words", "end", "right", "wrong"),
    [
        ('titled "Sold"', {"title": "Sold"}, [{"title": "sold"}], [{}, {"title": "Units"}]),
        ("with a title", {"title": "Sold"}, [{"title": "Units by item"}], [{}]),
        ('with "Pieces" on its y axis', {"y_title": "Pieces"}, [], [{}, {"title": "Pieces"}]),
        ("with the legend at the bottom", {"legend": "b"}, [], [{}, {"legend": None}]),
        ("without a legend", {"legend": None}, [], [{}]),
        ("with data labels", {"labels": True}, [], [{}]),
        ("with a linear trend line", {"trend": "linear"}, [], [{}, {"trend": "exp"}]),
    ],
)
def test_what_was_asked_of_a_chart(tmp_path, words, end, right, wrong):
    passes, fails = ([book(chart(**each)) for each in charts] for charts in (right, wrong))
    grade(tmp_path, f"Make a column chart of the units, {words}.", book(chart(**end)), passes=passes, fails=fails)


def test_a_second_chart_leaves_the_first(tmp_path):
    old = chart("line", column=4, title="Prices")
    grade(
        tmp_path,
        'Add a column chart of the units, titled "Sold".',
        book(old, chart(title="Sold")),
        seed=book(old),
        passes=[book(chart(title="Sold", legend=None), old)],
        fails=[
            book(chart(title="Sold")),
            book(old, chart()),
            book(chart("line", "Prices", None, 4), chart(title="Sold")),
        ],
    )


def test_an_edited_chart(tmp_path):
    end, seed = book(chart(title="Sold", legend="b")), book(chart())
    passes = [book(chart(title="Sold"))]
    grade(tmp_path, 'Title the chart "Sold".', end, seed=seed, passes=passes, fails=[book(chart(title="Units"))])


def unpivoted(*rows):
    """The workbook of `pivot_workbook`, with these cells on a second sheet in place of its pivot table."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as workbook:
        sales_sheet(workbook, "Sales")
        workbook.define_name("Everything", "=Sales!$A$1:$E$6")
        sheet = workbook.add_worksheet("Sums") if rows else None
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return out.getvalue()


def test_a_pivot_table_is_its_definition_or_if_none_was_asked_for_its_figures(tmp_path):
    seed, end, typed = unpivoted(), pivot_workbook(), unpivoted(*OUTPUT)
    passes = [pivot_workbook(top=3, sheet="Other")]
    fails = [pivot_workbook(value='fld="2" subtotal="max"'), unpivoted(*OUTPUT[:2], ("North", 22), ("West", 30))]
    prompt = "Total the units of each region in a new sheet"
    grade(tmp_path / "any", f"{prompt}.", end, seed=seed, passes=[*passes, typed], fails=fails)
    grade(tmp_path / "pivot", f"{prompt}, with a pivot table.", end, seed=seed, passes=passes, fails=[*fails, typed])


def drop_down(choices, cells="B2:B7", refuses=True, **fields):
    def edit(sheet):
        rule = DataValidation(type="list", formula1=f'"{choices}"', showErrorMessage=refuses, **fields)
        rule.add(cells)
        sheet.add_data_validation(rule)

    return book(edit)


def test_a_drop_down_refuses_other_values_only_if_that_is_asked(tmp_path):
    end, lax = drop_down("North,South,East"), drop_down("North,South,East", refuses=False)
    prompt = "Give the regions a drop-down of North, South and East."
    passes = [drop_down("East,North,South", error="Pick one")]
    fails = [drop_down("North,South"), drop_down("North,South,East", "B2:B6")]
    grade(tmp_path / "offers", prompt, end, passes=[*passes, lax], fails=fails)
    grade(tmp_path / "refuses", f"{prompt} Reject anything else.", end, passes=passes, fails=[*fails, lax])


def showing(region, hidden):
    def edit(sheet):
        if region:
            sheet.auto_filter.ref = "A1:D7"
            sheet.auto_filter.add_filter_column(1, [region])
        for row in hidden:
            sheet.row_dimensions[row].hidden = True

    return book(edit)


def test_rows_may_be_hidden_by_hand_unless_a_filter_is_asked_for(tmp_path):
    end, by_hand = showing("North", [3, 5, 6, 7]), showing(None, [3, 5, 6, 7])
    fails = [showing("North", [3, 5, 6]), showing("South", [3, 5, 6, 7])]
    grade(tmp_path / "any", "Show only the north.", end, passes=[by_hand], fails=fails)
    grade(tmp_path / "filter", "Filter the table for the north.", end, fails=[*fails, by_hand])


def test_rows_that_were_hidden_by_hand_may_be_filtered(tmp_path):
    end, filtered = showing(None, [3, 5, 6, 7]), showing("North", [3, 5, 6, 7])
    grade(tmp_path / "any", "Show only the north.", end, passes=[filtered], fails=[showing(None, [3, 5, 6])])
    grade(tmp_path / "given", "Hide all but the north. Don't use a filter.", end, fails=[filtered])


def test_frozen_headings(tmp_path):
    every_column, row, corner, two_rows = (book(setting("freeze_panes", cell)) for cell in ("E2", "A2", "B2", "A3"))
    grade(tmp_path / "row", "Keep the headings visible.", every_column, passes=[row], fails=[two_rows])
    grade(tmp_path / "both", "Freeze the top row and the first column.", corner, fails=[row])


def test_margins_that_nobody_asked_for_may_stay_as_they_were(tmp_path):
    landscape, margin = setting("page_setup.orientation", "landscape"), setting("page_margins.left", 0.3)
    end = book(landscape, margin)
    fails = [book(margin), book(landscape, setting("page_margins.left", 3))]
    grade(tmp_path / "free", "Print it in landscape.", end, passes=[book(landscape)], fails=fails)
    grade(tmp_path / "asked", "Print it in landscape, with a left margin of 0.3 in.", end, fails=[book(landscape)])


def test_a_defined_name(tmp_path):
    def named(name, cells):
        return book(lambda sheet: sheet.parent.defined_names.add(DefinedName(name, attr_text=f"Sales!{cells}")))

    fails = [named("Prices", "$D$2:$D$6"), named("Cost", "$D$2:$D$7")]
    grade(tmp_path, "Name the prices Prices.", named("Prices", "$D$2:$D$7"), fails=fails)


def test_protection(tmp_path):
    protected = setting("protection.sheet", True)
    grade(tmp_path, "Protect the sheet.", book(protected), fails=[book(protected, put(C2=5))])


def test_a_table_has_any_name_unless_one_is_given(tmp_path):
    def table(name, cells="A1:D7"):
        return book(lambda sheet: sheet.add_table(Table(displayName=name, ref=cells)))

    fails = [table("Table1", "A1:D6")]
    grade(tmp_path / "any", "Format the data as a table.", table("Table1"), passes=[table("Sold")], fails=fails)
    grade(tmp_path / "given", 'Format the data as a table, "Sold".', table("Sold"), fails=[table("Table1")])
