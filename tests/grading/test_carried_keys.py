import json

from reac import grade, report
from tests.cli.running import reac
from tests.grading.stores import SEED, plain_row, read_rows, write_home, write_rows, write_task


def test_the_other_keys_go_into_the_row_and_never_replace_its_own(tmp_path):
    write_home(tmp_path / "rollouts/a", SEED)
    (tmp_path / "rollouts/a.json").write_text(
        '{"reply": "Hi", "model": "m", "usage": {"loss": NaN}, "passed": true, "score": 1, "error": "x", "task": "t"}'
    )
    grade(write_task(tmp_path / "task"), tmp_path / "rollouts", tmp_path / "results.jsonl", jobs=1)
    [row] = read_rows(tmp_path / "results.jsonl")
    assert (row["model"], row["usage"], row["row_version"]) == ("m", {"loss": None}, 1)
    assert (row["passed"], row["score"], row["task"]) == (False, 0, "add-milk")
    assert not {"error", "reply"} & set(row)


def test_a_report_groups_by_a_key(tmp_path):
    rows = [plain_row(f"a{n}", n < 1, step=1000) for n in range(4)]
    rows += [plain_row(f"b{n}", n < 3, step=900) for n in range(4)]
    rows += [plain_row("c", True), plain_row("d", True, step="<b>[red]")]
    results = write_rows(tmp_path / "results.jsonl", rows)
    by_step = json.loads(reac("report", results, "--by", "step", "--json").stdout)["files"][0]["by_key"]
    assert [(step, rates["solve_rate"]) for step, rates in by_step.items()] == [
        ("900", 0.75),
        ("1000", 0.25),
        ("<b>[red]", 1),
        ("(none)", 1),
    ]
    assert by_step["1000"]["pass_at_k"] == 0.75
    assert "<b>[red]" in reac("report", results, "--by", "step", "-o", tmp_path / "page.html").stdout
    assert "&lt;b&gt;[red]" in (tmp_path / "page.html").read_text()
    assert 'no row has "model"' in report(results, by="model").warnings[0].message
