"""A path that cannot be used gives its cause and a fix."""

import errno
import shlex

import pytest

from tests.cli.running import reac
from tests.support import write_files, write_task


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_task(tmp_path / "task", [{"kind": "file_present", "file": "b"}], {"seed": {"a": ""}, "end": {"b": ""}})
    row = '{"task": "t", "rollout": "r", "passed": true, "score": 1, "checks": []}\n'
    write_files(tmp_path, {"results.jsonl": row, "file": ""})
    (tmp_path / "loop").symlink_to("loop")
    return lambda line: reac(*shlex.split(line))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("check task ''", "it is empty"),
        ("snapshot '' copy", "it is empty"),
        ("draft loop task/end", "leads to itself"),
        ("draft task/seed task/end -o loop", "leads to itself"),
        ("snapshot task/seed file/copy", "a folder is needed there"),
        ("report results.jsonl -o task/task.json", "would overwrite task/task.json"),
    ],
)
def test_it_is_refused(line, said, run):
    result = run(line)
    assert result.exit_code == 2
    assert said in result.output


def test_a_closed_folder_is_named_and_not_the_scratch_folder_in_it(run, monkeypatch):
    def refuse(path, data):
        raise OSError(errno.EACCES, "Permission denied", "closed/.reac-abc/draft")

    monkeypatch.setattr("reac.grading.page.write_atomically", refuse)
    assert "closed: Permission denied; change" in run("report results.jsonl -o closed/page.html").output


def test_an_interrupted_check_is_not_a_failed_one(run, monkeypatch):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr("reac.validate.loading.load", interrupt)
    assert run("check task task/end").exit_code == 130


@pytest.mark.parametrize(
    ("data", "said"), [(b"{", "not valid JSON"), (b'"\xe9"', "not UTF-8"), (b"[" * 99999, "deep")], ids=range(3)
)
def test_a_damaged_file_beside_a_rollout_is_named(data, said, run, tmp_path):
    write_files(tmp_path / "home", {"b": ""})
    (tmp_path / "home.json").write_bytes(data)
    output = run("label task home pass").output
    assert "home.json" in output and said in output
