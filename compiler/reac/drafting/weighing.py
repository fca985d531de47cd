"""From an example to a selection: propose, weigh, select."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from reac.drafting.assembly import Chosen, distinct
from reac.drafting.choices import Choice, Entry, Json
from reac.drafting.evidence import weigh
from reac.drafting.example import Example
from reac.drafting.patterns import as_glob
from reac.drafting.propose.generic import whole_file
from reac.drafting.proposing import propose
from reac.drafting.questions import Question, answered, close_calls, usable_answers
from reac.drafting.request import Request
from reac.drafting.selection import Labelled, Selection
from reac.drafting.trials import Trials

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Weighed:
    """`misjudged` names the states that no readings were found to be right about."""

    selection: Selection
    questions: Sequence[Question]
    answers: Mapping[str, str]
    misjudged: Sequence[str]


def weigh_example(
    example: Example, request: Request, trials: Trials, given: Mapping[str, str], kept: Mapping[str, str]
) -> Weighed:
    """`given` and `kept` are answers: those given now, and those of an earlier draft."""
    choices = list(propose(example, example.diffs))
    answers = usable_answers(choices, given, kept)

    def home_guard(chosen: Chosen) -> Json:
        entries: list[Entry] = []
        for choice, reading in chosen.items():
            moved = [diff.origin for diff in choice.whole if diff.kind == "moved" and diff.origin]
            entries += reading.home if reading.home is not None else map(as_glob, [choice.file, *moved])
        resaved = [as_glob(diff.path) for diff in example.diffs if diff.kind == "resaved"]
        entries.append({"file": ".*", "added": {"at_least": 0}})
        return {"id": "other-files", "kind": "unchanged", "except": distinct(entries)} | (
            {"resaved": resaved} if resaved else {}
        )

    def select(choices: Sequence[Choice]) -> Selection:
        scores = {choice: weigh(choice, request) for choice in choices}
        return Selection(answered(scores, answers), trials, home_guard)

    selection = select(choices)
    if unsound := selection.unsound_files(example.end):
        _log.debug("compared whole: %s", unsound)
        choices = [choice for choice in choices if choice.file not in unsound]
        choices += [whole_file(diff) for diff in example.diffs if diff.path in unsound]
        selection = select(choices)
        selection.unsound_files(example.end)
    known = labelled(example)
    misjudged = [each.name for each in selection.fit(known)]
    return Weighed(selection, close_calls(selection, choices, known), answers, misjudged)


def labelled(example: Example) -> list[Labelled]:
    states = example.states
    known = [Labelled("the end state", example.end, True), Labelled("the seed", example.seed, False)]
    known += [Labelled(name, state, False) for name, state in states.idle.items()]
    return known + [Labelled(name, state, name.startswith("pass-")) for name, state in states.outcomes.items()]
