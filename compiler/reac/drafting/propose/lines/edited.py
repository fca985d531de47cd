"""The lines that a text gained and lost."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from reac.changes.edits import Edit
from reac.drafting.choices import AT_MOST_ONE, Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AnyOf, Cue, Gives, Says
from reac.drafting.example import Work
from reac.drafting.nodes import node_at
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.lines.filler import LINES, filler, filler_entry
from reac.drafting.propose.lines.outline import Outline
from reac.drafting.propose.lines.places import placing
from reac.drafting.propose.lines.spellings import BLANK, as_comment, as_table_row, as_typed, count_fitting
from reac.drafting.propose.side_effects import FLOOD, SIDE_EFFECT, SideEffects
from reac.drafting.propose.values import Demand, generalised, ordering
from reac.drafting.propose.wording import (
    GIVEN_WORDS,
    OWN_WORDS,
    given_words,
    gives_in_part,
    is_wording,
    own_words,
    wording,
)
from reac.drafting.shapes import has_lines, setting_in
from reac.knowledge.applications import is_kind, owner_of

# A text with more edited lines than this is compared whole.
_MOST_LINES = 40


def edited_text(work: Work) -> Iterator[Choice]:
    if work.is_new or not has_lines(work.format):
        return
    text = Outline(work.path, work.diff.after["lines"])
    substantial = [edit for edit in work.edits if not _is_filler(text, edit)]
    edits = substantial or work.edits
    is_reordered = any(edit.kind == "reordered" for edit in edits)
    if len(edits) > _MOST_LINES or (is_reordered and not text.is_flat):
        reading = replace(as_in_end([""]), excepts=[filler_entry(text)])
        yield Choice(file=work.path, name="lines", readings=[reading], edits=work.edits)
        return
    yield filler(work, text, is_all_the_work=not substantial)
    written = [edit for edit in edits if edit.kind in ("added", "changed")]
    in_records = _lines_of_new_records(text, written)
    has_defaults = text.is_settings and (text.is_flat or owner_of(work.path) is not None)
    is_flood = has_defaults and len(written) - len(in_records) > FLOOD
    effects = SideEffects(work)
    for edit in edits:
        if edit.kind == "reordered":
            yield _order(work, edit)
        if edit.kind in ("removed", "changed"):
            yield _old_line(work, text, edit, effects)
        if edit.kind == "added" or (edit.kind == "changed" and not text.is_ignored(edit.after)):
            yield _new_line(work, text, edit, None if edit in in_records else effects, is_flood=is_flood)
    placed = [edit for edit in written if not text.is_ignored(edit.after)]
    if placed and not is_flood:
        yield placing(work, text, placed)


def _is_filler(text: Outline, edit: Edit) -> bool:
    lines = [line for line in (edit.before, edit.after) if isinstance(line, str)]
    return edit.kind != "reordered" and all(map(text.is_ignored, lines))


def _lines_of_new_records(text: Outline, written: Sequence[Edit]) -> set[Edit]:
    """Where a file lists named things, such as mail filters, the lines of a new one are not defaults."""
    settings = map(setting_in, text.lines if text.is_settings else ())
    names = [index for index, setting in enumerate(settings) if setting and setting.name.lower() == "name"]
    if len(names) < 2 and not is_kind(text.path, "records"):
        return set()
    found: set[Edit] = set()
    starts = set(names)
    for edit in written:
        index = int(edit.new_path[-1])
        if edit.kind == "added" and index in starts:
            found.add(edit)
            starts.add(index + 1)
    return found


def _order(work: Work, edit: Edit) -> Choice:
    prior = SIGN if len(work.edits) > 1 else -SIGN
    free = Reading(name="any-order", text="no", unordered=[LINES], prior=prior, cues=ordering(-PROOF), frees="order")
    question = f"Does the order of the lines of {work.path} matter?"
    return Choice(file=work.path, name="order", question=question, readings=[as_in_end([""]), free], edits=[edit])


def _old_line(work: Work, text: Outline, edit: Edit, effects: SideEffects) -> Choice:
    line = edit.before
    gone = Reading(name="exact", text="it is gone")
    if not (edit.kind == "changed" and text.is_ignored(line)):
        has_twin = line in text.lines or not line.strip()
        which = {"at": edit.old_path[-1]} if has_twin else {"match": line}
        entry = {"pointer": LINES, "removed": AT_MOST_ONE, **which}
        gone = replace(gone, checks=[_gone_check(work, text, line, has_twin=has_twin)], excepts=[entry])
    readings = [gone]
    if effects.are_possible and edit.kind == "changed" and not text.is_script and not text.is_filler(edit.after):
        prior, cues = effects.evidence([node_at(work.diff, edit)])
        readings.append(replace(gone, name="either", text=SIDE_EFFECT, checks=[], prior=prior, cues=cues))
    question = f"{work.path} lost the line {line[:80]!r}. What does the request need of it?"
    return Choice(
        file=work.path, name=f"no {line}", question=question, readings=readings, edits=[edit], topic="side effects"
    )


def _gone_check(work: Work, text: Outline, line: str, *, has_twin: bool) -> Json:
    left = text.lines.count(line)
    if _is_table_row(work, line):
        return {"id": f"no {line}", "kind": "line_count", "match": as_table_row(line), "equals": left}
    if has_twin:
        return {"id": f"fewer {line}", "kind": "line_count", "exact": line, "equals": left}
    return {"id": f"no {line}", "kind": "lines_absent", "lines": [line]}


def _new_line(work: Work, text: Outline, edit: Edit, effects: SideEffects | None, *, is_flood: bool) -> Choice:
    line = edit.after
    readings = [_line_reading(text, edit, demand) for demand in _line_demands(work, text, edit)]
    if text.is_code and not text.is_filler(line):
        warning = f"{work.path} must have the example's new lines; other lines that do the same will fail"
        readings = [replace(each, warning=warning, warns_unless=_is_dictated(line)) for each in readings]
    topic = "new lines"
    if effects and effects.are_possible and not text.is_script:
        prior, cues = effects.evidence([node_at(work.diff, edit)], is_in_flood=is_flood)
        optional = replace(readings[0], name="either", text=SIDE_EFFECT, checks=[], frees="a side effect")
        readings.append(replace(optional, prior=prior, cues=cues))
        topic = "side effects"
    question = f"{work.path} gained the line {line[:80]!r}. What does the request need of it?"
    return Choice(file=work.path, name=line, question=question, readings=readings, edits=[edit], topic=topic)


def _is_dictated(line: str) -> Cue:
    """The prompt gives the line, or the value that it sets, so there is hardly another way to write it."""
    setting = setting_in(line.strip().removeprefix("export ").removeprefix("alias "))
    values = [setting.value.strip("'\";")] if setting else []
    return AnyOf(tuple(map(Gives, [line, *values])))


def _line_demands(work: Work, text: Outline, edit: Edit) -> Iterator[Demand]:
    line = edit.after
    if _is_table_row(work, line):
        yield Demand("exact", "just this row", as_table_row(line))
        return
    is_comment = text.is_filler(line) and bool(line.strip())
    yield Demand("exact", "just this line", as_comment(line) if is_comment else line)
    if not line.strip() or text.lines.count(line) > 1 or line in work.diff.before["lines"]:
        return
    typed = as_typed(text, line)
    is_respelled = edit.kind == "changed" and count_fitting(typed, [edit.before])
    if typed != line and not (is_comment or is_respelled):
        said = "this line, however it is capitalised, quoted or spaced"
        yield Demand("typed", said, typed, [Says("exactly", -PROOF)], prior=SIGN)
    if others := _lines_in_its_place(work, edit):
        yield Demand("as-seen", "a line like those of the correct states", generalised([line, *others]), prior=-PROOF)
    if not text.is_prose or edit.kind != "added":
        return
    if is_wording(line) and len(work.edits) == 1:
        yield Demand("own-words", OWN_WORDS, own_words(line), wording(line.lstrip("-*# ")), prior=HINT)
    elif typed != line:
        # The other words may be the request too, so this is a close second, and a question, until other runs show more.
        cues = [] if others else [gives_in_part(line, 2 * PROOF + HINT)]
        yield Demand("given-words", GIVEN_WORDS, given_words(line), cues, prior=-2 * PROOF)


def _is_table_row(work: Work, line: str) -> bool:
    return work.format.tables is not None and line.startswith("| ") and line.endswith(" |")


def _line_reading(text: Outline, edit: Edit, demand: Demand) -> Reading:
    line, match = edit.after, demand.match
    if demand.name in ("own-words", "given-words"):
        # Old lines may fit too. The guard lets only one that fits be added, so one more line is that one.
        said = sum(bool(each.strip()) for each in text.lines)
        check = {"id": line, "kind": "line_count", "match": {"not": BLANK}, "equals": said}
    else:
        check = _present_check(text, line, match)
    entry = {"pointer": LINES, "added": AT_MOST_ONE, "match": match}
    # Where the lines are compared with the end state's, it is read in the same way.
    compare = [] if match == line else [{"pointer": f"{LINES}/{edit.new_path[-1]}", "match": match}]
    return replace(demand.reading([check], [entry]), compare_in_end=compare)


def _present_check(text: Outline, line: str, match: Any) -> Json:
    count = text.lines.count(line)
    if not line.strip():
        # The guard bounds how many there are, and lets the text end in one more.
        return {"id": "blank line", "kind": "line_count", "match": BLANK, "at_least": count}
    if match != line:
        return {"id": line, "kind": "line_count", "match": match, "equals": count_fitting(match, text.lines)}
    if count > 1:
        return {"id": line, "kind": "line_count", "exact": line, "equals": count}
    return {"id": line, "kind": "lines_present", "lines": [line]}


def _lines_in_its_place(work: Work, edit: Edit) -> list[str]:
    """What each other correct state has gained instead, where that is one line."""
    others = [meaning["lines"] for meaning in work.correct_meanings() if edit.after not in meaning["lines"]]
    known = {*work.diff.before["lines"], *work.diff.after["lines"]} if others else set()
    gained = [[line for line in lines if line not in known] for lines in others]
    return [lines[0] for lines in gained if len(lines) == 1]
