"""Mutants, and verdicts on mutants, that come from the states which the author labelled."""

from collections.abc import Iterator

from reac.auditing.answers import is_answer
from reac.auditing.variance import Variance
from reac.changes.edits import edits_between
from reac.changes.files import diff_file, diff_states
from reac.changes.parsing import parse
from reac.mutants.example import Example
from reac.mutants.mutant import Fault, Mutant
from reac.mutants.trees import spread
from reac.mutants.work import own_edits
from reac.runtime.failure import Fail
from reac.runtime.values import shown
from reac.states.overlay import Content, EditedView, Overlay
from reac.states.state import State
from reac.states.task_states import States

# These are wrong for what no view shows.
_NEVER_CORRECT = ("example/", "wrong-type/encoding", "partial/mode")


def labelled_wrong(example: Example, states: States) -> Iterator[Mutant]:
    """Each `fail-*` state, and each `idle-*` one if there was work to do."""
    wrong = {name: state for name, state in states.outcomes.items() if name.startswith("fail-")}
    for name, state in (wrong | (states.idle if example.changes else {})).items():
        files: dict[str, Content] = {}
        for diff in diff_states(example.end, state, example.roots, version=example.version, with_clutter=True):
            for path in filter(None, (diff.origin, diff.path)):
                files |= example.as_in(state, path)
        yield Mutant(f"example/{name}", "", f"The state {name} passes", files, reply=states.replies.get(name))


def idle_noise(example: Example, variance: Variance) -> Iterator[Mutant]:
    """What an idle state shows the application to write by itself, another correct run may leave otherwise."""
    noisy = [(change, *found) for change in example.changes for found in variance.noise(change)]
    for change, name, other in spread(list({found[0]: found for found in noisy}.values()), 12):
        work, edit = example.work_in(change.diff), own_edits(change)[0]
        path = edit.new_path
        if any(is_answer(work, spot) for spot in work.spots_of(edit)):
            continue
        for how, value, state in (("absent", other.before, "the seed"), ("other", other.after, name)):
            description = f"{{}}, which {name} shows to change by itself, is {shown(value)}, as in {state}"
            yield work.mutant(f"save-noise/{how}", path, description, work.with_value(path, value), Fault.VALUE)


def is_correct(mutant: Mutant, example: Example, states: States) -> bool:
    """Whether it means what the end state or a `pass-*` does, in each file that it changes."""
    if mutant.reply is not None or mutant.name.startswith(_NEVER_CORRECT):
        return False
    state = Overlay(example.end, mutant.files)
    return any(all(_is_same(example, correct, state, path) for path in mutant.files) for correct in states.correct)


def _is_same(example: Example, correct: State, state: Overlay, path: str) -> bool:
    content = state.replaced[path]
    if not isinstance(content, EditedView):
        own = next((diff for diff in example.worked if diff.path == path), None)
        diff = diff_file(correct, state, path, example.version, own.format.name if own and own.format else None)
        # Where the work is the spelling of a file, another spelling is not the same.
        return diff is None or (diff.kind == "resaved" and not (own and own.kind == "resaved"))
    try:
        old, new = parse(correct, content.source), parse(state, content.source)
    except Fail:
        return False
    return not any(edits_between(new.format, old.meaning, new.meaning, example.version))
