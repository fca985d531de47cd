"""What a plan keeps of task.json, and how it is applied."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reac
from reac.refining.planning import apply, open_questions, plan_refinement
from reac.refining.splicing import with_value
from reac.task.origin import Origin
from tests.refining.tasks import NOTE, Labelled, value_task

AUTHORED = """{"name":"task",   "prompt": "Caf\\u00e9",
\t"scoring": "weighted",
\t"checks": [
\t\t{"kind" : "value_equals", "weight": 2.50, "file": "Documents/data.json", "pointer": "/value", "value": "Ann"},

\t\t{"kind":"unchanged","file":"Documents/other.txt"}
\t]
}"""
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 2) | st.text('a,"\n', max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "b,", "id"]), inner),
    max_leaves=8,
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_other_byte_is_kept(tmp_path, encoding):
    task = value_task(tmp_path, "Ann")
    text = AUTHORED.replace("\n", "\r\n")
    task.path.write_bytes(text.encode(encoding))
    task.label("pass-1", {"kept": 1, "value": "ann"})
    task.refine()
    text = text.replace("value_equals", "value_matches")
    text = text.replace('"value": "Ann"', '"match": { "equals": "Ann", "ignore_case": true }')
    assert task.path.read_bytes() == text.encode(encoding)


@given(VALUES, VALUES, st.sampled_from([None, 2, "\t"]))
def test_any_value_can_be_spliced_over_any_other(old, new, indent):
    origin = Origin(Path("task.json"), json.dumps({"a": old}, indent=indent).encode())
    spliced = json.loads(with_value(origin, {"a": old}, {"a": new}).text)
    assert json.dumps(spliced, sort_keys=True) == json.dumps({"a": new}, sort_keys=True)


def test_a_plan_is_not_applied_over_another_edit(tmp_path):
    task = value_task(tmp_path, "Ann")
    task.label("pass-1", {"kept": 1, "value": "ann"})
    plan = plan_refinement(task.folder)
    task.path.write_text(task.path.read_text() + "\n")
    with pytest.raises(reac.ReacError, match="changed while reac was working"):
        apply(plan)
    assert task.checks[0]["kind"] == "value_equals"


def test_an_answer_changes_only_the_check_that_it_is_about(tmp_path):
    checks = [{"kind": "file_present", "file": NOTE}]
    task = Labelled(tmp_path, NOTE, checks, None, "The total is 125 euros.\n", prompt=f"Put the total in {NOTE}.")
    assert not open_questions(task.folder)
    (question,) = task.draft().questions
    own = {"id": "mine", "kind": "file_absent", "file": "Documents/stray.txt"}
    task.path.write_text(json.dumps(task.written | {"checks": [*task.checks, own]}))
    assert list(open_questions(task.folder)) == [question]

    plan = task.refine(answers={question.id: "number-in-words"})
    assert not plan.questions
    assert task.written["answers"] == {question.id: "number-in-words"}
    assert own in task.checks
    assert task.passes("It comes to 125.\n")
    assert not task.passes("It comes to 126.\n")
