"""An element's `style`, whose declarations may stand in any order, or as attributes of their own."""

from collections.abc import Iterator
from typing import Any

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.example import Work
from reac.drafting.patterns import parent_pointer
from reac.drafting.propose.values import equal, value_check
from reac.task.pointers import escape

_MOST_STYLED = 20


def declarations(work: Work) -> Iterator[Choice]:
    for edit in work.edits[:_MOST_STYLED]:
        if edit.kind == "changed" and edit.path[-2:] == ("attributes", "style") and edit.site.format is work.format:
            yield _choice(work, edit)


def _choice(work: Work, edit: Edit) -> Choice:
    old, new = _declarations(edit.before), _declarations(edit.after)
    changed = [name for name in new if old.get(name) != new[name]]
    check, excepts = _style(edit.pointer, edit.after), [as_pattern(edit.pointer)]
    rest = ";".join(item for item in edit.after.split(";") if item.partition(":")[0].strip() not in changed)
    # Only in a drawing is a property an attribute too.
    if len(changed) == 1 and rest.strip() and not work.format.text:
        (name,) = changed
        attribute = f"{parent_pointer(edit.pointer)}/{escape(name)}"
        as_attribute = [_style(edit.pointer, rest), value_check(attribute, equal(new[name]))]
        check = {"kind": "any_of", "checks": [check, {"kind": "all_of", "checks": as_attribute}]}
        excepts.append(as_pattern(attribute))
    reading = Reading(name="exact", text="these declarations", checks=[check], excepts=excepts)
    return Choice(file=work.path, name=" ".join(changed[:2]) or "style", readings=[reading], edits=[edit])


def _declarations(style: Any) -> dict[str, str]:
    items = (item.partition(":") for item in str(style).split(";"))
    return {name.strip(): value.strip() for name, colon, value in items if colon}


def _style(pointer: str, style: str) -> Json:
    return value_check(pointer, {"equals": style, "as_set": ";", "ignore_case": True})
