import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from reac.emit.verifier import emit_verifiers
from reac.errors import ReacError, Refusal
from reac.grading import grade as grading
from reac.grading.grade import Graded, grade
from reac.validate.loading import load
from tests.cli.running import reac
from tests.grading.stores import (
    DEADLY,
    SEED,
    SOLVED,
    plain_row,
    read_rows,
    verdicts_in,
    write_home,
    write_rollouts,
    write_rows,
    write_task,
)

CASUAL = [{"style": "casual", "prompt": "milk pls"}, {"style": "casual", "prompt": "need milk"}]


@pytest.fixture
def task(tmp_path):
    return write_task(tmp_path / "task")


@pytest.fixture
def rollouts(tmp_path):
    return tmp_path / "rollouts"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results.jsonl"


def test_a_row_is_the_verifiers_result_with_its_labels(task, rollouts, out, tmp_path):
    write_rollouts(rollouts, 2)
    assert grade(task, rollouts, out) == Graded(2, 1, 1, 0, 0, ())
    (tmp_path / "verify.py").write_text(emit_verifiers([load(task).task])[0])
    for row in read_rows(out):
        command = [sys.executable, "-I", "-S", tmp_path / "verify.py", rollouts / row.pop("rollout"), "--json"]
        assert len(row.pop("verifier")) == 16
        labels = {"wording": "add-milk", "style": "base", "row_version": 1}
        assert row == json.loads(subprocess.run(command, capture_output=True).stdout) | labels


def test_any_number_of_jobs_writes_the_same_bytes(task, rollouts, tmp_path):
    wanted = write_rollouts(rollouts, 200)
    steps = []
    grade(task, rollouts, tmp_path / "one", jobs=1)
    grade(task / "task.json", rollouts, tmp_path / "three", jobs=3, progress=lambda *step: steps.append(step))
    assert list(verdicts_in(tmp_path / "one").items()) == list(wanted.items())
    assert (tmp_path / "one").read_bytes() == (tmp_path / "three").read_bytes()
    assert (steps[0], steps[-1]) == ((0, 200), (200, 200))


def test_endings_are_read_and_bad_ones_are_error_rows(task, rollouts, out):
    endings = {
        "bom": ('{"outcome": "stop"}'.encode("utf-8-sig"), False),
        "wide": ('{"outcome": "clarify"}\r\n'.encode("utf-16"), False),
        "auto": (b'{"outcome": "auto", "reply": "STOP: no"}', False),
        "extra": (b'{"reply": "Done.", "model": "m"}', True),
        "torn": (b'{"outcome": ', None),
        "list": (b"[]", None),
        "typo": (b'{"outcome": "acted"}', None),
        "number": (b'{"reply": 3}', None),
    }
    for name, (ending, _) in endings.items():
        write_home(rollouts / name, SOLVED)
        (rollouts / f"{name}.json").write_bytes(ending)
    write_home(rollouts / "fifo", SOLVED)
    os.mkfifo(rollouts / "fifo.json")
    (rollouts / "lost").symlink_to("nowhere")
    (write_home(rollouts / "forged", SOLVED) / "forged.json").write_text('{"outcome": "stop"}')
    assert grade(task, rollouts, out).errors == 6
    others = {"fifo": None, "lost": None, "forged": True}
    assert verdicts_in(out) == {name: verdict for name, (_, verdict) in endings.items()} | others
    assert read_rows(out)[-2]["error"].startswith('typo.json: the outcome is act, clarify, stop or auto, not "acted"')


def test_odd_names_resume(task, rollouts, out):
    names = ["a\nb", "é\u2028", os.fsdecode(b"\xff"), "007", "a.b", "x", "x.json", "n" * 255]
    for name in names:
        write_home(rollouts / name, SOLVED)
    grade(task, rollouts, out)
    assert grade(task, rollouts, out).resumed == len(names)
    assert verdicts_in(out) == dict.fromkeys(names, True)


@pytest.mark.parametrize(
    "mangle",
    [
        lambda data: data[:4],
        lambda data: data[:40],
        lambda data: data[:-30],
        lambda data: data[:-1],
        lambda data: data[:-30] + b"\0" * 50,
        lambda data: b"\xef\xbb\xbf" + b"\r\n".join(data.splitlines()[:3]),
        lambda data: b"".join(data.splitlines(True)[:3]).decode().encode("utf-16"),
    ],
)
def test_a_torn_or_resaved_file_resumes(task, rollouts, out, mangle):
    write_rollouts(rollouts, 6)
    grade(task, rollouts, out)
    whole = out.read_bytes()
    out.write_bytes(mangle(whole))
    assert grade(task, rollouts, out).passed == 2
    assert out.read_bytes() == whole
    assert sorted(os.listdir(out.parent)) == ["results.jsonl", "rollouts", "task"]


def test_a_second_run_grades_new_rollouts_and_errors_only(task, rollouts, out):
    wanted = write_rollouts(rollouts, 4)
    (rollouts / "r00000.json").write_text("{")
    assert grade(task, rollouts, out).errors == 1
    (rollouts / "r00000.json").unlink()
    write_home(rollouts / "new", SOLVED)
    assert grade(task, rollouts, out) == Graded(5, 3, 2, 0, 3, ())
    assert verdicts_in(out) == wanted | {"new": True}


STALLED_RUN = """
import sys
from reac.grading.grade import grade

def stall(done, total):
    if done > 20:
        print(flush=True)
        sys.stdin.read()

grade(*sys.argv[1:], jobs=2, progress=stall)
"""


def test_a_run_shuts_others_out_until_it_is_killed(task, rollouts, out):
    wanted = write_rollouts(rollouts, 300)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", STALLED_RUN, task, rollouts, out], **pipes) as first:
        assert first.stdout.readline() == b"\n"
        with pytest.raises(ReacError, match="another run is writing"):
            grade(task, rollouts, out)
        first.send_signal(signal.SIGKILL)
        # The workers share this pipe, so it ends only when they have.
        assert first.communicate(timeout=60)[1] == b""
    assert 20 < grade(task, rollouts, out).resumed < 300
    assert verdicts_in(out) == wanted


def test_a_changed_task_is_never_mixed_in(task, rollouts, out, tmp_path):
    write_rollouts(rollouts, 3)
    grade(write_task(tmp_path / "other", "other"), rollouts, out)
    grade(task, rollouts, out)
    before = out.read_bytes()
    changed = write_task(
        tmp_path / "changed", checks=[{"kind": "line_count", "file": "todo.txt", "exact": "buy milk", "equals": 1}]
    )
    with pytest.raises(ReacError, match="another verifier.*--replace-changed"):
        grade(changed, rollouts, out)
    assert out.read_bytes() == before
    assert grade(changed, rollouts, out, replace_changed=True).resumed == 0
    kinds = [(row["task"], row["checks"][0]["id"]) for row in read_rows(out)]
    assert kinds == [("other", "milk")] * 3 + [("add-milk", "check-1")] * 3


def test_a_moved_task_has_not_changed(task, rollouts, out, tmp_path):
    write_rollouts(rollouts, 1)
    grade(task, rollouts, out)
    assert grade(shutil.move(task, tmp_path / "moved"), rollouts, out).resumed == 1


def test_rows_of_an_unknown_verifier_are_not_trusted(task, rollouts, out):
    write_rollouts(rollouts, 1)
    with pytest.raises(ReacError, match="another verifier"):
        grade(task, rollouts, write_rows(out, [plain_row("r00000", False)]))


@pytest.mark.parametrize("content", [b"my notes", b'{"name": "x"}', b'{"name": ', b"{\n}\n", b"\x89PNG"])
def test_a_file_of_something_else_is_left_alone(task, rollouts, out, content):
    write_rollouts(rollouts, 1)
    out.write_bytes(content)
    with pytest.raises(ReacError, match="not a (row of )?results"):
        grade(task, rollouts, out, replace_changed=True)
    assert out.read_bytes() == content


def test_only_the_rollout_that_kills_workers_is_an_error(task, rollouts, out, monkeypatch):
    monkeypatch.setattr(grading, "emit_verifiers", lambda tasks: [emit_verifiers(tasks)[0] + DEADLY])
    wanted = write_rollouts(rollouts, 60)
    for marker in ("r00000/kills-once", "r00030/kills-once", "r00045/kills"):
        (rollouts / marker).touch()
    grade(task, rollouts, out, jobs=2)
    assert list(verdicts_in(out).items()) == list((wanted | {"r00045": None}).items())
    assert read_rows(out)[45]["error"] == "the worker that was grading it died: signal 9"


def test_a_verifier_that_cannot_load_stops_the_run(task, rollouts, out, monkeypatch):
    monkeypatch.setattr(grading, "emit_verifiers", lambda tasks: ["import no_such_module"])
    write_rollouts(rollouts, 3)
    with pytest.raises(ReacError, match="could not grade add-milk: ModuleNotFoundError"):
        grade(task, rollouts, out)


def test_a_suite_has_a_folder_for_each_wording(rollouts, out, tmp_path):
    for name, variants in (("a", CASUAL), ("b", []), ("idle", [])):
        write_task(tmp_path / "suite" / name, name, **({"variants": variants} if variants else {}))
    for folder, todo in (("a", SOLVED), ("a--casual", SEED), ("a--casual-2", SOLVED), ("b", SEED), ("typo", SEED)):
        write_home(rollouts / folder / "r1", todo)
    warnings = grade(tmp_path / "suite", rollouts, out).warnings
    assert [(row["task"], row["wording"], row["style"], row["passed"]) for row in read_rows(out)] == [
        ("a", "a", "base", True),
        ("a", "a--casual", "casual", False),
        ("a", "a--casual-2", "casual", True),
        ("b", "b", "base", False),
    ]
    assert [warning.message.split('"')[1] for warning in warnings] == ["typo", "idle"]
    assert grade(tmp_path / "suite" / "a", rollouts, out).resumed == 3
    assert grade(tmp_path / "suite" / "a", rollouts / "a--casual", out) == Graded(1, 0, 1, 0, 1, ())
    with pytest.raises(ReacError, match="no folder .* is named for a task"):
        grade(tmp_path / "suite", rollouts / "a", out)


def test_a_home_may_be_named_like_its_task(task, rollouts, out):
    write_home(rollouts / "add-milk", SOLVED)
    grade(task, rollouts, out)
    assert verdicts_in(out) == {"add-milk": True}


def test_a_refused_task_writes_nothing(rollouts, out, tmp_path):
    write_rollouts(rollouts, 1)
    with pytest.raises(Refusal):
        grade(write_task(tmp_path / "t", checks=[{"kind": "file_present", "file": "todo.txt"}]), rollouts, out)
    assert not out.exists()


def test_the_command(task, rollouts, out):
    write_rollouts(rollouts, 3)
    assert reac("grade", task, rollouts, "-o", out).stdout == f"{out}: 3 rollouts: 1 passed, 2 failed, 0 not graded\n"
    result = reac("grade", task, rollouts, "-o", out, "--json")
    counts = {"rollouts": 3, "passed": 1, "failed": 2, "errors": 0, "resumed": 3, "warnings": []}
    assert (result.exit_code, json.loads(result.stdout)) == (0, counts)
    for words, message in [
        ((rollouts / "none", "-o", out), "is not a folder"),
        ((rollouts / "r00000", "-o", out), "holds no rollouts"),
        ((rollouts, "-o", rollouts), "regular file"),
        ((rollouts, "-o", out, "--jobs", 2, "--scheduler", "unused"), "either --jobs"),
    ]:
        result = reac("grade", task, *words)
        assert result.exit_code == 2
        assert message in result.stderr


def test_rollouts_named_at_the_wrong_level_draw_a_warning(task, rollouts, out, tmp_path):
    write_rollouts(rollouts / "model-a", 2)
    (rollouts / "model-a" / "wiped").mkdir()
    assert grade(task, rollouts / "model-a", out).warnings == ()
    (warning,) = grade(task, rollouts, tmp_path / "other.jsonl").warnings
    assert 'no folder in it holds "todo.txt"' in warning.message


def test_folders_that_tools_leave_are_no_rollouts(task, rollouts, tmp_path):
    write_home(rollouts / "run-1", SOLVED)
    for name in (".git", "__MACOSX", ".ipynb_checkpoints"):
        (rollouts / name).mkdir()
    graded = grade(task, rollouts, tmp_path / "out.jsonl", jobs=1)
    assert (graded.rollouts, graded.passed) == (1, 1)
    (warning,) = graded.warnings
    assert warning.message.endswith('".git", ".ipynb_checkpoints", "__MACOSX"')
