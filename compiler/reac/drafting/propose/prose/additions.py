"""New paragraphs, slides, shapes, tables and documents: what they say, and the looks that the prompt names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.drafting.choices import Choice, Entry, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AllOf, AnyOf, Gives, If, Mentions, Says, Unless
from reac.drafting.example import Work
from reac.drafting.nodes import Node, node_at
from reac.drafting.patterns import places_of
from reac.drafting.propose.generic import as_in_end, last_name
from reac.drafting.propose.prose.asking import FRAME_WORDS, asks_for, has_prose, repeating, words_for
from reac.drafting.propose.prose.layout import blank_before_break, place_on_slide
from reac.drafting.propose.prose.lists import anywhere_in_list, is_item, list_around
from reac.drafting.propose.prose.looks import colour_names
from reac.drafting.propose.wording import OWN_WORDS, is_wording, own_words, wording
from reac.formats.shape import Keys, Role
from reac.reference.places import value_at
from reac.runtime.values import ABSENT

_FREED = "the look of something new, where the prompt does not give it"
# The text's aspect shows these, and they differ with how a box was made.
_SHOWN = ("text", "title", "kind", "number", "holds", "anchors")
_MOST_NEW = 40
_MOST_KEPT_PLAIN = 3
# In points: a picture that is smaller cannot be made out.
_SMALLEST_PICTURE = 12


def new_document(work: Work) -> Iterator[Choice]:
    if not work.is_new or not has_prose(work.format):
        return
    top = Node.top(work.format, work.diff.after)
    checks = [{"kind": "same_as", "aspect": "text"}, *_kept_looks([(top, "")])]
    cues = [Says("conversion", -PROOF), Says("prose_likeness", -PROOF)]
    loose = Reading(
        name="text", text="its text, and the looks named", checks=checks, prior=SIGN, cues=cues, frees=_FREED
    )
    name = work.path.rpartition("/")[2]
    yield Choice(file=work.path, name=name, question=f"How must {work.path} look?", readings=[as_in_end([""]), loose])


def new_members(work: Work) -> Iterator[Choice]:
    if work.is_new or not has_prose(work.format):
        return
    arrays: dict[Keys, list[Edit]] = defaultdict(list)
    for edit in work.edits:
        if edit.is_member and not edit.site.is_derived and not edit.site.is_look and edit.holder.role is Role.SEQUENCE:
            arrays[edit.holder_path].append(edit)
    for edits in arrays.values():
        added = [edit for edit in edits if edit.kind == "added" and isinstance(edit.value, dict | list)]
        if 0 < len(added) <= _MOST_NEW:
            yield _additions(work, edits, added)


def _additions(work: Work, edits: Sequence[Edit], added: Sequence[Edit]) -> Choice:
    array = as_pattern(added[0].pointer.rpartition("/")[0])
    members = [(node_at(work.diff, edit), as_pattern(edit.pointer)) for edit in added]
    blanks = blank_before_break(work, added[0].holder_path)
    text: Json = {"kind": "same_as", "aspect": "text", "only": [array], **({"except": blanks} if blanks else {})}
    count = {"kind": "member_count", "pointer": added[0].pointer.rpartition("/")[0]}
    said = [node.value["text"] for node, _ in members if isinstance(node.value, dict) and node.value.get("text")]
    has_words = any(leaf.path[-1] == "text" for node, _ in members for leaf in node.leaves())
    first = text if has_words else {**count, "equals": len(value_at(work.diff.after, added[0].holder_path))}
    looks = [*_kept_looks(members), *(check for edit in added for check in place_on_slide(work, edit))]
    if added[0].holder_path == ("paragraphs",) and not blanks and "page_break" not in added[0].value:
        looks.append({"id": "same page", "kind": "value_absent", "pointer": f"{added[0].pointer}/page_break"})
    looks += [is_item(edit) for edit in added if list_around(work, edit) and edit.value["text"]]
    looks += [_can_be_seen(edit) for edit in added if isinstance(edit.value, dict) and _is_sized_picture(edit.value)]
    if len(added) <= _MOST_KEPT_PLAIN:
        looks += [check for edit in added if isinstance(edit.value, dict) for check in _stays_plain(edit)]
    loose = Reading(
        name="text",
        text="what it says and where, and the looks named",
        checks=[first, *looks],
        excepts=_room(work, edits),
        prior=SIGN,
        cues=[Says("prose_likeness", -PROOF)],
        frees=_FREED,
    )
    readings = [as_in_end(places_of(edits)), loose]
    if len(added) == len(said) == 1 and (is_wording(said[0]) or "title" in added[0].value.get("kind", "")):
        readings.append(_reworded(loose, text, added[0], said[0]))
    if len(edits) == len(said) == 1 and list_around(work, added[0]) and "number" not in added[0].value:
        readings.append(anywhere_in_list(work, added[0], loose, looks))
        repeats = repeating(work, added[0])
        edits = [*edits, *repeats]
        readings[0] = as_in_end(places_of(edits))
        readings[1:-1] = [replace(each, excepts=[*each.excepts, *places_of(repeats)]) for each in readings[1:-1]]
    noun = added[0].holder.place.noun or last_name(array)
    name = next(iter(said), None) or (added[0].value.get("title") if isinstance(added[0].value, dict) else None)
    question = f"{work.path} gained a {noun}. What does the request need of it?"
    topic = " ".join(["new content", *(reading.name for reading in readings[2:])])
    return Choice(
        file=work.path, name=name or f"new {noun}", question=question, readings=readings, edits=edits, topic=topic
    )


def _stays_plain(edit: Edit) -> Iterator[Any]:
    """What a new paragraph must lack: the view has no key for left, nor for being no heading."""
    if "runs" not in edit.value or not edit.value["text"]:
        return
    if "alignment" not in edit.value:
        check: Json = {"id": "left", "kind": "value_absent", "pointer": f"{edit.pointer}/alignment"}
        yield If(AllOf((Says("prose_leftward"), Says("prose_alignment"))), check)
    if edit.holder_path == ("paragraphs",) and not edit.value.get("style", "").startswith(("Heading", "Title")):
        match = {"not": {"where": {"style": {"starts_with": "Heading"}}}}
        check = {"id": "no heading", "kind": "value_matches", "pointer": edit.pointer, "match": match}
        yield If(Unless(Says("prose_style")), check)


def _is_sized_picture(member: Json) -> bool:
    return "sha256" in member and min(member.get("width", 0), member.get("height", 0)) >= _SMALLEST_PICTURE


def _can_be_seen(edit: Edit) -> Json:
    where = {key: {"at_least": _SMALLEST_PICTURE} for key in ("width", "height")}
    return {"id": "picture can be seen", "kind": "value_matches", "pointer": edit.pointer, "match": {"where": where}}


def _room(work: Work, edits: Sequence[Edit]) -> list[Entry]:
    """For the guard, which keeps the old members as they were."""
    array = as_pattern(edits[0].old_pointer.rpartition("/")[0])
    old_path = edits[0].old_path if edits[0].kind == "added" else edits[0].old_path[:-1]
    if value_at(work.diff.before, old_path) in (ABSENT, []):
        return [array]
    entries: list[Entry] = []
    for edit in edits:
        is_named = edit.kind == "added" and edit.pointer.endswith("]")
        entries.append(as_pattern(edit.pointer) if is_named else {"pointer": array, edit.kind: {"at_most": 1}})
    return entries


def _reworded(loose: Reading, text: Json, edit: Edit, said: str) -> Reading:
    array = edit.pointer.rpartition("/")[0]
    member = f"{array}/{edit.path[-1]}"
    words = {"kind": "value_matches", "aspect": "text", "pointer": f"{member}/text", "match": own_words(said)}
    if loose.excepts == [as_pattern(array)]:
        # It is the first of its kind, so there is nothing for it to stand among.
        checks = [words, {"id": "just one", "kind": "member_count", "pointer": array, "equals": 1}]
        room = loose.excepts
    else:
        checks = [words, {**text, "id": "in place", "except": [as_pattern(member)]}]
        room = [{"pointer": as_pattern(edit.old_pointer.rpartition("/")[0]), "added": {"at_most": 1}}]
    description = OWN_WORDS
    return replace(
        loose, name="own-words", text=description, checks=checks, excepts=room, prior=HINT, cues=wording(said)
    )


def _kept_looks(members: Sequence[tuple[Node, str]]) -> list[Any]:
    """What the text leaves out, such as a picture or a link, is always required; a look only if it is asked for."""
    found: dict[str, list[tuple[Node, str]]] = defaultdict(list)
    words = []
    for member, pattern in members:
        for leaf in member.leaves():
            key = next(str(key) for key in reversed(leaf.path) if isinstance(key, str))
            words += [leaf.value] if key == "text" else []
            is_drawn = key == "kind" and leaf.value not in ("title", "text", "shape")
            if leaf.value not in ([], {}) and (is_drawn or not (leaf.site.is_derived or key in _SHOWN)):
                found[key].append((leaf, f"{pattern}/**/{key}"))
    checks: list[Any] = []
    for key, places in found.items():
        leaf, patterns = places[0][0], list(dict.fromkeys(pattern for _, pattern in places))
        check: Json = {"id": key, "kind": "same_as", "only": patterns}
        if key == "author":
            checks.append(If(Gives(leaf.value, verbatim=True), check))
        elif key == "alignment" and leaf.path[0] in ("headers", "footers"):
            checks.append(If(AnyOf((asks_for(key, leaf.value), Mentions(leaf.value), Says("prose_across"))), check))
        elif not leaf.site.is_look:
            checks.append(check)
        elif words_for(key) not in FRAME_WORDS:
            checks.append(If(asks_for(key, leaf.value, text=" ".join(words)), _by_colour_name(check, places)))
    return checks


def _by_colour_name(check: Json, places: Sequence[tuple[Node, str]]) -> Any:
    values = {leaf.value for leaf, _ in places}
    named: Any = check
    for name, cue in reversed(list(colour_names(values.pop()))) if len(values) == 1 else ():
        entries = [{"pointer": pattern, "match": {"color": name}} for pattern in check["only"]]
        named = If(cue, {**check, "compare": entries}, named)
    return named
