"""The places that documents and slides share: paragraphs, runs, tables, pictures and charts."""

from typing import Any

from reac.formats.shape import Place, Role


def switch(pattern: str, noun: str, is_look: bool = True) -> Place:
    """A flag that the view leaves out when it is off."""
    return Place(pattern, Role.SETTING, noun, choices=(True,), is_look=is_look)


def choice(pattern: str, noun: str, *choices: Any) -> Place:
    return Place(pattern, Role.SETTING, noun, choices=choices, is_look=True)


def colour(pattern: str, noun: str) -> Place:
    return Place(pattern, Role.COLOUR, noun, is_look=True)


def measure(pattern: str, noun: str) -> Place:
    return Place(pattern, Role.MEASURE, noun, is_look=True)


def positions(tolerances: dict[str, int]) -> tuple[Place, ...]:
    return tuple(
        Place(f"/**/{key}", Role.MEASURE, key, is_look=True, options={"tolerance": most})
        for key, most in tolerances.items()
    )


def run_look(run: str) -> tuple[Place, ...]:
    switches = ("bold", "italic", "underline", "strike", "superscript", "subscript", "caps", "small_caps")
    return (
        *(switch(f"{run}/{key}", key.replace("_", " ")) for key in switches),
        Place(f"{run}/font", Role.SETTING, "font", is_look=True),
        measure(f"{run}/size", "font size"),
        colour(f"{run}/color", "text colour"),
        colour(f"{run}/highlight", "highlight"),
    )


def paragraph_places(paragraphs: str) -> tuple[Place, ...]:
    """The runs hold a paragraph's words, and its `text` repeats them."""
    paragraph = f"{paragraphs}/*"
    return (
        Place(paragraphs, Role.SEQUENCE, "paragraph"),
        Place(f"{paragraph}/text", Role.DERIVED, "text"),
        choice(f"{paragraph}/alignment", "alignment", "center", "right", "justify"),
        choice(f"{paragraph}/list", "list", "bullet", "number"),
        Place(f"{paragraph}/number", Role.CONTENT, "list number"),
    )


RUN_PLACES = (
    Place("/**/runs", Role.RICH_TEXT, "run"),
    Place("/**/runs/*/text", Role.CONTENT, "text"),
    Place("/**/runs/*/link", Role.CONTENT, "link"),
    Place("/**/runs/*/field", Role.SETTING, "field"),
    Place("/**/runs/*/holds", Role.DERIVED, "anchor"),
    *run_look("/**/runs/*"),
)

SHARED_PLACES = (
    *RUN_PLACES,
    *paragraph_places("/**/paragraphs"),
    Place("/**/numbering", Role.SETTING, "numbering", is_look=True),
    Place("/**/bullet", Role.SETTING, "bullet", is_look=True),
    measure("/**/level", "list level"),
    # LibreOffice cuts a spacing down to a whole per cent.
    Place("/**/line_spacing", Role.MEASURE, "line spacing", is_look=True, options={"tolerance": 0.011}, since=2),
    Place("/**/tables", Role.SEQUENCE, "table"),
    Place("/**/tables/*/rows", Role.SEQUENCE, "row"),
    Place("/**/tables/*/rows/*", Role.SEQUENCE, "cell"),
    Place("/**/tables/*/rows/*/*/text", Role.DERIVED, "text"),
    Place("/**/borders", Role.SETTING, "borders", is_look=True),
    colour("/**/border_color", "border colour"),
    # Programs have different thinnest lines.
    Place("/**/border_width", Role.MEASURE, "border width", is_look=True, options={"tolerance": 0.25}),
    Place("/**/merged", Role.SETTING, "merge"),
    colour("/**/fill", "fill"),
    colour("/**/background", "background"),
    Place("/**/vertical_alignment", Role.SETTING, "vertical alignment", is_look=True),
    Place("/**/comments", Role.SEQUENCE, "comment"),
    Place("/**/comments/*/*", Role.CONTENT, "text"),
    Place("/**/sha256", Role.DIGEST, "picture"),
    Place("/**/source", Role.CONTENT, "picture's address"),
    Place("/**/description", Role.CONTENT, "alternative text"),
    Place("/**/cropped", Role.SETTING, "cropping", is_look=True),
    Place("/**/series", Role.SEQUENCE, "series"),
    Place("/**/legend", Role.SETTING, "legend", is_look=True),
    colour("/**/series/*/color", "series colour"),
    Place("/**/series/*/**", Role.DATA),
)
