import dataclasses
import os
import subprocess
import sys
from pathlib import Path

import pytest

from reac.reviewing.grouping import Group
from tests.grading.stores import SEED, SOLVED, write_home, write_task
from tests.support import ROOT
from tests.test_docs import blocks


@pytest.fixture
def run(tmp_path):
    def run(page):
        """What the page's examples print."""
        environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        commands = {"sh": ["bash", "-ec"], "python": [sys.executable, "-c"]}
        return "".join(
            subprocess.check_output([*commands[language], code], cwd=tmp_path, env=environment, text=True)
            for language, code in blocks(page, "sh|python")
        )

    return run


def test_the_review_prints_what_its_page_shows(run, tmp_path):
    task = write_task(tmp_path / "add-milk")
    capital = "eggs\nBuy milk\n"
    for number, todo in enumerate([SOLVED, capital, "buy milk\n", SOLVED, capital, SEED], 1):
        write_home(tmp_path / f"rollouts/run-{number}", todo)
    [(_, shown)] = blocks("docs/review.md", "text")
    assert run("docs/review.md").startswith(shown)
    assert (task / "pass-run-2").is_dir() and (task / "fail-run-3").is_dir()
    assert all(f"`{field.name}`" in (ROOT / "docs/review.md").read_text() for field in dataclasses.fields(Group))


def test_the_snapshots_are_taken(run, tmp_path):
    write_home(tmp_path / "home", SEED)
    run("docs/snapshot.md")
    assert [(tmp_path / "add-milk" / name / "todo.txt").read_text() for name in ("seed", "end")] == [SEED, SOLVED]
