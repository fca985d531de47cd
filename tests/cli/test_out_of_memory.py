"""Running out of memory is an error like any other."""

import errno
import json

import pytest
from click.testing import CliRunner

from reac.cli import main
from reac.states.state import State

SYMPTOMS = [
    MemoryError(),
    OSError(errno.ENOMEM, "Cannot allocate memory"),
    SystemError("error return without exception set"),
    ImportError("libpng.so: failed to map segment from shared object"),
]


def shown_with(error, monkeypatch, tmp_path):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr(State, "__init__", fail)
    (tmp_path / "a.txt").write_text("a")
    return CliRunner().invoke(main, ["show", str(tmp_path / "a.txt"), "--json"])


@pytest.mark.parametrize("error", SYMPTOMS, ids=lambda error: type(error).__name__)
def test_running_out_names_the_cause_and_a_fix(error, monkeypatch, tmp_path):
    result = shown_with(error, monkeypatch, tmp_path)
    assert result.exit_code == 2
    assert result.stderr.startswith("reac: error: out of memory")
    assert "more memory" in json.loads(result.stdout)["error"]


def test_another_fault_is_not_blamed_on_memory(monkeypatch, tmp_path):
    error = SystemError("bad argument to internal function")
    assert shown_with(error, monkeypatch, tmp_path).exception is error
