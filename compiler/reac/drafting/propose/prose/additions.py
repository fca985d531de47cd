"""New paragraphs, slides, shapes, tables and documents: what they say, and the looks that the prompt names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.drafting.choices import AT_MOST_ONE, Choice, Entry, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AllOf, AnyOf, Gives, If, Mentions, Says, Unless
from reac.drafting.example import Work
from reac.drafting.nodes import Node, node_at
from reac.drafting.patterns import parent_pointer, places_of
from reac.drafting.propose.generic import as_in_end, last_name
from reac.drafting.propose.prose.asking import FRAME_WORDS, asks_for, has_prose, repeating, words_for
from reac.drafting.propose.prose.layout import blank_at_end, blanks_before_breaks
from reac.drafting.propose.prose.lists import anywhere_in_list, is_item, list_around
from reac.drafting.propose.prose.looser_looks import colour_names
from reac.drafting.propose.prose.new_boxes import place_on_slide, within_slide
from reac.drafting.propose.prose.new_pictures import picture_checks
from reac.drafting.propose.wording import OWN_WORDS, is_wording, own_words, wording
from reac.formats.shape import Keys, Role
from reac.reference.places import value_at
from reac.runtime.values import ABSENT

_FREED = "the look of something new, where the prompt does not give it"
# The text's aspect shows these, and they differ with how a box was made.
_SHOWN = ("text", "title", "kind", "number", "holds", "anchors")
_MOST_NEW = 40
_MOST_KEPT_PLAIN = 3
# In points: the largest size that office programs list.
_LARGEST_TEXT = 96


def new_document(work: Work) -> Iterator[Choice]:
    if not work.is_new or not has_prose(work.format):
        return
    top = Node.top(work.format, work.diff.after)
    checks = [{"kind": "same_as", "aspect": "text"}, *_kept_looks([(top, "")]), *_readable([(top, "")])]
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
    """`edits` are all those of one array's members, and `added` the new members among them."""
    first = added[0]
    array = parent_pointer(first.pointer)
    members = [(node_at(work.diff, edit), as_pattern(edit.pointer)) for edit in added]
    same_text: Json = {"kind": "same_as", "aspect": "text", "only": [as_pattern(array)]}
    last_blank = blank_at_end(work, added[-1])
    if blanks := [*blanks_before_breaks(work, first.holder_path), *last_blank]:
        same_text["except"] = blanks
    has_words = any(leaf.path[-1] == "text" for node, _ in members for leaf in node.leaves())
    count = {"kind": "member_count", "pointer": array, "equals": len(value_at(work.diff.after, first.holder_path))}
    looks = [*_kept_looks(members), *_readable(members), *_sanity_checks(work, added)]
    loose = Reading(
        name="text",
        text="what it says and where, and the looks named",
        checks=[same_text if has_words else count, *looks],
        excepts=[*_room(work, edits), *last_blank],
        prior=SIGN,
        cues=[Says("prose_likeness", -PROOF)],
        frees=_FREED,
    )
    looser = [loose]
    text = _field(first, "text")
    if len(added) == 1 and text and (is_wording(text) or "title" in _field(first, "kind")):
        by_index = [(node_at(work.diff, first), f"{as_pattern(array)}/{first.path[-1]}")]
        looser.append(_reworded(loose, same_text, first, text, _readable(by_index)))
    if len(edits) == 1 and text and list_around(work, first) and "number" not in first.value:
        repeats = repeating(work, first)
        edits = [*edits, *repeats]
        looser = [replace(each, excepts=[*each.excepts, *places_of(repeats)]) for each in looser]
        looser.append(anywhere_in_list(work, first, loose, looks))
    noun = first.holder.place.noun or last_name(array)
    texts = filter(None, (_field(edit, "text") for edit in added))
    return Choice(
        file=work.path,
        name=next(texts, _field(first, "title")) or f"new {noun}",
        question=f"{work.path} gained a {noun}. What does the request need of it?",
        readings=[as_in_end(places_of(edits)), *looser],
        edits=edits,
        topic=" ".join(["new content", *(reading.name for reading in looser[1:])]),
    )


def _field(edit: Edit, key: str) -> str:
    """A text of the new member. A table's row has none."""
    return str(edit.value.get(key) or "") if isinstance(edit.value, dict) else ""


def _sanity_checks(work: Work, added: Sequence[Edit]) -> Iterator[Any]:
    """That the new members are where they were asked for, can be seen, and are the kind of thing that was meant."""
    first = added[0]
    records = [edit for edit in added if isinstance(edit.value, dict)]
    for edit in records:
        yield from place_on_slide(work.diff.after, edit)
        yield from within_slide(work.diff.after, edit)
        yield from picture_checks(work, edit)
    is_in_body = first.holder_path == ("paragraphs",)
    if is_in_body and "page_break" not in first.value and not blanks_before_breaks(work, first.holder_path):
        yield {"id": "same page", "kind": "value_absent", "pointer": f"{first.pointer}/page_break"}
    yield from (is_item(edit) for edit in records if list_around(work, edit) and edit.value["text"])
    if len(added) <= _MOST_KEPT_PLAIN:
        for edit in records:
            yield from _stays_plain(edit)


def _readable(members: Sequence[tuple[Node, str]]) -> list[Json]:
    """Text that is crossed out, or too large for any page, counts as visible, and yet does not do the job."""
    leaves_by_pattern: dict[str, list[Node]] = defaultdict(list)
    for member, pattern in members:
        leaves_by_pattern[pattern] += member.leaves()
    checks: list[Json] = []
    for pattern, leaves in leaves_by_pattern.items():
        of_runs = [leaf for leaf in leaves if "runs" in leaf.path[:-1]]
        if not of_runs:
            continue
        sizes = [2 * leaf.value for leaf in of_runs if leaf.path[-1] == "size"]
        where: Json = {"size": {"any_of": [{"empty": True}, {"at_most": max([_LARGEST_TEXT, *sizes])}]}}
        if all(leaf.path[-1] != "strike" for leaf in of_runs):
            where["strike"] = {"empty": True}
        checks.append({"kind": "values_match", "pointer": f"{pattern}/**/runs/*", "match": {"where": where}})
    if len(checks) > 1:
        checks = [{"kind": "all_of", "checks": checks}]
    return [{"id": "readable", **check} for check in checks]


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


def _room(work: Work, edits: Sequence[Edit]) -> list[Entry]:
    """For the guard, which keeps the old members as they were."""
    array = as_pattern(parent_pointer(edits[0].old_pointer))
    old_path = edits[0].old_path if edits[0].kind == "added" else edits[0].old_path[:-1]
    if value_at(work.diff.before, old_path) in (ABSENT, []):
        return [array]
    entries: list[Entry] = []
    for edit in edits:
        is_named = edit.kind == "added" and edit.pointer.endswith("]")
        entries.append(as_pattern(edit.pointer) if is_named else {"pointer": array, edit.kind: AT_MOST_ONE})
    return entries


def _reworded(loose: Reading, text: Json, edit: Edit, said: str, readable: Sequence[Json]) -> Reading:
    array = parent_pointer(edit.pointer)
    member = f"{array}/{edit.path[-1]}"
    words = {"kind": "value_matches", "aspect": "text", "pointer": f"{member}/text", "match": own_words(said)}
    if loose.excepts == [as_pattern(array)]:
        # It is the first of its kind, so there is nothing for it to stand among.
        checks = [words, {"id": "just one", "kind": "member_count", "pointer": array, "equals": 1}]
        room = loose.excepts
    else:
        checks = [words, {**text, "id": "in place", "except": [as_pattern(member)]}]
        room = [{"pointer": as_pattern(parent_pointer(edit.old_pointer)), "added": AT_MOST_ONE}]
    checks += readable
    return replace(loose, name="own-words", text=OWN_WORDS, checks=checks, excepts=room, prior=HINT, cues=wording(said))


def _kept_looks(members: Sequence[tuple[Node, str]]) -> list[Any]:
    """What the text leaves out, such as a picture or a link, is always required; a look only if it is asked for."""
    found: dict[str, list[tuple[Node, str]]] = defaultdict(list)
    words = []
    for member, pattern in members:
        for leaf in member.leaves():
            key = next(str(key) for key in reversed(leaf.path) if isinstance(key, str))
            if key == "text":
                words.append(leaf.value)
            is_drawn = key == "kind" and leaf.value not in ("title", "text", "shape")
            if leaf.value not in ([], {}) and (is_drawn or not (leaf.site.is_derived or key in _SHOWN)):
                found[key].append((leaf, f"{pattern}/**/{key}"))
    checks: list[Any] = []
    for key, places in found.items():
        leaf, _ = places[0]
        patterns = list(dict.fromkeys(pattern for _, pattern in places))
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
    if len(values) > 1:
        return check
    named: Any = check
    for name, cue in reversed(list(colour_names(values.pop()))):
        entries = [{"pointer": pattern, "match": {"color": name}} for pattern in check["only"]]
        named = If(cue, {**check, "compare": entries}, named)
    return named
