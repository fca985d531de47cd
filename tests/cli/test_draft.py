"""`reac draft`."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from reac.cli import main
from tests.cli.running import reac
from tests.support import ROOT, write_files

PAD = ".config/pad/pad.conf"
PROMPT = "Turn on word wrap in Pad."


@pytest.fixture(autouse=True)
def states(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path / "seed", {PAD: "[view]\nword_wrap=false\n[window]\nwidth=640\n"})
    write_files(tmp_path / "end", {PAD: "[view]\nword_wrap=true\n[window]\nwidth=912\n"})


def test_the_manual_shows_what_it_prints() -> None:
    manual = (ROOT / "docs/draft.md").read_text(encoding="utf-8")
    shown = re.search(r"\$ reac draft .*?\n(.*?)```", manual, re.DOTALL)
    assert shown
    assert reac("draft", "seed", "end", "--name", "word-wrap", "--prompt", PROMPT, "-o", "task.json").stdout == shown[1]
    assert reac("compile", "task.json", "--target", "verifier").exit_code == 0


def test_compile_refuses_the_placeholder_prompt() -> None:
    assert reac("draft", "seed", "end", "-o", "task.json").exit_code == 0
    refused = reac("compile", "task.json", "--target", "verifier")
    assert refused.exit_code == 1
    assert "prompt" in refused.stderr


def test_another_task_is_replaced_only_by_force() -> None:
    Path("task.json").write_text("mine")
    refused = reac("draft", "seed", "end", "-o", "task.json")
    assert refused.exit_code == 2
    assert "--force" in refused.stderr
    assert Path("task.json").read_text() == "mine"
    assert reac("draft", "seed", "end", "-o", "task.json", "--force").exit_code == 0
    assert reac("draft", "seed", "end", "-o", "task.json").exit_code == 0
    assert Path("task.json").read_text() == reac("draft", "seed", "end", "-o", "-").stdout


def test_a_task_written_elsewhere_is_told_its_states() -> None:
    result = reac("draft", "seed", "end", "--prompt", PROMPT, "-o", "tasks/a/task.json")
    assert "reac audit tasks/a/task.json --seed seed --end end" in result.stdout
    assert reac("compile", "tasks/a/task.json", "--seed", "seed", "--end", "end", "--target", "verifier").exit_code == 0


def test_json_has_line_counts_and_cut_views() -> None:
    Path("seed/a.txt").write_text("x\n" * 300 + "old\n")
    Path("end/a.txt").write_text("x\n" * 301 + "new\n")
    text = json.loads(reac("draft", "seed", "end", "--json").stdout)["files"][1]
    assert (text["role"], text["final"]["view_cut"], len(text["final"]["view"]["lines"])) == ("document", True, 200)
    assert (text["change"]["kind"], text["change"]["added"], text["change"]["removed"]) == ("lines", ["new"], ["old"])
    assert text["change"]["line_counts"] == [{"line": "x", "baseline": 300, "final": 301}]


def test_a_file_with_no_view_is_checked_by_its_bytes_with_a_warning() -> None:
    Path("end/a.png").write_bytes(b"\0png")
    result = reac("draft", "seed", "end", "-o", "-")
    assert "file_hash" in [check["kind"] for check in json.loads(result.stdout)["checks"]]
    assert "a.png is checked byte for byte" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("seed", 2, "SEED and END"),
        ("seed end --capture end", 2, "SEED and END"),
        ("seed missing", 2, "no such folder"),
        ("seed end --name Smoke", 2, "cannot name a task"),
        ("seed end --prompt=", 2, "says nothing"),
        ("seed end -o end/task.json", 2, "inside a state"),
        ("seed end -o .", 2, "is a folder"),
        ("seed end --only nowhere", 2, "neither state holds it"),
        ("seed end --only ../seed", 2, "neither state holds it"),
        ("seed end --answer yes", 2, "ID=OPTION"),
        ("seed end --answer a=b", 2, "no question a"),
        ("seed seed", 1, "nothing to check"),
    ],
)
def test_bad_input(arguments: str, status: int, message: str) -> None:
    result = reac("draft", *arguments.split())
    assert result.exit_code == status, result.stderr
    assert message in result.stderr


def task() -> dict:
    return json.loads(Path("task.json").read_text())


def test_an_answer_replaces_an_unedited_draft_and_is_kept_with_the_name_and_prompt() -> None:
    reac("draft", "seed", "end", "--name", "wrap", "--prompt", PROMPT, "-o", "task.json")
    answered = reac("draft", "seed", "end", "--answer", "bookkeeping=exact", "-o", "task.json", "--json")
    assert (answered.exit_code, json.loads(answered.stdout)["questions"]) == (0, [])
    assert (task()["name"], task()["prompt"], task()["answers"]) == ("wrap", PROMPT, {"bookkeeping": "exact"})
    assert reac("draft", "seed", "end", "-o", "-").stdout == Path("task.json").read_text()

    Path("task.json").write_text(json.dumps(task()))
    refused = reac("draft", "seed", "end", "--answer", "bookkeeping=free", "-o", "task.json")
    assert refused.exit_code == 2
    assert "--force" in refused.stderr


def test_questions_are_asked_in_the_terminal() -> None:
    arguments = ["draft", "seed", "end", "--prompt", PROMPT, "--ask", "-o", "task.json"]
    result = CliRunner().invoke(main, arguments, input="what\nexact\n", catch_exceptions=False)
    assert "* free: noise" in result.stderr
    assert task()["answers"] == {"bookkeeping": "exact"}


def test_only_narrows_the_task() -> None:
    Path("end/stray.txt").write_text("x\n")
    assert reac("draft", "seed", "end", "--prompt", PROMPT, "--only", ".config/pad/", "-o", "task.json").exit_code == 0
    assert task()["owned_paths"] == [".config/pad"]
    assert "stray" not in Path("task.json").read_text()
