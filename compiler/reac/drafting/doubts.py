"""Warnings of changes that are left out on a guess, though they may be part of the request."""

from collections.abc import Iterator, Sequence

from reac.drafting import noise_names as known
from reac.drafting.description import told
from reac.drafting.edits import FileChange
from reac.drafting.entries import may_be_own_record
from reac.drafting.noise import APP_STATE, Noise, Reasons
from reac.drafting.reading import is_settings
from reac.runtime.values import ABSENT

_ADVICE = "if the prompt asks for it, add a check"
_MOST_WEIGHED = 200


def doubts(changes: Sequence[FileChange], reasons: Reasons, noise: Noise) -> Iterator[str]:
    for change in changes:
        if is_settings(change.path):
            yield from _settings(change, reasons, noise)
        logged = (e for n, e in enumerate(change.edits) if reasons.get((change.path, n)) in (known.LOG, known.SESSION))
        if entry := next((edit for edit in logged if may_be_own_record(noise.prompt, edit)), None):
            yield f"{change.path} {entry.pointer} is left out as a log entry; {_ADVICE}"


def _settings(change: FileChange, reasons: Reasons, noise: Noise) -> Iterator[str]:
    """An application adds keys by itself, but seldom changes one that is not noise."""
    is_whole = reasons.get((change.path, None)) == APP_STATE
    may_be_asked = noise.prompt.requests > 1 or noise.prompt.sets_options
    edits = [
        edit
        for index, edit in enumerate(change.edits)
        if reasons.get((change.path, index), APP_STATE if is_whole else None) == APP_STATE
        and (may_be_asked or edit.kind == "changed")
    ]
    if edits:
        first = max(edits[:_MOST_WEIGHED], key=lambda edit: (noise.evidence_of(change, edit), edit.kind == "changed"))
        what = told(first) + (f", and {len(edits) - 1} more" if len(edits) > 1 else "")
    elif is_whole and may_be_asked and not change.edits and (change.after is not ABSENT or "dconf" in change.path):
        what = change.kind if change.kind in ("created", "deleted") else "changed"
    else:
        return
    yield f"a change to {change.path} is left out as the application's own ({what}); {_ADVICE}"
