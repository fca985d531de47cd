"""A task that makes a hidden file passes its own audit."""

from pathlib import Path

import pytest

from reac.drafting.mending import audit
from reac.mutants.wrong.files import copy_name
from tests.drafting.scoring import drafted, write_home, wrong_verdicts

SEED = {"Documents/a.txt": "x\n"}
TEXT = "[user]\nname=Ann\n"


@pytest.mark.parametrize(
    ("path", "with_copy"),
    [
        (".config/git/config", "pass"),
        (".local/share/notes/ann.txt", "pass"),
        (".gitconfig", "fail"),
        (".config/autostart/ann.desktop", "fail"),
        (".config/environment.d/ann.conf", "fail"),
    ],
)
def test_a_copy_is_wrong_only_where_it_takes_effect(path: str, with_copy: str, tmp_path: Path) -> None:
    end = SEED | {path: TEXT}
    result = drafted(tmp_path / "task", "Set my name to Ann", seed=SEED, end=end)
    twice = write_home(tmp_path / "twice", end | {copy_name(path): TEXT})
    assert wrong_verdicts(result, tmp_path / "task", {with_copy: twice}) == []
    assert not audit(tmp_path / "task").survivors
