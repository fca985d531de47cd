import json

import pytest

from reac.errors import ReacError
from reac.grading.flips import Comparison, Flip
from reac.grading.report import report
from tests.cli.running import reac
from tests.grading.stores import plain_row, write_rows

ERROR = {"task": "add-milk", "rollout": "lost", "error": "the home is not a folder"}
ROWS = [
    *(plain_row(f"r{n}", n < 3) for n in range(4)),
    *(plain_row(f"r{n}", False, style="casual", score=0.5) for n in range(4)),
    plain_row("r0", False, "other"),
    ERROR,
]


@pytest.fixture
def results(tmp_path):
    return write_rows(tmp_path / "results.jsonl", ROWS)


def test_rates_leave_errors_out(results):
    found = report(results)
    (summary,) = found.files
    milk = summary.by_task["add-milk"]
    assert (milk.graded, milk.passed, milk.errors, milk.solve_rate, milk.mean_score) == (8, 3, 1, 3 / 8, 5 / 8)
    assert (milk.pass_at_k, milk.pass_all_k) == pytest.approx((1 / 2, 1 / 8))
    assert {style: rates.solve_rate for style, rates in summary.by_style.items()} == {"base": 3 / 5, "casual": 0}
    assert (summary.overall.prompts, summary.overall.prompts_with_k) == (3, 2)
    assert [(c.task, c.failed, c.graded, c.reasons) for c in summary.failing_checks] == [
        ("add-milk", 5, 8, {"missing": 5}),
        ("other", 1, 1, {"missing": 1}),
    ]
    assert [example.rollout for example in summary.failing_checks[0].examples] == ["r3"]
    assert [example.description for example in summary.error_examples] == [ERROR["error"]]
    assert found.comparison is None and not found.warnings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_resaved_file_gives_the_same_report(results, encoding):
    wanted = report(results)
    results.write_bytes(results.read_text().replace("\n", "\r\n\r\n").rstrip().encode(encoding))
    assert report(results) == wanted


def test_errors_alone_give_no_rate(tmp_path):
    results = write_rows(tmp_path / "errors.jsonl", [ERROR])
    assert report(results, tmp_path / "page.html").files[0].overall.solve_rate is None
    assert "0/0" in reac("report", results).stdout


def test_two_files_are_compared_and_not_pooled(results, tmp_path):
    labels = {"wording": "add-milk", "style": "base"}
    rows = [plain_row(name, name != "r0", **labels) for name in ("r0", "r1", "r3", "lost")]
    paths = [results, write_rows(tmp_path / "new.jsonl", rows)]
    flips = Flip("add-milk", "add-milk", "r0", False, ("milk",)), Flip("add-milk", "add-milk", "r3", True, ("milk",))
    assert report(paths).comparison == Comparison(3, 1, 1, 6, 1, flips)
    assert report(paths, max_flips=1).comparison == Comparison(3, 1, 1, 6, 1, flips[:1])
    assert [summary.overall.graded for summary in report(paths).files] == [9, 4]
    assert "now fails   add-milk/r0: milk" in reac("report", *paths).stdout


def test_what_would_skew_a_rate_is_warned_of(tmp_path):
    results = write_rows(tmp_path / "r.jsonl", [plain_row("r0", True, verifier=digest) for digest in "ab"])
    results.write_text(results.read_text() + '{"task": "add')
    mixed, repeated, torn = (warning.message for warning in report(results).warnings)
    assert "2 different verifiers" in mixed
    assert "repeat" in repeated
    assert "cut short" in torn


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{oops", ":2: .*not JSON"),
        ("[" * 100_000, ":2: .*not JSON"),
        ("[]", ":2: .*not a JSON object"),
        (json.dumps(plain_row("r", True) | {"passed": "false"}), '"passed" must be true or false'),
        (json.dumps(plain_row("r", True, score=float("nan"))), '"score" must be from 0 to 1'),
        (json.dumps(plain_row("r", True, checks=[{"id": "a"}])), "each check needs"),
        (json.dumps(plain_row("r", True, row_version=2)), "upgrade reac"),
    ],
    ids=range(7),
)
def test_a_bad_row_is_named(results, line, message):
    results.write_text(f"{json.dumps(ROWS[0])}\n{line}\n")
    with pytest.raises(ReacError, match=message):
        report(results)


def test_the_command(results, tmp_path):
    table = [line.split() for line in reac("report", results).stdout.splitlines()]
    assert ["add-milk", "3/8", "37.5%", "13.7-69.4%", "50.0%", "12.5%", "0.625", "1"] in table
    printed = json.loads(reac("report", results, "--json", "-k", 1, "-o", tmp_path / "new/page.html").stdout)
    assert printed["files"][0]["by_task"]["other"]["pass_at_k"] == 0
    assert (tmp_path / "new/page.html").read_text().startswith("<!doctype html>")
    (tmp_path / "empty").touch()
    for words, message in [
        ([tmp_path / "none"], "No such file"),
        ([tmp_path / "empty"], "holds no results"),
        ([results, "-o", results], "would overwrite"),
        ([results, "-o", tmp_path], "regular file"),
    ]:
        result = reac("report", *words)
        assert result.exit_code == 2
        assert message in result.stderr


def test_text_cannot_drive_the_terminal(tmp_path):
    results = write_rows(tmp_path / "r.jsonl", [plain_row("\x1b[2J\udcff", False, "[/bold]:smile:")])
    shown = reac("report", results, "-o", tmp_path / "page.html").stdout
    assert r"[/bold]:smile:/\x1b[2J\udcff" in shown and "\x1b" not in shown
