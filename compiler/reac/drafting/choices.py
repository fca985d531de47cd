"""A draft is one reading of each of some choices."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from reac.changes.edits import Edit
from reac.changes.files import FileDiff
from reac.drafting.cues import NEVER, Cue

Json = dict[str, Any]
# An entry of a comparison's `except`.
Entry = str | Json

# How many members such an entry lets an array gain or lose.
AT_MOST_ONE = {"at_most": 1}
ANY_NUMBER = {"at_least": 0}


@dataclass(frozen=True, kw_only=True, eq=False)
class Reading:
    """One thing that a change may mean. `name` is its id as an answer, and `text` says it in a few words."""

    name: str
    text: str

    # What it requires. A check's `file` and `id` are those of the choice, unless it gives its own.
    # Here and in the entries, any value may be an `If`.
    checks: Sequence[Any] = ()
    # Patterns that must be as in the end state, but for what other readings let differ below them. "" is the file.
    as_end: Sequence[str] = ()

    # What it lets differ: entries for the file's guard, and for any `as_end` that covers them.
    excepts: Sequence[Any] = ()
    either: Sequence[str] = ()
    unordered: Sequence[str] = ()
    compare: Sequence[Json] = ()
    # Patterns outside which all may differ.
    only: Sequence[str] = ()
    # Entries for the `compare` of an `as_end` alone, since they name places of the end state.
    compare_in_end: Sequence[Any] = ()
    # Entries for the `except` of the home's guard, in place of the paths of the choice's file.
    home: Sequence[Entry] | None = None
    # Respells every check of the file, whichever reading it comes from: a name becomes `[added]`, say.
    rewrite: Callable[[Json], Json] | None = None

    # Its score is the prior, and the weight of each cue that holds. Of equals, the first that is listed wins.
    prior: float = 0.0
    cues: Sequence[Cue] = ()

    # Why it leaves something unrequired, for the list of what was left out; and what the author must be told.
    frees: str = ""
    warning: str = ""
    warns_unless: Cue = NEVER

    @property
    def requires_something(self) -> bool:
        return bool(self.checks or self.as_end)


@dataclass(frozen=True, kw_only=True, eq=False)
class Choice:
    """One decision about a file, with its readings from strict to loose.

    `name` is a few words for the id of its check, and `question` what to ask if two readings are close. Choices with
    the same `topic`, and so with readings of the same names, share one question.

    It accounts for its `edits`, or for its `whole` files: no later proposer is offered them. A choice that only refines
    another, as where a new paragraph stands refines what it says, needs neither.
    """

    file: str
    name: str
    question: str = ""
    readings: Sequence[Reading]
    edits: Sequence[Edit] = ()
    whole: Sequence[FileDiff] = ()
    topic: str = ""
