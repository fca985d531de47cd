"""Blank lines and comments, which are free unless the prompt asks for one."""

from collections.abc import Sequence
from dataclasses import replace

from reac.changes.edits import Edit
from reac.drafting.choices import ANY_NUMBER, Choice, Json, Reading
from reac.drafting.cues import PROOF, SIGN, AnyOf, Cue, Gives, Says
from reac.drafting.example import Work
from reac.drafting.propose.lines.outline import Outline
from reac.drafting.propose.lines.spellings import BLANK, as_comment
from reac.drafting.propose.side_effects import FLOOD

LINES = "/lines"


def filler_entry(text: Outline, *, may_go: bool = True) -> Json:
    """For an `except`. Blank lines and comments say nothing to a program, and a blank last line nothing to anybody."""
    if not text.is_settings:
        where = {} if text.ignores_blank_lines else {"at": -1}
        return {"pointer": LINES, "added": ANY_NUMBER, "removed": ANY_NUMBER, **where, "match": BLANK}
    removed = {"removed": ANY_NUMBER} if may_go else {}
    marks = ["#"] if text.has_entries or text.has_patterns or text.has_stanzas else ["#", ";", "//"]
    match = {"any_of": [{"equals": ""}, *({"starts_with": mark} for mark in marks)], "normalize_whitespace": True}
    return {"pointer": LINES, "added": ANY_NUMBER, **removed, "match": match}


def filler(work: Work, text: Outline, *, is_all_the_work: bool) -> Choice:
    """It accounts for all the edits, so that no later proposer is offered the filler."""
    edits = work.edits
    # The comments of a start-up file or a crontab are its owner's, and no program rewrites them.
    is_the_owners = text.is_script or text.has_entries
    lost_filler = any(isinstance(edit.before, str) and text.is_filler(edit.before) for edit in edits)
    free = Reading(name="free", text="no", excepts=[filler_entry(text, may_go=lost_filler or not is_the_owners)])
    new_lines = [edit.after for edit in edits if isinstance(edit.after, str)]
    comments = [line for line in new_lines if line.strip() and text.is_ignored(line)]
    has_own_check = is_all_the_work and edits[0].kind != "changed"
    if not comments or has_own_check or len(comments) > FLOOD:
        return Choice(file=work.path, name="blank lines", readings=[free], edits=edits)
    checks = [
        {"id": line, "kind": "line_count", "match": as_comment(line), "equals": text.lines.count(line)}
        for line in comments
    ]
    readings = [
        replace(free, name="exact", text="yes", checks=checks),
        replace(free, prior=SIGN, cues=[_asks_for(comments, text, edits)], frees="a comment"),
    ]
    question = f"{work.path} gained the comment {comments[0]!r}. Does the request need it?"
    return Choice(file=work.path, name="comment", question=question, readings=readings, edits=edits)


def _asks_for(comments: Sequence[str], text: Outline, edits: Sequence[Edit]) -> Cue:
    # The words of a line that was commented out may be in the prompt only to name that line.
    if any(edit.kind == "changed" and not text.is_filler(edit.before) for edit in edits):
        return Says("comment", -PROOF)
    texts = [line.lstrip("#;/ ") for line in comments]
    return AnyOf((Says("comment"), *(Gives(words) for words in texts if " " in words)), -PROOF)
