"""Tasks written from each case's prompt, against the states that real applications saved."""

import json
from pathlib import Path

import pytest

from reac.validate.loading import load
from tests.support import graded, snapshot, verifier_of

HERE = Path(__file__).parent


@pytest.mark.parametrize("task", sorted((HERE / "tasks").glob("*.json")), ids=lambda path: path.stem)
def test_both_evaluators_give_the_labelled_verdict_on_every_state(task):
    case = HERE / "cases" / task.stem
    before = snapshot(case)
    loaded = load(task, seed=case / "seed", end=case / "end")
    verifier = verifier_of(loaded)
    states = json.loads((case / "case.json").read_text())["states"]
    passed = {state: graded(loaded, case / state, verifier)["passed"] for state in states}
    assert passed == {state: state == "end" or state.startswith("pass") for state in states}
    assert len(passed) == 7
    assert snapshot(case) == before
