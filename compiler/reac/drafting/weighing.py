"""From an example to a selection: sift, propose, weigh, select."""

import itertools
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from reac.changes.files import FileDiff
from reac.changes.grouping import changes_of
from reac.drafting.assembly import file_checks
from reac.drafting.choices import Choice, Reading
from reac.drafting.evidence import Scores, weigh
from reac.drafting.home import HomeGuards
from reac.drafting.learning import learned, other_outcomes
from reac.drafting.noise.sifting import Sifted
from reac.drafting.propose.generic import whole_file
from reac.drafting.proposing import propose
from reac.drafting.questions import Question, answered, close_calls, usable_answers
from reac.drafting.selection import Labelled, Selection
from reac.drafting.trials import Trials
from reac.mutants import example as mutants
from reac.mutants.generating import wrong_states
from reac.reference.places import leaves
from reac.states.overlay import Overlay

_log = logging.getLogger(__name__)

# How many of the mutants that are wrong under any reading are graded.
_MOST_MUTANTS = 24
# Each is graded whole, so a file with more values than this has none.
_MOST_VALUES = 20_000


@dataclass(frozen=True)
class Weighed:
    """`misjudged` names the states that no readings were found to be right about."""

    selection: Selection
    questions: Sequence[Question]
    answers: Mapping[str, str]
    misjudged: Sequence[str]


class Weighing:
    """`given` and `kept` are answers: those given now, and those of an earlier draft."""

    def __init__(self, sifted: Sifted, trials: Trials, given: Mapping[str, str], kept: Mapping[str, str]) -> None:
        self.sifted, self.trials, self.example = sifted, trials, sifted.example
        noise = {path: own.frees for path, own in sifted.noise.items()}
        self.work = replace(self.example, diffs=sifted.work, noise=noise)
        self.scores = self._weighed([*propose(self.work), *sifted.choices()])
        self.answers = usable_answers(self.scores, given, kept)
        self.guards = HomeGuards(sifted)
        self.known = labelled(sifted)

    def run(self) -> Weighed:
        selection = self._sound()
        failing = {each.name: each.state for each in self.known[1:] if each.is_correct and not selection.is_right(each)}
        if failing:
            self.scores |= self._weighed(list(learned(self.sifted, failing)))
            selection = self._sound()
        misjudged = selection.fit(self.known)
        if rejected := [each for each in misjudged if each.name in failing]:
            self._accept_whole(selection, rejected)
            misjudged = selection.fit(self.known)
        right = [each for each in self.known if each not in misjudged]
        self._raise_floor(selection, right)
        questions = close_calls(selection, self.scores, right)
        return Weighed(selection, questions, self.answers, [each.name for each in misjudged])

    def _weighed(self, choices: Sequence[Choice]) -> dict[Choice, Scores]:
        return {choice: weigh(choice, self.sifted.request) for choice in choices}

    def _sound(self) -> Selection:
        """A file for which no readings hold on the end state is compared with that as a whole."""
        selection = Selection(answered(self.scores, self.answers), self.trials, self.guards)
        unsound = selection.unsound_files(self.example.end)
        if not unsound:
            return selection
        _log.debug("compared whole: %s", unsound)
        self.scores = {choice: own for choice, own in self.scores.items() if choice.file not in unsound}
        self.scores |= self._weighed([whole_file(diff) for diff in self.example.diffs if diff.path in unsound])
        selection = Selection(answered(self.scores, self.answers), self.trials, self.guards)
        selection.unsound_files(self.example.end)
        return selection

    def _accept_whole(self, selection: Selection, correct: Sequence[Labelled]) -> None:
        """Where no reading takes in another correct state, its file is listed as it is."""
        names: dict[str, dict[str | None, str]] = {}
        for each in correct:
            for path in filter(each.state.is_regular, selection.failing_files(each.state)):
                names.setdefault(path, {}).setdefault(each.state.digest(path), each.name)
        for path, by_digest in names.items():
            own = {choice: reading for choice, reading in selection.chosen.items() if choice.file == path}
            reading = other_outcomes(path, [check for check, _ in file_checks(path, own)], list(by_digest.values()))
            selection.replace(own, Choice(file=path, name=path, readings=[reading]))

    def _raise_floor(self, selection: Selection, right: Sequence[Labelled]) -> None:
        """No reading may let a state pass that is wrong under any. An answer, like a label, outranks this."""
        loosened = {choice.file for choice, reading in selection.chosen.items() if _is_loosened(choice, reading)}
        work = [diff for diff in _required(selection, self.sifted.work) if diff.path in loosened and _is_small(diff)]
        if not work:
            return
        example = mutants.Example(self.example.seed, self.example.end, self.example.diffs, changes_of(work))
        # With no roots it has no bystanders, which no reading bears on.
        example = replace(example, prompt=self.sifted.request.text, roots=())
        certain = (each for each in wrong_states(example) if each.is_certain and each.file in loosened and each.place)
        for mutant in itertools.islice(certain, _MOST_MUTANTS):
            wrong = Labelled(mutant.id, Overlay(self.example.end, mutant.files), False, frozenset([mutant.file]))
            selection.mend(wrong, right)


def _is_small(diff: FileDiff) -> bool:
    return next(itertools.islice(leaves(diff.after), _MOST_VALUES, None), None) is None


def _is_loosened(choice: Choice, reading: Reading) -> bool:
    return reading.name != choice.readings[0].name and reading.requires_something


def _required(selection: Selection, work: Sequence[FileDiff]) -> list[FileDiff]:
    """The differences, less those that the chosen readings take for side effects or noise."""
    choices = [choice for choice, reading in selection.chosen.items() if reading.requires_something]
    required = {edit for choice in choices for edit in choice.edits}
    kept = [replace(diff, edits=tuple(edit for edit in diff.edits if edit in required)) for diff in work]
    return [diff for diff in kept if diff.edits or diff.kind not in ("edited", "resaved")]


def labelled(sifted: Sifted) -> list[Labelled]:
    example = sifted.example
    known = [Labelled("the end state", example.end, True), Labelled("the seed", example.seed, False)]
    known += [Labelled(name, state, False) for name, state in example.states.idle.items()]
    return known + [Labelled(name, state, name.startswith("pass-")) for name, state in example.states.outcomes.items()]
