"""What may stand for a new look where the prompt is less precise than the example: any red, or more than before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from reac.changes.edits import Edit
from reac.drafting.choices import Json
from reac.drafting.cues import HINT, PROOF, SIGN, AllOf, AnyOf, Cue, Gives, Mentions, Plainly, Says, Unless
from reac.drafting.propose.prose.asking import asks_for
from reac.drafting.propose.prose.new_boxes import AXES, NEAR
from reac.knowledge.values import is_number
from reac.runtime.matching.colours import colour_name, everyday_colours, is_colour_named

# The measures that can be asked for as more or less: the least and most that are sane.
_SCALES = {
    "size": (4, 400),
    "line_spacing": (0.5, 4),
    **dict.fromkeys(("space_before", "space_after", "indent_left", "indent_right", "indent_first"), (0, 216)),
    **dict.fromkeys(("margin_top", "margin_bottom", "margin_left", "margin_right"), (7, 216)),
}
_AMOUNT_WORDS = ("prose_amount", "prose_length", "prose_factor", "prose_likeness", "exactly")


@dataclass(frozen=True)
class Restyling:
    """One key of one run, paragraph or shape. `pointer` is its place in the end state."""

    edit: Edit
    key: str
    before: Any
    after: Any
    pointer: str


@dataclass(frozen=True)
class LooserLook:
    """`matchers` has one for each restyling."""

    name: str
    text: str
    matchers: Sequence[Json]
    cue: Cue


def looser_looks(document: Json, group: Sequence[Restyling]) -> Iterator[LooserLook]:
    """For the restylings of one key."""
    key = group[0].key
    if colour_name(group[0].after) and all(each.after == group[0].after for each in group):
        yield from _colours(group)
    if all(is_number(each.after) for each in group):
        yield from _more_or_less(group) if key in _SCALES else _near(document, group)
    if key == "transition" and all(isinstance(each.after, str) for each in group):
        yield _any_transition(group)


def _colours(group: Sequence[Restyling]) -> Iterator[LooserLook]:
    key, colour = group[0].key, group[0].after
    for name, cue in colour_names(colour):
        if not any(is_colour_named(each.before, name) for each in group):
            yield LooserLook(name.replace(" ", "-"), f"any {name}", [{"color": name}] * len(group), cue)
    matchers = []
    for each in group:
        unchanged = [each.before] if isinstance(each.before, str) else []
        matchers.append({"not": {"any_of": [{"color": "white"}, *unchanged]}})
    is_open = (Unless(Says("prose_colour_name")), Unless(Says("prose_likeness")), Unless(Gives(colour[1:])))
    cue = Plainly(AllOf((asks_for(key, None), *is_open)), PROOF + HINT)
    yield LooserLook("any-colour", "any other colour but white", matchers, cue)


def colour_names(value: Any) -> Iterator[tuple[str, Cue]]:
    """Each name of a colour, the narrowest first, with the cue that the prompt asks for no more than that name."""
    if not isinstance(value, str) or not value.startswith("#"):
        return
    for base in everyday_colours():
        # "Dark red 2" is one colour of a palette.
        precise = AnyOf((Gives(value[1:]), Says("exactly"), *(Gives(f"{base} {number}") for number in range(1, 5))))
        for name in (f"dark {base}", f"light {base}", base):
            if is_colour_named(value, name):
                weight = PROOF + SIGN if name == base else PROOF + 2 * SIGN
                yield name, Plainly(AllOf((Gives(name), Unless(precise))), weight)


def _amounts(group: Sequence[Restyling]) -> list[tuple[float, float]]:
    """Before and after. The view leaves out single spacing, and a length of zero."""
    unset = 1 if group[0].key == "line_spacing" else 0
    return [(each.before if is_number(each.before) else unset, each.after) for each in group]


def _without_an_amount(group: Sequence[Restyling], *asked: Cue) -> Cue:
    gives_amount = AnyOf((*map(Says, _AMOUNT_WORDS), Gives(group[0].after)))
    return AllOf((*asked, Unless(gives_amount)), PROOF + SIGN)


def _more_or_less(group: Sequence[Restyling]) -> Iterator[LooserLook]:
    key, amounts = group[0].key, _amounts(group)
    least, most = _SCALES[key]
    if all(after > before for before, after in amounts):
        # To indent is to indent more.
        is_asked = Says("prose_indent" if key.startswith("indent") else "more")
        bounds = [{"above": before, "at_most": max(most, after)} for before, after in amounts]
        yield LooserLook("more", "any amount above the seed's", bounds, _without_an_amount(group, is_asked))
    if all(after < before for before, after in amounts):
        bounds = [{"below": before, "at_least": min(least, after)} for before, after in amounts]
        yield LooserLook("less", "any amount below the seed's", bounds, _without_an_amount(group, Says("less")))


def _near(deck: Json, group: Sequence[Restyling]) -> Iterator[LooserLook]:
    for axis in AXES:
        if group[0].key not in axis.anchors or axis.extent not in deck:
            continue
        matchers = []
        for before, after in _amounts(group):
            # Never so far that the box could stay where it was.
            tolerance = min(deck[axis.extent] * NEAR, abs(after - before) / 2)
            matchers.append({"equals": after, "tolerance": round(tolerance)})
        cue = _without_an_amount(group, Says(axis.word_class), Unless(Says("prose_alignment")))
        yield LooserLook("near", "near where it is in the end state", matchers, cue)


def _any_transition(group: Sequence[Restyling]) -> LooserLook:
    matchers: list[Json] = [
        {"not": each.before} if isinstance(each.before, str) else {"empty": False} for each in group
    ]
    is_named = AnyOf((*(Mentions(each.after) for each in group), Says("prose_named_effect"), Says("prose_likeness")))
    return LooserLook("any-effect", "any transition", matchers, Plainly(Unless(is_named), PROOF + SIGN))
