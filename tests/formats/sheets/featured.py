"""One workbook with every rule, setting and chart feature that the view shows, as XlsxWriter writes it."""

import datetime
import io

import xlsxwriter

ROWS = [
    ("East", "Lamp", 4, 20.5, datetime.date(2024, 1, 15)),
    ("West", "Desk", 12, 150, datetime.date(2024, 2, 3)),
    ("East", "Desk", 7, 140, datetime.date(2024, 2, 20)),
    ("North", "Chair", 30, 45.25, datetime.date(2024, 3, 9)),
    ("West", "Lamp", 10, 22, datetime.date(2024, 3, 30)),
]
HEADER = ("Region", "Item", "Units", "Price", "Sold")


def sales_sheet(book, name):
    sheet = book.add_worksheet(name)
    sheet.write_row(0, 0, HEADER)
    day = book.add_format({"num_format": "yyyy-mm-dd"})
    for number, row in enumerate(ROWS, 1):
        sheet.write_row(number, 0, row[:4])
        sheet.write_datetime(number, 4, row[4], day)
    return sheet


def add_conditional_rules(book, sheet):
    red = book.add_format({"bg_color": "#FF0000", "font_color": "#FFFFFF"})
    bold = book.add_format({"bold": True, "italic": True, "num_format": "0.0"})
    rules = [
        ("C2:C6", {"type": "cell", "criteria": ">", "value": 10, "format": red}),
        ("C2:C6", {"type": "cell", "criteria": "between", "minimum": 5, "maximum": "$D$2", "format": bold}),
        ("A2:A6", {"type": "formula", "criteria": '=$B2="Desk"', "format": red}),
        ("B2:B6", {"type": "text", "criteria": "containing", "value": "am", "format": bold}),
        ("B2:B6", {"type": "text", "criteria": "begins with", "value": "Ch", "format": red}),
        ("D2:D6", {"type": "top", "value": 2, "format": red}),
        ("D2:D6", {"type": "bottom", "value": 20, "criteria": "%", "format": bold}),
        ("F2:F6", {"type": "average", "criteria": "equal or above", "format": red}),
        ("G2:G6", {"type": "duplicate", "format": red}),
        ("H2:H6", {"type": "3_color_scale"}),
        ("I2:I6", {"type": "data_bar", "bar_color": "#638EC6", "data_bar_2010": True}),
        ("J2:J6", {"type": "icon_set", "icon_style": "3_arrows"}),
        ("K2:K6", {"type": "errors", "format": red}),
        ("E2:E6", {"type": "time_period", "criteria": "last 7 days", "format": red}),
    ]
    for cells, rule in rules:
        sheet.conditional_format(cells, rule)


def add_validation_rules(sheet):
    sheet.data_validation("A2:A6", {"validate": "list", "source": ["East", "West", "North"], "input_message": "Pick"})
    sheet.data_validation("B2:B6", {"validate": "list", "source": "=Rules!$B$2:$B$4", "error_type": "warning"})
    sheet.data_validation("C2:C6", {"validate": "integer", "criteria": "between", "minimum": 1, "maximum": 99})
    sheet.data_validation("D2:D6", {"validate": "decimal", "criteria": ">", "value": 0, "error_message": "Too low"})
    sheet.data_validation("F2:F6", {"validate": "length", "criteria": "<=", "value": 8, "show_error": False})
    sheet.data_validation("G2:G6", {"validate": "custom", "value": "=G2>C2"})


def add_layout(sheet):
    sheet.set_column("B:B", 30)
    sheet.set_row(0, 32)
    sheet.set_zoom(85)
    sheet.set_tab_color("#00B050")
    sheet.hide_gridlines(2)
    sheet.freeze_panes(1, 0)
    sheet.print_area("A1:D6")
    sheet.repeat_rows(0)
    sheet.set_landscape()
    sheet.set_paper(8)
    sheet.fit_to_pages(1, 0)
    sheet.set_margins(left=1.5)
    sheet.center_horizontally()
    sheet.set_h_pagebreaks([3])
    sheet.set_header("&LSales&RPage &P of &N")


def add_charts(book, sheet):
    columns = book.add_chart({"type": "column"})
    items = {"categories": "=Charts!$B$2:$B$6"}
    units = {"name": "=Charts!$C$1", "values": "=Charts!$C$2:$C$6", "fill": {"color": "#FF9900"}}
    columns.add_series({**items, **units, "data_labels": {"value": True}})
    line = book.add_chart({"type": "line"})
    line.add_series({**items, "name": "=Charts!$D$1", "values": "=Charts!$D$2:$D$6", "y2_axis": True, "smooth": True})
    columns.combine(line)
    columns.set_legend({"position": "bottom"})
    columns.set_y_axis({"min": 0, "max": 40, "name": "Units"})
    sheet.insert_chart("G2", columns)
    scatter = book.add_chart({"type": "scatter"})
    points = {"categories": "=Charts!$C$2:$C$6", "values": "=Charts!$D$2:$D$6", "marker": {"type": "triangle"}}
    scatter.add_series({**points, "trendline": {"type": "polynomial", "order": 2, "display_equation": True}})
    scatter.set_legend({"none": True})
    scatter.set_x_axis({"log_base": 10, "reverse": True})
    sheet.insert_chart("G20", scatter)
    sheet.add_sparkline("F2", {"range": "Charts!C2:D2", "type": "column"})


def featured_workbook():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        book.set_properties({"created": datetime.datetime(2024, 1, 1)})
        add_conditional_rules(book, sales_sheet(book, "Rules"))
        checked = sales_sheet(book, "Checked")
        add_validation_rules(checked)
        checked.write("H1", "open", book.add_format({"locked": False}))
        checked.protect()
        add_layout(sales_sheet(book, "My layout"))
        filtered = sales_sheet(book, "Filtered")
        filtered.autofilter("A1:E6")
        filtered.filter_column_list("A", ["East", "West"])
        filtered.filter_column("C", "x > 5 and x < 20")
        for row in (1, 4):
            filtered.set_row(row, options={"hidden": True})
        table = sales_sheet(book, "Table")
        table.add_table("A1:E6", {"name": "Sales", "columns": [{"header": name} for name in HEADER]})
        table.write_string("G1", "2024-01-15")
        add_charts(book, sales_sheet(book, "Charts"))
        book.define_name("Rate", "=Rules!$D$2")
        book.define_name("Table!Tax", "=0.19")
    return out.getvalue()
