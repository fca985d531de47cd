"""`idle-*`, `pass-*` and `fail-*` folders beside the states refine the draft."""

import json

import pytest

from reac.drafting.learning import VARIES
from reac.drafting.propose.values import generalised
from reac.errors import Refusal
from tests.drafting.scoring import drafted, write_home, wrong_verdicts

DARK = "Use the dark theme."
TODO = {"todo.txt": "tea\n", "thesis.txt": "Chapter 1\n"}
MILK = TODO | {"todo.txt": "tea\nbuy milk\n"}


def settings(theme="light", fold=1, width=800, sound="on"):
    return {".config/a/a.ini": f"[ui]\ntheme={theme}\nfold={fold}\nwindow_width={width}\nsound={sound}\n"}


def assert_right(result, folder, **homes):
    states = {name: write_home(folder / "unseen" / name, home) for name, home in homes.items()}
    assert wrong_verdicts(result, folder, states) == [], result.text


def test_a_setting_that_differs_between_correct_states_is_free(tmp_path):
    result = drafted(tmp_path, DARK, seed=settings(), end=settings("dark"), pass_1=settings("dark", 2))
    assert [left.pointer for left in result.left_out if left.reason == VARIES] == ["/groups/ui/fold"]
    assert_right(result, tmp_path, passes=settings("dark", 3), fails=settings("dark", 2, sound="off"))


def test_what_an_idle_run_changes_is_noise_with_no_question(tmp_path):
    def home(theme, run):
        return settings(theme, fold=run) | {".config/a/blob": bytes([0, run]), f".config/a/db/x/{run}.seg": "s"}

    result = drafted(tmp_path, DARK, seed=home("light", 1), end=home("dark", 2), idle_1=home("light", 3))
    assert result.questions == ()
    assert_right(result, tmp_path, passes=home("dark", 4), fails=home("dark", 4) | settings("dark", sound="off"))


def test_a_wrong_state_takes_an_exception_away(tmp_path):
    result = drafted(tmp_path, DARK, seed=settings(), end=settings("dark"), fail_1=settings("dark", width=999))
    assert_right(result, tmp_path, fails=settings("dark", width=640))


def test_a_wrong_state_shows_that_order_matters(tmp_path):
    homes = {"seed": "a\nb\n", "end": "a\nb\nc\n", "fail_1": "c\na\nb\n"}
    result = drafted(tmp_path, "Add c.", **{name: {"a.txt": text} for name, text in homes.items()})
    assert_right(result, tmp_path, fails={"a.txt": "a\nc\nb\n"})


def test_another_right_answer_does_not_free_the_answer(tmp_path):
    result = drafted(tmp_path, "Use a dark theme.", seed=settings(), end=settings("dark"), pass_1=settings("night"))
    assert_right(result, tmp_path, passes=settings("night", width=3), fails=settings("pink"))


def test_many_wordings_become_a_matcher(tmp_path):
    def worded(line):
        return TODO | {"todo.txt": f"tea\n{line}\n"}

    others = {f"pass_{note}": worded(f"buy milk ({note})") for note in ("today", "oat", "cheap")}
    result = drafted(tmp_path, "Add buy milk to my list.", seed=TODO, end=MILK, **others)
    assert_right(result, tmp_path, passes=worded("buy milk soon"), fails=worded("buy jam (oat)"))


def test_a_file_that_may_be_absent_may_not_be_overwritten(tmp_path):
    result = drafted(tmp_path, "Add buy milk.", seed=TODO, end=MILK, pass_1={"todo.txt": MILK["todo.txt"]})
    assert_right(result, tmp_path, fails=MILK | {"thesis.txt": "junk\n"})


def test_the_users_own_value_takes_only_what_was_seen(tmp_path):
    def home(done, owner):
        return {"jobs.json": json.dumps({"done": done, "owner": owner})}

    result = drafted(tmp_path, "Mark it done.", seed=home(False, "Ann"), end=home(True, "Ann"), pass_1=home(True, "Bo"))
    assert_right(result, tmp_path, fails=home(True, "Cy"))


def test_an_outcome_that_no_reading_takes_in_is_listed_whole(tmp_path):
    homes = {"seed": "{}", "end": '{"a": 1}', "pass_1": '{"b": [2]}'}
    result = drafted(tmp_path, "Fill it in.", **{name: {"a.json": text} for name, text in homes.items()})
    assert "must stay beside them" in result.warnings[0]
    assert_right(result, tmp_path, fails={"a.json": '{"b": [3]}'})


def test_labels_that_contradict_are_refused(tmp_path):
    with pytest.raises(Refusal, match="fail-1"):
        drafted(tmp_path, DARK, seed=settings(), end=settings("dark"), fail_1=settings("dark"))


@pytest.mark.parametrize(
    ("values", "matcher"),
    [
        ([0.3, 0.1 + 0.2], {"equals": 0.3, "relative_tolerance": 1e-09}),
        ([12, 14], {"one_of": [12, 14]}),
        ([12, 14, 13], {"at_least": 12, "at_most": 14}),
        (["Total", "total "], {"equals": "Total", "ignore_case": True, "normalize_whitespace": True}),
        (["Sum: 42", "It is 42", "42 in all"], {"all_of": [{"has_words": "42"}]}),
        (["red", "green", "blue"], {"one_of": ["red", "green", "blue"]}),
    ],
)
def test_generalising(values, matcher):
    assert generalised(values) == matcher
