"""What `reac draft` writes stands up to the audit."""

import json
import shutil

import openpyxl
import pptx
import pytest

from reac.auditing.auditing import audit
from reac.drafting.drafting import draft
from tests.auditing.homes import CASES, corpus_task


def audited(folder, prompt):
    draft(folder / "seed", folder / "end", prompt=prompt).write(folder / "task.json")
    return audit(folder)


def place(folder, state, name):
    (folder / state).mkdir()
    return folder / state / name


def test_the_type_of_a_window_size_is_noise_with_it(tmp_path):
    case = CASES.with_name("fresh") / "xml-thunar-hidden-files"
    for state in ("seed", "end"):
        shutil.copytree(case / state, tmp_path / state)
    assert audited(tmp_path, json.loads((case / "case.json").read_text())["prompt"]).survivors == ()


@pytest.mark.parametrize("case", sorted(path.name for path in CASES.iterdir()))
def test_a_corpus_case(tmp_path, case):
    for state in ("seed", "end"):
        shutil.copytree(CASES / case / state, tmp_path / state)
    report = audited(tmp_path, json.loads((CASES / case / "case.json").read_text())["prompt"])
    assert (report.survivors, report.false_fails, report.untripped) == ((), (), ())
    assert report.mutants >= 25


def test_a_new_slide_must_not_be_hidden(tmp_path):
    deck = pptx.Presentation()
    for state, title in (("seed", "Welcome"), ("end", "Thanks")):
        deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = title
        deck.save(place(tmp_path, state, "a.pptx"))
    assert audited(tmp_path, "Add a slide titled Thanks.").survivors == ()


@pytest.mark.parametrize(("before", "prompt"), [("=A1*2", "Replace the formula with its result."), (4, "Double A2.")])
def test_a_formula_that_must_go_and_one_that_may_come(tmp_path, before, prompt):
    book = openpyxl.Workbook()
    for state, value in (("seed", before), ("end", 8)):
        book.active["A1"], book.active["A2"] = 4, value
        book.save(place(tmp_path, state, "a.xlsx"))
    report = audited(tmp_path, prompt)
    assert (report.survivors, report.false_fails) == ((), ())


@pytest.mark.parametrize(
    ("case", "lost", "survivor"),
    [("odt-heading-and-bold", "/paragraphs/7/runs", "collateral/formatted"), ("svg-recolour-shape", "", "hollow/item")],
)
def test_a_draft_that_lost_a_check_is_weak(tmp_path, case, lost, survivor):
    prompt = json.loads((CASES / case / "case.json").read_text())["prompt"]
    checks = draft(CASES / case / "seed", CASES / case / "end", prompt=prompt).task["checks"]
    kept = [check for check in checks if check["kind"] == "unchanged" or check.get("pointer", "") != lost]
    report = audit(corpus_task(tmp_path, case, kept))
    assert survivor in {each.id.partition(":")[0] for each in report.survivors}
