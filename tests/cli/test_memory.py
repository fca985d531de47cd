"""Memory: running out of it is an error like any other, and what did not change costs little."""

import errno
import json
import tracemalloc

import pytest
from click.testing import CliRunner

from reac.cli import main
from reac.reference.diff import differences
from reac.states.state import State
from reac.task.model import Rule
from reac.task.pointers import parse_pointer

SYMPTOMS = [
    MemoryError(),
    OSError(errno.ENOMEM, "Cannot allocate memory"),
    SystemError("error return without exception set"),
    ImportError("libpng.so: failed to map segment from shared object"),
]


def checked_with(error, monkeypatch, tmp_path):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr(State, "__init__", fail)
    (tmp_path / "a.txt").write_text("a")
    return CliRunner().invoke(main, ["show", str(tmp_path / "a.txt"), "--json"])


def peak_of(run):
    tracemalloc.start()
    try:
        return run(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("error", SYMPTOMS, ids=lambda error: type(error).__name__)
def test_running_out_names_the_cause_and_a_fix(error, monkeypatch, tmp_path):
    result = checked_with(error, monkeypatch, tmp_path)
    assert result.exit_code == 2
    assert result.stderr.startswith("reac: error: out of memory")
    assert "more memory" in json.loads(result.stdout)["error"]


def test_another_fault_is_not_blamed_on_memory(monkeypatch, tmp_path):
    error = SystemError("bad argument to internal function")
    assert checked_with(error, monkeypatch, tmp_path).exception is error


@pytest.mark.parametrize(("name", "version"), [("film.mp4", 1), ("disk.iso", 2)])
def test_a_large_file_that_can_have_no_view_is_not_read(name, version, tmp_path):
    with open(tmp_path / name, "wb") as file:
        file.truncate(100 << 20)
    formats, peak = peak_of(lambda: State(tmp_path).formats(name, version))
    assert formats == {}
    assert peak < 10 << 20


def test_rows_that_pair_are_not_held_again():
    rows, size = peak_of(lambda: [{"id": n, "name": f"item {n}", "qty": n % 20} for n in range(3000)])
    edited = [*rows[:5], *rows[6:]]
    rules = [Rule("unordered", ("unordered", 0), pointer=parse_pointer("/rows"))]
    found, peak = peak_of(lambda: list(differences({"rows": rows}, {"rows": edited}, rules)))
    assert [(each.kind, each.old_path) for each in found] == [("removed", ("rows", 5))]
    assert peak < 3 * size
