"""A correct state that fails loosens the check that fails it, and no further than the labels show."""

import openpyxl
import pytest
from PIL import Image, ImageDraw

import reac
from reac.refining.planning import refine
from tests.refining.tasks import DATA, NOTE, NOTE_CHECKS, REST, VALUE, Labelled, note_task, value_task, wordings
from tests.reviewing import orders


@pytest.mark.parametrize(
    ("end", "others", "matcher"),
    [
        ("Buy milk", ["buy milk"], {"equals": "Buy milk", "ignore_case": True}),
        ("a, b", ["b, a"], {"equals": "a, b", "as_set": True}),
        (0.3, [0.1 + 0.2], {"equals": 0.3, "relative_tolerance": 1e-09}),
        ("#ff0000", ["#c9211e"], {"color": "red"}),
        (14, [18], {"one_of": [14, 18]}),
        (14, [18, 24], {"at_least": 14, "at_most": 24}),
        ("north", ["south", "east"], {"one_of": ["north", "east", "south"]}),
    ],
)
def test_a_value_takes_the_smallest_matcher(tmp_path, end, others, matcher):
    task = value_task(tmp_path, end, version=1)
    for other in others:
        task.label(f"pass-{other}".replace("#", ""), {"kept": 1, "value": other})
    task.refine()
    assert task.checks == [VALUE | {"kind": "value_matches", "match": matcher}, REST]
    assert task.written["version"] == 1
    assert not task.passes({"kept": 1, "value": "x"})
    assert not task.refine().diff


def test_a_wrong_state_holds_a_step_back(tmp_path):
    task = value_task(tmp_path, "Ann")
    task.label("pass-1", {"kept": 1, "value": "ANN"})
    task.label("fail-1", {"kept": 1, "value": "ann"})
    task.refine()
    assert [check.get("match") for check in task.checks] == [{"one_of": ["Ann", "ANN"]}, None]


def test_a_wrong_state_that_was_caught_by_accident_gets_its_own_check(tmp_path):
    task = value_task(tmp_path, "Ann")
    task.label("pass-1", {"kept": 1, "value": "ANN"})
    task.label("fail-1", {"kept": 1, "value": "ANN"}, {"Documents/other.txt": "spoilt\n"})
    assert task.refine().mended == ("pass-1",)
    assert task.checks[0]["match"] == {"equals": "Ann", "ignore_case": True}
    assert not task.passes({"kept": 1, "value": "Ann"}, {"Documents/other.txt": "gone\n"})


@pytest.mark.parametrize(
    ("kind", "count"), [("lines", 100), ("count", 40), ("whole", 40), ("allowance", 40), ("drafted", 12)]
)
def test_many_wordings_become_one_matcher(tmp_path, kind, count):
    task = note_task(tmp_path, kind, count)
    size = len(task.path.read_text())
    task.refine()
    assert len(task.path.read_text()) < size + 600
    assert task.passes("Log\nAcme has now got 1,250 from us\n")
    for wrong in ("x", "We paid 1350 to Acme.", "We paid 1250 to Globex.", "Acme: 1250, 1350 or 1450"):
        assert not task.passes(f"Log\n{wrong}\n"), wrong


def test_labels_may_come_one_at_a_time(tmp_path):
    task = note_task(tmp_path, "lines", 1)
    for number, text in enumerate(wordings(100)[1::9]):
        task.label(f"pass-{number}", f"Log\n{text}\n")
        task.refine()
    assert len(task.checks) == 1
    assert task.passes("Log\nAcme has now got 1250 from us\n")
    assert not task.passes("Log\nWe paid 1350 to Acme.\n")


def test_a_correct_label_takes_nothing_away(tmp_path):
    checks = NOTE_CHECKS["whole"]
    task = Labelled(tmp_path, NOTE, checks, "call Bo\n", "call Bo\nbuy milk\n", prompt="Add milk to my to-do list.")
    task.draft()
    assert task.passes("call Bo\nBuy milk \n")
    task.label("pass-1", "call Bo\nget milk\n")
    task.refine()
    assert task.passes("call Bo\nBuy milk \n")
    assert not task.passes("call Bo\nspill milk\n")


def test_replies_are_generalised_and_told_from_a_wrong_one(tmp_path):
    first, *others = wordings(21)
    task = Labelled(tmp_path, NOTE, [{"kind": "reply_matches", "match": first}], "Log\n", "Log\n")
    task.label("end", "Log\n", reply=first)
    for number, text in enumerate(others):
        task.label(f"pass-{number}", "Log\n", reply=text)
    task.label("fail-1", "Log\n", reply="We never paid 1250 to Acme.")
    task.refine()
    assert task.passes("Log\n", reply="Acme got 1,250.")
    assert not task.passes("Log\n", reply="Acme never got 1,250.")


def test_a_row_is_loosened_in_one_field(tmp_path):
    check = {"kind": "row_present", "file": "a.csv", "where": {"item": "Oat milk", "count": 2}}
    task = Labelled(tmp_path, "a.csv", [check], "item,count\nEggs,2\n", "item,count\nEggs,2\nOat milk,2\n")
    task.label("pass-1", "item,count\nEggs,2\noat milk,2\n")
    task.refine()
    assert task.checks[0]["where"] == {"item": {"equals": "Oat milk", "ignore_case": True}, "count": 2}


def test_a_bound_moves_as_far_as_a_correct_state(tmp_path):
    checks = [{"kind": "file_size", "file": "a.bin", "at_most": 100}, {"kind": "file_present", "file": "a.bin"}]
    task = Labelled(tmp_path, "a.bin", checks, None, bytes(90))
    task.label("pass-1", bytes(117))
    task.refine()
    assert task.checks[0]["at_most"] == 117


def test_a_caught_mutant_holds_a_step_back(tmp_path):
    check = {"id": "tags", "kind": "member_count", "file": DATA, "pointer": "/tags", "equals": 2}
    task = Labelled(tmp_path, DATA, [check], {"tags": []}, {"tags": ["a", "b"]})
    task.label("pass-1", {"tags": ["a", "b", "c", "d"]})
    task.refine()
    assert not task.passes({"tags": ["a", "b", "b"]})


def test_a_guard_allows_just_the_file_that_a_correct_state_adds(tmp_path):
    checks = [VALUE | {"value": 1}, {"kind": "unchanged", "except": [DATA]}]
    task = Labelled(tmp_path, DATA, checks, {}, {"value": 1})
    task.label("pass-1", {"value": 1}, {"Documents/copy.json": "{}"})
    task.refine()
    assert task.checks[1]["except"] == [DATA, {"file": "Documents/copy.json", "added": {"at_most": 1}}]


def test_a_task_that_fails_its_own_end_state_is_mended(tmp_path):
    task = Labelled(tmp_path, DATA, [VALUE | {"value": "ann"}, REST], {"kept": 1}, {"kept": 1, "value": "Ann"})
    assert task.refine().mended == ("end",)
    assert not task.passes({"kept": 1, "value": "Bob"})


def answers(formula):
    def write(path):
        book = openpyxl.Workbook()
        book.active.append(["Count", "Price", "Total"])
        for row in range(2, 62):
            book.active.append([row, row % 7 + 1.5, formula and formula(row)])
        book.save(path)

    return write


@pytest.mark.parametrize(
    ("variant", "is_drafted"), [(lambda row: f"=B{row}*A{row}", False), (lambda row: row * (row % 7 + 1.5), True)]
)
def test_one_variant_does_not_free_the_answers(tmp_path, variant, is_drafted):
    checks = [{"kind": "same_as", "file": "a.xlsx"}]
    prompt = "Fill in Total with formulas."
    task = Labelled(tmp_path, "a.xlsx", checks, answers(None), answers(lambda row: f"=A{row}*B{row}"), prompt=prompt)
    if is_drafted:
        task.draft()
    task.label("pass-1", answers(variant))
    task.refine()
    assert task.passes(answers(lambda row: f"=PRODUCT(A{row}:B{row})"))
    assert not task.passes(answers(lambda row: "x"))
    assert not task.passes(answers(lambda row: "x" if row == 37 else variant(row)))


def test_a_task_is_loosened_and_tightened_at_once(tmp_path):
    orders.write_task(tmp_path)
    orders.write_home(tmp_path / "pass-swapped", total="=C{row}*B{row}")
    orders.write_home(tmp_path / "fail-sum", total="=B{row}+C{row}")
    orders.write_home(tmp_path / "fail-logo", logo="red")
    assert refine(tmp_path).mended == ("pass-swapped", "fail-logo")
    assert reac.evaluate(tmp_path, orders.write_home(tmp_path / "new", total="=PRODUCT(B{row}:C{row})"))["passed"]
    assert not reac.evaluate(tmp_path, orders.write_home(tmp_path / "typed", cells={"D2": 30}))["passed"]


def test_another_encoding_of_a_picture_does_not_free_its_pixels(tmp_path):
    def picture(box, quality=95):
        image = Image.new("RGB", (96, 64), "white")
        ImageDraw.Draw(image).ellipse(box, "teal")
        return lambda path: image.save(path, quality=quality)

    task = Labelled(tmp_path, "a.jpg", [{"kind": "same_as", "file": "a.jpg"}], None, picture((4, 4, 50, 50)))
    task.label("pass-1", picture((4, 4, 50, 50), 80))
    task.refine()
    assert task.checks == [{"kind": "same_as", "file": "a.jpg", "aspect": "look"}]
    assert not task.passes(picture((44, 10, 90, 60)))
