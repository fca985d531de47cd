"""An element's `style`, whose declarations may stand in any order, or as attributes of their own."""

from collections.abc import Iterator
from typing import Any

from reac.changes.selectors import as_pattern
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.example import Work
from reac.drafting.propose.values import equal, value_check


def declarations(work: Work) -> Iterator[Choice]:
    for edit in work.edits[:20]:
        if edit.kind != "changed" or edit.path[-2:] != ("attributes", "style") or edit.site.format is not work.format:
            continue
        old, new = _declarations(edit.before), _declarations(edit.after)
        changed = [name for name in new if old.get(name) != new[name]]
        checks, excepts = [_style(edit.pointer, edit.after)], [as_pattern(edit.pointer)]
        rest = ";".join(item for item in edit.after.split(";") if item.partition(":")[0].strip() not in changed)
        # Only in a drawing is a property an attribute too.
        if len(changed) == 1 and rest.strip() and not work.format.text:
            attribute = f"{edit.pointer.rpartition('/')[0]}/{changed[0]}"
            moved = [_style(edit.pointer, rest), value_check(attribute, equal(new[changed[0]]))]
            checks = [{"kind": "any_of", "checks": [*checks, {"kind": "all_of", "checks": moved}]}]
            excepts.append(as_pattern(attribute))
        reading = Reading(name="exact", text="these declarations", checks=checks, excepts=excepts)
        question = f"What does the request need of {edit.pointer}?"
        yield Choice(
            file=work.path, name=" ".join(changed[:2]) or "style", question=question, readings=[reading], edits=[edit]
        )


def _declarations(style: Any) -> dict[str, str]:
    items = (item.partition(":") for item in str(style).split(";"))
    return {name.strip(): value.strip() for name, colon, value in items if colon}


def _style(pointer: str, style: str) -> Json:
    return value_check(pointer, {"equals": style, "as_set": ";", "ignore_case": True})
