"""The states that belong to a task."""

from dataclasses import dataclass, field
from pathlib import Path

from reac.errors import ReacError
from reac.runtime.failure import Fail
from reac.runtime.reading.text import decoded_text
from reac.states.capture import read_capture
from reac.states.state import State


@dataclass(frozen=True)
class States:
    """`outcomes` holds the `pass-*` and `fail-*` states, and `replies` the text of each `<state>.reply.txt`.

    `idle` holds the `idle-*` states, in which the application ran and no work was done.
    """

    seed: State | None = None
    end: State | None = None
    outcomes: dict[str, State] = field(default_factory=dict)
    replies: dict[str, str] = field(default_factory=dict)
    owned_paths: tuple[str, ...] = ()
    idle: dict[str, State] = field(default_factory=dict)

    @property
    def correct(self) -> list[State]:
        """The end state, then each `pass-*`."""
        passing = [state for name, state in self.outcomes.items() if name.startswith("pass-")]
        return [self.end, *passing] if self.end else passing

    @property
    def trusted(self) -> list[State]:
        """Those that show what a sound file looks like."""
        return [*self.correct, self.seed] if self.seed else self.correct


def find_states(
    folder: Path,
    seed: Path | None = None,
    end: Path | None = None,
    capture: Path | None = None,
    seed_checkpoint: str | None = None,
    end_checkpoint: str | None = None,
) -> States:
    """The states in a task's folder, or those given in their place."""
    if capture and (seed or end):
        raise ReacError("a capture holds both states; give --capture, or --seed and --end")
    if not capture and (seed_checkpoint or end_checkpoint):
        raise ReacError("--seed-checkpoint and --end-checkpoint name checkpoints of a capture; give --capture too")
    beside = {path.name: path for path in sorted(folder.iterdir()) if path.is_dir()} if folder.is_dir() else {}
    outcomes = {name: State(path) for name, path in beside.items() if name.startswith(("pass-", "fail-"))}
    idle = {name: State(path) for name, path in beside.items() if name.startswith("idle-")}
    replies = {name: read_reply(folder / f"{name}.reply.txt") for name in ("end", *outcomes)}
    given = {name: reply for name, reply in replies.items() if reply is not None}
    if capture:
        captured = read_capture(capture, seed_checkpoint, end_checkpoint)
        return States(captured.seed, captured.end, outcomes, given, captured.owned_paths, idle)
    seed, end = seed or beside.get("seed"), end or beside.get("end")
    return States(State(seed) if seed else None, State(end) if end else None, outcomes, given, idle=idle)


def read_reply(path: Path) -> str | None:
    try:
        return decoded_text(path.read_bytes()) if path.is_file() else None
    except Fail as failure:
        raise ReacError(f"{path} {failure.description}; save it as UTF-8") from None
