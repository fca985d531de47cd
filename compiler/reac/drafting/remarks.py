"""What a draft tells its author: what it leaves out, and what to look at."""

from collections.abc import Iterator
from dataclasses import dataclass

from reac.drafting.choices import Choice, Reading
from reac.drafting.flaws import broken
from reac.drafting.home import LEFT_BEHIND, HomeGuards
from reac.drafting.noise.sifting import Sifted
from reac.drafting.patterns import covers
from reac.drafting.weighing import Weighed

CLUTTER = "clutter, which the prompt does not ask about"

_MOST_LISTED = 100


@dataclass(frozen=True)
class LeftOut:
    """A file, or with `pointer` a place in it, that the checks let differ. `changed` if it did in the end state."""

    file: str
    pointer: str | None
    reason: str
    changed: bool


def left_out(sifted: Sifted, weighed: Weighed) -> Iterator[LeftOut]:
    chosen = weighed.selection.chosen
    for choice, reading in chosen.items():
        if reading.frees:
            yield from dict.fromkeys(_freed(choice, reading))
    asked = {choice.file for choice in chosen if choice.whole}
    changed = {diff.path for diff in sifted.example.diffs}
    guards = HomeGuards(sifted)
    globs: dict[str, LeftOut] = {}
    for path, churn in sifted.churn.items():
        is_guarded_against = churn.glob in guards.churn_globs and churn.glob not in globs
        if path not in asked and (path in changed or is_guarded_against):
            globs[churn.glob] = LeftOut(churn.glob, None, churn.reason, path in changed)
    yield from globs.values()
    yield from (LeftOut(path, None, CLUTTER, True) for path in sifted.clutter[:_MOST_LISTED])
    yield from (LeftOut(path, None, f"{what}, which no view shows", True) for path, what in sifted.unseen)
    yield from (LeftOut(glob, None, LEFT_BEHIND, False) for glob in guards.own_folders[:1])


def _freed(choice: Choice, reading: Reading) -> Iterator[LeftOut]:
    entries = [*reading.excepts, *reading.either, *reading.unordered, *reading.compare]
    patterns = [entry if isinstance(entry, str) else entry["pointer"] for entry in entries]
    is_required = reading.requires_something
    edits = [] if is_required else [edit.pointer for edit in choice.edits[:_MOST_LISTED]]
    yield from (LeftOut(choice.file, pointer, reading.frees, True) for pointer in edits)
    for pattern in patterns:
        if not any(covers(pattern, pointer) and "**" not in pattern for pointer in edits):
            yield LeftOut(choice.file, pattern or None, reading.frees, is_required)
    if not edits and not patterns:
        yield LeftOut(choice.file, None, reading.frees, not reading.only)


def warnings(sifted: Sifted, weighed: Weighed) -> Iterator[str]:
    yield from broken(sifted.example)
    if sifted.is_last_resort:
        path = next(diff.path for diff in sifted.work if diff.kind != "resaved")
        yield f"all that changed looks like an application's bookkeeping; what changed in {path} was taken for the work"
    yield from dict.fromkeys(reading.warning for reading in weighed.selection.chosen.values() if reading.warning)
    for path, what in sifted.unseen:
        yield f"{path} differs in {what}, which no view shows; work that gets this wrong will pass"
    for path in sifted.example.unreadable[:_MOST_LISTED]:
        yield f"{path} is over 2 GiB or cannot be opened, so it is not guarded"
