"""Where things stand on a page or a slide: page numbers, page breaks, tables, and new boxes."""

import re
from collections.abc import Iterator
from typing import Any

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.drafting.choices import ANY_NUMBER, Choice, Json, Reading
from reac.drafting.cues import PROOF, SIGN, AllOf, AnyOf, Cue, Gives, If, Mentions, Says, Unless
from reac.drafting.example import Work
from reac.drafting.patterns import places_of
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.prose.asking import has_prose
from reac.formats.shape import Keys

_BODY = ("paragraphs",)
_PAGE_NUMBER = re.compile(r"\W*(?i:page|p\.)?\s*\{page\}(\s*(of|/)\s*\{pages\})?\W*")
# A place in words, such as "bottom left", is within this share of the slide of the end state's.
NEAR = 1 / 6
_RUN_LOOKS = ("prose_font", "prose_size", "prose_emphasis", "prose_colour")
_WITHIN_POINTS = {"tolerance": 2}
# By the words that ask for them: the keys that a measure gives, and for a place in words its axis and that axis's keys.
_MEASURES = {"prose_offset": ("left", "top", "center", "middle", "bottom"), "prose_extent": ("width", "height")}
AXES = {"prose_across": ("width", ("left", "center")), "prose_down": ("height", ("top", "middle", "bottom"))}


def page_numbers(work: Work) -> Iterator[Choice]:
    """A header or footer of one line may spell its page number in any way, and moves the margin."""
    for edit in work.edits if has_prose(work.format) else ():
        is_alone = edit.kind == "added" and edit.is_member and edit.path[0] in ("headers", "footers")
        if not is_alone or len(work.diff.after[edit.path[0]]) > 1 or not _PAGE_NUMBER.search(edit.value["text"]):
            continue
        part, margin = f"/{edit.path[0]}", "margin_top" if edit.path[0] == "headers" else "margin_bottom"
        margins = [each for each in work.edits if each.path[-1] == margin]
        fields = [run["field"] for run in edit.value["runs"] if "field" in run]
        checks: list[Any] = [_has_field(part, "page"), If(Mentions("total", share=1), _has_field(part, fields[-1]))]
        checks.append(_shows(part, edit.value["text"]))
        if "style" in edit.value:
            styled = {"id": "style", "kind": "same_as", "only": [f"{part}/*/style"]}
            checks.append(If(Gives(edit.value["style"]), styled))
        aligned = {"id": "alignment", "kind": "same_as", "only": [f"{part}/*/alignment"]}
        if "alignment" in edit.value:
            checks.append(If(Mentions(edit.value["alignment"]), aligned))
        else:
            checks.append(
                If(Mentions("left"), {"id": "left", "kind": "value_absent", "pointer": f"{part}/0/alignment"})
            )
        cues: list[Cue] = [
            Gives(edit.value["text"].replace("{page}", "X").replace("{pages}", "Y"), -PROOF),
            Says("exactly", -PROOF),
            AnyOf(tuple(map(Says, _RUN_LOOKS)), -PROOF),
        ]
        excepts = [part, f"/pages/*/{margin}"]
        text, reason = "a page number, however it is worded", "how the page number is worded"
        loose = Reading(name="number", text=text, checks=checks, excepts=excepts, prior=SIGN, cues=cues, frees=reason)
        readings = [as_in_end(places_of([edit, *margins])), loose]
        question = f"How must the page numbers of {work.path} look?"
        yield Choice(file=work.path, name="page numbers", question=question, readings=readings, edits=[edit, *margins])


def _shows(part: str, text: str) -> Json:
    """The number can be seen, and so can the words beside it, with their punctuation if the prompt gives that."""
    labels = [label.strip() for label in _PAGE_NUMBER.sub("\t", text).split("\t") if label.strip()]
    tests: list[Any] = [{"contains": "{page}"}, *({"has_words": label} for label in labels)]
    lead = text.partition("{page}")[0].strip()
    if labels and lead and lead not in labels:
        tests.append(If(Gives(lead), {"contains": lead}))
    match = {"some": {"where": {"text": {"all_of": tests}}}}
    return {"id": "page numbers show", "kind": "value_matches", "aspect": "text", "pointer": part, "match": match}


def _has_field(part: str, field: str) -> Json:
    match = {"some": {"where": {"runs": {"some": {"where": {"field": field}}}}}}
    return {"kind": "value_matches", "pointer": part, "match": match}


def table_places(work: Work) -> Iterator[Choice]:
    """A new table may be asked for somewhere in a section."""
    if not has_prose(work.format):
        return
    edits = [edit for edit in work.edits if edit.path[-1] == "tables_after" and edit.holder_path[:-1] == _BODY]
    if len(edits) != 1 or edits[0].kind != "added":
        return
    paragraphs = work.diff.after["paragraphs"]
    if len(paragraphs) != len(work.diff.before["paragraphs"]):
        return
    at = int(edits[0].path[1])
    headings = [index for index, each in enumerate(paragraphs) if str(each.get("style")).startswith("Heading")]
    start = max((index for index in headings if index <= at), default=0)
    stop = min((index for index in headings if index > at), default=len(paragraphs))
    free = [index for index in range(start, stop) if index == at or "tables_after" not in paragraphs[index]]
    pointers = [f"/paragraphs/{index}/tables_after" for index in sorted(free, key=lambda index: abs(index - at))[:12]]
    check = {"kind": "any_of", "checks": [{"kind": "value_equals", "pointer": each, "value": 1} for each in pointers]}
    cues: list[Cue] = [Says("anywhere", PROOF), AllOf((Mentions("section"), Unless(Says("place"))), PROOF)]
    loose = Reading(
        name="section", text="anywhere in its section", checks=[check], excepts=pointers, prior=-SIGN, cues=cues
    )
    question = f"Where may the new table of {work.path} stand?"
    yield Choice(
        file=work.path,
        name="table in place",
        question=question,
        readings=[as_in_end(places_of(edits)), loose],
        edits=edits,
    )


def blank_before_break(work: Work, array: Keys) -> list[Json]:
    """A page break that is typed leaves an empty paragraph, and one that is a paragraph's property does not."""
    if array != _BODY:
        return []
    added = [edit for edit in work.diff.edits if edit.kind == "added" and edit.path[:1] == _BODY]
    breaks = [edit for edit in added if edit.path[2:] == ("page_break",) or (edit.is_member and _breaks(edit.value))]
    if len(breaks) != 1:
        return []
    at = int(breaks[0].path[1])
    is_typed = any(edit.path == (*_BODY, at - 1) and not edit.value.get("text") for edit in added)
    entry = {"pointer": "/paragraphs", "at": at - is_typed, "where": {"text": {"empty": True}}}
    return [{**entry, "removed" if is_typed else "added": ANY_NUMBER}]


def _breaks(paragraph: Any) -> bool:
    return isinstance(paragraph, dict) and bool(paragraph.get("page_break"))


def page_breaks(work: Work) -> Iterator[Choice]:
    for entry in blank_before_break(work, _BODY) if has_prose(work.format) and not work.is_new else ():
        room = {**{key: entry[key] for key in ("pointer", "at", "where")}, "added": ANY_NUMBER}
        reading = Reading(name="either-way", text="typed, or a paragraph's property", excepts=[room])
        yield Choice(file=work.path, name="page break", readings=[reading])


def place_on_slide(work: Work, edit: Edit) -> Iterator[If]:
    """The checks of a new box's place and size, each if the prompt speaks of it."""
    shape, deck = edit.value, work.diff.after
    if not isinstance(shape, dict):
        return
    for word_class, keys in _MEASURES.items():
        only = [f"{as_pattern(edit.pointer)}/{key}" for key in keys if key in shape]
        if only:
            compare = [{"pointer": pattern, "match": _WITHIN_POINTS} for pattern in only]
            yield If(Says(word_class), {"id": keys[0], "kind": "same_as", "only": only, "compare": compare})
    for word_class, (extent, keys) in AXES.items():
        anchor = next((key for key in keys if key in shape), None)
        if anchor and extent in deck:
            # A box that grows with its text has only the edge that it grows from.
            middle = shape[anchor] + (shape.get(extent, 0) / 2 if anchor == keys[0] else 0)
            near = round(deck[extent] * NEAR)
            wanted = {key: shape[anchor] if key in (anchor, keys[0]) else round(middle) for key in keys}
            tests = [{"where": {key: {"equals": value, "tolerance": near}}} for key, value in wanted.items()]
            yield If(
                Says(word_class),
                {"id": "in place", "kind": "value_matches", "pointer": edit.pointer, "match": {"any_of": tests}},
            )
