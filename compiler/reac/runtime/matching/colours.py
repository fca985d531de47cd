"""The everyday names of colours. Names overlap, as in speech: amber is both orange and yellow."""

from __future__ import annotations

import colorsys
from typing import Any

from reac.runtime.matching.css_colours import css_colour

# Each name's regions, as ranges of hue in degrees, saturation and value (HSV). A colour's own name is the first to fit.
COLOUR_REGIONS = (
    ("pink", (315, 352), (0, 0.65), (0.75, 1)),
    ("brown", (14, 46), (0, 1), (0, 0.68)),
    ("red", (343, 374), (0, 1), (0, 1)),
    ("orange", (14, 42), (0, 1), (0.68, 1)),
    ("orange", (42, 46), (0.7, 1), (0.68, 1)),
    ("yellow", (42, 68), (0, 1), (0.6, 1)),
    ("brown", (46, 55), (0, 1), (0, 0.6)),
    ("green", (55, 165), (0, 1), (0, 0.6)),
    ("green", (68, 165), (0, 1), (0, 1)),
    ("cyan", (165, 190), (0, 1), (0, 1)),
    ("blue", (190, 255), (0, 1), (0, 1)),
    ("pink", (312, 343), (0, 1), (0.7, 1)),
    ("purple", (255, 335), (0, 1), (0, 1)),
    ("red", (335, 343), (0, 1), (0, 0.7)),
    # What else people call them.
    ("red", (338, 343), (0.65, 1), (0, 1)),
    ("red", (14, 17), (0.7, 1), (0.5, 1)),
    ("pink", (343, 372), (0, 0.5), (0.8, 1)),
    ("pink", (295, 315), (0, 1), (0.85, 1)),
    ("orange", (9, 14), (0.4, 1), (0.85, 1)),
    ("yellow", (40, 42), (0, 0.6), (0.85, 1)),
    ("brown", (0, 14), (0.2, 0.78), (0, 0.66)),
    ("brown", (17, 42), (0.25, 1), (0.68, 0.83)),
    ("green", (165, 175), (0, 1), (0, 0.8)),
    ("blue", (184, 190), (0, 1), (0, 1)),
    ("cyan", (158, 198), (0, 1), (0.7, 1)),
    ("purple", (247, 255), (0, 0.75), (0, 1)),
    # Narrower names.
    ("magenta", (290, 342), (0.5, 1), (0.5, 1)),
    ("violet", (250, 305), (0, 1), (0, 1)),
    ("indigo", (235, 280), (0.4, 1), (0, 0.8)),
    ("teal", (160, 195), (0.3, 1), (0, 0.75)),
    ("turquoise", (160, 190), (0.2, 1), (0.6, 1)),
    ("navy", (205, 250), (0.5, 1), (0, 0.6)),
    ("lime", (68, 125), (0.5, 1), (0.7, 1)),
    ("olive", (52, 90), (0.35, 1), (0.3, 0.65)),
    ("gold", (40, 54), (0.5, 1), (0.7, 1)),
    ("maroon", (335, 370), (0.5, 1), (0, 0.62)),
    ("beige", (25, 62), (0, 0.3), (0.8, 1)),
)
COLOUR_SHADES = {"light": "light", "pale": "light", "dark": "dark", "deep": "dark"}


class Colour:
    def __init__(self, channels: tuple[float, ...]) -> None:
        red, green, blue = channels
        turn, self.saturation, self.value = colorsys.rgb_to_hsv(red, green, blue)
        self.hue = round(turn * 360, 6)
        self.chroma = max(channels) - min(channels)
        self.lightness = (max(channels) + min(channels)) / 2
        self.luma = 0.299 * red + 0.587 * green + 0.114 * blue

    def has_hue(self) -> bool:
        """A pale tint shows its hue sooner than a darker colour does."""
        if self.value > 0.85:
            return self.chroma >= 0.045
        return self.value > 0.15 and self.saturation >= 0.14 and self.chroma >= 0.08

    def names(self) -> list[str]:
        """Every name that fits, the best first."""
        names = []
        for name, (first, last), saturations, values in COLOUR_REGIONS if self.has_hue() else ():
            is_of_hue = first <= self.hue < last or first <= self.hue + 360 < last
            is_of_saturation = saturations[0] <= self.saturation <= saturations[1]
            if is_of_hue and is_of_saturation and values[0] <= self.value <= values[1]:
                names.append(name)
        if not names or (self.saturation < 0.23 and self.value < 0.7):
            names += self.neutral_names()
        return names

    def neutral_names(self) -> list[str]:
        if self.value <= 0.21:
            return ["black", "grey"] if self.lightness > 0.1 else ["black"]
        if self.lightness > 0.965:
            return ["white"]
        return ["grey", "white"] if self.lightness > 0.94 else ["grey"]

    def is_light(self, name: str) -> bool:
        if name in ("blue", "green") and self.value > 0.8 and self.luma > 0.5:
            return True
        return name in self.names() and self.lightness >= (0.62 if name == "grey" else 0.56)

    def is_dark(self, name: str) -> bool:
        if name in ("yellow", "orange", "pink"):
            # Darkened, these get other names.
            brightened = Colour(colorsys.hsv_to_rgb(self.hue / 360, self.saturation, 1))
            return self.has_hue() and 0.4 <= self.value <= 0.85 and name in brightened.names()
        if name == "grey":
            return name in self.names() and self.lightness <= 0.47
        return name in self.names() and (self.value <= 0.66 or (self.value <= 0.8 and self.luma < 0.33))


def colour_words(name: str) -> tuple[str, str]:
    """The shade (light, dark or none) and the name, from "Light-Gray" and the like."""
    words = name.lower().replace("gray", "grey").replace("-", " ").split()
    if len(words) == 2 and words[0] in COLOUR_SHADES:
        return COLOUR_SHADES[words[0]], words[1]
    return "", " ".join(words)


def everyday_colours() -> list[str]:
    return sorted({"black", "grey", "white", *(region[0] for region in COLOUR_REGIONS)})


def colour_name(value: Any) -> str | None:
    """The one basic name of a hex or CSS colour, such as red or grey; None if it is no colour."""
    channels = css_colour(value)
    return Colour(channels).names()[0] if channels else None


def is_colour_named(value: Any, name: str) -> bool:
    """Whether people would call a hex or CSS colour by this name, such as red or dark blue."""
    channels = css_colour(value)
    if not channels:
        return False
    shade, name = colour_words(name)
    if channels == css_colour(shade + name):
        return True
    colour = Colour(channels)
    if shade == "dark":
        return colour.is_dark(name)
    return name in colour.names() and (not shade or colour.is_light(name))
