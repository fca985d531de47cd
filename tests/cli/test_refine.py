"""`reac refine`."""

import json
import re

import pytest

from tests.cli.running import reac
from tests.support import ROOT, write_files

TASK = """{
  "version": 2,
  "name": "rename",
  "prompt": "Call the playlist road trip.",
  "checks": [
    { "id": "title", "kind": "value_equals", "file": "playlist.json", "pointer": "/title", "value": "Road trip" },
    { "id": "rest", "kind": "unchanged", "file": "playlist.json", "except": ["/title"] }
  ]
}
"""


def label(folder, name, title):
    write_files(folder / name, {"playlist.json": {"title": title, "songs": 12}})


@pytest.fixture
def task(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = write_files(tmp_path / "rename", {"task.json": TASK})
    for name, title in (("seed", "Untitled"), ("end", "Road trip"), ("pass-run-7", "road trip")):
        label(folder, name, title)
    return folder


def refine(*flags):
    return reac("refine", "rename", *flags)


def test_the_manual_shows_what_it_prints(task):
    shown = re.search(r"\$ reac refine rename\n(.*?)```", (ROOT / "docs/refine.md").read_text(), re.DOTALL)
    assert refine().stdout == shown[1]
    assert "nothing to change" in refine().stdout


def test_a_dry_run_writes_nothing(task):
    printed = json.loads(refine("--dry-run", "--json").stdout)
    assert (printed["changed"], printed["written"], printed["mended"]) == (True, False, ["pass-run-7"])
    assert (task / "task.json").read_text() == TASK
    assert json.loads(refine("--json").stdout)["written"]
    assert json.loads((task / "task.json").read_text()) == printed["task"]


def test_a_refusal_names_the_label(task):
    label(task, "fail-run-9", "Road trip")
    result = refine("--json")
    assert result.exit_code == 1
    assert [each["file"] for each in json.loads(result.stdout)["diagnostics"]] == ["rename/fail-run-9"]
    assert (task / "task.json").read_text() == TASK


def test_what_an_agent_wrote_cannot_drive_the_terminal(task):
    label(task, "pass-run-8", "Road \x1b[2J\x9b trip")
    result = refine()
    assert result.exit_code == 0
    assert not {"\x1b", "\x9b"} & set(result.output)
