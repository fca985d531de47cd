"""From an edited meaning to the view of a presentation that has it."""

from typing import Any

from reac.formats.office.editing import in_step
from reac.formats.slides.reader.meaning import slide_shape_meaning, slides_meaning


def slides_view_of(meaning: Any, like: Any) -> Any:
    """A slide or a shape that is as it was gets back what the meaning leaves out."""
    before = slides_meaning(like)
    view = in_step(meaning, before)
    shapes = [shape for slide in like["slides"] for shape in slide["shapes"]]
    cut_down = [(slide_shape_meaning(shape), shape) for shape in shapes if slide_shape_meaning(shape) != shape]

    def restored(shape: Any) -> Any:
        return next((whole for meant, whole in cut_down if meant == shape), shape)

    slides = []
    for slide in view["slides"]:
        if slide in before["slides"]:
            slides.append(like["slides"][before["slides"].index(slide)])
        else:
            slides.append({**slide, "shapes": list(map(restored, slide["shapes"]))})
    return {**view, "slides": slides}
