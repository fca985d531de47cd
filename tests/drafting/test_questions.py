"""Close calls are questions, and answers settle them."""

import json

import pytest

from reac.drafting.drafting import draft
from reac.errors import ReacError
from tests.drafting.scoring import drafted, write_home, wrong_verdicts

PAD = ".config/pad/pad.conf"


def pad(wrap, **more):
    keys = {"word_wrap": wrap, "level": "info", "snap": "on", **more}
    return {PAD: "[view]\n" + "".join(f"{key}={value}\n" for key, value in keys.items())}


def passes(result, folder, home):
    (folder / "task.json").unlink(missing_ok=True)
    other = write_home(folder / f"other-{len(list(folder.iterdir()))}", home)
    return wrong_verdicts(result, folder, {"pass": other}) == []


def test_an_edit_that_the_prompt_does_not_name_is_required_and_asked_about(tmp_path):
    result = drafted(tmp_path, "Turn on word wrap.", seed=pad("no"), end=pad("yes", level="debug", snap="off"))
    (question,) = result.questions
    assert (question.chosen, [option.id for option in question.options]) == ("exact", ["exact", "either"])
    assert not passes(result, tmp_path, pad("yes"))

    settled = draft(tmp_path / "seed", tmp_path / "end", prompt="Turn on word wrap.", answers={question.id: "either"})
    assert (settled.questions, settled.task["answers"]) == ((), {question.id: "either"})
    verdicts = [passes(settled, tmp_path, home) for home in (pad("yes"), pad("yes", level="x"), pad("no", snap="off"))]
    assert verdicts == [True, False, False]


def test_what_is_left_out_on_a_guess_is_asked_about(tmp_path):
    def home(status, *calls):
        return {"db.json": json.dumps({"status": status, "calls": [{"tool": tool} for tool in calls]})}

    result = drafted(tmp_path, "Freeze the card.", seed=home("active"), end=home("frozen", "freeze"))
    assert [(question.id, question.chosen) for question in result.questions] == [("bookkeeping", "free")]


@pytest.mark.parametrize(
    ("prompt", "may_be_first", "is_asked"),
    [
        ("Add milk to my list.", True, False),
        ("Add milk to my list, following all the other entries.", False, False),
        ('Add "last orders" and milk to first.txt.', True, False),
        ("Füge Milch als letzte Zeile zu meiner Liste hinzu.", False, True),
        ("在列表末尾添加 milk", False, True),
        (None, False, True),
    ],
)
def test_a_prompt_that_cannot_be_read_gives_the_safe_reading_and_a_question(prompt, may_be_first, is_asked, tmp_path):
    result = drafted(tmp_path, prompt, seed={"a.txt": "tea\n"}, end={"a.txt": "tea\nmilk\n"})
    result.task["prompt"] = "Add milk."
    assert passes(result, tmp_path, {"a.txt": "milk\ntea\n"}) == may_be_first
    assert ("place-of-new-lines" in [question.id for question in result.questions]) == is_asked


def test_a_labelled_state_settles_a_question(tmp_path):
    homes = {"seed": pad("no"), "end": pad("yes", level="debug"), "fail_1": pad("yes")}
    assert drafted(tmp_path, "Turn on word wrap.", **homes).questions == ()


@pytest.mark.parametrize(
    ("answers", "message"), [({"x": "y"}, "no question x"), ({"side-effects": "y"}, "exact, either")]
)
def test_an_answer_to_no_question_is_an_error(answers, message, tmp_path):
    drafted(tmp_path, "Turn on word wrap.", seed=pad("no"), end=pad("yes", level="debug"))
    with pytest.raises(ReacError, match=message):
        draft(tmp_path / "seed", tmp_path / "end", prompt="Turn on word wrap.", answers=answers)
