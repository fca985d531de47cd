"""Warnings of changes that are left out on a guess, though they may be part of the request."""

from collections.abc import Iterator, Sequence

from reac.authoring import noise_names as known
from reac.authoring.edits import FileChange
from reac.authoring.entries import may_be_own_record
from reac.authoring.noise import Noise, Reasons

_ADVICE = "if the prompt asks for it, add a check"


def doubts(changes: Sequence[FileChange], reasons: Reasons, noise: Noise) -> Iterator[str]:
    for change in changes:
        logged = (e for n, e in enumerate(change.edits) if reasons.get((change.path, n)) in (known.LOG, known.SESSION))
        if entry := next((edit for edit in logged if may_be_own_record(noise.prompt, edit)), None):
            yield f"{change.path} {entry.pointer} is left out as a log entry; {_ADVICE}"
