"""New things that hold the right values and are still wrong, beside the variants that are right."""

import json

import pytest
from docx.shared import Pt
from openpyxl.chart import BarChart, Reference

from tests.drafting.prose.files import check_verdicts, report
from tests.drafting.scoring import in_file, score
from tests.drafting.workbooks.books import ROWS, book, column, font, grade, on_new_sheet, put, style

BY_REGION = [["Region", "Units"], ["North", 11], ["South", 15], ["East", 21]]


def chart(sheet):
    bars = BarChart()
    bars.add_data(Reference(sheet, 2, 1, 2, 4))
    sheet.add_chart(bars, "A1")


def test_a_new_workbook_may_gain_only_empty_sheets(tmp_path):
    passes, fails = [book(on_new_sheet("Sheet2"))], [book(on_new_sheet("Scratch", put(A1="test")))]
    score(in_file("new.xlsx", "Make new.xlsx with the sales.", None, book(), passes, fails), tmp_path)


def test_a_summary_on_a_new_sheet_has_little_else(tmp_path):
    def summary(*edits, rows=BY_REGION):
        return book(on_new_sheet("Summary", *edits, rows=rows))

    lower = [["Units by region"], [], [], [], *BY_REGION, ["Total", 47]]
    leftovers = put(**{f"F{row}": "test" for row in range(1, 30)})
    fails = [summary(leftovers), summary(chart), summary(font("A6:B8", strike=True), rows=lower)]
    prompt = "Add a sheet with the units of each region"
    grade(tmp_path / "anywhere", f"{prompt}.", summary(), passes=[summary(rows=lower)], fails=fails)
    grade(tmp_path / "placed", f"{prompt} in A1:B4.", summary(), fails=fails)


def test_a_typed_total_has_a_label_and_is_no_percentage(tmp_path):
    total = put(A8="Total", C8=47)
    passes = [book(total, put(A8="Total units"), style("C8", number_format="#,##0"))]
    fails = [book(total, put(A8="Average")), book(total, style("C8", number_format="0.0%"))]
    grade(tmp_path, "Put the total of the units below them, with a label.", book(total), passes=passes, fails=fails)


def test_a_new_ratio_may_be_shown_as_a_percentage(tmp_path):
    ratios = column("E", "Part", lambda row: row[2] / sum(each[2] for each in ROWS[1:]))
    passes = [book(ratios, style("E2:E7", number_format="0%"))]
    grade(tmp_path, 'Add a column "Part" with the units over their sum.', book(ratios), passes=passes)


def closing(blanks=0, **look):
    def edit(made):
        run = made.add_paragraph().add_run("Bring your gloves and a warm coat.")
        for key, value in look.items():
            setattr(run.font, key, value)
        for _ in range(blanks):
            made.add_paragraph()

    return report(edit)


def test_a_last_paragraph_can_be_read_and_may_have_one_blank_after_it(tmp_path):
    passes = [closing(blanks=1), closing(size=Pt(14))]
    fails = [closing(blanks=3), closing(strike=True), closing(size=Pt(400))]
    check_verdicts(tmp_path, 'Add "Bring your gloves and a warm coat." last.', report(), closing(), passes, fails)


def test_free_wording_may_not_be_crossed_out(tmp_path):
    prompt = "Mention gloves at the end, in your own words."
    score(in_file("report.docx", prompt, report(), closing(), [closing(bold=True)], [closing(strike=True)]), tmp_path)


def test_a_new_event_may_not_take_the_id_of_another(tmp_path):
    def calendar(**uids):
        events = (
            f"BEGIN:VEVENT\nUID:{uid}\nSUMMARY:{name}\nDTSTART:20270302\nEND:VEVENT\n" for name, uid in uids.items()
        )
        return f"BEGIN:VCALENDAR\nVERSION:2.0\n{''.join(events)}END:VCALENDAR\n"

    end, other, taken = (calendar(Vet="a1", Gym=uid) for uid in ("b2", "c3", "a1"))
    score(in_file("home.ics", "Add Gym on 2 March 2027.", calendar(Vet="a1"), end, [other], [taken]), tmp_path)


def test_a_new_record_among_numbered_ones_needs_its_own_number(tmp_path):
    old = [{"id": 1, "title": "Rent"}, {"id": 2, "title": "Tax"}]
    end, other, *fails = (json.dumps([*old, {**own, "title": "Gym"}]) for own in ({"id": 3}, {"id": 9}, {"id": 2}, {}))
    score(in_file("tasks.json", "Add the task Gym.", json.dumps(old), end, [other], fails), tmp_path)


@pytest.mark.parametrize("is_given", [False, True])
def test_a_new_script_may_find_its_interpreter_through_env(tmp_path, is_given):
    prompt = "Write hi.sh to run echo hi." + (" Start it with #!/bin/bash." if is_given else "")
    end, by_env, *fails = (
        f"{first}\necho hi\n" for first in ("#!/bin/bash", "#!/usr/bin/env bash", "#!/bin/false", "")
    )
    passes, fails = ([], [by_env, *fails]) if is_given else ([by_env], fails)
    score(in_file("hi.sh", prompt, None, end, passes, fails), tmp_path)


def test_a_new_amount_is_shown_in_figures_in_a_row_of_any_height(tmp_path):
    def taller(sheet):
        sheet.row_dimensions[8].height = 30

    total = put(A8="Total", C8=47)
    passes, fails = [book(total, taller)], [book(total, style("C8", number_format='"n/a"'))]
    grade(tmp_path, "Put the total of the units below them, with a label.", book(total), passes=passes, fails=fails)


def test_a_new_sheet_stands_beside_the_one_that_is_named(tmp_path):
    def sheets(*names):
        return book(*map(on_new_sheet, names))

    seed, end, last = sheets("May", "Notes"), sheets("May", "June", "Notes"), sheets("May", "Notes", "June")
    score(in_file("a.xlsx", "Add a tab June right after May.", seed, end, [], [last]), tmp_path / "placed")
    score(in_file("a.xlsx", "Add a tab June, since May is over.", seed, end, [last], []), tmp_path / "free")
