"""Labels that the other labels speak against."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from reac.changes.files import diff_states
from reac.formats.shape import Role
from reac.reference.places import leaves
from reac.refining.floor import Floor
from reac.refining.judging import Judge, Known
from reac.refining.wordings import Term, is_telling, terms
from reac.runtime.values import shown

# One correct state is held against the others only where there are this many of them.
_FEWEST_OTHERS = 8


@dataclass(frozen=True)
class Unmet:
    """A label that the task cannot be made right about."""

    state: str
    message: str
    fix: str


def contradictions(judge: Judge, floor: Floor) -> Iterator[Unmet]:
    yield from _twins(judge, floor)
    yield from _outliers(judge, floor)


def _twins(judge: Judge, floor: Floor) -> Iterator[Unmet]:
    """A correct and a wrong state that no check could tell apart. The later or the lonelier label is named."""
    by_digest: dict[object, list[Known]] = {}
    for known in (*judge.correct, *judge.wrong):
        by_digest.setdefault(_fingerprint(known, floor, judge), []).append(known)
    for twins in by_digest.values():
        correct = [known for known in twins if known.is_correct]
        wrong = [known for known in twins if not known.is_correct]
        if not correct or not wrong:
            continue
        is_wrong_surer = judge.end not in correct and (judge.seed in wrong or len(wrong) > len(correct))
        named, others = (correct, wrong) if is_wrong_surer else (wrong, correct)
        for known in named:
            twin, verdict = others[0].name, "pass" if others[0].is_correct else "fail"
            message = f"{known.name} contradicts {twin}, which must {verdict} and has the same files and reply"
            yield Unmet(known.name, message, "delete the one that is mistaken, or label it the other way")


def _fingerprint(known: Known, floor: Floor, judge: Judge) -> object:
    state = known.state
    diffs = [diff for diff in floor.diffs(known) if diff.kind != "unreadable"]
    files = [
        (diff.path, diff.kind, diff.new_entry, state.is_regular(diff.path) and state.digest(diff.path))
        for diff in diffs
    ]
    logs = [repr(state.logs(diff.path)) for diff in diffs if diff.kind == "edited"]
    # Where the work is in the files, a reply does not make up for leaving them as they were.
    is_idle = known is judge.seed or known.name.startswith("idle-")
    reply = judge.end.reply if is_idle and floor.diffs(judge.seed) else known.reply
    return tuple(files), tuple(logs), reply


def _outliers(judge: Judge, floor: Floor) -> Iterator[Unmet]:
    """A correct state that the task fails, and that alone lacks a number, or a word of the prompt."""
    if len(judge.correct) <= _FEWEST_OTHERS:
        return
    failing = [known for known in judge.correct[1:] if not judge.passes(judge.original.parts, known)]
    if not failing:
        return
    written = {known: _written_in(known, judge, floor) for known in judge.correct}
    asked = terms(judge.original.task.prompt)
    needed = [term for term in written[judge.end] if is_telling(term) and (term in asked or not isinstance(term, str))]
    for known in failing:
        others = [own for other, own in written.items() if other is not known]
        lacking = [term for term in needed if term not in written[known] and all(term in own for own in others)]
        if lacking:
            term = shown(lacking[0])
            message = f"{known.name} contradicts the other {len(others)} correct states: it alone lacks {term}"
            fix = "label it the other way; if it is right, label a second like it, or loosen the check yourself"
            yield Unmet(known.name, message, fix)


def _written_in(known: Known, judge: Judge, floor: Floor) -> Collection[Term]:
    """The words and numbers of its reply, and of what it typed into the files that checks name."""
    task = judge.original.task
    texts = [known.reply or ""] if task.reads_reply else []
    named = {part.file for part in judge.original.parts if part.check.kind != "unchanged"}
    for diff in diff_states(judge.seed.state, known.state, floor.roots, version=task.version):
        if diff.path not in named:
            continue
        typed = [edit for edit in diff.edits if edit.site.role is not Role.FORMULA and not edit.site.is_look]
        new = [diff.after] if diff.kind == "created" else [edit.after for edit in typed if edit.kind != "removed"]
        values = [value for _, value in leaves(new) if isinstance(value, str | int | float)]
        texts += [str(value) for value in values if not str(value).startswith("=")]
    return dict.fromkeys(term for text in texts for term in terms(text))
