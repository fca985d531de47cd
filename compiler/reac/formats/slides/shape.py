"""What each place of a presentation is."""

from reac.formats.office.places import SHARED_PLACES, colour, measure, positions, run_look, switch
from reac.formats.shape import Place, Role, Shape
from reac.formats.slides.reader.slide_shapes import SLIDE_FOOTERS
from reac.formats.slides.reader.view import SLIDES_TOLERANCE

_SLIDE = "/slides/*"
_SHAPE = "/slides/*/shapes/*"

SHAPE = Shape(
    top=("slides", "width", "height"),
    places=(
        *positions(SLIDES_TOLERANCE),
        *SHARED_PLACES,
        Place("/slides", Role.SEQUENCE, "slide", key=("title",)),
        Place(f"{_SLIDE}/title", Role.DERIVED, "title"),
        Place(f"{_SLIDE}/notes", Role.CONTENT, "notes"),
        Place(f"{_SLIDE}/footer", Role.CONTENT, "footer"),
        Place(f"{_SLIDE}/slide_number", Role.SETTING, "slide number"),
        Place(f"{_SLIDE}/date", Role.SETTING, "date"),
        *(place for key in SLIDE_FOOTERS for place in run_look(f"{_SLIDE}/{key}_look")),
        switch(f"{_SLIDE}/hidden", "hidden slide", is_look=False),
        Place(f"{_SLIDE}/transition", Role.SETTING, "transition", choices=("fade", "dissolve", "wipe"), is_look=True),
        measure(f"{_SLIDE}/advance_after", "time before the next slide"),
        measure(f"{_SLIDE}/animations", "number of animations"),
        Place(f"{_SLIDE}/backdrop", Role.SEQUENCE, "part of the master", is_look=True),
        Place(f"{_SLIDE}/backdrop/*/text", Role.CONTENT, "text"),
        Place(f"{_SLIDE}/shapes", Role.SEQUENCE, "shape"),
        Place(f"{_SHAPE}/kind", Role.SETTING, "kind of shape"),
        Place(f"{_SHAPE}/text", Role.DERIVED, "text"),
        Place(f"{_SHAPE}/typed_text", Role.CONTENT, "text"),
        Place(f"{_SHAPE}/geometry", Role.SETTING, "geometry", is_look=True),
        Place(f"{_SHAPE}/flipped", Role.SETTING, "mirroring", is_look=True),
        colour(f"{_SHAPE}/outline", "outline"),
        measure(f"{_SHAPE}/rotation", "rotation"),
        Place(f"{_SHAPE}/chart/title", Role.CONTENT, "chart title"),
    ),
)
