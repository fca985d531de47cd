"""Text that was there before, or speaker notes, whose new wording may be left to whoever writes it."""

import os
from collections.abc import Iterator
from dataclasses import replace

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.drafting.choices import Choice, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, Gives, If, Says, Unless
from reac.drafting.example import Work
from reac.drafting.patterns import places_of
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.prose.asking import has_prose, repeating
from reac.drafting.propose.wording import is_wording, own_words
from reac.reference.places import value_at
from reac.task.pointers import pointer_text

# More paragraphs than these change by a rule, as when a name is replaced.
_MOST_REWORDED = 3


def rewordings(work: Work) -> Iterator[Choice]:
    if work.is_new or not has_prose(work.format):
        return
    found = [edit for edit in work.edits if _is_rewritten(work, edit)]
    if len(found) > _MOST_REWORDED:
        return
    for edit in found:
        if is_wording(edit.after):
            yield _choice(work, edit, edit.before if edit.kind == "changed" else "", edit.after)


def _is_rewritten(work: Work, edit: Edit) -> bool:
    """Whether it gives new text to a slide's notes, or to a paragraph that has kept its place."""
    if edit.path[-1] == "notes":
        return edit.kind != "removed"
    is_in_place = edit.kind == "changed" and edit.old_path == edit.new_path
    return is_in_place and edit.path[-1] == "text" and "runs" in value_at(work.diff.after, edit.holder_path)


def _choice(work: Work, edit: Edit, old: str, new: str) -> Choice:
    runs = (*edit.holder_path, "runs")
    texts, freed = [edit], [edit.path]
    if edit.site.is_derived:
        # A paragraph's text repeats its runs, and is itself repeated by its box and its slide.
        texts = list(dict.fromkeys([edit, *repeating(work, edit)]))
        freed = [*(each.path for each in texts), runs]
    edits = [*texts, *(each for each in work.edits if each.path[: len(runs)] == runs)]
    pointer = pointer_text(edit.path)
    match = own_words(new) | ({"not": {"equals": old, "loose": True}} if old else {})
    loose = Reading(
        name="own-words",
        text="any other wording with the names and numbers given",
        checks=[{"kind": "value_matches", "aspect": "text", "pointer": pointer, "match": match}],
        excepts=[as_pattern(pointer_text(path)) for path in freed],
        prior=-SIGN,
        cues=[
            Says("prose_rewording", PROOF),
            Says("own_words", SIGN + HINT),
            Gives(_new_part(old, new), -2 * PROOF),
            Says("exactly", -2 * PROOF),
        ],
        warning=f"{work.path} {pointer} may be worded in any way, so its sense is not checked",
    )
    return Choice(
        file=work.path,
        name=_new_part(old, new) or "wording",
        question=f"In {work.path}, some text was written anew. Must its words be those of the end state?",
        readings=[_exact(edit, edits), loose],
        edits=edits,
        topic="wording",
    )


def _exact(edit: Edit, edits: list[Edit]) -> Reading:
    """What is added to a slide's notes may start a line or not, unless the prompt says which."""
    reading = as_in_end(places_of(edits))
    if edit.path[-1] != "notes" or edit.kind != "changed" or not edit.after.startswith(edit.before):
        return reading
    addition = edit.after.removeprefix(edit.before)
    if not addition[:1].isspace():
        return reading
    ways = [edit.after, *(edit.before + gap + addition.lstrip() for gap in ("\n", "\n\n", " "))]
    any_gap = {"pointer": as_pattern(edit.pointer), "match": {"one_of": list(dict.fromkeys(ways))}}
    return replace(reading, compare_in_end=[If(Unless(Says("prose_lines")), any_gap)])


def _new_part(old: str, new: str) -> str:
    """The words between those that start and end both texts."""
    before, after = old.split(), new.split()
    start = len(os.path.commonprefix([before, after]))
    end = len(os.path.commonprefix([before[start:][::-1], after[start:][::-1]]))
    return " ".join(after[start : len(after) - end]).strip(".,;:!?")
