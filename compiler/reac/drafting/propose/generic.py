"""The readings that any change has, whatever its shape."""

from collections.abc import Iterator, Sequence

from reac.changes.edits import Edit
from reac.changes.files import FileDiff
from reac.drafting.choices import Choice, Reading
from reac.drafting.cues import Cue
from reac.drafting.example import Work
from reac.drafting.patterns import places_of

# Past this many places, the part that holds them all is compared.
_MOST_PLACES = 40


def as_in_end(patterns: Sequence[str], prior: float = 0.0, cues: Sequence[Cue] = ()) -> Reading:
    return Reading(name="exact", text="as in the end state", as_end=patterns, prior=prior, cues=cues)


def side_effect(patterns: Sequence[str], prior: float = 0.0, cues: Sequence[Cue] = ()) -> Reading:
    """For members that came or went, give their array."""
    text = "a side effect: as in the seed, or as in the end state"
    return Reading(name="either", text=text, either=patterns, prior=prior, cues=cues, frees="a side effect")


def few_places(edits: Sequence[Edit]) -> list[str]:
    """The places of the edits, or if they are many, the parts that hold them."""
    patterns = places_of(edits)
    while len(patterns) > _MOST_PLACES:
        depth = max(pattern.count("/") for pattern in patterns)
        patterns = list(dict.fromkeys("/".join(pattern.split("/")[:depth]) for pattern in patterns))
    return patterns


def last_name(pointer: str) -> str:
    """A pointer's last word, to name a check by."""
    names = [name for name in pointer.split("/") if name.strip("*0123456789")]
    return names[-1].rpartition("=")[2] if names else "content"


def any_change(work: Work) -> Iterator[Choice]:
    """What no other proposer accounts for must be as in the end state."""
    if work.is_new:
        yield whole_file(work.diff)
    for change in work.changes:
        readings = [as_in_end(few_places(change.edits))]
        yield Choice(file=work.path, name=last_name(change.pattern), readings=readings, edits=change.edits)


def whole_file(diff: FileDiff) -> Choice:
    name = diff.path.rpartition("/")[2]
    return Choice(file=diff.path, name=name, readings=[as_in_end([""])], whole=[diff])
