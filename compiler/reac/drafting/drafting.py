"""Drafting a task from the home before and after the work."""

import contextlib
import gc
import json
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from reac.drafting import pipeline
from reac.drafting.composing import Composition, LeftOut, Pair, compose, every_check
from reac.drafting.description import application, describe
from reac.drafting.edits import FileChange, file_changes
from reac.drafting.file_draft import Json
from reac.drafting.noise import Noise
from reac.drafting.refining import either_of, loosened, tightened
from reac.drafting.unseen import PERMISSIONS, unseen_changes
from reac.errors import Diagnostic, ReacError, Refusal
from reac.reference.evaluate import evaluate
from reac.runtime.failure import Fail
from reac.states.capture import Capture, read_capture
from reac.states.state import State
from reac.states.task_states import States, find_states
from reac.task.load import PLACEHOLDER_PROMPT, parse_task
from reac.task.origin import Origin
from reac.task.writing import task_text
from reac.validate.loading import LoadedTask, StrPath, load_task

_STRICTEST = 3
_MOST_CLUTTER = 20
_MOST_UNSEEN = 20
_UNSEEN = "which the prompt speaks of but no view shows; work that leaves this undone will pass"
_SAVE_FIRST = (
    "save the work before taking the end state, and see that the application has written its files; if the agent"
    ' should change nothing, write a task with "expect": "clarify" or "stop" and an `unchanged` check'
)


@dataclass(frozen=True)
class Draft:
    """A drafted task, and the change that it was drafted from.

    `task` is the value of task.json. `files` describes each file that changed, `left_out` what the checks let differ
    and why, and `warnings` what the author should look at. `application` and `owned_paths` come from a capture.
    """

    task: dict[str, Any]
    files: tuple[dict[str, Any], ...]
    left_out: tuple[LeftOut, ...]
    warnings: tuple[str, ...] = ()
    application: dict[str, str | None] | None = None
    owned_paths: tuple[str, ...] = ()
    questions: tuple[Any, ...] = ()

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
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".reac-") as folder:
            Path(folder, "task.json").write_bytes(data)
            Path(folder, "task.json").replace(file)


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
    name: str = "change",
    prompt: str | None = None,
    **new: Any,
) -> Draft:
    """Describe the change from `seed` to `end`, or that in a REA capture, and draft the checks for it.

    The draft fails on the seed and passes on the end state, and is right about the `pass-*` and `fail-*` folders
    beside them. Raises `Refusal` if no checks can be, as when nothing changed.
    """
    if os.environ.get("REAC_NEW_DRAFTER") or new.get("only") or new.get("answers"):
        return pipeline.draft(seed, end, capture=capture, name=name, prompt=prompt, **new)  # type: ignore[return-value]
    _require_usable(name, prompt)
    folder, states, captured = _read(seed, end, capture)
    assert states.seed and states.end
    app = application(captured) if captured else None
    head: Json = {"name": name, "prompt": prompt or "Make the change."}
    head |= {"app": app["environment"]} if app and app["environment"] else {}
    head |= {"owned_paths": list(states.owned_paths)} if states.owned_paths else {}
    drafter = _Drafter(folder, states, head, Noise(prompt))
    try:
        pair = drafter.pair(states.end)
        made = drafter.refined(pair)
        changes = [*pair.changes, *pair.clutter.asked[:_MOST_CLUTTER]]
        unseen = drafter.unseen(pair, made)
    except Fail as failure:
        raise ReacError(f"a state {failure.description}; give homes that hold only the task's files") from None
    checked = {check.get("file") for check in every_check(made.checks) if check["kind"] != "unchanged"}
    both = {"baseline": states.seed, "final": states.end}
    files = tuple(describe(change, both, captured, with_views=change.path in checked) for change in changes)
    task = json.loads(task_text({**head, "prompt": prompt or PLACEHOLDER_PROMPT, "checks": made.checks}))
    left_out = (*made.left_out, *(LeftOut(path, None, f"{what}, which no view shows", True) for path, what in unseen))
    warnings = (*_warnings(changes, made), *(f"{path} differs in {what}, {_UNSEEN}" for path, what in unseen))
    return Draft(task, files, left_out, warnings, app, states.owned_paths)


def _require_usable(name: str, prompt: str | None) -> None:
    if not re.fullmatch("[a-z0-9][a-z0-9-]{0,99}", name) or name == "smoke":
        raise ReacError(f"{name!r} cannot name a task; use lowercase letters, digits and hyphens, other than smoke")
    if prompt is not None and (not prompt.strip() or prompt.strip().startswith("REPLACE:")):
        raise ReacError("the prompt says nothing; give what the user asks for, or leave it out")


def _read(seed: StrPath | None, end: StrPath | None, capture: StrPath | None) -> tuple[Path, States, Capture | None]:
    if capture is not None and seed is None and end is None:
        captured = read_capture(Path(capture))
        return Path(capture), States(captured.seed, captured.end, owned_paths=captured.owned_paths), captured
    if capture is not None or seed is None or end is None:
        raise ReacError("give the homes before and after the work, SEED and END, or only --capture")
    folder = Path(os.path.abspath(end)).parent
    states = find_states(folder, Path(seed), Path(end))
    is_task_folder = Path(os.path.abspath(seed)).parent == folder
    given = {Path(os.path.abspath(path)).name for path in (seed, end)}
    outcomes = {name: state for name, state in states.outcomes.items() if is_task_folder and name not in given}
    return folder, replace(states, outcomes=outcomes), None


@dataclass(frozen=True)
class _Drafter:
    folder: Path
    states: States
    head: Json
    noise: Noise

    def pair(self, end: State) -> Pair:
        assert self.states.seed
        roots = self.states.owned_paths
        return Pair(self.states.seed, end, roots, file_changes(self.states.seed, end, roots), self.noise.prompt)

    def load(self, checks: list[Json], states: States) -> LoadedTask:
        data = task_text({**self.head, "checks": checks}).encode()
        return load_task(parse_task(Origin(self.folder / "task.json", data)), states)

    def valid(self, pair: Pair, *, strict: bool = False) -> Composition:
        """A file whose checks are refused is compared more and more strictly, until they are not."""
        levels: dict[str, int] = {}
        while True:
            made = compose(pair, self.noise, levels, strict=strict)
            if not made.checks:
                raise self.nothing_to_check(pair, made)
            try:
                self.load(made.checks, replace(self.states, end=pair.end, outcomes={}))
                return made
            except Refusal as refusal:
                refused = {diagnostic.check for diagnostic in refusal.diagnostics}
                groups = [check for check in every_check(made.checks) if check.get("id") in refused]
                blamed = {check.get("file") for check in every_check(groups)}
                paths = [change.path for change in pair.changes if levels.get(change.path, 0) < _STRICTEST]
                if not paths:
                    raise
                levels |= {path: levels.get(path, 0) + 1 for path in [p for p in paths if p in blamed] or paths}

    def unseen(self, pair: Pair, made: Composition) -> list[tuple[str, str]]:
        """A file's digest sees all but its permissions."""
        hashed = {check["file"] for check in every_check(made.checks) if check["kind"] == "file_hash"}
        found = unseen_changes(pair.seed, pair.end, pair.roots, self.noise)
        return [(path, what) for path, what in found if path not in hashed or what == PERMISSIONS][:_MOST_UNSEEN]

    def nothing_to_check(self, pair: Pair, made: Composition) -> Refusal:
        message = "the two states mean the same, so there is nothing to check"
        for path, what in self.unseen(pair, made)[:1]:
            fix = "ask for another change" if what == PERMISSIONS else "check its bytes with `file_hash`"
            return self.refusal(f"{message}: {path} differs in {what}, which no view shows", fix)
        for path in pair.clutter.left[:1]:
            fix = f"if that is the work, name it in the prompt; otherwise {_SAVE_FIRST}"
            return self.refusal(f"{message}: only clutter differs, such as {path}", fix)
        return self.refusal(message, _SAVE_FIRST)

    def refusal(self, message: str, fix: str) -> Refusal:
        return Refusal([Diagnostic(message, str(self.folder), fix=fix)])

    def wrong_on(self, checks: list[Json]) -> set[str] | None:
        try:
            task = self.load(checks, replace(self.states, outcomes={})).task
        except Refusal:
            return None
        verdicts = {name: evaluate(task, state)["passed"] for name, state in self.states.outcomes.items()}
        return {name for name, passed in verdicts.items() if passed == name.startswith("fail-")}

    def refined(self, pair: Pair) -> Composition:
        made = self.valid(pair)
        if not self.states.outcomes:
            return made
        least = set(self.states.outcomes)
        for candidate in self.candidates(pair, made):
            wrong = self.wrong_on(candidate.checks)
            if wrong and all(name.startswith("fail-") for name in wrong):
                candidate = tightened(candidate, self.wrong_on)
                wrong = self.wrong_on(candidate.checks)
            if wrong == set():
                return candidate
            least = least if wrong is None or len(wrong) > len(least) else wrong
        message = f"no checks were found that are right about {', '.join(sorted(least))} and the other states"
        raise self.refusal(message, "see that each is labelled as it should be, and that its edit was saved")

    def candidates(self, pair: Pair, first: Composition) -> Iterator[Composition]:
        for strict in (False, True):
            made = self.valid(pair, strict=True) if strict else first
            yield made
            wrong = sorted(name for name in self.wrong_on(made.checks) or () if name.startswith("pass-"))
            passing = {name: self.states.outcomes[name] for name in wrong}
            if passing:
                yield loosened(made, pair, passing)
                others = {name: self.valid(self.pair(state), strict=strict) for name, state in passing.items()}
                yield either_of({"end": made, **others})


def _warnings(changes: Sequence[FileChange], made: Composition) -> Iterator[str]:
    yield from made.doubts
    kinds = {check["file"]: check["kind"] for check in every_check(made.checks) if "file" in check}
    for change in changes:
        if kinds.get(change.path) == "file_hash" and not change.origin:
            yield f"{change.path} is checked byte for byte, so another correct save of it may fail"
        elif kinds.get(change.path) == "file_present":
            yield f"{change.path} cannot be read, so only that it exists is checked"
    if any("reference" in check for check in every_check(made.checks)):
        yield "the task compares with pass-* folders, so task.json must stay beside them"
