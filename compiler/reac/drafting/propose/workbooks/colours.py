"""How closely a colour may have been asked for: by its code, by a name, or not at all."""

from collections.abc import Iterable
from typing import Any

from reac.drafting.cues import AllOf, AnyOf, Cue, Gives, If, Says, Unless
from reac.drafting.propose.workbooks.readings import SOME_VALUE
from reac.runtime.matching.colours import colour_name, everyday_colours, is_colour_named

COLOUR_KEYS = ("fill", "color")


def gives_code(colour: str) -> Cue:
    channels = bytes.fromhex(colour[1:7])
    spellings = colour, colour[1:], ", ".join(map(str, channels)), ",".join(map(str, channels))
    # Digits alone would be taken for a number.
    return AnyOf(tuple(Gives(each) for each in spellings if not each.isdigit()))


def _names(colour: str) -> list[str]:
    """The narrowest first."""
    plain = [name for name in (*everyday_colours(), "gray") if is_colour_named(colour, name)]
    shaded = [f"{shade} {name}" for name in plain for shade in ("light", "dark", "pale")]
    return [name for name in shaded if is_colour_named(colour, name)] + plain


def gives_colour(colour: str) -> Cue:
    return AnyOf((gives_code(colour), *map(Gives, _names(colour))))


def leaves_colour_open() -> Cue:
    """The prompt wants some colour, and names none."""
    named = AnyOf((*map(Gives, everyday_colours()), Gives("gray"), Gives("#"), Says("sheet_same_look")))
    return AllOf((Says("sheet_colouring"), Unless(named)))


def colour_match(colour: str) -> Any:
    """A matcher as close as the prompt's words. If those fit nothing, the colour's own name stands."""
    match: Any = If(Unless(leaves_colour_open()), {"color": colour_name(colour)}, SOME_VALUE)
    for name in reversed(_names(colour)):
        match = If(Gives(name), {"color": name}, match)
    return If(gives_code(colour), colour, match)


def by_name_unless_given(pattern: str, values: Iterable[Any]) -> Any:
    """The pattern of a look to compare. Beside a colour, the look has its basic name."""
    if not pattern.endswith(COLOUR_KEYS):
        return pattern
    return If(AnyOf(tuple(gives_code(value) for value in values if value)), pattern, f"{pattern}_name")


def leaves_part_open() -> Cue:
    """The prompt says "highlight in green", and not whether that is the text or its background."""
    return AllOf((Says("sheet_highlight"), Unless(AnyOf((Says("sheet_fill"), Says("sheet_font_colour"))))))


def text_or_fill(colour: str) -> Any:
    return {"any_of": [{"where": {key: colour_match(colour)}} for key in COLOUR_KEYS]}
