"""Drafting a task from the home before and after the work."""

from pathlib import Path

from reac.changes.files import diff_states
from reac.drafting.choices import Json
from reac.drafting.example import Example
from reac.drafting.request import Request
from reac.drafting.trials import Trials
from reac.drafting.weighing import Weighed, weigh_example
from reac.states.task_states import States


def weighed_draft(folder: Path, states: States, head: Json, prompt: str | None) -> tuple[Json, Weighed]:
    assert states.seed and states.end
    head = {"version": 2, **head}
    example = Example(states.seed, states.end, states, diff_states(states.seed, states.end, states.owned_paths))
    trials = Trials(folder, states, head)
    weighed = weigh_example(example, Request(prompt), trials, {}, {})
    checks = weighed.selection.checks()
    trials.load(checks, validate=True)
    return {**head, "checks": checks}, weighed
