"""What another correct run would leave otherwise: save noise, generated ids, float noise, a formula for a value."""

import re
from collections.abc import Iterator

from reac.auditing.grammar import is_content
from reac.auditing.misspelling import other_value
from reac.auditing.scene import Scene
from reac.auditing.tolerances import tolerance_for
from reac.auditing.trees import spread
from reac.auditing.trial import Trial
from reac.auditing.undoing import undone
from reac.auditing.work import Work, sampled
from reac.drafting.edits import Edit
from reac.drafting.noise_names import GENERATED, TIME
from reac.reference.places import Path
from reac.runtime.values import shown

# More edits than this are rows that shifted, not results.
_WORKED_OUT = 6


def other_noise(scene: Scene) -> Iterator[Trial]:
    for change in spread([change for change in scene.changes if (change.path, None) in scene.reasons], 4):
        description = f"{change.path} is as in the seed: it is {scene.reasons[change.path, None]}"
        yield Trial("save-noise/absent", change.path, description, scene.as_seeded(change))
    for work in scene.works:
        reasons = {id(edit): scene.reasons.get((work.path, index)) for index, edit in enumerate(work.change.edits)}
        noisy = [edit for edit in work.incidental if reasons[id(edit)]]
        if noisy:
            undoings = ", ".join(_undoing(work, edit) for edit in noisy[:3]) + " and so on" * (len(noisy) > 3)
            description = f"the work is done, but {undoings}"
            yield work.trial("save-noise/absent", "", description, undone(work.subject, noisy))
        for edit in spread(
            [edit for edit in noisy if edit.kind != "removed" and is_content(work.subject, edit.path)], 8
        ):
            if re.search(r"\d", str(edit.after)):
                yield _other(work, "save-noise/other", edit.path, reasons[id(edit)] or "")


def _undoing(work: Work, edit: Edit) -> str:
    """How a state differs from the end state if it lacks this edit."""
    place = edit.pointer
    if work.format == "text" and isinstance(edit.value, str):
        line = f"the line {shown(edit.value)}" if edit.value.strip() else "the blank line"
        place = f"{line} (line {int(edit.path[-1]) + 1})"
    return f"{place} is not {edit.kind}"


def _other(work: Work, name: str, path: Path, reason: str) -> Trial:
    value = other_value(work.at(path))
    description = f"{{}}, which is {reason}, is {shown(value)}"
    return work.trial(name, path, description, work.with_value(path, value))


def other_ids(scene: Scene) -> Iterator[Trial]:
    """Within what was added. An id that something else refers to would have to change there too."""
    for work in scene.works:
        roots = [()] if work.change.kind == "created" else [e.new_path for e in work.sample if e.kind == "added"]
        # A whole new table may be an old one renamed, with its ids.
        roots = [root for root in roots if (work.format, len(root)) != ("sqlite", 2)]
        paths = [path for root in roots for path in sampled(work.at(root), root, 20) if is_content(work.subject, path)]
        values = [work.at(path) for path in paths]
        for path in spread(paths, 40):
            reason = work.noise.of_new(work.change, path)
            if reason in (GENERATED, TIME) and values.count(work.at(path)) == 1 and work.at(path) is not None:
                if type(work.at(path)) is int and reason == GENERATED:
                    value = work.at(path) + 1_000_003
                    yield work.trial(
                        "generated", path, f"{{}}, which is {reason}, is {value}", work.with_value(path, value)
                    )
                else:
                    yield _other(work, "generated", path, reason)


def float_noise(scene: Scene) -> Iterator[Trial]:
    for work in scene.works:
        for spot in work.spots:
            width = tolerance_for(scene.task, work.path, spot.value) if type(spot.value) is float else 0
            if width and (value := spot.value + width / 1000) != spot.value:
                description = f"{{}} is {value}, well within the tolerance"
                yield work.trial("float-noise", spot.path, description, work.with_value(spot.path, value))


def formula_for_value(scene: Scene) -> Iterator[Trial]:
    """Only for a number that had to be worked out: one that the prompt gives is typed, and one of the seed is moved."""
    for work in scene.works if not scene.noise.prompt.minds_formulas else ():
        if (
            work.format != "sheets"
            or not 0 < len(work.steps) <= _WORKED_OUT
            or any("formula" in e.path for e in work.edits)
        ):
            continue
        held = [edit.before for edit in work.edits]
        held += [cell.get("value") for cell in held if isinstance(cell, dict)]
        for spot in work.spots:
            is_number = type(spot.value) in (int, float) and spot.typed and spot.edit and len(spot.edit.path) > 3
            if is_number and spot.value not in held and not work.noise.prompt.has_value(spot.value):
                cell = {**work.at(spot.path[:-1]), "formula": f"={spot.value}+0"}
                description = f"{{}} holds a formula that gives {spot.value}"
                yield work.trial(
                    "formula-for-value", spot.path[:-1], description, work.with_value(spot.path[:-1], cell)
                )
