"""A list to which some programs add a setting's new value, and others do not."""

from collections.abc import Iterator
from typing import Any

from reac.changes.selectors import as_pattern
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import PROOF, SIGN, AnyOf, Mentions
from reac.drafting.example import Work
from reac.drafting.propose.generic import as_in_end, few_places
from reac.drafting.propose.side_effects import SIDE_EFFECT
from reac.drafting.propose.values import items_of, value_check
from reac.drafting.shapes import has_groups
from reac.knowledge.spellings import EchoRule, echo_rule
from reac.task.pointers import pointer_text


def echoes(work: Work) -> Iterator[Choice]:
    rule = echo_rule(work.path)
    if rule is None or work.is_new or not has_groups(work.format):
        return
    old, new = (tree["groups"].get(rule.echo, {}) for tree in (work.diff.before, work.diff.after))
    echoed = _echoed(work, rule, old)
    changed = [key for key in old | new if old.get(key) != new.get(key)]
    if not echoed or any(items_of(str(new.get(key)), rule.separator) != echoed.get(key) for key in changed):
        return
    pointers = {key: pointer_text(("groups", rule.echo, key)) for key in echoed}
    is_asked = AnyOf(tuple(Mentions(word, share=1) for word in rule.asked_by), -PROOF)
    free = Reading(
        name="either",
        text=SIDE_EFFECT,
        checks=[_as_before_or_with(pointers[key], old.get(key), items, rule) for key, items in echoed.items()],
        excepts=list(map(as_pattern, pointers.values())),
        prior=SIGN,
        cues=[is_asked],
        frees="a side effect",
    )
    edits = [edit for edit in work.edits if edit.path[1] == rule.echo]
    readings = [as_in_end(few_places(edits)), free] if edits else [free]
    question = f"In {work.path}, {rule.echo} repeats what was set. What does the request need there?"
    yield Choice(file=work.path, name=rule.echo, question=question, readings=readings, edits=edits)


def _echoed(work: Work, rule: EchoRule, lists: Json) -> dict[str, set[str]]:
    """For each key that was set, the items of its list with the new value among them."""
    old, new = (tree["groups"].get(rule.group, {}) for tree in (work.diff.before, work.diff.after))
    return {
        key: items_of(f"{lists.get(key, '')}{rule.separator}{value}", rule.separator)
        for key, value in new.items()
        if value != old.get(key)
    }


def _as_before_or_with(pointer: str, before: Any, items: set[str], rule: EchoRule) -> Json:
    as_before = {"kind": "value_absent", "pointer": pointer} if before is None else value_check(pointer, before)
    with_value = value_check(pointer, {"equals": rule.separator.join(sorted(items)), "as_set": rule.separator})
    return {"kind": "any_of", "guard": True, "checks": [as_before, with_value]}
