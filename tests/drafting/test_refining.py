"""`pass-*` and `fail-*` folders beside the states refine the draft."""

from pathlib import Path

import pytest

from reac.drafting.refining import VARIES
from reac.errors import Refusal
from tests.drafting.scoring import Home, drafted, write_home, wrong_verdicts


def settings(theme: str = "light", fold: int = 1, width: int = 800, sound: str = "on") -> Home:
    return {".config/a/a.ini": f"[ui]\ntheme={theme}\nfold={fold}\nwindow_width={width}\nsound={sound}\n"}


def unseen(folder: Path, **homes: Home) -> dict[str, Path]:
    return {name: write_home(folder / "unseen" / name, home) for name, home in homes.items()}


def test_what_differs_between_correct_outcomes_is_free(tmp_path: Path) -> None:
    result = drafted(tmp_path, "Use the dark theme.", seed=settings(), end=settings("dark"), pass_1=settings("dark", 2))
    assert [left.pointer for left in result.left_out if left.reason == VARIES] == ["/groups/ui/fold"]
    others = unseen(tmp_path, passes=settings("dark", 3), fails=settings("dark", 2, sound="off"))
    assert wrong_verdicts(result, tmp_path, others) == []


def test_a_wrong_outcome_takes_an_exception_away(tmp_path: Path) -> None:
    wide = settings("dark", width=999)
    result = drafted(tmp_path, "Use the dark theme.", seed=settings(), end=settings("dark"), fail_1=wide)
    assert wrong_verdicts(result, tmp_path, unseen(tmp_path, fails=settings("dark", width=640))) == []


def test_a_wrong_outcome_shows_that_order_matters(tmp_path: Path) -> None:
    result = drafted(
        tmp_path, "Add c.", seed={"a.txt": "a\nb\n"}, end={"a.txt": "a\nb\nc\n"}, fail_1={"a.txt": "c\na\nb\n"}
    )
    assert wrong_verdicts(result, tmp_path, unseen(tmp_path, fails={"a.txt": "a\nc\nb\n"})) == []


def test_another_right_answer_becomes_an_alternative(tmp_path: Path) -> None:
    result = drafted(tmp_path, "Use a dark theme.", seed=settings(), end=settings("dark"), pass_1=settings("night"))
    assert [check["kind"] for check in result.task["checks"]] == ["any_of"]
    assert wrong_verdicts(result, tmp_path, unseen(tmp_path, fails=settings("pink"))) == []


def test_labels_that_contradict_are_refused(tmp_path: Path) -> None:
    with pytest.raises(Refusal, match="fail-1"):
        drafted(tmp_path, "Use the dark theme.", seed=settings(), end=settings("dark"), fail_1=settings("dark"))
