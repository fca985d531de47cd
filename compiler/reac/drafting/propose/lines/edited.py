"""The lines that a text gained and lost."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from reac.changes.edits import Edit
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AnyOf, Gives, Says
from reac.drafting.example import Work
from reac.drafting.nodes import way_to
from reac.drafting.noise.regions import ANY_NUMBER
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.lines.outline import Outline, indent
from reac.drafting.propose.lines.places import placing
from reac.drafting.propose.side_effects import FLOOD, SIDE_EFFECT, SideEffects
from reac.drafting.propose.values import OWN_WORDS, Rung, generalised, is_wording, ordering, own_words, wording
from reac.drafting.shapes import has_lines, setting_in
from reac.knowledge.applications import owner_of

LINES = "/lines"
BLANK = {"equals": "", "normalize_whitespace": True}
_IDLE = {
    "any_of": [{"equals": ""}, *({"starts_with": mark} for mark in ("#", ";", "//"))],
    "normalize_whitespace": True,
}
_TICK = re.compile(r"^(?:[-*+] )?\[[xX]\] ")
# A text with more edited lines than this is compared whole.
_MOST_LINES = 40


def idle_entry(text: Outline, *, may_go: bool = True) -> Json:
    """Blank lines and comments say nothing to a program, and a blank last line nothing to anybody."""
    if not text.is_settings:
        return {"pointer": LINES, "added": ANY_NUMBER, "removed": ANY_NUMBER, "at": -1, "match": BLANK}
    has_shebang = bool(text.lines) and text.lines[0].startswith("#!")
    match = _IDLE | {"not": {"starts_with": "#!"}} if has_shebang else _IDLE
    return {"pointer": LINES, "added": ANY_NUMBER, **({"removed": ANY_NUMBER} if may_go else {}), "match": match}


def edited_text(work: Work) -> Iterator[Choice]:
    if work.is_new or not has_lines(work.format):
        return
    text = Outline(work.path, work.diff.after["lines"])
    edits = work.edits
    telling = [edit for edit in edits if edit.kind == "reordered" or not _is_idle(text, edit)] or edits
    if len(telling) > _MOST_LINES or (any(edit.kind == "reordered" for edit in edits) and not _is_flat(text)):
        yield _whole(work, text)
        return
    yield from _comments(work, text, edits, is_all=telling is edits)
    effects = SideEffects(work)
    added = [edit for edit in telling if edit.kind in ("added", "changed")]
    is_flood = len(added) > FLOOD and (_is_flat(text) or owner_of(work.path) is not None) and text.is_settings
    for edit in telling:
        if edit.kind == "reordered":
            yield _order(work, edit)
            continue
        if edit.kind != "added":
            yield _old_line(work, text, edit)
        if edit.kind != "removed" and not (text.is_settings and text.is_idle(edit.after) and edit.kind == "changed"):
            yield _new_line(work, text, edit, effects, is_flood=is_flood)
    added = [edit for edit in added if not (text.is_settings and text.is_idle(edit.after))]
    if added and not is_flood:
        gone = [edit for edit in edits if edit.kind in ("removed", "changed")]
        yield placing(work, text, added, gone, idle_entry(text))


def _is_idle(text: Outline, edit: Edit) -> bool:
    lines = [line for line in (edit.before, edit.after) if isinstance(line, str)]
    return text.is_settings and all(map(text.is_idle, lines))


def _is_flat(text: Outline) -> bool:
    """Whether it is settings, each with a name of its own, so that their order means nothing."""
    lines = [line for line in text.lines if not text.is_idle(line)]
    names = {setting[1] for line in lines if "=" in line and (setting := setting_in(line))}
    return text.is_settings and not text.is_script and len(names) == len(lines)


def _whole(work: Work, text: Outline) -> Choice:
    reading = replace(as_in_end([""]), excepts=[idle_entry(text)])
    return Choice(file=work.path, name="lines", question="", readings=[reading], edits=work.edits)


def _order(work: Work, edit: Edit) -> Choice:
    prior = SIGN if len(work.edits) > 1 else -SIGN
    free = Reading(name="any-order", text="no", unordered=[LINES], prior=prior, cues=ordering(-PROOF), frees="order")
    question = f"Does the order of the lines of {work.path} matter?"
    return Choice(file=work.path, name="order", question=question, readings=[as_in_end([""]), free], edits=[edit])


def _comments(work: Work, text: Outline, edits: Sequence[Edit], *, is_all: bool) -> Iterator[Choice]:
    """A new comment among settings is required only where the prompt asks for one."""
    # The comments of a start-up file are its owner's, and no program rewrites them.
    may_go = not text.is_script or any(isinstance(edit.before, str) and text.is_idle(edit.before) for edit in edits)
    free = Reading(name="free", text="no", excepts=[idle_entry(text, may_go=may_go)], prior=SIGN)
    comments = [
        edit.after for edit in edits if isinstance(edit.after, str) and edit.after.strip() and text.is_idle(edit.after)
    ]
    if not comments or not text.is_settings or (is_all and edits[0].kind != "changed") or len(comments) > FLOOD:
        yield Choice(file=work.path, name="blank lines", question="", readings=[free], edits=edits)
        return
    checks = [_count(text.lines, line, _as_comment(line)) for line in comments]
    asking = AnyOf(
        (Says("comment"), *(Gives(line.lstrip("#;/ ")) for line in comments if " " in line.lstrip("#;/ "))), -PROOF
    )
    was_commented_out = any(edit.kind == "changed" and not text.is_idle(edit.before) for edit in edits)
    free = replace(free, cues=[Says("comment", -PROOF) if was_commented_out else asking], frees="a comment")
    readings = [Reading(name="exact", text="yes", checks=checks, excepts=free.excepts), free]
    question = f"{work.path} gained the comment {comments[0]!r}. Does the request need it?"
    yield Choice(file=work.path, name="comment", question=question, readings=readings, edits=edits)


def _as_comment(line: str) -> Json:
    """With or without a space after its mark."""
    found = re.fullmatch(r"\s*(#|;|//)[#;]*\s*(.*)", line)
    ways = [found[1] * times + gap + found[2] for times in (1, 2) for gap in (" ", "")] if found else []
    return {"one_of": list(dict.fromkeys([line, *ways])), "normalize_whitespace": True}


def _count(lines: Sequence[str], line: str, match: Any = None) -> Json:
    count = lines.count(line)
    if match is not None:
        return {"id": line, "kind": "line_count", "match": match, "equals": count}
    if count > 1:
        return {"id": line, "kind": "line_count", "exact": line, "equals": count}
    return {
        "id": line if count else f"no {line}",
        "kind": "lines_present" if count else "lines_absent",
        "lines": [line],
    }


def _old_line(work: Work, text: Outline, edit: Edit) -> Choice:
    line = edit.before
    is_twin = line in text.lines or not line.strip()
    entry = {"pointer": LINES, "removed": {"at_most": 1}, **({"at": edit.old_path[-1]} if is_twin else {"match": line})}
    check = {"id": f"fewer {line}", "kind": "line_count", "exact": line, "equals": text.lines.count(line)}
    checks = [check if is_twin else _count(text.lines, line)]
    if _is_table_row(work, line):
        checks = [{**_count(text.lines, line, _however_padded(line)), "id": f"no {line}"}]
    is_idle = text.is_settings and text.is_idle(line) and edit.kind == "changed"
    reading = Reading(
        name="exact", text="it is gone", checks=[] if is_idle else checks, excepts=[] if is_idle else [entry]
    )
    readings = [reading]
    effects = SideEffects(work)
    if effects.are_possible and edit.kind == "changed" and not text.is_script and not text.is_idle(edit.after):
        prior, cues = effects.evidence([way_to(work.diff, edit)[-1]])
        readings.append(replace(reading, name="either", text=SIDE_EFFECT, checks=[], prior=prior, cues=cues))
    question = f"{work.path} lost the line {line[:80]!r}. What does the request need of it?"
    return Choice(
        file=work.path, name=f"no {line}", question=question, readings=readings, edits=[edit], topic="side effects"
    )


def _new_line(work: Work, text: Outline, edit: Edit, effects: SideEffects, *, is_flood: bool) -> Choice:
    line = edit.after
    readings = [_line_reading(text, edit, rung) for rung in _line_rungs(work, text, edit)]
    if effects.are_possible and not text.is_script:
        prior, cues = effects.evidence([way_to(work.diff, edit)[-1]], is_in_flood=is_flood)
        optional = replace(readings[0], name="either", text=SIDE_EFFECT, checks=[], frees="a side effect")
        readings.append(replace(optional, prior=prior, cues=cues))
    question = f"{work.path} gained the line {line[:80]!r}. What does the request need of it?"
    topic = "side effects" if readings[-1].name == "either" else "new lines"
    return Choice(file=work.path, name=line, question=question, readings=readings, edits=[edit], topic=topic)


def _line_rungs(work: Work, text: Outline, edit: Edit) -> Iterator[Rung]:
    line, old_lines = edit.after, work.diff.before["lines"]
    if _is_table_row(work, line):
        yield Rung("exact", "just this row", _however_padded(line))
        return
    is_comment = text.is_idle(line) and bool(line.strip())
    yield Rung("exact", "just this line", _as_comment(line) if is_comment else line)
    if not line.strip() or text.lines.count(line) > 1 or line in old_lines:
        return
    if text.is_prose and not indent(line):
        yield Rung("typed", "this line, however it is capitalised", as_typed(line), SIGN, [Says("exactly", -PROOF)])
    if others := _lines_in_its_place(work, edit):
        yield Rung("as-seen", "a line like those of the correct states", generalised([line, *others]), -PROOF)
    if text.is_prose and is_wording(line) and edit.kind == "added" and len(work.edits) == 1:
        yield Rung("own-words", OWN_WORDS, own_words(line), HINT, wording(line.lstrip("-*# ")))


def _is_table_row(work: Work, line: str) -> bool:
    return work.format.tables is not None and line.startswith("| ") and line.endswith(" |")


def _however_padded(row: str) -> Json:
    """Line checks read a row as it is written, and comparisons with one space around each cell."""
    return {"one_of": [row, re.sub(r" ?\| ?", "|", row)], "normalize_whitespace": True}


def _line_reading(text: Outline, edit: Edit, rung: Rung) -> Reading:
    line, match = edit.after, rung.matcher
    entry = {"pointer": LINES, "added": {"at_most": 1}, "match": match}
    if rung.name == "own-words":
        # Old lines may fit too. The guard lets only one that fits be added, so one more line is that one.
        said = sum(bool(each.strip()) for each in text.lines)
        check = {"id": line, "kind": "line_count", "match": {"not": BLANK}, "equals": said}
    elif not line.strip():
        check = {**_count(text.lines, line, BLANK), "id": "blank line"}
    else:
        check = _count(text.lines, line, None if match == line else match)
    # Where the lines are compared with the end state's, it is read in the same way.
    compare = [] if match == line else [{"pointer": f"{LINES}/{edit.new_path[-1]}", "match": match}]
    return rung.reading(checks=[check], excepts=[entry], compare_in_end=compare)


def as_typed(line: str) -> Json:
    """As a person may type it: with or without a capital at its start or in its ticked box, and with a stray space."""
    found = re.fullmatch(r"((?:[-*+•] |\[.\] |\d+[.)] )*)([^\W\d_])([a-z]*(?: .*)?)", line)
    ways = [line, found[1] + found[2].swapcase() + found[3]] if found else [line]
    ways += [_TICK.sub(lambda tick: tick[0].swapcase(), way) for way in ways if _TICK.match(way)]
    return {"one_of": ways, "trim_lines": True} if len(ways) > 1 else {"equals": line, "trim_lines": True}


def _lines_in_its_place(work: Work, edit: Edit) -> list[str]:
    """What each other correct state has gained instead, where that is one line."""
    known = Counter(work.diff.before["lines"]) + Counter(work.diff.after["lines"])
    gained = [
        [line for line in meaning["lines"] if line not in known]
        for meaning in work.correct_meanings()
        if edit.after not in meaning["lines"]
    ]
    return [lines[0] for lines in gained if len(lines) == 1]
