"""Drafting a task from the home before and after the work."""

import contextlib
import gc
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from reac.changes.files import diff_states
from reac.drafting.choices import Json
from reac.drafting.description import application, describe
from reac.drafting.example import Example, as_it_is_read
from reac.drafting.inputs import Earlier, read_states
from reac.drafting.noise.sifting import Sifted
from reac.drafting.questions import Question
from reac.drafting.refusals import nothing_to_check, permission_warnings, refusal
from reac.drafting.remarks import LeftOut, left_out, warnings
from reac.drafting.request import Request
from reac.drafting.trials import Trials
from reac.drafting.weighing import Weighed, Weighing
from reac.errors import ReacError
from reac.files import StrPath, write_atomically
from reac.formats.signature import LATEST_VERSION
from reac.reference.places import leaves
from reac.runtime.failure import Fail
from reac.states.state import State
from reac.states.task_states import States
from reac.task.load import PLACEHOLDER_PROMPT
from reac.task.writing import task_text

DEFAULT_NAME = "change"

Progress = Callable[[str], None]

# Progress is told after each so many files.
_FILES_A_STEP = 2000
_MOST_AT_THE_TOP = 120


@dataclass(frozen=True)
class Draft:
    """A drafted task, and the change that it was drafted from.

    `task` is the value of task.json. `files` describes each file that changed, `left_out` what the checks let differ
    and why, `warnings` what the author should look at, and `questions` the close calls. `application` comes from a
    capture, and `owned_paths` from that or from `only`.
    """

    task: dict[str, Any]
    files: tuple[dict[str, Any], ...]
    left_out: tuple[LeftOut, ...]
    warnings: tuple[str, ...] = ()
    application: dict[str, str | None] | None = None
    owned_paths: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()

    @property
    def text(self) -> str:
        """task.json, laid out for reading."""
        return task_text(self.task)

    def as_json(self) -> dict[str, Any]:
        """What `reac draft --json` prints."""
        return {
            "application": self.application,
            "owned_paths": list(self.owned_paths),
            "files": list(self.files),
            "left_out": [asdict(left) for left in self.left_out],
            "warnings": list(self.warnings),
            "questions": [question.as_json() for question in self.questions],
            "task": self.task,
        }

    def write(self, path: StrPath, *, force: bool = False) -> None:
        """Write task.json, whole or not at all. A different file there is replaced only with `force`."""
        file, data = Path(os.path.realpath(path)), self.text.encode()
        if file.is_dir():
            raise ReacError(f"{path} is a folder; give a file, such as {Path(path, 'task.json')}")
        if file.exists() and not file.is_file():
            raise ReacError(f"{path} is not a regular file; give -o - to print the task")
        if file.exists() and not force and file.read_bytes() not in (data, b""):
            raise ReacError(f"{path} exists and holds another task; give another path, or --force to replace it")
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, data)


@contextlib.contextmanager
def _uncollected() -> Iterator[None]:
    """Views hold no cycles, and searching large ones for cycles makes time grow faster than their size."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_uncollected()
def draft(
    seed: StrPath | None = None,
    end: StrPath | None = None,
    *,
    capture: StrPath | None = None,
    seed_checkpoint: str | None = None,
    end_checkpoint: str | None = None,
    name: str = DEFAULT_NAME,
    prompt: str | None = None,
    only: Sequence[str] = (),
    answers: Mapping[str, str] | None = None,
    earlier: StrPath | None = None,
    progress: Progress | None = None,
) -> Draft:
    """Describe the change from `seed` to `end`, or that in a REA capture, and draft the checks for it.

    The draft fails on the seed and passes on the end state, and is right about the `idle-*`, `pass-*` and `fail-*`
    folders beside them. Raises `Refusal` if no checks can be, as when nothing changed.

    `only` narrows the task to some paths of the home. `answers` maps the id of a question to that of an option.
    The answers of the task.json at `earlier` are kept, and so are its name and prompt unless others are given.
    `progress` is called with a line now and then, if the home is large.
    """
    kept = Earlier.read(earlier)
    name = (kept.name or name) if name == DEFAULT_NAME else name
    prompt = kept.prompt if prompt is None else prompt
    _require_usable(name, prompt)
    folder, states, captured = read_states(seed, end, capture, only, seed_checkpoint, end_checkpoint)
    app = application(captured) if captured else None
    head: Json = {"version": LATEST_VERSION, "name": name, "prompt": prompt or "Make the change."}
    head |= {"app": app["environment"]} if app and app["environment"] else {}
    head |= {"owned_paths": list(states.owned_paths)} if states.owned_paths else {}
    try:
        sifted = Sifted(example_of(states, progress or (lambda line: None)), Request(prompt))
        weighed, checks = _checks(sifted, Trials(folder, states, head), answers or {}, kept.answers)
        remarks = tuple(left_out(sifted, weighed)), (*warnings(sifted, weighed), *permission_warnings(sifted.example))
    except Fail as failure:
        raise ReacError(f"a state {failure.description}; narrow the task with --only") from None
    named = {
        value for check in checks if check["kind"] != "unchanged" for _, value in leaves(check) if type(value) is str
    }
    example = sifted.example
    diffs = [*example.diffs, *sifted.asked_clutter]
    changed = [diff for diff in diffs if diff.kind != "resaved" and not diff.is_folder]
    files = tuple(
        describe(diff, example.seed, example.end, captured, with_views=diff.path in named) for diff in changed
    )
    head |= {"prompt": prompt or PLACEHOLDER_PROMPT}
    head |= {"answers": dict(weighed.answers)} if weighed.answers else {}
    task = json.loads(task_text({**head, "checks": checks}))
    return Draft(task, files, *remarks, app, states.owned_paths, tuple(weighed.questions))


def _require_usable(name: str, prompt: str | None) -> None:
    if not re.fullmatch("[a-z0-9][a-z0-9-]{0,99}", name) or name == "smoke":
        raise ReacError(f"{name!r} cannot name a task; use lowercase letters, digits and hyphens, other than smoke")
    if prompt is not None and (not prompt.strip() or prompt.strip().startswith("REPLACE:")):
        raise ReacError("the prompt says nothing; give what the user asks for, or leave it out")


def example_of(states: States, progress: Progress = lambda line: None) -> Example:
    seed, end = states.seed, states.end
    assert seed and end
    unreadable = _take_digests(seed, end, states.owned_paths or ("",), progress)
    diffs = [as_it_is_read(diff, seed, end) for diff in diff_states(seed, end, states.owned_paths)]
    return Example(seed, end, states, diffs, unreadable)


def _take_digests(seed: State, end: State, roots: Sequence[str], progress: Progress) -> list[str]:
    """This is most of the work in a large home, so it tells its progress. Returns the files that cannot be read."""
    paths = [path for root in roots for path in seed.files(root)]
    in_end = {path for root in roots for path in end.files(root)}
    is_large = len(paths) > _FILES_A_STEP
    unreadable = []
    for count, path in enumerate(paths):
        if is_large and count % _FILES_A_STEP == 0:
            progress(f"comparing {len(paths):,} files: {count:,} done")
        try:
            for state in (seed, end) if path in in_end else (seed,):
                if state.is_regular(path) and not state.lacks_bytes(path):
                    state.digest(path)
        except Fail:
            unreadable.append(path)
    if is_large:
        progress("drafting the checks")
    return unreadable


def _checks(
    sifted: Sifted, trials: Trials, given: Mapping[str, str], kept: Mapping[str, str]
) -> tuple[Weighed, list[Json]]:
    if sum("/" not in diff.path for diff in sifted.work) > _MOST_AT_THE_TOP:
        message = f"over {_MOST_AT_THE_TOP} files changed at the top of the home, and a task has no room to check each"
        raise refusal(trials.folder, message, "keep them in a folder, or narrow the task with --only")
    weighed = Weighing(sifted, trials, given, kept).run()
    checks = weighed.selection.checks()
    if "the seed" in weighed.misjudged and not weighed.answers:
        raise nothing_to_check(sifted, trials.folder)
    if weighed.misjudged and "the end state" not in weighed.misjudged:
        message = f"no checks were found that are right about {', '.join(weighed.misjudged)} and the other states"
        fix = "see that each is labelled as it should be, and that its edit was saved"
        raise refusal(trials.folder, message, f"{fix}, or change an answer" if weighed.answers else fix)
    trials.load(checks, validate=True)
    return weighed, checks
