"""Records that an application keeps of its own use, and that grow with any work: logs and usage statistics."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from reac.changes.edits import Edit
from reac.changes.files import FileDiff
from reac.changes.selectors import as_pattern
from reac.drafting.choices import ANY_NUMBER, Entry
from reac.drafting.cues import AnyOf, Cue, Gives, Says
from reac.drafting.mentions import MOST_SPOKEN
from reac.drafting.nodes import way_to
from reac.drafting.noise.regions import Firmness, Region
from reac.drafting.patterns import parent_pointer
from reac.drafting.shapes import holds_data
from reac.formats.shape import Keys
from reac.knowledge.applications import is_application_file
from reac.knowledge.names import bookkeeping
from reac.knowledge.values import is_number, is_time
from reac.reference.places import leaves, value_at
from reac.runtime.values import as_number
from reac.task.pointers import escape

_ADDRESS = re.compile(r"\w+://|~?/")


def activity_regions(diff: FileDiff) -> Iterator[Region]:
    if diff.format is None or not holds_data(diff.format):
        return
    edits = diff.edits[:MOST_SPOKEN]
    yield from _logs(diff, edits)
    if is_application_file(diff.path):
        yield from _usage_statistics(diff, edits)


def _logs(diff: FileDiff, edits: Sequence[Edit]) -> Iterator[Region]:
    """Collections that are named as logs are, and that gained records."""
    logs: dict[str, list[Edit]] = defaultdict(list)
    elsewhere: set[float] = set()
    for edit in edits:
        if _is_logged(diff, edit):
            logs[as_pattern(parent_pointer(edit.old_pointer))].append(edit)
        else:
            elsewhere.update(_amount(value) for _, value in leaves(edit.after))
    for pattern, logged in logs.items():
        values = [value for edit in logged for path, value in leaves(edit.value) if path[-1:] != ("id",)]
        amounts = set(map(_amount, values)) - elsewhere - {0}
        # If the prompt gives an amount that only these records show, even in cents, they are a ledger and the work.
        cues: list[Cue] = [Gives(amount / scale) for amount in amounts for scale in (1, 100)]
        asked = AnyOf((*cues, Says("record")))
        yield Region("a log", Firmness.GUESSED, [{"pointer": pattern, "added": ANY_NUMBER}], asked=asked)


def _is_logged(diff: FileDiff, edit: Edit) -> bool:
    if edit.kind != "added" or not isinstance(edit.value, dict):
        return False
    holder = way_to(diff, edit)[-2]
    return bookkeeping(holder.names, holder.value, "log") is not None


def _amount(value: Any) -> float:
    is_short = type(value) in (int, float, str) and len(str(value)) < 20
    return abs(as_number(value) or 0) if is_short else 0


def _usage_statistics(diff: FileDiff, edits: Sequence[Edit]) -> Iterator[Region]:
    """Records under addresses or paths that hold only a time stamp and some numbers, all of which changed at once."""
    by_record: dict[Keys, list[Edit]] = defaultdict(list)
    for edit in edits:
        if edit.kind == "changed" and len(edit.path) > 1 and _ADDRESS.match(str(edit.path[-2])):
            by_record[edit.holder_path].append(edit)
    for path, changed in by_record.items():
        if len(changed) < len(value_at(diff.after, path)) or not _are_statistics(changed):
            continue
        records = as_pattern(parent_pointer(parent_pointer(changed[0].old_pointer)))
        entries: list[Entry] = [f"{records}/*/{as_pattern(escape(edit.path[-1]))}" for edit in changed]
        site = _ADDRESS.sub("", str(path[-1]), count=1).strip("/")
        # The number may be a setting for that site, such as its zoom.
        asked = AnyOf((Gives(site), Says("more"), Says("less")))
        yield Region("usage statistics", Firmness.GUESSED, entries, asked=asked)


def _are_statistics(edits: Sequence[Edit]) -> bool:
    counts = [edit.after for edit in edits if not is_time(edit.after)]
    return 0 < len(counts) < len(edits) and all(map(is_number, counts))
