"""A state to grade, told as the files in which it differs from the end state."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from reac.formats.shape import Keys
from reac.mutants.spots import Spot
from reac.states.overlay import Content


class Fault(Enum):
    """What is wrong with a mutant, which says how a task could allow it."""

    OUTRIGHT = auto()  # No task allows it.
    VALUE = auto()  # A value that the work wrote is another.
    EXTRA = auto()  # The work is in another place, or there is more of it.
    COLLATERAL = auto()  # Something else in a file was harmed.
    FILE = auto()  # A file is there that should not be, or is harmed as a whole.


@dataclass(frozen=True, eq=False)
class Mutant:
    """`name` is the operator and its variant, as in `wipe/deleted`, and `reply` replaces that of the end state.

    `place` is the pointer of what it changes, `path` leads there in the end state, and `spot` is the value concerned.
    One that `is_certain` is wrong under any reading of the request, provided that the example's changes are the work.
    """

    name: str
    file: str
    description: str
    files: Mapping[str, Content] = field(default_factory=dict, repr=False)
    place: str = ""
    reply: str | None = None
    fault: Fault = Fault.OUTRIGHT
    path: Keys = ()
    spot: Spot | None = field(default=None, repr=False)
    is_certain: bool = False

    @property
    def operator(self) -> str:
        return self.name.partition("/")[0]

    @property
    def id(self) -> str:
        """It follows from the states alone, so a waiver outlives changes to the checks."""
        return ":".join(filter(None, (self.name, self.file, self.place)))
