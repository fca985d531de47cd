"""Where things stand on a page: page numbers, page breaks and tables."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from reac.changes.edits import Edit
from reac.drafting.choices import ANY_NUMBER, AT_MOST_ONE, Choice, Json, Reading
from reac.drafting.cues import PROOF, SIGN, AllOf, AnyOf, Cue, Gives, If, Mentions, Says, Unless
from reac.drafting.example import Work
from reac.drafting.patterns import places_of
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.prose.asking import has_prose
from reac.formats.shape import Keys

_BODY = ("paragraphs",)
_MARGINS = {"headers": "margin_top", "footers": "margin_bottom"}
_MOST_PLACES = 12
_PAGE_NUMBER = re.compile(r"\W*(?i:page|p\.)?\s*\{page\}(\s*(of|/)\s*\{pages\})?\W*")
_RUN_LOOKS = ("prose_font", "prose_size", "prose_emphasis", "prose_colour")


def page_numbers(work: Work) -> Iterator[Choice]:
    """A header or footer of one line may spell its page number in any way, and moves the margin."""
    if not has_prose(work.format):
        return
    for edit in work.edits:
        if not _adds_a_page_number(work, edit):
            continue
        part, margin = f"/{edit.path[0]}", _MARGINS[str(edit.path[0])]
        edits = [edit, *(each for each in work.edits if each.path[-1] == margin)]
        spelled_out = edit.value["text"].replace("{page}", "X").replace("{pages}", "Y")
        loose = Reading(
            name="number",
            text="a page number, however it is worded",
            checks=list(_page_number_checks(part, edit.value)),
            excepts=[part, f"/pages/*/{margin}"],
            prior=SIGN,
            cues=[Gives(spelled_out, -PROOF), Says("exactly", -PROOF), AnyOf(tuple(map(Says, _RUN_LOOKS)), -PROOF)],
            frees="how the page number is worded",
        )
        readings = [as_in_end(places_of(edits)), loose]
        question = f"How must the page numbers of {work.path} look?"
        yield Choice(file=work.path, name="page numbers", question=question, readings=readings, edits=edits)


def _adds_a_page_number(work: Work, edit: Edit) -> bool:
    if edit.kind != "added" or len(edit.path) != 2 or edit.path[0] not in _MARGINS:
        return False
    is_only_line = len(work.diff.after[edit.path[0]]) == 1
    return is_only_line and "page" in _fields(edit.value) and bool(_PAGE_NUMBER.search(edit.value["text"]))


def _fields(paragraph: Json) -> list[str]:
    return [run["field"] for run in paragraph.get("runs", ()) if "field" in run]


def _page_number_checks(part: str, paragraph: Json) -> Iterator[Any]:
    yield _has_field(part, "page")
    yield If(Mentions("total", share=1), _has_field(part, _fields(paragraph)[-1]))
    yield _shows(part, paragraph["text"])
    if "style" in paragraph:
        yield If(Gives(paragraph["style"]), {"id": "style", "kind": "same_as", "only": [f"{part}/*/style"]})
    if "alignment" in paragraph:
        aligned = {"id": "alignment", "kind": "same_as", "only": [f"{part}/*/alignment"]}
        yield If(Mentions(paragraph["alignment"]), aligned)
    else:
        yield If(Mentions("left"), {"id": "left", "kind": "value_absent", "pointer": f"{part}/0/alignment"})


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
    pointers = [f"/paragraphs/{index}/tables_after" for index in _free_in_section(paragraphs, int(edits[0].path[1]))]
    check = {"kind": "any_of", "checks": [{"kind": "value_equals", "pointer": each, "value": 1} for each in pointers]}
    cues: list[Cue] = [Says("anywhere", PROOF), AllOf((Mentions("section"), Unless(Says("place"))), PROOF)]
    loose = Reading(
        name="section", text="anywhere in its section", checks=[check], excepts=pointers, prior=-SIGN, cues=cues
    )
    question = f"Where may the new table of {work.path} stand?"
    readings = [as_in_end(places_of(edits)), loose]
    yield Choice(file=work.path, name="table in place", question=question, readings=readings, edits=edits)


def _free_in_section(paragraphs: list[Json], at: int) -> list[int]:
    """The paragraphs of the section round `at` that no other table follows, the nearest first."""
    headings = [index for index, each in enumerate(paragraphs) if str(each.get("style")).startswith("Heading")]
    start = max((index for index in headings if index <= at), default=0)
    stop = min((index for index in headings if index > at), default=len(paragraphs))
    free = [index for index in range(start, stop) if index == at or "tables_after" not in paragraphs[index]]
    return sorted(free, key=lambda index: abs(index - at))[:_MOST_PLACES]


class _Break(NamedTuple):
    """A new page break. If it `is_typed`, an empty paragraph stands before the one that starts the page.

    `start` is that paragraph's in the end state, and `blank` the index of the empty one where all breaks are typed.
    """

    start: int
    is_typed: bool
    blank: int


def _new_breaks(work: Work) -> list[_Break]:
    added = [edit for edit in work.diff.edits if edit.kind == "added" and edit.path[:1] == _BODY]
    paragraphs = [edit for edit in added if len(edit.path) == 2]
    blanks = {edit.path[1] for edit in paragraphs if not edit.value.get("text")}
    starts = {int(edit.path[1]) for edit in paragraphs if edit.value.get("page_break")}
    starts.update(int(edit.path[1]) for edit in added if edit.path[2:] == ("page_break",))
    breaks: list[_Break] = []
    for index in sorted(starts):
        is_typed = index - 1 in blanks
        lacking = sum(not earlier.is_typed for earlier in breaks)
        breaks.append(_Break(index, is_typed, lacking + (index - 1 if is_typed else index)))
    return breaks


def _blank_paragraph(action: str, index: int) -> Json:
    return {"pointer": "/paragraphs", "at": index, "where": {"text": {"empty": True}}, action: ANY_NUMBER}


def blanks_before_breaks(work: Work, array: Keys) -> list[Json]:
    """Entries for a comparison with the end state, by which a page break may be typed or not."""
    if array != _BODY:
        return []
    return [
        _blank_paragraph("removed", each.start - 1) if each.is_typed else _blank_paragraph("added", each.blank)
        for each in _new_breaks(work)
    ]


def blank_at_end(work: Work, added: Edit) -> list[Json]:
    """Whoever types a document's last paragraph may press Enter after it."""
    if added.holder_path != _BODY or not added.value.get("text"):
        return []
    is_last = added.path[-1] == len(work.diff.after["paragraphs"]) - 1
    is_blank = {"text": {"empty": True}, "page_break": {"empty": True}, "list": {"empty": True}}
    return [{"pointer": "/paragraphs", "at": -1, "where": is_blank, "added": AT_MOST_ONE}] if is_last else []


def page_breaks(work: Work) -> Iterator[Choice]:
    if work.is_new or not has_prose(work.format):
        return
    if room := [_blank_paragraph("added", each.blank) for each in _new_breaks(work)]:
        reading = Reading(name="either-way", text="typed, or a paragraph's property", excepts=room)
        yield Choice(file=work.path, name="page break", readings=[reading])
