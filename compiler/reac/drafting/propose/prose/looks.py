"""Formatting that changed on what was there before."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.changes.wording import text_of_runs
from reac.drafting.choices import Choice, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AnyOf, Cue, Says
from reac.drafting.example import Work
from reac.drafting.patterns import any_member_pattern, places_of
from reac.drafting.propose.generic import as_in_end, side_effect
from reac.drafting.propose.prose.asking import FRAME_WORDS, asks_for, has_prose, words_for
from reac.drafting.propose.prose.looser_looks import LooserLook, Restyling, looser_looks
from reac.formats.shape import Keys, Role
from reac.task.pointers import escape

# What a program changes of its own accord as it saves, or as it fits a box to its text.
_DRIFTING = ("prose_font", "prose_spacing", "prose_indent", "prose_page", "prose_borders", *FRAME_WORDS)
# A style or a list brings looks with it, and each program brings others.
_BRINGING = ("style", "list")
# Past this many places, they are not each given a matcher.
_MOST_MATCHED = 200
# Past this many places, the key is compared in every member.
_MOST_NAMED = 2
_TOPICS = {"either": "looks that changed", "free": "looks of a style"}


def restylings(work: Work) -> Iterator[Choice]:
    if work.is_new or not has_prose(work.format):
        return
    by_key: dict[str, list[Restyling]] = defaultdict(list)
    for edit in work.edits:
        for restyling in _restylings(edit):
            by_key[restyling.key].append(restyling)
    styled = {restyling.edit for group in by_key.values() for restyling in group}
    has_other_work = any(edit not in styled for edit in work.diff.edits)
    restyled = {restyling.edit.holder_path for key in _BRINGING for restyling in by_key.get(key, ())}
    for key, group in by_key.items():
        # It is likelier a side effect if something else may be the request: other work, or another look that is asked.
        asked = tuple(asks_for(other, own[0].after) for other, own in by_key.items() if other != key)
        prior, cues = (SIGN, []) if has_other_work else (0, [AnyOf(asked, SIGN)])
        yield _choice(work, group, _unasked(group, restyled, prior, cues))


def _restylings(edit: Edit) -> Iterator[Restyling]:
    if edit.site.is_derived or edit.is_member or edit.kind == "reordered":
        return
    if edit.site.is_look and not isinstance(edit.path[-1], int):
        yield Restyling(edit, str(edit.path[-1]), edit.before, edit.after, edit.pointer)
    elif edit.site.role is Role.RICH_TEXT and edit.kind == "changed":
        yield from _of_shifted_runs(edit)


def _of_shifted_runs(edit: Edit) -> Iterator[Restyling]:
    """Where the runs' bounds shift, each new run is compared with the old one in which it starts."""
    if len(edit.after) > 1 and text_of_runs(edit.before) != text_of_runs(edit.after):
        return
    old_run_at = [run for run in edit.before for _ in run.get("text", "")]
    start = 0
    for index, run in enumerate(edit.after):
        old = old_run_at[start] if start < len(old_run_at) else run
        for key in sorted({*run, *old} - {"text"}):
            if run.get(key) != old.get(key):
                yield Restyling(edit, key, old.get(key), run.get(key), f"{edit.pointer}/{index}/{escape(key)}")
        start += len(run.get("text", ""))


def _edits(group: Sequence[Restyling]) -> list[Edit]:
    return list(dict.fromkeys(restyling.edit for restyling in group))


def _places(group: Sequence[Restyling]) -> list[str]:
    places = places_of(_edits(group))
    if len(places) <= _MOST_NAMED:
        return places
    return list(dict.fromkeys(any_member_pattern(restyling.edit.path) for restyling in group))


def _are_whole_edits(group: Sequence[Restyling]) -> bool:
    return all(restyling.pointer == restyling.edit.pointer for restyling in group)


def _unasked(group: Sequence[Restyling], restyled: set[Keys], prior: float, cues: Sequence[Cue]) -> Reading | None:
    """The reading that nobody asked for this look. `restyled` are the paragraphs that have a new style or list."""
    if not _are_whole_edits(group):
        return None
    key, edits = group[0].key, _edits(group)
    is_asked = asks_for(key, group[0].after, -2 * PROOF)
    is_brought = all(any(edit.path[: len(path)] == path for path in restyled) for edit in edits)
    if is_brought and key not in (*_BRINGING, "level"):
        return Reading(
            name="free",
            text="any: it comes with the style or list",
            excepts=[as_pattern(edit.pointer) for edit in edits],
            prior=SIGN,
            cues=[is_asked],
            frees="a look that a style or a list brings",
        )
    if not words_for(key):
        return None
    prior += -HINT if words_for(key) in _DRIFTING else -HINT - SIGN
    return side_effect(_places(group), prior, [*cues, is_asked, Says("prose_likeness", -SIGN)])


def _choice(work: Work, group: Sequence[Restyling], unasked: Reading | None) -> Choice:
    key, edits = group[0].key, _edits(group)
    exact = as_in_end(_places(group))
    readings = [exact]
    if len(group) <= _MOST_MATCHED:
        readings += (_matched(exact, group, looser) for looser in looser_looks(work.diff.after, group))
    topic = ""
    if unasked:
        topic = _TOPICS[unasked.name] if len(readings) == 1 else ""
        readings.append(unasked)
    noun = edits[0].place.noun
    if noun == "setting" or not _are_whole_edits(group):
        noun = key.replace("_", " ")
    question = f"In {work.path}, the {noun} changed in {len(group)} of its places. What does the request need?"
    return Choice(file=work.path, name=key, question=question, readings=readings, edits=edits, topic=topic)


def _matched(exact: Reading, group: Sequence[Restyling], looser: LooserLook) -> Reading:
    """The end state's look, with a matcher in place of each new value."""
    pairs = zip(group, looser.matchers, strict=True)
    entries = [{"pointer": as_pattern(restyling.pointer), "match": matcher} for restyling, matcher in pairs]
    return replace(exact, name=looser.name, text=looser.text, compare_in_end=entries, prior=-PROOF, cues=[looser.cue])
