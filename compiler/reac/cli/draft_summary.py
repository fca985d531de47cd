"""What `reac draft` prints about a draft."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from reac.drafting.drafting import Draft
from reac.drafting.questions import Question
from reac.states.globs import glob_fits
from reac.task.wording import counted

_SIGNS = {"added": "+", "removed": "-", "changed": "~"}
_EDITS_SHOWN = 8
_POINTERS_SHOWN = 2


def description_lines(drafted: Draft) -> Iterator[str]:
    """What changed in each file, and then what the checks leave free."""
    if drafted.application:
        yield f"Application: {drafted.application['title']}; it owns {', '.join(drafted.owned_paths)}"
    noise = [left.file for left in drafted.left_out if left.changed and left.pointer is None]
    checked = {check.get("file") for check in drafted.task["checks"]}
    for file in drafted.files:
        is_noise = any(glob_fits(file["file"], f"{glob}/**") for glob in noise)
        if file["file"] in checked or not is_noise:
            yield from _file_lines(file)
    yield from _free_lines(drafted, "Left out:", changed=True)
    yield from _free_lines(drafted, "Also free to differ:", changed=False)
    yield ""


def questions_lines(drafted: Draft) -> Iterator[str]:
    if not drafted.questions:
        return
    yield "Questions, with * at what the draft does. Settle them with --answer ID=OPTION, or --ask:"
    for question in drafted.questions:
        yield from (f"  {line}" for line in question_lines(question))
    yield ""


def question_lines(question: Question) -> Iterator[str]:
    yield f"{question.id}: {question.text}"
    for option in question.options:
        mark = "*" if option.id == question.chosen else " "
        yield f"  {mark} {option.id}: {option.text}"


def _file_lines(file: Mapping[str, Any]) -> Iterator[str]:
    change = file["change"]
    format = file["final"]["format"] or file["baseline"]["format"]
    traits = ", ".join(filter(None, [file["role"], format]))
    origin = f" from {change['from']}" if "from" in change else ""
    yield f"{file['file']} ({traits}): {change['kind']}{origin}"
    for name, sign in _SIGNS.items():
        yield from (f"  {sign} {text}" for text in change.get(name, ())[:_EDITS_SHOWN])
        hidden = change.get(f"{name}_count", 0) - _EDITS_SHOWN
        if hidden > 0:
            yield f"  {sign} and {hidden} more"
    for count in change.get("line_counts", ())[:_EDITS_SHOWN]:
        yield f"  ~ {count['line']} ({counted(count['baseline'], 'time')}, now {count['final']})"


def _free_lines(drafted: Draft, heading: str, *, changed: bool) -> Iterator[str]:
    """A line for each file and reason."""
    places: dict[tuple[str, str], list[str]] = defaultdict(list)
    for left in drafted.left_out:
        if left.changed == changed:
            places[left.file, left.reason] += [left.pointer] if left.pointer else []
    if places:
        yield ""
        yield heading
    for (path, reason), pointers in places.items():
        words = [path, *pointers[:_POINTERS_SHOWN]]
        if len(pointers) > _POINTERS_SHOWN:
            words.append(f"and {len(pointers) - _POINTERS_SHOWN} more")
        yield f"  {' '.join(words)}: {reason}"
