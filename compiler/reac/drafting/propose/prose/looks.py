"""Formatting that changed on what was there before."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AllOf, AnyOf, Cue, Gives, Mentions, Plainly, Says, Unless
from reac.drafting.example import Work
from reac.drafting.patterns import places_of
from reac.drafting.propose.generic import as_in_end, side_effect
from reac.drafting.propose.prose.asking import FRAME_WORDS, asks_for, has_prose, words_for
from reac.drafting.propose.prose.layout import AXES, NEAR
from reac.formats.shape import Keys, Role
from reac.runtime.matching.colours import colour_name, everyday_colours, is_colour_named
from reac.task.pointers import escape

# What a program changes of its own accord as it saves, or as it fits a box to its text.
_DRIFTING = ("prose_font", "prose_spacing", "prose_indent", "prose_page", "prose_borders", *FRAME_WORDS)
# A style or a list brings looks with it, and each program brings others.
_BRINGING = ("style", "list")
# Past this many places, they are not each given a matcher.
_MOST_MATCHED = 200
# The measures that can be asked for as more or less: the least and most that are sane.
_SCALES = {
    "size": (4, 400),
    "line_spacing": (0.5, 4),
    **dict.fromkeys(("space_before", "space_after", "indent_left", "indent_right", "indent_first"), (0, 216)),
    **dict.fromkeys(("margin_top", "margin_bottom", "margin_left", "margin_right"), (7, 216)),
}
_TOPICS = {"either": "looks that changed", "free": "looks of a style"}

# A reading's name and text, a matcher for each place, and the cue for it.
_Loosening = tuple[str, str, list[Json], Cue]


@dataclass(frozen=True)
class Restyling:
    """One key of one run, paragraph or shape. `pointer` is its place in the end state."""

    edit: Edit
    key: str
    before: Any
    after: Any
    pointer: str


def restylings(work: Work) -> Iterator[Choice]:
    if work.is_new or not has_prose(work.format):
        return
    by_key: dict[str, list[Restyling]] = defaultdict(list)
    for edit in work.edits:
        for each in _restylings(edit):
            by_key[each.key].append(each)
    styled = {edit for group in by_key.values() for edit in (each.edit for each in group)}
    has_content = any(edit not in styled for edit in work.diff.edits)
    bringing = {each.edit.holder_path for key in _BRINGING for each in by_key.get(key, ())}
    for key, group in by_key.items():
        others = AnyOf(tuple(asks_for(other, own[0].after) for other, own in by_key.items() if other != key), SIGN)
        yield _choice(work, key, group, bringing, [] if has_content else [others], SIGN * has_content)


def _restylings(edit: Edit) -> Iterator[Restyling]:
    if edit.site.is_derived or edit.is_member or edit.kind == "reordered":
        return
    if edit.site.is_look and not isinstance(edit.path[-1], int):
        yield Restyling(edit, str(edit.path[-1]), edit.before, edit.after, edit.pointer)
    elif edit.site.role is Role.RICH_TEXT and edit.kind == "changed":
        if len(edit.after) > 1 and _text(edit.before) != _text(edit.after):
            return
        # Where the runs' bounds shift, each new run is compared with the old one in which it starts.
        old = [run for run in edit.before for _ in run.get("text", "")]
        start = 0
        for index, run in enumerate(edit.after):
            was = old[start] if start < len(old) else run
            for key in sorted({*run, *was} - {"text"}):
                if run.get(key) != was.get(key):
                    yield Restyling(edit, key, was.get(key), run.get(key), f"{edit.pointer}/{index}/{escape(key)}")
            start += len(run.get("text", ""))


def _text(runs: Sequence[Json]) -> str:
    return "".join(run.get("text", "") for run in runs)


def _choice(
    work: Work, key: str, group: Sequence[Restyling], bringing: set[Keys], cues: list[Cue], prior: float
) -> Choice:
    edits = list(dict.fromkeys(each.edit for each in group))
    places = places_of(edits)
    if len(places) > 2:
        places = list(dict.fromkeys(map(_in_any_member, edits)))
    exact = as_in_end(places)
    readings = [exact, *(_matched(work, exact, key, group) if len(group) <= _MOST_MATCHED else ())]
    against = [asks_for(key, group[0].after, -2 * PROOF), Says("prose_likeness", -SIGN)]
    is_brought = all(any(edit.path[: len(path)] == path for path in bringing) for edit in edits)
    is_whole = all(each.pointer == each.edit.pointer for each in group)
    if is_brought and key not in (*_BRINGING, "level") and is_whole:
        patterns = [as_pattern(edit.pointer) for edit in edits]
        text, reason = "any: it comes with the style or list", "a look that a style or a list brings"
        readings.append(Reading(name="free", text=text, excepts=patterns, prior=SIGN, cues=against[:1], frees=reason))
    elif words_for(key) and is_whole:
        prior += SIGN * (words_for(key) in _DRIFTING) - SIGN - HINT
        readings.append(side_effect(places, prior, [*cues, *against]))
    noun = edits[0].place.noun if is_whole and edits[0].place.noun != "setting" else key.replace("_", " ")
    return Choice(
        file=work.path,
        name=key,
        question=f"In {work.path}, the {noun} changed in {len(group)} of its places. What does the request need?",
        readings=readings,
        edits=edits,
        topic=_TOPICS.get(readings[-1].name, "") if len(readings) == 2 else "",
    )


def _in_any_member(edit: Edit) -> str:
    return "".join("/*" if isinstance(key, int) else as_pattern(f"/{escape(key)}") for key in edit.path)


def _matched(work: Work, exact: Reading, key: str, group: Sequence[Restyling]) -> Iterator[Reading]:
    """The end state's look, with a matcher in place of each new value."""
    for name, text, matchers, cue in (*_colours(key, group), *_amounts(work, key, group), *_transitions(key, group)):
        pairs = zip(group, matchers, strict=True)
        entries = [{"pointer": as_pattern(each.pointer), "match": matcher} for each, matcher in pairs]
        yield replace(exact, name=name, text=text, compare_in_end=entries, prior=-PROOF, cues=[cue])


def _colours(key: str, group: Sequence[Restyling]) -> Iterator[_Loosening]:
    colour = group[0].after
    if colour_name(colour) is None or any(each.after != colour for each in group):
        return
    for name, cue in colour_names(colour):
        if not any(is_colour_named(each.before, name) for each in group):
            yield name.replace(" ", "-"), f"any {name}", [{"color": name}] * len(group), cue
    unseen = [[{"color": "white"}, *([each.before] if isinstance(each.before, str) else [])] for each in group]
    is_open = (Unless(Says("prose_colour_name")), Unless(Says("prose_likeness")), Unless(Gives(colour[1:])))
    cue = Plainly(AllOf((asks_for(key, None), *is_open)), PROOF + HINT)
    yield "any-colour", "any other colour but white", [{"not": {"any_of": each}} for each in unseen], cue


def _amounts(work: Work, key: str, group: Sequence[Restyling]) -> Iterator[_Loosening]:
    # The view leaves out single spacing, and a length of zero.
    unset = 1 if key == "line_spacing" else 0
    pairs = [(each.before if _is_number(each.before) else unset, each.after) for each in group]
    if not all(_is_number(after) for _, after in pairs):
        return
    amounts = ("prose_amount", "prose_length", "prose_factor", "prose_likeness", "exactly")
    is_open = (Unless(AnyOf(tuple(map(Says, amounts)))), Unless(Gives(group[0].after)))
    if key in _SCALES:
        least, most = _SCALES[key]
        if all(after > before for before, after in pairs):
            # To indent is to indent more.
            is_asked = Says("prose_indent" if key.startswith("indent") else "more")
            bounds = [{"above": before, "at_most": max(most, after)} for before, after in pairs]
            yield "more", "any amount above the seed's", bounds, AllOf((is_asked, *is_open), PROOF + SIGN)
        if all(after < before for before, after in pairs):
            bounds = [{"below": before, "at_least": min(least, after)} for before, after in pairs]
            yield "less", "any amount below the seed's", bounds, AllOf((Says("less"), *is_open), PROOF + SIGN)
    for word_class, (extent, keys) in AXES.items():
        if key in keys and extent in work.diff.after:
            # Never so far that the box could stay where it was.
            slack = [min(work.diff.after[extent] * NEAR, abs(after - before) / 2) for before, after in pairs]
            matchers = [
                {"equals": after, "tolerance": round(most)} for (_, after), most in zip(pairs, slack, strict=True)
            ]
            cue = AllOf((Says(word_class), Unless(Says("prose_alignment")), *is_open), PROOF + SIGN)
            yield "near", "near where it is in the end state", matchers, cue


def _transitions(key: str, group: Sequence[Restyling]) -> Iterator[_Loosening]:
    if key == "transition" and all(isinstance(each.after, str) for each in group):
        others: list[Json] = [
            {"not": each.before} if isinstance(each.before, str) else {"empty": False} for each in group
        ]
        is_named = AnyOf(
            (*(Mentions(each.after) for each in group), Says("prose_named_effect"), Says("prose_likeness"))
        )
        yield "any-effect", "any transition", others, Plainly(Unless(is_named), PROOF + SIGN)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def colour_names(value: Any) -> Iterator[tuple[str, Cue]]:
    """Each name of a colour, the narrowest first, with the cue that the prompt asks for no more than that name."""
    for base in everyday_colours() if isinstance(value, str) and value.startswith("#") else ():
        # "Dark red 2" is one colour of a palette.
        precise = AnyOf((Gives(value[1:]), Says("exactly"), *(Gives(f"{base} {number}") for number in range(1, 5))))
        for name in (f"dark {base}", f"light {base}", base):
            if is_colour_named(value, name):
                yield name, Plainly(AllOf((Gives(name), Unless(precise))), PROOF + SIGN + SIGN * (name != base))
