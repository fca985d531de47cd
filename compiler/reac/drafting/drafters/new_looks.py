"""The look and the place of a new paragraph or shape: checked where the prompt asks, and else listed as left out."""

import re
from collections.abc import Iterator
from typing import Any

from reac.drafting.file_draft import FileDraft, Json, slug
from reac.drafting.prompt import Prompt
from reac.reference.places import Path, leaves, value_at
from reac.task.pointers import pointer_text

UNASKED_LOOK = "the look of something new, which the prompt does not give"
UNASKED_PLACE = "the place or size of something new, which the prompt does not give"

BOX = ("left", "center", "width", "top", "middle", "bottom", "height")
_CONTENT = ("text", "title", "notes", "footer", "sha256", "kind", "list", "level", "hidden", "page_break", "holds")
_COLOURS = (
    r"colou?r\w*|#[0-9a-f]{6}|white|black|pink|brown|navy|teal|cyan|magenta|violet|gold|silver|maroon|lime|turquoise"
)
# The words that ask for a look without giving its value as the view spells it.
_ASKING = {
    "color": _COLOURS,
    "fill": _COLOURS + "|filled",
    "outline": r"outlin\w+|frame\w*",
    "geometry": r"circle|oval|ellipse|rectangle|square|rounded|triangle|arrow|star|diamond|callout|bubble",
    "rotation": r"rotat\w+|degrees?|tilt\w*|diagonal\w*|sideways|upside",
    "alignment": r"justif\w+|flush|(on|to|at) the right",
    "line_spacing": r"spaced",
    "numbering": r"roman|letter\w*",
    "size": r"large|small|big|tiny|huge",
    "transition": r"transition",
}
_ACROSS = r"left|right(?! (after|before|below|above|under|away))|corner|beside|next to|side|cent(er|re)\w*|middle"
_DOWN = r"top|bottom|upper|lower|corner|above|below|under\w*|beneath|over|beside|next to|foot|cent(er|re)\w*|middle"
_MEASURE = r"\d ?(cm|mm|inch(es)?|px|pixels)\b|\d ?in\b(?! \w)|\b(align\w* with|lined? up|same (size|place|position))\b"
_MEASURED_PLACE = r"from|[xy] ?= ?\S+|at \d\S*|position\w*|align\w*|lined? up|same place|offset|margin|edge|left|top"
# A place in words is a region: this share of the slide on each side of where the end state has it.
_NEAR = 1 / 6
# For a box that grows with its text, and so has no size in the view.
_USUAL_SIZE = {"width": 144, "height": 30}


class NewPart:
    """`pointer` names `part` in the end state, and `within` is the new slide that holds it."""

    def __init__(self, draft: FileDraft, pointer: str, part: Any, label: Any, within: Any = None) -> None:
        self.draft, self.pointer, self.part, self.label = draft, pointer, part, label
        self.request = _without_wording(draft.prompt, within or part)
        # What is quoted, and a slide's title, only say which thing is meant.
        titles = [slide["title"].casefold() for slide in draft.change.after.get("slides", ()) if "title" in slide]
        names = "".join(rf"|\b{re.escape(title)}\b(?= slide)|(?<=slide ){re.escape(title)}\b" for title in titles)
        self.instruction = re.sub(r'"[^"]*"|“[^”]*”' + names, " ", self.request)

    def says(self, pattern: str) -> bool:
        return bool(re.search(rf"(?<!\w)({pattern})\b", self.instruction))

    def state_looks(self) -> None:
        wanted: Json = {}
        for path, value in leaves(self.part):
            if not path or path[-1] in _CONTENT or value == [] or path[0] in BOX or path[0] == "shapes":
                continue
            if not self._is_asked(str(path[-1]), value):
                is_said = path == ("style",) and value.startswith(("Heading", "Title"))
                self.draft.left_out += [] if is_said else [(self.pointer + pointer_text(path), UNASKED_LOOK)]
            elif path[-3:-2] == ("runs",):
                self._state_of_runs(path, value)
            else:
                wanted[pointer_text(path)] = value
        if wanted:
            self._fits("look", {"where": wanted})

    def _is_asked(self, key: str, value: Any) -> bool:
        if key in _ASKING and self.says(_ASKING[key]):
            return True
        return key in ("font", "style") and _names(self.request, value)

    def _state_of_runs(self, path: Path, value: Any) -> None:
        """All the words of a paragraph must have it if all do in the end state; else the same words must."""
        runs, key = value_at(self.part, path[:-2]), str(path[-1])
        pointer, name = self.pointer + pointer_text(path[:-2]), slug(self.label, key)
        if all(run.get(key) == value for run in runs):
            where = {key: {"any_of": [{"empty": True}, {"not": {"equals": value}}]}}
            self.draft.check(name, "row_absent", pointer=pointer, where=where)
        else:
            where = {"text": runs[path[-2]]["text"], key: value}
            self.draft.check(name, "row_present", pointer=pointer, where=where)

    def state_place(self, *, is_laid_out: bool = False) -> None:
        """A shape is near its place along each axis that the prompt speaks of. Unless a layout put it there, it must
        also be on the slide."""
        box = {key: self.part[key] for key in BOX if key in self.part}
        if not box:
            return
        is_slide = self.draft.change.format == "slides"
        axes = [(("left", "center"), "width", _ACROSS), (("top", "middle", "bottom"), "height", _DOWN)]
        held: set[str] = set()
        if re.search(_MEASURE, self.request) and self.part.get("kind") != "title":
            held = set(box) if self.says(_MEASURED_PLACE) else box.keys() & {"width", "height"}
            where = {key: {"equals": value, "tolerance": 2} for key, value in box.items() if key in held}
            self._fits("place" if held == set(box) else "size", {"where": where} if where else {})
            if held == set(box):
                return
        tests: list[Json] = []
        for keys, size, pattern in axes if box.keys() - {"width", "height"} else ():
            is_asked = self.says(pattern) and self.part.get("kind") != "title"
            held |= set(keys) if is_asked else set()
            if is_asked or is_slide:
                extent = self.draft.change.after[size] if is_slide else 612
                tests += self._along(keys, size, extent, is_near=is_asked, is_slide=is_slide)
        self.draft.left_out += [(f"{self.pointer}/{key}", UNASKED_PLACE) for key in box if key not in held]
        if held or not is_laid_out:
            self._fits("place", {"all_of": tests} if tests else {})

    def _along(
        self, keys: tuple[str, ...], size: str, extent: float, *, is_near: bool, is_slide: bool
    ) -> Iterator[Json]:
        """Which edge a view gives depends on how the box grows, so any of them may show the place."""
        length = self.part.get(size, _USUAL_SIZE[size])
        start = next((self.part[key] - n * length / 2 for n, key in enumerate(keys) if key in self.part), 0)
        is_within = is_slide and -length / 2 <= start <= extent
        ways = []
        for n, key in enumerate(keys if is_near or is_within else ()):
            at = start + n * length / 2
            low, high = (at - extent * _NEAR, at + extent * _NEAR) if is_near else (-extent, 2 * extent)
            if is_within:
                low, high = max(low, min(at, -extent / 20)), min(high, max(at, extent))
            bounds: Json = {"at_least": round(low) - 1, "at_most": round(high) + 1}
            ways.append({"where": {key: bounds}})
            if not n and low <= 0 <= high:
                ways.append({"where": {each: {"empty": True} for each in keys}})  # A view leaves out a zero.
        yield from [{"any_of": ways}] if ways else ()

    def _fits(self, what: str, match: Json) -> None:
        if match:
            self.draft.check(slug(self.label, what), "value_matches", pointer=self.pointer, match=match)

    @property
    def is_measured(self) -> bool:
        """Whether the prompt gives its box by measure, or by another's."""
        return bool(re.search(_MEASURE, self.request)) or self.says(r"same|match\w*|size|bigger|larger|smaller")


def _without_wording(prompt: Prompt, part: Any) -> str:
    """The prompt less the words that are to be typed: "Visit Georgia" names no font."""
    request = prompt.without_files(" it ")
    texts = {value.casefold() for path, value in leaves(part) if path[-1:] == ("text",) and value.strip()}
    for text in sorted(texts, key=len, reverse=True)[:40]:
        request = re.sub(rf"(?<!\w){re.escape(text)}(?!\w)", " ", request, count=1)
    return request


def _names(request: str, name: str) -> bool:
    return bool(re.search(rf"\b{re.escape(name.casefold())}\b", request))


def names_font(prompt: Prompt, part: Any) -> bool:
    fonts = {value for path, value in leaves(part) if path[-1:] == ("font",)}
    request = _without_wording(prompt, part) if fonts else ""
    return any(_names(request, font) for font in fonts)


def readable(part: Any) -> Json:
    """A `where` that keeps black text from being written in white."""
    path = ("paragraphs", 0, "runs", 0) if "paragraphs" in part else ("runs", 0)
    keys = {inner[-1] for inner, _ in leaves(part) if inner[:-1] == path}
    unlike = {"any_of": [{"empty": True}, {"not": {"equals": "#ffffff"}}]}
    return {pointer_text((*path, "color")): unlike} if keys and not keys & {"color"} and "fill" not in part else {}
