"""What the author must be told of the example: what no view shows of it, and what looks broken in it."""

from collections.abc import Iterator
from contextlib import suppress

from reac.changes.files import FileDiff
from reac.changes.unread import unread_differences
from reac.drafting.choices import Json
from reac.drafting.example import Example
from reac.drafting.propose.files.properties import properties_of
from reac.drafting.request import Request
from reac.drafting.shapes import has_lines, is_recording
from reac.runtime.failure import Fail

_ERRORS = ("#REF!", "#NAME?", "#DIV/0!", "#VALUE!", "#N/A", "#NUM!", "#NULL!", "#SPILL!", "Err:5")
_MOST_FILES = 20
_MOST_PARTS = 4


def unseen(example: Example, request: Request) -> Iterator[tuple[str, str]]:
    """Each file that differs in a way that no check can see, and in what."""
    for diff in example.diffs[:_MOST_FILES]:
        parts = unread_differences(diff, example.seed, example.end)
        if diff.kind == "created" and diff.format and is_recording(diff.format) and "duration" in diff.after:
            with suppress(Fail):
                parts = list(diff.format.unread(example.end.data(diff.path) or b""))
        is_parsed_text = diff.format is not None and diff.format.is_text and not has_lines(diff.format)
        if is_parsed_text and diff.kind != "created" and request.is_understood and request.says("layout"):
            parts.append("its layout or comments")
        if parts:
            more = f" and {len(parts) - _MOST_PARTS} more" if len(parts) > _MOST_PARTS else ""
            yield diff.path, ", ".join(parts[:_MOST_PARTS]) + more


def broken(example: Example) -> Iterator[str]:
    for diff in example.diffs[:_MOST_FILES]:
        fault = _fault(diff, example) if diff.kind in ("created", "edited", "replaced") else None
        if fault:
            yield f"the end state looks broken: {diff.path} {fault}; unless that is the request, mend it"


def _fault(diff: FileDiff, example: Example) -> str | None:
    if diff.format and diff.format.formulas and diff.new:
        old = _errors(diff.old.view) if diff.old else []
        new = _errors(diff.new.view)
        return f"shows {new[-1]}" if len(new) > len(old) else None
    was, now = (list(state.formats(diff.path)) for state in (example.seed, example.end))
    if was and was[0] not in now and example.end.size(diff.path):
        return f"no longer reads as {was[0]}"
    fault = properties_of(example.end, diff.path).get("fault")
    return fault if fault and not properties_of(example.seed, diff.path).get("fault") else None


def _errors(workbook: Json) -> list[str]:
    """Such as "#REF! in B4"."""
    errors = []
    for sheet in workbook["sheets"]:
        for address, cell in sheet["cells"].items():
            value = cell.get("value")
            if isinstance(value, str) and value.startswith(_ERRORS):
                errors.append(f"{value} in {address}")
    return errors
